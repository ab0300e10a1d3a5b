import { D100 } from '../../dice/roll.js';
import { sharesAnyTag } from '../../engine/rules/defences.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { AbilityCounter } from '../../engine/state/counters.js';
import { Forbid } from '../../engine/state/forbid.js';
import type { StateLayout } from '../../engine/state/state-layout.js';
import { ActionKind } from '../../engine/turn/choices.js';
import { TargetKind, Trigger } from '../spec/ability-spec.js';
import type { Ability } from './ability.js';
import { AbilityState, ConditionContext } from './ability-state.js';
import { isMet } from './conditions.js';
import { applyEffects } from './effects/apply-effects.js';
import { endStatesOn } from './effects/lasting-effects.js';
import type { FightWithEffects } from './fight-with-effects.js';
import { Passives } from './passives.js';
import { chooseTargets, hasAnyEffect, isInArea, mayAffect, wouldChange } from './targets.js';

/**
 * Executes abilities: as an action, as a trigger taken from the queue, or as a reaction in the middle of either.
 * One owner's triggers that share an event and a pool form a group, of which the owner chooses one to fire.
 */
export abstract class AbilityExecutor extends AbilityState {
  readonly passives: Passives;
  /** The combatant whose turn it is, or `NOBODY`. It is set before the first action, and cleared after the last. */
  protected active = NOBODY;
  /** Reactions cannot nest, so at most two abilities are in progress, each with its own target buffer and context. */
  protected isReacting = false;
  private readonly targetBuffers: readonly Int32Array[];
  private readonly reactionContext = new ConditionContext();

  constructor(host: FightWithEffects, layout: StateLayout) {
    super(host, layout);
    this.passives = new Passives(this);
    this.targetBuffers = [new Int32Array(host.size), new Int32Array(host.size)];
  }

  /** Returns true for a parry with limited uses that would not make the incoming attack miss. */
  protected abstract isWastedParry(ability: Ability, attacker: number): boolean;

  /**
   * Uses one form of an ability on `other` or, if that is `NOBODY`, on targets that the owner chooses for each repeat.
   * If the ability affects only its user, `other` is just the target that its conditions refer to. Returns true if the
   * ability prevents the event that it reacts to.
   */
  use(ability: Ability, form: number, other = NOBODY): boolean {
    const { host } = this;
    const { id, cooldown, recharge, owner, targetKind } = ability;
    this.spendUse(ability);
    if (recharge > 0 || ability.isOnceATurn) this.turnsUntilReady[id] = 1;
    // The turn in which the ability is used does not count toward its cooldown.
    else if (cooldown > 0) this.turnsUntilReady[id] = owner === this.active ? cooldown + 1 : cooldown;
    host.counters[ability.counterRow + AbilityCounter.Uses]++;
    host.events?.used(ability);
    const targets = this.targetBuffers[Number(this.isReacting)];
    const mark = this.passives.mark();
    let prevents = false;
    for (let repetition = 0; repetition < ability.forms[form].repeat; repetition++) {
      targets[0] = other;
      const picked = other === NOBODY ? chooseTargets(this, ability, form, targets, repetition > 0) : 1;
      const count = ability.area < 0 ? picked : this.addAreaTargets(ability, targets, picked);
      for (let index = 0; index < count; index++) {
        const target = targetKind === TargetKind.Self ? owner : targets[index];
        prevents = applyEffects(this, this.passives, ability, form, target, targets[index]) || prevents;
        // Modifiers from the target's reaction last for this one application only.
        if (ability.when === Trigger.Action) this.passives.revertTo(mark);
      }
    }
    if (ability.when === Trigger.Action && ability.harms) endStatesOn(this, owner, 'attacks', ability);
    return prevents;
  }

  react(who: number, when: Trigger, other: number, critical: boolean, damage: number, tags: Tags): boolean {
    const { host, context } = this;
    if (this.isReacting || !this.hasTrigger(who, when) || !host.isStanding(who)) return false;
    if (when === Trigger.AboutToBeHit && host.forbidden[who] & Forbid.Reactions) return false;
    const owned = this.owned[who];
    let prevents = false;
    this.isReacting = true;
    this.context = this.reactionContext.reset(critical, damage, tags);
    for (let index = 0; index < owned.length && !prevents; index++) {
      const ability = owned[index];
      const matchesTags =
        when !== Trigger.AboutToBeHit || tags.includes('weapon') || sharesAnyTag(tags, ability.reactsToTags);
      if (ability.when === when && matchesTags && this.isFirstInGroup(ability))
        prevents = this.tryFire(ability, other) > 0;
    }
    this.context = context;
    this.isReacting = false;
    if (prevents) host.events?.prevented(who, when);
    return prevents;
  }

  /** Only one trigger of a group fires, so the first represents the group until the owner chooses. */
  protected isFirstInGroup(ability: Ability): boolean {
    const owned = this.owned[ability.owner];
    for (let index = 0; index < ability.index && ability.pool >= 0; index++)
      if (inSameGroup(owned[index], ability)) return false;
    return true;
  }

  /** Returns true if any trigger in the group that starts with `first` is ready. */
  protected isGroupReady(first: Ability): boolean {
    if (first.pool < 0) return this.isReady(first);
    return this.owned[first.owner].some((ability) => inSameGroup(ability, first) && this.isReady(ability));
  }

  /** Tries to fire a trigger. Returns -1 if it cannot, 1 if it prevents the event, and otherwise 0. */
  protected tryFire(first: Ability, other: number): number {
    const isPooled = first.pool >= 0;
    const ability = isPooled ? this.chooseFromGroup(first, other) : first;
    if (ability === null || (!isPooled && !this.canFire(ability, other))) return -1;
    if (ability.chance < 1 && !this.passesChanceRoll(ability)) return 0;
    const choosesTargets = ability.targetKind > TargetKind.Other && hasAnyEffect(this, ability, 0);
    return Number(this.use(ability, 0, choosesTargets ? NOBODY : other === NOBODY ? ability.owner : other));
  }

  private passesChanceRoll(ability: Ability): boolean {
    const needed = Math.round(100 * ability.chance);
    const roll = this.host.dice.rollAgainst(D100, needed);
    this.host.events?.chanceRolled(ability, roll, needed);
    return roll <= needed;
  }

  private canFire(ability: Ability, other: number): boolean {
    const { host } = this;
    const { when, targetKind, owner, range, affectsUser, condition } = ability;
    if (!this.isReady(ability) || this.isWastedParry(ability, other)) return false;
    const conditionTarget = other === NOBODY ? owner : other;
    if (targetKind <= TargetKind.Other && !this.mayMeetEffectCondition(ability, conditionTarget)) return false;
    // For an ability on its user, the condition's target is the other party to the event.
    if (targetKind === TargetKind.Self)
      return isMet(this, condition, owner, conditionTarget, this.context) && wouldChange(this, ability, owner);
    if (targetKind !== TargetKind.Other && hasAnyEffect(this, ability, 0)) return true;
    if (other === NOBODY || !host.isInRange(owner, other, range, 0) || !mayAffect(this, ability, other)) return false;
    // A hit's effects on the user still apply when the other party has died or left the field.
    if (!host.isOnField(other)) return affectsUser && when !== Trigger.AfterFoesTurn;
    return targetKind === TargetKind.Other && (affectsUser || wouldChange(this, ability, other));
  }

  /** Returns true if some effect's condition is met, or could be met once the target has tried to resist. */
  private mayMeetEffectCondition({ forms, owner, dependsOnFailedBy }: Ability, conditionTarget: number): boolean {
    const { effects } = forms[0];
    for (let index = 0; index < effects.length; index++) {
      const { dependsOnResisted, condition } = effects[index];
      if (dependsOnFailedBy || dependsOnResisted || isMet(this, condition, owner, conditionTarget, this.context))
        return true;
    }
    return false;
  }

  private chooseFromGroup(first: Ability, other: number): Ability | null {
    const owned = this.owned[first.owner];
    const choices = this.host.newQuestion(first.owner);
    for (let index = first.index; index < owned.length; index++) {
      if (inSameGroup(owned[index], first) && this.canFire(owned[index], other))
        choices.add(ActionKind.UseAbility, 0, other).ability = owned[index].id;
    }
    return choices.count === 0 ? null : this.all[this.host.ask(choices).ability];
  }

  /** Appends everyone in the area around the first `picked` entries of `targets`. Returns the new count. */
  private addAreaTargets(ability: Ability, targets: Int32Array, picked: number): number {
    let count = picked;
    for (let who = 0; who < this.host.size; who++) {
      let isInAnyArea = false;
      let isPicked = false;
      for (let index = 0; index < picked; index++) {
        isPicked ||= targets[index] === who;
        isInAnyArea ||= isInArea(this, ability, targets[index], who);
      }
      if (isInAnyArea && !isPicked) targets[count++] = who;
    }
    return count;
  }
}

const inSameGroup = (a: Ability, b: Ability): boolean =>
  a.pool === b.pool && a.when === b.when && a.weapon === b.weapon && a.threshold === b.threshold;
