/** Reads .xlsx and .xlsm files with the hucre library, after rewriting the few kinds of cell that it would misread. */

import type { XmlElement } from '@rgrove/parse-xml';
import { strToU8, zipSync } from 'fflate';
import { parseCellRef, readXlsx as readWithHucre } from 'hucre/xlsx';
import { NO_VALUE, type Worksheet } from '../files/worksheet.js';
import { checkWorksheetSize, toWorksheet } from './cells.js';
import { type Archive, attributeOf, childElements, childOf, findAll, rootOf, tagOf, textOfPart } from './xml.js';

type Edit = readonly [element: XmlElement, replacement: string];

/** hucre drops plain text that comes before a cell's styled runs, so this wraps that text in a run too. */
function leadingTextAsRun(text: XmlElement, xml: string): Edit[] {
  const [first, second] = childElements(text);
  if (second === undefined || tagOf(first) !== 't' || tagOf(second) !== 'r') return [];
  return [[first, `<${second.name}>${xml.slice(first.start, first.end)}</${second.name}>`]];
}

/** In a cell, the attribute `r` is its address, and `v`, `is` and `f` hold its value, inline text and formula. */
function cellEdits(cell: XmlElement, xml: string, zeroIsPlaceholder: boolean): Edit[] {
  const address = cell.attributes.r;
  // hucre would count a cell that has only a style toward the size of the sheet.
  if (address !== undefined && childElements(cell).length === 0) return [[cell, '']];
  const inlineText = childOf(cell, 'is');
  if (inlineText !== undefined) return leadingTextAsRun(inlineText, xml);
  const value = childOf(cell, 'v');
  const lacksValue = value === undefined || (zeroIsPlaceholder && value.text === '0');
  if (childOf(cell, 'f') === undefined || !lacksValue) return [];
  // hucre reads a text formula that was never calculated as empty text.
  return [[cell, `<c${address ? ` r="${address}"` : ''} t="e"><v>${NO_VALUE}</v></c>`]];
}

/** Rewrites one XML file of the archive. `editsOf` must return its edits in document order. */
function editPart(archive: Archive, path: string, editsOf: (root: XmlElement, xml: string) => Edit[]): void {
  const xml = textOfPart(archive, path);
  let edited = '';
  let position = 0;
  for (const [{ start, end }, replacement] of editsOf(rootOf(xml), xml)) {
    edited += xml.slice(position, start) + replacement;
    position = end;
  }
  archive[path] = strToU8(edited + xml.slice(position));
}

function checkExtent(name: string, cells: readonly XmlElement[]): void {
  const used = cells.filter((cell) => !cell.isEmpty).map((cell) => parseCellRef(cell.attributes.r ?? 'A1'));
  const extent = (key: 'row' | 'col'): number => used.reduce((max, cell) => Math.max(max, cell[key] + 1), 0);
  checkWorksheetSize(name, extent('row'), extent('col'));
}

/** Lists the files that `owner` refers to, with their paths in the archive. Those of `a/b` are in `a/_rels/b.rels`. */
function relationshipsOf(archive: Archive, owner: string) {
  const list = rootOf(textOfPart(archive, owner.replace(/[^/]*$/, '_rels/$&.rels')));
  return childElements(list).map(({ attributes: { Id, Type, Target } }) => ({
    id: Id,
    type: Type.slice(Type.lastIndexOf('/') + 1),
    path: decodeURIComponent(new URL(Target, `file:///${owner}`).pathname.slice(1)),
  }));
}

export async function readXlsx(archive: Archive): Promise<Worksheet[]> {
  const [{ path: workbookPath }] = relationshipsOf(archive, '').filter(({ type }) => type === 'officeDocument');
  const workbook = rootOf(textOfPart(archive, workbookPath));
  const links = relationshipsOf(archive, workbookPath);
  // Programs that cannot calculate store 0 for each formula, and ask for a calculation on loading.
  const zeroIsPlaceholder = ['1', 'true'].includes(attributeOf(childOf(workbook, 'calcPr'), 'fullCalcOnLoad') ?? '');
  const worksheets = findAll(workbook, 'sheet').flatMap((tab) => {
    const link = links.find(({ id }) => id === attributeOf(tab, 'id'));
    // Other tabs hold a chart, a dialog or macros.
    return link?.type === 'worksheet' ? [{ name: tab.attributes.name, path: link.path }] : [];
  });
  for (const { name, path } of worksheets) {
    editPart(archive, path, (root, xml) => {
      const cells = findAll(root, 'c');
      checkExtent(name, cells);
      return cells.flatMap((cell) => cellEdits(cell, xml, zeroIsPlaceholder));
    });
  }
  for (const { path } of links.filter(({ type, path }) => type === 'sharedStrings' && path in archive))
    editPart(archive, path, (root, xml) => childElements(root).flatMap((text) => leadingTextAsRun(text, xml)));
  const { sheets } = await readWithHucre(zipSync(archive, { level: 0 }), {
    sheets: ({ name }) => worksheets.some((worksheet) => worksheet.name === name),
    readStyles: true,
  });
  return sheets.map(toWorksheet);
}
