/** Undoes the layout that people give a table for the eye, so that each row can be read on its own. */

import { cleanCell, looksNumeric, type MergedRange, type Worksheet } from '../files/worksheet.js';
import type { HeaderMatcher } from './header-matcher.js';

export function cleanRows({ rows, merges = [] }: Worksheet, matcher: HeaderMatcher): string[][] {
  const cleaned = rows.map((row) => row.map(cleanCell));
  if (merges.length > 0) fillMergedCells(cleaned, merges, matcher);
  joinSplitHeaders(cleaned, matcher);
  return cleaned;
}

/** Tells "1st level" from "2d6", since both look numeric. */
const hasWord = (text: string): boolean => /\p{L}{2}/u.test(text);

/**
 * Copies a merged cell's value to each creature's row that it covers. Only a number is also copied across columns,
 * because any other text that is merged across a table is a heading or a remark.
 */
function fillMergedCells(rows: string[][], merges: readonly MergedRange[], matcher: HeaderMatcher): void {
  const width = rows.reduce((max, { length }) => Math.max(max, length), 0);
  const textOf = ({ top, left }: MergedRange): string => rows[top]?.[left] ?? '';
  const nameColumns = new Set(rows.map((row) => matcher.nameColumn(row)).filter((index) => index >= 0));
  // A name that is merged over several rows is one creature, whose values are in the first of those rows.
  const isContinuation = rows.map(() => false);
  for (const merge of merges.filter((range) => nameColumns.has(range.left) && !matcher.isNameLabel(textOf(range))))
    isContinuation.fill(true, merge.top + 1, merge.bottom + 1);
  for (const merge of merges) {
    const { top, left, bottom, right } = merge;
    const text = textOf(merge);
    const isSharedNumber = !nameColumns.has(left) && looksNumeric(text) && !hasWord(text);
    const last = isSharedNumber ? Math.min(right, width - 1) : left;
    for (const row of rows.slice(top, bottom + 1).filter((_, index) => !isContinuation[top + index])) {
      while (row.length <= last) row.push('');
      row.fill(text, left, last + 1);
    }
  }
}

/**
 * Joins each header that is spread over two rows, by moving the labels of stats into the row that has "Name". A label
 * from below replaces the title of its group, such as "Stats". A label from above only fills an empty cell.
 */
function joinSplitHeaders(rows: string[][], matcher: HeaderMatcher): void {
  for (const [index, header] of rows.entries()) {
    const nameIndex = matcher.nameColumn(header);
    if (nameIndex < 0 || header.some(looksNumeric)) continue;
    const takeLabels = (from: string[], isReplaceable: (text: string) => boolean): void => {
      if (from.some(looksNumeric)) return;
      for (const [column, text] of from.entries()) {
        if (column === nameIndex || !isReplaceable(header[column] ?? '') || !matcher.isLabel(text)) continue;
        while (header.length < column) header.push('');
        header[column] = text;
        from[column] = '';
      }
    };
    const below = rows[index + 1] ?? [];
    if (!below[nameIndex]) takeLabels(below, (text) => !matcher.isLabel(text));
    takeLabels(rows[index - 1] ?? [], (text) => text === '');
  }
}
