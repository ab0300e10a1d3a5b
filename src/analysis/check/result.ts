import { labelOf } from '../metrics/result.js';
import type { CheckedMatchup } from './check.js';
import type { CheckPlan } from './plan.js';
import type { CheckVerdict } from './verdicts.js';

export interface UnusedCreature {
  creature: string;
  /** The file that defines the creature. */
  file: string;
}

/** A finished check, from which its report, its JUnit file and its JSON are all made. */
export interface CheckRun {
  plan: CheckPlan;
  results: readonly CheckedMatchup[];
  /** The matchups whose grades have changed, though they passed or were updated. */
  regraded: readonly CheckedMatchup[];
  unused: readonly UnusedCreature[];
  /** True if a verdict that is too close to call counts as a failure. */
  strict: boolean;
}

export const isFailure = (verdict: CheckVerdict, { strict }: CheckRun): boolean =>
  verdict === 'failed' || (strict && verdict === 'too_close');

/** Returns the bestiary's creatures that were not checked because the baseline does not have them. */
export const uncheckedCreatures = ({ plan: { roster, updating } }: CheckRun): string[] =>
  updating ? [] : (roster?.added ?? []);

export const hasPassed = (run: CheckRun): boolean =>
  uncheckedCreatures(run).length === 0 && !run.results.some(({ verdict }) => isFailure(verdict, run));

/** Returns what `check --json` prints. Its keys are public. Only a bestiary has a roster, `creature` and `count`. */
export const checkResult = (run: CheckRun) => ({
  passed: hasPassed(run),
  comparisons: run.plan.comparisons,
  results: run.results.map((result) => ({
    ...labelOf(result.matchup),
    creature: result.held?.creature,
    count: result.held?.count,
    file: result.scenario.file,
    runs: result.runs,
    seed: result.matchup.seed,
    verdict: result.verdict,
    tooFewRuns: result.tooFewRuns,
    unknown: result.unknown,
    findings: result.findings,
    gradeChange: result.gradeChange,
    changes: result.changes,
  })),
  unused: run.unused,
  ...run.plan.roster,
});
