/** The words for metrics. */

import { FIGHT_SUBJECT } from '../../scenario/metric-names.js';
import { capitalise } from '../../schema/spelling.js';

/** A metric such as `win_rate`, and the side, member or fight that it is about. */
export interface NamedMetric {
  subject: string;
  metric: string;
}

const METRIC_LABELS: Readonly<Record<string, string>> = {
  win_rate: 'win rate',
  any_down_rate: 'chance that someone goes down',
  any_death_rate: 'chance that someone dies',
  wipe_rate: 'chance of a wipe',
  death_or_wipe_rate: 'chance of a death or a wipe',
  risk_rate: 'risk',
  deaths_mean: 'deaths',
  hp_lost_share: 'share of HP lost',
  hp_lost_per_round_share: 'share of HP lost per round',
  attacks_to_fell: 'attacks that it takes to fell one',
  one_blow_rate: 'chance to fall to one blow',
  score_mean: 'score',
  down_rate: 'chance to go down',
  death_rate: 'chance to die',
  draw_rate: 'chance of a draw',
  timeout_rate: 'chance of a timeout',
  rounds_mean: 'length in rounds',
};

/** Returns a label such as "party win rate" or "chance of a wipe for party". It leaves out `impliedSubject`. */
export function metricLabel({ subject, metric }: NamedMetric, impliedSubject = FIGHT_SUBJECT): string {
  const label = METRIC_LABELS[metric] ?? metric;
  if (subject === FIGHT_SUBJECT || subject === impliedSubject) return label;
  return metric === 'win_rate' ? `${subject} ${label}` : `${label} for ${subject}`;
}

export const metricTitle = (metric: NamedMetric, impliedSubject?: string): string =>
  capitalise(metricLabel(metric, impliedSubject));

/** Short labels for a side's rates, for the heads of columns and panels. */
export const RATE_TITLES = {
  death_or_wipe_rate: 'Death or wipe',
  win_rate: 'Wins',
  risk_rate: 'Risk',
  any_down_rate: 'Someone down',
  any_death_rate: 'Someone dies',
  wipe_rate: 'A wipe',
};
