/** The charts of plain `compare`: the lead metric, the party's rates, and its survival curve. */

import type { ComparedMatchup, MatchupComparison } from '../../analysis/compare/side-by-side.js';
import { figureOf } from '../../analysis/metrics/result.js';
import { findSummaryRow } from '../../analysis/metrics/summary.js';
import { isFraction } from '../../scenario/metrics.js';
import { withArticle } from '../../schema/spelling.js';
import {
  buildChart,
  COLOURS,
  FULL_PERCENT_AXIS,
  nominal,
  omissionNote,
  panels,
  quantitative,
  ROUND_AXIS,
  TAIL_CUTOFF,
  wide,
} from '../charts/chart.js';
import { barsWithIntervals, linesWithBands } from '../charts/marks.js';
import type { Chart } from '../model/report.js';
import { describeRuns } from '../sections/assumptions.js';
import { formatFigure, formatRate, sentences } from '../text/format.js';
import { metricTitle, type NamedMetric, RATE_TITLES } from '../text/metrics.js';
import { matchupsOf, partyName, reportTitle } from '../text/names.js';
import { displayNamer } from '../text/paths.js';

/** A reader cannot tell apart more lines, or bars in a group, than this. With more, only the first pair is drawn. */
const MAX_SERIES = 6;
const MAX_BARS = 40;
const BARS_LEGEND = 'Lines and brackets are 95% intervals.';

type NamedResult = ComparedMatchup & { name: string };

export function compareCharts({ results, pairs: [first] }: MatchupComparison) {
  const matchups = matchupsOf(results);
  const nameOf = displayNamer(matchups);
  const named = results.map((result) => ({ ...result, name: nameOf(result.matchup) }));
  const contextFor = (shown: readonly NamedResult[]): string =>
    sentences(`${reportTitle(matchups)}; ${describeRuns(shown)}.`, omissionNote(shown.length, named.length));
  const firstPair = named.filter(({ matchup }) => matchup === first.before || matchup === first.after);
  const series = named.length > MAX_SERIES ? firstPair : named;
  const sameKind = series.filter(({ matchup }) => matchup.encounter.kind === series[0].matchup.encounter.kind);
  const bars = named.slice(0, MAX_BARS);
  return {
    headline: headlineChart(bars, first.gaps[0], contextFor(bars)),
    rates: ratesChart(series, contextFor(series)),
    survival: survivalChart(sameKind, contextFor(sameKind)),
  };
}

function headlineChart(results: readonly NamedResult[], leadMetric: NamedMetric, context: string): Chart {
  const rows = results.flatMap(({ name, lead }) => {
    const text = formatFigure(leadMetric.metric, lead);
    return lead ? { ...figureOf(lead), label: name, text, tip: `${name}: ${text}` } : [];
  });
  const title = metricTitle(leadMetric);
  const isAboutParty = results.some(({ matchup }) => partyName(matchup) === leadMetric.subject);
  const colour = isAboutParty ? COLOURS.blue : COLOURS.grey;
  const bars = barsWithIntervals(title, isFraction(leadMetric.metric) ? FULL_PERCENT_AXIS : {}, { colour });
  return buildChart('headline', title, `${context} ${BARS_LEGEND}`, rows, wide(bars, { step: 26 }));
}

const CHARTED_RATES = ['death_or_wipe_rate', 'win_rate', 'any_down_rate', 'any_death_rate', 'wipe_rate'] as const;

function ratesChart(results: readonly NamedResult[], context: string): Chart {
  const rows = CHARTED_RATES.flatMap((metric, panelOrder) =>
    results.flatMap(({ summary, matchup, name: label }) => {
      const panel = RATE_TITLES[metric];
      const rate = findSummaryRow(summary, partyName(matchup), metric);
      return rate
        ? { ...rate, panel, panelOrder, label, text: formatRate(rate), tip: `${panel}, ${label}: ${formatRate(rate)}` }
        : [];
    }),
  );
  const bars = barsWithIntervals('Chance', FULL_PERCENT_AXIS);
  const view = panels(CHARTED_RATES.length, bars, { height: { step: 20 }, columns: 1 });
  const title = `How it goes for ${withArticle(partyName(results[0].matchup))}`;
  return buildChart('rates', title, `${context} ${BARS_LEGEND}`, rows, view);
}

function survivalChart(results: readonly NamedResult[], context: string): Chart {
  const isFight = results[0].matchup.encounter.kind === 'fight';
  const lastRoundOf = ({ survival }: NamedResult): number =>
    survival.find(({ ongoing }) => ongoing < TAIL_CUTOFF)?.round ?? survival.length;
  const lastRound = Math.max(...results.map(lastRoundOf));
  const rows = results.flatMap(({ name: series, survival }) => {
    // A curve stays level after its last fight ends, so that all curves end at the same round.
    const atRound = (round: number) =>
      round === 0 ? { value: 1, low: 1, high: 1 } : survival[Math.min(round, survival.length) - 1];
    const points = isFight
      ? Array.from({ length: lastRound + 1 }, (_, round) => ({ x: round, rate: atRound(round) }))
      : survival.map((rate) => ({ x: rate.step, rate }));
    return points.map(({ x, rate }) => {
      const tip = `${series}, after ${isFight ? 'round ' : ''}${x}: ${formatRate(rate)}`;
      return { series, x, ...figureOf(rate), tip };
    });
  });
  const x = isFight ? quantitative('x', 'End of round', ROUND_AXIS) : nominal('x', { axis: { labelAngle: -40 } });
  const series = results.map(({ name }) => name);
  const view = wide(linesWithBands(x, 'Chance to be unbeaten', FULL_PERCENT_AXIS, series), 260);
  const title = `How long ${withArticle(partyName(results[0].matchup))} holds out`;
  const subtitle = `${context} Bands are 95% intervals. A side that has won stays unbeaten.`;
  return buildChart('survival', title, subtitle, rows, view);
}
