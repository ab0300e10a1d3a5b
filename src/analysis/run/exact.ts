import { InputError } from '../../scenario/input-error.js';
import { isFraction, metricsOf } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import { TooLargeError } from '../../simulate/exact/budget.js';
import { NEGLIGIBLE_PROBABILITY } from '../../simulate/exact/forward-pass.js';
import { type ExactSolution, ExactSolver } from '../../simulate/exact/solver.js';
import { ratioValue, totalOf } from '../../stats/block-ratios.js';
import { metricRatio } from '../metrics/ratios.js';
import type { SummaryRow } from '../metrics/result.js';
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
  runs: null;
  summary: ExactRow[];
  lengths: LengthRow[];
  /** The total probability of the pruned branches. */
  leftOut: number;
  states: number;
}

const exactly = (value: number) => ({ value, low: value, high: value });

function rowsOf({ totals, possibilities, leftOut }: ExactSolution): ExactRow[] {
  return metricsOf(totals.encounter).flatMap((definition) => {
    const { subject, metric } = definition;
    const ratio = metricRatio(totals, definition);
    if (totalOf(ratio.denominator) === 0) return [];
    if (!isFraction(metric)) return { subject, metric, ...exactly(ratioValue(ratio)) };
    const pathFraction = ratioValue(metricRatio(possibilities, definition));
    const extreme = pathFraction === 0 ? 'impossible' : pathFraction === 1 ? 'certain' : undefined;
    const possibility = extreme === undefined ? 'possible' : leftOut > 0 ? 'unknown' : extreme;
    return { subject, metric, ...exactly(extreme ? pathFraction : Math.min(1, ratioValue(ratio))), possibility };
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
    const hasUnknown = rowsOf(pruned).some(({ possibility }) => possibility === 'unknown');
    return (hasUnknown && (await unlessTooLarge(() => solver.solve(0)))) || pruned;
  });
  if (solution === undefined)
    throw new InputError(`${name}: this fight can go too many ways to be solved exactly. ${remedy}${hint}`);
  const { totals, leftOut, states } = solution;
  const summary = [...rowsOf(solution), ...percentileRows(totals, Number.POSITIVE_INFINITY)];
  const lengths = lengthRows(totals, exactly).filter(({ value }) => value >= NEGLIGIBLE_PROBABILITY);
  return { matchup, runs: null, summary, lengths, leftOut, states };
}
