import { type Encounter, sidesOf } from '../scenario/encounter.js';
import { InputError } from '../scenario/input-error.js';
import { findMetric, type Metric, metricsOf } from '../scenario/metrics.js';
import type { Case } from '../scenario/scenario.js';
import { remedy } from '../schema/spelling.js';

/** What `--metric` means. */

/** The first side's name may be left out. */
const metricNamed = (encounter: Encounter, name: string): Metric | undefined =>
  findMetric(encounter, name) ?? findMetric(encounter, `${sidesOf(encounter)[0].name}.${name}`);

/** The metric that a user named; by default the first side's win rate. `flag` begins the message if there is none. */
export function chooseMetric(encounter: Encounter, typed = 'win_rate', flag = '--metric'): Metric {
  const metric = metricNamed(encounter, typed);
  if (metric !== undefined) return metric;
  const names = metricsOf(encounter).map(({ name }) => name);
  throw new InputError(`${flag}: there is no rate or mean "${typed}". ${remedy(typed, names)}`);
}

/** The encounter to choose a metric in, since it may be of a member whom only some of these cases have. */
export const encounterWith = (cases: readonly Case[], typed = 'win_rate'): Encounter =>
  (cases.find(({ encounter }) => metricNamed(encounter, typed)) ?? cases[0]).encounter;

/** 1 if more of a metric is better for a side, else -1. Long fights, draws and timeouts count as bad for all. */
export function directionFor(encounter: Encounter, metric: Metric, side: number): number {
  if (metric.of === 'fight') return -1;
  const isOwn = metric.of === 'side' ? metric.side === side : sidesOf(encounter)[side].members.includes(metric.member);
  return isOwn === (metric.metric === 'win_rate' || metric.metric === 'score_mean') ? 1 : -1;
}
