import type { Tallies } from '../../simulate/tallies.js';

/**
 * A fight depends only on its scenario, the seed and its number. A change that moves a rate by 2 points alters at least
 * 1 fight in 50, so it leaves this many in a row as they were less than 1 time in 100 million.
 */
export const OPENING_FIGHTS = 1000;

const FNV = { start: 0x811c9dc5, prime: 0x01000193 };

/** Stands for every count of these tallies, block by block. */
export function digestOf(tallies: Tallies): string {
  let hash = FNV.start;
  for (let cell = 0; cell < tallies.width; cell++)
    for (const sum of tallies.blocks(cell)) hash = Math.imul(hash ^ sum, FNV.prime);
  return (hash >>> 0).toString(16).padStart(8, '0');
}
