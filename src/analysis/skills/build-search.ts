/**
 * Searches for the best builds. A small space is raced exhaustively (see `race`). A large one gets a genetic algorithm
 * with elitism: each generation holds the last one's best, their neighbours (local search), and new builds made by
 * uniform crossover and mutation. Racing selects the next parents, and a last race at full length ranks the result.
 */

import { InputError } from '../../scenario/input-error.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Estimate } from '../../stats/intervals.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { RACE_Z, race } from '../search/race.js';
import type { BuildSpace, Ranks } from './build-space.js';
import { averageMetric, fingerprintOf, type SkillSubject } from './subject.js';

const PARENTS_PER_FINALIST = 1.5;
const TOP_COUNT = 3;
/** The search stops after this many generations in a row bring no new build into the best `TOP_COUNT`. */
const PATIENCE = 2;
/** A space is searched exhaustively if it has no more builds than this many generations would. */
const MAX_EXHAUSTIVE_GENERATIONS = 5;
/** The runs in a race's first round, and in a generation's last round, as fractions of the most runs. */
const FIRST_ROUND_FRACTION = 1 / 64;
const GENERATION_RUNS_FRACTION = 1 / 4;

interface Evaluation {
  /** Lower is better. */
  score: Estimate;
  /** Equal for builds whose runs had identical results. */
  fingerprint: string;
}

export interface BuildSearchOptions {
  /** The number of new builds in each generation. */
  population: number;
  /** The most runs that any build gets. */
  runs: number;
  /** The fewest runs in a race's first round. */
  minRuns: number;
  finalists: number;
  generations: number;
  /** How many of the best builds have all their neighbours tried: in each generation, and in the final race. */
  localSearchCounts: readonly [number, number];
}

export interface BuildSearchResult {
  /** Sorted best first. Each build is made as cheap as it can be without playing differently. */
  best: Ranks[];
  /** The number of builds tried. Builds that play identically count once. */
  tried: number;
  isExhaustive: boolean;
}

/** `seeds` are added to the first generation. */
export async function searchBuilds(
  pool: Simulator,
  space: BuildSpace,
  { population, runs, minRuns, finalists, generations, localSearchCounts }: BuildSearchOptions,
  seeds: readonly Ranks[] = [],
): Promise<BuildSearchResult> {
  // Experts would have to be trained again for every build, so the search uses sensible play.
  const subject = space.subject.withSensiblePlay();
  const rolled = new Set(space.openTraits.flatMap((index) => subject.builds.traits[index].rolledAs ?? []));
  const keyOf = (ranks: Ranks): string =>
    subject.roles.map(({ builds }) => builds.equivalenceKey(ranks, rolled)).join();
  const evaluate = async (ranks: Ranks, fights: number): Promise<Evaluation> => {
    // Fights 1 to `subject.runs` are reserved for measuring the result without selection bias.
    const results = await subject.simulate(pool, (builds) => builds.create(ranks), fights, subject.runs + 1);
    const { value, low, high } = ratioInterval(averageMetric(results), RACE_Z);
    const score = subject.direction > 0 ? { value: -value, low: -high, high: -low } : { value, low, high };
    return { score, fingerprint: fingerprintOf(results) };
  };
  const candidates = new Map<string, { ranks: Ranks; evaluations: Map<number, Evaluation> }>();
  const register = (ranks: Ranks) => {
    const key = keyOf(ranks);
    const candidate = candidates.get(key) ?? { ranks, evaluations: new Map<number, Evaluation>() };
    if (space.costOf(ranks) < space.costOf(candidate.ranks)) candidate.ranks = ranks;
    candidates.set(key, candidate);
    return candidate;
  };
  const cheapestEquivalent = (ranks: Ranks): Ranks => {
    const key = keyOf(ranks);
    const cheaper = space.lowered(ranks).find((lower) => space.includes(lower) && keyOf(lower) === key);
    return cheaper ? cheapestEquivalent(cheaper) : ranks;
  };
  const select = async (builds: readonly Ranks[], maxRuns: number): Promise<Ranks[]> => {
    const entered = [...new Set(builds.filter((ranks) => space.includes(ranks)).map(register))];
    if (entered.length === 0) return [];
    const firstRuns = Math.max(Math.ceil(runs * FIRST_ROUND_FRACTION), Math.min(runs, minRuns));
    const raceOptions = { firstRuns, maxRuns, finalists, indifference: 0, roundBudget: finalists * runs };
    const standings = await race(pool, entered, raceOptions, async ({ ranks, evaluations }, fights) => {
      const result = evaluations.get(fights) ?? (await evaluate(ranks, fights));
      evaluations.set(fights, result);
      return result;
    });
    const cheapest = new Map<string, Ranks>();
    for (const { candidate, result } of standings) {
      const twin = cheapest.get(result.fingerprint);
      if (twin === undefined || space.costOf(candidate.ranks) < space.costOf(twin))
        cheapest.set(result.fingerprint, candidate.ranks);
    }
    return [...cheapest.values()].slice(0, PARENTS_PER_FINALIST * finalists).map(cheapestEquivalent);
  };

  const everyBuild = space.enumerate(MAX_EXHAUSTIVE_GENERATIONS * population);
  if (everyBuild) return { best: await select(everyBuild, runs), tried: candidates.size, isExhaustive: true };

  const many = (make: () => Ranks, count: number) => Array.from({ length: Math.ceil(count) }, make);
  const generationRuns = Math.ceil(runs * GENERATION_RUNS_FRACTION);
  let parents = await select(
    [...seeds.map((ranks) => space.project(ranks)), ...many(() => space.random(), population)],
    generationRuns,
  );
  for (
    let generation = 1, stale = 0;
    generation < generations && stale < PATIENCE && parents.length > 0;
    generation++
  ) {
    const known = new Set(parents.map(keyOf));
    const parent = () => space.pickRandom(parents);
    parents = await select(
      [
        ...parents,
        ...parents.slice(0, localSearchCounts[0]).flatMap((ranks) => space.neighbours(ranks)),
        ...many(() => space.crossover(parent(), parent()), population / 2),
        ...many(() => space.mutate(parent()), population / 2),
      ],
      generationRuns,
    );
    stale = parents.slice(0, TOP_COUNT).every((ranks) => known.has(keyOf(ranks))) ? stale + 1 : 0;
  }
  const best = await select(
    [...parents, ...parents.slice(0, localSearchCounts[1]).flatMap((ranks) => space.neighbours(ranks))],
    runs,
  );
  return { best, tried: candidates.size, isExhaustive: false };
}

export function budgetTooSmallError({ builds }: SkillSubject, allowance: number): InputError {
  const { key, words } = builds.allowance;
  return new InputError(`--${key}: ${words(allowance)} cannot buy a character that is able to take the field`);
}
