import type { Member } from '../engine/setup/fight-setup.js';
import { readFraction, readNumber } from '../schema/fields.js';
import { lookUpName } from '../schema/spelling.js';
import { type Encounter, regularMembers, sidesOf } from './encounter.js';

/** Defines the metrics that a simulation reports, and their names. */

const SIDE_METRICS = [
  'win_rate',
  'any_down_rate',
  'any_death_rate',
  'wipe_rate',
  'death_or_wipe_rate',
  'deaths_mean',
  'hp_lost_share',
] as const;
export const MEMBER_METRICS = ['down_rate', 'death_rate'] as const;
const FIGHT_METRICS = ['draw_rate', 'timeout_rate', 'rounds_mean'] as const;
export const ROUND_PERCENTILES = { rounds_p5: 0.05, rounds_p50: 0.5, rounds_p95: 0.95 };
/** The subject of the metrics that describe the whole fight, as in `fight.draw_rate`. */
export const FIGHT_SUBJECT = 'fight';

/** A rate or a mean that is measured over many fights. Its `name` is `subject.metric`, such as `party.win_rate`. */
export type Metric = { name: string; subject: string } & (
  | { scope: 'side'; metric: (typeof SIDE_METRICS)[number] | 'score_mean'; side: number }
  | { scope: 'member'; metric: (typeof MEMBER_METRICS)[number]; member: Member }
  | { scope: 'fight'; metric: (typeof FIGHT_METRICS)[number] }
);

const named = <T extends string>(subject: string, metric: T) => ({ name: `${subject}.${metric}`, subject, metric });

export function metricsOf(encounter: Encounter): Metric[] {
  const sideMetrics = encounter.kind === 'adventure' ? [...SIDE_METRICS, 'score_mean' as const] : SIDE_METRICS;
  const ofMember = (side: string, member: Member) =>
    MEMBER_METRICS.map((metric): Metric => ({ ...named(`${side}.${member.name}`, metric), scope: 'member', member }));
  return [
    ...sidesOf(encounter).flatMap((side, index) => [
      ...sideMetrics.map((metric): Metric => ({ ...named(side.name, metric), scope: 'side', side: index })),
      ...regularMembers(side).flatMap((member) => ofMember(side.name, member)),
    ]),
    ...FIGHT_METRICS.map((metric): Metric => ({ ...named(FIGHT_SUBJECT, metric), scope: 'fight' })),
  ];
}

export function findMetric(encounter: Encounter, text: string): Metric | undefined {
  const metrics = metricsOf(encounter);
  const names = metrics.map(({ name }) => name);
  return metrics[names.indexOf(lookUpName(text, names) ?? '')];
}

/** Returns true for a metric that runs from 0 to 1 and is shown as a percentage. */
export const isFraction = (metric: string): boolean => /_(rate|share)$/.test(metric);

/** Parses a bound or a target for a metric: a percentage or fraction for a rate, and a plain number otherwise. */
export const readMetricValue = (metric: string, text: string): number =>
  isFraction(metric) ? readFraction(text) : readNumber(text, -1e12, 1e12);
