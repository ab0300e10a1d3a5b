import { NO_TAGS } from '../../../engine/rules/defences.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import { Trigger } from '../../spec/ability-spec.js';
import { type Ability, type Effect, NO_ABILITIES } from '../ability.js';
import type { AbilityExecutor } from '../ability-executor.js';
import type { Abilities, AbilityFight } from '../ability-fight.js';
import type { EndedState } from '../effects/ended-states.js';
import { EventContext } from '../event-context.js';
import type { Passives } from '../passives.js';

/** None of these sets off another of its own kind, even indirectly, so that no two can answer each other for ever. */
const LOOPING_TRIGGERS =
  (1 << Trigger.Hit) | (1 << Trigger.IsHit) | (1 << Trigger.Misses) | (1 << Trigger.IsMissed) | (1 << Trigger.IsHurt);

/** A trigger that is waiting for the current action to end, with the details of the hit or damage that caused it. */
class QueuedTrigger {
  /** The other party to the event, such as the victim or the attacker. */
  other = NOBODY;
  /** The entries that one event has added share this number. */
  eventNumber = 0;
  /** True once its owner has picked it, or one of its rivals, in the turn of an earlier entry. */
  isSettled = false;
  /** `add` leaves this blank, and `HitTriggers` fills it in once the damage is known. */
  readonly event = new EventContext();
  /** The entry, and the trigger, that were firing when this was added. */
  cause: QueuedTrigger | null = null;
  causedBy: Ability | null = null;
  /** True once the attack that set it off is over, so that a later attack has no bearing on it. */
  isClosed = false;
  constructor(public ability: Ability) {}
}

/**
 * Holds the triggers that an action has set off until that action is over. It then fires them first in, first out,
 * along with any that they cause. Reactions skip the queue: `Reactions` resolves them at once.
 */
export class TriggerQueue {
  /** Only the first `length` entries are live, and none between actions. The objects are reused. */
  readonly entries: QueuedTrigger[] = [];
  length = 0;
  isResolving = false;
  /** The trigger in progress. It may be a rival of the entry that is firing. */
  firing: Ability | null = null;
  /** The effect whose attacks are being made, or null. */
  attackEffect: Effect | null = null;
  /** These can fire at any moment. One that asks about a blow has to wait for the next. */
  private readonly hpTriggers: readonly Ability[];
  private firingEntry: QueuedTrigger | null = null;
  private eventCount = 0;

  constructor(
    private readonly fight: AbilityFight,
    private readonly abilities: Abilities,
    private readonly passives: Passives,
    private readonly executor: AbilityExecutor,
  ) {
    this.hpTriggers = abilities.all.filter(({ when, dependsOnBlow }) => when === Trigger.HpBelow && !dependsOnBlow);
  }

  /** Queues the abilities of `who` that have this trigger. One that names weapons must match `weaponIndex`. */
  addAll(who: number, when: Trigger, other = NOBODY, weaponIndex = -1): void {
    if (!this.abilities.hasTrigger(who, when) || this.wouldLoop(who, when)) return;
    this.eventCount++;
    const owned = this.abilities.owned[who];
    for (let index = 0; index < owned.length; index++) {
      const ability = owned[index];
      if (ability.when === when && ability.firesWith(weaponIndex)) this.add(ability, other);
    }
  }

  /** Only an attack that asks for it can lead from one `Hit` ability to another. `isCauseOfFiring` ends such a chain. */
  private wouldLoop(who: number, when: Trigger): boolean {
    const { attackEffect } = this;
    const mayChain = when === Trigger.Hit && attackEffect?.setsOffHit === true && attackEffect.ability.owner === who;
    if (mayChain || ((1 << when) & LOOPING_TRIGGERS) === 0) return false;
    for (let entry = this.firingEntry; entry !== null; entry = entry.cause)
      if (entry.ability.when === when) return true;
    return false;
  }

  /** Returns true if the ability is among those that have led to the entry that is firing. */
  isCauseOfFiring(ability: Ability): boolean {
    for (let entry = this.firingEntry; entry !== null; entry = entry.cause) if (entry.causedBy === ability) return true;
    return false;
  }

  /** Queues the abilities of `who` whose HP threshold it is below. */
  addHpTriggers(who: number): void {
    if (!this.abilities.hasTrigger(who, Trigger.HpBelow)) return;
    this.eventCount++;
    const owned = this.abilities.owned[who];
    for (let index = 0; index < owned.length; index++) {
      const ability = owned[index];
      if (ability.when === Trigger.HpBelow && this.fight.state.hpFraction(who) < ability.threshold) this.add(ability);
    }
  }

  /** Queues the triggers of a combatant who has just joined the fight, possibly in the middle of an action. */
  addEntryTriggers(who: number): void {
    const owned = this.abilities.owned[who];
    for (let index = 0; index < owned.length; index++) this.abilities.uses.refillPools(owned[index]);
    this.addAll(who, Trigger.FightStart);
  }

  private add(ability: Ability, other = NOBODY): void {
    const { uses } = this.abilities;
    if (this.isSpent(ability)) return;
    // A threshold is spent only once it fires, whereas a first fall comes only once.
    if (ability.firesOnce && ability.when !== Trigger.HpBelow) uses.hasFired[ability.id] = 1;
    if (ability.when === Trigger.Fells && this.has(ability, other)) return;
    if (this.length === this.entries.length) this.entries.push(new QueuedTrigger(ability));
    const entry = this.entries[this.length++];
    entry.ability = ability;
    entry.other = other;
    entry.eventNumber = this.eventCount;
    entry.isSettled = false;
    entry.cause = this.firingEntry;
    entry.causedBy = this.firing;
    entry.isClosed = false;
    entry.event.reset(false, 0, NO_TAGS);
  }

  /** Tells the triggers that the last attack by `attacker` has set off about the states that making it has ended. */
  closeAttack(attacker: number, ended: readonly EndedState[]): void {
    for (let index = 0; index < this.length; index++) {
      const entry = this.entries[index];
      const { ability, other, event } = entry;
      const { otherParty } = ability.trigger;
      const isByAttacker =
        otherParty === 'victim' ? ability.owner === attacker : otherParty === 'attacker' && other === attacker;
      if (!isByAttacker || entry.isClosed) continue;
      entry.isClosed = true;
      if (ended.length > 0) event.endedStates = event.endedStates.concat(ended);
    }
  }

  /** Brings the passives up to date, and fires everything in the queue. A call during that does nothing. */
  resolve(): void {
    if (this.isResolving) return;
    this.passives.refresh();
    if (this.length > 0) this.fireAll();
    if (this.hpTriggers.length > 0) this.fireWaitingHpTriggers();
  }

  /** One who is below its threshold may since have been raised, or gained a target or the means to pay. */
  private fireWaitingHpTriggers(): void {
    const { state } = this.fight;
    let waiting: Ability[] | undefined;
    for (const ability of this.hpTriggers) {
      const { owner, threshold } = ability;
      if (this.isSpent(ability) || !state.isStanding(owner) || state.hpFraction(owner) >= threshold) continue;
      waiting ??= [];
      waiting.push(ability);
    }
    if (waiting === undefined) return;
    this.eventCount++;
    for (const ability of waiting.sort((a, b) => state.placeInOrder(a.owner) - state.placeInOrder(b.owner)))
      this.add(ability);
    this.fireAll();
  }

  private fireAll(): void {
    const { passives, executor } = this;
    this.isResolving = true;
    for (let index = 0; index < this.length; index++) {
      const entry = this.entries[index];
      if (entry.isSettled) continue;
      this.firingEntry = entry;
      this.fire(index);
      this.firing = null;
      passives.refresh();
    }
    executor.context.reset(false, 0, NO_TAGS);
    this.length = this.eventCount = 0;
    this.firingEntry = null;
    this.isResolving = false;
  }

  private fire(index: number): void {
    const { state } = this.fight;
    const { executor } = this;
    const { ability, other, event } = this.entries[index];
    const { when, owner, trigger } = ability;
    if (when === Trigger.HpBelow && this.isSpent(ability)) return;
    // When turns are simultaneous, an owner that fell earlier in the round still takes its turn.
    const isAble =
      trigger.outlivesOwner || state.isStanding(owner) || (when === Trigger.TurnStart && state.mayAct(owner));
    executor.context.reset(event.critical, event.damage, event.tags, event.weapon, event.endedStates);
    const chosen = isAble ? executor.chooseTrigger(ability, this.rivalsWaitingBehind(index), other) : null;
    if (chosen === null) return;
    if (when === Trigger.HpBelow) for (const { id } of [chosen, ...chosen.rivals]) this.abilities.uses.hasFired[id] = 1;
    if (chosen.rivals.length > 0) this.settle(index, chosen);
    this.firing = chosen;
    executor.fire(chosen, other);
  }

  /** Lists the later entries of the same event that are still waiting. */
  private waitingBehind(index: number): QueuedTrigger[] {
    const { entries } = this;
    let end = index + 1;
    while (end < this.length && entries[end].eventNumber === entries[index].eventNumber) end++;
    return entries.slice(index + 1, end).filter(({ isSettled }) => !isSettled);
  }

  private rivalsWaitingBehind(index: number): readonly Ability[] {
    const { rivals } = this.entries[index].ability;
    if (rivals.length === 0) return NO_ABILITIES;
    return this.waitingBehind(index)
      .map(({ ability }) => ability)
      .filter((rival) => rivals.includes(rival) && !(rival.when === Trigger.HpBelow && this.isSpent(rival)));
  }

  /** Picking a trigger rules out its rivals for this event. */
  private settle(index: number, chosen: Ability): void {
    for (const entry of this.waitingBehind(index))
      entry.isSettled = entry.ability === chosen || chosen.rivals.includes(entry.ability);
  }

  private isSpent({ firesOnce, id }: Ability): boolean {
    return firesOnce && this.abilities.uses.hasFired[id] === 1;
  }

  /** A target that is raised and felled again in one chain of triggers counts only once, so every chain ends. */
  private has(ability: Ability, other: number): boolean {
    const { entries } = this;
    for (let index = 0; index < this.length; index++)
      if (entries[index].ability === ability && entries[index].other === other) return true;
    return false;
  }
}
