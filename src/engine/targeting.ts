import { Aim, NOBODY, Status } from './combatant.js';
import type { Fight } from './fight.js';

/** Expected damages that differ by less than this are a tie. */
export const TIE = 1e-9;

/** The standing foe that `who` attacks when all are in reach, or `NOBODY`. */
export function chooseTarget(fight: Fight, who: number): number {
  const { seeksWeakest, side } = fight.combatants[who];
  return seeksWeakest
    ? fight.weakest[1 - side].any(fight.dice)
    : chooseAmong(fight, who, gather(fight, 1 - side, Status.Standing));
}

/** Lists in `fight.candidates` those of a side who have `status`, and returns how many they are. */
export function gather(fight: Fight, side: number, status: Status): number {
  let count = 0;
  for (let who = fight.sideStart[side]; who < fight.sideStart[side + 1]; who++) {
    if (fight.status[who] === status) fight.candidates[count++] = who;
  }
  return count;
}

/** The one that `who` attacks of the first `count` of `fight.candidates`, or `NOBODY`. */
export function chooseAmong(fight: Fight, who: number, count: number): number {
  if (count === 0) return NOBODY;
  moveChoiceTo(fight, who, 0, count, false);
  return fight.candidates[0];
}

/**
 * Brings the best of the candidates from `from` up to `count` to place `from`, ties broken at random.
 * `neediest` ranks by share of HP left, as a healer does, in place of the chooser's way to pick a target.
 */
export function moveChoiceTo(fight: Fight, who: number, from: number, count: number, neediest: boolean): void {
  const { candidates, combatants } = fight;
  const { hasFavourites, favouriteRanks } = combatants[who];
  let ties = 0;
  let bestRank = 0;
  let bestMerit = 0;
  for (let at = from; at < count; at++) {
    const other = candidates[at];
    const rank = hasFavourites && !neediest ? favouriteRanks[combatants[other].kind] : 0;
    const merit = neediest ? -fight.hp[other] / combatants[other].maxHp : meritAsTarget(fight, who, other);
    if (ties === 0 || rank < bestRank || (rank === bestRank && merit > bestMerit + TIE)) {
      ties = 0;
      bestRank = rank;
      bestMerit = merit;
    } else if (rank > bestRank || merit < bestMerit - TIE) continue;
    swap(candidates, at, from + ties++);
  }
  if (ties > 1) swap(candidates, from, from + fight.dice.pick(ties));
}

function swap(list: Int32Array, one: number, other: number): void {
  const held = list[one];
  list[one] = list[other];
  list[other] = held;
}

function meritAsTarget(fight: Fight, who: number, foe: number): number {
  switch (fight.combatants[who].aim) {
    case Aim.Weakest:
      return -fight.hp[foe];
    case Aim.Strongest:
      return fight.hp[foe];
    case Aim.Random:
      return 0;
    case Aim.First:
      return -foe;
    case Aim.Deadliest:
      return fight.threat(foe, who);
  }
}
