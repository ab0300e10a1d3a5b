import { constant } from '../../dice/notation.js';
import { DAMAGE_CLASSES } from './damage.js';
import { type Blaze, DIFFICULTIES } from './sheet.js';

export const FIRE_SIZES = [
  { name: 'small_flame', damage: constant(1), difficulty: DIFFICULTIES.easy },
  { name: 'small_fire', damage: DAMAGE_CLASSES.low, difficulty: DIFFICULTIES.moderate },
  { name: 'large_fire', damage: DAMAGE_CLASSES.moderate, difficulty: DIFFICULTIES.hard },
  { name: 'blaze', damage: DAMAGE_CLASSES.very_high, difficulty: DIFFICULTIES.very_hard },
] as const;

const ROUNDS_TO_CHANGE = 3;

export const FIRE_NAMES = FIRE_SIZES.map(({ name }) => name);

/** The cells in which a fire's state is kept. */
export const enum Flame {
  Size,
  /** Rounds at this size. */
  Age,
  Distance,
  Cells,
}

export function kindle(flames: Int32Array, { size, distance }: Blaze): void {
  flames[Flame.Size] = size;
  flames[Flame.Age] = 0;
  flames[Flame.Distance] = distance;
}

export const isOut = (flames: Int32Array): boolean => flames[Flame.Size] < 0;

export const describeFire = (flames: Int32Array): string =>
  `a ${FIRE_NAMES[flames[Flame.Size]].replace('_', ' ')}, ${flames[Flame.Distance]} m away`;

export function beatBack(flames: Int32Array): void {
  flames[Flame.Size]--;
  flames[Flame.Age] = 0;
}

/** Left alone, a fire grows and spreads while it has fuel, and shrinks without. */
export function passRound(flames: Int32Array, fuelled: boolean): void {
  const size = flames[Flame.Size];
  if (++flames[Flame.Age] < (size === 0 ? 1 : ROUNDS_TO_CHANGE)) return;
  if (size > 0) flames[Flame.Distance] = Math.max(0, flames[Flame.Distance] + (fuelled ? -1 : 1));
  flames[Flame.Size] = fuelled ? Math.min(size + 1, FIRE_SIZES.length - 1) : size - 1;
  flames[Flame.Age] = 0;
}
