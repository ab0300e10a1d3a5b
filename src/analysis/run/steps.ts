import { StepSum, Sum, stepOffset } from '../../simulate/tally/sum-layout.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import type { Ratio } from '../../stats/block-ratios.js';
import type { Estimate } from '../../stats/intervals.js';
import { cellRatio } from '../metrics/ratios.js';
import { estimateRow } from '../metrics/summary.js';
import { headcountRange, scoreRange } from '../metrics/value-ranges.js';

export interface StepRow extends Estimate {
  step: string;
  metric: string;
}

/** Each metric is the `numerator` sum divided by the `denominator` sum, or by the number of runs if there is none. */
const STEP_METRICS: Record<string, [kind: Ratio['kind'], numerator: StepSum, denominator?: StepSum]> = {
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
    Object.entries(STEP_METRICS).flatMap(([metric, [kind, numerator, denominator]]) => {
      if (numerator === StepSum.Passed && (task.kind === 'rest' || task.kind === 'award')) return [];
      const offset = stepOffset(index);
      const range =
        kind !== 'mean' ? {} : numerator === StepSum.Score ? scoreRange(encounter) : headcountRange(encounter, 0);
      const ratio = cellRatio(
        tallies,
        kind,
        [offset + numerator],
        [denominator === undefined ? Sum.Fights : offset + denominator],
      );
      return estimateRow({ step, metric }, { ...ratio, range });
    }),
  );
}
