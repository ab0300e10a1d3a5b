/** Decides whether an ability would change anything. One that would not is neither used nor set off. */

import type { StateView } from '../../engine/fight-view.js';
import { sharesAnyTag } from '../../engine/rules/defences.js';
import { afterReduction } from '../../engine/rules/forecast.js';
import type { Weapon } from '../../engine/state/combatant.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import { EffectKind, TargetKind, Trigger, WHOLE_FIGHT } from '../spec/ability-spec.js';
import { type Ability, type Effect, laysZone, type ZoneEffect } from './ability.js';
import type { AbilityFightView } from './ability-fight.js';
import { isMet } from './conditions.js';
import { forbidsAll, outlasts } from './effects/active-effects.js';
import { afterArmour } from './effects/armour.js';
import { metresOfLeap, metresPushed, metresWithinWalls, teleportDistances } from './effects/destinations.js';
import { tellsSourcesApart } from './effects/shared-doses.js';

/** Returns true if one of the ability's main effects would change something, after a move of `metres`. */
export function wouldChange(fight: AbilityFightView, { mainEffects }: Ability, target: number, metres = 0): boolean {
  for (let index = 0; index < mainEffects.length; index++)
    if (wouldApply(fight, mainEffects[index], target, target, metres)) return true;
  return false;
}

/** Returns true if the effect would change something, and its condition is met or depends on a check yet to come. */
export function wouldApply(
  fight: AbilityFightView,
  effect: Effect,
  target: number,
  conditionTarget: number,
  metres = 0,
): boolean {
  const { ability, conditionBeforeCheck, onSelf } = effect;
  const wouldHappen =
    effect === ability.leap
      ? wouldLeap(fight, effect, target)
      : effectWouldChange(fight, effect, onSelf ? ability.owner : target, metres);
  if (!wouldHappen) return false;
  return isMet(fight, conditionBeforeCheck, ability.owner, conditionTarget, fight.abilities.context, metres);
}

/** Returns true if the defences of `who` make it immune to one of the effect's tags. */
export function isImmuneTo(fight: AbilityFightView, { kind, tags, tagsOnUser, ability }: Effect, who: number): boolean {
  if (who !== ability.owner) return fight.defenceAgainst(who, tags).isImmune;
  // A creature of flame can still make the move of its own fiery charge.
  return kind !== EffectKind.Teleport && fight.defenceAgainst(who, tagsOnUser).isImmuneByTag;
}

/** Nobody can carry the one who carries it. */
export const wouldCarryItsCarrier = ({ abilities }: AbilityFightView, effect: Effect, bearer: number): boolean =>
  forbidsAll(effect, Forbid.Move | Forbid.Others) && abilities.activeEffects.carries(bearer, effect.ability.owner);

/** Returns true if the `if` under the state's `until` is met, so that the state would not stay on `bearer`. */
export const isEndConditionMet = (fight: AbilityFightView, { until, ability }: Effect, bearer: number): boolean =>
  until !== null && until.condition !== null && isMet(fight, until.condition, bearer, ability.owner);

export const wouldEndAtOnce = (fight: AbilityFightView, effect: Effect, bearer: number): boolean =>
  effect.isEndForeseeable && isEndConditionMet(fight, effect, bearer);

export const mayReactWith = ({ forbidden }: StateView, { needsReaction, owner }: Ability): boolean =>
  !needsReaction || (forbidden[owner] & Forbid.Reactions) === 0;

/** An attack that a trigger makes is a reaction. */
export const mayAttackWith = ({ forbidden }: StateView, { when, owner }: Ability): boolean =>
  when === Trigger.Action || (forbidden[owner] & Forbid.Reactions) === 0;

/** Returns the weapon with which an `Attack` effect would reach `target`, after any leap, or null if there is none. */
export function weaponForEffect(fight: AbilityFightView, effect: Effect, target: number): Weapon | null {
  const { ability } = effect;
  if (ability.leap === null) return weaponInReach(fight, effect, target);
  return fight.abilities.whatIf.withMove(ability.owner, metresOfLeap(fight, ability.leap, target), () =>
    weaponInReach(fight, effect, target),
  );
}

/** The attack of an action needs room beside its target, as an ordinary attack does. That of a trigger needs none. */
export function weaponInReach(
  { ruleset }: AbilityFightView,
  { ability, weapon }: Effect,
  target: number,
): Weapon | null {
  const ready = ruleset.readyWeapon(ability.owner, target, weapon);
  const needsRoom = ability.when === Trigger.Action && ready !== null && !ready.ranged;
  return needsRoom && !ruleset.hasRoomInMelee(ability.owner, target) ? null : ready;
}

/** Returns the weapon of `bearer` that has just hit the effect's user, or else the one in hand, if it can corrode. */
export function weaponToCorrode(
  { ruleset, abilities }: AbilityFightView,
  { ability, onSelf, heldTags }: Effect,
  bearer: number,
): Weapon | null {
  const isOnAttacker =
    !onSelf && ability.targetKind === TargetKind.Other && ability.trigger.otherParty === 'attacker' && ability.area < 0;
  return ruleset.weaponToCorrode(bearer, isOnAttacker ? abilities.context.weapon : null, heldTags);
}

/** Returns true if an `End` effect removes `current`. A sustained state cannot be ended. */
export const endsState = ({ endTags }: Effect, current: Effect | null): boolean =>
  current !== null && current.state !== null && !current.isSustained && sharesAnyTag(current.stateTags, endTags);

/** Returns true if a later effect surely gives back the state that `end` takes from this slot, as a change of shape may. */
const isGivenBack = (end: Effect, slot: number): boolean =>
  end.ability.resist === null &&
  end.ability.mainEffects.some(
    (later) =>
      later.id > end.id &&
      later.slot === slot &&
      later.state?.maxStacks === 1 &&
      (later.onSelf === end.onSelf || end.ability.targetKind === TargetKind.Self) &&
      (later.condition === null || later.condition === end.condition),
  );

/** Returns true for a state that has no effect under this system, leads to no other, and that no condition tests. */
const isPointless = ({ abilities }: AbilityFightView, { state, followUp, onFailure }: Effect): boolean =>
  state?.isInert === true &&
  followUp === null &&
  onFailure === null &&
  !abilities.testedNames.includes(state.name) &&
  !sharesAnyTag(state.tags, abilities.testedNames);

function effectWouldChange(fight: AbilityFightView, effect: Effect, bearer: number, metres: number): boolean {
  const { state } = fight;
  const { activeEffects, uses, context } = fight.abilities;
  const { kind, ability, amount } = effect;
  const isTriggered = ability.when !== Trigger.Action;
  if (kind === EffectKind.Summon) return uses.nextInReserve(effect) !== NOBODY;
  if (kind === EffectKind.Prevent) return true;
  if (laysZone(effect)) return wouldMoveOrRenew(fight, effect, bearer);
  if (ability.moveStates.includes(effect) || !state.isOnField(bearer) || isPointless(fight, effect)) return false;
  if (isImmuneTo(fight, effect, bearer)) return isTriggered && setsOffReaction(fight, ability, bearer);
  // If an earlier effect of the ability would add to the damage dealt, that effect counts as a change itself.
  const maxAmount = effect.damageUsed ? context.damageCalled(effect.damageUsed) : amount.max;
  if (effect.damageUsed && maxAmount === 0) return false;
  if (effect.rounds > 0) {
    if (wouldCarryItsCarrier(fight, effect, bearer) || wouldEndAtOnce(fight, effect, bearer)) return false;
    if (activeEffects.stacksAfter(bearer, effect, 1) > activeEffects.stacksOn(bearer, effect.slot)) return true;
    if (!activeEffects.hasAtLeastAsStrong(bearer, effect) || wouldAddSourceThatMatters(fight, effect, bearer))
      return true;
    // An action is worth taking to renew an effect only in that effect's last turn.
    const isInLastTurn = activeEffects.turnsLeftOn(bearer, effect.slot) === 0 || effect.until?.sourceTurnEnds === true;
    return (isTriggered || isInLastTurn) && wouldRenew(fight, effect, bearer);
  }
  switch (kind) {
    case EffectKind.Damage: {
      const damage = fight.defenceAgainst(bearer, effect.tags).applyTo(maxAmount);
      if (damage < 0) return canBeHealed(state, bearer);
      return (
        afterReduction(afterArmour(fight, effect, bearer, damage), state.reductionAgainst(bearer, effect.tags)) > 0
      );
    }
    case EffectKind.Heal:
      return maxAmount > 0 && canBeHealed(state, bearer);
    case EffectKind.LoseTurns:
      return state.isStanding(bearer) && state.lostTurns[bearer] < (isTriggered ? maxAmount : 1);
    case EffectKind.End:
      for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++)
        if (endsState(effect, activeEffects.effectOn(bearer, slot)) && !isGivenBack(effect, slot)) return true;
      return false;
    case EffectKind.Push:
    case EffectKind.Pull: {
      const metres = kind === EffectKind.Push ? maxAmount : -maxAmount;
      return metresWithinWalls(state, bearer, metresPushed(state, ability.owner, bearer, metres)) !== 0;
    }
    case EffectKind.Teleport:
      return teleportDistances(fight, effect, bearer).some((metres) => metres !== 0);
    case EffectKind.Attack:
      return wouldAttackWhenDue(fight, effect, bearer, metres);
    case EffectKind.Leave:
    case EffectKind.TakeOut:
      return state.isStanding(bearer);
    case EffectKind.Drain:
      return maxAmount > 0 && (effect.isFatal || fight.abilities.drains.left(bearer, effect) > 0);
    case EffectKind.Corrode:
      return maxAmount > 0 && weaponToCorrode(fight, effect, bearer) !== null;
    case EffectKind.Modify:
    case EffectKind.State:
    case EffectKind.Kill:
      return true;
  }
}

/** Returns true if the ability would set off a reaction of `bearer` that does more than defend against it. */
const setsOffReaction = ({ state, abilities }: AbilityFightView, ability: Ability, bearer: number): boolean =>
  state.areFoes(ability.owner, bearer) &&
  abilities.owned[bearer].some(
    (reaction) =>
      reaction.when === Trigger.AboutToBeHit &&
      reaction.answers(ability) &&
      abilities.uses.isReady(reaction) &&
      reaction.mainEffects.some(
        ({ kind, reflects }) => kind !== EffectKind.Modify && (kind !== EffectKind.Prevent || reflects),
      ),
  );

const wouldMoveOrRenew = ({ abilities: { zones }, state }: AbilityFightView, effect: ZoneEffect, target: number) =>
  zones.roundsLeft(effect) < Math.min(2, effect.rounds) ||
  zones.centreOf(effect) !== state.battlefield?.position[target];

/** A leap that comes before an attack only serves that attack, so it is no change by itself. */
const wouldLeap = (fight: AbilityFightView, leap: Effect, target: number): boolean =>
  !leap.ability.orderMatters && metresOfLeap(fight, leap, target) !== 0;

/** Tests an attack as it would be made: after the move, and after the user has landed or taken another shape for it. */
function wouldAttackWhenDue(fight: AbilityFightView, effect: Effect, target: number, metres: number): boolean {
  const { whatIf, activeEffects } = fight.abilities;
  const { owner, effectsOnUser } = effect.ability;
  let test = () => wouldAttack(fight, effect, target);
  const assume = (dose: Effect, stacks: number): void => {
    const inner = test;
    test = () => whatIf.withState(owner, dose, stacks, inner);
  };
  for (const earlier of effectsOnUser.filter(({ id }) => id < effect.id).reverse()) {
    if (earlier.state !== null && !laysZone(earlier)) assume(earlier, 1);
    for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
      const held = activeEffects.effectOn(owner, slot);
      if (held !== null && endsState(earlier, held)) assume(held, 0);
    }
  }
  return whatIf.withMove(owner, metres, test);
}

function wouldAttack(fight: AbilityFightView, effect: Effect, target: number): boolean {
  const { state } = fight;
  const { ability } = effect;
  if (!mayAttackWith(state, ability) || !(state.isStanding(target) || ability.attacksTheFallen)) return false;
  const weapon = weaponForEffect(fight, effect, target);
  return weapon !== null && !fight.defenceAgainst(target, weapon.tags).isImmune;
}

const canBeHealed = (state: StateView, who: number): boolean =>
  state.hp[who] < state.maxHp(who) && (state.forbidden[who] & Forbid.Healing) === 0;

/** A second charmer is safe only once it has charmed the victim too, whereas a second paralysis only lasts longer. */
export function wouldAddSourceThatMatters({ abilities }: AbilityFightView, effect: Effect, bearer: number): boolean {
  const { activeEffects, testedSources } = abilities;
  const { ability, slot } = effect;
  return (
    activeEffects.wouldAddSource(bearer, effect) &&
    tellsSourcesApart(effect, testedSources) &&
    !activeEffects.isSource(ability.owner, bearer, slot)
  );
}

/** Returns true if a second dose would outlast the one in force, end in another way, or add a source that matters. */
function wouldRenew({ abilities }: AbilityFightView, effect: Effect, bearer: number): boolean {
  const { activeEffects, testedSources } = abilities;
  const { slot, state, rounds, until, ability } = effect;
  const current = activeEffects.effectOn(bearer, slot);
  const { sharedDoses } = activeEffects;
  const wouldJoin = sharedDoses.wouldJoin(bearer, effect, current);
  if (current?.onFailure) return wouldJoin && !activeEffects.isSource(ability.owner, bearer, slot);
  if (activeEffects.isOutlasted(bearer, effect)) return false;
  if (until?.cut && abilities.bonds.hpLeft(bearer, slot, until.cut) < until.cut.hp) return true;
  if (current !== null && outlasts(effect, current)) return true;
  const turnsLeft = activeEffects.turnsLeftOn(bearer, slot);
  const ownTurnsLeft = wouldJoin ? sharedDoses.turnsLeft(bearer, effect) : turnsLeft;
  if (activeEffects.turnsOfNewDose(bearer, effect) > ownTurnsLeft || current?.isSustained || until?.sourceTurnEnds)
    return true;
  if (state === null || (turnsLeft === WHOLE_FIGHT && rounds < WHOLE_FIGHT)) return false;
  if ((until === null) !== (current?.until === null)) return true;
  const doesSourceMatter =
    until !== null || (state.forbids & BITS_THAT_NAME_THE_SOURCE) !== 0 || testedSources.includes(state.name);
  return doesSourceMatter && !activeEffects.isSource(ability.owner, bearer, slot);
}

const BITS_THAT_NAME_THE_SOURCE =
  Forbid.Targeted | Forbid.Others | Forbid.AttackSource | Forbid.Approach | Forbid.MustApproach;
