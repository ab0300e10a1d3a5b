/**
 * The pieces that the `--json` values of several commands share. Their keys are public and must not change, so each is
 * copied by name from the analysis's own objects.
 */

import type { Difference } from '../../analysis/metrics/differences.js';
import type { SummaryRow } from '../../analysis/metrics/summary.js';
import type { SweepAxis } from '../../scenario/resolve/ranges.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { Estimate } from '../../stats/intervals.js';

export interface LabelJson {
  scenario: string;
  variant: string;
  system: string;
}

/** A value with its 95% confidence interval. Rates are fractions. */
export interface FigureJson {
  value: number;
  low: number;
  high: number;
}

export interface DifferenceJson extends FigureJson {
  beyondNoise: boolean;
}

export interface MetricJson extends FigureJson {
  subject: string;
  metric: string;
}

/** The figures of one matchup that was sampled. */
export interface SampleJson extends LabelJson {
  runs: number;
  seed: number;
  summary: MetricJson[];
}

export const labelJson = ({ scenario, variant, system }: Matchup): LabelJson => ({ scenario, variant, system });

export const figureJson = ({ value, low, high }: Estimate): FigureJson => ({ value, low, high });

export const differenceJson = (difference: Difference): DifferenceJson => ({
  ...figureJson(difference),
  beyondNoise: difference.beyondNoise,
});

export const metricJson = (row: SummaryRow): MetricJson => ({
  subject: row.subject,
  metric: row.metric,
  ...figureJson(row),
});

/** Returns the value of each varied path, keyed by path. */
export const valuesJson = (axes: readonly SweepAxis[], values: readonly string[]): Record<string, string> =>
  Object.fromEntries(axes.map(({ path }, axis) => [path, values[axis]]));
