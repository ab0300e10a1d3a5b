/** Reads a bestiary from a CSV file or a workbook: bytes to worksheets, to rows of creatures, to a scenario's tree. */

import Papa from 'papaparse';
import { isWorkbook } from '../files/file-kinds.js';
import { FileError, type FileSystem } from '../files/file-system.js';
import { decodeText, readFileWith } from '../files/read-text.js';
import { cellOrigin, cleanCell, type Worksheet, worksheetOrigin } from '../files/worksheet.js';
import { type Origin, type Problems, sourceOrigin } from '../problems.js';
import { documentSchema, FORMAT_VERSION } from '../schema/document-schema.js';
import { normalise } from '../schema/normalise.js';
import { type MapNode, mapOf, type TextNode, type TreeNode, toTree } from '../tree/tree.js';
import { HeaderMatcher, MIN_HEADER_SCORE } from './header-matcher.js';
import { bestScoreEitherWay, withCreaturesInRows } from './orientation.js';
import { RowReader } from './row-reader.js';
import { rowsToCreatures } from './rows-to-creatures.js';

const DELIMITERS = [',', ';', '\t', '|'];

function parseCsv(text: string, delimiter: string) {
  // In a handwritten file, a quoted cell may have spaces before it.
  const trimmed = text.replace(new RegExp(`(?<=[${delimiter}]) +(?="[^"])`, 'g'), '');
  return { delimiter, ...Papa.parse<string[]>(trimmed, { delimiter, newline: '\n' }) };
}

/** Reads CSV with whichever delimiter gives the best header. Counting them would fail on titles and decimal commas. */
function readCsv(rawText: string, source: string, matcher: HeaderMatcher, problems: Problems) {
  // Excel obeys a first line of `sep=;`, and does not show it as a row.
  const text = rawText.replace(/\r\n?/g, '\n').replace(/^\ufeff?sep=.\n/i, '');
  const [{ delimiter, data: rows, errors }] = DELIMITERS.map((candidate) => parseCsv(text, candidate))
    .map((parsed) => ({ ...parsed, score: bestScoreEitherWay(parsed.data, matcher) }))
    .sort((a, b) => b.score - a.score);
  const worksheet: Worksheet = { rows, hasDecimalPoints: delimiter === ',' };
  if (errors.length === 0) return worksheet;
  const { row = 0 } = errors[0];
  const cause = 'a quotation mark is out of place in this row; within a quoted cell, write it twice';
  problems.add(cellOrigin(source, worksheet, row, rows[row].length - 1), cause);
  return undefined;
}

/** Returns the first group of `pattern` from each cell that matches it, in the rows above `endRow`. */
const findInCells = (file: string, worksheet: Worksheet, pattern: RegExp, endRow?: number): TextNode[] =>
  worksheet.rows.slice(0, endRow).flatMap((texts, row) =>
    texts.flatMap((cell, column) => {
      const text = pattern.exec(cleanCell(cell))?.[1];
      return text === undefined ? [] : { kind: 'text', text, origin: cellOrigin(file, worksheet, row, column) };
    }),
  );

/** Finds the files that cells such as `include: abilities.yaml` name. */
const includesIn = (file: string, worksheet: Worksheet): TreeNode[] =>
  findInCells(file, worksheet, /^include: *(.+\.(ya?ml|json))$/i).flatMap(({ text, origin }) =>
    text.split(',').map((name) => toTree(name.trim(), origin)),
  );

/** Finds cells such as `credit: Jo Bloggs` above the table. Further down, such a cell is treated as a note. */
function creditsIn(file: string, worksheet: Worksheet, matcher: HeaderMatcher): TreeNode[] {
  const header = worksheet.rows.findIndex((texts) => texts.some((text) => matcher.isNameLabel(text)));
  return findInCells(file, worksheet, /^credit: *(.+)$/is, Math.max(0, header));
}

/**
 * Reads a spreadsheet as the equivalent YAML document. `contextDocuments` returns the documents that may define a
 * game's own stats and skills, together with any that the spreadsheet includes.
 */
export function readSpreadsheet(
  fileSystem: FileSystem,
  file: string,
  requestedAt: Origin,
  contextDocuments: (includes: readonly TreeNode[]) => TreeNode[],
  problems: Problems,
): MapNode | undefined {
  const parse = (bytes: Uint8Array): Worksheet[] | undefined => {
    if (isWorkbook(file)) {
      if (fileSystem.readWorksheets === undefined) throw new FileError('no workbook can be read here; save it as CSV');
      return fileSystem.readWorksheets(bytes);
    }
    const worksheet = readCsv(decodeText(bytes, file), file, new HeaderMatcher(contextDocuments([])), problems);
    return worksheet && [worksheet];
  };
  const worksheets = readFileWith(fileSystem, file, requestedAt, problems, parse);
  if (worksheets === undefined) return undefined;
  const visible = worksheets.filter(({ isHidden }) => !isHidden);
  const includes = visible.flatMap((worksheet) => includesIn(file, worksheet));
  const matcher = new HeaderMatcher(contextDocuments(includes));
  const rowsByWorksheet = visible.map((worksheet) =>
    withCreaturesInRows(worksheet, matcher).flatMap((table) => new RowReader(file, table, matcher, problems).read()),
  );
  const rows = rowsByWorksheet.flat();
  const credits = visible.flatMap((worksheet, index) =>
    rowsByWorksheet[index].length > 0 ? creditsIn(file, worksheet, matcher) : [],
  );
  for (const hidden of worksheets.filter(({ isHidden }) => isHidden)) {
    if (bestScoreEitherWay(hidden.rows, matcher) >= MIN_HEADER_SCORE)
      problems.noteOmission(worksheetOrigin(file, hidden), 'this sheet is hidden, so its creatures are left out');
  }
  const origin = sourceOrigin(file);
  if (rows.length === 0) {
    const cause = 'this is no bestiary: that takes a header with "name" and a stat, and a row for each creature';
    problems.add(origin, `${cause}; "fairfight init NAME.csv" writes one to start from`);
    return undefined;
  }
  const parts: [string, TreeNode][] = [
    ['version', toTree(String(FORMAT_VERSION), origin)],
    ['include', { kind: 'list', items: includes, origin }],
    ['credit', credits.length > 0 ? { kind: 'list', items: credits, origin } : { kind: 'empty', origin }],
    ['creatures', rowsToCreatures(rows, matcher, origin, problems)],
  ];
  return normalise(mapOf(parts, origin), documentSchema, '', problems) as MapNode;
}
