/**
 * Estimates how many turns a state will last, as a truncated geometric distribution. If p is the chance that the state
 * survives a turn, and it lasts at most n turns, the expected duration is (1 − p^n) / (1 − p).
 */

import type { Effect } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { resistBonus } from '../../abilities/runtime/effects/endings.js';
import { WHOLE_FIGHT } from '../../abilities/spec/ability-spec.js';
import type { Check } from '../../engine/setup/fight-setup.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { TURN_DENYING_BITS } from '../../engine/state/forbid.js';
import { ActionCost } from '../../engine/turn/action-cost.js';

/** These constants are assumed chances per turn, for events that end a state and depend on someone's choice. */
const ESCAPE_ATTEMPT_CHANCE = 0.4;
const HELPED_CHANCE = 0.3;
const DAMAGED_CHANCE = 0.3;
const ATTACK_CHANCE = 0.9;
const SOURCE_FALLS_CHANCE = 0.15;
const END_CONDITION_CHANCE = 0.15;
/** The fraction of a turn that is lost by spending a minor or move action. */
const LESSER_ACTION_COST = 0.2;

/** Returns the chance that `who` passes the check to end a state on `bearer`. */
export function chanceToEnd(
  fight: AbilityFightView,
  effect: Effect,
  check: Check | null,
  who: number,
  bearer: number,
): number {
  if (check === null) return 1;
  const bonus = who === bearer ? resistBonus(fight, who, effect) : 0;
  return fight.ruleset.chanceToPass(who, check, effect.ability.owner, bonus);
}

/** Returns how many turns an effect is expected to last, if it can last at most `turns`. */
export function expectedTurns(
  fight: AbilityFightView,
  effect: Effect,
  bearer: number,
  turns: number,
  mayEscape = true,
): number {
  const { until } = effect;
  if (until === null) return turns;
  if (until.turnStarts || until.sourceTurnStarts || until.sourceTurnEnds) return Math.min(1, turns);
  // Such a state has one check, in its last turn, and ends whether that is passed or failed.
  if (effect.onFailure !== null) return effect.rounds === WHOLE_FIGHT ? Math.min(1, turns) : turns;
  let persistChance = until.passes === null ? 1 : 1 - chanceToEnd(fight, effect, until.passes, bearer, bearer);
  const escapes = mayEscape ? until.escapes : null;
  // An escape that costs less than the standard action is always attempted, and before the turn's attack.
  const isCheap = escapes !== null && escapes.action < ActionCost.Standard;
  const escapeChance = escapes === null ? 0 : chanceToEnd(fight, effect, escapes.check, bearer, bearer);
  persistChance *= 1 - (isCheap ? 1 : ESCAPE_ATTEMPT_CHANCE) * escapeChance;
  if (mayEscape && (until.helped || until.cut)) persistChance *= 1 - HELPED_CHANCE;
  if (until.hurt) persistChance *= 1 - DAMAGED_CHANCE * chanceToEnd(fight, effect, until.hurt.check, bearer, bearer);
  if (until.attacks) persistChance *= 1 - ATTACK_CHANCE;
  if (until.sourceHurt) {
    const { check } = until.sourceHurt;
    const keepChance = check === null ? 0 : fight.ruleset.chanceToPass(effect.ability.owner, check, NOBODY);
    persistChance *= 1 - DAMAGED_CHANCE * (1 - keepChance);
  }
  // The fall of the last of a side ends the fight, and so takes nothing from a state.
  const hasFriends = fight.state.standing[fight.state.combatants[effect.ability.owner].side] > 1;
  if (until.sourceFalls && hasFriends) persistChance *= 1 - SOURCE_FALLS_CHANCE;
  if (until.condition) persistChance *= 1 - END_CONDITION_CHANCE;
  const turnsStarted = persistChance === 1 ? turns : (1 - persistChance ** turns) / (1 - persistChance);
  return isCheap ? turnsStarted * (1 - escapeChance * (1 - LESSER_ACTION_COST)) : turnsStarted;
}

/** Returns how many of its coming turns `who` is expected to lose, outright to a state, or by fleeing. */
export function expectedTurnsLost(fight: AbilityFightView, who: number): number {
  let turns = fight.state.lostTurns[who];
  if ((fight.state.forbidden[who] & TURN_DENYING_BITS) === 0) return turns;
  const { activeEffects } = fight.abilities;
  for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++) {
    const effect = activeEffects.effectOn(who, slot);
    if (effect?.state && effect.state.forbids & TURN_DENYING_BITS)
      turns = Math.max(turns, expectedTurns(fight, effect, who, activeEffects.turnsLeftOn(who, slot)));
  }
  return turns;
}
