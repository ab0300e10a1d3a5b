import { labelOf } from '../../analysis/summary.js';
import type { Goal, Tried, Tuning } from '../../analysis/tune/tune.js';
import { plural } from '../../engine/narrator.js';
import type { Axis } from '../../scenario/ranges.js';
import type { Case } from '../../scenario/scenario.js';
import type { Estimate } from '../../stats/intervals.js';
import { assumptionsOf, groundsOf, INTERVAL_NOTE, seedWords, timeoutWarning } from '../assumptions.js';
import { curveChart, heatMap, type Plot } from '../axis-charts.js';
import type { Block, Chart, CsvTable, Report } from '../report.js';
import { SUMMARY_COLUMNS, summaryCells, valueCells } from '../tables.js';
import { caseNamer, figure, firstFew, listed, metricWords, type Namer, plainValue, settingsOf } from '../words.js';

const MOST_OTHERS = 10;

/** `idle` are the cases that the paths do not touch. */
export function tuneReport(axes: readonly Axis[], tunings: readonly Tuning[], idle: readonly Case[]): Report {
  const cases = tunings.flatMap(({ best }) => best.cases);
  const nameOf = caseNamer([...cases, ...idle]);
  const paths = axes.map(({ path }) => path);
  const { scenario } = cases[0];
  return {
    title: scenario,
    answer: [
      ...tunings.flatMap((tuning) => [
        { heading: tuning.kind === 'target' ? `${scenario}: ${nameOf(tuning.best.cases[0])}` : scenario },
        ...section(axes, tuning, nameOf),
      ]),
      ...idle.map((played) => ({ text: `${nameOf(played)} is left out: what is varied changes nothing there.` })),
    ],
    details: groundsOf(cases),
    warnings: tunings.flatMap(({ best }) =>
      best.cases.flatMap((played, at) =>
        timeoutWarning(`${nameOf(played)}, ${settingsOf(axes, best.values)}`, best.timeoutRates[at], played),
      ),
    ),
    tables: [tuneTable(paths, tunings)],
    charts: chartsOf(axes, tunings, nameOf),
    json: tunings.map(({ met, best, neighbours, goals }) => {
      const described = (tried: Tried) => ({
        values: Object.fromEntries(paths.map((path, at) => [path, tried.values[at]])),
        runs: tried.runs,
        figures: figuresOf(tried, goals),
      });
      return { met, best: described(best), neighbours: neighbours.filter((each) => each !== best).map(described) };
    }),
  };
}

const figuresOf = ({ cases, figures }: Tried, goals: readonly Goal[]) =>
  goals.flatMap(({ inCase, metric: { subject, metric } }, at) => {
    const own = figures[at];
    return own ? [{ ...labelOf(cases[inCase]), subject, metric, ...own }] : [];
  });

const tuneTable = (paths: readonly string[], tunings: readonly Tuning[]): CsvTable => ({
  name: 'tune',
  columns: [...SUMMARY_COLUMNS, ...paths, 'confirmed', 'best'],
  rows: tunings.flatMap(({ tried, goals, best }) =>
    tried.flatMap((each) =>
      figuresOf(each, goals).map((row) => [
        ...summaryCells({ ...row, runs: each.runs }),
        ...valueCells(each.values),
        each.confirmed,
        each === best,
      ]),
    ),
  ),
});

function rangeWords({ metric: { metric }, min, max }: Goal): string {
  const [from, to] = [min, max].map((bound) => plainValue(metric, bound));
  if (min === max) return from;
  return min === -Infinity ? `at most ${to}` : max === Infinity ? `at least ${from}` : `${from} to ${to}`;
}

const isSurelyInside = ({ min, max }: Goal, own: Estimate | undefined): boolean =>
  own !== undefined && own.low >= min && own.high <= max;

function standing(goal: Goal, own: Estimate | undefined): string {
  if (isSurelyInside(goal, own)) return 'met';
  if (own === undefined || own.high < goal.min || own.low > goal.max) return 'missed';
  return own.value >= goal.min && own.value <= goal.max
    ? 'met, within noise of its limit'
    : 'missed, within noise of its limit';
}

function section(axes: readonly Axis[], tuning: Tuning, nameOf: Namer): Block[] {
  const { tried, best } = tuning;
  const fresh = `${plural(best.runs, 'fresh run')} each, ${seedWords(best.cases)}`;
  return [
    ...(tuning.kind === 'target' ? towardTarget(axes, tuning) : withinRanges(axes, tuning, nameOf)),
    ...assumptionsOf(best.cases),
    { text: `Tried ${plural(tried.length, 'candidate')}. The figures above are from ${fresh}; ${INTERVAL_NOTE}` },
  ];
}

function towardTarget(axes: readonly Axis[], { goals: [goal], best, neighbours, met }: Tuning): Block[] {
  const { metric } = goal;
  const level = figure(metric.metric, best.figures[0]);
  const result = `${settingsOf(axes, best.values)}, where the ${metricWords(metric)} is ${level}`;
  const rival = neighbours.find((each) => each.miss < best.miss);
  return [
    {
      headline: met
        ? `Closest to ${rangeWords(goal)}: ${result}.`
        : `${rangeWords(goal)} is unreachable with these values. The nearest is ${result}.`,
    },
    {
      head: [...axes.map(({ path }) => path), metricWords(metric), ''],
      rows: neighbours.map((each) => [
        ...each.values,
        figure(metric.metric, each.figures[0]),
        each === best ? 'best' : '',
      ]),
      labels: axes.length,
    },
    ...(rival
      ? [{ text: `${settingsOf(axes, rival.values)} came closer on the fresh runs, so the two are about as good.` }]
      : []),
    ...(met ? [] : [{ text: 'Widen the range, or vary something else as well.' }]),
  ];
}

function withinRanges(axes: readonly Axis[], { goals, tried, best, neighbours, met }: Tuning, nameOf: Namer): Block[] {
  const labelFor = (goal: Goal): string => `${nameOf(best.cases[goal.inCase])}: ${goal.metric.name}`;
  const missedBy = ({ figures }: Tried): string[] =>
    goals.flatMap((goal, at) =>
      standing(goal, figures[at]).startsWith('met')
        ? []
        : `${labelFor(goal)} is ${figure(goal.metric.metric, figures[at])}`,
    );
  const others = tried.filter(
    (each) => each !== best && goals.every((goal, at) => isSurelyInside(goal, each.figures[at])),
  );
  const named = others.map(({ values }) => values.join(' with '));
  const setting = settingsOf(axes, best.values);
  return [
    {
      headline: met
        ? `${setting} meets every line of expect, with the most room to spare.`
        : `No candidate meets every line of expect. The nearest is ${setting}.`,
    },
    {
      head: ['', 'Expected', 'It is', ''],
      rows: goals.map((goal, at) => [
        labelFor(goal),
        rangeWords(goal),
        figure(goal.metric.metric, best.figures[at]),
        standing(goal, best.figures[at]),
      ]),
    },
    ...neighbours
      .filter((each) => each !== best)
      .map((each) => {
        const missed = missedBy(each);
        const verdict = missed.length === 0 ? 'meets them all too' : `misses ${missed.length}: ${missed[0]}`;
        return { text: `Beside it, ${settingsOf(axes, each.values)} ${verdict}.` };
      }),
    ...(others.length > 0
      ? [{ text: `Others that met them all in the search: ${listed(firstFew(named, MOST_OTHERS))}.` }]
      : []),
  ];
}

/** With more than two paths, the first two are drawn and the others held at their best. */
function chartsOf(axes: readonly Axis[], tunings: readonly Tuning[], nameOf: Namer): Chart[] {
  const drawn = axes.slice(0, 2);
  const [{ goals, best: firstBest }] = tunings;
  const metrics = [...new Set(goals.map(({ metric }) => metric.name))].slice(0, 4);
  return metrics.map((name, index) => {
    const plots = tunings.flatMap(({ goals: own, tried, best }) =>
      own.flatMap(({ metric, inCase, min, max }, at): Plot[] => {
        if (metric.name !== name) return [];
        const held = tried.filter(({ values }) =>
          values.every((value, axis) => axis < 2 || value === best.values[axis]),
        );
        return [
          {
            name: nameOf(best.cases[inCase]),
            metric,
            limits: { min, max },
            points: held.map(({ values, figures }) => ({ values, figure: figures[at] })),
          },
        ];
      }),
    );
    const chosen = tunings.map(({ best }) => best.values.join(' with ')).join(' and ');
    const which = plots.length === 1 ? `, ${plots[0].name}` : '';
    const about = `${firstBest.cases[0].scenario}${which}. Best: ${chosen}. Far candidates get fewer runs.`;
    const file = index === 0 ? 'tune' : `tune_${index + 1}`;
    return (drawn.length === 1 ? curveChart : heatMap)(file, drawn, plots, about);
  });
}
