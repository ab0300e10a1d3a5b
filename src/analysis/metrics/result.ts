/**
 * The pieces that several commands' results share. Each command's `result.ts` declares what `--json` prints, so its
 * keys are public and must not change. The library publishes these types, but nothing that is tagged as internal.
 */

import type { Grade } from '../../scenario/grade-scale.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { Estimate } from '../../stats/intervals.js';

/** A stalemate times out too often to have a grade. */
export type GradeOrStalemate = Grade | 'stalemate';

/** What a search can be asked for: a grade, or an even fight, which the party wins 30% to 70% of the time. */
export type Difficulty = Grade | 'even';

/** The columns that identify a matchup. Every table's rows begin with them. */
export interface MatchupLabel {
  scenario: string;
  variant: string;
  system: string;
}

/** One metric's value with its 95% interval. `subject` is a side, a member such as `party.ogre`, or `fight`. */
export interface SummaryRow extends Estimate {
  subject: string;
  metric: string;
}

/** A difference with its own 95% interval. `beyondNoise` is true if it is significant after Bonferroni's correction. */
export interface Difference extends Estimate {
  beyondNoise: boolean;
}

/** The figures of one matchup that was sampled. */
export interface MatchupSummary extends MatchupLabel {
  runs: number;
  seed: number;
  summary: SummaryRow[];
}

/** @internal */
export const labelOf = ({ scenario, variant, system }: Matchup): MatchupLabel => ({ scenario, variant, system });

/** Drops the other keys of a row that holds an estimate. */
export const figureOf = ({ value, low, high }: Estimate): Estimate => ({ value, low, high });
