import type { Simulator } from '../../simulate/simulator.js';
import type { Estimate } from '../../stats/intervals.js';
import { race } from '../race.js';
import type { BuildSpace, Ranks } from './build-space.js';

const LISTED = 10;
/** More than are listed, since some may turn out to have played alike. */
const FINALISTS = 16;
/** How many of a generation's best breed the next. */
const PARENTS = 24;
/** How many of the very best have all their neighbours tried. */
const POLISHED = 3;
const MOST_GENERATIONS = 10;
/** Breeding ends when so many generations in a row bring no new build into the places that are polished. */
const PATIENCE = 2;
/** A space of up to so many generations' worth of builds is tried whole. */
const WHOLE_SPACE = 5;
/** The length of these heats, as a share of the most runs. */
const FIRST_HEAT = 1 / 64;
const LAST_BREEDING_HEAT = 1 / 4;
const FEWEST_RUNS = 64;

interface Attempt {
  /** Lower is better. */
  score: Estimate;
  /** The same for builds whose runs went alike. */
  fingerprint: string;
}

export interface Search {
  space: BuildSpace;
  /** How many builds make a generation. */
  field: number;
  /** The most runs that any build gets. */
  runs: number;
  /** Builds with the same key play alike. */
  keyOf(ranks: Ranks): string;
  attempt(ranks: Ranks, runs: number): Promise<Attempt>;
}

export interface Found {
  /** The best first, and each as cheap as it can be made without playing differently. */
  best: Ranks[];
  /** Builds that play alike count once. */
  tried: number;
  isExhaustive: boolean;
}

/** Races every build where they are few; otherwise breeds generations of them, and races each. */
export async function searchBuilds(pool: Simulator, { space, field, runs, keyOf, attempt }: Search): Promise<Found> {
  const entrants = new Map<string, { ranks: Ranks; attempts: Map<number, Attempt> }>();
  const enter = (ranks: Ranks) => {
    const key = keyOf(ranks);
    const entrant = entrants.get(key) ?? { ranks, attempts: new Map<number, Attempt>() };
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
    const firstRuns = Math.max(Math.ceil(runs * FIRST_HEAT), Math.min(runs, FEWEST_RUNS));
    const course = { firstRuns, mostRuns, finalists: FINALISTS, indifference: 0, purse: FINALISTS * runs };
    const standings = await race(pool, runners, course, async ({ ranks, attempts }, length) => {
      const result = attempts.get(length) ?? (await attempt(ranks, length));
      attempts.set(length, result);
      return result;
    });
    const cheapest = new Map<string, Ranks>();
    for (const { candidate, result } of standings) {
      const twin = cheapest.get(result.fingerprint);
      if (twin === undefined || space.costOf(candidate.ranks) < space.costOf(twin))
        cheapest.set(result.fingerprint, candidate.ranks);
    }
    return [...cheapest.values()].slice(0, PARENTS).map(trimmed);
  };

  const whole = space.all(WHOLE_SPACE * field);
  if (whole) return { best: (await heat(whole, runs)).slice(0, LISTED), tried: entrants.size, isExhaustive: true };

  const many = (make: () => Ranks, count: number) => Array.from({ length: Math.ceil(count) }, make);
  const breedingRuns = Math.ceil(runs * LAST_BREEDING_HEAT);
  let parents = await heat(
    many(() => space.random(), field),
    breedingRuns,
  );
  for (
    let generation = 1, stale = 0;
    generation < MOST_GENERATIONS && stale < PATIENCE && parents.length > 0;
    generation++
  ) {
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
    stale = parents.slice(0, POLISHED).every((ranks) => known.has(keyOf(ranks))) ? stale + 1 : 0;
  }
  const best = await heat([...parents, ...parents.slice(0, LISTED).flatMap((ranks) => space.neighbours(ranks))], runs);
  return { best: best.slice(0, LISTED), tried: entrants.size, isExhaustive: false };
}
