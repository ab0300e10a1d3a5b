import { labelOf, type MatchupLabel } from '../metrics/result.js';
import { type CheckedMatchup, fails } from './check.js';
import type { CheckPlan } from './plan.js';
import type { UnusedCreature } from './unused.js';

export interface CheckRun {
  plan: CheckPlan;
  results: readonly CheckedMatchup[];
  unused: readonly UnusedCreature[];
  strict: boolean;
}

/** The value that `check --json` prints. Only a check of a bestiary has `added`, `removed` and `unplayable`. */
export interface CheckRunResult extends Partial<NonNullable<CheckPlan['roster']>> {
  passed: boolean;
  comparisons: number;
  results: CheckedMatchupResult[];
  unused: readonly UnusedCreature[];
}

/** Only a check of a bestiary has `creature` and `count`. */
export interface CheckedMatchupResult
  extends MatchupLabel,
    Pick<CheckedMatchup, 'runs' | 'verdict' | 'tooFewRuns' | 'unknown' | 'findings' | 'changes'> {
  creature?: string;
  count?: number;
  file: string;
  seed: number;
}

/** Returns the bestiary's creatures that were not checked because the baseline does not have them. */
export const uncheckedCreatures = ({ plan: { roster, updating } }: CheckRun): string[] =>
  updating ? [] : (roster?.added ?? []);

export const hasPassed = (run: CheckRun): boolean =>
  uncheckedCreatures(run).length === 0 && !run.results.some(({ verdict }) => fails(verdict, run.strict));

const matchupResult = (result: CheckedMatchup): CheckedMatchupResult => ({
  ...labelOf(result.matchup),
  creature: result.snapshot.held?.creature,
  count: result.snapshot.held?.count,
  file: result.scenario.file,
  runs: result.runs,
  seed: result.matchup.seed,
  verdict: result.verdict,
  tooFewRuns: result.tooFewRuns,
  unknown: result.unknown,
  findings: result.findings,
  changes: result.changes,
});

export const checkResult = (run: CheckRun): CheckRunResult => ({
  passed: hasPassed(run),
  comparisons: run.plan.comparisons,
  results: run.results.map(matchupResult),
  unused: run.unused,
  ...run.plan.roster,
});
