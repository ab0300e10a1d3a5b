/** Finds the metric that the user named, as with `--metric`. */

import { type Encounter, sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import { findMetric, type Metric, metricsOf } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import { suggestFix } from '../../schema/spelling.js';

/** A name with no subject, such as `win_rate`, refers to the first side. */
const lookUpMetric = (encounter: Encounter, name: string): Metric | undefined =>
  findMetric(encounter, name) ?? findMetric(encounter, `${sidesOf(encounter)[0].name}.${name}`);

/** Returns the named metric, by default the first side's win rate. If it is unknown, the error names `flag`. */
export function chooseMetric(encounter: Encounter, text = 'win_rate', flag = '--metric'): Metric {
  const metric = lookUpMetric(encounter, text);
  if (metric !== undefined) return metric;
  const names = metricsOf(encounter).map(({ name }) => name);
  throw new InputError(`${flag}: there is no rate or mean "${text}". ${suggestFix(text, names)}`);
}

/** Returns the first encounter that has the metric, which may be about a member that only some matchups have. */
export const encounterWithMetric = (matchups: readonly Matchup[], text = 'win_rate'): Encounter =>
  (matchups.find(({ encounter }) => lookUpMetric(encounter, text)) ?? matchups[0]).encounter;

/** Returns 1 if a higher value is better for `side`, else -1. Long fights, draws and timeouts are bad for both. */
export function metricDirection(encounter: Encounter, metric: Metric, side: number): number {
  if (metric.scope === 'fight') return -1;
  const isAboutSide =
    metric.scope === 'side' ? metric.side === side : sidesOf(encounter)[side].members.includes(metric.member);
  const isGoodForSubject = metric.metric === 'win_rate' || metric.metric === 'score_mean';
  return isAboutSide === isGoodForSubject ? 1 : -1;
}
