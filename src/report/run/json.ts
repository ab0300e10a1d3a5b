/** The values that `run --json` and `run --exact --json` print. */

import type { ExactResult } from '../../analysis/run/exact.js';
import type { ExplainedPlan } from '../../analysis/run/expert-plans.js';
import type { RunResult } from '../../analysis/run/run.js';
import { type Encounter, sideName } from '../../scenario/encounter.js';
import {
  type FigureJson,
  figureJson,
  type LabelJson,
  labelJson,
  type MetricJson,
  metricJson,
  type SampleJson,
} from '../model/json.js';
import { describeAdvice, orderYaml } from '../sections/expert-plan.js';

export interface RunJson extends SampleJson {
  precision?: { wanted: number; reached: number; met: boolean };
  /** The numbers of the fights that are worth replaying. */
  replays: { typical: number; closest: number | null; worst: number };
  careless?: { runs: number; win_rate: FigureJson; death_or_wipe_rate: FigureJson };
  plans: PlanJson[];
}

/** An expert's plan. A line's `worth` is how much the win rate drops without it. */
export interface PlanJson {
  side: string;
  lines: { text: string; worth: number; member?: string; order?: string }[];
  exploit: { text: string; fight: number } | null;
}

export interface ExactJson extends LabelJson {
  runs: null;
  /** The total probability of the fights that the solver dropped as negligible. */
  leftOut: number;
  summary: (MetricJson & { possibility?: 'impossible' | 'possible' | 'certain' | 'unknown' })[];
}

export const planJson = (encounter: Encounter, { side, advice, exploit }: ExplainedPlan): PlanJson => ({
  side: sideName(encounter, side),
  lines: advice.map((tip) => ({
    text: describeAdvice(encounter, side, tip),
    worth: tip.gain,
    member: tip.directive?.member,
    order: orderYaml(tip),
  })),
  exploit: exploit && { text: describeAdvice(encounter, side, exploit.advice), fight: exploit.fight },
});

export const runJson = (results: readonly RunResult[]): RunJson[] =>
  results.map(({ matchup, runs, precision, summary, replays, careless, plans }) => ({
    ...labelJson(matchup),
    runs,
    seed: matchup.seed,
    precision: precision && { wanted: precision.wanted, reached: precision.reached, met: precision.met },
    summary: summary.map(metricJson),
    replays: { typical: replays.typical, closest: replays.closest, worst: replays.worst },
    careless: careless && {
      runs: careless.runs,
      win_rate: figureJson(careless.wins),
      death_or_wipe_rate: figureJson(careless.deathOrWipe),
    },
    plans: plans.map((plan) => planJson(matchup.encounter, plan)),
  }));

export const exactJson = (results: readonly ExactResult[]): ExactJson[] =>
  results.map(({ matchup, leftOut, summary }) => ({
    ...labelJson(matchup),
    runs: null,
    leftOut,
    summary: summary.map((row) => ({ ...metricJson(row), possibility: row.possibility })),
  }));
