import { unzipSync, zipSync } from 'fflate';
import writeXlsxFile, { type CellObject } from 'write-excel-file/universal';
import type { Cell, CsvTable } from '../report.js';
import { rounded } from './csv.js';
import { printable } from './printable.js';

/** What a spreadsheet can hold. */
const MOST_ROWS = 1_048_575;
const LONGEST_TEXT = 32_767;
const LONGEST_NAME = 31;

/** An archive dates its files, in local time. One fixed date gives the same bytes on every run. */
const DATE = new Date(2000, 0, 1);

function cellOf(value: Cell): CellObject | null {
  if (typeof value === 'number') return Number.isFinite(value) ? { type: Number, value: rounded(value) } : null;
  if (typeof value === 'boolean') return { type: Boolean, value };
  if (!value) return null;
  // In a workbook, _x0041_ stands for A.
  const text = printable(value)
    .slice(0, LONGEST_TEXT)
    .replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');
  // The format keeps "=1+1" text even when the cell is edited.
  return { type: String, format: '@', value: text };
}

/** A table that is too long for one sheet goes on in the next. */
function sheetsOf({ name, columns, rows }: CsvTable) {
  return Array.from({ length: Math.max(1, Math.ceil(rows.length / MOST_ROWS)) }, (_, part) => {
    const suffix = part > 0 ? ` ${part + 1}` : '';
    return {
      sheet: name.slice(0, LONGEST_NAME - suffix.length) + suffix,
      data: [
        columns.map((column) => ({ ...cellOf(column), fontWeight: 'bold' as const })),
        ...rows.slice(part * MOST_ROWS, (part + 1) * MOST_ROWS).map((row) => row.map(cellOf)),
      ],
      columns: columns.map((column) => ({ width: Math.max(14, column.length + 2) })),
      stickyRowsCount: 1,
    };
  });
}

/** One workbook, with a sheet for each table. */
export async function toXlsx(tables: readonly CsvTable[]): Promise<Uint8Array> {
  const workbook = await writeXlsxFile(tables.flatMap(sheetsOf)).toBlob();
  const parts = Object.entries(unzipSync(new Uint8Array(await workbook.arrayBuffer())));
  // They are packed side by side, and come in the order in which they were done.
  return zipSync(Object.fromEntries(parts.sort(([a], [b]) => (a < b ? -1 : 1))), { mtime: DATE });
}
