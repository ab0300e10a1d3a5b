import { cleanCell, looksNumeric, type MergedRange, type Worksheet } from '../files/worksheet.js';
import type { HeaderMatcher } from './header-matcher.js';

/**
 * Copies a merged cell's value to every row that it covers. Only a number is also copied across columns, because any
 * other text that is merged across a table is a heading or a remark.
 */
export function fillMergedCells({ rows, merges = [] }: Worksheet, matcher: HeaderMatcher): string[][] {
  const filled = rows.map((row) => row.map(cleanCell));
  if (merges.length === 0) return filled;
  const width = filled.reduce((max, { length }) => Math.max(max, length), 0);
  const textOf = ({ top, left }: MergedRange): string => filled[top]?.[left] ?? '';
  const nameColumns = new Set(filled.map((row) => matcher.nameColumn(row)).filter((index) => index >= 0));
  // A name that is merged over several rows is one creature, whose values are in the first of those rows.
  const isContinuation = filled.map(() => false);
  for (const merge of merges.filter((range) => nameColumns.has(range.left) && !matcher.isNameLabel(textOf(range))))
    isContinuation.fill(true, merge.top + 1, merge.bottom + 1);
  for (const merge of merges) {
    const { top, left, bottom, right } = merge;
    const text = textOf(merge);
    const isSharedNumber = !nameColumns.has(left) && looksNumeric(text) && !/\p{L}{2}/u.test(text);
    const last = isSharedNumber ? Math.min(right, width - 1) : left;
    for (const row of filled.slice(top, bottom + 1).filter((_, index) => !isContinuation[top + index])) {
      while (row.length <= last) row.push('');
      row.fill(text, left, last + 1);
    }
  }
  return filled;
}
