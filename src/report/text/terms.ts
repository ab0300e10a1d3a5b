import type { Difference } from '../../analysis/metrics/result.js';
import { isFraction } from '../../scenario/metrics.js';
import { terms } from '../model/build.js';
import type { Block } from '../model/report.js';
import { isWithinNoise } from './format.js';
import type { Term } from './glossary.js';
import type { NamedMetric } from './metrics.js';

const METRIC_TERMS: Readonly<Record<string, Term>> = {
  death_or_wipe_rate: 'deathOrWipe',
  any_down_rate: 'down',
  down_rate: 'down',
  timeout_rate: 'timeout',
};

/** Declares the terms that a metric's label and figures use. */
export const metricTerms = ({ metric }: NamedMetric): Block => terms(METRIC_TERMS[metric] ?? false, 'interval');

/** Declares the terms that a metric's label and these differences in it use. */
export const differenceTerms = (metric: NamedMetric, differences: readonly (Difference | undefined)[]): Block[] => [
  metricTerms(metric),
  terms(isFraction(metric.metric) && 'points', differences.some(isWithinNoise) && 'noise'),
];
