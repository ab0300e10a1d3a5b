/** The report of `tune`. */

import { goalFigures } from '../../analysis/tune/analyse.js';
import type { CompletedSearch, TriedCandidate, TuningGoal } from '../../analysis/tune/tune.js';
import { plural } from '../../engine/narrator.js';
import type { Matchup } from '../../scenario/scenario.js';
import { axisChart } from '../charts/axis-charts.js';
import {
  type Content,
  createReport,
  EXPANDED,
  files,
  pageOnly,
  pageSection,
  section,
  terminalOnly,
  verdict,
} from '../model/build.js';
import { dataTable, pathColumns, SUMMARY_COLUMNS } from '../model/data-table.js';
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

/** `expect` has one search in all, and a target has one per matchup. No axis changes the `unaffected` matchups. */
export function tuneReport(axes: Axes, searches: readonly CompletedSearch[], unaffected: readonly Matchup[]): Report {
  const [first] = searches;
  const isTarget = first.kind === 'target';
  const matchups = [...searches.flatMap(({ best }) => best.matchups), ...unaffected];
  const charts = tuneCharts(axes, searches, displayNamer(matchups));
  const headline = isTarget ? targetHeadline(axes, searches) : expectHeadline(axes, first);
  const warnings = searches.flatMap(({ best }) => timeoutWarnings(axes, best, matchupNamer(matchups)));
  return createReport({ title: matchups[0].scenario, headline, terminalOpening: isTarget ? [] : ['title'], warnings }, [
    isTarget ? targetContent(axes, searches, matchups, charts) : expectContent(axes, first, charts),
    inEachStyle(({ namer }) =>
      unaffected.map((matchup) => `${namer(matchups)(matchup)} is left out: what is varied changes nothing there.`),
    ),
    variantTerms(matchups),
    files(tuneTable(axes, searches), ...charts),
  ]);
}

/** `matchups` are all that the report mentions, which their names must tell apart. */
function targetContent(
  axes: Axes,
  searches: readonly CompletedSearch[],
  matchups: Matchup[],
  [chart]: Chart[],
): Content {
  const pageNameOf = displayNamer(matchups);
  const terminalNameOf = matchupNamer(matchups);
  const results = searches.map((search, index) => {
    const [matchup] = search.best.matchups;
    const heading = terminalOnly(section(`${matchups[0].scenario}: ${terminalNameOf(matchup)}`, []));
    const details = inEachStyle((style) => [targetDetails(axes, search, style), searchFooter(search)]);
    return {
      matchup,
      lead: () => [verdict(targetHeadline(axes, [search])), targetFigures(axes, [search], pageNameOf)],
      content: [heading, pageSection('The nearest values', details, EXPANDED), rosterWithReplay(matchup, index)],
    };
  });
  return [pageOnly(() => [targetFigures(axes, searches, pageNameOf), chart]), resultParts(results)];
}

function expectContent(axes: Axes, search: CompletedSearch, [mainChart, ...otherCharts]: Chart[]): Content {
  const { goals, best } = search;
  const nameOf = displayNamer(best.matchups);
  const outcomes = outcomesOf(goals, best);
  const tightest = worstFirst(outcomes).slice(0, MAX_KEY_FIGURES - 1);
  const metricCount = new Set(goals.map(({ metric }) => metric.name)).size;
  const uncharted = metricCount > MAX_CHARTS && `The first ${MAX_CHARTS} of ${metricCount} metrics have charts.`;
  const details = inEachStyle((style) => [expectDetails(axes, search, style), searchFooter(search)]);
  const results = best.matchups.map((matchup, index) => ({
    matchup,
    lead: () => outcomeFigures(outcomes.filter(({ matchupIndex }) => matchupIndex === index)),
    content: rosterWithReplay(matchup, index),
  }));
  const inMatchup = ({ matchupIndex }: TuningGoal): string => `In ${nameOf(best.matchups[matchupIndex])}, `;
  return [
    pageOnly(() => [outcomeFigures(tightest, inMatchup), mainChart]),
    pageSection('Bound by bound', details, EXPANDED),
    pageOnly(() => pageSection('The other figures, value by value', [otherCharts, uncharted])),
    resultParts(results),
  ];
}

/** Says how a search's fights were played, and how many there were. */
export function searchFooter({ tried, best }: CompletedSearch): Content {
  const sample = sampleNote(
    `${plural(best.runs, 'fresh run')} for the leading candidate, and up to as many for the others`,
    best.matchups,
  );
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

function tuneTable(axes: Axes, searches: readonly CompletedSearch[]): DataTable {
  const rows = searches.flatMap(({ tried, goals, best }) =>
    tried.flatMap((candidate) =>
      goalFigures(candidate, goals).map((row) => ({ ...candidate, ...row, best: candidate === best })),
    ),
  );
  return dataTable('tune', rows, [...SUMMARY_COLUMNS, ...pathColumns(axes), 'confirmed', 'best']);
}

/** Draws one chart per metric. With more than two paths, it plots the first two and fixes the rest at their best. */
function tuneCharts(axes: Axes, searches: readonly CompletedSearch[], nameOf: MatchupNamer): Chart[] {
  const plots = searches.flatMap(({ goals, tried, best }) => {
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
  const chosen = `${searches.every(({ met }) => met) ? 'Best' : 'Nearest'}: ${bestSettings(axes, searches).join('; ')}.`;
  const [{ goals, best }] = searches;
  return [...new Set(goals.map(({ metric }) => metric.name))].slice(0, MAX_CHARTS).map((name, index) => {
    const file = index === 0 ? 'tune' : `tune_${index + 1}`;
    const ofMetric = plots.filter(({ metric }) => metric.name === name);
    const note = `${chosen} Values far from that were played less.`;
    return axisChart(file, axes.slice(0, 2), ofMetric, best.matchups[0].scenario, note);
  });
}
