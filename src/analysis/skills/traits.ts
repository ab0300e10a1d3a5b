/** Queries on traits: the stats, skills and HP in which a character buys ranks. */

import type { Trait } from '../../engine/system/system-reader.js';

/** A build, as the rank of each trait. It is indexed like the `traits` of the character's `BuildRules`. */
export type Ranks = readonly number[];

/** A trait with no cap is measured up to this rank, and at least `RANKS_AHEAD` past its written rank. */
const DEFAULT_TOP_RANK = 6;
const RANKS_AHEAD = 3;

export const topRank = ({ max, rank }: Trait): number =>
  Number.isFinite(max) ? max : Math.max(DEFAULT_TOP_RANK, rank + RANKS_AHEAD);

export function priceBetween(trait: Trait, from: number, to: number): number {
  let sum = 0;
  for (let rank = from + 1; rank <= to; rank++) sum += trait.price(rank);
  return sum;
}

/** Returns the traits that are judged against each other: the skills or, if the system has none, the stats. */
export function judgedTraits(traits: readonly Trait[]): readonly Trait[] {
  const skills = traits.filter(({ kind }) => kind === 'skill');
  return skills.length > 0 ? skills : traits;
}

/** Returns the index of the stat whose tree the skill is in, or -1 if it is in none. */
export const treeIndexOf = (traits: readonly Trait[], { tree }: Trait): number =>
  traits.findIndex(({ name, kind }) => kind === 'stat' && name === tree);

/** Lowers the other weapon skills to their minimum, or their weapons would be used and hide this skill's value. */
export const withoutRivalSkills = (traits: readonly Trait[], ranks: Ranks, skill: Trait): Ranks =>
  traits.map((trait, index) => (skill.isArmed && trait.isArmed && trait !== skill ? trait.min : ranks[index]));
