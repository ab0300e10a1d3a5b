import { LIMITS } from '../../schema/fields.js';
import { isWorkbook } from '../file-kinds.js';
import { FileFault, type FileSystem } from '../file-system.js';
import { normalise } from '../normalise.js';
import { type Origin, originOf, type Problems } from '../problems.js';
import { readAs, readText } from '../read-text.js';
import { documentSchema, FORMAT_VERSION } from '../schema.js';
import { emptyMap, type MapNode, type Node, treeOf, withEntry } from '../tree.js';
import { Columns } from './columns.js';
import { creaturesOf } from './creatures.js';
import { cellOrigin, type Grid, sheetOrigin, tidy } from './grid.js';
import { bestHeaderIn, leftColumnsOf, withCreaturesInRows } from './orientation.js';
import { readCsv } from './read-csv.js';
import { Rows } from './rows.js';

function gridsOf(fileSystem: FileSystem, file: string, wantedAt: Origin, columns: Columns, problems: Problems) {
  if (isWorkbook(file)) {
    return readAs(fileSystem, file, LIMITS.workbookBytes, wantedAt, problems, (bytes) => {
      if (fileSystem.sheetsOf === undefined) throw new FileFault('no workbook can be read here; save it as CSV');
      return fileSystem.sheetsOf(bytes);
    });
  }
  const text = readText(fileSystem, file, wantedAt, problems);
  const grid = text === undefined ? undefined : readCsv(text, file, columns, problems);
  return grid && [grid];
}

/** The files that cells name, as in `include: abilities.yaml`. */
const includesIn = (file: string, grid: Grid): Node[] =>
  grid.rows.flatMap((texts, row) =>
    texts.flatMap((text, column) => {
      const [, names] = /^include: *(.+\.(ya?ml|json))$/i.exec(tidy(text)) ?? [];
      return names?.split(',').map((name) => treeOf(name.trim(), cellOrigin(file, grid, row, column))) ?? [];
    }),
  );

/** Finds cells such as `credit: Jo Bloggs` above a table. Further down, such a cell would be someone's note. */
function creditsIn(file: string, grid: Grid, columns: Columns): Node[] {
  const header = grid.rows.findIndex((texts) => texts.some((text) => columns.isNameLabel(text)));
  return grid.rows.slice(0, Math.max(0, header)).flatMap((texts, row) =>
    texts.flatMap((text, column) => {
      const [, line] = /^credit: *(.+)$/is.exec(tidy(text)) ?? [];
      return line === undefined ? [] : treeOf(line, cellOrigin(file, grid, row, column));
    }),
  );
}

/**
 * The document that the same in YAML would give. `others` gives those in which a game may have named its own stats
 * and skills, with any that the sheet includes.
 */
export function readSpreadsheet(
  fileSystem: FileSystem,
  file: string,
  wantedAt: Origin,
  others: (includes: readonly Node[]) => Node[],
  problems: Problems,
): MapNode | undefined {
  const sheets = gridsOf(fileSystem, file, wantedAt, new Columns(others([])), problems);
  if (sheets === undefined) return undefined;
  const grids = sheets.filter(({ isHidden }) => !isHidden);
  const items = grids.flatMap((grid) => includesIn(file, grid));
  const columns = new Columns(others(items));
  const rowsByGrid = grids.map((grid) =>
    withCreaturesInRows(grid, columns).flatMap((table) => new Rows(file, table, columns, problems).creatures),
  );
  const rows = rowsByGrid.flat();
  const credits = grids.flatMap((grid, at) => (rowsByGrid[at].length > 0 ? creditsIn(file, grid, columns) : []));
  for (const sheet of sheets.filter(({ isHidden }) => isHidden)) {
    if (bestHeaderIn([...sheet.rows, ...leftColumnsOf(sheet.rows)], columns) > 1)
      problems.noteOmission(sheetOrigin(file, sheet), 'this sheet is hidden, so its creatures are left out');
  }
  const at = originOf(file);
  if (rows.length === 0) {
    const cause = 'this is no bestiary: that takes a header with "name" and a stat, and a row for each creature';
    problems.add(at, `${cause}; "fairfight init NAME.csv" writes one to start from`);
    return undefined;
  }
  const parts: [string, Node][] = [
    ['version', treeOf(String(FORMAT_VERSION), at)],
    ['include', { kind: 'list', items, at }],
    ['credit', credits.length > 0 ? { kind: 'list', items: credits, at } : { kind: 'empty', at }],
    ['creatures', creaturesOf(rows, columns, at, problems)],
  ];
  const typed = parts.reduce((map, [key, node]) => withEntry(map, key, node), emptyMap(at));
  return normalise(typed, documentSchema, '', problems) as MapNode;
}
