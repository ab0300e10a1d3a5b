import { looksNumeric } from '../files/worksheet.js';
import type { HeaderMatcher } from './header-matcher.js';

/**
 * Joins each header that is spread over two rows, by moving the labels of stats into the row that has "Name". A label
 * from below replaces the title of its group, such as "Stats". A label from above only fills an empty cell.
 */
export function joinSplitHeaders(rows: string[][], matcher: HeaderMatcher): void {
  rows.forEach((header, index) => {
    const nameIndex = matcher.nameColumn(header);
    if (nameIndex < 0 || header.some(looksNumeric)) return;

    function takeLabels(from: string[] | undefined, isReplaceable: (text: string) => boolean): void {
      if (from === undefined || from.some(looksNumeric)) return;
      from.forEach((text, column) => {
        if (column === nameIndex || !isReplaceable(header[column] ?? '') || !matcher.isLabel(text)) return;
        while (header.length < column) header.push('');
        [header[column], from[column]] = [text, ''];
      });
    }

    if (!rows[index + 1]?.[nameIndex]) takeLabels(rows[index + 1], (text) => !matcher.isLabel(text));
    takeLabels(rows[index - 1], (text) => text === '');
  });
}
