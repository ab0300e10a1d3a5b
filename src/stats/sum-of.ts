export const sumOf = <T>(items: readonly T[], amountOf: (item: T, at: number) => number): number =>
  items.reduce((sum, item, at) => sum + amountOf(item, at), 0);
