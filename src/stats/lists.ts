export const sumOf = <T>(items: readonly T[], amountOf: (item: T, index: number) => number): number =>
  items.reduce((sum, item, index) => sum + amountOf(item, index), 0);

/** Returns the first item with the lowest cost, or undefined if there are none. */
export const minBy = <T>(items: readonly T[], cost: (item: T) => number): T | undefined =>
  items.length === 0 ? undefined : minOfNonEmpty(items, cost);

/** Does what `minBy` does, for a list that cannot be empty. */
export const minOfNonEmpty = <T>(items: readonly T[], cost: (item: T) => number): T =>
  items.reduce((best, item) => (cost(item) < cost(best) ? item : best));

/** Groups items by key, in the order in which each key first appears. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return [...groups.values()];
}

/** Awaits `work` on each item before it starts the next. */
export async function mapSequentially<T, R>(
  items: readonly T[],
  work: (item: T, index: number) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  for (const [index, item] of items.entries()) results.push(await work(item, index));
  return results;
}
