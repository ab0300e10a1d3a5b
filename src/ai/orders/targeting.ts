/**
 * Implements `tactics.target`. Foes are compared by their rank in the priority list, and then by the targeting rule.
 */

import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { expectedDamage } from '../../abilities/runtime/forecasts.js';
import type { StateView } from '../../engine/fight-view.js';
import { NOBODY, Status } from '../../engine/state/combatant.js';
import { EPSILON } from '../choice-queries.js';
import { type Orders, TargetRule } from './orders.js';

/** Returns the highest expected damage that `who` can deal to `target` in one turn. */
function deadliness(fight: AbilityFightView, who: number, target: number): number {
  const { weapons } = fight.state.combatants[who];
  const abilities = fight.abilities.actions[who];
  let maxDamage = 0;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    if (fight.state.isUsable(weapon))
      maxDamage = Math.max(maxDamage, fight.attacks.meanDamagePerTurn(who, weapon, target));
  }
  for (let index = 0; index < abilities.length; index++) {
    if (fight.abilities.uses.isReady(abilities[index]))
      maxDamage = Math.max(maxDamage, expectedDamage(fight, abilities[index], target));
  }
  return maxDamage;
}

/** Scores a foe under the targeting rule. The highest score is picked. */
export function ruleScore(fight: AbilityFightView, { targetRule, who }: Orders, foe: number): number {
  switch (targetRule) {
    case TargetRule.Weakest:
      return -fight.state.hp[foe];
    case TargetRule.Strongest:
      return fight.state.hp[foe];
    case TargetRule.First:
      return -foe;
    case TargetRule.Deadliest:
      return deadliness(fight, foe, who);
    case TargetRule.Best:
    case TargetRule.Random:
      return 0;
  }
}

/** Returns a foe's rank in the priority list. The lowest rank is picked, whatever its `ruleScore`. */
export const targetRank = (state: StateView, { targetRanks }: Orders, foe: number): number =>
  targetRanks.length === 0 ? 0 : targetRanks[state.combatants[foe].memberIndex];

/** Picks one of the first `count` of `foes` by the orders, and breaks ties at random. It overwrites `foes`. */
export function pickByRule(fight: AbilityFightView, orders: Orders, foes: Int32Array, count: number): number {
  let ties = 0;
  let bestRank = 0;
  let bestScore = 0;
  for (let index = 0; index < count; index++) {
    const foe = foes[index];
    const rank = targetRank(fight.state, orders, foe);
    const score = ruleScore(fight, orders, foe);
    if (ties === 0 || rank < bestRank || (rank === bestRank && score > bestScore + EPSILON)) {
      ties = 0;
      bestRank = rank;
      bestScore = score;
    } else if (rank > bestRank || score < bestScore - EPSILON) continue;
    foes[ties++] = foe;
  }
  return ties === 0 ? NOBODY : foes[ties > 1 ? fight.dice.pick(ties) : 0];
}

/** Picks among all standing foes, at any distance. Returns `NOBODY` if a rule alone cannot settle the choice. */
export function pickOrderedTarget(fight: AbilityFightView, orders: Orders): number {
  if (orders.weakestIndex !== null) return orders.weakestIndex.pickOne(fight.dice);
  return pickStanding(fight, orders);
}

function pickStanding(fight: AbilityFightView, orders: Orders): number {
  const needsEvaluation = orders.targetRule === TargetRule.Best && fight.state.standing[1 - orders.side] > 1;
  return orders.takesAnyFoe && !needsEvaluation ? pickAmong(fight, orders, Status.Standing) : NOBODY;
}

/** Picks among all the foes that have this status. */
export function pickAmong(fight: AbilityFightView, orders: Orders, status: Status): number {
  const { state } = fight;
  const { candidates } = orders;
  let count = 0;
  for (let foe = state.sideStart[1 - orders.side]; foe < state.sideEnd[1 - orders.side]; foe++) {
    if (state.status[foe] === status) candidates[count++] = foe;
  }
  return pickByRule(fight, orders, candidates, count);
}

/** Picks among the standing foes who have room beside them. Returns `NOBODY` if the fast path cannot attack them. */
export function pickUncrowded(fight: AbilityFightView, orders: Orders): number {
  const { state, ruleset, attacks } = fight;
  const { candidates, who, side } = orders;
  let count = 0;
  for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++)
    if (state.isStanding(foe) && ruleset.hasRoomInMelee(who, foe)) candidates[count++] = foe;
  if (count === 0 || attacks.fastPathWeapon(who, candidates[0]) === null) return NOBODY;
  return count === 1 ? candidates[0] : pickByRule(fight, orders, candidates, count);
}
