import { playAlike } from '../../analysis/differences.js';
import { type RunResult, resultOf } from '../../analysis/run/run.js';
import { headlineFigures } from '../../report/run/headline-figures.js';
import type { Case } from '../../scenario/scenario.js';
import type { Simulator } from '../../simulate/simulator.js';
import { Tallies } from '../../simulate/tallies.js';
import { differenceOfIntervals, type Estimate } from '../../stats/intervals.js';

export type Figures = Readonly<Record<string, Estimate>>;

/** A case, and the same as the file was written: with its figures, if they are known already. */
export interface Bout {
  played: Case;
  written?: { played: Case; figures?: Figures };
}

export interface Estimates {
  results: RunResult[];
  /** By result, how far each headline figure is from the file as written. Nothing, where the fight is the same. */
  moves: (Figures | undefined)[];
  isFull: boolean;
}

const FIRST_RUNS = 200;
const nextRuns = (runs: number): number => runs * (runs < 25_000 ? 5 : 2);

/** Ever closer estimates. The last has the digits of the command. */
export async function* estimatesOf(pool: Simulator, bouts: readonly Bout[]): AsyncGenerator<Estimates> {
  const begun = new Map<Case, Tallies>();
  const playOn = async (played: Case, runs: number): Promise<RunResult> => {
    const tallies = begun.get(played) ?? new Tallies(played.encounter, played.seed, { curves: true });
    begun.set(played, await pool.extend(tallies, Math.min(runs, played.runs)));
    return resultOf(pool, played, tallies);
  };
  const moveOf = async ({ played, written }: Bout, result: RunResult, runs: number): Promise<Figures | undefined> => {
    if (written === undefined || playAlike(played, written.played)) return undefined;
    const before = written.figures ?? headlineFigures(await playOn(written.played, runs));
    const shared = Object.entries(headlineFigures(result)).filter(([metric]) => Object.hasOwn(before, metric));
    return Object.fromEntries(shared.map(([metric, after]) => [metric, differenceOfIntervals(before[metric], after)]));
  };
  for (let runs = FIRST_RUNS, isFull = false; !isFull; runs = nextRuns(runs)) {
    const results = await Promise.all(bouts.map(({ played }) => playOn(played, runs)));
    const moves = await Promise.all(bouts.map((bout, at) => moveOf(bout, results[at], runs)));
    isFull = bouts.every(({ played }) => played.runs <= runs);
    yield { results, moves, isFull };
  }
}
