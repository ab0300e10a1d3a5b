/** The values that `run --json` and `run --exact --json` print. */

import { type Encounter, sideName } from '../../scenario/encounter.js';
import type { Estimate } from '../../stats/intervals.js';
import { labelOf, type MatchupLabel, type MatchupSummary } from '../metrics/result.js';
import { describeAdvice, orderYaml } from './describe-advice.js';
import type { SolvedMatchup } from './exact.js';
import type { ExplainedPlan } from './expert-plans.js';
import type { RunResult } from './run.js';

export interface SampledResult extends MatchupSummary, Pick<RunResult, 'precision' | 'replays'> {
  careless?: { runs: number; win_rate: Estimate; death_or_wipe_rate: Estimate };
  plans: PlanResult[];
}

/** An expert's plan. A line's `worth` is how much the win rate drops without it. */
export interface PlanResult {
  side: string;
  lines: { text: string; worth: number; member?: string; order?: string }[];
  exploit: { text: string; fight: number } | null;
}

export interface ExactResult extends MatchupLabel, Pick<SolvedMatchup, 'runs' | 'leftOut' | 'summary'> {}

export const planResult = (encounter: Encounter, { side, advice, exploit }: ExplainedPlan): PlanResult => ({
  side: sideName(encounter, side),
  lines: advice.map((tip) => ({
    text: describeAdvice(encounter, side, tip),
    worth: tip.gain,
    member: tip.directive?.member,
    order: orderYaml(tip),
  })),
  exploit: exploit && { text: describeAdvice(encounter, side, exploit.advice), fight: exploit.fight },
});

export const sampledResults = (results: readonly RunResult[]): SampledResult[] =>
  results.map(({ matchup, runs, precision, summary, replays, careless, plans }) => ({
    ...labelOf(matchup),
    runs,
    seed: matchup.seed,
    precision,
    summary,
    replays,
    careless: careless && { runs: careless.runs, win_rate: careless.wins, death_or_wipe_rate: careless.deathOrWipe },
    plans: plans.map((plan) => planResult(matchup.encounter, plan)),
  }));

export const exactResults = (results: readonly SolvedMatchup[]): ExactResult[] =>
  results.map(({ matchup, leftOut, summary }) => ({ ...labelOf(matchup), runs: null, leftOut, summary }));
