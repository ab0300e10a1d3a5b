import type { Simulator } from '../../simulate/pool.js';
import type { Estimate } from '../../stats/intervals.js';
import { race } from '../race.js';
import type { BuildSpace, Ranks } from './build-space.js';

export const LISTED = 10;
/** How many of a generation's best breed the next. */
const PARENTS = 24;
/** How many of the very best have all their neighbours tried. */
const POLISHED = 3;
const MOST_GENERATIONS = 10;
/** A generation that brings no new build into so many first places is the last. */
const SETTLED = 3;
/** A space of up to so many generations' worth of builds is tried whole. */
const WHOLE_SPACE = 5;

export interface Search {
  space: BuildSpace;
  /** How many builds make a generation. */
  field: number;
  /** The most runs that any build gets. */
  runs: number;
  /** Builds with the same key play alike. */
  keyOf(ranks: Ranks): string;
  /** Lower is better. */
  score(ranks: Ranks, runs: number): Promise<Estimate>;
}

export interface Found {
  /** The best first, and each as cheap as it can be made without playing differently. */
  best: Ranks[];
  /** Builds that play alike count once. */
  tried: number;
  isExhaustive: boolean;
}

/** Races every build where they are few; otherwise breeds generations of them, and races each. */
export async function searchBuilds(pool: Simulator, { space, field, runs, keyOf, score }: Search): Promise<Found> {
  const entrants = new Map<string, { ranks: Ranks; scores: Map<number, Estimate> }>();
  const enter = (ranks: Ranks) => {
    const key = keyOf(ranks);
    const entrant = entrants.get(key) ?? { ranks, scores: new Map<number, Estimate>() };
    if (space.costOf(ranks) < space.costOf(entrant.ranks)) entrant.ranks = ranks;
    entrants.set(key, entrant);
    return entrant;
  };
  const trimmed = (ranks: Ranks): Ranks => {
    const key = keyOf(ranks);
    const cheaper = space.lowered(ranks).find((each) => space.holds(each) && keyOf(each) === key);
    return cheaper ? trimmed(cheaper) : ranks;
  };
  const heat = async (builds: readonly Ranks[], mostRuns: number): Promise<Ranks[]> => {
    const runners = [...new Set(builds.filter((ranks) => space.holds(ranks)).map(enter))];
    if (runners.length === 0) return [];
    const firstRuns = Math.max(Math.ceil(runs / 128), Math.min(runs, 64));
    const course = { firstRuns, mostRuns, finalists: LISTED, indifference: 0, purse: LISTED * runs };
    const standings = await race(pool, runners, course, async ({ ranks, scores }, length) => {
      const result = scores.get(length) ?? (await score(ranks, length));
      scores.set(length, result);
      return { score: result };
    });
    return standings.slice(0, PARENTS).map(({ candidate }) => trimmed(candidate.ranks));
  };

  const whole = space.all(WHOLE_SPACE * field);
  if (whole) return { best: (await heat(whole, runs)).slice(0, LISTED), tried: entrants.size, isExhaustive: true };

  const many = (make: () => Ranks, count: number) => Array.from({ length: Math.ceil(count) }, make);
  const breedingRuns = Math.ceil(runs / 8);
  let parents = await heat(
    many(() => space.random(), field),
    breedingRuns,
  );
  for (let generation = 1; generation < MOST_GENERATIONS && parents.length > 0; generation++) {
    const known = new Set(parents.map(keyOf));
    const parent = () => space.anyOf(parents);
    parents = await heat(
      [
        ...parents,
        ...parents.slice(0, POLISHED).flatMap((ranks) => space.neighbours(ranks)),
        ...many(() => space.cross(parent(), parent()), field / 2),
        ...many(() => space.mutate(parent()), field / 2),
      ],
      breedingRuns,
    );
    if (parents.slice(0, SETTLED).every((ranks) => known.has(keyOf(ranks)))) break;
  }
  const best = await heat([...parents, ...parents.slice(0, LISTED).flatMap((ranks) => space.neighbours(ranks))], runs);
  return { best: best.slice(0, LISTED), tried: entrants.size, isExhaustive: false };
}
