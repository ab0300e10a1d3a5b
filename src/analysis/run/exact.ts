/** The analysis behind `run --exact`, which gets its figures from the exact solver and not from a sample. */

import type { SpaceLimitKey } from '../../engine/rules/space-limits.js';
import { limitKeysIn } from '../../engine/rules/space-limits.js';
import { InputError } from '../../scenario/input-error.js';
import { isFraction } from '../../scenario/metrics.js';
import type { Matchup, Scenario } from '../../scenario/scenario.js';
import { TooLargeError } from '../../simulate/exact/budget.js';
import { NEGLIGIBLE_PROBABILITY } from '../../simulate/exact/forward-pass.js';
import { type ExactSolution, ExactSolver } from '../../simulate/exact/solver.js';
import type { Simulator } from '../../simulate/simulator.js';
import { ratioValue } from '../../stats/block-ratios.js';
import { mapSequentially } from '../../stats/lists.js';
import { gradeOfSummary } from '../metrics/grades.js';
import { measuredMetrics, metricRatio } from '../metrics/ratios.js';
import { labelOf, type SummaryRow } from '../metrics/result.js';
import { percentileRows } from '../metrics/summary.js';
import { type LengthRow, lengthRows } from './lengths.js';

/** `unknown` means that the event happened always or never in the branches explored, but some were pruned. */
type Possibility = 'impossible' | 'possible' | 'certain' | 'unknown';

export interface ExactRow extends SummaryRow {
  /** Set only for a rate or a share. */
  possibility?: Possibility;
}

export interface SolvedMatchup {
  matchup: Matchup;
  /** It is always null, which tells an exact result from a sampled one. */
  runs: null;
  summary: ExactRow[];
  lengths: LengthRow[];
  /** The total probability of the pruned branches. */
  leftOut: number;
  states: number;
  /** The limits of space that can hold somebody back. */
  heldBack: { limit: SpaceLimitKey }[];
}

const exactly = (value: number) => ({ value, low: value, high: value });

function summaryRows({ totals, possibilities, leftOut }: ExactSolution): ExactRow[] {
  return measuredMetrics(totals).map(({ ratio, ...definition }): ExactRow => {
    const { subject, metric } = definition;
    if (!isFraction(metric)) return { subject, metric, ...exactly(ratioValue(ratio)) };
    // A tiny probability may round to 0, so whether an event can happen is read from the count of endings instead.
    const endingShare = ratioValue(metricRatio(possibilities, definition));
    if (endingShare !== 0 && endingShare !== 1)
      return { subject, metric, ...exactly(Math.min(1, ratioValue(ratio))), possibility: 'possible' };
    const ifNothingPruned = endingShare === 0 ? 'impossible' : 'certain';
    return { subject, metric, ...exactly(endingShare), possibility: leftOut > 0 ? 'unknown' : ifNothingPruned };
  });
}

async function unlessTooLarge<T>(solve: () => Promise<T>): Promise<T | undefined> {
  try {
    return await solve();
  } catch (error) {
    if (error instanceof TooLargeError) return undefined;
    throw error;
  }
}

/** `name` identifies the matchup in errors. `hint` is added to the error if the fight is too large to solve. */
export async function solveMatchup(matchup: Matchup, name: string, hint = ''): Promise<SolvedMatchup> {
  const { encounter } = matchup;
  const remedy = 'Leave out --exact to sample it; --precision 0.1% gives figures fit to print.';
  if (encounter.kind !== 'fight') throw new InputError(`${name}: --exact solves fights, not adventures. ${remedy}`);
  const solution = await unlessTooLarge(async () => {
    const solver = new ExactSolver(encounter);
    const pruned = await solver.solve(NEGLIGIBLE_PROBABILITY);
    // Only a solution with no pruning can prove that an event is impossible.
    const hasUnknown = summaryRows(pruned).some(({ possibility }) => possibility === 'unknown');
    const unpruned = hasUnknown ? await unlessTooLarge(() => solver.solve(0)) : undefined;
    return unpruned ?? pruned;
  });
  if (solution === undefined)
    throw new InputError(`${name}: this fight can go too many ways to be solved exactly. ${remedy}${hint}`);
  const { totals, leftOut, states, limitsMet } = solution;
  const heldBack = limitKeysIn(limitsMet).map((limit) => ({ limit }));
  const summary = [...summaryRows(solution), ...percentileRows(totals, Number.POSITIVE_INFINITY)];
  const lengths = lengthRows(totals, exactly).filter(({ value }) => value >= NEGLIGIBLE_PROBABILITY);
  return { matchup, runs: null, summary, lengths, leftOut, states, heldBack };
}

/** Solves every matchup. `result` is what `--json` prints, and `nameOf` names a matchup in errors. */
export async function analyseExact(simulator: Simulator, scenario: Scenario, nameOf: (matchup: Matchup) => string) {
  const { file, matchups } = scenario;
  const hint = matchups.length > 1 ? ' To solve the others, choose them with --system or --variant.' : '';
  const details = await mapSequentially(matchups, async (matchup) => {
    const encounter = await simulator.trained(matchup.encounter);
    return { ...(await solveMatchup({ ...matchup, encounter }, `${file}: ${nameOf(matchup)}`, hint)), matchup };
  });
  const result = details.map(({ matchup, runs, leftOut, summary, heldBack }) => ({
    ...labelOf(matchup),
    runs,
    leftOut,
    grade: gradeOfSummary({ matchup, summary }),
    summary,
    heldBack,
  }));
  return { result, details };
}
