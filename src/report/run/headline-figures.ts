import type { RunResult } from '../../analysis/run/run.js';
import type { Estimate } from '../../stats/intervals.js';

const HEADLINE_METRICS = ['win_rate', 'death_or_wipe_rate', 'rounds_mean', 'draw_rate', 'timeout_rate'];

/** Returns the figures that the live page compares edits against, keyed by full metric name. */
export const headlineFigures = ({ summary }: RunResult): Record<string, Estimate> =>
  Object.fromEntries(
    summary
      .filter(({ metric }) => HEADLINE_METRICS.includes(metric))
      .map(({ subject, metric, ...estimate }) => [`${subject}.${metric}`, estimate]),
  );
