/** `Math.max(0, value)` for a 32-bit whole number, with no branch for the processor to guess wrong. */
export const atLeastZero = (value: number): number => value & ~(value >> 31);
