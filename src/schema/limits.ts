/** The upper limits on a scenario's values and on the size of its files. */
export const LIMITS = {
  fileBytes: 1_000_000,
  workbookBytes: 5_000_000,
  unpackedBytes: 20_000_000,
  sheetCells: 20_000_000,
  combatants: 1000,
  hp: 1_000_000,
  rounds: 10_000,
  runs: 1_000_000_000,
  variants: 10_000,
  metres: 100_000,
  rank: 1000,
  steps: 100,
};
