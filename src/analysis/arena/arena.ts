/** What the commands that grade monsters share: a party that can be matched against any line-up from a bestiary. */

import type { Character } from '../../engine/system/system-reader.js';
import { headcount, sidesOf } from '../../scenario/encounter.js';
import type { Bestiary } from '../../scenario/encounters/bestiary.js';
import { InputError } from '../../scenario/input-error.js';
import type { Matchup, ScenarioOptions } from '../../scenario/scenario.js';
import { Sample, SampleCache, type SampleOptions } from '../../search/sample.js';
import type { Simulator } from '../../simulate/simulator.js';

/** A creature, and how many of it the party fights. */
export interface FoeCount {
  creature: string;
  count: number;
}

/** A list of foes with their counts. No creature appears twice. */
export type LineUp = readonly (readonly [creature: string, count: number])[];

/** One party under one system, with the creatures that it can be matched against. */
export interface Arena {
  variant: string;
  system: string;
  creatures: string[];
  /** The creatures that have no stats under this system. */
  leftOut: string[];
  bestiary: Bestiary;
  /** Builds the party's matchup against these foes. If `standIn` is given, it replaces each foe's own stats. */
  matchupAgainst(lineUp: LineUp, standIn?: Character): Matchup;
}

/** Divides creatures into those that have stats under a system and those that are left out. */
export const splitByStats = (bestiary: Bestiary, names: readonly string[], system: string) => ({
  system,
  creatures: names.filter((name) => bestiary.hasBlock(name, system)),
  leftOut: names.filter((name) => !bestiary.hasBlock(name, system)),
  bestiary,
});

/** Returns the systems that the user selected, or else those that the scenario names, or else undefined. */
export function requestedSystems(bestiary: Bestiary, { systems }: ScenarioOptions): string[] | undefined {
  const requested = systems?.length ? systems : bestiary.parsed.document.system;
  return requested?.length ? [...new Set(requested)] : undefined;
}

/** Returns the members of the party, each with the name of its creature. */
export function heroesOf(bestiary: Bestiary) {
  const [{ members }] = bestiary.parsed.document.sides.values();
  return [...members].map(([name, entry]) => ({ entry, creature: bestiary.find(entry.creature ?? name) ?? name }));
}

export const isHero = (bestiary: Bestiary, name: string): boolean =>
  heroesOf(bestiary).some(({ creature }) => creature === name);

/** Builds the party's matchup against one of each creature. Call it first, so that bad input fails before any fight. */
export function singleFoeMatchups(arena: Arena, creatures: readonly string[] = arena.creatures): Matchup[] {
  const singles = creatures.map((creature) => arena.matchupAgainst([[creature, 1]]));
  if (singles.some(({ encounter }) => headcount(sidesOf(encounter)[0].members) === 0))
    throw new InputError('The party has nobody in it.');
  return singles;
}

/** Returns a function that gives the sample of the party's fights against any count of one creature. */
export function samplerByCount(simulator: Simulator, arena: Arena, creature: string, options: SampleOptions) {
  const samples = new SampleCache<number>();
  return (count: number): Sample =>
    samples.getOrCreate(count, () => new Sample(simulator, arena.matchupAgainst([[creature, count]]), options));
}
