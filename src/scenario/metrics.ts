import type { Member } from '../engine/matchup.js';
import { readNumber, readShare } from '../schema/fields.js';
import { lookUp } from '../schema/spelling.js';
import { type Encounter, regulars, sidesOf } from './encounter.js';

/** The names of what is measured. */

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
export const FIGHT = 'fight';

/** A rate or a mean. `name` is `subject.metric`. */
export type Metric = { name: string; subject: string } & (
  | { of: 'side'; metric: (typeof SIDE_METRICS)[number] | 'score_mean'; side: number }
  | { of: 'member'; metric: (typeof MEMBER_METRICS)[number]; member: Member }
  | { of: 'fight'; metric: (typeof FIGHT_METRICS)[number] }
);

export function metricsOf(encounter: Encounter): Metric[] {
  const named = <T extends string>(subject: string, metric: T) => ({ name: `${subject}.${metric}`, subject, metric });
  const ofSides = encounter.kind === 'adventure' ? [...SIDE_METRICS, 'score_mean' as const] : SIDE_METRICS;
  return [
    ...sidesOf(encounter).flatMap((side, index): Metric[] => [
      ...ofSides.map((metric) => ({ ...named(side.name, metric), of: 'side' as const, side: index })),
      ...regulars(side).flatMap((member) =>
        MEMBER_METRICS.map((metric) => ({
          ...named(`${side.name}.${member.name}`, metric),
          of: 'member' as const,
          member,
        })),
      ),
    ]),
    ...FIGHT_METRICS.map((metric) => ({ ...named(FIGHT, metric), of: 'fight' as const })),
  ];
}

export function findMetric(encounter: Encounter, typed: string): Metric | undefined {
  const metrics = metricsOf(encounter);
  const name = lookUp(
    typed,
    metrics.map((metric) => metric.name),
  );
  return metrics.find((metric) => metric.name === name);
}

/** Whether a metric runs from 0 to 1, and is shown as a percentage. */
export const isShare = (metric: string): boolean => /_(rate|share)$/.test(metric);

/** A bound or a target, typed as that metric's values are. */
export const readMetricValue = (metric: string, typed: string): number =>
  isShare(metric) ? readShare(typed) : readNumber(typed, -1e12, 1e12);
