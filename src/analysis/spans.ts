import { Outcome } from '../engine/fight.js';
import type { Member } from '../engine/matchup.js';
import { type Encounter, headcount, regulars, sidesOf } from '../scenario/encounter.js';
import { longestRun } from '../simulate/sums.js';
import type { Totals } from '../simulate/tallies.js';
import type { Span } from '../stats/blocks.js';
import { sumOf } from '../stats/sum-of.js';

/** What one run can add to each kind of mean, which its interval must leave room for. */

/** For a number of a side's members. One bad run may take them all. */
export function headsSpan(encounter: Encounter, side: number): Span {
  const heads = headcount(regulars(sidesOf(encounter)[side]));
  return { least: 0, most: heads, step: heads };
}

export const longestSeen = ({ lengths }: Totals): number =>
  Math.floor(lengths.findLastIndex((fights) => fights > 0) / Outcome.Undecided);

export const roundsSpan = (totals: Totals): Span => ({
  least: totals.encounter.kind === 'fight' ? 1 : 0,
  most: longestRun(totals.encounter),
  step: longestSeen(totals),
});

/** One slip may cost the score of every step. */
export function scoreSpan(encounter: Encounter): Span {
  let [least, most] = [0, 0];
  for (const { task, consequences } of encounter.kind === 'adventure' ? encounter.steps : []) {
    const scores = consequences.map((sequels) => sumOf(sequels, ({ score }) => score));
    const rollers = 'who' in task && task.who === 'each' ? Math.max(1, headcount(sidesOf(encounter)[0].members)) : 1;
    least += rollers * Math.min(0, ...scores);
    most += rollers * Math.max(0, ...scores);
  }
  return { least, most, step: most - least };
}

export const hardestBlowOf = (members: readonly Member[]): number =>
  members.reduce((most, { count, sheet }) => (count > 0 ? Math.max(most, sheet.hardestBlow) : most), 1);
