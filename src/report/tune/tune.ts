/** The report of `tune`. */

import { goalFigures } from '../../analysis/tune/result.js';
import type { TriedCandidate, TuningResult } from '../../analysis/tune/tune.js';
import { plural } from '../../engine/narrator.js';
import type { Matchup } from '../../scenario/scenario.js';
import { axisChart } from '../charts/axis-charts.js';
import {
  type Content,
  createReport,
  files,
  fold,
  OPEN,
  pageOnly,
  section,
  terminalOnly,
  verdict,
} from '../model/build.js';
import { dataTable, pathColumns, SUMMARY } from '../model/data-table.js';
import type { Chart, DataTable, Report } from '../model/report.js';
import { methodFooter, sampleNote, timeoutWarning, variantTerms } from '../sections/assumptions.js';
import { MAX_KEY_FIGURES, resultParts, rosterWithReplay } from '../sections/results.js';
import { formatCount } from '../text/format.js';
import { type MatchupNamer, matchupNamer } from '../text/names.js';
import { type Axes, displayNamer, formatSettings, inEachStyle } from '../text/paths.js';
import { expectDetails, expectHeadline, outcomeFigures, outcomesOf, worstFirst } from './expect.js';
import { bestSettings, targetDetails, targetFigures, targetHeadline } from './target.js';

const MAX_WARNINGS = 5;
const MAX_CHARTS = 4;

/** `unaffected` holds the matchups that the varied paths do not change. */
export function tuneReport(axes: Axes, tunings: readonly TuningResult[], unaffected: readonly Matchup[]): Report {
  const [first] = tunings;
  const matchups = [...tunings.flatMap(({ best }) => best.matchups), ...unaffected];
  const [rawNameOf, nameOf] = [matchupNamer(matchups), displayNamer(matchups)];
  const title = matchups[0].scenario;
  const [mainChart, ...otherCharts] = tuneCharts(axes, tunings, nameOf);
  const details = (tuning: TuningResult): Content =>
    inEachStyle((style) => [
      tuning.kind === 'target'
        ? targetDetails(axes, tuning, style)
        : expectDetails(axes, tuning, style, style.namer(matchups)),
      searchFooter(tuning),
    ]);

  const targetContent = (): Content => [
    pageOnly(() => [targetFigures(axes, tunings, nameOf), mainChart]),
    resultParts(
      tunings.map((tuning, index) => {
        const [matchup] = tuning.best.matchups;
        const heading = terminalOnly(section(`${title}: ${rawNameOf(matchup)}`, []));
        return {
          matchup,
          lead: () => [verdict(targetHeadline(axes, [tuning])), targetFigures(axes, [tuning], nameOf)],
          content: [heading, fold('The nearest values', details(tuning), OPEN), rosterWithReplay(matchup, index)],
        };
      }),
    ),
  ];

  const expectContent = (): Content => {
    const outcomes = outcomesOf(first.goals, first.best);
    const tightest = worstFirst(outcomes).slice(0, MAX_KEY_FIGURES - 1);
    const metricCount = new Set(first.goals.map(({ metric }) => metric.name)).size;
    const uncharted = metricCount > MAX_CHARTS && `The first ${MAX_CHARTS} of ${metricCount} metrics have charts.`;
    return [
      pageOnly(() => [
        outcomeFigures(tightest, ({ matchupIndex }) => `In ${nameOf(matchups[matchupIndex])}, `),
        mainChart,
      ]),
      fold('Bound by bound', details(first), OPEN),
      pageOnly(() => fold('The other figures, value by value', [otherCharts, uncharted])),
      resultParts(
        first.best.matchups.map((matchup, index) => ({
          matchup,
          lead: () => outcomeFigures(outcomes.filter(({ matchupIndex }) => matchupIndex === index)),
          content: rosterWithReplay(matchup, index),
        })),
      ),
    ];
  };

  const isTarget = first.kind === 'target';
  const headline = isTarget ? targetHeadline(axes, tunings) : expectHeadline(axes, first);
  const warnings = tunings.flatMap(({ best }) => timeoutWarnings(axes, best, rawNameOf));
  return createReport({ title, headline, terminalOpening: isTarget ? [] : ['title'], warnings }, [
    isTarget ? targetContent() : expectContent(),
    inEachStyle(({ namer }) =>
      unaffected.map((matchup) => `${namer(matchups)(matchup)} is left out: what is varied changes nothing there.`),
    ),
    variantTerms(matchups),
    files(tuneTable(axes, tunings), mainChart, ...otherCharts),
  ]);
}

/** Says how a search's fights were played, and how many there were. */
export function searchFooter({ tried, best }: TuningResult): Content {
  const sample = sampleNote(`${plural(best.runs, 'fresh run')} each`, best.matchups);
  const note = `Tried ${plural(tried.length, 'candidate')}. The figures above are from ${sample}`;
  return methodFooter(best.matchups, note);
}

function timeoutWarnings(axes: Axes, best: TriedCandidate, nameOf: MatchupNamer): string[] {
  const warnings = best.matchups.flatMap((matchup, index) =>
    timeoutWarning(`${nameOf(matchup)}, ${formatSettings(axes, best.values)}`, best.timeoutRates[index], matchup),
  );
  const omitted = warnings.length - MAX_WARNINGS;
  return omitted > 0
    ? [...warnings.slice(0, MAX_WARNINGS), `Fights run out of rounds in ${formatCount(omitted)} more, too.`]
    : warnings;
}

function tuneTable(axes: Axes, tunings: readonly TuningResult[]): DataTable {
  const rows = tunings.flatMap(({ tried, goals, best }) =>
    tried.flatMap((candidate) =>
      goalFigures(candidate, goals).map((row) => ({ ...candidate, ...row, best: candidate === best })),
    ),
  );
  return dataTable('tune', rows, [...SUMMARY, ...pathColumns(axes), 'confirmed', 'best']);
}

/** Draws one chart per metric. With more than two paths, it plots the first two and fixes the rest at their best. */
function tuneCharts(axes: Axes, tunings: readonly TuningResult[], nameOf: MatchupNamer): Chart[] {
  const plots = tunings.flatMap(({ goals, tried, best }) => {
    const inPlane = tried.filter(({ values }) =>
      values.every((value, axis) => axis < 2 || value === best.values[axis]),
    );
    return goals.map(({ metric, matchupIndex, min, max }, index) => ({
      name: nameOf(best.matchups[matchupIndex]),
      metric,
      limits: { min, max },
      points: inPlane.map(({ values, figures }) => ({ values, figure: figures[index] })),
    }));
  });
  const chosen = `${tunings.every(({ met }) => met) ? 'Best' : 'Nearest'}: ${bestSettings(axes, tunings).join('; ')}.`;
  const [{ goals, best }] = tunings;
  return [...new Set(goals.map(({ metric }) => metric.name))].slice(0, MAX_CHARTS).map((name, index) => {
    const file = index === 0 ? 'tune' : `tune_${index + 1}`;
    const ofMetric = plots.filter(({ metric }) => metric.name === name);
    const note = `${chosen} Values far from that were played less.`;
    return axisChart(file, axes.slice(0, 2), ofMetric, best.matchups[0].scenario, note);
  });
}
