import type { Columns } from './columns.js';
import { type Grid, isFigure, type Merge, tidy } from './grid.js';

/**
 * Gives a merged cell's value to each creature that it covers. Only a figure is also given to the stats that it covers,
 * because anything else that is merged across a table is a heading or a remark.
 */
export function withMergesFilled({ rows, merges = [] }: Grid, columns: Columns): string[][] {
  const filled = rows.map((row) => row.map(tidy));
  if (merges.length === 0) return filled;
  const width = filled.reduce((most, { length }) => Math.max(most, length), 0);
  const textOf = ({ top, left }: Merge): string => filled[top]?.[left] ?? '';
  const nameColumns = new Set(filled.map((row) => columns.nameColumn(row)).filter((at) => at >= 0));
  // A name that is merged over several rows is one creature, and its values are in the first of them.
  const isContinuation = filled.map(() => false);
  for (const merge of merges.filter((each) => nameColumns.has(each.left) && !columns.isNameLabel(textOf(each))))
    isContinuation.fill(true, merge.top + 1, merge.bottom + 1);
  for (const merge of merges) {
    const { top, left, bottom, right } = merge;
    const text = textOf(merge);
    const isSharedFigure = !nameColumns.has(left) && isFigure(text) && !/\p{L}{2}/u.test(text);
    const last = isSharedFigure ? Math.min(right, width - 1) : left;
    for (const row of filled.slice(top, bottom + 1).filter((_, at) => !isContinuation[top + at])) {
      while (row.length <= last) row.push('');
      row.fill(text, left, last + 1);
    }
  }
  return filled;
}
