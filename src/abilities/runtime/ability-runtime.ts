import { D6 } from '../../dice/roll.js';
import type { HitHooks, TurnHooks } from '../../engine/events.js';
import { hpFraction } from '../../engine/rules/damage.js';
import { NO_TAGS } from '../../engine/rules/defences.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import { NOBODY, Status, type Weapon } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import type { StateLayout } from '../../engine/state/state-layout.js';
import { EffectKind, TargetKind, Trigger } from '../spec/ability-spec.js';
import type { Ability } from './ability.js';
import { AbilityExecutor } from './ability-executor.js';
import { endStatesOn, expireEffects, tickEffects } from './effects/lasting-effects.js';
import type { FightWithEffects } from './fight-with-effects.js';

/** The `fireState` of a once-per-fight trigger that has been queued or has fired. */
const FIRED = 1;
/** The `fireState` of an HP trigger whose threshold was crossed while it had nobody to affect. It is retried later. */
const PENDING = 2;

/** A trigger that is waiting for the current action to end, with the details of the hit or damage that caused it. */
class QueuedTrigger {
  /** The other party to the event, such as the victim or the attacker. */
  other = NOBODY;
  critical = false;
  damage = 0;
  tags = NO_TAGS;
  constructor(public ability: Ability) {}
}

/**
 * Runs the abilities of one fight. The engine reports turns, hits and damage through the hooks, and this class queues
 * the matching triggers. `resolveTriggers` fires them first in, first out once the action is over, along with any that
 * they cause. Reactions (the `AboutTo` triggers) skip the queue and resolve immediately.
 */
export class AbilityRuntime extends AbilityExecutor implements TurnHooks, HitHooks {
  private readonly hpTriggers: Ability[];
  /** Indexed by side. Lists the combatants who have an `AfterFoesTurn` trigger. */
  private readonly turnWatchers: readonly number[][];
  /** Indexed by combatant. True if its turns need no processing, apart from effects that others have put on it. */
  private readonly hasNoTurnEvents: readonly boolean[];
  /** Indexed by ability id. Holds 0, `FIRED` or `PENDING`. */
  private readonly fireState: Int32Array;
  /** Only the first `queueLength` entries are live, and none between actions. The objects are reused. */
  private readonly queue: QueuedTrigger[] = [];
  private queueLength = 0;
  private isResolving = false;
  /** The weapon of the hit whose damage is being dealt, or null if there is none. */
  private hitWeapon: Weapon | null = null;
  private isCriticalHit = false;
  /** The current hit's triggers are the queue entries from `hitQueueStart` to `hitQueueEnd`, which is exclusive. */
  private hitQueueStart = 0;
  private hitQueueEnd = 0;
  /** The attack that a target is reacting to, or null. `incomingRoll` is the roll with which it would hit. */
  private incomingWeapon: Weapon | null = null;
  private incomingRoll = 0;

  constructor(host: FightWithEffects, layout: StateLayout) {
    super(host, layout);
    const { all, effects } = this;
    this.hpTriggers = all.filter(({ when }) => when === Trigger.HpBelow);
    this.turnWatchers = [0, 1].map((side) =>
      [...host.combatants.keys()].filter(
        (who) => host.combatants[who].side === side && this.hasTrigger(who, Trigger.AfterFoesTurn),
      ),
    );
    this.fireState = layout.column(all.some(({ firesOnce }) => firesOnce) ? all.length : 0);
    host.hasDefences ||= effects.some(({ state }) => state !== null && state.defences.length > 0);
    host.hasAttackRestrictions =
      effects.some(({ state }) => state !== null && state.forbids !== 0) ||
      [...all, ...host.combatants.flatMap(({ weapons }) => weapons)].some(({ condition }) => condition !== null);
    // Healing needs the turn hooks too: the fallen can be raised, so their turns must still pass while they are down.
    const needsTurnHooks = all.some(
      ({ when, isLimited, isOnceATurn, heals }) => when !== Trigger.Action || isLimited || isOnceATurn || heals,
    );
    const tracksState = this.activeEffects.slotCount > 0 || this.history.isNeeded || this.tracksRunUp;
    if (needsTurnHooks || tracksState || host.hasAttackRestrictions) host.hooks = this;
    const needsHitHooks =
      all.some(({ when }) => when >= Trigger.Hit || when === Trigger.Always) ||
      effects.some(({ until }) => until?.hurt || until?.attacks || until?.sourceFalls);
    const tracksDamageTags = this.history.trackedTags.length > 0;
    if (needsHitHooks || tracksDamageTags) host.hitHooks = this;
    this.hasNoTurnEvents = host.combatants.map(
      ({ side }, who) =>
        !(this.passives.isNeeded || tracksDamageTags) &&
        this.owned[who].length + this.turnWatchers[1 - side].length === 0,
    );
  }

  /** Returns true if the ability is ready, and is not a once-per-fight trigger that has already fired. */
  isAvailable(ability: Ability): boolean {
    return this.isReady(ability) && !(ability.firesOnce && this.fireState[ability.id] === FIRED);
  }

  /** Returns true if two copies of one creature have the same uses left, active effects and damage history. */
  areAlike(a: number, b: number): boolean {
    const owned = this.owned[a];
    for (let index = 0; index < owned.length; index++) {
      const counterpart = this.owned[b][index];
      if (
        this.isAvailable(owned[index]) !== this.isAvailable(counterpart) ||
        this.usesLeft(owned[index]) !== this.usesLeft(counterpart)
      )
        return false;
    }
    return this.activeEffects.areAlike(a, b) && this.history.areAlike(a, b);
  }

  entered(who: number): void {
    this.queueEntry(who);
    this.resolveTriggers();
  }

  queueEntry(who: number): void {
    const owned = this.owned[who];
    for (let index = 0; index < owned.length; index++) this.refillPool(owned[index]);
    this.queueTriggers(who, Trigger.FightStart, NOBODY);
    this.queueHpTriggers(who);
    // The new arrival may be the target that a pending HP trigger was waiting for.
    for (const ability of this.hpTriggers)
      if (this.fireState[ability.id] === PENDING) this.queueHpTriggers(ability.owner);
  }

  roundBegins(): void {
    this.history.roundBegins();
    if (this.passives.isNeeded) this.passives.refresh();
  }

  turnStarts(who: number): void {
    this.active = who;
    if (this.hasTurnEvents(who)) this.processTurnStart(who);
  }

  turnEnds(who: number): void {
    if (this.hasTurnEvents(who)) this.processTurnEnd(who);
    this.active = NOBODY;
  }

  private hasTurnEvents(who: number): boolean {
    return !this.hasNoTurnEvents[who] || this.queueLength > 0 || this.activeEffects.hasAny(who);
  }

  private processTurnStart(who: number): void {
    tickEffects(this, who);
    this.resolveTriggers();
    const owned = this.owned[who];
    for (let index = 0; index < owned.length && this.host.mayAct(who); index++) {
      const ability = owned[index];
      this.refillPool(ability);
      if (ability.recharge > 0 && this.turnsUntilReady[ability.id] > 0 && !this.isExhausted(ability))
        this.rollToRecharge(ability);
      if (ability.when === Trigger.TurnStart) this.enqueue(ability, NOBODY);
      else if (ability.when === Trigger.HpBelow && this.fireState[ability.id] === PENDING) this.queueHpTriggers(who);
    }
    if (this.queueLength > 0) this.resolveTriggers();
    this.history.turnStarted(who);
  }

  private processTurnEnd(who: number): void {
    const { host } = this;
    this.resolveTriggers();
    if (host.isStanding(who)) this.queueTriggers(who, Trigger.TurnEnd, NOBODY);
    if (this.queueLength > 0) this.resolveTriggers();
    expireEffects(this, who);
    const owned = this.owned[who];
    for (let index = 0; index < owned.length; index++) {
      const { id, recharge } = owned[index];
      if (recharge === 0 && this.turnsUntilReady[id] > 0) this.turnsUntilReady[id]--;
    }
    this.history.turnEnded(who);
    this.active = NOBODY;
    const watchers = this.turnWatchers[1 - host.combatants[who].side];
    for (let index = 0; index < watchers.length && host.isStanding(who); index++) {
      const watcher = watchers[index];
      if (!host.willLoseTurn(watcher) && (host.forbidden[watcher] & Forbid.Reactions) === 0)
        this.queueTriggers(watcher, Trigger.AfterFoesTurn, who);
    }
    this.resolveTriggers();
  }

  beginAttack(attacker: number, target: number, isReal: boolean): number {
    return this.passives.beginAttack(attacker, target, isReal);
  }

  endAttack(mark: number): void {
    this.passives.revertTo(mark);
  }

  hasAttacked(who: number): void {
    this.hitWeapon = null;
    endStatesOn(this, who, 'attacks');
    if (this.passives.isNeeded) this.passives.refresh();
  }

  mayParry(who: number): boolean {
    return this.hasTrigger(who, Trigger.AboutToBeHit);
  }

  parries(attacker: number, target: number, weapon: Weapon, roll: number, critical: boolean): boolean {
    const { host } = this;
    if (this.isReacting || !this.mayParry(target)) return false;
    const couldAct = host.mayAct(attacker);
    this.incomingWeapon = weapon;
    this.incomingRoll = roll;
    const prevents = this.react(target, Trigger.AboutToBeHit, attacker, critical, 0, weapon.tags);
    this.incomingWeapon = null;
    if (prevents || !host.isOnField(target)) return true;
    const misses = (couldAct && !host.mayAct(attacker)) || !host.wouldHit(attacker, weapon, target, roll);
    if (misses) host.events?.prevented(target, Trigger.AboutToBeHit);
    return misses;
  }

  protected isWastedParry({ when, isLimited, owner, targetKind, forms }: Ability, attacker: number): boolean {
    const { host, passives, incomingWeapon } = this;
    if (when !== Trigger.AboutToBeHit || !isLimited || incomingWeapon === null) return false;
    const { effects } = forms[0];
    const mark = passives.mark();
    let onlyAffectsHitRoll = true;
    for (let index = 0; index < effects.length && onlyAffectsHitRoll; index++) {
      const { kind, rounds, stat, onSelf } = effects[index];
      onlyAffectsHitRoll = kind === EffectKind.Modify && rounds === 0 && host.onlyAffectsHitRoll(stat);
      if (onlyAffectsHitRoll)
        passives.addTemporary(onSelf || targetKind === TargetKind.Self ? owner : attacker, effects[index]);
    }
    const isWasted = onlyAffectsHitRoll && host.wouldHit(attacker, incomingWeapon, owner, this.incomingRoll);
    passives.revertTo(mark);
    return isWasted;
  }

  staysStanding(who: number, source: number, damage: number, tags: Tags): boolean {
    // The reaction may make attacks of its own, so the current hit is saved and then restored.
    const { hitWeapon, isCriticalHit, hitQueueStart, hitQueueEnd } = this;
    this.hitWeapon = null;
    const stays = this.react(who, Trigger.AboutToFall, source, hitWeapon !== null && isCriticalHit, damage, tags);
    this.hitWeapon = hitWeapon;
    this.isCriticalHit = isCriticalHit;
    this.hitQueueStart = hitQueueStart;
    this.hitQueueEnd = hitQueueEnd;
    return stays;
  }

  moved(who: number): void {
    if (this.host.hasAttackRestrictions) this.passives.moveCaptives(who);
    if (this.passives.isNeeded) this.passives.refresh();
  }

  hit(attacker: number, target: number, weapon: Weapon, critical: boolean): void {
    this.hitWeapon = weapon;
    this.isCriticalHit = critical;
    this.hitQueueStart = this.queueLength;
    if (!this.isResolving && !this.isReacting) {
      this.queueTriggers(attacker, Trigger.Hit, target);
      this.queueTriggers(target, Trigger.IsHit, attacker);
    }
    this.hitQueueEnd = this.queueLength;
  }

  wasHurt(who: number, statusBefore: Status, source: number, damage: number, tags: Tags): void {
    const { host, queue } = this;
    const status = host.status[who];
    const damageQueueStart = this.queueLength;
    if (damage > 0) {
      this.history.recordDamage(who, tags);
      endStatesOn(this, who, 'hurt');
    }
    if (status === Status.Standing) this.queueHpTriggers(who);
    else if (statusBefore === Status.Standing) {
      if (source !== NOBODY && host.combatants[source].side !== host.combatants[who].side)
        this.queueTriggers(source, Trigger.Fells, who);
      this.queueTriggers(who, Trigger.Down, NOBODY);
    }
    if (status === Status.Dead) this.queueTriggers(who, Trigger.Death, NOBODY);
    // The damage details go to the triggers queued by this damage and by its hit, but not to any queued in between.
    // Damage that comes from the hit is recognised by carrying the weapon's own array of tags.
    const isFromHit = this.hitWeapon?.tags === tags;
    for (let index = isFromHit ? this.hitQueueStart : damageQueueStart; index < this.queueLength; index++) {
      if (index >= this.hitQueueEnd && index < damageQueueStart) continue;
      queue[index].critical = isFromHit && this.isCriticalHit;
      queue[index].damage = damage;
      queue[index].tags = tags;
    }
    if (isFromHit) this.hitWeapon = null;
  }

  resolveTriggers(): void {
    if (this.isResolving) return;
    if (this.passives.isNeeded) this.passives.refresh();
    if (this.queueLength > 0) this.resolveQueue();
  }

  private resolveQueue(): void {
    const { passives } = this;
    this.isResolving = true;
    for (let index = 0; index < this.queueLength; index++) {
      this.resolve(this.queue[index]);
      if (passives.isNeeded) passives.refresh();
    }
    this.context.reset(false, 0, NO_TAGS);
    this.queueLength = 0;
    this.isResolving = false;
  }

  private rollToRecharge(ability: Ability): void {
    const roll = this.host.dice.rollAgainst(D6, ability.recharge - 1);
    this.host.events?.rechargeRolled(ability, roll);
    if (roll >= ability.recharge) this.turnsUntilReady[ability.id] = 0;
  }

  private queueTriggers(who: number, when: Trigger, other: number): void {
    if (!this.hasTrigger(who, when)) return;
    const owned = this.owned[who];
    for (let index = 0; index < owned.length; index++) {
      const ability = owned[index];
      if (ability.when === when && (ability.weapon < 0 || ability.weapon === this.hitWeapon?.index))
        this.enqueue(ability, other);
    }
  }

  private queueHpTriggers(who: number): void {
    if (!this.hasTrigger(who, Trigger.HpBelow)) return;
    const owned = this.owned[who];
    for (let index = 0; index < owned.length; index++) {
      const ability = owned[index];
      if (ability.when === Trigger.HpBelow && hpFraction(this.host, who) < ability.threshold)
        this.enqueue(ability, NOBODY);
    }
  }

  private enqueue(ability: Ability, other: number): void {
    if (ability.firesOnce) {
      if (this.fireState[ability.id] === FIRED) return;
      this.fireState[ability.id] = FIRED;
    }
    if (!this.isFirstInGroup(ability) || (ability.when === Trigger.Fells && this.isQueued(ability, other))) return;
    if (this.queueLength === this.queue.length) this.queue.push(new QueuedTrigger(ability));
    const entry = this.queue[this.queueLength++];
    entry.ability = ability;
    entry.other = other;
    entry.critical = false;
    entry.damage = 0;
    entry.tags = NO_TAGS;
  }

  /** A target that is raised and felled again in one chain of triggers counts only once, so every chain ends. */
  private isQueued(ability: Ability, other: number): boolean {
    const { queue } = this;
    for (let index = 0; index < this.queueLength; index++)
      if (queue[index].ability === ability && queue[index].other === other) return true;
    return false;
  }

  private resolve({ ability, other, critical, damage, tags }: QueuedTrigger): void {
    const { host } = this;
    const { when, owner } = ability;
    const firesWhenDown =
      when === Trigger.Hit ||
      when === Trigger.Fells ||
      when >= Trigger.Down ||
      (when === Trigger.TurnStart && host.mayAct(owner));
    this.context.reset(critical, damage, tags);
    const didFire = (firesWhenDown || host.isStanding(owner)) && this.tryFire(ability, other) >= 0;
    if (!didFire && when === Trigger.HpBelow && this.isGroupReady(ability)) this.fireState[ability.id] = PENDING;
  }
}
