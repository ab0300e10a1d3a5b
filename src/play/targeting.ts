import { expectedDamage } from '../abilities/forecasts.js';
import type { AbilityHost } from '../abilities/host.js';
import { NOBODY } from '../engine/combatant.js';
import { type Orders, Rule } from './orders.js';

/** The rules that `tactics.target` can order. */

/** Figures that differ by less than this are a tie. */
export const TIE = 1e-9;

/** The most damage that `who` can expect to deal to `target` in a turn. */
function deadliness(fight: AbilityHost, who: number, target: number): number {
  const { weapons } = fight.combatants[who];
  const abilities = fight.abilities.actions[who];
  let most = 0;
  for (let index = 0; index < weapons.length; index++) {
    const weapon = weapons[index];
    if (fight.isUsable(weapon))
      most = Math.max(most, fight.attacksWith(who, weapon) * fight.forecast(who, weapon, target, 0).mean);
  }
  for (let index = 0; index < abilities.length; index++) {
    if (fight.abilities.isReady(abilities[index]))
      most = Math.max(most, expectedDamage(fight, abilities[index], target));
  }
  return most;
}

/** Higher is picked first. */
export function meritOf(fight: AbilityHost, { rule, who }: Orders, foe: number): number {
  switch (rule) {
    case Rule.Weakest:
      return -fight.hp[foe];
    case Rule.Strongest:
      return fight.hp[foe];
    case Rule.First:
      return -foe;
    case Rule.Deadliest:
      return deadliness(fight, foe, who);
    default:
      return 0;
  }
}

/** Lower is picked first, whatever the merit. */
export const rankOf = (fight: AbilityHost, { favouriteRanks }: Orders, foe: number): number =>
  favouriteRanks.length === 0 ? 0 : favouriteRanks[fight.combatants[foe].kind];

/** The one of the first `count` of `foes` that the orders pick, ties settled by lot. It reorders `foes`. */
export function pickByRule(fight: AbilityHost, orders: Orders, foes: Int32Array, count: number): number {
  let ties = 0;
  let bestRank = 0;
  let bestMerit = 0;
  for (let at = 0; at < count; at++) {
    const foe = foes[at];
    const rank = rankOf(fight, orders, foe);
    const merit = meritOf(fight, orders, foe);
    if (ties === 0 || rank < bestRank || (rank === bestRank && merit > bestMerit + TIE)) {
      ties = 0;
      bestRank = rank;
      bestMerit = merit;
    } else if (rank > bestRank || merit < bestMerit - TIE) continue;
    foes[ties++] = foe;
  }
  return ties === 0 ? NOBODY : foes[ties > 1 ? fight.dice.pick(ties) : 0];
}

/** The same among all foes who stand, wherever they are. `NOBODY`, if there is more to the choice than a rule. */
export function favourite(fight: AbilityHost, orders: Orders): number {
  if (orders.weakest !== null) return orders.weakest.any(fight.dice);
  return orders.takesAnyFoe ? pickStanding(fight, orders) : NOBODY;
}

function pickStanding(fight: AbilityHost, orders: Orders): number {
  const side = 1 - orders.side;
  if (orders.rule === Rule.Best && fight.standing[side] > 1) return NOBODY;
  const { candidates } = fight;
  let count = 0;
  for (let foe = fight.sideStart[side]; foe < fight.sideStart[side + 1]; foe++) {
    if (fight.isStanding(foe)) candidates[count++] = foe;
  }
  return pickByRule(fight, orders, candidates, count);
}
