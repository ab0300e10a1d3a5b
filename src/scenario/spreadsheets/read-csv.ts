import Papa from 'papaparse';
import { cellOrigin, type Worksheet } from '../files/worksheet.js';
import type { Problems } from '../problems.js';
import type { HeaderMatcher } from './header-matcher.js';
import { bestScoreEitherWay } from './orientation.js';

const DELIMITERS = [',', ';', '\t', '|'];

function parse(text: string, delimiter: string) {
  // In a handwritten file, a quoted cell may have spaces before it.
  const trimmed = text.replace(new RegExp(`(?<=[${delimiter}]) +(?="[^"])`, 'g'), '');
  return { delimiter, ...Papa.parse<string[]>(trimmed, { delimiter, newline: '\n' }) };
}

/** Picks the delimiter that gives the best header. Counting delimiters fails on titles and decimal commas. */
export function readCsv(rawText: string, source: string, matcher: HeaderMatcher, problems: Problems) {
  // Excel obeys a first line of `sep=;`, and does not show it as a row.
  const text = rawText.replace(/\r\n?/g, '\n').replace(/^\ufeff?sep=.\n/i, '');
  const [{ delimiter, data: rows, errors }] = DELIMITERS.map((candidate) => parse(text, candidate))
    .map((parsed) => ({ ...parsed, score: bestScoreEitherWay(parsed.data, matcher) }))
    .sort((a, b) => b.score - a.score);
  const worksheet: Worksheet = { rows, hasDecimalPoints: delimiter === ',' };
  if (errors.length === 0) return worksheet;
  const { row = 0 } = errors[0];
  const cause = 'a quotation mark is out of place in this row; within a quoted cell, write it twice';
  problems.add(cellOrigin(source, worksheet, row, rows[row].length - 1), cause);
  return undefined;
}
