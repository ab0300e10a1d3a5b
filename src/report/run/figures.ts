/** Looks up and formats single figures of a `run`, whether it was sampled or solved exactly. */

import { findSummaryRow } from '../../analysis/metrics/summary.js';
import type { RunResult } from '../../analysis/run/analyse.js';
import type { ExactRow, SolvedMatchup } from '../../analysis/run/exact.js';
import { FIGHT_SUBJECT } from '../../scenario/metric-names.js';
import { isFraction } from '../../scenario/metrics.js';
import type { Estimate } from '../../stats/intervals.js';
import { formatCount, formatFigure, formatPercent } from '../text/format.js';
import { partyName } from '../text/names.js';

/** A sampled result or an exact one. Only a sampled one plays a careless party. */
export type AnyResult = RunResult | (SolvedMatchup & { careless?: undefined });

export const isExact = (result: AnyResult) => result.runs === null;
export const isFight = ({ matchup }: AnyResult): boolean => matchup.encounter.kind === 'fight';
export const winVerb = (result: AnyResult): string => (isFight(result) ? 'win' : 'finish');

/** Looks up one of the party's figures. The metric must be one that every result has. */
export const partyFigure = ({ summary, matchup }: AnyResult, metric: string): Estimate =>
  findSummaryRow(summary, partyName(matchup), metric) as Estimate;

/** Looks up the value of a figure about the fight as a whole. */
export const fightValue = ({ summary }: AnyResult, metric: string): number =>
  findSummaryRow(summary, FIGHT_SUBJECT, metric)?.value ?? 0;

/** Below this probability, odds are easier to read than a percentage. */
const ODDS_THRESHOLD = 1e-4;
const MAX_ODDS = 1e12;

/** Returns round odds, such as "1 in 1,000", that are at least as likely as `chance`. */
export const oddsUpperBound = (chance: number): string =>
  `1 in ${formatCount(Math.min(MAX_ODDS, 10 ** Math.floor(-Math.log10(chance))))}`;

/** Gives two significant digits, or only a bound if the probability that the solver dropped could change them. */
const formatOdds = (chance: number, leftOut: number): string =>
  chance > Math.max(100 * leftOut, 1 / MAX_ODDS)
    ? `1 in ${formatCount(Number((1 / chance).toPrecision(2)))}`
    : `under ${oddsUpperBound(chance + leftOut)}`;

function formatProbability({ value, possibility }: ExactRow, leftOut: number): string {
  if (possibility === 'impossible' || possibility === 'certain') return possibility;
  const caveat = possibility === 'unknown' ? ', if ever' : '';
  if (value < ODDS_THRESHOLD) return `rare (${formatOdds(value, leftOut)}${caveat})`;
  return value > 1 - ODDS_THRESHOLD
    ? `all but certain (fails ${formatOdds(1 - value, leftOut)}${caveat})`
    : formatPercent(value, 3);
}

/** Formats a sampled figure with its interval, and an exact one with more digits or as odds. */
export function figureText(result: AnyResult, subject: string, metric: string): string {
  const row = findSummaryRow(result.summary, subject, metric);
  if (row === undefined || !isExact(result)) return formatFigure(metric, row);
  return isFraction(metric) ? formatProbability(row, result.leftOut) : row.value.toFixed(3);
}

const HEADLINE_METRICS = ['win_rate', 'risk_rate', 'any_death_rate', 'rounds_mean', 'draw_rate', 'timeout_rate'];

/** Returns the figures that the live page compares edits against, keyed by full metric name. */
export const headlineFigures = ({ summary }: RunResult): Record<string, Estimate> =>
  Object.fromEntries(
    summary
      .filter(({ metric }) => HEADLINE_METRICS.includes(metric))
      .map(({ subject, metric, ...estimate }) => [`${subject}.${metric}`, estimate]),
  );
