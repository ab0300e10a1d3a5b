/** Measures the party's fights against one count of a creature, by the metric that a ranking grades by. */

import { Outcome } from '../../engine/fight.js';
import { sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import { isFraction, type Metric } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import { type CrowdBudget, runsWithin } from '../../search/crowd-budget.js';
import { Sum } from '../../simulate/tally/sum-layout.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { binomialInterval, type Estimate } from '../../stats/intervals.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { chooseMetric, metricDirection } from '../metrics/choose-metric.js';
import { gradedRatesIn } from '../metrics/grades.js';
import { cellRatio, metricRatio, sideRatio } from '../metrics/ratios.js';
import type { CountResult } from './result.js';

/** These runs give a rate to ±3 points. A crowd's may be out by twice as much. */
const SHOWN_RUNS = 1024;
const SHOWN_BUDGET: CrowdBudget = { fullSize: 8, minRuns: 256 };

export interface RankingMetrics {
  /** The metric that decides the grades. */
  metric: Metric;
  /** 1 if a higher value of it is better for the party, else -1. */
  direction: number;
  /** The metric that decides which fight is even. It is the party's win rate, unless the grades go by another harm. */
  evenMetric: Metric;
}

/** What the search for grades needs to know of one count. */
export interface DangerSample {
  runs: number;
  /** The runs that it should have if its figures are shown. */
  runsToShow: number;
  /** The rate that is graded, turned round if need be so that more is worse. */
  danger: Estimate;
  /** The rate that is 50% in an even fight, and higher in a worse one. A timeout is no defeat. */
  defeats: Estimate;
  timeouts: Estimate;
  /** The part of `danger` that only timeouts account for. */
  riskFromTimeouts: number;
}

export interface MeasuredCount extends CountResult, DangerSample {
  /** The figure of the ranking's `evenMetric`. */
  evenFigure: Estimate;
}

export function chooseRankingMetrics({ encounter }: Matchup, text = 'risk_rate'): RankingMetrics {
  const metric = chooseMetric(encounter, text);
  const party = sidesOf(encounter)[0];
  const isParty = metric.scope === 'member' ? party.members.includes(metric.member) : metric.subject === party.name;
  if (!isFraction(metric.metric) || !(isParty || metric.metric === 'win_rate'))
    throw new InputError(
      `--metric: ${metric.name} cannot tell an easy fight from a deadly one. ` +
        `Give a rate or share of the party's, such as ${party.name}.death_or_wipe_rate.`,
    );
  const evenMetric = metric.metric === 'risk_rate' ? chooseMetric(encounter, 'win_rate') : metric;
  return { metric, direction: metricDirection(encounter, metric, 0), evenMetric };
}

const complement = ({ value, low, high }: Estimate): Estimate => ({ value: 1 - value, low: 1 - high, high: 1 - low });

const DEFEAT_CELLS = [Sum.Outcomes + Outcome.SecondWins, Sum.Outcomes + Outcome.Draw];

/** A timeout adds to the party's risk, and to its rate of not winning, but not to any rate of harm. */
function timeoutsInDanger({ metric, direction }: RankingMetrics, tallies: Tallies): number {
  if (metric.metric === 'risk_rate') return gradedRatesIn(tallies).riskFromTimeouts;
  return direction > 0 ? tallies.timeoutRate : 0;
}

export function measureCount(metrics: RankingMetrics, count: number, tallies: Tallies): MeasuredCount {
  const { encounter, runs } = tallies;
  // A metric about a member refers to the member of one encounter, so it is looked up again in this one.
  const figureOf = (metric: Metric): Estimate =>
    ratioInterval(metricRatio(tallies, metric.scope === 'member' ? chooseMetric(encounter, metric.name) : metric));
  const [figure, evenFigure] = [metrics.metric, metrics.evenMetric].map(figureOf);
  const isEvenByWins = metrics.evenMetric.name === `${sidesOf(encounter)[0].name}.win_rate`;
  return {
    count,
    runs,
    runsToShow: runsWithin(SHOWN_BUDGET, encounter, SHOWN_RUNS),
    ...figure,
    winRate: binomialInterval(tallies.winRate, runs),
    deathRate: ratioInterval(sideRatio(tallies, 0, 'any_death_rate')),
    evenFigure,
    danger: metrics.direction < 0 ? figure : complement(figure),
    defeats: isEvenByWins ? ratioInterval(cellRatio(tallies, 'rate', DEFEAT_CELLS)) : evenFigure,
    timeouts: binomialInterval(tallies.timeoutRate, runs),
    riskFromTimeouts: timeoutsInDanger(metrics, tallies),
  };
}
