import type { StateView } from '../../../engine/fight-view.js';
import type { CombinedDefence } from '../../../engine/rules/defences.js';
import { passed } from '../../../engine/setup/fight-setup.js';
import { AbilityCounter } from '../../../engine/state/counters.js';
import { EffectKind, TargetKind, Trigger } from '../../spec/ability-spec.js';
import type { Ability, Effect } from '../ability.js';
import type { AbilityFight } from '../ability-fight.js';
import { isMet } from '../conditions.js';
import { isImmuneTo } from '../targets.js';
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
  const { activeEffects, context } = fight.abilities;
  const { owner } = ability;
  if (target !== owner && isBlocked(fight, ability, target)) return false;
  const resisted = rollToResist(fight, ability, target);
  const { effects } = ability.forms[form];
  const damageBefore = context.damage;
  let prevents = false;
  // The first lasting effect on a combatant replaces all that an earlier use of the ability left on it.
  let isTargetCleared = false;
  let isUserCleared = false;
  for (let index = 0; index < effects.length; index++) {
    const effect = effects[index];
    const bearer = effect.onSelf ? owner : target;
    const wasResisted = resisted && !effect.dependsOnResisted;
    if (wasResisted && !isHalvedByResisting(effect, fight.defenceAgainst(target, effect.tags))) continue;
    if (!isMet(fight, effect.condition, owner, conditionTarget, context) || !reaches(fight, effect, bearer)) continue;
    prevents ||= effect.kind === EffectKind.Prevent;
    if (usesAbilitySlot(effect)) {
      if (!(bearer === target ? isTargetCleared : isUserCleared)) activeEffects.removeEffectsOf(bearer, ability);
      if (bearer === target) isTargetCleared = true;
      else isUserCleared = true;
    }
    if (effect.rounds > 0) startEffect(fight, bearer, effect);
    else applyInstantEffect(fight, effect, bearer, wasResisted);
  }
  // Damage effects add to `context.damage`, which must not carry over to the next target.
  context.damage = damageBefore;
  return prevents;
}

/** Returns true if a target who resists still takes half of the effect's damage. */
export const isHalvedByResisting = ({ ability, kind, rounds }: Effect, { evades }: CombinedDefence): boolean =>
  ability.resistHalves && kind === EffectKind.Damage && rounds === 0 && !evades;

/** Returns true if the target can make a check to resist. The fallen can only resist abilities aimed at fallen foes. */
export const mayResist = (state: StateView, targetKind: TargetKind, target: number): boolean =>
  state.isStanding(target) || (targetKind === TargetKind.FallenFoes && state.isOnField(target));

/** Returns false if the bearer has left the field or is immune. Immunity to instant damage is left to its defences. */
function reaches(fight: AbilityFight, effect: Effect, bearer: number): boolean {
  const { kind, rounds } = effect;
  if (kind === EffectKind.Summon || kind === EffectKind.Prevent) return true;
  if (!fight.state.isOnField(bearer)) return false;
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

/** Returns true if the target resists. Also records the result in the context, for the effects' conditions to read. */
function rollToResist(fight: AbilityFight, ability: Ability, target: number): boolean {
  const { resist, owner, allTags } = ability;
  const { context, executor } = fight.abilities;
  context.resisted = false;
  context.failedBy = 0;
  if (resist === null || !mayResist(fight.state, ability.targetKind, target)) return false;
  const { resist: bonus, evades } = fight.defenceAgainst(target, allTags);
  const hasPassed = passed(fight.ruleset.check(target, resist, owner, bonus, ability.dependsOnFailedBy));
  // The margin is read first, because a reaction may roll a check of its own.
  const { failedBy } = fight.state;
  context.resisted = hasPassed || executor.react(target, Trigger.AboutToFail, owner, false, 0, allTags);
  if (!context.resisted) context.failedBy = failedBy;
  else {
    fight.counters[ability.counterRow + AbilityCounter.Resisted]++;
    fight.events?.resisted(target, ability.resistHalves && !evades);
  }
  return context.resisted;
}
