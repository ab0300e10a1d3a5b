/** The names of the metrics. The library publishes these types, so this file imports nothing. */

export const SIDE_METRICS = [
  'win_rate',
  'any_down_rate',
  'any_death_rate',
  'wipe_rate',
  'death_or_wipe_rate',
  'deaths_mean',
  'hp_lost_share',
  'risk_rate',
] as const;
export const MEMBER_METRICS = ['down_rate', 'death_rate'] as const;
export const FIGHT_METRICS = ['draw_rate', 'timeout_rate', 'rounds_mean'] as const;
export const ROUND_PERCENTILES = { rounds_p5: 0.05, rounds_p50: 0.5, rounds_p95: 0.95 };
/** Only `compare` measures these. */
export const PACE_METRICS = ['hp_lost_per_round_share', 'attacks_to_fell', 'one_blow_rate'] as const;
/** The subject of the metrics that describe the whole fight, as in `fight.draw_rate`. */
export const FIGHT_SUBJECT = 'fight';

export type SideMetric = (typeof SIDE_METRICS)[number] | 'score_mean';
export type MemberMetric = (typeof MEMBER_METRICS)[number];
export type FightMetric = (typeof FIGHT_METRICS)[number];
