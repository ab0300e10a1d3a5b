import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import writeXlsxFile from 'write-excel-file/universal';
import { child, flatten } from '../../src/scenario/tree/tree.js';

/**
 * Builds an .xlsx file from worksheets keyed by name. `edit` alters the last one's XML beyond what the writer can do.
 */
export async function workbook(sheets, edit = (xml) => xml) {
  const blob = await writeXlsxFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBlob();
  const parts = unzipSync(new Uint8Array(await blob.arrayBuffer()));
  const last = `xl/worksheets/sheet${Object.keys(sheets).length}.xml`;
  return zipSync({ ...parts, [last]: strToU8(edit(strFromU8(parts[last]))) });
}

/** Returns an `edit` for `workbook` that replaces the XML of one cell. */
export const withCell = (address, xml) => (sheet) => sheet.replace(new RegExp(`<c r="${address}".*?</c>`), xml);

/** Returns each creature that a scenario's files define, with its values keyed by path. */
export function creaturesIn(scenario) {
  const { customNames, parsed } = scenario.bestiary();
  const valuesOf = (name) => Object.fromEntries(flatten(child(child(parsed.tree, 'creatures'), name), '', new Map()));
  return Object.fromEntries(customNames.map((name) => [name, valuesOf(name)]));
}
