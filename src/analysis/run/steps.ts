import { StepSum, Sum, stepSums } from '../../simulate/sums.js';
import type { Tallies } from '../../simulate/tallies.js';
import type { Ratio } from '../../stats/blocks.js';
import type { Estimate } from '../../stats/intervals.js';
import { ratio } from '../ratios.js';
import { headsSpan, scoreSpan } from '../spans.js';
import { estimate } from '../summary.js';

export interface StepRow extends Estimate {
  step: string;
  metric: string;
}

const STEP_METRICS: Record<string, [kind: Ratio['kind'], top: StepSum, bottom?: StepSum]> = {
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
    Object.entries(STEP_METRICS).flatMap(([metric, [kind, top, bottom]]) => {
      if (top === StepSum.Passed && (task.kind === 'rest' || task.kind === 'award')) return [];
      const at = stepSums(index);
      const span = kind !== 'mean' ? {} : top === StepSum.Score ? scoreSpan(encounter) : headsSpan(encounter, 0);
      const own = ratio(tallies, kind, [at + top], [bottom === undefined ? Sum.Fights : at + bottom]);
      const figure = estimate({ ...own, span });
      return figure ? [{ step, metric, ...figure }] : [];
    }),
  );
}
