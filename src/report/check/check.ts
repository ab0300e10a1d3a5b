/** The text of `check`, which the terminal, check.md and the library's message all show. */

import type { CheckedMatchup, CheckFinding } from '../../analysis/check/check.js';
import { type CheckRun, hasPassed, uncheckedCreatures } from '../../analysis/check/result.js';
import type { ValueChange } from '../../analysis/check/scenario-values.js';
import { type CheckVerdict, NOT_PASSED } from '../../analysis/check/verdicts.js';
import { plural } from '../../engine/narrator.js';
import { isFraction } from '../../scenario/metrics.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import { type Content, list, section, titledList, toParts, verdict as verdictBlock } from '../model/build.js';
import type { Part } from '../model/report.js';
import { INTERVAL_NOTE } from '../sections/assumptions.js';
import {
  firstFew,
  formatCount,
  formatFigure,
  formatList,
  formatRoughRate,
  formatValue,
  present,
  sentences,
  systemTitle,
} from '../text/format.js';
import { gradeAsPredicate } from '../text/grades.js';
import { describePlay } from '../text/tactics.js';

/** These limits keep a pull request comment readable, and within GitHub's 65,536 characters. */
const MAX_DRIFTS = 4;
const MAX_CHANGES = 10;
const MAX_SECTIONS = 20;
const MAX_NAMES = 30;

const VERDICT_LABELS: Record<CheckVerdict, string> = {
  passed: 'passed',
  too_close: 'too close to call',
  failed: 'failed',
};

export function checkedMatchupName({ matchup: { scenario, variant, system }, held }: CheckedMatchup) {
  const subject = held ? `${held.count} × ${held.creature}` : scenario;
  return [subject, ...(variant === BASE_VARIANT ? [] : [variant]), systemTitle(system)].join(', ');
}

/** Formats the size of a change in a metric, with no more digits than the runs support. */
function formatChangeSize(metric: string, size: number): string {
  const round = (amount: number): number => Number(amount.toPrecision(amount < 10 ? 2 : 3));
  if (!isFraction(metric)) return String(round(size));
  return plural(size < 0.01 ? Number((size * 100).toPrecision(1)) : round(size * 100), 'point');
}

function describeFinding(finding: CheckFinding, { runs }: CheckedMatchup): string {
  const { metric, against, limit, now, before, detectable = 0, verdict } = finding;
  const current = formatFigure(metric, now);
  const previous = formatFigure(metric, before);
  if (against !== 'baseline') {
    const bound = `its ${against} of ${formatValue(metric, limit)}`;
    const miss = `${against === 'min' ? 'below' : 'above'} ${bound}`;
    const comparison = verdict === 'failed' ? miss : `too close to ${bound} to call in ${plural(runs, 'run')}`;
    return `${metric} is ${current}, ${comparison}.${before ? ` The baseline has ${previous}.` : ''}`;
  }
  if (verdict !== 'failed') {
    const possibleMove = formatChangeSize(metric, limit + detectable);
    return `${metric} was ${previous} and is ${current}: too few runs to rule out a move of ${possibleMove}.`;
  }
  const move = now.value - (before?.value ?? 0);
  const size = `by ${formatChangeSize(metric, Math.abs(move))}, against a tolerance of ${formatValue(metric, limit)}`;
  return `${metric} ${move > 0 ? 'rose' : 'fell'} from ${previous} to ${current}: ${size}.`;
}

const TOO_FEW_RUNS = {
  baseline: 'It has changed, and its baseline has too few runs to judge the change.',
  check: '--runs allowed too few fights to judge it.',
};

/** Returns a sentence such as "5 × hound were easy, and are now tense", or undefined if the grade is the same. */
function describeGradeChange({ gradeChange, held }: CheckedMatchup): string | undefined {
  if (gradeChange === undefined) return undefined;
  const { before, now } = gradeChange;
  const [was, is] = held && held.count > 1 ? ['were', 'are'] : ['was', 'is'];
  const subject = held ? `${held.count} × ${held.creature}` : 'It';
  const deaths = `A hero dies in ${formatRoughRate(now.deathRate)} of runs, against ${formatRoughRate(before.deathRate)} before.`;
  return `${subject} ${was} ${gradeAsPredicate(before.grade)}, and ${is} now ${gradeAsPredicate(now.grade)}. ${deaths}`;
}

/** Lists any change of grade, missed bounds, and drifts from the baseline, starting with those that `expect` names. */
export function describeProblems(result: CheckedMatchup): string[] {
  const { findings, matchup, unknown, tooFewRuns } = result;
  const notPassed = findings.filter(({ verdict }) => verdict !== 'passed');
  const boundFindings = notPassed.filter(({ against }) => against !== 'baseline');
  const isExpected = ({ metric }: CheckFinding): boolean =>
    matchup.expectations.some((expectation) => expectation.metric === metric);
  const allDrifts = notPassed.filter(({ against }) => against === 'baseline');
  const drifts = [...allDrifts.filter(isExpected), ...allDrifts.filter((drift) => !isExpected(drift))];
  const rest = drifts.slice(MAX_DRIFTS).map(({ metric }) => metric);
  return present(
    describeGradeChange(result),
    unknown.length > 0 && `The baseline has nothing on ${formatList(unknown, MAX_CHANGES)}.`,
    tooFewRuns && TOO_FEW_RUNS[tooFewRuns],
    ...[...boundFindings, ...drifts.slice(0, MAX_DRIFTS)].map((finding) => describeFinding(finding, result)),
    rest.length > 0 && `Likewise ${formatList(rest, MAX_CHANGES)}.`,
  );
}

function describeChange({ path, from, to, at: location }: ValueChange): string {
  if (to === null) return `${path} is gone: it was ${from}`;
  const change = from === null ? `${path} is new: ${to}` : `${path}: ${from} → ${to}`;
  return location ? `${change} (${location})` : change;
}

function describeCauses({ changes, findings }: CheckedMatchup): Content {
  if (changes === null) return [];
  if (changes.length > 0)
    return titledList('Changed since the baseline:', firstFew(changes.map(describeChange), MAX_CHANGES));
  const hasDrifted = findings.some(({ against, verdict }) => against === 'baseline' && verdict !== 'passed');
  const otherCauses = 'The cause may be the order of its members, weapons or steps, or a new release of fairfight.';
  return sentences('No value in the scenario has changed since the baseline.', hasDrifted && otherCauses);
}

/** Explains what is wrong with a matchup, what may have caused it, and how it was played. */
export const reviewMatchup = (result: CheckedMatchup): Content => [
  list(describeProblems(result)),
  describeCauses(result),
  describePlay([result.matchup.encounter]),
];

function headline(run: CheckRun): string {
  const tally = [...NOT_PASSED, 'passed' as const].flatMap((verdict) => {
    const total = run.results.filter((result) => result.verdict === verdict).length;
    return total > 0 ? [`${formatCount(total)} ${VERDICT_LABELS[verdict]}`] : [];
  });
  const totalText = plural(run.results.length, 'matchup');
  const unchecked = uncheckedCreatures(run).length;
  if (unchecked === 0 && run.results.every(({ verdict }) => verdict === 'passed'))
    return `Balance check passed: ${totalText} held.`;
  const failed = run.results.filter(({ findings }) => findings.some(({ verdict }) => verdict === 'failed'));
  const moved = new Set(failed.flatMap(({ held }) => held?.creature ?? []));
  return sentences(
    `Balance check ${hasPassed(run) ? 'passed' : 'failed'}. Of ${totalText}: ${tally.join(', ')}.`,
    moved.size > 0 && `Moved: ${firstFew([...moved], MAX_CHANGES).join(', ')}.`,
    unchecked > 0 && `The baseline lacks ${plural(unchecked, 'creature')}.`,
  );
}

function nextSteps(run: CheckRun): Content {
  const { results, strict } = run;
  const lacksRuns = (which: CheckedMatchup['tooFewRuns']): boolean =>
    results.some(({ tooFewRuns }) => tooFewRuns === which);
  const hasUnknown = uncheckedCreatures(run).length > 0 || results.some(({ unknown }) => unknown.length > 0);
  const findings = results.flatMap((result) => result.findings);
  const drifts = findings.filter(({ against }) => against === 'baseline').map(({ verdict }) => verdict);
  const bounds = findings.filter(({ against }) => against !== 'baseline').map(({ verdict }) => verdict);
  // A matchup that lacks runs has failed, so its undecided findings alone do not make a close call.
  const hasCloseCall = results.some(({ verdict }) => verdict === 'too_close');
  const closeCallNote = strict ? '--strict makes a close call a failure.' : 'A close call fails only with --strict.';
  return [
    (drifts.includes('failed') || hasUnknown) &&
      'If you meant the change, run the check again with --update, and commit the baseline.',
    bounds.includes('failed') && 'A min or a max holds whatever the baseline says: change the scenario, or its expect.',
    hasCloseCall &&
      bounds.includes('too_close') &&
      `${closeCallNote} To settle one, move the figure or the bound, or raise --runs.`,
    lacksRuns('baseline') &&
      'Take a larger baseline: run the check with --update and without --runs. To judge this change, take it from the files as they were before.',
    lacksRuns('check') && 'Leave out --runs to play enough fights.',
    hasCloseCall &&
      drifts.includes('too_close') &&
      `${closeCallNote} To settle a drift, take a baseline with more --runs, or give the metric a tolerance.`,
  ];
}

/** A matchup that passes within its tolerances has no review of its own, but its grade may still have changed. */
function passedGradeChanges({ regraded }: CheckRun): Content {
  const lines = regraded.map((result) => `${checkedMatchupName(result)}: ${describeGradeChange(result)}`);
  return titledList('These grades have changed:', firstFew(lines, MAX_NAMES));
}

/** Lists the creatures that the check did not cover. */
function coverageNotes({ plan: { roster, updating }, unused }: CheckRun): Content {
  const listNames = (names: readonly string[]): string => firstFew(names, MAX_NAMES).join(', ');
  const line = (label: string, names: readonly string[] = []) => names.length > 0 && `${label}: ${listNames(names)}.`;
  const unusedByFile = [...new Set(unused.map(({ file }) => file))].map(
    (file) => `${file}: ${listNames(unused.filter((entry) => entry.file === file).map(({ creature }) => creature))}`,
  );
  return [
    line(updating ? 'New since the last baseline' : 'Not in the baseline, and so not checked', roster?.added),
    line('Removed since the last baseline', roster?.removed),
    titledList('No checked scenario uses these creatures:', unusedByFile),
  ];
}

/**
 * Returns a review of each matchup that did not pass, and the overall verdict. They are separate so that the CLI can
 * print the verdict last, where a terminal or CI log keeps it in view.
 */
export function checkBlocks(run: CheckRun): { reviews: Part[]; verdict: Part[] } {
  const notPassed = NOT_PASSED.flatMap((verdict) => run.results.filter((result) => result.verdict === verdict));
  const omitted = notPassed.slice(MAX_SECTIONS).map(checkedMatchupName);
  const reviews = notPassed.slice(0, MAX_SECTIONS).map((result) => {
    const heading = `${checkedMatchupName(result)} (${result.scenario.publicName}): ${VERDICT_LABELS[result.verdict]}`;
    return section(heading, reviewMatchup(result));
  });
  if (omitted.length > 0) reviews.push(section('Nor did these pass', list(firstFew(omitted, MAX_NAMES))));
  const { comparisons } = run.plan;
  const unchanged = run.results.filter(({ isUnchanged }) => isUnchanged).length;
  const method = sentences(
    `${plural(comparisons, 'comparison')}, with noise allowed for${notPassed.length > 0 ? `; ${INTERVAL_NOTE}` : '.'}`,
    unchanged > 0 &&
      `In ${plural(unchanged, 'matchup')} no value has changed, and the baseline's own fights go just as before.`,
  );
  return {
    reviews,
    // An update with no bounds compares nothing, and so has no verdict.
    verdict: toParts([
      comparisons > 0 && [verdictBlock(headline(run)), method, nextSteps(run)],
      passedGradeChanges(run),
      coverageNotes(run),
    ]),
  };
}
