import type { Columns } from './columns.js';
import { type Grid, isBlank, isFigure, tidy } from './grid.js';

/** Tells a sheet with one creature in each column from the usual kind, and turns it so that both are read alike. */

/** The labels of a turned table are looked for in this top left corner of its sheet. */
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

function transposed(grid: Grid, from: number, to: number): Grid {
  const rows = grid.rows.slice(0, to).map((row, at) => (at < from ? [] : row));
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  return {
    ...grid,
    rows: Array.from({ length: width }, (_, at) => columnOf(rows, at)),
    merges: grid.merges?.map(({ top, left, bottom, right }) => ({
      top: left,
      left: top,
      bottom: right,
      right: bottom,
    })),
    isTransposed: true,
  };
}

/** Returns the sheet itself or, if its creatures stand in columns, a turned grid for each table in it. */
export function withCreaturesInRows(grid: Grid, columns: Columns): Grid[] {
  const sides = leftColumnsOf(grid.rows);
  const best = bestHeaderIn(sides, columns);
  const labelsAt = sides.findIndex((labels) => columns.knownIn(labels) === best);
  if (best < 2 || best <= bestHeaderIn(grid.rows, columns) || !hasFiguresBeside(grid, labelsAt, columns)) return [grid];
  const nameRows = columnOf(grid.rows, labelsAt).flatMap((label, at) => (columns.isNameLabel(label) ? [at] : []));
  const starts = [0, ...nameRows.slice(1)];
  return starts.map((from, at) => transposed(grid, from, starts[at + 1] ?? grid.rows.length));
}
