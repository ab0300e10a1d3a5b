/** The words for metrics and grades. */

import { GRADE_WIN_RATES, type Grade } from '../../analysis/metrics/grades.js';
import { FIGHT_SUBJECT } from '../../scenario/metric-names.js';
import { capitalise } from '../../schema/spelling.js';
import { formatRange } from './format.js';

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
  any_down_rate: 'Someone down',
  any_death_rate: 'Someone dies',
  wipe_rate: 'A wipe',
};

const GRADE_ARTICLES = { easy: 'an', tense: 'a', even: 'an', deadly: 'a', stalled: 'a' };

/** Returns a phrase such as "an easy fight". */
export const describeGrade = (grade: Grade | 'stalled', noun = 'fight'): string =>
  `${GRADE_ARTICLES[grade]} ${grade} ${noun}`;

/** Returns the party's win rates for a grade, such as "30% to 70%". */
export function describeWinRange(grade: Grade): string {
  const { low, high } = GRADE_WIN_RATES[grade];
  return formatRange('win_rate', low > 0 ? low : -Infinity, high < 1 ? high : Infinity);
}
