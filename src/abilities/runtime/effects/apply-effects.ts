import type { StateView } from '../../../engine/fight-view.js';
import type { CombinedDefence } from '../../../engine/rules/defences.js';
import { passed } from '../../../engine/setup/fight-setup.js';
import { AbilityCounter } from '../../../engine/state/counters.js';
import { EffectKind, TargetKind, Trigger } from '../../spec/ability-spec.js';
import type { Ability, Effect } from '../ability.js';
import type { AbilityFight } from '../ability-fight.js';
import { isMet } from '../conditions.js';
import { EventContext } from '../event-context.js';
import { isImmuneTo, wouldCarryItsCarrier } from '../would-change.js';
import { usesAbilitySlot } from './effect-slots.js';
import { applyInstantEffect } from './instant-effects.js';
import { startEffect } from './lasting-effects.js';

/**
 * Applies one form of an ability to one target, who may first resist. The effects' conditions treat `conditionTarget`
 * as the target. Returns true if a `Prevent` effect applied.
 */
export function applyEffects(
  fight: AbilityFight,
  ability: Ability,
  form: number,
  target: number,
  conditionTarget: number,
): boolean {
  const { context, executor } = fight.abilities;
  if (target !== ability.owner && isBlocked(fight, ability, target)) return false;
  const resisted = rollToResist(fight, ability, target);
  const damageBefore = context.damage;
  const prevents = applyFrom(fight, ability.forms[form].effects, 0, target, conditionTarget);
  // Damage effects add to `context.damage`, which must not carry over to the next target.
  context.damage = damageBefore;
  if (resisted) executor.finishReaction(target, Trigger.AboutToFail);
  return prevents;
}

/** Applies `effects` from index `first` on. It stops at a `Prevent`, postpones the rest, and then returns true. */
export function applyFrom(
  fight: AbilityFight,
  effects: readonly Effect[],
  first: number,
  target: number,
  conditionTarget: number,
): boolean {
  const { activeEffects, context, executor } = fight.abilities;
  // The first lasting effect on a combatant replaces all that an earlier use of the ability left on it.
  let isTargetCleared = false;
  let isUserCleared = false;
  let isAllowed = true;
  for (let index = first; index < effects.length; index++) {
    const effect = effects[index];
    const { ability } = effect;
    if (!effect.sharesCondition) isAllowed = isMet(fight, effect.condition, ability.owner, conditionTarget, context);
    const bearer = effect.onSelf ? ability.owner : target;
    const wasResisted = context.resisted && !effect.dependsOnResisted;
    if (wasResisted && !isHalvedByResisting(effect, fight.defenceAgainst(target, effect.tags))) continue;
    if (!isAllowed || !reaches(fight, effect, bearer)) continue;
    if (effect.kind === EffectKind.Prevent && first === 0) {
      if (index + 1 < effects.length)
        executor.postpone({
          ability,
          first: index + 1,
          target,
          conditionTarget,
          context: Object.assign(new EventContext(), context),
        });
      return true;
    }
    if (usesAbilitySlot(effect)) {
      const isCleared =
        (bearer === target ? isTargetCleared : isUserCleared) || hasEarlierDose(fight, effects, first, bearer);
      if (!isCleared && activeEffects.removeEffectsOf(bearer, ability)) fight.events?.replaced(bearer, ability);
      if (bearer === target) isTargetCleared = true;
      else isUserCleared = true;
    }
    if (effect.rounds > 0) startEffect(fight, bearer, effect);
    else {
      context.target = target;
      applyInstantEffect(fight, effect, bearer, wasResisted);
    }
  }
  return false;
}

/** Returns true if one of the effects before index `end` is in force on `bearer`, as it is when the rest were postponed. */
function hasEarlierDose({ abilities }: AbilityFight, effects: readonly Effect[], end: number, bearer: number): boolean {
  for (let index = 0; index < end; index++) {
    const effect = effects[index];
    if (usesAbilitySlot(effect) && abilities.activeEffects.effectOn(bearer, effect.slot) === effect) return true;
  }
  return false;
}

/** Returns true if a target who resists still takes half of the effect's damage. */
export const isHalvedByResisting = ({ ability, kind, rounds }: Effect, { evades }: CombinedDefence): boolean =>
  ability.resistHalves && kind === EffectKind.Damage && rounds === 0 && !evades;

/** Returns true if the target can make a check to resist. The fallen can do so only against what is aimed at them. */
export const mayResist = (state: StateView, targetKind: TargetKind, target: number): boolean =>
  state.isStanding(target) ||
  ((targetKind === TargetKind.FallenFoes || targetKind === TargetKind.Self) && state.isOnField(target));

/** Returns false if the bearer has left the field or is immune. Immunity to instant damage is left to its defences. */
function reaches(fight: AbilityFight, effect: Effect, bearer: number): boolean {
  const { kind, rounds } = effect;
  if (kind === EffectKind.Summon || kind === EffectKind.Prevent) return true;
  if (!fight.state.isOnField(bearer) || wouldCarryItsCarrier(fight, effect, bearer)) return false;
  if ((kind === EffectKind.Damage && rounds === 0) || !isImmuneTo(fight, effect, bearer)) return true;
  fight.events?.wasImmune(bearer, effect);
  return false;
}

/**
 * Returns true if the target is immune to all of the ability's main effects, or prevents it with a reaction. Immunity
 * blocks an ability that also affects its user only if it covers the tags of the ability as a whole.
 */
function isBlocked(fight: AbilityFight, ability: Ability, target: number): boolean {
  const { mainEffects, affectsUser, tags, owner, allTags } = ability;
  let isImmune = mainEffects.length > 0 && (!affectsUser || fight.defenceAgainst(target, tags).isImmune);
  for (let index = 0; index < mainEffects.length; index++) isImmune &&= isImmuneTo(fight, mainEffects[index], target);
  if (isImmune) {
    fight.events?.wasImmune(target, mainEffects[0]);
    return true;
  }
  const isHostileAction = ability.when === Trigger.Action && fight.state.areFoes(owner, target);
  return isHostileAction && fight.abilities.executor.react(target, Trigger.AboutToBeHit, owner, false, 0, allTags);
}

/** Damage that a defence stops, or turns into healing, is not halved. */
const takesHalfDamage = (fight: AbilityFight, { mainEffects }: Ability, target: number): boolean =>
  mainEffects.some((effect) => {
    const defence = fight.defenceAgainst(target, effect.tags);
    return !effect.dependsOnResisted && isHalvedByResisting(effect, defence) && defence.applyTo(effect.amount.max) > 0;
  });

/** Returns true if the target resists. Also records the result in the context, for the effects' conditions to read. */
function rollToResist(fight: AbilityFight, ability: Ability, target: number): boolean {
  const { resist, owner, allTags, harderPerDamage } = ability;
  const { context, executor } = fight.abilities;
  context.resisted = false;
  context.failedBy = 0;
  if (resist === null || !mayResist(fight.state, ability.targetKind, target)) return false;
  const penalty = harderPerDamage === 0 ? 0 : Math.floor(context.triggeringDamage / harderPerDamage);
  const bonus = fight.defenceAgainst(target, allTags).resist - penalty;
  const hasPassed = passed(fight.ruleset.check(target, resist, owner, bonus, ability.dependsOnFailedBy));
  // The margin is read first, because a reaction may roll a check of its own.
  const { failedBy } = fight.state;
  context.resisted = hasPassed || executor.react(target, Trigger.AboutToFail, owner, false, 0, allTags);
  if (!context.resisted) context.failedBy = failedBy;
  else {
    fight.counters[ability.counterRow + AbilityCounter.Resisted]++;
    // A check of the user's own resists nothing, and the replay has already shown its result.
    if (target !== owner) fight.events?.resisted(target, takesHalfDamage(fight, ability, target));
  }
  return context.resisted;
}
