const FNV_OFFSET_BASIS = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/** Returns a 32-bit FNV-1a hash of some whole numbers. Baselines and browsers store these, so it must not change. */
export function fnvHash(values: Iterable<number>, basis = FNV_OFFSET_BASIS): number {
  let hash = basis;
  for (const value of values) hash = Math.imul(hash ^ value, FNV_PRIME);
  return hash >>> 0;
}
