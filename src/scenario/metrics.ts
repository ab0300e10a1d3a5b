/** Defines the metrics that a simulation reports. */

import type { Member } from '../engine/setup/fight-setup.js';
import { readFraction, readNumber } from '../schema/fields.js';
import { indexOfName } from '../schema/spelling.js';
import { type Encounter, regularMembers, sidesOf } from './encounter.js';
import {
  FIGHT_METRICS,
  FIGHT_SUBJECT,
  type FightMetric,
  MEMBER_METRICS,
  type MemberMetric,
  SIDE_METRICS,
  type SideMetric,
} from './metric-names.js';

/** A rate or a mean that is measured over many fights. Its `name` is `subject.metric`, such as `party.win_rate`. */
export type Metric = { name: string; subject: string } & (
  | { scope: 'side'; metric: SideMetric; side: number }
  | { scope: 'member'; metric: MemberMetric; member: Member }
  | { scope: 'fight'; metric: FightMetric }
);

const named = <T extends string>(subject: string, metric: T) => ({ name: `${subject}.${metric}`, subject, metric });

export function metricsOf(encounter: Encounter): Metric[] {
  const sideMetrics = encounter.kind === 'adventure' ? [...SIDE_METRICS, 'score_mean' as const] : SIDE_METRICS;
  const memberMetrics = (side: string, member: Member) =>
    MEMBER_METRICS.map((metric): Metric => ({ ...named(`${side}.${member.name}`, metric), scope: 'member', member }));
  return [
    ...sidesOf(encounter).flatMap((side, index) => [
      ...sideMetrics.map((metric): Metric => ({ ...named(side.name, metric), scope: 'side', side: index })),
      ...regularMembers(side).flatMap((member) => memberMetrics(side.name, member)),
    ]),
    ...FIGHT_METRICS.map((metric): Metric => ({ ...named(FIGHT_SUBJECT, metric), scope: 'fight' })),
  ];
}

/** Finds a metric by its full name, in any spelling. */
export function findMetric(encounter: Encounter, text: string): Metric | undefined {
  const metrics = metricsOf(encounter);
  const names = metrics.map(({ name }) => name);
  return metrics[indexOfName(text, names)];
}

/** Returns true for a metric that runs from 0 to 1 and is shown as a percentage. */
export const isFraction = (metric: string): boolean => /_(rate|share)$/.test(metric);

/** Parses a bound or a target for a metric: a percentage or fraction for a rate, and a plain number otherwise. */
export const readMetricValue = (metric: string, text: string): number =>
  isFraction(metric) ? readFraction(text) : readNumber(text, -1e12, 1e12);
