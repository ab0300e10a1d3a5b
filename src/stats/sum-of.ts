export const sumOf = <T>(items: readonly T[], amountOf: (item: T, index: number) => number): number =>
  items.reduce((sum, item, index) => sum + amountOf(item, index), 0);
