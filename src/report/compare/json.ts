/** The values that `compare --json` prints: side by side, with `--play`, and with `--rulings` or `--tactics`. */

import type { MatchupComparison } from '../../analysis/compare/compare.js';
import type { PlayComparison } from '../../analysis/compare/play-levels.js';
import type { Sensitivity } from '../../analysis/compare/sensitivity.js';
import type { PlayLevel } from '../../engine/setup/fight-setup.js';
import {
  type FigureJson,
  figureJson,
  type LabelJson,
  labelJson,
  type MetricJson,
  metricJson,
  type SampleJson,
} from '../model/json.js';
import { type PlanJson, planJson } from '../run/json.js';

export interface CompareJson {
  results: SampleJson[];
  differences: GapJson[];
}

/** One metric of a matchup, minus that of the matchup that it is set against. */
export interface GapJson extends LabelJson, MetricJson {
  against_scenario: string;
  against_variant: string;
  against_system: string;
  beyond_noise: boolean;
  runs: number;
}

export interface PlayJson extends LabelJson {
  runs: number;
  decided_by: 'stats' | 'play';
  pairings: { party: PlayLevel; foes: PlayLevel; win_rate: FigureJson; death_or_wipe_rate: FigureJson }[];
  plans: PlanJson[];
}

/** The metric under one other ruling or order, and its change from the scenario as written. */
export interface AssumptionJson extends LabelJson, Partial<FigureJson> {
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

export const compareJson = ({ results, pairs }: MatchupComparison): CompareJson => ({
  results: results.map(({ matchup, runs, summary }) => ({
    ...labelJson(matchup),
    runs,
    seed: matchup.seed,
    summary: summary.map(metricJson),
  })),
  differences: pairs.flatMap(({ before, after, gaps }) =>
    gaps.flatMap(({ subject, metric, difference }) => {
      if (difference === undefined) return [];
      return {
        ...labelJson(after),
        against_scenario: before.scenario,
        against_variant: before.variant,
        against_system: before.system,
        subject,
        metric,
        ...figureJson(difference),
        beyond_noise: difference.beyondNoise,
        runs: after.runs,
      };
    }),
  ),
});

export const playJson = (results: readonly PlayComparison[]): PlayJson[] =>
  results.map(({ matchup, pairings, decidedBy }) => ({
    ...labelJson(matchup),
    runs: matchup.runs,
    decided_by: decidedBy,
    pairings: pairings.map(({ party, foes, wins, deathOrWipe }) => ({
      party,
      foes,
      win_rate: figureJson(wins),
      death_or_wipe_rate: figureJson(deathOrWipe),
    })),
    plans: pairings.flatMap(({ plans }) => plans.map((plan) => planJson(matchup.encounter, plan))),
  }));

export const assumptionsJson = (results: readonly Sensitivity[]): AssumptionJson[] =>
  results.flatMap(({ matchup, metric: { subject, metric }, swings }) =>
    swings.map(({ kind, setting, choice, figure, difference }) => ({
      ...labelJson(matchup),
      kind,
      setting,
      choice,
      subject,
      metric,
      ...(figure && figureJson(figure)),
      change: difference?.value,
      change_low: difference?.low,
      change_high: difference?.high,
      beyond_noise: difference?.beyondNoise,
      runs: matchup.runs,
    })),
  );
