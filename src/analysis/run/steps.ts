/** Measures each step of an adventure: how many parties reach it, pass it or fall there, and the state they are in. */

import { StepSum, stepOffset } from '../../simulate/tally/sum-layout.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import type { Estimate } from '../../stats/intervals.js';
import { type RowMetric, rowRatio } from '../metrics/ratios.js';
import { estimateRow } from '../metrics/summary.js';
import { headcountRange, scoreRange } from '../metrics/value-ranges.js';

export interface StepRow extends Estimate {
  step: string;
  metric: string;
}

const STEP_METRICS: Record<string, RowMetric<StepSum>> = {
  reach_rate: ['rate', StepSum.Played],
  pass_rate: ['share', StepSum.Passed, StepSum.Played],
  end_rate: ['rate', StepSum.EndedHere],
  hp_left_share: ['share', StepSum.HpLeft, StepSum.HpFull],
  standing_mean: ['mean', StepSum.Standing],
  deaths_mean: ['mean', StepSum.Dead],
  score_mean: ['mean', StepSum.Score],
};

export function stepRows(tallies: Tallies): StepRow[] {
  const { encounter } = tallies;
  return (encounter.kind === 'adventure' ? encounter.steps : []).flatMap(({ name: step, task }, index) =>
    Object.entries(STEP_METRICS).flatMap(([metric, definition]) => {
      const [kind, numerator] = definition;
      if (numerator === StepSum.Passed && (task.kind === 'rest' || task.kind === 'award')) return [];
      const meanRange = numerator === StepSum.Score ? scoreRange(encounter) : headcountRange(encounter, 0);
      const ratio = rowRatio(tallies, stepOffset(index), definition);
      return estimateRow({ step, metric }, { ...ratio, range: kind === 'mean' ? meanRange : {} });
    }),
  );
}
