import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { LIMITS } from '../../schema/fields.js';
import { FileFault } from '../file-system.js';
import { type Grid, NO_VALUE } from './grid.js';

const tooLarge = (limit: string): FileFault =>
  new FileFault(`it is over the limit of ${limit}; put the bestiary into a workbook of its own`);

/** Sizes are summed from the archive's index, before anything is unpacked. Pictures are left packed. */
function unpack(bytes: Uint8Array): Record<string, Uint8Array> {
  let size = 0;
  const measure = ({ originalSize }: { originalSize: number }): boolean => {
    size += originalSize;
    return false;
  };
  unzipSync(bytes, { filter: measure });
  if (size > LIMITS.unpackedBytes) throw tooLarge(`${LIMITS.unpackedBytes / 1e6} MB when unpacked`);
  return unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
}

const CELL = /<((?:\w+:)?)c( [^<>]*[^/<>]|)>(.*?)<\/\1c>/gs;

/** The library reads `#REF!`, and a formula with no stored value, as empty: a default would be played unnoticed. */
const withFaultsAsText = (xml: string): string =>
  xml.replace(CELL, (cell, prefix: string, attributes: string, content: string) => {
    const [, value] = /<(?:\w+:)?v(?: [^<>]*)?>([^<]+)/.exec(content) ?? [];
    const [, type] = / t="(\w+)"/.exec(attributes) ?? [];
    const isUnworked = value === undefined && type !== 'str' && /<(\w+:)?f[ />]/.test(content);
    if (type !== 'e' && !isUnworked) return cell;
    const address = / r="\w+"/.exec(attributes) ?? '';
    return `<${prefix}c${address} t="str"><${prefix}v>${value ?? NO_VALUE}</${prefix}v></${prefix}c>`;
  });

/** A cell that is merged over several rows holds its value for each of them; the library gives it to the first alone. */
function withMergesFilled(xml: string): string {
  const merges = [...xml.matchAll(/mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"/g)].filter(
    ([, , top, end]) => top !== end,
  );
  if (merges.length === 0) return xml;
  const cells = new Map<string, string>();
  return xml.replace(
    /<c r="([A-Z]+)(\d+)"([^<>]*?(?:\/>|>.*?<\/c>))/gs,
    (cell, column: string, row: string, rest: string) => {
      cells.set(column + row, rest);
      const merge = merges.find(
        ([, left, top, end]) => left === column && Number(top) < Number(row) && Number(row) <= Number(end),
      );
      return merge ? `<c r="${column}${row}"${cells.get(column + merge[2]) ?? rest}` : cell;
    },
  );
}

function textOf(value: unknown): string {
  if (value instanceof Date) return value.toISOString().slice(0, 10);
  // A spreadsheet shows 15 figures, so that 0.1 * 30 is 3.
  return String(typeof value === 'number' ? Number(value.toPrecision(15)) : (value ?? ''));
}

/** Every sheet of an .xlsx file, for `FileSystem.sheetsOf` to hand on. Throws a `FileFault`. */
export async function readWorkbook(bytes: Uint8Array): Promise<Grid[]> {
  try {
    const parts = unpack(bytes);
    for (const name of Object.keys(parts).filter((each) => each.includes('worksheets/')))
      parts[name] = strToU8(withMergesFilled(withFaultsAsText(strFromU8(parts[name]))));
    const sheets = await readXlsxFile(new Blob([zipSync(parts, { level: 0 })]));
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) }));
  } catch (error) {
    if (error instanceof FileFault) throw error;
    throw new FileFault('it is damaged, locked with a password, or no .xlsx workbook; save it again as one');
  }
}
