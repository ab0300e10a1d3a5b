import { type CheckedCase, type Finding, fails } from '../../analysis/check/check.js';
import type { Plan } from '../../analysis/check/plan.js';
import type { UnusedCreature } from '../../analysis/check/unused.js';
import type { Change } from '../../analysis/check/values.js';
import type { Verdict } from '../../analysis/check/verdicts.js';
import { labelOf } from '../../analysis/summary.js';
import { plural } from '../../engine/narrator.js';
import { isShare } from '../../scenario/metrics.js';
import { BASE } from '../../scenario/variants.js';
import { INTERVAL_NOTE } from '../assumptions.js';
import { playOf } from '../play.js';
import type { Prose } from '../report.js';
import { count, figure, firstFew, listed, plainValue, systemTitle } from '../words.js';

export interface CheckRun {
  plan: Plan;
  results: readonly CheckedCase[];
  unused: readonly UnusedCreature[];
  strict: boolean;
}

/** These keep a comment on a pull request readable, and within its 65,536 characters. */
const MOST_DRIFTS = 4;
const MOST_CHANGES = 10;
const MOST_SECTIONS = 20;
const MOST_NAMES = 30;

const VERDICT_WORDS: Record<Verdict, string> = { passed: 'passed', too_close: 'too close to call', failed: 'failed' };

export const checkedName = ({ played, snapshot: { held } }: CheckedCase): string =>
  [
    held ? `${held.count} × ${held.creature}` : played.scenario,
    ...(played.variant === BASE ? [] : [played.variant]),
    systemTitle(played.system),
  ].join(', ');

/** A distance on a metric's scale, to no more digits than the runs can bear out. */
const amount = (metric: string, size: number): string =>
  isShare(metric)
    ? plural(Number((size * 100).toPrecision(size < 0.01 ? 1 : size < 0.1 ? 2 : 3)), 'point')
    : String(Number(size.toPrecision(size < 10 ? 2 : 3)));

function sentence(
  { metric, against, limit, now, before, detectable = 0, verdict }: Finding,
  { runs }: CheckedCase,
): string {
  const is = figure(metric, now);
  const was = figure(metric, before);
  if (against !== 'baseline') {
    const bound = `its ${against} of ${plainValue(metric, limit)}`;
    const how =
      verdict === 'failed'
        ? `${against === 'min' ? 'below' : 'above'} ${bound}`
        : `too close to ${bound} to call in ${plural(runs, 'run')}`;
    return `${metric} is ${is}, ${how}.${before ? ` The baseline has ${was}.` : ''}`;
  }
  if (verdict !== 'failed') {
    return `${metric} was ${was} and is ${is}: too few runs to rule out a move of ${amount(metric, limit + detectable)}.`;
  }
  const move = now.value - (before?.value ?? 0);
  const size = `by ${amount(metric, Math.abs(move))}, against a tolerance of ${plainValue(metric, limit)}`;
  return `${metric} ${move > 0 ? 'rose' : 'fell'} from ${was} to ${is}: ${size}.`;
}

const TOO_FEW_RUNS = {
  baseline: 'It has changed, and its baseline has too few runs to judge the change.',
  check: '--runs allowed too few fights to judge it.',
};

/** Missed bounds, then moves: first those of the metrics that `expect` names. */
function complaints(result: CheckedCase): string[] {
  const { findings, played, unknown, tooFewRuns } = result;
  const troubles = findings.filter(({ verdict }) => verdict !== 'passed');
  const bounds = troubles.filter(({ against }) => against !== 'baseline');
  const isWatched = ({ metric }: Finding): boolean => played.expectations.some((line) => line.metric === metric);
  const drifts = troubles
    .filter(({ against }) => against === 'baseline')
    .sort((one, other) => Number(isWatched(other)) - Number(isWatched(one)));
  const rest = drifts.slice(MOST_DRIFTS).map(({ metric }) => metric);
  return [
    ...(unknown.length > 0 ? [`The baseline has nothing on ${listed(firstFew(unknown, MOST_CHANGES))}.`] : []),
    ...(tooFewRuns ? [TOO_FEW_RUNS[tooFewRuns]] : []),
    ...[...bounds, ...drifts.slice(0, MOST_DRIFTS)].map((finding) => sentence(finding, result)),
    ...(rest.length > 0 ? [`Likewise ${listed(firstFew(rest, MOST_CHANGES))}.`] : []),
  ];
}

function changeWords({ path, from, to, at }: Change): string {
  if (to === null) return `${path} is gone: it was ${from}`;
  return `${from === null ? `${path} is new: ${to}` : `${path}: ${from} → ${to}`}${at ? ` (${at})` : ''}`;
}

function causes({ changes, findings }: CheckedCase): Prose[] {
  if (changes === null) return [];
  if (changes.length > 0)
    return [{ text: 'Changed since the baseline:' }, { items: firstFew(changes.map(changeWords), MOST_CHANGES) }];
  const hasDrifted = findings.some(({ against, verdict }) => against === 'baseline' && verdict !== 'passed');
  const suspects = ' The cause may be the order of its members, weapons or steps, or a new release of fairfight.';
  return [{ text: `No value in the scenario has changed since the baseline.${hasDrifted ? suspects : ''}` }];
}

/** What is wrong with a case, what may have caused it, and how it was played. */
export const review = (result: CheckedCase): Prose[] => [
  { items: complaints(result) },
  ...causes(result),
  { text: playOf([result.played.encounter]) },
];

/** The creatures of a bestiary that were not checked, because its baseline does not know them. */
export const uncheckedCreatures = ({ plan: { roll, updating } }: CheckRun): string[] =>
  updating ? [] : (roll?.added ?? []);

export const hasPassed = (run: CheckRun): boolean =>
  uncheckedCreatures(run).length === 0 && !run.results.some(({ verdict }) => fails(verdict, run.strict));

function headline(run: CheckRun): string {
  const tally = (['failed', 'too_close', 'passed'] as const).flatMap((verdict) => {
    const cases = run.results.filter((result) => result.verdict === verdict).length;
    return cases > 0 ? [`${count(cases)} ${VERDICT_WORDS[verdict]}`] : [];
  });
  const all = plural(run.results.length, 'matchup');
  const unchecked = uncheckedCreatures(run).length;
  if (unchecked === 0 && run.results.every(({ verdict }) => verdict === 'passed'))
    return `Balance check passed: ${all} held.`;
  const moved = new Set(
    run.results.flatMap(
      ({ findings, snapshot }) =>
        (findings.some(({ verdict }) => verdict === 'failed') && snapshot.held?.creature) || [],
    ),
  );
  const names = moved.size > 0 ? ` Moved: ${firstFew([...moved], MOST_CHANGES).join(', ')}.` : '';
  const unknown = unchecked > 0 ? ` The baseline lacks ${plural(unchecked, 'creature')}.` : '';
  return `Balance check ${hasPassed(run) ? 'passed' : 'failed'}. Of ${all}: ${tally.join(', ')}.${names}${unknown}`;
}

function advice(run: CheckRun): string[] {
  const { results, strict } = run;
  const lacksRuns = (which: CheckedCase['tooFewRuns']): boolean =>
    results.some(({ tooFewRuns }) => tooFewRuns === which);
  const hasUnknown = uncheckedCreatures(run).length > 0 || results.some(({ unknown }) => unknown.length > 0);
  const findings = results.flatMap((result) => result.findings);
  const any = (verdict: Verdict, isDrift: boolean): boolean =>
    findings.some((each) => each.verdict === verdict && (each.against === 'baseline') === isDrift);
  const hasCloseCall = results.some(({ verdict }) => verdict === 'too_close');
  const closeCalls = strict ? '--strict makes a close call a failure.' : 'A close call fails only with --strict.';
  return [
    (any('failed', true) || hasUnknown) &&
      'If you meant the change, run the check again with --update, and commit the baseline.',
    any('failed', false) && 'A min or a max holds whatever the baseline says: change the scenario, or its expect.',
    hasCloseCall &&
      any('too_close', false) &&
      `${closeCalls} To settle one, move the figure or the bound, or raise --runs.`,
    lacksRuns('baseline') &&
      'Take a larger baseline: run the check with --update and without --runs. To judge this change, take it from the files as they were before.',
    lacksRuns('check') && 'Leave out --runs to play enough fights.',
    hasCloseCall &&
      any('too_close', true) &&
      `${closeCalls} To settle a drift, take a baseline with more --runs, or give the metric a tolerance.`,
  ].filter((line) => line !== false);
}

function unusedBlocks(unused: readonly UnusedCreature[]): Prose[] {
  const items = [...new Set(unused.map(({ file }) => file))].map((file) => {
    const creatures = unused.filter((each) => each.file === file).map(({ creature }) => creature);
    return `${file}: ${firstFew(creatures, MOST_NAMES).join(', ')}`;
  });
  return items.length === 0 ? [] : [{ text: 'No checked scenario uses these creatures:' }, { items }];
}

function rollBlocks({ roll, updating }: Plan): Prose[] {
  const line = (words: string, names: readonly string[] = []): Prose[] =>
    names.length > 0 ? [{ text: `${words}: ${firstFew(names, MOST_NAMES).join(', ')}.` }] : [];
  return [
    ...line(updating ? 'New since the last baseline' : 'Not in the baseline, and so not checked', roll?.added),
    ...line('Removed since the last baseline', roll?.removed),
  ];
}

/** The verdict comes last, where a terminal and a CI log leave it in view. */
export function checkBlocks(run: CheckRun): { reviews: Prose[]; verdict: Prose[] } {
  const troubled = (['failed', 'too_close'] as const).flatMap((verdict) =>
    run.results.filter((result) => result.verdict === verdict),
  );
  const unshown = troubled.slice(MOST_SECTIONS).map(checkedName);
  const reviews = troubled
    .slice(0, MOST_SECTIONS)
    .flatMap((result): Prose[] => [
      { heading: `${checkedName(result)} (${result.scenario.publicName}): ${VERDICT_WORDS[result.verdict]}` },
      ...review(result),
    ]);
  if (unshown.length > 0) reviews.push({ heading: 'Nor did these pass' }, { items: firstFew(unshown, MOST_NAMES) });
  const { comparisons } = run.plan;
  const end = troubled.length > 0 ? `; ${INTERVAL_NOTE}` : '.';
  const unchanged = run.results.filter(({ isUnchanged }) => isUnchanged).length;
  const same = ` In ${plural(unchanged, 'matchup')} no value has changed, and the baseline's own fights go just as before.`;
  const method = `${plural(comparisons, 'comparison')}, with noise allowed for${end}${unchanged > 0 ? same : ''}`;
  const unguarded = [...rollBlocks(run.plan), ...unusedBlocks(run.unused)];
  return {
    reviews,
    verdict:
      comparisons === 0
        ? unguarded
        : [{ headline: headline(run) }, ...[method, ...advice(run)].map((text) => ({ text })), ...unguarded],
  };
}

export const checkJson = (run: CheckRun) => ({
  passed: hasPassed(run),
  comparisons: run.plan.comparisons,
  results: run.results.map(({ scenario, played, runs, verdict, tooFewRuns, unknown, findings, changes, snapshot }) => ({
    ...labelOf(played),
    ...snapshot.held,
    file: scenario.file,
    runs,
    seed: played.seed,
    verdict,
    tooFewRuns,
    unknown,
    findings,
    changes,
  })),
  unused: run.unused,
  ...run.plan.roll,
});
