/** Returns `Math.max(0, value)` for a 32-bit integer, without a branch that the processor could mispredict. */
export const atLeastZero = (value: number): number => value & ~(value >> 31);
