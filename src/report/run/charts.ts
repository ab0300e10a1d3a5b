/** The charts of `run`. Most have a panel for each result. */

import { figureOf } from '../../analysis/metrics/result.js';
import type { RunResult } from '../../analysis/run/analyse.js';
import { regularMembers, sidesOf } from '../../scenario/encounter.js';
import type { Estimate } from '../../stats/intervals.js';
import { sumOf } from '../../stats/lists.js';
import { READERS } from '../../systems/all-readers.js';
import {
  buildChart,
  COLOURS,
  chartOfFirst,
  FULL_PERCENT_AXIS,
  PALETTE,
  PERCENT_AXIS,
  panels,
  quantitative,
  ROUND_AXIS,
  TAIL_CUTOFF,
  TOOLTIP,
  wide,
} from '../charts/chart.js';
import {
  bandLayer,
  barsWithIntervals,
  categoriesIn,
  categoryScale,
  INTERVAL_LINES,
  seriesStyle,
} from '../charts/marks.js';
import type { Chart } from '../model/report.js';
import { describeRuns } from '../sections/assumptions.js';
import { formatCompact, formatPercent, formatRate, formatValue, sentences } from '../text/format.js';
import { matchupsOf } from '../text/names.js';
import { displayNamer } from '../text/paths.js';
import { fightValue, isFight } from './figures.js';

const MAX_PANELS = 6;
const MAX_BARS = 40;
/** With more combatants than this, the chart of fates shows members instead. */
const MAX_COMBATANTS = 16;

/** A result with the title and the position of its panel. */
type PanelResult = RunResult & { panel: string; panelOrder: number };
type CurveMetric = 'cumulative_damage' | 'hp_left';
/** `context` starts the subtitle. It names the scenario and says how many fights were played. */
type Drawer = (results: readonly PanelResult[], context: string) => Chart;

export interface RunCharts {
  wins: Chart;
  /** This is empty unless the scenario is an adventure. */
  bySteps: Chart[];
  byRounds: Chart[];
  fates: Chart;
}

export function runCharts(results: readonly RunResult[]): RunCharts {
  const nameOf = displayNamer(matchupsOf(results));
  const all = results.map((result, panelOrder) => ({ ...result, panel: nameOf(result.matchup), panelOrder }));
  const subject = `${all[0].matchup.scenario}${all.length === 1 ? `, ${all[0].panel}` : ''}`;
  const draw = (drawer: Drawer, max = MAX_PANELS): Chart =>
    chartOfFirst(max, all, (shown, note) => drawer(shown, sentences(`${subject}; ${describeRuns(shown)}.`, note)));
  const drawCurve = (metric: CurveMetric): Chart => draw((shown, context) => byRoundChart(shown, context, metric));
  const isAdventure = !isFight(all[0]);
  return {
    wins: draw(winRatesChart, MAX_BARS),
    bySteps: isAdventure ? [draw(attritionChart), draw(endingsChart)] : [],
    byRounds: [...(isAdventure ? [] : [drawCurve('cumulative_damage'), drawCurve('hp_left')]), draw(fightLengthChart)],
    fates: draw(fatesChart),
  };
}

const sideNames = (results: readonly PanelResult[]): string[] => [
  ...new Set(results.flatMap(({ matchup }) => sidesOf(matchup.encounter).map(({ name }) => name))),
];

const sideCategory = (label: string, index: number) => ({ label, colour: PALETTE[index % PALETTE.length] });

/** Formats the text beside a bar. Only a rate that was never or always seen needs its bound. */
const barText = (rate: Estimate): string =>
  rate.value === 0 || rate.value === 1 ? formatRate(rate) : formatPercent(rate.value);

function winRatesChart(results: readonly PanelResult[], context: string): Chart {
  const isAdventure = !isFight(results[0]);
  const rows = results.flatMap(({ summary, panel }) =>
    summary
      .filter(({ metric }) => metric === 'win_rate')
      .map((row) => ({
        label: panel,
        group: row.subject,
        ...figureOf(row),
        text: `${isAdventure ? '' : `${row.subject} `}${formatCompact('win_rate', row)}`,
        tip: `${panel}, ${row.subject}: ${formatRate(row)}`,
      })),
  );
  const groups = sideNames(results).map(sideCategory);
  const bars = barsWithIntervals(isAdventure ? 'Chance to finish' : 'Chance to win', FULL_PERCENT_AXIS, { groups });
  const view = wide(bars, { step: results.length > 6 ? 18 : 28 });
  return buildChart('win_rates', isAdventure ? 'Who finishes' : 'Who wins', `${context} ${INTERVAL_LINES}`, rows, view);
}

function byRoundChart(results: readonly PanelResult[], context: string, metric: CurveMetric): Chart {
  const rows = results.flatMap(({ curves, matchup, panel, panelOrder }) => {
    const start = sidesOf(matchup.encounter).flatMap((side) => {
      // A side whose HP is rolled has no single value for round 0.
      if (metric === 'hp_left' && regularMembers(side).some(({ sheet }) => sheet.hpDice)) return [];
      const mean = metric === 'hp_left' ? sumOf(regularMembers(side), ({ count, startHp }) => count * startHp) : 0;
      return { side: side.name, round: 0, mean, p5: mean, p25: mean, p75: mean, p95: mean };
    });
    const points = [...start, ...curves.filter((row) => row.metric === metric && row.still_going >= TAIL_CUTOFF)];
    return points.map(({ side, round, mean, p5, p25, p75, p95 }) => {
      const tip = `${side}, round ${round}: mean ${mean.toFixed(1)}; 9 fights in 10 from ${p5} to ${p95}`;
      return { panel, panelOrder, series: side, round, mean, p5, p25, p75, p95, tip };
    });
  });
  const health = [...new Set(results.map(({ matchup }) => READERS[matchup.system].health))].join(' or ');
  const axis = metric === 'hp_left' ? `${health} left` : 'Damage dealt so far';
  const style = seriesStyle(sideNames(results));
  const y = (field: string) => quantitative(field, axis, { axis: { format: ',d', tickMinStep: 1, tickCount: 6 } });
  const view = {
    encoding: { x: quantitative('round', 'End of round', ROUND_AXIS), tooltip: TOOLTIP },
    layer: [
      bandLayer(y('p5'), 'p95', style.color, 0.08),
      bandLayer(y('p25'), 'p75', style.color, 0.2),
      { mark: { type: 'line', strokeWidth: 2.5 }, encoding: { y: y('mean'), ...style } },
      { mark: { type: 'point', filled: true, opacity: 0 }, encoding: { y: y('mean'), color: style.color } },
    ],
  };
  const title = metric === 'hp_left' ? `${health} left, by round` : 'Damage dealt, by round';
  const legend =
    'Lines are means; the bands hold half of all fights and 9 in 10. A finished fight keeps its final value.';
  return buildChart(
    metric,
    title,
    `${context} ${legend}`,
    rows,
    panels(results.length, view, { independent: ['x', 'y'] }),
  );
}

const OTHER_ENDINGS = {
  loss: { label: 'not finished', colour: COLOURS.purple },
  draw: { label: 'draw', colour: COLOURS.orange },
  timeout: { label: 'timeout', colour: COLOURS.grey },
};

/** Returns a round by which all but the longest fights have ended. It searches upwards in steps of about 2%. */
function lastRoundToDraw(result: RunResult): number {
  const shareAfter = (round: number): number => sumOf(result.lengths, (row) => (row.rounds > round ? row.value : 0));
  let lastRound = fightValue(result, 'rounds_p95');
  while (shareAfter(lastRound) >= TAIL_CUTOFF) lastRound = Math.ceil(lastRound * 1.02 + 0.5);
  return lastRound;
}

function fightLengthChart(results: readonly PanelResult[], context: string): Chart {
  const winLabel = (side: string): string => (isFight(results[0]) ? `${side} won` : 'finished');
  const rows = results.flatMap((result) => {
    const { lengths, matchup, panel, panelOrder } = result;
    const lastRound = lastRoundToDraw(result);
    // A bar is nearly one round wide, or wider if it would otherwise be too thin to see.
    const halfWidth = Math.max(0.42, Math.min(lastRound, matchup.encounter.maxRounds) / 400);
    const stackHeights = new Map<number, number>();
    return lengths
      .filter(({ rounds }) => rounds <= lastRound)
      .map((row) => {
        const group = row.outcome === 'win' ? winLabel(row.winner) : OTHER_ENDINGS[row.outcome].label;
        const from = stackHeights.get(row.rounds) ?? 0;
        const to = from + row.value;
        stackHeights.set(row.rounds, to);
        const tip = `${group} in round ${row.rounds}: ${formatRate(row)}`;
        return { panel, panelOrder, group, left: row.rounds - halfWidth, right: row.rounds + halfWidth, from, to, tip };
      });
  });
  const wins = [...new Set(sideNames(results).map(winLabel))].map(sideCategory);
  const encoding = {
    x: quantitative('left', isFight(results[0]) ? 'Round in which the fight ends' : 'Rounds of fighting', ROUND_AXIS),
    x2: { field: 'right' },
    y: quantitative('from', 'Share of runs', PERCENT_AXIS),
    y2: { field: 'to' },
    color: categoryScale(categoriesIn(rows, [...wins, ...Object.values(OTHER_ENDINGS)])),
    tooltip: TOOLTIP,
  };
  const subtitle = `${context} The longest ${formatValue('win_rate', TAIL_CUTOFF)} may be left off.`;
  const view = panels(results.length, { mark: 'rect', encoding }, { independent: ['x', 'y'] });
  return buildChart('fight_length', 'How long it lasts', subtitle, rows, view);
}

const FATES = {
  down_rate: { label: 'goes down', colour: COLOURS.grey },
  death_rate: { label: 'dies', colour: COLOURS.purple },
};

function fatesChart(results: readonly PanelResult[], context: string): Chart {
  const rows = results.flatMap(({ combatants, summary, panel, panelOrder }) => {
    const perCombatant = combatants.map((row) => ({ ...row, label: `${row.side}: ${row.combatant}` }));
    const isCrowded = new Set(perCombatant.map(({ label }) => label)).size > MAX_COMBATANTS;
    return (isCrowded ? summary.map((row) => ({ ...row, label: row.subject })) : perCombatant)
      .flatMap(({ label, metric, ...rate }) => {
        if (metric !== 'down_rate' && metric !== 'death_rate') return [];
        const group = FATES[metric].label;
        const tip = `${label} ${group}: ${formatRate(rate)}`;
        return { panel, panelOrder, label, group, ...figureOf(rate), text: `${group} ${barText(rate)}`, tip };
      })
      .slice(0, Object.keys(FATES).length * MAX_BARS);
  });
  const bars = barsWithIntervals('Chance', FULL_PERCENT_AXIS, { groups: Object.values(FATES) });
  const subtitle = `${context} The dead count as down too. ${INTERVAL_LINES}`;
  const view = panels(results.length, bars, { independent: ['y'], height: { step: 14 } });
  return buildChart('fates', 'Who goes down, and who dies', subtitle, rows, view);
}

const stepRows = (results: readonly PanelResult[], metric: string) =>
  results.flatMap(({ steps, panel, panelOrder }) =>
    steps
      .filter((row) => row.metric === metric)
      .map((row) => {
        const text = row.value === 0 ? formatRate(row) : formatPercent(row.value);
        return { panel, panelOrder, label: row.step, ...figureOf(row), text, tip: `${row.step}: ${formatRate(row)}` };
      }),
  );

function attritionChart(results: readonly PanelResult[], context: string): Chart {
  const bars = barsWithIntervals("Share of the party's full HP left", FULL_PERCENT_AXIS);
  const subtitle = `${context} A party that has fallen keeps counting as it was. ${INTERVAL_LINES}`;
  const rows = stepRows(results, 'hp_left_share');
  const view = panels(results.length, bars, { independent: ['y'], height: { step: 22 } });
  return buildChart('attrition', 'Attrition, step by step', subtitle, rows, view);
}

function endingsChart(results: readonly PanelResult[], context: string): Chart {
  const bars = barsWithIntervals('Share of all parties that get no further', PERCENT_AXIS, { colour: COLOURS.purple });
  const all = stepRows(results, 'end_rate');
  const withLosses = all.filter(({ label }) => all.some((row) => row.label === label && row.value > 0));
  const rows = withLosses.length > 0 ? withLosses : all;
  const omission = rows.length < all.length && 'Steps at which none fell are left out.';
  const subtitle = sentences(context, omission, INTERVAL_LINES);
  return buildChart(
    'endings',
    'Where parties fall',
    subtitle,
    rows,
    panels(results.length, bars, { independent: ['y'], height: { step: 22 } }),
  );
}
