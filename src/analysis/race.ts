import type { Simulator } from '../simulate/simulator.js';
import type { Estimate } from '../stats/intervals.js';

/** How many standard errors a score's interval should span, so that bad luck seldom drops the best candidate. */
export const RACE_Z = 3.3;
const GROWTH = 4;

interface Course {
  firstRuns: number;
  mostRuns: number;
  /** This many always go on to the next heat. */
  finalists: number;
  /** A candidate that could beat the finalists by no more than this is not worth more runs. */
  indifference: number;
  /** The most runs that a heat after the first may take, all candidates together. Default: no limit. */
  purse?: number;
}

/** How a candidate did in the last heat that it ran. The lowest score is best. */
export interface Standing<Candidate, Result> {
  candidate: Candidate;
  runs: number;
  result: Result;
}

/**
 * Plays every candidate a little, then ever more of those that may still be best. Nothing is assumed about how
 * neighbours relate. Returns all of them, best first; of equals, the first given.
 */
export async function race<Candidate, Result extends { score: Estimate }>(
  pool: Simulator,
  candidates: readonly Candidate[],
  { firstRuns, mostRuns, finalists, indifference, purse = Number.POSITIVE_INFINITY }: Course,
  play: (candidate: Candidate, runs: number) => Promise<Result>,
): Promise<Standing<Candidate, Result>[]> {
  let field = candidates;
  let dropped: Standing<Candidate, Result>[] = [];
  for (let runs = Math.min(firstRuns, mostRuns); ; runs = Math.min(runs * GROWTH, mostRuns)) {
    const heat = await pool.map(field, async (candidate) => ({ candidate, runs, result: await play(candidate, runs) }));
    heat.sort((a, b) => a.result.score.value - b.result.score.value || 0);
    const bar = heat[Math.min(finalists, heat.length) - 1].result.score.high - indifference;
    const places = purse / Math.min(runs * GROWTH, mostRuns);
    const goesOn = ({ result }: (typeof heat)[number], place: number) =>
      place < finalists || (place < places && result.score.low < bar);
    const staying = new Set(heat.filter(goesOn).map(({ candidate }) => candidate));
    if (runs === mostRuns || staying.size <= finalists) return [...heat, ...dropped];
    dropped = [...heat.filter(({ candidate }) => !staying.has(candidate)), ...dropped];
    field = field.filter((candidate) => staying.has(candidate));
  }
}
