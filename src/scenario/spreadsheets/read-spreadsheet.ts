import { LIMITS } from '../../schema/fields.js';
import { isWorkbook } from '../files/file-kinds.js';
import { FileError, type FileSystem } from '../files/file-system.js';
import { readFileWith, readText } from '../files/read-text.js';
import { type Origin, type Problems, sourceOrigin } from '../problems.js';
import { documentSchema, FORMAT_VERSION } from '../schema/document-schema.js';
import { normalise } from '../schema/normalise.js';
import { emptyMap, type MapNode, type TreeNode, toTree, withEntry } from '../tree/tree.js';
import { rowsToCreatures } from './creatures.js';
import { HeaderMatcher } from './header-matcher.js';
import { bestHeaderScore, leftColumnsOf, withCreaturesInRows } from './orientation.js';
import { readCsv } from './read-csv.js';
import { RowReader } from './row-reader.js';
import { cellOrigin, cleanCell, type Worksheet, worksheetOrigin } from './worksheet.js';

function loadWorksheets(
  fileSystem: FileSystem,
  file: string,
  requestedAt: Origin,
  matcher: HeaderMatcher,
  problems: Problems,
) {
  if (isWorkbook(file)) {
    return readFileWith(fileSystem, file, LIMITS.workbookBytes, requestedAt, problems, (bytes) => {
      if (fileSystem.readWorksheets === undefined) throw new FileError('no workbook can be read here; save it as CSV');
      return fileSystem.readWorksheets(bytes);
    });
  }
  const text = readText(fileSystem, file, requestedAt, problems);
  const worksheet = text === undefined ? undefined : readCsv(text, file, matcher, problems);
  return worksheet && [worksheet];
}

/** Finds the files that cells such as `include: abilities.yaml` name. */
const includesIn = (file: string, worksheet: Worksheet): TreeNode[] =>
  worksheet.rows.flatMap((texts, row) =>
    texts.flatMap((text, column) => {
      const [, names] = /^include: *(.+\.(ya?ml|json))$/i.exec(cleanCell(text)) ?? [];
      return names?.split(',').map((name) => toTree(name.trim(), cellOrigin(file, worksheet, row, column))) ?? [];
    }),
  );

/** Finds cells such as `credit: Jo Bloggs` above the table. Further down, such a cell is treated as a note. */
function creditsIn(file: string, worksheet: Worksheet, matcher: HeaderMatcher): TreeNode[] {
  const header = worksheet.rows.findIndex((texts) => texts.some((text) => matcher.isNameLabel(text)));
  return worksheet.rows.slice(0, Math.max(0, header)).flatMap((texts, row) =>
    texts.flatMap((text, column) => {
      const [, line] = /^credit: *(.+)$/is.exec(cleanCell(text)) ?? [];
      return line === undefined ? [] : toTree(line, cellOrigin(file, worksheet, row, column));
    }),
  );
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
  const worksheets = loadWorksheets(fileSystem, file, requestedAt, new HeaderMatcher(contextDocuments([])), problems);
  if (worksheets === undefined) return undefined;
  const visible = worksheets.filter(({ isHidden }) => !isHidden);
  const includes = visible.flatMap((worksheet) => includesIn(file, worksheet));
  const matcher = new HeaderMatcher(contextDocuments(includes));
  const rowsByWorksheet = visible.map((worksheet) =>
    withCreaturesInRows(worksheet, matcher).flatMap((table) => new RowReader(file, table, matcher, problems).creatures),
  );
  const rows = rowsByWorksheet.flat();
  const credits = visible.flatMap((worksheet, index) =>
    rowsByWorksheet[index].length > 0 ? creditsIn(file, worksheet, matcher) : [],
  );
  for (const hidden of worksheets.filter(({ isHidden }) => isHidden)) {
    if (bestHeaderScore([...hidden.rows, ...leftColumnsOf(hidden.rows)], matcher) > 1)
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
  const document = parts.reduce((map, [key, node]) => withEntry(map, key, node), emptyMap(origin));
  return normalise(document, documentSchema, '', problems) as MapNode;
}
