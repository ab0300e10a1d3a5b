/** In the order in which each key first comes up. */
export function grouped<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const keys = items.map(keyOf);
  return [...new Set(keys)].map((key) => items.filter((_, at) => keys[at] === key));
}
