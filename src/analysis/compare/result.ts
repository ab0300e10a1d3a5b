/** The values that `compare --json` prints: side by side, with `--play`, and with `--rulings` or `--tactics`. */

import type { PlayLevel } from '../../engine/setup/fight-setup.js';
import type { Estimate } from '../../stats/intervals.js';
import { figureOf, labelOf, type MatchupLabel, type MatchupSummary, type SummaryRow } from '../metrics/result.js';
import { type PlanResult, planResult } from '../run/result.js';
import type { MatchupComparison } from './compare.js';
import type { PlayComparison } from './play-levels.js';
import type { Sensitivity } from './sensitivity.js';

export interface CompareResult {
  results: MatchupSummary[];
  differences: GapResult[];
}

/** One metric of a matchup, minus that of the matchup that it is set against. */
export interface GapResult extends MatchupLabel, SummaryRow {
  against_scenario: string;
  against_variant: string;
  against_system: string;
  beyond_noise: boolean;
  runs: number;
}

export interface PlayResult extends MatchupLabel {
  runs: number;
  decided_by: 'stats' | 'play';
  pairings: { party: PlayLevel; foes: PlayLevel; win_rate: Estimate; death_or_wipe_rate: Estimate }[];
  plans: PlanResult[];
}

/** The metric under one other ruling or order, and its change from the scenario as written. */
export interface AssumptionResult extends MatchupLabel, Partial<Estimate> {
  kind: 'ruling' | 'tactics';
  setting: string;
  choice: string;
  subject: string;
  metric: string;
  change?: number;
  change_low?: number;
  change_high?: number;
  beyond_noise?: boolean;
  runs: number;
}

export const compareResult = ({ results, pairs }: MatchupComparison): CompareResult => ({
  results: results.map(({ matchup, runs, summary }) => ({ ...labelOf(matchup), runs, seed: matchup.seed, summary })),
  differences: pairs.flatMap(({ before, after, gaps }) =>
    gaps.flatMap(({ subject, metric, difference }) => {
      if (difference === undefined) return [];
      return {
        ...labelOf(after),
        against_scenario: before.scenario,
        against_variant: before.variant,
        against_system: before.system,
        subject,
        metric,
        ...figureOf(difference),
        beyond_noise: difference.beyondNoise,
        runs: after.runs,
      };
    }),
  ),
});

export const playResults = (results: readonly PlayComparison[]): PlayResult[] =>
  results.map(({ matchup, pairings, decidedBy }) => ({
    ...labelOf(matchup),
    runs: matchup.runs,
    decided_by: decidedBy,
    pairings: pairings.map(({ party, foes, wins, deathOrWipe }) => ({
      party,
      foes,
      win_rate: wins,
      death_or_wipe_rate: deathOrWipe,
    })),
    plans: pairings.flatMap(({ plans }) => plans.map((plan) => planResult(matchup.encounter, plan))),
  }));

export const assumptionResults = (results: readonly Sensitivity[]): AssumptionResult[] =>
  results.flatMap(({ matchup, metric: { subject, metric }, swings }) =>
    swings.map(({ kind, setting, choice, figure, difference }) => ({
      ...labelOf(matchup),
      kind,
      setting,
      choice,
      subject,
      metric,
      ...figure,
      change: difference?.value,
      change_low: difference?.low,
      change_high: difference?.high,
      beyond_noise: difference?.beyondNoise,
      runs: matchup.runs,
    })),
  );
