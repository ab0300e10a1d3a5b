/**
 * Reads .ods files. The hucre library is not used for them, because it skips rows that are grouped or set to repeat in
 * print, and detects neither struck-out text nor hidden sheets.
 */

import { XmlElement, XmlText } from '@rgrove/parse-xml';
import { type MergedRange, NO_VALUE, type Worksheet } from '../files/worksheet.js';
import { checkWorksheetSize, type TextRun, textOfNumber, textOfRuns } from './cells.js';
import { type Archive, attributeOf, childElements, childOf, findAll, rootOf, tagOf, textOfPart } from './xml.js';

const MAX_COLUMNS = 16_384;

/** Reads an attribute that counts repeats or spans. It is omitted when the count is 1. */
const countOf = (element: XmlElement, attribute: string): number => Number(attributeOf(element, attribute) ?? 1);

class Styles {
  private readonly byName: Map<string | undefined, XmlElement>;

  constructor(roots: readonly XmlElement[]) {
    const styles = roots.flatMap((root) => findAll(root, 'style'));
    this.byName = new Map(styles.map((style) => [attributeOf(style, 'name') ?? '', style]));
  }

  /** Looks up a property in a style, and then in the styles that it inherits from. */
  property(name: string | undefined, group: string, property: string): string | undefined {
    // The loop also visits the parents that it adds. A set holds each only once, so circular inheritance ends.
    const chain = new Set([this.byName.get(name)]);
    for (const style of chain) {
      const value = style && attributeOf(childOf(style, group), property);
      if (value !== undefined) return value;
      chain.add(this.byName.get(attributeOf(style, 'parent-style-name')));
    }
    return undefined;
  }

  isStruck(name: string | undefined, inherited = false): boolean {
    const lines = ['style', 'type'].flatMap(
      (key) => this.property(name, 'text-properties', `text-line-through-${key}`) ?? [],
    );
    return lines.length === 0 ? inherited : !lines.includes('none');
  }
}

/** These elements stand for white space within a paragraph. */
const SPACING: Readonly<Record<string, string>> = { s: ' ', tab: ' ', 'line-break': '\n' };

const runsIn = (element: XmlElement, styles: Styles, isStruck: boolean): TextRun[] =>
  element.children.flatMap((node) => {
    if (node instanceof XmlText) return { text: node.text, isStruck };
    if (!(node instanceof XmlElement)) return [];
    if (Object.hasOwn(SPACING, tagOf(node))) return { text: SPACING[tagOf(node)], isStruck };
    return runsIn(node, styles, styles.isStruck(attributeOf(node, 'style-name'), isStruck));
  });

/** Returns a cell's stored value if it has one, since the text that it shows may be rounded or localised. */
function textOfCell(cell: XmlElement, styles: Styles, isStruck: boolean): string {
  const paragraphs = childElements(cell).filter((child) => tagOf(child) === 'p');
  const lineBreak = { text: '\n', isStruck: false };
  const runs = paragraphs.flatMap((paragraph) => [lineBreak, ...runsIn(paragraph, styles, isStruck)]);
  const shown = textOfRuns(runs.slice(1));
  // An error, and sometimes TRUE or FALSE, is stored as a number.
  if (cell.attributes['calcext:value-type'] === 'error' || /^(TRUE|FALSE)$/.test(cell.text)) return shown;
  const number = attributeOf(cell, 'value');
  if (number !== undefined) return textOfRuns([{ text: textOfNumber(Number(number), paragraphs[0]?.text), isStruck }]);
  const date = attributeOf(cell, 'date-value')?.slice(0, 10);
  const text = date ?? attributeOf(cell, 'boolean-value') ?? attributeOf(cell, 'string-value');
  if (text) return textOfRuns([{ text, isStruck }]);
  const isUncalculated = attributeOf(cell, 'formula') !== undefined && text === undefined && paragraphs.length === 0;
  return isUncalculated ? NO_VALUE : shown;
}

/** Pairs each element with the rows or columns that it covers, since one element may stand for many repeats. */
function withPositions(elements: readonly XmlElement[], attribute: string) {
  let next = 0;
  return elements.map((element) => {
    const start = next;
    next += countOf(element, attribute);
    return { element, start, end: next };
  });
}

function toWorksheet(table: XmlElement, styles: Styles): Worksheet {
  const name = attributeOf(table, 'name') ?? '';
  const columns = withPositions(findAll(table, 'table-column'), 'number-columns-repeated');
  const rows: string[][] = [];
  const merges: MergedRange[] = [];
  let width = 0;
  for (const row of withPositions(findAll(table, 'table-row'), 'number-rows-repeated')) {
    const texts: string[] = [];
    for (const { element: cell, start, end } of withPositions(childElements(row.element), 'number-columns-repeated')) {
      if (tagOf(cell) !== 'table-cell' || textOfCell(cell, styles, false) === '') continue;
      checkWorksheetSize(name, row.end, Math.max(width, end));
      for (let index = start; index < Math.min(end, MAX_COLUMNS); index++) {
        const style =
          attributeOf(cell, 'style-name') ??
          attributeOf(row.element, 'default-cell-style-name') ??
          attributeOf(columns.find((column) => index < column.end)?.element, 'default-cell-style-name');
        texts[index] = textOfCell(cell, styles, styles.isStruck(style));
      }
      width = Math.max(width, texts.length);
      const down = countOf(cell, 'number-rows-spanned');
      const across = countOf(cell, 'number-columns-spanned');
      if (down * across > 1)
        merges.push({ top: row.start, left: start, bottom: row.start + down - 1, right: start + across - 1 });
    }
    for (let index = row.start; index < row.end && texts.length > 0; index++)
      rows[index] = Array.from(texts, (text = '') => text);
  }
  const isHidden = styles.property(attributeOf(table, 'style-name'), 'table-properties', 'display') === 'false';
  return { name, rows: Array.from(rows, (texts = []) => texts), merges, isHidden };
}

export function readOds(archive: Archive): Worksheet[] {
  const [content, ...others] = ['content.xml', 'styles.xml']
    .filter((path) => path in archive)
    .map((path) => rootOf(textOfPart(archive, path)));
  const styles = new Styles([...others, content]);
  return findAll(content, 'spreadsheet')
    .flatMap(childElements)
    .filter((child) => tagOf(child) === 'table')
    .map((table) => toWorksheet(table, styles));
}
