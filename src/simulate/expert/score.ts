import { Outcome } from '../../engine/fight.js';
import type { Encounter } from '../../scenario/encounter.js';
import { total } from '../../stats/blocks.js';
import { SideSum, Sum, sideSums } from '../sums.js';
import type { Tallies } from '../tallies.js';

/** A point of the chance to win is worth five of the chance that a friend dies. */
export const COST_OF_A_DEATH = 0.2;
/** Practice has dice of its own: its fights are numbered past any that a run plays. */
export const PRACTICE = { seed: 1, first: 1_500_000_001 };

export const winOf = (side: number): Outcome => (side === 0 ? Outcome.FirstWins : Outcome.SecondWins);

/** Plays so many fights of practice, beginning with the one that has this place among them. */
export type Rehearse = (encounter: Encounter, fights: number, from: number) => Promise<Tallies>;

/** By block, what a side plays for. */
function scoresOf(tallies: Tallies, side: number, costOfADeath = COST_OF_A_DEATH): Float64Array {
  const deaths = tallies.blocks(sideSums(side) + SideSum.AnyDeath);
  return tallies.blocks(Sum.Outcomes + winOf(side)).map((wins, block) => wins - costOfADeath * deaths[block]);
}

export const winRateOf = (tallies: Tallies, side: number): number => total(scoresOf(tallies, side, 0)) / tallies.runs;

/** How much better `after` scores on the same fights, and the standard error of that. */
export function gainOf(before: Tallies, after: Tallies, side: number, costOfADeath = COST_OF_A_DEATH) {
  const earlier = scoresOf(before, side, costOfADeath);
  const gains = scoresOf(after, side, costOfADeath).map((score, block) => score - earlier[block]);
  const gain = total(gains) / after.runs;
  const spread = total(after.blocks(Sum.Fights).map((fights, block) => (gains[block] - gain * fights) ** 2));
  return { gain, error: Math.sqrt(spread) / after.runs };
}
