import { findSummaryRow } from '../../analysis/metrics/summary.js';
import type { RunResult } from '../../analysis/run/run.js';
import { regularMembers, sidesOf } from '../../scenario/encounter.js';
import { FIGHT_SUBJECT } from '../../scenario/metrics.js';
import { READERS } from '../../systems/all-readers.js';
import {
  bandLayer,
  barsWithIntervals,
  buildChart,
  CHART_WIDTH,
  COLOURS,
  FULL_PERCENT_AXIS,
  nominal,
  PALETTE,
  PERCENT_AXIS,
  panels,
  quantitative,
  ROUND_AXIS,
  seriesStyle,
  TAIL_CUTOFF,
  TOOLTIP,
} from '../charts/chart.js';
import type { Chart } from '../model/report.js';
import { describeRuns } from '../sections/assumptions.js';
import { formatCompact, formatCount, formatPercent, formatRate } from '../text/format.js';
import { displayNamer } from '../text/paths.js';

const MAX_PANELS = 6;
const MAX_BARS = 40;

type PanelResult = RunResult & { panel: string; panelOrder: number };

export function runCharts(results: readonly RunResult[]): Chart[] {
  const nameOf = displayNamer(results.map(({ matchup }) => matchup));
  const all = results.map((result, panelOrder) => ({ ...result, panel: nameOf(result.matchup), panelOrder }));
  const shown = all.slice(0, MAX_PANELS);
  const contextFor = (charted: readonly PanelResult[]): string => {
    const truncation =
      charted.length < all.length ? `, the first ${charted.length} of ${formatCount(all.length)} results` : '';
    return `${all[0].matchup.scenario}${all.length === 1 ? `, ${all[0].panel}` : truncation}; ${describeRuns(charted)}.`;
  };
  const isAdventure = all[0].matchup.encounter.kind === 'adventure';
  const bars = all.slice(0, MAX_BARS);
  return [
    winRatesChart(bars, contextFor(bars), isAdventure),
    ...(isAdventure
      ? [attritionChart(shown, contextFor(shown)), endingsChart(shown, contextFor(shown))]
      : [
          byRoundChart(shown, contextFor(shown), 'cumulative_damage'),
          byRoundChart(shown, contextFor(shown), 'hp_left'),
        ]),
    fightLengthChart(shown, contextFor(shown), isAdventure),
    casualtiesChart(shown, contextFor(shown)),
  ];
}

const sideNames = (results: readonly PanelResult[]): string[] => [
  ...new Set(results.flatMap(({ matchup }) => sidesOf(matchup.encounter).map(({ name }) => name))),
];

function winRatesChart(results: readonly PanelResult[], context: string, isAdventure: boolean): Chart {
  const rows = results.flatMap(({ summary, panel }) =>
    summary
      .filter(({ metric }) => metric === 'win_rate')
      .map(({ subject, value, low, high }) => ({
        label: panel,
        group: subject,
        value,
        low,
        high,
        text: `${isAdventure ? '' : `${subject} `}${formatCompact('win_rate', { value, low, high })}`,
        tip: `${panel}, ${subject}: ${formatRate({ value, low, high })}`,
      })),
  );
  const title = isAdventure ? 'Chance to finish' : 'Chance to win';
  return buildChart(
    'win_rates',
    isAdventure ? 'Who finishes' : 'Who wins',
    `${context} Lines are 95% intervals.`,
    rows,
    {
      width: CHART_WIDTH,
      height: { step: results.length > 6 ? 18 : 28 },
      ...barsWithIntervals(title, FULL_PERCENT_AXIS, sideNames(results)),
    },
  );
}

function byRoundChart(
  results: readonly PanelResult[],
  context: string,
  metric: 'cumulative_damage' | 'hp_left',
): Chart {
  const rows = results.flatMap(({ curves, matchup, panel, panelOrder }) => {
    const start = sidesOf(matchup.encounter).flatMap((side) => {
      // A side whose HP is rolled has no single value for round 0.
      if (metric === 'hp_left' && regularMembers(side).some(({ sheet }) => sheet.hpDice)) return [];
      const mean =
        metric === 'hp_left' ? regularMembers(side).reduce((sum, member) => sum + member.count * member.startHp, 0) : 0;
      return { side: side.name, round: 0, mean, p5: mean, p25: mean, p75: mean, p95: mean };
    });
    return [...start, ...curves.filter((row) => row.metric === metric && row.still_going >= TAIL_CUTOFF)].map(
      ({ side, round, mean, p5, p25, p75, p95 }) => ({
        panel,
        panelOrder,
        series: side,
        round,
        mean,
        p5,
        p25,
        p75,
        p95,
        tip: `${side}, round ${round}: mean ${mean.toFixed(1)}; 9 fights in 10 from ${p5} to ${p95}`,
      }),
    );
  });
  const health = [...new Set(results.map(({ matchup }) => READERS[matchup.system].health))].join(' or ');
  const axis = metric === 'hp_left' ? `${health} left` : 'Damage dealt so far';
  const sides = sideNames(results);
  const y = (field: string) => quantitative(field, axis, { axis: { format: ',d', tickMinStep: 1, tickCount: 6 } });
  const view = {
    encoding: { x: quantitative('round', 'End of round', ROUND_AXIS), tooltip: TOOLTIP },
    layer: [
      bandLayer(y('p5'), 'p95', sides, 0.08),
      bandLayer(y('p25'), 'p75', sides, 0.2),
      { mark: { type: 'line', strokeWidth: 2.5 }, encoding: { y: y('mean'), ...seriesStyle(sides) } },
      {
        mark: { type: 'point', filled: true, opacity: 0 },
        encoding: { y: y('mean'), color: seriesStyle(sides).color },
      },
    ],
  };
  const legendNote =
    'Lines are means; the bands hold half of all fights and 9 in 10. A finished fight keeps its final value.';
  return buildChart(
    metric,
    metric === 'hp_left' ? `${health} left, by round` : 'Damage dealt, by round',
    `${context} ${legendNote}`,
    rows,
    panels(results.length, view, ['x', 'y']),
  );
}

function fightLengthChart(results: readonly PanelResult[], context: string, isAdventure: boolean): Chart {
  const winLabels = sideNames(results).map((name) => (isAdventure ? 'finished' : `${name} won`));
  const outcomeLabels = { loss: 'not finished', draw: 'draw', timeout: 'timeout' };
  const rows = results.flatMap(({ lengths, summary, matchup, panel, panelOrder }) => {
    let lastRound = findSummaryRow(summary, FIGHT_SUBJECT, 'rounds_p95')?.value ?? 0;
    while (lengths.reduce((sum, row) => sum + (row.rounds > lastRound ? row.value : 0), 0) >= TAIL_CUTOFF)
      lastRound = Math.ceil(lastRound * 1.02 + 0.5);
    const stackHeights = new Map<number, number>();
    return lengths
      .filter(({ rounds }) => rounds <= lastRound)
      .map((row) => {
        const ending =
          row.outcome === 'win' ? (isAdventure ? winLabels[0] : `${row.winner} won`) : outcomeLabels[row.outcome];
        const from = stackHeights.get(row.rounds) ?? 0;
        stackHeights.set(row.rounds, from + row.value);
        const halfWidth = Math.max(0.42, Math.min(lastRound, matchup.encounter.maxRounds) / 400);
        return {
          panel,
          panelOrder,
          ending,
          left: row.rounds - halfWidth,
          right: row.rounds + halfWidth,
          from,
          to: from + row.value,
          tip: `${ending} in round ${row.rounds}: ${formatRate(row)}`,
        };
      });
  });
  const colours = new Map([
    ...winLabels.map((name, index) => [name, PALETTE[index]] as const),
    [outcomeLabels.loss, COLOURS.purple],
    [outcomeLabels.draw, COLOURS.orange],
    [outcomeLabels.timeout, COLOURS.grey],
  ]);
  const usedColours = [...colours].filter(([name]) => rows.some(({ ending }) => ending === name));
  const view = {
    mark: 'rect',
    encoding: {
      x: quantitative('left', isAdventure ? 'Rounds of fighting' : 'Round in which the fight ends', ROUND_AXIS),
      x2: { field: 'right' },
      y: quantitative('from', 'Share of runs', PERCENT_AXIS),
      y2: { field: 'to' },
      color: nominal('ending', {
        scale: { domain: usedColours.map(([name]) => name), range: usedColours.map(([, colour]) => colour) },
      }),
      tooltip: TOOLTIP,
    },
  };
  return buildChart(
    'fight_length',
    'How long it lasts',
    `${context} The longest 0.5% may be left off.`,
    rows,
    panels(results.length, view, ['x', 'y']),
  );
}

function casualtiesChart(results: readonly PanelResult[], context: string): Chart {
  const groups = { down_rate: 'goes down', death_rate: 'dies' };
  const rows = results.flatMap(({ combatants, summary, panel, panelOrder }) => {
    const perCombatant = combatants.map((row) => ({ ...row, label: `${row.side}: ${row.combatant}` }));
    const isCrowded = new Set(perCombatant.map(({ label }) => label)).size > 16;
    return (isCrowded ? summary.map((row) => ({ ...row, label: row.subject })) : perCombatant)
      .flatMap(({ label, metric, value, low, high }) => {
        if (metric !== 'down_rate' && metric !== 'death_rate') return [];
        const text = value === 0 || value === 1 ? formatRate({ value, low, high }) : formatPercent(value);
        return {
          panel,
          panelOrder,
          label,
          group: groups[metric],
          value,
          low,
          high,
          text: `${groups[metric]} ${text}`,
          tip: `${label} ${groups[metric]}: ${formatRate({ value, low, high })}`,
        };
      })
      .slice(0, 2 * MAX_BARS);
  });
  const view = barsWithIntervals('Chance', FULL_PERCENT_AXIS, Object.values(groups), [COLOURS.grey, COLOURS.purple]);
  return buildChart(
    'fates',
    'Who goes down, and who dies',
    `${context} The dead count as down too. Lines are 95% intervals.`,
    rows,
    panels(results.length, view, ['y'], { step: 14 }),
  );
}

function stepRows(results: readonly PanelResult[], metric: string) {
  return results.flatMap(({ steps, panel, panelOrder }) =>
    steps
      .filter((row) => row.metric === metric)
      .map(({ step, value, low, high }) => ({
        panel,
        panelOrder,
        label: step,
        value,
        low,
        high,
        text: value === 0 ? formatRate({ value, low, high }) : formatPercent(value),
        tip: `${step}: ${formatRate({ value, low, high })}`,
      })),
  );
}

function attritionChart(results: readonly PanelResult[], context: string): Chart {
  const view = barsWithIntervals("Share of the party's full HP left", FULL_PERCENT_AXIS);
  const legendNote = 'A party that has fallen keeps counting as it was. Lines are 95% intervals.';
  return buildChart(
    'attrition',
    'Attrition, step by step',
    `${context} ${legendNote}`,
    stepRows(results, 'hp_left_share'),
    panels(results.length, view, ['y'], { step: 22 }),
  );
}

function endingsChart(results: readonly PanelResult[], context: string): Chart {
  const view = barsWithIntervals('Share of all parties that get no further', PERCENT_AXIS, [], [COLOURS.purple]);
  const all = stepRows(results, 'end_rate');
  const withLosses = all.filter(({ label }) => all.some((row) => row.label === label && row.value > 0));
  const note = withLosses.length > 0 && withLosses.length < all.length ? ' Steps at which none fell are left out.' : '';
  return buildChart(
    'endings',
    'Where parties fall',
    `${context}${note} Lines are 95% intervals.`,
    withLosses.length > 0 ? withLosses : all,
    panels(results.length, view, ['y'], { step: 22 }),
  );
}
