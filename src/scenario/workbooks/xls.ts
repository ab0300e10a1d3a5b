/**
 * Reads .xls files (BIFF8) with the hucre library, after one pass over the records that it ignores or would misread.
 * A record is a 2-byte type, a 2-byte length and a body. Microsoft's [MS-XLS] specification gives each body's layout.
 */

import CFB from 'cfb';
import { readXls as readWithHucre } from 'hucre/xlsx';
import { FileError } from '../files/file-system.js';
import { NO_VALUE, type Worksheet } from '../files/worksheet.js';
import { showsFeet, toWorksheet } from './cells.js';

const RECORD = {
  start: 0x809,
  end: 0x0a,
  formula: 0x06,
  password: 0x2f,
  author: 0x5c,
  font: 0x31,
  format: 0x41e,
  tab: 0x85,
  sharedFormula: 0x4bc,
  arrayFormula: 0x221,
};
const UNKNOWN_RECORD = 0xffff;
const HEADER_BYTES = 4;
const STRIKE_OUT_FLAG = 8;
/** This marks a formula that has no usable result. No program writes this error code, and hucre reads it as `text`. */
const UNKNOWN_ERROR = { bits: 0xffff_0000_00ff_0002n, text: '#ERR!' };

/** A format's text follows its number, its length, and a flag that says whether each character takes two bytes. */
const formatOf = (record: ArrayBuffer): string =>
  new TextDecoder(new DataView(record).getUint8(4) & 1 ? 'utf-16le' : 'utf-8').decode(record.slice(5));

/** Patches the records in place, and returns the visibility and type of each tab. */
function patchRecords(records: DataView<ArrayBuffer>): { isHidden: boolean; isWorksheet: boolean }[] {
  const tabs = [];
  let depth = 0;
  let isByLibreOffice = false;
  let previous = 0;
  let offset = 0;
  while (offset + HEADER_BYTES <= records.byteLength) {
    const type = records.getUint16(offset, true);
    const body = offset + HEADER_BYTES;
    const next = body + records.getUint16(offset + 2, true);
    if (type === RECORD.password) throw new FileError('it is locked with a password; save a copy without one');
    if (type === RECORD.font && records.getUint8(body + 2) & STRIKE_OUT_FLAG)
      throw new FileError('it has struck-out text, which in an .xls file would be read as current; save it as .xlsx');
    if (type === RECORD.format && showsFeet(formatOf(records.buffer.slice(body, next))))
      throw new FileError('it shows numbers in feet, which in an .xls file would be read as metres; save it as .xlsx');
    if (type === RECORD.tab)
      tabs.push({ isHidden: (records.getUint8(body + 4) & 3) !== 0, isWorksheet: records.getUint8(body + 5) === 0 });
    if (type === RECORD.author)
      isByLibreOffice = new TextDecoder().decode(records.buffer.slice(body + 3, next)).trim() === 'Calc';
    // LibreOffice stores 0 for a formula whose result is text, so its 0 cannot be trusted.
    if (type === RECORD.formula && isByLibreOffice && records.getFloat64(body + 6, true) === 0)
      records.setBigUint64(body + 6, UNKNOWN_ERROR.bits, true);
    if (type === RECORD.start) depth++;
    // An embedded chart is nested within its worksheet, and hucre would mistake its numbers for cells.
    if (depth > 1) records.setUint16(offset, UNKNOWN_RECORD, true);
    if (type === RECORD.end) depth--;
    // hucre expects a formula's text result in the very next record, so merge any record in between into the formula's.
    if (type === RECORD.sharedFormula || type === RECORD.arrayFormula)
      records.setUint16(previous + 2, next - previous - HEADER_BYTES, true);
    previous = offset;
    offset = next;
  }
  return tabs;
}

export async function readXls(bytes: Uint8Array): Promise<Worksheet[]> {
  const container = CFB.parse(bytes);
  const stream = CFB.find(container, 'Workbook');
  if (stream === null)
    throw new FileError('it is locked with a password, or older than Excel 97; save it as .xlsx, with no password');
  const records = Uint8Array.from(stream.content);
  const tabs = patchRecords(new DataView(records.buffer));
  stream.content = records;
  const { sheets } = await readWithHucre(Uint8Array.from(CFB.write(container)));
  return sheets.flatMap((sheet, index) => {
    const rows = sheet.rows.map((row) => row.map((value) => (value === UNKNOWN_ERROR.text ? NO_VALUE : value)));
    return tabs[index].isWorksheet ? toWorksheet({ ...sheet, rows, hidden: tabs[index].isHidden }) : [];
  });
}
