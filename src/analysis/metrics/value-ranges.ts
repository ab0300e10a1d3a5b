/** The range of each kind of mean, and how far one rare run can move it. Intervals are padded to allow for that. */

import { OUTCOME_COUNT } from '../../engine/fight.js';
import { type Encounter, headcount, regularMembers, sidesOf } from '../../scenario/encounter.js';
import { maxRunRounds } from '../../simulate/tally/sum-layout.js';
import type { Totals } from '../../simulate/tally/tallies.js';
import type { ValueRange } from '../../stats/block-ratios.js';
import { sumOf } from '../../stats/lists.js';

/** Returns the range of a count of a side's members, such as its deaths. One bad run may kill them all. */
export function headcountRange(encounter: Encounter, side: number): ValueRange {
  const count = headcount(regularMembers(sidesOf(encounter)[side]));
  return { min: 0, max: count, step: count };
}

export const maxRoundsSeen = ({ lengths }: Totals): number =>
  Math.floor(lengths.findLastIndex((fights) => fights > 0) / OUTCOME_COUNT);

/** Returns the range of a run's length. An adventure may end before any fighting, and so take 0 rounds. */
export const roundsRange = (totals: Totals): ValueRange => ({
  min: totals.encounter.kind === 'fight' ? 1 : 0,
  max: maxRunRounds(totals.encounter),
  step: maxRoundsSeen(totals),
});

/** Returns the range of an adventure's score. One failure may forfeit the score of every step. */
export function scoreRange(encounter: Encounter): ValueRange {
  let min = 0;
  let max = 0;
  for (const { task, consequences } of encounter.kind === 'adventure' ? encounter.steps : []) {
    const scores = consequences.map((effects) => sumOf(effects, ({ score }) => score));
    const rollers = 'who' in task && task.who === 'each' ? Math.max(1, headcount(sidesOf(encounter)[0].members)) : 1;
    min += rollers * Math.min(0, ...scores);
    max += rollers * Math.max(0, ...scores);
  }
  return { min, max, step: max - min };
}
