/**
 * Implements `tactics.target`. Foes are compared by their rank in the priority list, and then by the targeting rule.
 */

import { expectedDamage } from '../../abilities/runtime/forecasts.js';
import type { AbilityHost } from '../../abilities/runtime/host.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { type Orders, TargetRule } from './orders.js';

/** Scores that differ by less than this are tied. */
export const EPSILON = 1e-9;

/** Returns the highest expected damage that `who` can deal to `target` in one turn. */
function deadliness(fight: AbilityHost, who: number, target: number): number {
  const { weapons } = fight.combatants[who];
  const abilities = fight.abilities.actions[who];
  let maxDamage = 0;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    if (fight.isUsable(weapon))
      maxDamage = Math.max(maxDamage, fight.attackCount(who, weapon) * fight.forecast(who, weapon, target, 0).mean);
  }
  for (let index = 0; index < abilities.length; index++) {
    if (fight.abilities.isReady(abilities[index]))
      maxDamage = Math.max(maxDamage, expectedDamage(fight, abilities[index], target));
  }
  return maxDamage;
}

/** Scores a foe under the targeting rule. The highest score is picked. */
export function ruleScore(fight: AbilityHost, { targetRule, who }: Orders, foe: number): number {
  switch (targetRule) {
    case TargetRule.Weakest:
      return -fight.hp[foe];
    case TargetRule.Strongest:
      return fight.hp[foe];
    case TargetRule.First:
      return -foe;
    case TargetRule.Deadliest:
      return deadliness(fight, foe, who);
    default:
      return 0;
  }
}

/** Returns a foe's rank in the priority list. The lowest rank is picked, whatever its `ruleScore`. */
export const targetRank = (fight: AbilityHost, { targetRanks }: Orders, foe: number): number =>
  targetRanks.length === 0 ? 0 : targetRanks[fight.combatants[foe].memberIndex];

/** Picks one of the first `count` of `foes` by the orders, and breaks ties at random. It overwrites `foes`. */
export function pickByRule(fight: AbilityHost, orders: Orders, foes: Int32Array, count: number): number {
  let ties = 0;
  let bestRank = 0;
  let bestScore = 0;
  for (let index = 0; index < count; index++) {
    const foe = foes[index];
    const rank = targetRank(fight, orders, foe);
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
export function pickRuleTarget(fight: AbilityHost, orders: Orders): number {
  if (orders.weakestIndex !== null) return orders.weakestIndex.pickOne(fight.dice);
  return orders.takesAnyFoe ? pickStanding(fight, orders) : NOBODY;
}

function pickStanding(fight: AbilityHost, orders: Orders): number {
  const side = 1 - orders.side;
  if (orders.targetRule === TargetRule.Best && fight.standing[side] > 1) return NOBODY;
  const { candidates } = fight;
  let count = 0;
  for (let foe = fight.sideStart[side]; foe < fight.sideStart[side + 1]; foe++) {
    if (fight.isStanding(foe)) candidates[count++] = foe;
  }
  return pickByRule(fight, orders, candidates, count);
}
