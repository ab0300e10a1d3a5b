import { labelOf } from '../../analysis/summary.js';
import { type Goal, spans, type Tried, type Tuning } from '../../analysis/tune/tune.js';
import { plural } from '../../engine/narrator.js';
import { isShare } from '../../scenario/metrics.js';
import type { Axis } from '../../scenario/ranges.js';
import type { Case } from '../../scenario/scenario.js';
import type { Estimate } from '../../stats/intervals.js';
import { assumptionsOf, groundsOf, INTERVAL_NOTE, seedWords, timeoutWarning } from '../assumptions.js';
import { curveChart, heatMap, type Plot } from '../axis-charts.js';
import type { Block, Chart, CsvTable, Report } from '../report.js';
import { SUMMARY_COLUMNS, summaryCells, valueCells } from '../tables.js';
import {
  briefSettingsOf,
  caseNamer,
  count,
  figure,
  firstFew,
  metricWords,
  type Namer,
  plainValue,
  settingsOf,
} from '../words.js';

const MOST_OTHERS = 10;
/** Of more lines of expect than this, only the worst few are printed. */
const [MOST_LINES, WORST_LINES] = [12, 5];
const MOST_RIVALS = 5;
const MOST_WARNINGS = 5;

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
    warnings: tunings.flatMap(({ best }) => timeoutsOf(axes, best, nameOf)),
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

function timeoutsOf(axes: readonly Axis[], { cases, values, timeoutRates }: Tried, nameOf: Namer): string[] {
  const all = cases.flatMap((played, at) =>
    timeoutWarning(`${nameOf(played)}, ${settingsOf(axes, values)}`, timeoutRates[at], played),
  );
  const more = all.length - MOST_WARNINGS;
  return more > 0 ? [...all.slice(0, MOST_WARNINGS), `Fights run out of rounds in ${count(more)} more, too.`] : all;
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

function towardTarget(axes: readonly Axis[], tuning: Tuning): Block[] {
  const { goals, tried, best, neighbours, rivals, met, isFar } = tuning;
  const [goal] = goals;
  const { metric } = goal;
  const [own] = best.figures;
  const result = `${settingsOf(axes, best.values)}, where the ${metricWords(metric)} is ${figure(metric.metric, own)}`;
  const nearest = rivals.toSorted((a, b) => a.miss - b.miss || 0);
  const shown = new Set([...neighbours, ...nearest.slice(0, MOST_RIVALS)]);
  const offOf = ({ low, high }: Estimate) => ({
    least: Math.max(low - goal.min, goal.min - high),
    most: Math.max(high - goal.min, goal.min - low),
  });
  const markOf = (each: Tried): string => {
    if (each === best) return met ? 'best' : 'nearest';
    const [other] = each.figures;
    return own && other && offOf(other).least <= offOf(own).most ? 'about as near' : '';
  };
  const isSpanned = spans(goal.min, tried);
  const failure = isSpanned ? `Nothing comes near ${rangeWords(goal)}` : `${rangeWords(goal)} is unreachable`;
  const gap = Math.abs((own?.value ?? 0) - goal.min);
  const off = isShare(metric.metric) ? `${Number((gap * 100).toPrecision(2))} points` : Number(gap.toPrecision(2));
  const advice = isSpanned
    ? 'One step jumps past the target. Vary something finer as well, such as HP.'
    : 'Widen the range, or vary something else as well.';
  return [
    {
      headline: met
        ? `Closest to ${rangeWords(goal)}: ${result}.`
        : `${failure} with these values. The nearest is ${result}.`,
    },
    {
      head: [...axes.map(({ path }) => path), metricWords(metric), ''],
      rows: tried
        .filter((each) => shown.has(each))
        .map((each) => [...each.values, figure(metric.metric, each.figures[0]), markOf(each)]),
      labels: axes.length,
    },
    ...(met ? [] : [{ text: `${isFar && own ? `That is ${off} off. ` : ''}${advice}` }]),
  ];
}

function withinRanges(axes: readonly Axis[], { goals, tried, best, neighbours, met }: Tuning, nameOf: Namer): Block[] {
  const labelFor = (goal: Goal): string => `${nameOf(best.cases[goal.inCase])}: ${goal.metric.name}`;
  const worstFirst = ({ misses }: Tried): number[] => [...goals.keys()].sort((a, b) => misses[b] - misses[a] || 0);
  const missedBy = (each: Tried): string[] =>
    worstFirst(each)
      .filter((at) => !standing(goals[at], each.figures[at]).startsWith('met'))
      .map((at) => `${labelFor(goals[at])} is ${figure(goals[at].metric.metric, each.figures[at])}`);
  const isLong = goals.length > MOST_LINES;
  const lines = isLong ? worstFirst(best).slice(0, WORST_LINES) : [...goals.keys()];
  const all = `${count(goals.length)} lines`;
  const tally = met ? `It meets all ${all}` : `It misses ${count(missedBy(best).length)} of ${all}`;
  const isSure = goals.every((goal, at) => isSurelyInside(goal, best.figures[at]));
  const others = tried.filter(
    (each) => each !== best && goals.every((goal, at) => isSurelyInside(goal, each.figures[at])),
  );
  const named = others.map(({ values }) => briefSettingsOf(axes, values));
  const setting = settingsOf(axes, best.values);
  return [
    {
      headline: met
        ? `${setting} meets every line of expect, with the most room to spare.${isSure ? '' : ' That room is within noise: more --runs would settle it.'}`
        : `No candidate meets every line of expect. The nearest is ${setting}.`,
    },
    ...(isLong ? [{ text: `${tally}. These are its worst ${WORST_LINES}; tune.csv has the rest.` }] : []),
    {
      head: ['', 'Expected', 'It is', ''],
      rows: lines.map((at) => [
        labelFor(goals[at]),
        rangeWords(goals[at]),
        figure(goals[at].metric.metric, best.figures[at]),
        standing(goals[at], best.figures[at]),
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
      ? [{ text: `Others that met them all in the search: ${firstFew(named, MOST_OTHERS).join('; ')}.` }]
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
    const chosen = [...new Set(tunings.map(({ best }) => briefSettingsOf(axes, best.values)))].join('; ');
    const called = tunings.every(({ met }) => met) ? 'Best' : 'Nearest';
    const which = plots.length === 1 ? `, ${plots[0].name}` : '';
    const about = `${firstBest.cases[0].scenario}${which}. ${called}: ${chosen}. Far candidates get fewer runs.`;
    const file = index === 0 ? 'tune' : `tune_${index + 1}`;
    return (drawn.length === 1 ? curveChart : heatMap)(file, drawn, plots, about);
  });
}
