import { InputError } from '../../scenario/input-error.js';
import type { Simulator } from '../../simulate/simulator.js';
import { intervalOf } from '../../stats/estimates.js';
import type { Estimate } from '../../stats/intervals.js';
import { RACE_Z, race } from '../race.js';
import type { BuildSpace, Ranks } from './build-space.js';
import { fingerprintOf, metricOf, type Subject } from './subject.js';

/** How many of a generation's best breed the next, for each finalist. */
const PARENTS = 1.5;
const PODIUM = 3;
/** Breeding ends when so many generations in a row bring no new build onto the podium. */
const PATIENCE = 2;
/** A space of up to so many generations' worth of builds is tried whole. */
const WHOLE_SPACE = 5;
/** The length of these heats, as a share of the most runs. */
const FIRST_HEAT = 1 / 64;
const LAST_BREEDING_HEAT = 1 / 4;

interface Attempt {
  /** Lower is better. */
  score: Estimate;
  /** The same for builds whose runs went alike. */
  fingerprint: string;
}

export interface Effort {
  /** How many builds make a generation. */
  field: number;
  /** The most runs that any build gets. */
  runs: number;
  /** The runs of a first heat, at least. */
  fewestRuns: number;
  finalists: number;
  generations: number;
  /** How many of the very best have all their neighbours tried: in each generation, and at the end. */
  polished: readonly [number, number];
}

export interface Found {
  /** The best first, and each as cheap as it can be made without playing differently. */
  best: Ranks[];
  /** Builds that play alike count once. */
  tried: number;
  isExhaustive: boolean;
}

/** Races every build where they are few; otherwise breeds generations of them, and races each. `hints` join the first. */
export async function searchBuilds(
  pool: Simulator,
  space: BuildSpace,
  { field, runs, fewestRuns, finalists, generations, polished }: Effort,
  hints: readonly Ranks[] = [],
): Promise<Found> {
  // An expert would practise anew for every build.
  const subject = space.subject.playedSensibly();
  const rolled = new Set(space.open.flatMap((at) => subject.builds.traits[at].rolledAs ?? []));
  const keyOf = (ranks: Ranks): string => subject.roles.map(({ builds }) => builds.playsAs(ranks, rolled)).join();
  const attempt = async (ranks: Ranks, length: number): Promise<Attempt> => {
    // The fights up to `subject.runs` are kept fresh for whoever reports on the result.
    const showings = await subject.play(pool, (builds) => builds.create(ranks), length, subject.runs + 1);
    const { value, low, high } = intervalOf(metricOf(showings), RACE_Z);
    const score = subject.direction > 0 ? { value: -value, low: -high, high: -low } : { value, low, high };
    return { score, fingerprint: fingerprintOf(showings) };
  };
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
    const firstRuns = Math.max(Math.ceil(runs * FIRST_HEAT), Math.min(runs, fewestRuns));
    const course = { firstRuns, mostRuns, finalists, indifference: 0, purse: finalists * runs };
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
    return [...cheapest.values()].slice(0, PARENTS * finalists).map(trimmed);
  };

  const whole = space.all(WHOLE_SPACE * field);
  if (whole) return { best: await heat(whole, runs), tried: entrants.size, isExhaustive: true };

  const many = (make: () => Ranks, count: number) => Array.from({ length: Math.ceil(count) }, make);
  const breedingRuns = Math.ceil(runs * LAST_BREEDING_HEAT);
  let parents = await heat(
    [...hints.map((ranks) => space.adopt(ranks)), ...many(() => space.random(), field)],
    breedingRuns,
  );
  for (
    let generation = 1, stale = 0;
    generation < generations && stale < PATIENCE && parents.length > 0;
    generation++
  ) {
    const known = new Set(parents.map(keyOf));
    const parent = () => space.anyOf(parents);
    parents = await heat(
      [
        ...parents,
        ...parents.slice(0, polished[0]).flatMap((ranks) => space.neighbours(ranks)),
        ...many(() => space.cross(parent(), parent()), field / 2),
        ...many(() => space.mutate(parent()), field / 2),
      ],
      breedingRuns,
    );
    stale = parents.slice(0, PODIUM).every((ranks) => known.has(keyOf(ranks))) ? stale + 1 : 0;
  }
  const best = await heat(
    [...parents, ...parents.slice(0, polished[1]).flatMap((ranks) => space.neighbours(ranks))],
    runs,
  );
  return { best, tried: entrants.size, isExhaustive: false };
}

export function tooLittleToBuild({ builds }: Subject, allowance: number): InputError {
  const { key, words } = builds.allowance;
  return new InputError(`--${key}: ${words(allowance)} cannot buy a character that is able to take the field`);
}
