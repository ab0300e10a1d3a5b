import { InputError } from '../../scenario/input-error.js';
import { isShare, metricsOf } from '../../scenario/metrics.js';
import type { Case } from '../../scenario/scenario.js';
import { TooLarge } from '../../simulate/exact/budget.js';
import { NEGLIGIBLE } from '../../simulate/exact/flow.js';
import { type Solution, Solver } from '../../simulate/exact/solver.js';
import { ratioValue, total } from '../../stats/blocks.js';
import { ratioOf } from '../ratios.js';
import { percentileRows, type SummaryRow } from '../summary.js';
import { type LengthRow, lengthRows } from './lengths.js';

/** `unknown`: it happens always or never in the fights that were followed, and some were left out. */
type Possibility = 'impossible' | 'possible' | 'certain' | 'unknown';

export interface ExactRow extends SummaryRow {
  /** For a rate or a share. */
  possibility?: Possibility;
}

export interface ExactResult {
  played: Case;
  runs: null;
  summary: ExactRow[];
  lengths: LengthRow[];
  leftOut: number;
  states: number;
}

const exactly = (value: number) => ({ value, low: value, high: value });

function rowsOf({ totals, possibilities, leftOut }: Solution): ExactRow[] {
  return metricsOf(totals.encounter).flatMap((each) => {
    const { subject, metric } = each;
    const ratio = ratioOf(totals, each);
    if (total(ratio.bottom) === 0) return [];
    if (!isShare(metric)) return { subject, metric, ...exactly(ratioValue(ratio)) };
    const ways = ratioValue(ratioOf(possibilities, each));
    const extreme = ways === 0 ? 'impossible' : ways === 1 ? 'certain' : undefined;
    const possibility = extreme === undefined ? 'possible' : leftOut > 0 ? 'unknown' : extreme;
    return { subject, metric, ...exactly(extreme ? ways : Math.min(1, ratioValue(ratio))), possibility };
  });
}

async function unlessTooLarge<T>(solve: () => Promise<T>): Promise<T | undefined> {
  try {
    return await solve();
  } catch (error) {
    if (error instanceof TooLarge) return undefined;
    throw error;
  }
}

/** `name` is what a refusal calls the case, and `hint` is added if it is too large. */
export async function solveCase(played: Case, name: string, hint = ''): Promise<ExactResult> {
  const { encounter } = played;
  const remedy = 'Leave out --exact to sample it; --precision 0.1% gives figures fit to print.';
  if (encounter.kind !== 'fight') throw new InputError(`${name}: --exact solves fights, not adventures. ${remedy}`);
  const solution = await unlessTooLarge(async () => {
    const solver = new Solver(encounter);
    const likely = await solver.solve(NEGLIGIBLE);
    // Only by following every fight can a thing be shown impossible.
    const isInDoubt = rowsOf(likely).some(({ possibility }) => possibility === 'unknown');
    return (isInDoubt && (await unlessTooLarge(() => solver.solve(0)))) || likely;
  });
  if (solution === undefined)
    throw new InputError(`${name}: this fight can go too many ways to be solved exactly. ${remedy}${hint}`);
  const { totals, leftOut, states } = solution;
  return {
    played,
    runs: null,
    summary: [...rowsOf(solution), ...percentileRows(totals, Number.POSITIVE_INFINITY)],
    lengths: lengthRows(totals, exactly).filter(({ value }) => value >= NEGLIGIBLE),
    leftOut,
    states,
  };
}
