import { labelOf, type MatchupLabel } from '../metrics/result.js';
import { type CheckedMatchup, type CheckFinding, fails } from './check.js';
import type { CheckPlan } from './plan.js';
import type { ValueChange } from './scenario-values.js';
import type { UnusedCreature } from './unused.js';
import type { CheckVerdict } from './verdicts.js';

export interface CheckRun {
  plan: CheckPlan;
  results: readonly CheckedMatchup[];
  unused: readonly UnusedCreature[];
  strict: boolean;
}

/** The value that `check --json` prints. Only a check of a bestiary has `added`, `removed` and `unplayable`. */
export interface CheckRunResult {
  passed: boolean;
  comparisons: number;
  results: CheckedMatchupResult[];
  unused: { creature: string; file: string }[];
  added?: string[];
  removed?: string[];
  unplayable?: string[];
}

/** Only a check of a bestiary has `creature` and `count`. */
export interface CheckedMatchupResult extends MatchupLabel {
  creature?: string;
  count?: number;
  file: string;
  runs: number;
  seed: number;
  verdict: CheckVerdict;
  tooFewRuns?: 'baseline' | 'check';
  /** The metrics that the baseline lacks. */
  unknown: string[];
  findings: CheckFinding[];
  /** This is null if there is no baseline. */
  changes: ValueChange[] | null;
}

/** Returns the bestiary's creatures that were not checked because the baseline does not have them. */
export const uncheckedCreatures = ({ plan: { roster, updating } }: CheckRun): string[] =>
  updating ? [] : (roster?.added ?? []);

export const hasPassed = (run: CheckRun): boolean =>
  uncheckedCreatures(run).length === 0 && !run.results.some(({ verdict }) => fails(verdict, run.strict));

function findingResult({ metric, against, limit, now, before, detectable, verdict }: CheckFinding): CheckFinding {
  // The finding for a matchup that has not changed has its keys in another order, which users' diffs would notice.
  if (against === 'baseline' && detectable === undefined) return { metric, against, limit, now, before, verdict };
  return { metric, now, before, against, limit, detectable, verdict };
}

const matchupResult = (result: CheckedMatchup): CheckedMatchupResult => ({
  ...labelOf(result.matchup),
  creature: result.snapshot.held?.creature,
  count: result.snapshot.held?.count,
  file: result.scenario.file,
  runs: result.runs,
  seed: result.matchup.seed,
  verdict: result.verdict,
  tooFewRuns: result.tooFewRuns,
  unknown: [...result.unknown],
  findings: result.findings.map(findingResult),
  changes: result.changes?.map(({ path, from, to, at }) => ({ path, from, to, at })) ?? null,
});

export const checkResult = (run: CheckRun): CheckRunResult => ({
  passed: hasPassed(run),
  comparisons: run.plan.comparisons,
  results: run.results.map(matchupResult),
  unused: run.unused.map(({ creature, file }) => ({ creature, file })),
  added: run.plan.roster?.added,
  removed: run.plan.roster?.removed,
  unplayable: run.plan.roster?.unplayable,
});
