import { type CheckedMatchup, type CheckFinding, fails } from '../../analysis/check/check.js';
import type { CheckPlan } from '../../analysis/check/plan.js';
import type { UnusedCreature } from '../../analysis/check/unused.js';
import type { CheckVerdict } from '../../analysis/check/verdicts.js';
import { type FigureJson, figureJson, type LabelJson, labelJson } from '../model/json.js';

export interface CheckRun {
  plan: CheckPlan;
  results: readonly CheckedMatchup[];
  unused: readonly UnusedCreature[];
  strict: boolean;
}

/** The value that `check --json` prints. Only a check of a bestiary has `added`, `removed` and `unplayable`. */
export interface CheckJson {
  passed: boolean;
  comparisons: number;
  results: CheckedMatchupJson[];
  unused: { creature: string; file: string }[];
  added?: string[];
  removed?: string[];
  unplayable?: string[];
}

/** Only a check of a bestiary has `creature` and `count`. */
export interface CheckedMatchupJson extends LabelJson {
  creature?: string;
  count?: number;
  file: string;
  runs: number;
  seed: number;
  verdict: CheckVerdict;
  tooFewRuns?: 'baseline' | 'check';
  /** The metrics that the baseline lacks. */
  unknown: string[];
  findings: FindingJson[];
  /** This is null if there is no baseline. */
  changes: { path: string; from: string | null; to: string | null; at?: string }[] | null;
}

export interface FindingJson {
  metric: string;
  now: FigureJson;
  before?: FigureJson;
  against: 'min' | 'max' | 'baseline';
  limit: number;
  detectable?: number;
  verdict: CheckVerdict;
}

/** Returns the bestiary's creatures that were not checked because the baseline does not have them. */
export const uncheckedCreatures = ({ plan: { roster, updating } }: CheckRun): string[] =>
  updating ? [] : (roster?.added ?? []);

export const hasPassed = (run: CheckRun): boolean =>
  uncheckedCreatures(run).length === 0 && !run.results.some(({ verdict }) => fails(verdict, run.strict));

function findingJson({ metric, against, limit, now, before, detectable, verdict }: CheckFinding): FindingJson {
  const figures = { now: figureJson(now), before: before && figureJson(before) };
  // The finding for a matchup that has not changed has its keys in another order, which users' diffs would notice.
  if (against === 'baseline' && detectable === undefined) return { metric, against, limit, ...figures, verdict };
  return { metric, ...figures, against, limit, detectable, verdict };
}

const matchupJson = (result: CheckedMatchup): CheckedMatchupJson => ({
  ...labelJson(result.matchup),
  creature: result.snapshot.held?.creature,
  count: result.snapshot.held?.count,
  file: result.scenario.file,
  runs: result.runs,
  seed: result.matchup.seed,
  verdict: result.verdict,
  tooFewRuns: result.tooFewRuns,
  unknown: [...result.unknown],
  findings: result.findings.map(findingJson),
  changes: result.changes?.map(({ path, from, to, at }) => ({ path, from, to, at })) ?? null,
});

export const checkJson = (run: CheckRun): CheckJson => ({
  passed: hasPassed(run),
  comparisons: run.plan.comparisons,
  results: run.results.map(matchupJson),
  unused: run.unused.map(({ creature, file }) => ({ creature, file })),
  added: run.plan.roster?.added,
  removed: run.plan.roster?.removed,
  unplayable: run.plan.roster?.unplayable,
});
