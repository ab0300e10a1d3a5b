import type { Character } from '../engine/system-reader.js';
import type { Bestiary } from '../scenario/bestiary.js';
import { headcount, sidesOf } from '../scenario/encounter.js';
import { InputError } from '../scenario/input-error.js';
import type { Case } from '../scenario/scenario.js';

/** Creatures with their numbers. None stands twice. */
export type LineUp = readonly (readonly [creature: string, count: number])[];

/** One party under one system. */
export interface Arena {
  variant: string;
  system: string;
  creatures: string[];
  /** Those that have no stats under this system. */
  leftOut: string[];
  bestiary: Bestiary;
  /** The party against these foes, or against a character that stands in for each. */
  stage(lineUp: LineUp, standIn?: Character): Case;
}

/** The party against one of each. Ask first, so that whatever is wrong with any is told before a fight is played. */
export function singlesOf(arena: Arena, creatures: readonly string[] = arena.creatures): Case[] {
  const singles = creatures.map((creature) => arena.stage([[creature, 1]]));
  if (singles.some(({ encounter }) => headcount(sidesOf(encounter)[0].members) === 0))
    throw new InputError('The party has nobody in it.');
  return singles;
}
