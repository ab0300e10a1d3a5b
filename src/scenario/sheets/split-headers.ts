import type { Columns } from './columns.js';
import { isFigure } from './grid.js';

/**
 * Joins each header that is spread over two rows, by moving the labels of stats into the row that has "Name". A label
 * from below replaces the title of its group, such as "Stats". A label from above only fills an empty cell.
 */
export function joinSplitHeaders(rows: string[][], columns: Columns): void {
  rows.forEach((header, at) => {
    const nameAt = columns.nameColumn(header);
    if (nameAt < 0 || header.some(isFigure)) return;

    function takeLabels(from: string[] | undefined, isFree: (text: string) => boolean): void {
      if (from === undefined || from.some(isFigure)) return;
      from.forEach((text, column) => {
        if (column === nameAt || !isFree(header[column] ?? '') || !columns.isLabel(text)) return;
        while (header.length < column) header.push('');
        [header[column], from[column]] = [text, ''];
      });
    }

    if (!rows[at + 1]?.[nameAt]) takeLabels(rows[at + 1], (text) => !columns.isLabel(text));
    takeLabels(rows[at - 1], (text) => text === '');
  });
}
