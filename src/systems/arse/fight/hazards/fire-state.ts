import { FIRE_SIZE_NAMES, FIRE_SIZES } from '../../hazards.js';
import type { FireSpec } from '../../sheet.js';

const ROUNDS_PER_SIZE = 3;

/** Indexes into the array that holds a fire's state. */
export const enum FireCell {
  /** An index into `FIRE_SIZES`, or -1 once the fire is out. */
  Size,
  /** The number of rounds spent at this size. */
  Age,
  Distance,
  /** This is the length of the array, and must stay last. */
  Count,
}

export function startFire(fireState: Int32Array, { size, distance }: FireSpec): void {
  fireState[FireCell.Size] = size;
  fireState[FireCell.Age] = 0;
  fireState[FireCell.Distance] = distance;
}

export const isFireOut = (fireState: Int32Array): boolean => fireState[FireCell.Size] < 0;

export const describeFire = (fireState: Int32Array): string =>
  `a ${FIRE_SIZE_NAMES[fireState[FireCell.Size]].replace('_', ' ')}, ${fireState[FireCell.Distance]} m away`;

export function reduceFire(fireState: Int32Array): void {
  fireState[FireCell.Size]--;
  fireState[FireCell.Age] = 0;
}

/**
 * Ages a fire that is not out by one round. With fuel it grows and spreads, and without fuel it shrinks and recedes.
 * The smallest size, a small flame, changes after one round, and does not move.
 */
export function advanceFire(fireState: Int32Array, fuelled: boolean): void {
  const size = fireState[FireCell.Size];
  if (++fireState[FireCell.Age] < (size === 0 ? 1 : ROUNDS_PER_SIZE)) return;
  if (size > 0) fireState[FireCell.Distance] = Math.max(0, fireState[FireCell.Distance] + (fuelled ? -1 : 1));
  fireState[FireCell.Size] = fuelled ? Math.min(size + 1, FIRE_SIZES.length - 1) : size - 1;
  fireState[FireCell.Age] = 0;
}
