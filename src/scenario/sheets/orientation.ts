import type { Columns } from './columns.js';
import { type Grid, isBlank, isFigure, tidy } from './grid.js';

/** Tells a sheet with one creature in each column from the usual kind, and transposes it so that both are read alike. */

/** The labels of a transposed table are looked for in this top left corner of its sheet. */
const CORNER = { rows: 200, columns: 10 };

const columnOf = (rows: Grid['rows'], at: number): string[] => rows.map((row) => row[at] ?? '');

/** The first columns of a sheet, each as a row. */
export const leftColumnsOf = (rows: Grid['rows']): string[][] =>
  Array.from({ length: CORNER.columns }, (_, at) => columnOf(rows.slice(0, CORNER.rows), at));

/** The most labels that any one of these rows has as a header. */
export const bestHeaderIn = (rows: Grid['rows'], columns: Columns): number =>
  rows.reduce((most, row) => Math.max(most, columns.knownIn(row)), 0);

/** A tab that explains the columns also has their names down its side, but words beside them. */
function hasFiguresBeside(grid: Grid, labelsAt: number, columns: Columns): boolean {
  const cells = grid.rows
    .filter((row) => columns.isNumberLabel(row[labelsAt] ?? ''))
    .flatMap((row) => row.slice(labelsAt + 1).map(tidy))
    .filter((text) => !isBlank(text));
  return 2 * cells.filter(isFigure).length > cells.length;
}

/** Empties the rows outside a range, so that those inside keep their numbers. */
const partOf = (grid: Grid, from: number, to: number): Grid => ({
  ...grid,
  rows: grid.rows.slice(0, to).map((row, at) => (at < from ? [] : row)),
});

function transposed(grid: Grid): Grid {
  const width = grid.rows.reduce((most, { length }) => Math.max(most, length), 0);
  return {
    ...grid,
    rows: Array.from({ length: width }, (_, at) => columnOf(grid.rows, at)),
    merges: grid.merges?.map(({ top, left, bottom, right }) => ({
      top: left,
      left: top,
      bottom: right,
      right: bottom,
    })),
    isTransposed: true,
  };
}

function hasCreaturesInColumns(table: Grid, labelsAt: number, columns: Columns): boolean {
  const labels = columns.knownIn(columnOf(table.rows, labelsAt));
  return labels > Math.max(1, bestHeaderIn(table.rows, columns)) && hasFiguresBeside(table, labelsAt, columns);
}

/** Returns the sheet itself or, if any of its tables has creatures in columns, each table with its creatures in rows. */
export function withCreaturesInRows(grid: Grid, columns: Columns): Grid[] {
  const sides = leftColumnsOf(grid.rows);
  const best = bestHeaderIn(sides, columns);
  if (best < 2) return [grid];
  const labelsAt = sides.findIndex((labels) => columns.knownIn(labels) === best);
  const startsTable = (row: readonly string[]): boolean =>
    columns.isNameLabel(row[labelsAt] ?? '') || columns.knownIn(row) > 1;
  const starts = [0, ...grid.rows.flatMap((row, at) => (startsTable(row) ? at : [])).slice(1)];
  const tables = starts.map((from, at) => partOf(grid, from, starts[at + 1] ?? grid.rows.length));
  const upright = tables.map((table) => (hasCreaturesInColumns(table, labelsAt, columns) ? transposed(table) : table));
  return upright.some(({ isTransposed }) => isTransposed) ? upright : [grid];
}
