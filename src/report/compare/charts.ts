import type { ComparedMatchup, MatchupComparison } from '../../analysis/compare/compare.js';
import { findSummaryRow } from '../../analysis/metrics/summary.js';
import { plural } from '../../engine/narrator.js';
import { sidesOf } from '../../scenario/encounter.js';
import { isFraction } from '../../scenario/metrics.js';
import {
  barsWithIntervals,
  buildChart,
  CHART_WIDTH,
  COLOURS,
  FULL_PERCENT_AXIS,
  linesWithBands,
  nominal,
  panels,
  quantitative,
  ROUND_AXIS,
  TAIL_CUTOFF,
} from '../charts/chart.js';
import type { Chart } from '../model/report.js';
import { capitalise, formatCount, formatFigure, formatRate, metricLabel, withArticle } from '../text/format.js';
import { displayNamer } from '../text/paths.js';

/** A reader cannot tell apart more lines, or bars in a group, than this. */
const MAX_SERIES = 6;
const MAX_BARS = 40;

const RATE_LABELS = {
  death_or_wipe_rate: 'A death or a wipe',
  win_rate: 'Wins',
  any_down_rate: 'Someone goes down',
  any_death_rate: 'Someone dies',
  wipe_rate: 'A wipe',
};

type NamedResult = ComparedMatchup & { name: string };

export function compareCharts({ results, pairs }: MatchupComparison, title: string): Chart[] {
  const nameOf = displayNamer(results.map(({ matchup }) => matchup));
  const named = results.map((contender) => ({ ...contender, name: nameOf(contender.matchup) }));
  const contextFor = (shown: readonly NamedResult[]): string => {
    const truncation = shown.length < named.length ? `, ${shown.length} of ${formatCount(named.length)} results` : '';
    return `${title}${truncation}; ${plural(named[0].runs, 'run')}.`;
  };
  const seriesResults =
    named.length > MAX_SERIES
      ? named.filter(({ matchup }) => matchup === pairs[0].before || matchup === pairs[0].after)
      : named;
  const sameKind = seriesResults.filter(
    ({ matchup }) => matchup.encounter.kind === seriesResults[0].matchup.encounter.kind,
  );
  const bars = named.slice(0, MAX_BARS);
  return [
    headlineChart(bars, pairs[0].gaps[0], contextFor(bars)),
    ratesChart(seriesResults, contextFor(seriesResults)),
    survivalChart(sameKind, contextFor(sameKind)),
  ];
}

const partyOf = ({ matchup }: ComparedMatchup): string => sidesOf(matchup.encounter)[0].name;

function headlineChart(
  results: readonly NamedResult[],
  gap: { subject: string; metric: string },
  context: string,
): Chart {
  const rows = results.flatMap(({ name, lead: estimate }) => {
    const text = formatFigure(gap.metric, estimate);
    return estimate ? [{ ...estimate, label: name, text, tip: `${name}: ${text}` }] : [];
  });
  const title = capitalise(metricLabel(gap));
  const colour = results.some((result) => partyOf(result) === gap.subject) ? COLOURS.blue : COLOURS.grey;
  const view = barsWithIntervals(title, isFraction(gap.metric) ? FULL_PERCENT_AXIS : {}, [], [colour]);
  return buildChart('headline', title, `${context} Lines and brackets are 95% intervals.`, rows, {
    width: CHART_WIDTH,
    height: { step: 26 },
    ...view,
  });
}

function ratesChart(results: readonly NamedResult[], context: string): Chart {
  const rows = Object.entries(RATE_LABELS).flatMap(([metric, panel], panelOrder) =>
    results.flatMap((result) => {
      const estimate = findSummaryRow(result.summary, partyOf(result), metric);
      const label = result.name;
      return estimate
        ? {
            ...estimate,
            panel,
            panelOrder,
            label,
            text: formatRate(estimate),
            tip: `${panel}, ${label}: ${formatRate(estimate)}`,
          }
        : [];
    }),
  );
  return buildChart(
    'rates',
    `How it goes for ${withArticle(partyOf(results[0]))}`,
    `${context} Lines and brackets are 95% intervals.`,
    rows,
    panels(Object.keys(RATE_LABELS).length, barsWithIntervals('Chance', FULL_PERCENT_AXIS), [], { step: 20 }, 1),
  );
}

function survivalChart(results: readonly NamedResult[], context: string): Chart {
  const isFight = results[0].matchup.encounter.kind === 'fight';
  const lastRound = Math.max(
    ...results.map(
      (result) => result.survival.findIndex(({ ongoing }) => ongoing < TAIL_CUTOFF) + 1 || result.survival.length,
    ),
  );
  const rows = results.flatMap(({ name: series, survival: curve }) => {
    // A curve stays level after its last fight ends, so that all curves end at the same round.
    const points = isFight
      ? [
          { x: 0, value: 1, low: 1, high: 1 },
          ...Array.from({ length: lastRound }, (_, index) => ({
            ...curve[Math.min(index, curve.length - 1)],
            x: index + 1,
          })),
        ]
      : curve.map((row) => ({ ...row, x: row.step }));
    return points.map(({ x, value, low, high }) => ({
      series,
      x,
      value,
      low,
      high,
      tip: `${series}, after ${isFight ? 'round ' : ''}${x}: ${formatRate({ value, low, high })}`,
    }));
  });
  const x = isFight ? quantitative('x', 'End of round', ROUND_AXIS) : nominal('x', { axis: { labelAngle: -40 } });
  const view = linesWithBands(
    x,
    'Chance to be unbeaten',
    FULL_PERCENT_AXIS,
    results.map(({ name }) => name),
  );
  return buildChart(
    'survival',
    `How long ${withArticle(partyOf(results[0]))} holds out`,
    `${context} Bands are 95% intervals. A side that has won stays unbeaten.`,
    rows,
    {
      width: CHART_WIDTH,
      height: 260,
      ...view,
    },
  );
}
