import { metricsOf } from '../../scenario/metrics.js';
import type { Case, Scenario } from '../../scenario/scenario.js';
import { LIMITS } from '../../schema/fields.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tallies.js';
import { type Ratio, sampleOf, total } from '../../stats/blocks.js';
import { intervalOf, intervalOfKept } from '../../stats/estimates.js';
import type { Estimate, Sample } from '../../stats/intervals.js';
import { ratioOf } from '../ratios.js';
import type { Snapshot } from './baseline.js';
import { digestOf, OPENING_FIGHTS } from './opening.js';
import type { Plan, Planned } from './plan.js';
import { type Change, changesBetween, located, valuesOf } from './values.js';
import { judgeBound, judgeDrift, LOOKS, riskOfEach, type Verdict, worstOf } from './verdicts.js';

/** One comparison. Its figures have their everyday 95% intervals; the verdict comes from far wider ones. */
export interface Finding {
  metric: string;
  against: 'min' | 'max' | 'baseline';
  /** The bound; against the baseline, the tolerance. */
  limit: number;
  now: Estimate;
  before?: Estimate;
  verdict: Verdict;
}

export interface CheckedCase {
  scenario: Scenario;
  baselineFile: string;
  played: Case;
  /** At the last look. */
  runs: number;
  /** The least move of a rate that a pass rules out. */
  tellingMove: number;
  /** Whether it ended early: no value had changed, and its first fights were the baseline's own. */
  isUnchanged: boolean;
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

function findingsOf(planned: Planned, tallies: Tallies, risk: number, drift: boolean): Finding[] {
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
    if (!before || !old || !drift) return findings;
    const limit = played.expectations.find((line) => line.metric === metric)?.tolerance ?? 0;
    const verdict = judgeDrift(metric, { ...old, runs: before.runs }, now, limit, risk, fineness.move);
    return [...findings, { ...figures, against: 'baseline', limit, verdict }];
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

async function checkCase(pool: Simulator, planned: Planned, risk: number, drift: boolean): Promise<CheckedCase> {
  const { scenario, baselineFile, bestiary, played, held, runs, before } = planned;
  const { variant, system, seed } = played;
  const values = valuesOf(bestiary, played);
  const changes = before
    ? changesBetween(before.values, values).map((change) => (held ? located(change, bestiary) : change))
    : null;
  const about = { scenario, baselineFile, played, changes, tellingMove: planned.fineness.move };
  const hasOpening = held !== undefined && runs >= OPENING_FIGHTS;
  const tallies = await pool.simulate(played, hasOpening ? OPENING_FIGHTS : runs);
  const opening = hasOpening ? digestOf(tallies) : undefined;
  const isUnchanged = hasOpening && before?.opening === opening && before?.seed === seed && changes?.length === 0;
  if (isUnchanged && (drift || before.runs === runs)) {
    const findings = drift ? findingsAsBefore(before, tallies) : [];
    return { ...about, runs: tallies.runs, isUnchanged, verdict: 'passed', findings, snapshot: before };
  }
  await pool.extend(tallies, runs);
  // Taken at the first look: stopping on what is seen would bias it.
  const snapshot = { variant, system, held, runs, seed, opening, metrics: samplesOf(tallies), values };
  let findings: Finding[] = [];
  let verdict: Verdict = 'too_close';
  for (let look = 0; look < LOOKS.length && verdict === 'too_close'; look++) {
    await pool.extend(tallies, Math.min(LIMITS.runs, runs * LOOKS[look]));
    findings = findingsOf(planned, tallies, risk, drift);
    verdict = worstOf(findings.map((finding) => finding.verdict));
  }
  return {
    ...about,
    runs: tallies.runs,
    isUnchanged: false,
    verdict,
    // One failure ends the looks, and what was then undecided has not had its chance.
    findings: findings.filter((finding) => verdict !== 'failed' || finding.verdict !== 'too_close'),
    snapshot,
  };
}

/** While baselines are being replaced, only `expect` is held to. */
export function runCheck(pool: Simulator, { cases, comparisons, updating }: Plan): Promise<CheckedCase[]> {
  return pool.map(cases, (planned) => checkCase(pool, planned, riskOfEach(comparisons), !updating));
}

/** A case that was compared with nothing has not passed. */
export const wasCompared = ({ findings }: CheckedCase): boolean => findings.length > 0;

export const fails = (verdict: Verdict, strict: boolean): boolean =>
  verdict === 'failed' || (strict && verdict === 'too_close');
