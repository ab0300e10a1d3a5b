import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import writeXlsxFile from 'write-excel-file/universal';
import { child, flatten } from '../../src/scenario/tree.js';

/** Writes sheets, given by name, as an .xlsx file. `edit` changes the XML of the last one into what the writer cannot give. */
export async function workbook(sheets, edit = (xml) => xml) {
  const blob = await writeXlsxFile(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBlob();
  const parts = unzipSync(new Uint8Array(await blob.arrayBuffer()));
  const last = `xl/worksheets/sheet${Object.keys(sheets).length}.xml`;
  return zipSync({ ...parts, [last]: strToU8(edit(strFromU8(parts[last]))) });
}

export const withCell = (address, xml) => (sheet) => sheet.replace(new RegExp(`<c r="${address}".*?</c>`), xml);

/** Gives each creature that a scenario's files define, with its values by path. */
export function creaturesIn(scenario) {
  const { ownNames, parsed } = scenario.bestiary();
  const valuesOf = (name) => Object.fromEntries(flatten(child(child(parsed.tree, 'creatures'), name), '', new Map()));
  return Object.fromEntries(ownNames.map((name) => [name, valuesOf(name)]));
}
