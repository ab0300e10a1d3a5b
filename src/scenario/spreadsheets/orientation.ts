/** Detects tables that have one creature in each column, and transposes them so that all tables are read by row. */

import { cleanCell, isBlank, looksNumeric, type MergedRange, type Worksheet } from '../files/worksheet.js';
import { type HeaderMatcher, MIN_HEADER_SCORE } from './header-matcher.js';

/** Only this top left area of a worksheet is searched for the labels of a transposed table. */
const SEARCH_AREA = { rows: 200, columns: 10 };

const columnOf = (rows: Worksheet['rows'], index: number): string[] => rows.map((row) => row[index] ?? '');

/** Returns the first columns of a worksheet, each as a row. */
export const leftColumnsOf = (rows: Worksheet['rows']): string[][] =>
  Array.from({ length: SEARCH_AREA.columns }, (_, index) => columnOf(rows.slice(0, SEARCH_AREA.rows), index));

const bestHeaderScore = (rows: Worksheet['rows'], matcher: HeaderMatcher): number =>
  rows.reduce((max, row) => Math.max(max, matcher.headerScore(row)), 0);

/** Returns the score of the best header, whether that is a row or a column. */
export const bestScoreEitherWay = (rows: Worksheet['rows'], matcher: HeaderMatcher): number =>
  bestHeaderScore([...rows, ...leftColumnsOf(rows)], matcher);

/** Tells a transposed table from a legend, which also lists the headers down its side but has words beside them. */
function hasNumbersBeside(worksheet: Worksheet, labelColumn: number, matcher: HeaderMatcher): boolean {
  const cells = worksheet.rows
    .filter((row) => matcher.isNumberLabel(row[labelColumn] ?? ''))
    .flatMap((row) => row.slice(labelColumn + 1).map(cleanCell))
    .filter((text) => !isBlank(text));
  return cells.filter(looksNumeric).length > cells.length / 2;
}

/** Keeps only the rows in a range. Earlier rows are emptied, not removed, so that row numbers stay the same. */
const rowRange = (worksheet: Worksheet, from: number, to: number): Worksheet => ({
  ...worksheet,
  rows: worksheet.rows.slice(0, to).map((row, index) => (index < from ? [] : row)),
});

function transposed(worksheet: Worksheet): Worksheet {
  const width = worksheet.rows.reduce((max, { length }) => Math.max(max, length), 0);
  const rows = Array.from({ length: width }, (_, index) => columnOf(worksheet.rows, index));
  const flip = ({ top, left, bottom, right }: MergedRange) => ({ top: left, left: top, bottom: right, right: bottom });
  return { ...worksheet, rows, merges: worksheet.merges?.map(flip), isTransposed: true };
}

function hasCreaturesInColumns(table: Worksheet, labelColumn: number, matcher: HeaderMatcher): boolean {
  const score = matcher.headerScore(columnOf(table.rows, labelColumn));
  const isBestHeader = score >= MIN_HEADER_SCORE && score > bestHeaderScore(table.rows, matcher);
  return isBestHeader && hasNumbersBeside(table, labelColumn, matcher);
}

/** Returns the worksheet itself or, if any of its tables is transposed, each of its tables with creatures in rows. */
export function withCreaturesInRows(worksheet: Worksheet, matcher: HeaderMatcher): Worksheet[] {
  const leftColumns = leftColumnsOf(worksheet.rows);
  const best = bestHeaderScore(leftColumns, matcher);
  if (best < MIN_HEADER_SCORE) return [worksheet];
  const labelColumn = leftColumns.findIndex((labels) => matcher.headerScore(labels) === best);
  const startsTable = (row: readonly string[]): boolean =>
    matcher.isNameLabel(row[labelColumn] ?? '') || matcher.headerScore(row) >= MIN_HEADER_SCORE;
  // The first table also takes any title rows above it.
  const starts = [0, ...worksheet.rows.flatMap((row, index) => (startsTable(row) ? index : [])).slice(1)];
  const tables = starts.map((from, index) => rowRange(worksheet, from, starts[index + 1] ?? worksheet.rows.length));
  const oriented = tables.map((table) =>
    hasCreaturesInColumns(table, labelColumn, matcher) ? transposed(table) : table,
  );
  return oriented.some(({ isTransposed }) => isTransposed) ? oriented : [worksheet];
}
