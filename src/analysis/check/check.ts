/**
 * Checks matchups against their `expect` bounds and their baselines. If no scenario value has changed and the
 * baseline's first fights replay identically, the baseline comparison passes at once. All else is decided by a group
 * sequential test: the sample grows at each look until every comparison passes, one fails, or the looks run out.
 */

import { sampleUntil } from '../../search/sequential.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import { sampleStatsOf } from '../../stats/block-ratios.js';
import type { Estimate, SampleStats } from '../../stats/intervals.js';
import { sumOf } from '../../stats/lists.js';
import { ratioInterval, storedSampleInterval } from '../../stats/ratio-intervals.js';
import { measuredMetrics } from '../metrics/ratios.js';
import { type BaselineSnapshot, hasSameMetrics } from './baseline.js';
import { DIGEST_FIGHTS, SampleWithDigest } from './digest.js';
import { findGradeChange, type GradeChange } from './grade-change.js';
import type { CheckPlan, PlannedMatchup } from './plan.js';
import { changesBetween, scenarioValues, type ValueChange, withLocation } from './scenario-values.js';
import {
  type CheckVerdict,
  type DriftLimit,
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

export interface CheckedMatchup extends PlannedMatchup {
  /** The number of runs at the last look. */
  runs: number;
  /** True if no scenario value has changed and the baseline's fights replayed identically. */
  isUnchanged: boolean;
  /** Names the sample that was too small to decide a drift or a seemingly missed bound. If set, the matchup fails. */
  tooFewRuns?: 'baseline' | 'check';
  verdict: CheckVerdict;
  findings: CheckFinding[];
  /** The scenario values that have changed since the baseline, or null if there is no baseline. */
  changes: ValueChange[] | null;
  gradeChange?: GradeChange;
  /** The entry that `--update` would store. */
  snapshot: BaselineSnapshot;
}

const samplesOf = (tallies: Tallies): Map<string, SampleStats> =>
  new Map(measuredMetrics(tallies).map(({ name, ratio }) => [name, sampleStatsOf(ratio)]));

/** Returns a limit for each metric in the matchup's baseline. The tolerance is 0 unless `expect` gives one. */
function driftLimitsOf({ matchup, before, resolution }: PlannedMatchup): DriftLimit[] {
  if (before === undefined) return [];
  return [...before.metrics].map(([metric, stats]) => {
    const tolerance = matchup.expectations.find((expectation) => expectation.metric === metric)?.tolerance ?? 0;
    return { metric, before: { ...stats, runs: before.runs }, tolerance, resolution };
  });
}

const verdictOf = (findings: readonly CheckFinding[]) => worstVerdict(findings.map(({ verdict }) => verdict));

interface TestOptions {
  /** The probability of a false alarm that each test is allowed. */
  risk: number;
  /** True to test each metric's drift from the baseline, as well as the bounds. */
  testsDrift: boolean;
}

function findingsOf(planned: PlannedMatchup, tallies: Tallies, { risk, testsDrift }: TestOptions): CheckFinding[] {
  const driftLimits = driftLimitsOf(planned);
  return measuredMetrics(tallies).flatMap(({ name: metric, ratio }) => {
    const drift = driftLimits.find((limit) => limit.metric === metric);
    const now = { ...sampleStatsOf(ratio), runs: tallies.runs };
    const before = drift && storedSampleInterval(ratio, drift.before, drift.before.runs);
    const common = { metric, now: ratioInterval(ratio), before };
    const findings: CheckFinding[] = planned.bounds
      .filter((bound) => bound.metric === metric)
      .map((bound) => ({ ...common, against: bound.end, limit: bound.limit, verdict: judgeBound(bound, now, risk) }));
    if (drift === undefined || !testsDrift) return findings;
    const limits = { limit: drift.tolerance, detectable: detectableMove(drift) };
    return [...findings, { ...common, against: 'baseline', ...limits, verdict: judgeDrift(drift, now, risk) }];
  });
}

/** Returns a pass for each metric of a baseline that has been reproduced. `--json` shows the keys in this order. */
const unchangedFindings = (before: BaselineSnapshot, tallies: Tallies): CheckFinding[] =>
  measuredMetrics(tallies).flatMap(({ name: metric, ratio }): CheckFinding[] => {
    const old = before.metrics.get(metric);
    const oldInterval = old && storedSampleInterval(ratio, old, before.runs);
    return oldInterval
      ? [{ metric, against: 'baseline', limit: 0, now: ratioInterval(ratio), before: oldInterval, verdict: 'passed' }]
      : [];
  });

/**
 * Replays the baseline's fights, and returns its entry if they are the same as ever. A matching digest shows that
 * after the first few. Otherwise all are played, because a digest also covers counters that a release may redefine.
 * The entry then gains any metric that it lacked.
 */
async function reproduce(before: BaselineSnapshot, replay: SampleWithDigest): Promise<BaselineSnapshot | undefined> {
  if (before.opening !== undefined) await replay.growTo(DIGEST_FIGHTS);
  const isComplete = measuredMetrics(replay.tallies).every(({ name }) => before.metrics.has(name));
  if (isComplete && before.opening !== undefined && before.opening === replay.digest) return before;
  const metrics = samplesOf(await replay.growTo(before.runs));
  return hasSameMetrics(before, metrics) ? { ...before, metrics, opening: replay.digest } : undefined;
}

/** Returns true if the baseline has fewer runs than the default, and some metric could never pass against it. */
function isBaselineTooSmall(planned: PlannedMatchup, risk: number): boolean {
  const isSmall = (limit: DriftLimit): boolean => limit.before.runs < limit.resolution.runs;
  return driftLimitsOf(planned).some((limit) => isSmall(limit) && isTooImprecise(limit, risk));
}

/** Goes on to the next look while the verdict is too close to call and more fights could decide it. */
async function testSequentially(planned: PlannedMatchup, sample: SampleWithDigest, options: TestOptions) {
  const looks = options.testsDrift && isBaselineTooSmall(planned, options.risk) ? LOOKS.slice(0, 1) : LOOKS;
  const findings = await sampleUntil(
    looks.map((multiple) => planned.runs * multiple),
    async (runs) => findingsOf(planned, await sample.growTo(runs), options),
    (latest) => verdictOf(latest) !== 'too_close',
  );
  // A failure stops the test early, so comparisons that were still undecided are not reported.
  return verdictOf(findings) === 'failed' ? findings.filter(({ verdict }) => verdict !== 'too_close') : findings;
}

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
async function takeSnapshot(planned: PlannedMatchup, sample: SampleWithDigest, values: Map<string, string>) {
  const { matchup, held, runs } = planned;
  const { variant, system, seed } = matchup;
  const metrics = samplesOf(await sample.growTo(runs));
  return { variant, system, held, runs, seed, opening: sample.digest, metrics, values };
}

async function checkMatchup(simulator: Simulator, planned: PlannedMatchup, plan: CheckPlan): Promise<CheckedMatchup> {
  const { updating, comparisons } = plan;
  const { bestiary, matchup, bounds, before, unknown } = planned;
  const values = scenarioValues(bestiary, matchup);
  const changes = changesSinceBaseline(planned, values);

  // First, try to show cheaply that nothing has changed. An update keeps an entry only if it would take the same one.
  const replay = new SampleWithDigest(simulator, { ...matchup, seed: before?.seed ?? matchup.seed });
  const hasSameSeed = before?.seed === matchup.seed;
  const mayKeepBaseline = changes?.length === 0 && (!updating || (hasSameSeed && before?.runs === planned.runs));
  const reproduced = before && mayKeepBaseline ? await reproduce(before, replay) : undefined;
  const unchanged = before && reproduced && !updating ? unchangedFindings(before, replay.tallies) : [];
  const common = { ...planned, changes, isUnchanged: reproduced !== undefined };
  if (reproduced && bounds.length === 0 && unknown.length === 0)
    return { ...common, runs: replay.tallies.runs, verdict: 'passed', findings: unchanged, snapshot: reproduced };

  // Then test what is left, carrying on from the replayed fights if they are the start of the first look.
  const sample = hasSameSeed && replay.tallies.runs <= planned.runs ? replay : new SampleWithDigest(simulator, matchup);
  const snapshot = reproduced ?? (await takeSnapshot(planned, sample, values));
  const options = { risk: riskPerTest(comparisons), testsDrift: !updating && !reproduced };
  const findings = [...(await testSequentially(planned, sample, options)), ...unchanged];
  const { runs } = sample.tallies;
  const tooFewRuns = whichLacksRuns(planned, findings, runs);
  const verdict = tooFewRuns !== undefined || unknown.length > 0 ? 'failed' : verdictOf(findings);
  // An update may hold a creature at a new count, whose grade is not comparable with the old one.
  const isComparable = before !== undefined && !reproduced && before.held?.count === planned.held?.count;
  const gradeChange = isComparable ? findGradeChange(matchup, before, sample.tallies) : undefined;
  return { ...common, runs, tooFewRuns, verdict, findings, gradeChange, snapshot };
}

/** When baselines are being updated, only the `expect` bounds are checked. */
export function runCheck(simulator: Simulator, plan: CheckPlan): Promise<CheckedMatchup[]> {
  simulator.expectFights(
    sumOf(plan.matchups, ({ runs, before, bounds }) => (before?.opening && bounds.length === 0 ? DIGEST_FIGHTS : runs)),
  );
  return simulator.map(plan.matchups, (planned) => checkMatchup(simulator, planned, plan));
}
