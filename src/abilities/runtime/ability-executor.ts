import { D100 } from '../../dice/roll.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import { NOBODY, type Weapon } from '../../engine/state/combatant.js';
import { AbilityCounter } from '../../engine/state/counters.js';
import { ActionKind } from '../../engine/turn/choices.js';
import { EffectKind, TargetKind, Trigger } from '../spec/ability-spec.js';
import { Ability, type Effect } from './ability.js';
import type { Abilities, AbilityFight } from './ability-fight.js';
import { addAreaTargets } from './areas.js';
import { applyEffects, applyFrom } from './effects/apply-effects.js';
import { interruptOwnEffects } from './effects/concentration.js';
import { endStatesOnAttack } from './effects/lasting-effects.js';
import { Defended, EventContext, type PostponedEffects } from './event-context.js';
import type { Passives } from './passives.js';
import { chooseTargets, isCommanded, isMeleeAgainst } from './targets.js';
import { declinesToTeleport, hasTargetWorthChoosing, wouldFire } from './triggers/would-fire.js';
import { mayReactWith } from './would-change.js';

export const enum FireResult {
  CannotFire,
  /** The trigger fired, or used up its opportunity by failing its `chance`. */
  Fired,
  PreventedEvent,
}

const NO_ABILITIES: readonly Ability[] = [];

/**
 * Executes abilities: as an action, as a trigger taken from the queue, or as a reaction in the middle of either.
 * One owner's triggers that share a pool and the very same event form a group, of which the owner chooses one to fire.
 */
export class AbilityExecutor {
  context = new EventContext();
  isReacting = false;
  /** Reactions cannot nest, so at most two abilities are in progress, each with its own context and target buffer. */
  private readonly reactionContext = new EventContext();
  private readonly targetBuffers: readonly Int32Array[];
  /** The attack or ability that a target is reacting to, or null. */
  private incoming: Weapon | Ability | null = null;
  /** The roll with which that attack hits. It is null if the attack lands whatever its roll. */
  private incomingRoll: number | null = null;
  private isIncomingAbilityHarmless = false;
  private postponed: PostponedEffects[] = [];
  private readonly mayInterruptActions: boolean;

  constructor(
    private readonly fight: AbilityFight,
    private readonly abilities: Abilities,
    private readonly passives: Passives,
  ) {
    this.mayInterruptActions = abilities.all.some(({ when }) => when === Trigger.BeforeFoesAbility);
    this.targetBuffers = [new Int32Array(fight.state.size), new Int32Array(fight.state.size)];
  }

  /** Uses an ability whose action has already been paid for. A spell must first be cast, which may fail. */
  useAction(ability: Ability): void {
    const { spellcasting } = this.fight.ruleset;
    const potency = ability.isSpell && spellcasting !== null ? spellcasting.cast(ability) : 1;
    if (potency > 0) this.use(ability, potency - 1, NOBODY);
  }

  /** Tries to fire one trigger of the group that starts with `first`. `other` is the other party to the event. */
  tryFire(first: Ability, other: number, weaponIndex = -1, declined = NO_ABILITIES): FireResult {
    const isPooled = first.costs.length > 0;
    const ability = isPooled ? this.chooseFromGroup(first, other, weaponIndex, declined) : first;
    if (ability === null || (!isPooled && !this.canFire(ability, other))) return FireResult.CannotFire;
    const eventTarget = other === NOBODY ? ability.owner : other;
    const target = hasTargetWorthChoosing(this.fight, ability) ? NOBODY : eventTarget;
    if (declinesToTeleport(this.fight, ability, target))
      return isPooled ? this.tryFire(first, other, weaponIndex, [...declined, ability]) : FireResult.CannotFire;
    const prevents = (ability.chance === 1 || this.passesChanceRoll(ability)) && this.use(ability, 0, target);
    this.context.plannedTeleport = 0;
    return prevents ? FireResult.PreventedEvent : FireResult.Fired;
  }

  /** Resolves the reactions of `who` to an event immediately. Returns true if one of them prevents the event. */
  react(
    who: number,
    when: Trigger,
    other: number,
    critical: boolean,
    damage: number,
    tags: Tags,
    weapon: Weapon | null = null,
  ): boolean {
    const { fight, abilities, context } = this;
    if (this.isReacting || !abilities.hasTrigger(who, when) || !fight.state.isStanding(who)) return false;
    const answersFoe = when === Trigger.AboutToBeHit || when === Trigger.BeforeFoesAbility;
    const owned = abilities.owned[who];
    let prevents = false;
    this.isReacting = true;
    this.context = this.reactionContext.reset(critical, damage, tags, weapon);
    for (let index = 0; index < owned.length && !prevents; index++) {
      const ability = owned[index];
      if (ability.when !== when || !ability.isFirstInGroup) continue;
      prevents = this.tryFire(ability, other) === FireResult.PreventedEvent;
      if (this.isParried(other, who)) break;
    }
    this.context = context;
    this.isReacting = false;
    if (prevents) fight.events?.prevented(when === Trigger.BeforeFoesAbility ? other : who, when);
    // A prevented attack or ability deals no damage, so the effects after its `prevent` have nothing to wait for.
    if (answersFoe) this.finishReaction(who, when);
    return prevents;
  }

  postpone(effects: PostponedEffects): void {
    this.postponed.push(effects);
  }

  /** Applies the effects that follow the `prevent` of a reaction. Call it once the blow has been dealt with. */
  finishReaction(who: number, when: Trigger): void {
    const { fight, postponed, context } = this;
    if (postponed.length === 0 || this.isReacting) return;
    const isDue = ({ ability }: PostponedEffects): boolean => ability.owner === who && ability.when === when;
    this.postponed = postponed.filter((effects) => !isDue(effects));
    this.isReacting = true;
    for (const { ability, first, target, conditionTarget, context: reactionContext } of postponed.filter(isDue)) {
      this.context = reactionContext;
      applyFrom(fight, ability.forms[0].effects, first, target, conditionTarget);
    }
    this.context = context;
    this.isReacting = false;
  }

  /** Lets `target` react to an attack whose `roll` would hit. Returns whom it then hits, who may be `NOBODY`. */
  reactToHit(attacker: number, target: number, weapon: Weapon, roll: number, critical: boolean): number {
    const { state, ruleset, events } = this.fight;
    if (this.isReacting || !this.abilities.hasTrigger(target, Trigger.AboutToBeHit)) return target;
    const couldAct = state.mayAct(attacker);
    this.incoming = weapon;
    // A blow that carries over makes no roll against this target, so no change to a roll can turn it.
    this.incomingRoll = ruleset.wouldHit(attacker, weapon, target, roll) ? roll : null;
    const prevents = this.react(target, Trigger.AboutToBeHit, attacker, critical, 0, weapon.tags, weapon);
    const isParried = this.isParried(attacker, target);
    this.incoming = null;
    if (prevents && this.reactionContext.hasReflected && state.isOnField(attacker)) {
      events?.reflected(weapon.name, attacker);
      return attacker;
    }
    if (prevents || !state.isOnField(target)) return NOBODY;
    const misses = (couldAct && !state.mayAct(attacker)) || isParried;
    if (misses) events?.prevented(target, Trigger.AboutToBeHit);
    return misses ? NOBODY : target;
  }

  /** Returns true if the reactions so far have made the roll of the incoming attack a miss. */
  private isParried(attacker: number, target: number): boolean {
    const { incoming, incomingRoll } = this;
    if (incoming === null || incoming instanceof Ability || incomingRoll === null) return false;
    return !this.fight.ruleset.wouldHit(attacker, incoming, target, incomingRoll);
  }

  /** Lets each foe in turn react to an action's ability. Returns true if one prevents it, or stops its user. */
  private isInterrupted(ability: Ability): boolean {
    const { state } = this.fight;
    const { owner, allTags } = ability;
    // Nobody counters an ability that their own side has commanded.
    if (isCommanded(state, ability)) return false;
    const order = state.readOrder();
    for (let position = 0; position < order.length; position++) {
      const foe = order[position];
      if (!state.areFoes(foe, owner)) continue;
      if (this.react(foe, Trigger.BeforeFoesAbility, owner, false, 0, allTags)) return true;
      if (!state.mayContinueTurn(owner) || this.abilities.uses.isForbidden(ability)) return true;
    }
    return false;
  }

  /** Lets `target` react to a foe's ability. `isHarmless` is true if it is immune to that ability anyway. */
  reactToAbility(ability: Ability, target: number, isHarmless: boolean): Defended {
    const { state, events } = this.fight;
    if (this.isReacting) return Defended.No;
    const { owner, allTags } = ability;
    const couldAct = state.mayAct(owner);
    this.incoming = ability;
    this.isIncomingAbilityHarmless = isHarmless;
    const prevents = this.react(target, Trigger.AboutToBeHit, owner, false, 0, allTags);
    this.incoming = null;
    if (prevents) return this.reactionContext.hasReflected ? Defended.Reflected : Defended.Prevented;
    if (!couldAct || state.mayAct(owner)) return Defended.No;
    events?.prevented(target, Trigger.AboutToBeHit);
    return Defended.Prevented;
  }

  /** Lets `who` react to a failed check against something with these tags. Returns true if it passes instead. */
  reactToFailure(who: number, other: number, tags: Tags): boolean {
    return this.react(who, Trigger.AboutToFail, other, false, 0, tags);
  }

  /**
   * Uses one form of an ability on `other` or, if that is `NOBODY`, on targets that the owner chooses for each repeat.
   * If the ability affects only its user, `other` is just the target that its conditions refer to. Returns true if the
   * ability prevents the event that it reacts to.
   */
  private use(ability: Ability, form: number, other: number): boolean {
    const { fight, passives } = this;
    const { uses } = this.abilities;
    const { owner, targetKind } = ability;
    const { successorCount } = this.abilities.activeEffects;
    uses.spend(ability);
    fight.counters[ability.counterRow + AbilityCounter.Uses]++;
    fight.events?.used(ability);
    if (ability.interrupts.length > 0) {
      interruptOwnEffects(fight, ability);
      passives.refresh();
    }
    const targets = this.targetBuffers[this.isReacting ? 1 : 0];
    const mark = passives.mark();
    const isCancelled = this.mayInterruptActions && ability.when === Trigger.Action && this.isInterrupted(ability);
    const couldAct = fight.state.mayContinueTurn(owner);
    let prevents = false;
    for (let repetition = 0; repetition < ability.forms[form].repeat && !isCancelled; repetition++) {
      if (couldAct && !fight.state.mayContinueTurn(owner)) break;
      targets[0] = other;
      const picked = other === NOBODY ? chooseTargets(fight, ability, form, targets, repetition > 0) : 1;
      for (let index = 0; index < picked; index++)
        if (isMeleeAgainst(fight.state, ability, targets[index])) fight.ruleset.joinMelee(owner, targets[index]);
      this.context.aim = targetKind === TargetKind.Self ? owner : targets[0];
      this.context.aimPosition = fight.state.battlefield?.position[this.context.aim] ?? 0;
      this.context.hasLeapt = false;
      const count = ability.area < 0 ? picked : addAreaTargets(fight, ability, targets, picked);
      // Without triggers, the order in which targets are affected changes no odds.
      if (fight.hitHooks !== null && !ability.orderMatters) fight.state.sortByTurnOrder(targets, count);
      for (let index = 0; index < count; index++) {
        const target = targetKind === TargetKind.Self ? owner : targets[index];
        prevents = applyEffects(fight, ability, form, target, targets[index]) || prevents;
        // Modifiers from the target's reaction last for this one application only. A reaction's own modifiers must
        // outlast it, to count in the attack or action that it reacts to, and are reverted when that ends.
        if (!ability.trigger.isReaction) passives.revertTo(mark);
      }
    }
    if (ability.when === Trigger.Action && ability.countsAsAttack)
      endStatesOnAttack(fight, owner, successorCount, ability);
    return prevents;
  }

  private passesChanceRoll(ability: Ability): boolean {
    const needed = Math.round(100 * ability.chance);
    const roll = this.fight.dice.rollAgainst(D100, needed);
    this.fight.events?.chanceRolled(ability, roll, needed);
    return roll <= needed;
  }

  private canFire(ability: Ability, other: number): boolean {
    return (
      mayReactWith(this.fight.state, ability) &&
      (this.incoming === null || ability.answers(this.incoming)) &&
      this.abilities.uses.isReady(ability) &&
      !this.isWastedParry(ability, other) &&
      wouldFire(this.fight, ability, other)
    );
  }

  /** Returns true for a parry with limited uses that would not make the incoming attack miss, or has no need to. */
  private isWastedParry({ isLimited, owner, targetKind, forms }: Ability, attacker: number): boolean {
    const { fight, passives, incoming } = this;
    if (incoming === null || !isLimited) return false;
    const { effects } = forms[0];
    const isHarmless =
      incoming instanceof Ability
        ? this.isIncomingAbilityHarmless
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
    const isWasted = !this.isParried(attacker, owner);
    passives.revertTo(mark);
    return isWasted;
  }

  private chooseFromGroup(
    first: Ability,
    other: number,
    weaponIndex: number,
    declined: readonly Ability[],
  ): Ability | null {
    const { questions } = this.fight;
    const owned = this.abilities.owned[first.owner];
    const choices = questions.open(first.owner);
    for (let index = first.index; index < owned.length; index++) {
      const ability = owned[index];
      if (ability.group !== first.group || !ability.firesWith(weaponIndex) || declined.includes(ability)) continue;
      if (this.canFire(ability, other)) choices.add(ActionKind.UseAbility, 0, other).ability = ability.id;
    }
    return choices.count === 0 ? null : this.abilities.all[questions.ask(choices).ability];
  }
}

const onlyAffectsThisAttack = ({ kind, rounds, reflects }: Effect): boolean =>
  (kind === EffectKind.Prevent && !reflects) || (kind === EffectKind.Modify && rounds === 0);
