import { metricsOf } from '../../scenario/metrics.js';
import type { Case, Scenario } from '../../scenario/scenario.js';
import { LIMITS } from '../../schema/fields.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tallies.js';
import { type Ratio, sampleOf, total } from '../../stats/blocks.js';
import { intervalOf, intervalOfKept } from '../../stats/estimates.js';
import type { Estimate, Sample } from '../../stats/intervals.js';
import { ratioOf } from '../ratios.js';
import { hasSameFigures, type Snapshot } from './baseline.js';
import { Fights, OPENING_FIGHTS } from './opening.js';
import type { Plan, Planned } from './plan.js';
import { type Change, changesBetween, located, valuesOf } from './values.js';
import {
  isTooImprecise,
  judgeBound,
  judgeDrift,
  LOOKS,
  moveToRuleOut,
  riskOfEach,
  type Verdict,
  worstOf,
} from './verdicts.js';

/** One comparison. Its figures have their everyday 95% intervals; the verdict comes from far wider ones. */
export interface Finding {
  metric: string;
  against: 'min' | 'max' | 'baseline';
  /** The bound; against the baseline, the tolerance. */
  limit: number;
  now: Estimate;
  before?: Estimate;
  /** Against the baseline, the smallest move beyond the tolerance that a pass rules out. */
  detectable?: number;
  verdict: Verdict;
}

export interface CheckedCase {
  scenario: Scenario;
  baselineFile: string;
  played: Case;
  /** At the last look. */
  runs: number;
  /** Whether no value has changed, and the baseline's own fights went just as they did then. */
  isUnchanged: boolean;
  /** What had too few fights to judge a change, or a bound that seems to be missed. That fails the case. */
  tooFewRuns?: 'baseline' | 'check';
  /** The variant or the members that the baseline does not know. They fail the case. */
  unknown: readonly string[];
  verdict: Verdict;
  findings: Finding[];
  /** Since the baseline; null if there is none. */
  changes: Change[] | null;
  /** What a new baseline would hold. */
  snapshot: Snapshot;
}

const ratiosOf = (tallies: Tallies): [metric: string, ratio: Ratio][] =>
  metricsOf(tallies.encounter)
    .map((metric): [string, Ratio] => [metric.name, ratioOf(tallies, metric)])
    .filter(([, { bottom }]) => total(bottom) > 0);

const samplesOf = (tallies: Tallies): Map<string, Sample> =>
  new Map(ratiosOf(tallies).map(([metric, ratio]) => [metric, sampleOf(ratio)]));

const toleranceOf = ({ expectations }: Case, metric: string): number =>
  expectations.find((line) => line.metric === metric)?.tolerance ?? 0;

/** Judges the bounds and, if `comparesDrift`, the distance of each metric from the baseline. */
function findingsOf(planned: Planned, tallies: Tallies, risk: number, comparesDrift: boolean): Finding[] {
  const { played, bounds, before, fineness } = planned;
  return ratiosOf(tallies).flatMap(([metric, ratio]) => {
    const old = before?.metrics.get(metric);
    const now = { ...sampleOf(ratio), runs: tallies.runs };
    const was = before && old && intervalOfKept(ratio, old, before.runs);
    const figures = { metric, now: intervalOf(ratio), before: was || undefined };
    const findings = bounds
      .filter((bound) => bound.metric === metric)
      .map(
        ({ end, limit }): Finding => ({
          ...figures,
          against: end,
          limit,
          verdict: judgeBound(metric, now, end, limit, risk),
        }),
      );
    if (!before || !old || !comparesDrift) return findings;
    const [limit, measured] = [toleranceOf(played, metric), { ...old, runs: before.runs }];
    const verdict = judgeDrift(metric, measured, now, limit, risk, fineness.move);
    const detectable = moveToRuleOut(metric, measured, fineness.move);
    return [...findings, { ...figures, against: 'baseline', limit, detectable, verdict }];
  });
}

const findingsAsBefore = (before: Snapshot, tallies: Tallies): Finding[] =>
  ratiosOf(tallies).flatMap(([metric, ratio]): Finding[] => {
    const old = before.metrics.get(metric);
    const was = old && intervalOfKept(ratio, old, before.runs);
    return was
      ? [{ metric, against: 'baseline', limit: 0, now: intervalOf(ratio), before: was, verdict: 'passed' }]
      : [];
  });

/** Plays a baseline's own fights again: the first of them if it has their digest, and otherwise all. */
async function goesAsBefore(fights: Fights, before: Snapshot): Promise<boolean> {
  const tallies = await fights.playUpTo(before.opening === undefined ? before.runs : OPENING_FIGHTS);
  return before.opening === undefined ? hasSameFigures(before, samplesOf(tallies)) : before.opening === fights.opening;
}

/** Whether the baseline is smaller than usual, and some metric could never pass against it. */
function isBaselineTooSmall({ played, before, fineness }: Planned, risk: number): boolean {
  if (before === undefined || before.runs >= fineness.runs) return false;
  return [...before.metrics].some(([metric, old]) =>
    isTooImprecise(metric, { ...old, runs: before.runs }, toleranceOf(played, metric), risk, fineness.move),
  );
}

/** Plays on while anything is too close to call, and more fights could settle it. */
async function judge(planned: Planned, fights: Fights, risk: number, comparesDrift: boolean): Promise<Finding[]> {
  const looks = comparesDrift && isBaselineTooSmall(planned, risk) ? LOOKS.slice(0, 1) : LOOKS;
  let findings: Finding[] = [];
  for (const times of looks) {
    findings = findingsOf(
      planned,
      await fights.playUpTo(Math.min(LIMITS.runs, planned.runs * times)),
      risk,
      comparesDrift,
    );
    if (verdictOf(findings) !== 'too_close') break;
  }
  // One failure ends the looks, and what was then undecided has not had its chance.
  return findings.filter(({ verdict }) => verdict !== 'too_close' || verdictOf(findings) !== 'failed');
}

const verdictOf = (findings: readonly Finding[]): Verdict => worstOf(findings.map(({ verdict }) => verdict));

const seemsMissed = ({ against, limit, now }: Finding): boolean =>
  against === 'min' ? now.high < limit : now.low > limit;

/**
 * Says whether the baseline or the check had fewer fights than usual, and too few to decide. That counts for any
 * undecided drift, but for a bound only if the figure's 95% interval misses it.
 */
function shortOfRuns(
  { before, fineness }: Planned,
  findings: readonly Finding[],
  runs: number,
): CheckedCase['tooFewRuns'] {
  const undecided = findings.filter(({ verdict }) => verdict === 'too_close');
  const hasDrift = undecided.some(({ against }) => against === 'baseline');
  if (hasDrift && before !== undefined && before.runs < fineness.runs) return 'baseline';
  return (hasDrift || undecided.some(seemsMissed)) && runs < fineness.runs * LOOKS[LOOKS.length - 1]
    ? 'check'
    : undefined;
}

async function checkCase(pool: Simulator, planned: Planned, risk: number, updating: boolean): Promise<CheckedCase> {
  const { scenario, baselineFile, bestiary, played, held, runs, bounds, before, unknown } = planned;
  const { variant, system, seed } = played;
  const values = valuesOf(bestiary, played);
  const changes = before
    ? changesBetween(before.values, values).map((change) =>
        held ? located(change, bestiary, scenario.fileSystem) : change,
      )
    : null;
  const about = { scenario, baselineFile, played, changes, unknown };
  const mayBeUnchanged =
    before && changes?.length === 0 && (!updating || (before.runs === runs && before.seed === seed));
  const earlier = new Fights(pool, { ...played, seed: before?.seed ?? seed });
  const isUnchanged = mayBeUnchanged === true && (await goesAsBefore(earlier, before));
  const asBefore = isUnchanged && !updating ? findingsAsBefore(before, await earlier.playUpTo(0)) : [];
  const kept = isUnchanged ? { ...before, opening: earlier.opening } : undefined;
  if (kept && bounds.length === 0 && unknown.length === 0)
    return { ...about, runs: earlier.runs, isUnchanged, verdict: 'passed', findings: asBefore, snapshot: kept };

  const fights = before?.seed === seed && earlier.runs <= runs ? earlier : new Fights(pool, played);
  // The snapshot is taken at the first look, because stopping on what is seen would bias it.
  const metrics = samplesOf(await fights.playUpTo(runs));
  const snapshot = kept ?? { variant, system, held, runs, seed, opening: fights.opening, metrics, values };
  const findings = [...(await judge(planned, fights, risk, !updating && !isUnchanged)), ...asBefore];
  const tooFewRuns = shortOfRuns(planned, findings, fights.runs);
  const verdict = tooFewRuns !== undefined || unknown.length > 0 ? 'failed' : verdictOf(findings);
  return { ...about, runs: fights.runs, isUnchanged, tooFewRuns, verdict, findings, snapshot };
}

/** While baselines are being replaced, only `expect` is held to. */
export function runCheck(pool: Simulator, { cases, comparisons, updating }: Plan): Promise<CheckedCase[]> {
  return pool.map(cases, (planned) => checkCase(pool, planned, riskOfEach(comparisons), updating));
}

/** A case that was compared with nothing has not passed. */
export const wasCompared = ({ findings, unknown }: CheckedCase): boolean => findings.length + unknown.length > 0;

export const fails = (verdict: Verdict, strict: boolean): boolean =>
  verdict === 'failed' || (strict && verdict === 'too_close');
