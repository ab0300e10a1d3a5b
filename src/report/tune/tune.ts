import { labelOf } from '../../analysis/metrics/summary.js';
import { bracketsTarget, type TriedCandidate, type TuningGoal, type TuningResult } from '../../analysis/tune/tune.js';
import { plural } from '../../engine/narrator.js';
import { isFraction } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { SweepAxis } from '../../scenario/tree/ranges.js';
import type { Estimate } from '../../stats/intervals.js';
import { type AxisPlot, curveChart, heatMap } from '../charts/axis-charts.js';
import { SUMMARY_COLUMNS, summaryCells, valueCells } from '../model/csv-tables.js';
import type { Chart, CsvTable, Report, ReportBlock } from '../model/report.js';
import { assumptionBlocks, describeSeeds, INTERVAL_NOTE, timeoutWarning } from '../sections/assumptions.js';
import { MAX_KEY_FIGURES, type PageContent, resultSections, withoutHeadline } from '../sections/page-sections.js';
import {
  capitalise,
  firstFew,
  formatCount,
  formatFigure,
  formatSettings,
  formatValue,
  type MatchupNamer,
  matchupNamer,
  metricLabel,
} from '../text/format.js';
import { displayNamer, type PathStyle, RAW_PATHS, READABLE_PATHS } from '../text/paths.js';

const MAX_OTHERS = 10;
/** With more than `MAX_GOAL_ROWS` goals in `expect`, the terminal shows only the worst few. */
const [MAX_GOAL_ROWS, WORST_GOAL_ROWS] = [12, 5];
const MAX_RIVALS = 5;
const MAX_WARNINGS = 5;

/** `unaffected` holds the matchups that the varied paths do not change. */
export function tuneReport(
  axes: readonly SweepAxis[],
  tunings: readonly TuningResult[],
  unaffected: readonly Matchup[],
): Report {
  const matchups = tunings.flatMap(({ best }) => best.matchups);
  const nameOf = matchupNamer([...matchups, ...unaffected]);
  const paths = axes.map(({ path }) => path);
  const { scenario } = matchups[0];
  const displayNameOf = displayNamer([...matchups, ...unaffected]);
  const charts = tuneCharts(axes, tunings, displayNameOf);
  return {
    title: scenario,
    answer: [
      ...tunings.flatMap((tuning) => [
        { heading: tuning.kind === 'target' ? `${scenario}: ${nameOf(tuning.best.matchups[0])}` : scenario },
        ...resultBlocks(axes, tuning, nameOf, RAW_PATHS),
      ]),
      ...unaffectedNotes(unaffected, nameOf),
    ],
    ...(tunings[0].kind === 'target' ? targetPage : expectPage)(axes, tunings, charts, displayNameOf, unaffected),
    warnings: tunings.flatMap(({ best }) => timeoutWarnings(axes, best, nameOf)),
    tables: [tuneTable(paths, tunings)],
    charts,
    json: tunings.map(({ met, best, neighbours, goals }) => {
      const candidateJson = (tried: TriedCandidate) => ({
        values: Object.fromEntries(paths.map((path, index) => [path, tried.values[index]])),
        runs: tried.runs,
        figures: goalRows(tried, goals),
      });
      return {
        met,
        best: candidateJson(best),
        neighbours: neighbours.filter((candidate) => candidate !== best).map(candidateJson),
      };
    }),
  };
}

const unaffectedNotes = (unaffected: readonly Matchup[], nameOf: MatchupNamer): ReportBlock[] =>
  unaffected.map((matchup) => ({ text: `${nameOf(matchup)} is left out: what is varied changes nothing there.` }));

function targetLeadBlocks(
  axes: readonly SweepAxis[],
  tunings: readonly TuningResult[],
  nameOf: MatchupNamer,
): ReportBlock[] {
  const [goal] = tunings[0].goals;
  const label = `the ${metricLabel(goal.metric)}`;
  const target = describeRange(goal);
  const settings = [...new Set(tunings.map(({ best }) => READABLE_PATHS.settings(axes, best.values)))];
  const metCount = tunings.filter(({ met }) => met).length;
  const isOnlyResult = tunings.length === 1;
  const headline = (): string => {
    if (metCount === 0)
      return `Nothing that was tried brings ${label} to ${target}.${isOnlyResult ? ` It is nearest with ${settings[0]}.` : ''}`;
    if (metCount < tunings.length)
      return `${capitalise(label)} can be brought near ${target} in ${metCount} of ${formatCount(tunings.length)} results.`;
    return settings.length === 1
      ? `${capitalise(label)} comes closest to ${target} with ${settings[0]}.`
      : `${capitalise(label)} can be brought near ${target} in all ${formatCount(tunings.length)} results, but not by the same values.`;
  };
  const figures = tunings.slice(0, MAX_KEY_FIGURES).map(({ best, met }) => ({
    label: isOnlyResult ? capitalise(metricLabel(goal.metric)) : nameOf(best.matchups[0]),
    text: formatFigure(goal.metric.metric, best.figures[0]),
    note: `${met ? 'With' : 'At the nearest, with'} ${READABLE_PATHS.settings(axes, best.values)}`,
  }));
  return [
    { headline: headline() },
    { figures: isOnlyResult ? [...figures, { label: 'Target', text: target }] : figures },
  ];
}

type PageBuilder = (
  axes: readonly SweepAxis[],
  tunings: readonly TuningResult[],
  charts: readonly Chart[],
  nameOf: MatchupNamer,
  unaffected: readonly Matchup[],
) => PageContent;

const targetPage: PageBuilder = (axes, tunings, [chart], nameOf, unaffected) => ({
  lead: [...targetLeadBlocks(axes, tunings, nameOf), { chart }, ...unaffectedNotes(unaffected, nameOf)],
  details: resultSections(
    tunings.map((tuning) => ({
      matchup: tuning.best.matchups[0],
      lead: targetLeadBlocks(axes, [tuning], nameOf),
      sections: [
        { heading: 'The nearest values', isOpen: true },
        ...withoutHeadline(resultBlocks(axes, tuning, nameOf, READABLE_PATHS)),
      ],
    })),
  ),
});

const expectPage: PageBuilder = (axes, [tuning], [chart, ...charts], nameOf, unaffected) => {
  const { goals, best, met } = tuning;
  const setting = READABLE_PATHS.settings(axes, best.values);
  const bounds = goals.length === 1 ? 'its one bound' : `all ${formatCount(goals.length)} of its bounds`;
  const isSure = goals.every((goal, index) => isIntervalInside(goal, best.figures[index]));
  const goalFigure = (index: number, name = '') => ({
    label: capitalise(metricLabel(goals[index].metric)),
    text: formatFigure(goals[index].metric.metric, best.figures[index]),
    note: `${name}${describeRange(goals[index])} is asked: ${goalStatus(goals[index], best.figures[index])}`,
  });
  const headline = met
    ? `With ${setting}, the scenario keeps ${bounds}${isSure ? '' : ', though only within noise'}.`
    : `Nothing that was tried lets the scenario keep ${bounds}. It is nearest with ${setting}.`;
  const tightest = worstFirst(best).slice(0, MAX_KEY_FIGURES - 1);
  return {
    lead: [
      { headline },
      {
        figures: tightest.map((index) => goalFigure(index, `In ${nameOf(best.matchups[goals[index].matchupIndex])}, `)),
      },
      { chart },
    ],
    details: [
      { heading: 'Bound by bound', isOpen: true },
      ...withoutHeadline(resultBlocks(axes, tuning, nameOf, READABLE_PATHS)),
      ...unaffectedNotes(unaffected, nameOf),
      { heading: 'The other figures, value by value' },
      ...charts.map((detailChart) => ({ chart: detailChart })),
      ...resultSections(
        best.matchups.map((matchup, index) => ({
          matchup,
          lead: [
            {
              figures: goals.flatMap(({ matchupIndex }, goalIndex) =>
                matchupIndex === index ? goalFigure(goalIndex) : [],
              ),
            },
          ],
          sections: [],
        })),
      ),
    ],
  };
};

/** Returns the goal indexes, starting with the goal that the candidate misses by most. */
const worstFirst = ({ misses }: TriedCandidate): number[] =>
  [...misses.keys()].sort((a, b) => misses[b] - misses[a] || 0);

function timeoutWarnings(
  axes: readonly SweepAxis[],
  { matchups, values, timeoutRates }: TriedCandidate,
  nameOf: MatchupNamer,
): string[] {
  const warnings = matchups.flatMap((matchup, index) =>
    timeoutWarning(`${nameOf(matchup)}, ${formatSettings(axes, values)}`, timeoutRates[index], matchup),
  );
  const omitted = warnings.length - MAX_WARNINGS;
  return omitted > 0
    ? [...warnings.slice(0, MAX_WARNINGS), `Fights run out of rounds in ${formatCount(omitted)} more, too.`]
    : warnings;
}

const goalRows = ({ matchups, figures }: TriedCandidate, goals: readonly TuningGoal[]) =>
  goals.flatMap(({ matchupIndex, metric: { subject, metric } }, index) => {
    const estimate = figures[index];
    return estimate ? [{ ...labelOf(matchups[matchupIndex]), subject, metric, ...estimate }] : [];
  });

const tuneTable = (paths: readonly string[], tunings: readonly TuningResult[]): CsvTable => ({
  name: 'tune',
  columns: [...SUMMARY_COLUMNS, ...paths, 'confirmed', 'best'],
  rows: tunings.flatMap(({ tried, goals, best }) =>
    tried.flatMap((candidate) =>
      goalRows(candidate, goals).map((row) => [
        ...summaryCells({ ...row, runs: candidate.runs }),
        ...valueCells(candidate.values),
        candidate.confirmed,
        candidate === best,
      ]),
    ),
  ),
});

function describeRange({ metric: { metric }, min, max }: TuningGoal): string {
  const [from, to] = [min, max].map((bound) => formatValue(metric, bound));
  if (min === max) return from;
  return min === -Infinity ? `at most ${to}` : max === Infinity ? `at least ${from}` : `${from} to ${to}`;
}

const isIntervalInside = ({ min, max }: TuningGoal, estimate: Estimate | undefined): boolean =>
  estimate !== undefined && estimate.low >= min && estimate.high <= max;

function goalStatus(goal: TuningGoal, estimate: Estimate | undefined): string {
  if (isIntervalInside(goal, estimate)) return 'met';
  if (estimate === undefined || estimate.high < goal.min || estimate.low > goal.max) return 'missed';
  return estimate.value >= goal.min && estimate.value <= goal.max
    ? 'met, within noise of its limit'
    : 'missed, within noise of its limit';
}

function resultBlocks(
  axes: readonly SweepAxis[],
  tuning: TuningResult,
  nameOf: MatchupNamer,
  style: PathStyle,
): ReportBlock[] {
  const { tried, best } = tuning;
  const sampleText = `${plural(best.runs, 'fresh run')} each, ${describeSeeds(best.matchups)}`;
  return [
    ...(tuning.kind === 'target' ? targetBlocks(axes, tuning, style) : expectBlocks(axes, tuning, nameOf, style)),
    ...assumptionBlocks(best.matchups),
    { text: `Tried ${plural(tried.length, 'candidate')}. The figures above are from ${sampleText}; ${INTERVAL_NOTE}` },
  ];
}

function targetBlocks(axes: readonly SweepAxis[], tuning: TuningResult, style: PathStyle): ReportBlock[] {
  const { goals, tried, best, neighbours, rivals, met, isFar } = tuning;
  const [goal] = goals;
  const { metric } = goal;
  const [bestFigure] = best.figures;
  const result = `${style.settings(axes, best.values)}, where the ${metricLabel(metric)} is ${formatFigure(metric.metric, bestFigure)}`;
  const nearest = rivals.toSorted((a, b) => a.miss - b.miss || 0);
  const shown = new Set([...neighbours, ...nearest.slice(0, MAX_RIVALS)]);
  const distanceRange = ({ low, high }: Estimate) => ({
    min: Math.max(low - goal.min, goal.min - high),
    max: Math.max(high - goal.min, goal.min - low),
  });
  const candidateMark = (candidate: TriedCandidate): string => {
    if (candidate === best) return met ? 'best' : 'nearest';
    const [estimate] = candidate.figures;
    return bestFigure && estimate && distanceRange(estimate).min <= distanceRange(bestFigure).max
      ? 'about as near'
      : '';
  };
  const isSpanned = bracketsTarget(goal.min, tried);
  const failure = isSpanned ? `Nothing comes near ${describeRange(goal)}` : `${describeRange(goal)} is unreachable`;
  const gap = Math.abs((bestFigure?.value ?? 0) - goal.min);
  const gapText = isFraction(metric.metric)
    ? `${Number((gap * 100).toPrecision(2))} points`
    : Number(gap.toPrecision(2));
  const advice = isSpanned
    ? 'One step jumps past the target. Vary something finer as well, such as HP.'
    : 'Widen the range, or vary something else as well.';
  return [
    {
      headline: met
        ? `Closest to ${describeRange(goal)}: ${result}.`
        : `${failure} with these values. The nearest is ${result}.`,
    },
    {
      head: [...style.titles(axes), style === RAW_PATHS ? metricLabel(metric) : capitalise(metricLabel(metric)), ''],
      rows: tried
        .filter((candidate) => shown.has(candidate))
        .map((candidate) => [
          ...candidate.values,
          formatFigure(metric.metric, candidate.figures[0]),
          candidateMark(candidate),
        ]),
      labels: axes.length,
    },
    ...(met ? [] : [{ text: `${isFar && bestFigure ? `That is ${gapText} off. ` : ''}${advice}` }]),
  ];
}

function expectBlocks(
  axes: readonly SweepAxis[],
  { goals, tried, best, neighbours, met }: TuningResult,
  nameOf: MatchupNamer,
  style: PathStyle,
): ReportBlock[] {
  const labelFor = (goal: TuningGoal): string =>
    `${nameOf(best.matchups[goal.matchupIndex])}: ${style.metric(goal.metric)}`;
  const missedBy = (candidate: TriedCandidate): string[] =>
    worstFirst(candidate)
      .filter((index) => !goalStatus(goals[index], candidate.figures[index]).startsWith('met'))
      .map(
        (index) => `${labelFor(goals[index])} is ${formatFigure(goals[index].metric.metric, candidate.figures[index])}`,
      );
  const isLong = style === RAW_PATHS && goals.length > MAX_GOAL_ROWS;
  const shownGoals = isLong ? worstFirst(best).slice(0, WORST_GOAL_ROWS) : [...goals.keys()];
  const totalText = `${formatCount(goals.length)} lines`;
  const tally = met ? `It meets all ${totalText}` : `It misses ${formatCount(missedBy(best).length)} of ${totalText}`;
  const isSure = goals.every((goal, index) => isIntervalInside(goal, best.figures[index]));
  const others = tried.filter(
    (candidate) => candidate !== best && goals.every((goal, index) => isIntervalInside(goal, candidate.figures[index])),
  );
  const otherSettings = others.map(({ values }) => style.shortSettings(axes, values));
  const setting = style.settings(axes, best.values);
  return [
    {
      headline: met
        ? `${setting} meets every line of expect, with the most room to spare.${isSure ? '' : ' That room is within noise: more --runs would settle it.'}`
        : `No candidate meets every line of expect. The nearest is ${setting}.`,
    },
    ...(isLong ? [{ text: `${tally}. These are its worst ${WORST_GOAL_ROWS}; tune.csv has the rest.` }] : []),
    {
      head: ['', 'Expected', 'It is', ''],
      rows: shownGoals.map((index) => [
        labelFor(goals[index]),
        describeRange(goals[index]),
        formatFigure(goals[index].metric.metric, best.figures[index]),
        goalStatus(goals[index], best.figures[index]),
      ]),
    },
    ...neighbours
      .filter((candidate) => candidate !== best)
      .map((candidate) => {
        const missed = missedBy(candidate);
        const verdict = missed.length === 0 ? 'meets them all too' : `misses ${missed.length}: ${missed[0]}`;
        return { text: `Beside it, ${style.settings(axes, candidate.values)} ${verdict}.` };
      }),
    ...(others.length > 0
      ? [{ text: `Others that met them all in the search: ${firstFew(otherSettings, MAX_OTHERS).join('; ')}.` }]
      : []),
  ];
}

/** Draws one chart per metric. With more than two paths, it plots the first two and fixes the rest at their best. */
function tuneCharts(axes: readonly SweepAxis[], tunings: readonly TuningResult[], nameOf: MatchupNamer): Chart[] {
  const charted = axes.slice(0, 2);
  const [{ goals, best: firstBest }] = tunings;
  const metrics = [...new Set(goals.map(({ metric }) => metric.name))].slice(0, 4);
  return metrics.map((name, index) => {
    const plots = tunings.flatMap(({ goals: tuningGoals, tried, best }) =>
      tuningGoals.flatMap(({ metric, matchupIndex, min, max }, index): AxisPlot[] => {
        if (metric.name !== name) return [];
        const inPlane = tried.filter(({ values }) =>
          values.every((value, axis) => axis < 2 || value === best.values[axis]),
        );
        return [
          {
            name: nameOf(best.matchups[matchupIndex]),
            metric,
            limits: { min, max },
            points: inPlane.map(({ values, figures }) => ({ values, figure: figures[index] })),
          },
        ];
      }),
    );
    const chosen = [...new Set(tunings.map(({ best }) => READABLE_PATHS.settings(axes, best.values)))].join('; ');
    const chosenLabel = tunings.every(({ met }) => met) ? 'Best' : 'Nearest';
    const plotName = plots.length === 1 ? `, ${plots[0].name}` : '';
    const context = `${firstBest.matchups[0].scenario}${plotName}. ${chosenLabel}: ${chosen}. Values far from that were played less.`;
    const file = index === 0 ? 'tune' : `tune_${index + 1}`;
    return (charted.length === 1 ? curveChart : heatMap)(file, charted, plots, context);
  });
}
