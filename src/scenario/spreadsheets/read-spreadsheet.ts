import { isWorkbook } from '../files/file-kinds.js';
import { FileError, type FileSystem } from '../files/file-system.js';
import { decodeText, readFileWith } from '../files/read-text.js';
import { cellOrigin, cleanCell, type Worksheet, worksheetOrigin } from '../files/worksheet.js';
import { type Origin, type Problems, sourceOrigin } from '../problems.js';
import { documentSchema, FORMAT_VERSION } from '../schema/document-schema.js';
import { normalise } from '../schema/normalise.js';
import { type MapNode, mapOf, type TextNode, type TreeNode, toTree } from '../tree/tree.js';
import { rowsToCreatures } from './creatures.js';
import { HeaderMatcher } from './header-matcher.js';
import { bestScoreEitherWay, withCreaturesInRows } from './orientation.js';
import { readCsv } from './read-csv.js';
import { RowReader } from './row-reader.js';

function parseWorkbook(fileSystem: FileSystem, bytes: Uint8Array): Worksheet[] {
  if (fileSystem.readWorksheets === undefined) throw new FileError('no workbook can be read here; save it as CSV');
  return fileSystem.readWorksheets(bytes);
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
    if (isWorkbook(file)) return parseWorkbook(fileSystem, bytes);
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
    if (bestScoreEitherWay(hidden.rows, matcher) > 1)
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
