import type { Character } from '../../engine/system/system-reader.js';
import { headcount, sidesOf } from '../../scenario/encounter.js';
import type { Bestiary } from '../../scenario/encounters/bestiary.js';
import { InputError } from '../../scenario/input-error.js';
import type { Matchup } from '../../scenario/scenario.js';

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

/** Builds the party's matchup against one of each creature. Call it first, so that bad input fails before any fight. */
export function singleFoeMatchups(arena: Arena, creatures: readonly string[] = arena.creatures): Matchup[] {
  const singles = creatures.map((creature) => arena.matchupAgainst([[creature, 1]]));
  if (singles.some(({ encounter }) => headcount(sidesOf(encounter)[0].members) === 0))
    throw new InputError('The party has nobody in it.');
  return singles;
}
