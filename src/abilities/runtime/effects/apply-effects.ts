import type { Fight } from '../../../engine/fight.js';
import type { CombinedDefence } from '../../../engine/rules/defences.js';
import { passed } from '../../../engine/setup/fight-setup.js';
import { AbilityCounter } from '../../../engine/state/counters.js';
import { EffectKind, TargetKind, Trigger } from '../../spec/ability-spec.js';
import { type Ability, type Effect, usesAbilitySlot } from '../ability.js';
import type { AbilityState } from '../ability-state.js';
import { isMet } from '../conditions.js';
import type { Passives } from '../passives.js';
import { endsState, isImmuneTo } from '../targets.js';
import { applyInstantEffect, rollAmount } from './instant-effects.js';
import { removeEffect, startEffect } from './lasting-effects.js';

/**
 * Applies one form of an ability to one target, who may first resist. The effects' conditions treat `conditionTarget`
 * as the target. Returns true if a `Prevent` effect applied.
 */
export function applyEffects(
  abilities: AbilityState,
  passives: Passives,
  ability: Ability,
  form: number,
  target: number,
  conditionTarget: number,
): boolean {
  const { host, activeEffects, context } = abilities;
  const { owner } = ability;
  if (target !== owner && isBlocked(abilities, ability, target)) return false;
  const resisted = rollToResist(abilities, ability, target);
  const { effects } = ability.forms[form];
  const damageBefore = context.damage;
  let prevents = false;
  /** Value 1 is set for the target and 2 for the user, once the effects of an earlier use are removed from them. */
  let cleared = 0;
  for (let index = 0; index < effects.length; index++) {
    const effect = effects[index];
    const wasResisted = resisted && !effect.dependsOnResisted;
    if (
      (wasResisted && !isHalvedByResisting(effect, host.defenceAgainst(target, effect.tags))) ||
      !isMet(abilities, effect.condition, owner, conditionTarget, context)
    )
      continue;
    const bearer = effect.onSelf ? owner : target;
    if (effect.kind === EffectKind.Summon) summon(abilities, effect);
    else if (effect.kind === EffectKind.Prevent) prevents = true;
    else if (!host.isOnField(bearer)) continue;
    else if (!(effect.kind === EffectKind.Damage && effect.rounds === 0) && isImmuneTo(abilities, effect, bearer))
      host.events?.wasImmune(bearer, effect);
    else if (effect.rounds > 0) {
      const bit = !usesAbilitySlot(effect) ? 0 : bearer === target ? 1 : 2;
      if (bit & ~cleared) activeEffects.removeEffectsOf(bearer, ability);
      cleared |= bit;
      startEffect(abilities, bearer, effect);
    } else if (effect.kind === EffectKind.End) endStates(abilities, effect, bearer);
    else if (effect.kind === EffectKind.Modify) {
      passives.addTemporary(bearer, effect);
      host.events?.afflicted(bearer, effect);
    } else applyInstantEffect(abilities, effect, bearer, wasResisted);
  }
  context.damage = damageBefore;
  return prevents;
}

/** Returns true if a target who resists still takes half of the effect's damage. */
export const isHalvedByResisting = ({ ability, kind, rounds }: Effect, { evades }: CombinedDefence): boolean =>
  ability.resistHalves && kind === EffectKind.Damage && rounds === 0 && !evades;

/** Returns true if the target can make a check to resist. The fallen can only resist abilities aimed at fallen foes. */
export const mayResist = (host: Fight, targetKind: TargetKind, target: number): boolean =>
  host.isStanding(target) || (targetKind === TargetKind.FallenFoes && host.isOnField(target));

/** Returns true if the target is immune to all of the ability's main effects, or prevents it with a reaction. */
function isBlocked(abilities: AbilityState, ability: Ability, target: number): boolean {
  const { host } = abilities;
  const { mainEffects, affectsUser, tags } = ability;
  let isImmune = mainEffects.length > 0 && (!affectsUser || host.defenceAgainst(target, tags).isImmune);
  for (let index = 0; index < mainEffects.length; index++)
    isImmune &&= isImmuneTo(abilities, mainEffects[index], target);
  if (isImmune) {
    host.events?.wasImmune(target, mainEffects[0]);
    return true;
  }
  const isHostileAction =
    ability.when === Trigger.Action && host.combatants[target].side !== host.combatants[ability.owner].side;
  return isHostileAction && abilities.react(target, Trigger.AboutToBeHit, ability.owner, false, 0, ability.allTags);
}

/** Returns true if the target resists. Also records the result in the context, for the effects' conditions to read. */
function rollToResist(
  abilities: AbilityState,
  { resist, owner, allTags, dependsOnFailedBy, counterRow, resistHalves, targetKind }: Ability,
  target: number,
): boolean {
  const { host, context } = abilities;
  context.resisted = false;
  context.failedBy = 0;
  if (resist === null || !mayResist(host, targetKind, target)) return false;
  const { resist: bonus, evades } = host.defenceAgainst(target, allTags);
  const hasPassed = passed(host.check(target, resist, owner, bonus, dependsOnFailedBy));
  const { failedBy } = host;
  context.resisted = hasPassed || abilities.react(target, Trigger.AboutToFail, owner, false, 0, allTags);
  if (!context.resisted) context.failedBy = failedBy;
  else {
    host.counters[counterRow + AbilityCounter.Resisted]++;
    host.events?.resisted(target, resistHalves && !evades);
  }
  return context.resisted;
}

function endStates(abilities: AbilityState, effect: Effect, who: number): void {
  const { activeEffects } = abilities;
  for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
    const current = activeEffects.effectOn(who, slot);
    if (current !== null && endsState(effect, current)) removeEffect(abilities, who, current);
  }
}

function summon(abilities: AbilityState, effect: Effect): void {
  const { host } = abilities;
  const { id, counterRow, owner } = effect.ability;
  for (let remaining = rollAmount(host, effect.amount); remaining > 0; remaining--) {
    const minion = abilities.nextInReserve(effect);
    if (minion < 0) return;
    abilities.summoned[id]++;
    host.statsDirty[owner] = 1;
    host.counters[counterRow + AbilityCounter.Summoned]++;
    host.enter(minion, owner);
    abilities.queueEntry(minion);
  }
}
