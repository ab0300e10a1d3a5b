import CFB from 'cfb';
import { readXls as readWithHucre } from 'hucre/xlsx';
import { FileFault } from '../file-system.js';
import { type Grid, NO_VALUE } from '../sheets/grid.js';
import { gridOf, showsFeet } from './cells.js';

/** Reads .xls files (BIFF8) with hucre, after one pass over their records for what it ignores or would misread. */

const RECORD = {
  start: 0x809,
  end: 0x0a,
  formula: 0x06,
  password: 0x2f,
  author: 0x5c,
  font: 0x31,
  format: 0x41e,
  tab: 0x85,
  shared: 0x4bc,
  array: 0x221,
};
const UNKNOWN_RECORD = 0xffff;
const HEADER_BYTES = 4;
const STRIKE_OUT_FLAG = 8;
/** A formula's result that no program writes, and the text that hucre makes of it. */
const UNKNOWN_ERROR = { bits: 0xffff_0000_00ff_0002n, text: '#ERR!' };

/** A format's text follows its number, its length, and a flag that says whether each character takes two bytes. */
const formatOf = (record: ArrayBuffer): string =>
  new TextDecoder(new DataView(record).getUint8(4) & 1 ? 'utf-16le' : 'utf-8').decode(record.slice(5));

/** Edits the records in place, and returns what they say of each tab. */
function prepare(records: DataView<ArrayBuffer>): { isHidden: boolean; isWorksheet: boolean }[] {
  const tabs = [];
  let depth = 0;
  let isByLibreOffice = false;
  for (let [previous, at] = [0, 0]; at + HEADER_BYTES <= records.byteLength; ) {
    const [type, body] = [records.getUint16(at, true), at + HEADER_BYTES];
    const next = body + records.getUint16(at + 2, true);
    if (type === RECORD.password) throw new FileFault('it is locked with a password; save a copy without one');
    if (type === RECORD.font && records.getUint8(body + 2) & STRIKE_OUT_FLAG)
      throw new FileFault('it has struck-out text, which in an .xls file would be read as current; save it as .xlsx');
    if (type === RECORD.format && showsFeet(formatOf(records.buffer.slice(body, next))))
      throw new FileFault('it shows numbers in feet, which in an .xls file would be read as metres; save it as .xlsx');
    if (type === RECORD.tab)
      tabs.push({ isHidden: (records.getUint8(body + 4) & 3) !== 0, isWorksheet: records.getUint8(body + 5) === 0 });
    if (type === RECORD.author)
      isByLibreOffice = new TextDecoder().decode(records.buffer.slice(body + 3, next)).trim() === 'Calc';
    // LibreOffice stores 0 for a formula whose result is text, so its 0 cannot be trusted.
    if (type === RECORD.formula && isByLibreOffice && records.getFloat64(body + 6, true) === 0)
      records.setBigUint64(body + 6, UNKNOWN_ERROR.bits, true);
    if (type === RECORD.start) depth++;
    // hucre would take the numbers of a chart within a sheet for cells of that sheet.
    if (depth > 1) records.setUint16(at, UNKNOWN_RECORD, true);
    if (type === RECORD.end) depth--;
    // hucre looks for a formula's text result in the very next record, so a record in between joins the formula's.
    if (type === RECORD.shared || type === RECORD.array)
      records.setUint16(previous + 2, next - previous - HEADER_BYTES, true);
    [previous, at] = [at, next];
  }
  return tabs;
}

export async function readXls(bytes: Uint8Array): Promise<Grid[]> {
  const container = CFB.parse(bytes);
  const stream = CFB.find(container, 'Workbook');
  if (stream === null)
    throw new FileFault('it is locked with a password, or older than Excel 97; save it as .xlsx, with no password');
  const records = Uint8Array.from(stream.content);
  const tabs = prepare(new DataView(records.buffer));
  stream.content = records;
  const { sheets } = await readWithHucre(Uint8Array.from(CFB.write(container)));
  return sheets.flatMap((sheet, at) => {
    const rows = sheet.rows.map((row) => row.map((value) => (value === UNKNOWN_ERROR.text ? NO_VALUE : value)));
    return tabs[at].isWorksheet ? gridOf({ ...sheet, rows, hidden: tabs[at].isHidden }) : [];
  });
}
