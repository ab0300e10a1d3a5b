import { labelOf } from '../../analysis/summary.js';
import { type Goal, spans, type Tried, type Tuning } from '../../analysis/tune/tune.js';
import { plural } from '../../engine/narrator.js';
import { isShare } from '../../scenario/metrics.js';
import type { Axis } from '../../scenario/ranges.js';
import type { Case } from '../../scenario/scenario.js';
import type { Estimate } from '../../stats/intervals.js';
import { assumptionsOf, INTERVAL_NOTE, seedWords, timeoutWarning } from '../assumptions.js';
import { curveChart, heatMap, type Plot } from '../axis-charts.js';
import { MOST_FIGURES, type PageParts, partsOf, withoutVerdict } from '../parts.js';
import type { Block, Chart, CsvTable, Report } from '../report.js';
import { AS_TYPED, IN_WORDS, plainNamer, type Wording } from '../settings.js';
import { SUMMARY_COLUMNS, summaryCells, valueCells } from '../tables.js';
import {
  capitalised,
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
  const plainNameOf = plainNamer([...cases, ...idle]);
  const charts = chartsOf(axes, tunings, plainNameOf);
  return {
    title: scenario,
    answer: [
      ...tunings.flatMap((tuning) => [
        { heading: tuning.kind === 'target' ? `${scenario}: ${nameOf(tuning.best.cases[0])}` : scenario },
        ...section(axes, tuning, nameOf, AS_TYPED),
      ]),
      ...leftOut(idle, nameOf),
    ],
    ...(tunings[0].kind === 'target' ? targetPage : expectPage)(axes, tunings, charts, plainNameOf, idle),
    warnings: tunings.flatMap(({ best }) => timeoutsOf(axes, best, nameOf)),
    tables: [tuneTable(paths, tunings)],
    charts,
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

const leftOut = (idle: readonly Case[], nameOf: Namer): Block[] =>
  idle.map((played) => ({ text: `${nameOf(played)} is left out: what is varied changes nothing there.` }));

function targetGist(axes: readonly Axis[], tunings: readonly Tuning[], nameOf: Namer): Block[] {
  const [goal] = tunings[0].goals;
  const aim = `the ${metricWords(goal.metric)}`;
  const target = rangeWords(goal);
  const settings = [...new Set(tunings.map(({ best }) => IN_WORDS.settings(axes, best.values)))];
  const hits = tunings.filter(({ met }) => met).length;
  const isAlone = tunings.length === 1;
  const headline = (): string => {
    if (hits === 0)
      return `Nothing that was tried brings ${aim} to ${target}.${isAlone ? ` It is nearest with ${settings[0]}.` : ''}`;
    if (hits < tunings.length)
      return `${capitalised(aim)} can be brought near ${target} in ${hits} of ${count(tunings.length)} results.`;
    return settings.length === 1
      ? `${capitalised(aim)} comes closest to ${target} with ${settings[0]}.`
      : `${capitalised(aim)} can be brought near ${target} in all ${count(tunings.length)} results, but not by the same values.`;
  };
  const figures = tunings.slice(0, MOST_FIGURES).map(({ best, met }) => ({
    label: isAlone ? capitalised(metricWords(goal.metric)) : nameOf(best.cases[0]),
    text: figure(goal.metric.metric, best.figures[0]),
    note: `${met ? 'With' : 'At the nearest, with'} ${IN_WORDS.settings(axes, best.values)}`,
  }));
  return [{ headline: headline() }, { figures: isAlone ? [...figures, { label: 'Target', text: target }] : figures }];
}

type PageMaker = (
  axes: readonly Axis[],
  tunings: readonly Tuning[],
  charts: readonly Chart[],
  nameOf: Namer,
  idle: readonly Case[],
) => PageParts;

const targetPage: PageMaker = (axes, tunings, [chart], nameOf, idle) => ({
  lead: [...targetGist(axes, tunings, nameOf), { chart }, ...leftOut(idle, nameOf)],
  details: partsOf(
    tunings.map((tuning) => ({
      played: tuning.best.cases[0],
      gist: targetGist(axes, [tuning], nameOf),
      sections: [
        { heading: 'The nearest values', isOpen: true },
        ...withoutVerdict(section(axes, tuning, nameOf, IN_WORDS)),
      ],
    })),
  ),
});

const expectPage: PageMaker = (axes, [tuning], [chart, ...charts], nameOf, idle) => {
  const { goals, best, met } = tuning;
  const setting = IN_WORDS.settings(axes, best.values);
  const bounds = goals.length === 1 ? 'its one bound' : `all ${count(goals.length)} of its bounds`;
  const isSure = goals.every((goal, at) => isSurelyInside(goal, best.figures[at]));
  const figureOf = (at: number, name = '') => ({
    label: capitalised(metricWords(goals[at].metric)),
    text: figure(goals[at].metric.metric, best.figures[at]),
    note: `${name}${rangeWords(goals[at])} is asked: ${standing(goals[at], best.figures[at])}`,
  });
  const headline = met
    ? `With ${setting}, the scenario keeps ${bounds}${isSure ? '' : ', though only within noise'}.`
    : `Nothing that was tried lets the scenario keep ${bounds}. It is nearest with ${setting}.`;
  const tightest = worstFirst(best).slice(0, MOST_FIGURES - 1);
  return {
    lead: [
      { headline },
      { figures: tightest.map((at) => figureOf(at, `In ${nameOf(best.cases[goals[at].inCase])}, `)) },
      { chart },
    ],
    details: [
      { heading: 'Bound by bound', isOpen: true },
      ...withoutVerdict(section(axes, tuning, nameOf, IN_WORDS)),
      ...leftOut(idle, nameOf),
      { heading: 'The other figures, value by value' },
      ...charts.map((each) => ({ chart: each })),
      ...partsOf(
        best.cases.map((played, place) => ({
          played,
          gist: [{ figures: goals.flatMap(({ inCase }, at) => (inCase === place ? figureOf(at) : [])) }],
          sections: [],
        })),
      ),
    ],
  };
};

const worstFirst = ({ misses }: Tried): number[] => [...misses.keys()].sort((a, b) => misses[b] - misses[a] || 0);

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

function section(axes: readonly Axis[], tuning: Tuning, nameOf: Namer, wording: Wording): Block[] {
  const { tried, best } = tuning;
  const fresh = `${plural(best.runs, 'fresh run')} each, ${seedWords(best.cases)}`;
  return [
    ...(tuning.kind === 'target' ? towardTarget(axes, tuning, wording) : withinRanges(axes, tuning, nameOf, wording)),
    ...assumptionsOf(best.cases),
    { text: `Tried ${plural(tried.length, 'candidate')}. The figures above are from ${fresh}; ${INTERVAL_NOTE}` },
  ];
}

function towardTarget(axes: readonly Axis[], tuning: Tuning, wording: Wording): Block[] {
  const { goals, tried, best, neighbours, rivals, met, isFar } = tuning;
  const [goal] = goals;
  const { metric } = goal;
  const [own] = best.figures;
  const result = `${wording.settings(axes, best.values)}, where the ${metricWords(metric)} is ${figure(metric.metric, own)}`;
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
      head: [
        ...wording.titles(axes),
        wording === AS_TYPED ? metricWords(metric) : capitalised(metricWords(metric)),
        '',
      ],
      rows: tried
        .filter((each) => shown.has(each))
        .map((each) => [...each.values, figure(metric.metric, each.figures[0]), markOf(each)]),
      labels: axes.length,
    },
    ...(met ? [] : [{ text: `${isFar && own ? `That is ${off} off. ` : ''}${advice}` }]),
  ];
}

function withinRanges(
  axes: readonly Axis[],
  { goals, tried, best, neighbours, met }: Tuning,
  nameOf: Namer,
  wording: Wording,
): Block[] {
  const labelFor = (goal: Goal): string => `${nameOf(best.cases[goal.inCase])}: ${wording.metric(goal.metric)}`;
  const missedBy = (each: Tried): string[] =>
    worstFirst(each)
      .filter((at) => !standing(goals[at], each.figures[at]).startsWith('met'))
      .map((at) => `${labelFor(goals[at])} is ${figure(goals[at].metric.metric, each.figures[at])}`);
  const isLong = wording === AS_TYPED && goals.length > MOST_LINES;
  const lines = isLong ? worstFirst(best).slice(0, WORST_LINES) : [...goals.keys()];
  const all = `${count(goals.length)} lines`;
  const tally = met ? `It meets all ${all}` : `It misses ${count(missedBy(best).length)} of ${all}`;
  const isSure = goals.every((goal, at) => isSurelyInside(goal, best.figures[at]));
  const others = tried.filter(
    (each) => each !== best && goals.every((goal, at) => isSurelyInside(goal, each.figures[at])),
  );
  const named = others.map(({ values }) => wording.briefSettings(axes, values));
  const setting = wording.settings(axes, best.values);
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
        return { text: `Beside it, ${wording.settings(axes, each.values)} ${verdict}.` };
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
    const chosen = [...new Set(tunings.map(({ best }) => IN_WORDS.settings(axes, best.values)))].join('; ');
    const called = tunings.every(({ met }) => met) ? 'Best' : 'Nearest';
    const which = plots.length === 1 ? `, ${plots[0].name}` : '';
    const about = `${firstBest.cases[0].scenario}${which}. ${called}: ${chosen}. Values far from that were played less.`;
    const file = index === 0 ? 'tune' : `tune_${index + 1}`;
    return (drawn.length === 1 ? curveChart : heatMap)(file, drawn, plots, about);
  });
}
