/**
 * Checks matchups against their `expect` bounds and their baselines. If no scenario value has changed and the
 * baseline's first fights replay identically, the baseline comparison passes at once. All else is decided by a group
 * sequential test: the sample grows at each look until every comparison passes, one fails, or the looks run out.
 */

import { metricsOf } from '../../scenario/metrics.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import { sampleUntil } from '../../search/sequential.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { type Ratio, sampleStatsOf, totalOf } from '../../stats/block-ratios.js';
import type { Estimate, SampleStats } from '../../stats/intervals.js';
import { ratioInterval, storedSampleInterval } from '../../stats/ratio-intervals.js';
import { metricRatio } from '../metrics/ratios.js';
import { type BaselineSnapshot, hasSameMetrics } from './baseline.js';
import { DIGEST_FIGHTS, FightSequence } from './fight-sequence.js';
import type { CheckPlan, PlannedMatchup } from './plan.js';
import { changesBetween, scenarioValues, type ValueChange, withLocation } from './scenario-values.js';
import {
  type CheckVerdict,
  detectableMove,
  isTooImprecise,
  judgeBound,
  judgeDrift,
  LOOKS,
  riskPerTest,
  worstVerdict,
} from './verdicts.js';

/** One comparison, as `--json` prints it. `now` and `before` have 95% intervals; the verdict uses much wider ones. */
export interface CheckFinding {
  metric: string;
  against: 'min' | 'max' | 'baseline';
  /** The bound or, in a comparison with the baseline, the tolerance. */
  limit: number;
  now: Estimate;
  before?: Estimate;
  /** In a comparison with the baseline, the smallest change beyond the tolerance that a pass rules out. */
  detectable?: number;
  verdict: CheckVerdict;
}

export interface CheckedMatchup {
  scenario: Scenario;
  baselineFile: string;
  matchup: Matchup;
  /** The number of runs at the last look. */
  runs: number;
  /** True if no scenario value has changed and the baseline's fights replayed identically. */
  isUnchanged: boolean;
  /** Names the sample that was too small to decide a drift or a seemingly missed bound. If set, the matchup fails. */
  tooFewRuns?: 'baseline' | 'check';
  /** The variant or members that the baseline lacks. If there are any, the matchup fails. */
  unknown: string[];
  verdict: CheckVerdict;
  findings: CheckFinding[];
  /** The scenario values that have changed since the baseline, or null if there is no baseline. */
  changes: ValueChange[] | null;
  /** The entry that `--update` would store. */
  snapshot: BaselineSnapshot;
}

const ratiosOf = (tallies: Tallies): [metric: string, ratio: Ratio][] =>
  metricsOf(tallies.encounter)
    .map((metric): [string, Ratio] => [metric.name, metricRatio(tallies, metric)])
    .filter(([, { denominator }]) => totalOf(denominator) > 0);

const samplesOf = (tallies: Tallies): Map<string, SampleStats> =>
  new Map(ratiosOf(tallies).map(([metric, ratio]) => [metric, sampleStatsOf(ratio)]));

const toleranceOf = ({ expectations }: Matchup, metric: string): number =>
  expectations.find((expectation) => expectation.metric === metric)?.tolerance ?? 0;

/** Tests each bound and, if `comparesDrift`, each metric's drift from the baseline. */
function findingsOf(planned: PlannedMatchup, tallies: Tallies, risk: number, comparesDrift: boolean): CheckFinding[] {
  const { matchup, bounds, before, resolution } = planned;
  return ratiosOf(tallies).flatMap(([metric, ratio]) => {
    const old = before?.metrics.get(metric);
    const now = { ...sampleStatsOf(ratio), runs: tallies.runs };
    const oldInterval = before && old && storedSampleInterval(ratio, old, before.runs);
    const common = { metric, now: ratioInterval(ratio), before: oldInterval || undefined };
    const findings = bounds
      .filter((bound) => bound.metric === metric)
      .map(({ end, limit }): CheckFinding => {
        const verdict = judgeBound(metric, now, end, limit, risk);
        return { ...common, against: end, limit, verdict };
      });
    if (!before || !old || !comparesDrift) return findings;
    const [limit, measured] = [toleranceOf(matchup, metric), { ...old, runs: before.runs }];
    const verdict = judgeDrift(metric, measured, now, limit, risk, resolution.move);
    const detectable = detectableMove(metric, measured, resolution.move);
    return [...findings, { ...common, against: 'baseline', limit, detectable, verdict }];
  });
}

/** These have their keys in another order than other findings, which users' diffs of `--json` would notice. */
const unchangedFindings = (before: BaselineSnapshot, tallies: Tallies): CheckFinding[] =>
  ratiosOf(tallies).flatMap(([metric, ratio]): CheckFinding[] => {
    const old = before.metrics.get(metric);
    const oldInterval = old && storedSampleInterval(ratio, old, before.runs);
    return oldInterval
      ? [{ metric, against: 'baseline', limit: 0, now: ratioInterval(ratio), before: oldInterval, verdict: 'passed' }]
      : [];
  });

/**
 * Replays the baseline's fights: only the first ones if it has their digest, and otherwise all of them. Returns the
 * baseline's entry if they are the same as ever.
 */
async function reproduce(before: BaselineSnapshot, replay: FightSequence): Promise<BaselineSnapshot | undefined> {
  const hasDigest = before.opening !== undefined;
  const tallies = await replay.growTo(hasDigest ? DIGEST_FIGHTS : before.runs);
  const isSame = hasDigest ? before.opening === replay.digest : hasSameMetrics(before, samplesOf(tallies));
  return isSame ? { ...before, opening: replay.digest } : undefined;
}

/** Returns true if the baseline has fewer runs than the default, and some metric could never pass against it. */
function isBaselineTooSmall({ matchup, before, resolution }: PlannedMatchup, risk: number): boolean {
  if (before === undefined || before.runs >= resolution.runs) return false;
  return [...before.metrics].some(([metric, old]) =>
    isTooImprecise(metric, { ...old, runs: before.runs }, toleranceOf(matchup, metric), risk, resolution.move),
  );
}

/** Goes on to the next look while the verdict is too close to call and more fights could decide it. */
async function testSequentially(
  planned: PlannedMatchup,
  fights: FightSequence,
  risk: number,
  comparesDrift: boolean,
): Promise<CheckFinding[]> {
  const looks = comparesDrift && isBaselineTooSmall(planned, risk) ? LOOKS.slice(0, 1) : LOOKS;
  const findings = await sampleUntil(
    looks.map((multiple) => planned.runs * multiple),
    async (runs) => findingsOf(planned, await fights.growTo(runs), risk, comparesDrift),
    (latest) => verdictOf(latest) !== 'too_close',
  );
  // A failure stops the test early, so comparisons that were still undecided are not reported.
  return findings.filter(({ verdict }) => verdict !== 'too_close' || verdictOf(findings) !== 'failed');
}

const verdictOf = (findings: readonly CheckFinding[]) => worstVerdict(findings.map(({ verdict }) => verdict));

const seemsMissed = ({ against, limit, now }: CheckFinding): boolean =>
  against === 'min' ? now.high < limit : now.low > limit;

/**
 * Returns which of the baseline and the check had fewer runs than the default, and too few to decide. Any undecided
 * drift counts, but an undecided bound counts only if the metric's 95% interval misses it.
 */
function whichLacksRuns({ before, resolution }: PlannedMatchup, findings: readonly CheckFinding[], runs: number) {
  const undecided = findings.filter(({ verdict }) => verdict === 'too_close');
  const hasDrift = undecided.some(({ against }) => against === 'baseline');
  if (hasDrift && before !== undefined && before.runs < resolution.runs) return 'baseline';
  const isCutShort = runs < resolution.runs * LOOKS[LOOKS.length - 1];
  return isCutShort && (hasDrift || undecided.some(seemsMissed)) ? 'check' : undefined;
}

function changesSinceBaseline({ scenario, bestiary, held, before }: PlannedMatchup, values: Map<string, string>) {
  if (before === undefined) return null;
  const changes = changesBetween(before.values, values);
  return held ? changes.map((change) => withLocation(change, bestiary, scenario.fileSystem)) : changes;
}

/** The snapshot is taken at the first look, because a sample size that depends on the results would bias it. */
async function takeSnapshot(
  { matchup, held, runs }: PlannedMatchup,
  fights: FightSequence,
  values: Map<string, string>,
) {
  const { variant, system, seed } = matchup;
  const metrics = samplesOf(await fights.growTo(runs));
  return { variant, system, held, runs, seed, opening: fights.digest, metrics, values };
}

async function checkMatchup(simulator: Simulator, planned: PlannedMatchup, plan: CheckPlan): Promise<CheckedMatchup> {
  const { updating, comparisons } = plan;
  const { scenario, baselineFile, bestiary, matchup, bounds, before, unknown } = planned;
  const values = scenarioValues(bestiary, matchup);
  const changes = changesSinceBaseline(planned, values);

  // First, try to show cheaply that nothing has changed. An update keeps an entry only if it would take the same one.
  const replay = new FightSequence(simulator, { ...matchup, seed: before?.seed ?? matchup.seed });
  const hasSameSeed = before?.seed === matchup.seed;
  const mayKeepBaseline = changes?.length === 0 && (!updating || (hasSameSeed && before?.runs === planned.runs));
  const kept = before && mayKeepBaseline ? await reproduce(before, replay) : undefined;
  const unchanged = kept && !updating ? unchangedFindings(kept, replay.tallies) : [];
  const common = { scenario, baselineFile, matchup, changes, unknown, isUnchanged: kept !== undefined };
  if (kept && bounds.length === 0 && unknown.length === 0)
    return { ...common, runs: replay.tallies.runs, verdict: 'passed', findings: unchanged, snapshot: kept };

  // Then test what is left, carrying on from the replayed fights if they are the start of the first look.
  const fights = hasSameSeed && replay.tallies.runs <= planned.runs ? replay : new FightSequence(simulator, matchup);
  const snapshot = kept ?? (await takeSnapshot(planned, fights, values));
  const risk = riskPerTest(comparisons);
  const findings = [...(await testSequentially(planned, fights, risk, !updating && !kept)), ...unchanged];
  const { runs } = fights.tallies;
  const tooFewRuns = whichLacksRuns(planned, findings, runs);
  const verdict = tooFewRuns !== undefined || unknown.length > 0 ? 'failed' : verdictOf(findings);
  return { ...common, runs, tooFewRuns, verdict, findings, snapshot };
}

/** When baselines are being updated, only the `expect` bounds are checked. */
export const runCheck = (simulator: Simulator, plan: CheckPlan): Promise<CheckedMatchup[]> =>
  simulator.map(plan.matchups, (planned) => checkMatchup(simulator, planned, plan));

/** A matchup that was compared with nothing must not be reported as passed. */
export const wasCompared = ({ findings, unknown }: CheckedMatchup): boolean => findings.length + unknown.length > 0;

export const fails = (verdict: CheckVerdict, strict: boolean): boolean =>
  verdict === 'failed' || (strict && verdict === 'too_close');
