import type { Tags } from '../../engine/setup/fight-setup.js';
import { NOBODY, type Weapon } from '../../engine/state/combatant.js';
import { EffectKind, TargetKind, Trigger } from '../spec/ability-spec.js';
import { TRIGGER_TRAITS } from '../spec/traits.js';
import { Ability, type Effect, NO_ABILITIES } from './ability.js';
import type { Abilities, AbilityFight } from './ability-fight.js';
import { applyFrom } from './effects/apply-effects.js';
import { Defended, EventContext, type PostponedEffects } from './event-context.js';
import type { Passives } from './passives.js';
import { isCommanded } from './targets.js';

/** One reaction can answer another. Without a limit, a crowd that all react would take for ever. */
export const MAX_REACTION_DEPTH = 3;

interface TriggerRunner {
  context: EventContext;
  chooseTrigger(first: Ability, rivals: readonly Ability[], other: number): Ability | null;
  fire(ability: Ability, other: number): boolean;
}

/** One combatant's answer to one event. The objects are reused. */
class Reaction {
  who = NOBODY;
  when = Trigger.AboutToBeHit;
  readonly context = new EventContext();
  /** The attack or ability that is about to hit, or null for any other event. */
  incoming: Weapon | Ability | null = null;
  /** The roll with which that attack hits. It is null if the attack lands whatever its roll. */
  roll: number | null = null;
  /** True if `who` is immune to the incoming ability anyway. */
  isHarmless = false;
}

/** Resolves the triggers that happen at once, before their event, and so can prevent it. */
export class Reactions {
  /** Counts the reactions in progress, which are the first entries of `stack`. */
  depth = 0;
  /** The one whose attack has just been prevented or reflected, until that attack is over. */
  preventedAttacker = NOBODY;
  private readonly stack = Array.from({ length: MAX_REACTION_DEPTH }, () => new Reaction());
  private postponed: PostponedEffects[] = [];

  constructor(
    private readonly fight: AbilityFight,
    private readonly abilities: Abilities,
    private readonly passives: Passives,
    private readonly runner: TriggerRunner,
  ) {}

  /** Lets `target` react to an attack whose `roll` would hit. Returns whom it then hits, who may be `NOBODY`. */
  toHit(attacker: number, target: number, weapon: Weapon, roll: number, critical: boolean): number {
    const { state, ruleset, events } = this.fight;
    if (this.runner.context.reflector === target) return this.turnBack(weapon, attacker);
    const reaction = this.begin(target, Trigger.AboutToBeHit);
    if (reaction === null) return target;
    const couldAct = state.mayAct(attacker);
    reaction.context.reset(critical, 0, weapon.tags, weapon);
    reaction.incoming = weapon;
    // A blow that carries over makes no roll against this target, so no change to a roll can turn it.
    reaction.roll = ruleset.wouldHit(attacker, weapon, target, roll) ? roll : null;
    const defended = this.resolve(reaction, attacker);
    if (defended !== Defended.No) this.preventedAttacker = attacker;
    if (defended === Defended.Reflected && state.isOnField(attacker)) return this.turnBack(weapon, attacker);
    if (defended !== Defended.No || !state.isOnField(target)) return NOBODY;
    const isStopped = couldAct && !state.mayAct(attacker);
    if (isStopped) this.preventedAttacker = attacker;
    const misses = isStopped || this.isParried(reaction, attacker);
    if (misses) events?.prevented(target, Trigger.AboutToBeHit);
    return misses ? NOBODY : target;
  }

  private turnBack({ name }: Weapon, attacker: number): number {
    this.preventedAttacker = attacker;
    this.fight.events?.reflected(name, attacker);
    return attacker;
  }

  /** Lets `target` react to a foe's ability. `isHarmless` is true if it is immune to that ability anyway. */
  toAbility(ability: Ability, target: number, isHarmless: boolean): Defended {
    const { state, events } = this.fight;
    const reaction = this.begin(target, Trigger.AboutToBeHit);
    if (reaction === null) return Defended.No;
    const { owner, allTags } = ability;
    const couldAct = state.mayAct(owner);
    reaction.context.reset(false, 0, allTags);
    reaction.incoming = ability;
    reaction.isHarmless = isHarmless;
    const defended = this.resolve(reaction, owner);
    if (defended !== Defended.No || !couldAct || state.mayAct(owner)) return defended;
    events?.prevented(target, Trigger.AboutToBeHit);
    return Defended.Prevented;
  }

  /** Lets `who` react to a failed check against something with these tags. Returns true if it passes instead. */
  toFailure(who: number, other: number, tags: Tags): boolean {
    return this.prevents(who, Trigger.AboutToFail, other, false, 0, tags);
  }

  /** Lets each foe in turn react to an action's ability. Returns true if one prevents it, or stops its user. */
  interrupt(ability: Ability): boolean {
    const { state } = this.fight;
    const { owner, allTags } = ability;
    // Nobody counters an ability that their own side has commanded.
    if (isCommanded(state, ability)) return false;
    const order = state.readOrder();
    for (let position = 0; position < order.length; position++) {
      const foe = order[position];
      if (!state.areFoes(foe, owner)) continue;
      if (this.prevents(foe, Trigger.BeforeFoesAbility, owner, false, 0, allTags)) return true;
      if (!state.mayContinueTurn(owner) || this.abilities.uses.isForbidden(ability)) return true;
    }
    return false;
  }

  /** Resolves the reactions of `who` to an event. Returns true if one of them prevents it. */
  prevents(
    who: number,
    when: Trigger,
    other: number,
    critical: boolean,
    damage: number,
    tags: Tags,
    weapon: Weapon | null = null,
  ): boolean {
    const reaction = this.begin(who, when);
    reaction?.context.reset(critical, damage, tags, weapon);
    return reaction !== null && this.resolve(reaction, other) !== Defended.No;
  }

  postpone(effects: PostponedEffects): void {
    this.postponed.push(effects);
  }

  /** Applies the effects that follow the `prevent` of a reaction. Call it once the blow has been dealt with. */
  finish(who: number, when: Trigger): void {
    const { fight, postponed, runner } = this;
    if (postponed.length === 0 || !this.hasRoomFor(who, when)) return;
    const isDue = ({ effects: [{ ability }] }: PostponedEffects): boolean =>
      ability.owner === who && ability.when === when;
    this.postponed = postponed.filter((effects) => !isDue(effects));
    const outerContext = runner.context;
    Object.assign(this.stack[this.depth++], { who, when });
    for (const { effects, first, target, conditionTarget, context } of postponed.filter(isDue)) {
      runner.context = context;
      applyFrom(fight, effects, first, target, conditionTarget);
    }
    this.depth--;
    runner.context = outerContext;
  }

  /** Returns false if the trigger does not answer the blow that is about to hit, or would be wasted on it. */
  suitsIncoming(ability: Ability, attacker: number): boolean {
    if (ability.when !== Trigger.AboutToBeHit) return true;
    const reaction = this.stack[this.depth - 1];
    const { incoming } = reaction;
    return incoming !== null && ability.answers(incoming) && !this.isWastedParry(reaction, incoming, ability, attacker);
  }

  /** Returns the next free entry of the stack, or null if `who` cannot react. */
  private begin(who: number, when: Trigger): Reaction | null {
    if (!this.abilities.hasTrigger(who, when) || !this.fight.state.isStanding(who) || !this.hasRoomFor(who, when))
      return null;
    const reaction = this.stack[this.depth];
    reaction.who = who;
    reaction.when = when;
    reaction.incoming = reaction.roll = null;
    return reaction;
  }

  /** Nobody reacts in the middle of its own reaction of that kind, so that no two can answer each other for ever. */
  private hasRoomFor(who: number, when: Trigger): boolean {
    const { stack, depth } = this;
    for (let level = 0; level < depth; level++)
      if (stack[level].who === who && stack[level].when === when) return false;
    return depth < MAX_REACTION_DEPTH;
  }

  private resolve(reaction: Reaction, other: number): Defended {
    const { fight, runner } = this;
    const { who, when, context } = reaction;
    const outerContext = runner.context;
    this.depth++;
    runner.context = context;
    const prevents = this.fireAll(reaction, other);
    runner.context = outerContext;
    this.depth--;
    if (!prevents) return Defended.No;
    const { savesOwner } = TRIGGER_TRAITS[when];
    if (fight.state.isOnField(who) || !savesOwner)
      fight.events?.prevented(when === Trigger.BeforeFoesAbility ? other : who, when);
    const defended = context.hasReflected ? Defended.Reflected : Defended.Prevented;
    if (!savesOwner) this.finish(who, when);
    return defended;
  }

  /** Fires the triggers until there is nothing left to answer, or their owner falls. Returns true if one prevents the event. */
  private fireAll(reaction: Reaction, other: number): boolean {
    const { who, when } = reaction;
    const owned = this.abilities.owned[who];
    let settled = NO_ABILITIES;
    for (let index = 0; index < owned.length; index++) {
      const first = owned[index];
      if (first.when !== when || settled.includes(first)) continue;
      const rivals = first.rivals.filter((rival) => rival.index > index && !settled.includes(rival));
      const chosen = this.runner.chooseTrigger(first, rivals, other);
      if (chosen === null) continue;
      if (this.runner.fire(chosen, other)) return true;
      if (!this.fight.state.isStanding(who) || this.isParried(reaction, other)) break;
      if (chosen.rivals.length > 0) settled = [...settled, chosen, ...chosen.rivals];
    }
    return false;
  }

  /** Returns true if the reactions so far have made the roll of the incoming attack a miss. */
  private isParried({ who, incoming, roll }: Reaction, attacker: number): boolean {
    if (incoming === null || incoming instanceof Ability || roll === null) return false;
    return !this.fight.ruleset.wouldHit(attacker, incoming, who, roll);
  }

  /** Returns true for a parry with limited uses that would not make the incoming attack miss, or has no need to. */
  private isWastedParry(reaction: Reaction, incoming: Weapon | Ability, parry: Ability, attacker: number): boolean {
    const { fight, passives } = this;
    const { isLimited, owner, targetKind, forms } = parry;
    if (!isLimited) return false;
    const { effects } = forms[0];
    const isHarmless =
      incoming instanceof Ability
        ? reaction.isHarmless
        : fight.defenceAgainst(owner, incoming.tags).isImmune && !this.abilities.hasTrigger(attacker, Trigger.Hit);
    if (isHarmless && effects.every(onlyAffectsThisAttack)) return true;
    const onlyAffectsHitRoll = effects.every(
      ({ kind, rounds, stat }) =>
        kind === EffectKind.Modify && rounds === 0 && fight.state.stats[stat].onlyAffectsHitRoll,
    );
    if (!onlyAffectsHitRoll) return false;
    if (incoming instanceof Ability) return !incoming.orderMatters;
    const mark = passives.mark();
    for (const effect of effects)
      passives.addTemporary(effect.onSelf || targetKind === TargetKind.Self ? owner : attacker, effect);
    const isWasted = !this.isParried(reaction, attacker);
    passives.revertTo(mark);
    return isWasted;
  }
}

const onlyAffectsThisAttack = ({ kind, rounds, reflects }: Effect): boolean =>
  (kind === EffectKind.Prevent && !reflects) || (kind === EffectKind.Modify && rounds === 0);
