/** Groups items by key, in the order in which each key first appears. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const keys = items.map(keyOf);
  return [...new Set(keys)].map((key) => items.filter((_, index) => keys[index] === key));
}
