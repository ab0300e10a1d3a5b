import { unzipSync, zipSync } from 'fflate';
import writeXlsxFile, { type CellObject } from 'write-excel-file/universal';
import type { DataCell, DataTable } from '../model/report.js';
import { printable } from '../text/printable.js';
import { roundForExport } from './csv.js';

/** These are Excel's limits. The row limit leaves room for the header. */
const MAX_ROWS = 1_048_575;
const MAX_CELL_LENGTH = 32_767;
const MAX_WORKSHEET_NAME = 31;

/** A zip archive stores each file's date in local time. A fixed date gives identical bytes on every run. */
const FIXED_DATE = new Date(2000, 0, 1);

function toCell(value: DataCell): CellObject | null {
  if (typeof value === 'number') return Number.isFinite(value) ? { type: Number, value: roundForExport(value) } : null;
  if (typeof value === 'boolean') return { type: Boolean, value };
  if (!value) return null;
  // XLSX reads _x0041_ as an escape for "A", so the underscore that starts such text must itself be escaped.
  const text = printable(value)
    .slice(0, MAX_CELL_LENGTH)
    .replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');
  // The text format (@) keeps "=1+1" from becoming a formula, even when the cell is edited.
  return { type: String, format: '@', value: text };
}

/** Splits a table over as many worksheets as its rows need. */
function toWorksheets({ name, columns, rows }: DataTable) {
  return Array.from({ length: Math.max(1, Math.ceil(rows.length / MAX_ROWS)) }, (_, part) => {
    const suffix = part > 0 ? ` ${part + 1}` : '';
    return {
      sheet: name.slice(0, MAX_WORKSHEET_NAME - suffix.length) + suffix,
      data: [
        columns.map((column) => ({ ...toCell(column), fontWeight: 'bold' as const })),
        ...rows.slice(part * MAX_ROWS, (part + 1) * MAX_ROWS).map((row) => row.map(toCell)),
      ],
      columns: columns.map((column) => ({ width: Math.max(14, column.length + 2) })),
      stickyRowsCount: 1,
    };
  });
}

/** Writes one workbook, with a worksheet for each table. */
export async function toXlsx(tables: readonly DataTable[]): Promise<Uint8Array> {
  const workbook = await writeXlsxFile(tables.flatMap(toWorksheets)).toBlob();
  const entries = Object.entries(unzipSync(new Uint8Array(await workbook.arrayBuffer())));
  // The library zips entries in parallel, in no fixed order. Sorting them makes the output reproducible.
  return zipSync(Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1))), { mtime: FIXED_DATE });
}
