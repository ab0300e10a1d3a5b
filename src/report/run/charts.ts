import type { RunResult } from '../../analysis/run/run.js';
import { figureOf } from '../../analysis/summary.js';
import { regulars, sidesOf } from '../../scenario/encounter.js';
import { FIGHT } from '../../scenario/metrics.js';
import { READERS } from '../../systems/all-readers.js';
import { runsWords } from '../assumptions.js';
import {
  band,
  barsWithIntervals,
  COLOURS,
  chart,
  names,
  PALETTE,
  PERCENT_AXIS,
  panels,
  quantity,
  RARE,
  ROUND_AXIS,
  seriesStyle,
  TIP,
  WHOLE_SHARE,
  WIDTH,
} from '../chart.js';
import type { Chart } from '../report.js';
import { plainNamer } from '../settings.js';
import { bareFigure, count, percent, rate } from '../words.js';

const MOST_PANELS = 6;
const MOST_BARS = 40;

type Named = RunResult & { panel: string; panelOrder: number };

export function runCharts(results: readonly RunResult[]): Chart[] {
  const nameOf = plainNamer(results.map(({ played }) => played));
  const all = results.map((result, panelOrder) => ({ ...result, panel: nameOf(result.played), panelOrder }));
  const shown = all.slice(0, MOST_PANELS);
  const about = (some: readonly Named[]): string => {
    const cut = some.length < all.length ? `, the first ${some.length} of ${count(all.length)} results` : '';
    return `${all[0].played.scenario}${all.length === 1 ? `, ${all[0].panel}` : cut}; ${runsWords(some)}.`;
  };
  const isAdventure = all[0].played.encounter.kind === 'adventure';
  const bars = all.slice(0, MOST_BARS);
  return [
    winRates(bars, about(bars), isAdventure),
    ...(isAdventure
      ? [attrition(shown, about(shown)), endings(shown, about(shown))]
      : [curve(shown, about(shown), 'cumulative_damage'), curve(shown, about(shown), 'hp_left')]),
    fightLength(shown, about(shown), isAdventure),
    fates(shown, about(shown)),
  ];
}

const sideNames = (results: readonly Named[]): string[] => [
  ...new Set(results.flatMap(({ played }) => sidesOf(played.encounter).map(({ name }) => name))),
];

function winRates(results: readonly Named[], about: string, isAdventure: boolean): Chart {
  const rows = results.flatMap(({ summary, panel }) =>
    summary
      .filter(({ metric }) => metric === 'win_rate')
      .map(({ subject, value, low, high }) => ({
        label: panel,
        group: subject,
        value,
        low,
        high,
        text: `${isAdventure ? '' : `${subject} `}${bareFigure('win_rate', { value, low, high })}`,
        tip: `${panel}, ${subject}: ${rate({ value, low, high })}`,
      })),
  );
  const title = isAdventure ? 'Chance to finish' : 'Chance to win';
  return chart('win_rates', isAdventure ? 'Who finishes' : 'Who wins', `${about} Lines are 95% intervals.`, rows, {
    width: WIDTH,
    height: { step: results.length > 6 ? 18 : 28 },
    ...barsWithIntervals(title, WHOLE_SHARE, sideNames(results)),
  });
}

function curve(results: readonly Named[], about: string, metric: 'cumulative_damage' | 'hp_left'): Chart {
  const rows = results.flatMap(({ curves, played, panel, panelOrder }) => {
    const start = sidesOf(played.encounter).flatMap((side) => {
      // Rolled HP have no one starting point.
      if (metric === 'hp_left' && regulars(side).some(({ sheet }) => sheet.hpDice)) return [];
      const mean =
        metric === 'hp_left' ? regulars(side).reduce((sum, member) => sum + member.count * member.startHp, 0) : 0;
      return { side: side.name, round: 0, mean, p5: mean, p25: mean, p75: mean, p95: mean };
    });
    return [...start, ...curves.filter((row) => row.metric === metric && row.still_going >= RARE)].map(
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
  const health = [...new Set(results.map(({ played }) => READERS[played.system].health))].join(' or ');
  const axis = metric === 'hp_left' ? `${health} left` : 'Damage dealt so far';
  const sides = sideNames(results);
  const y = (field: string) => quantity(field, axis, { axis: { format: ',d', tickMinStep: 1, tickCount: 6 } });
  const view = {
    encoding: { x: quantity('round', 'End of round', ROUND_AXIS), tooltip: TIP },
    layer: [
      band(y('p5'), 'p95', sides, 0.08),
      band(y('p25'), 'p75', sides, 0.2),
      { mark: { type: 'line', strokeWidth: 2.5 }, encoding: { y: y('mean'), ...seriesStyle(sides) } },
      {
        mark: { type: 'point', filled: true, opacity: 0 },
        encoding: { y: y('mean'), color: seriesStyle(sides).color },
      },
    ],
  };
  const key = 'Lines are means; the bands hold half of all fights and 9 in 10. A finished fight keeps its final value.';
  return chart(
    metric,
    metric === 'hp_left' ? `${health} left, by round` : 'Damage dealt, by round',
    `${about} ${key}`,
    rows,
    panels(results.length, view, ['x', 'y']),
  );
}

function fightLength(results: readonly Named[], about: string, isAdventure: boolean): Chart {
  const winners = sideNames(results).map((name) => (isAdventure ? 'finished' : `${name} won`));
  const others = { loss: 'not finished', draw: 'draw', timeout: 'timeout' };
  const rows = results.flatMap(({ lengths, summary, played, panel, panelOrder }) => {
    let last = figureOf(summary, FIGHT, 'rounds_p95')?.value ?? 0;
    while (lengths.reduce((sum, row) => sum + (row.rounds > last ? row.value : 0), 0) >= RARE)
      last = Math.ceil(last * 1.02 + 0.5);
    const below = new Map<number, number>();
    return lengths
      .filter(({ rounds }) => rounds <= last)
      .map((row) => {
        const ending = row.outcome === 'win' ? (isAdventure ? winners[0] : `${row.winner} won`) : others[row.outcome];
        const from = below.get(row.rounds) ?? 0;
        below.set(row.rounds, from + row.value);
        const half = Math.max(0.42, Math.min(last, played.encounter.maxRounds) / 400);
        return {
          panel,
          panelOrder,
          ending,
          left: row.rounds - half,
          right: row.rounds + half,
          from,
          to: from + row.value,
          tip: `${ending} in round ${row.rounds}: ${rate(row)}`,
        };
      });
  });
  const colours = new Map([
    ...winners.map((name, at) => [name, PALETTE[at]] as const),
    [others.loss, COLOURS.purple],
    [others.draw, COLOURS.orange],
    [others.timeout, COLOURS.grey],
  ]);
  const seen = [...colours].filter(([name]) => rows.some(({ ending }) => ending === name));
  const view = {
    mark: 'rect',
    encoding: {
      x: quantity('left', isAdventure ? 'Rounds of fighting' : 'Round in which the fight ends', ROUND_AXIS),
      x2: { field: 'right' },
      y: quantity('from', 'Share of runs', PERCENT_AXIS),
      y2: { field: 'to' },
      color: names('ending', {
        scale: { domain: seen.map(([name]) => name), range: seen.map(([, colour]) => colour) },
      }),
      tooltip: TIP,
    },
  };
  return chart(
    'fight_length',
    'How long it lasts',
    `${about} The longest 0.5% may be left off.`,
    rows,
    panels(results.length, view, ['x', 'y']),
  );
}

function fates(results: readonly Named[], about: string): Chart {
  const groups = { down_rate: 'goes down', death_rate: 'dies' };
  const rows = results.flatMap(({ combatants, summary, panel, panelOrder }) => {
    const each = combatants.map((row) => ({ ...row, label: `${row.side}: ${row.combatant}` }));
    const crowded = new Set(each.map(({ label }) => label)).size > 16;
    return (crowded ? summary.map((row) => ({ ...row, label: row.subject })) : each)
      .flatMap(({ label, metric, value, low, high }) => {
        if (metric !== 'down_rate' && metric !== 'death_rate') return [];
        const text = value === 0 || value === 1 ? rate({ value, low, high }) : percent(value);
        return {
          panel,
          panelOrder,
          label,
          group: groups[metric],
          value,
          low,
          high,
          text: `${groups[metric]} ${text}`,
          tip: `${label} ${groups[metric]}: ${rate({ value, low, high })}`,
        };
      })
      .slice(0, 2 * MOST_BARS);
  });
  const view = barsWithIntervals('Chance', WHOLE_SHARE, Object.values(groups), [COLOURS.grey, COLOURS.purple]);
  return chart(
    'fates',
    'Who goes down, and who dies',
    `${about} The dead count as down too. Lines are 95% intervals.`,
    rows,
    panels(results.length, view, ['y'], { step: 14 }),
  );
}

function stepChart(results: readonly Named[], metric: string) {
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
        text: value === 0 ? rate({ value, low, high }) : percent(value),
        tip: `${step}: ${rate({ value, low, high })}`,
      })),
  );
}

function attrition(results: readonly Named[], about: string): Chart {
  const view = barsWithIntervals("Share of the party's full HP left", WHOLE_SHARE);
  const key = 'A party that has fallen keeps counting as it was. Lines are 95% intervals.';
  return chart(
    'attrition',
    'Attrition, step by step',
    `${about} ${key}`,
    stepChart(results, 'hp_left_share'),
    panels(results.length, view, ['y'], { step: 22 }),
  );
}

function endings(results: readonly Named[], about: string): Chart {
  const view = barsWithIntervals('Share of all parties that get no further', PERCENT_AXIS, [], [COLOURS.purple]);
  const all = stepChart(results, 'end_rate');
  const deadly = all.filter(({ label }) => all.some((row) => row.label === label && row.value > 0));
  const note = deadly.length > 0 && deadly.length < all.length ? ' Steps at which none fell are left out.' : '';
  return chart(
    'endings',
    'Where parties fall',
    `${about}${note} Lines are 95% intervals.`,
    deadly.length > 0 ? deadly : all,
    panels(results.length, view, ['y'], { step: 22 }),
  );
}
