import { expect, it } from 'vitest';
import { toCsv } from '../../../src/report/exporters/csv.js';
import { dataTable, pathColumns } from '../../../src/report/model/data-table.js';

it('reads each column from a field or with a function', () => {
  const table = dataTable('t', [{ a: 1, b: 2 }], ['b', ['sum', ({ a, b }) => a + b]]);
  expect(toCsv(table)).toBe('b,sum\n2,3\n');
});

it('keeps its header when it has no rows', () => expect(toCsv(dataTable('t', [], ['a', 'b']))).toBe('a,b\n'));

it('keeps a varied path apart from a column of the same name', () => {
  const columns = ['runs', ...pathColumns([{ path: 'runs', values: [] }])];
  expect(toCsv(dataTable('t', [{ runs: 5, values: ['-1'] }], columns))).toBe('runs,runs\n5,-1\n');
});
