import { readFileSync } from 'node:fs';
import readXlsxFile from 'read-excel-file/universal';
import { expect, it, onTestFinished, vi } from 'vitest';
import { toXlsx } from '../../src/report/formats/xlsx.js';
import { desk } from '../support/command.js';

const fightWith = (sheet) =>
  `include: [${sheet}]\nruns: 200\nsystem: arse\nsides: { party: { members: { Lookout: 2 } }, foes: { members: { Bandit: 2 } } }`;

it('starts a sheet of each kind with the same creatures', async () => {
  const here = desk();
  const names = ['b.csv', 'b.tsv', 'b.xlsx'];
  await Promise.all(names.map((name) => here.run('init', name)));
  const { stdout, stderr } = await here.run('validate', ...names, '--json');
  const [csv, ...others] = JSON.parse(stdout).map(({ creatures }) => creatures);
  expect([csv.length, others, stderr]).toEqual([6, [csv, csv], '']);
});

it('watches a sheet, and gives the tables of the CSV files as a workbook', async () => {
  const sheet = 'name,hp,strength\nLookout,6,2\nBandit,8,2\n';
  const here = desk({ 'fight.yaml': fightWith('b.csv'), 'b.csv': sheet });
  const watching = here.start('run', 'fight.yaml', '--watch', '--workers', '1', '--formats', 'csv,xlsx');
  await watching.until('stderr', 'Watching');
  const sheets = await readXlsxFile(new Blob([readFileSync(here.path('reports/fight/tables.xlsx'))]));
  const tables = Object.keys(here.files('reports/fight')).filter((name) => name.endsWith('.csv'));
  expect(sheets.map(({ sheet }) => `${sheet}.csv`).sort()).toEqual(tables.sort());
  here.write('b.csv', sheet.replace('8', 'eight'));
  await watching.until('stderr', 'Watching', 2);
  expect(watching.heard.stderr).toContain('b.csv, row 3, column B');
});

it('writes numbers as numbers and text as text, in the same bytes at any time', async () => {
  const rows = [
    ['=1+1', 0.25, true],
    ['007', -3, null],
    ['<b>&_x0041_', 1e9, false],
  ];
  const tables = [{ name: 'summary', columns: ['name', 'value', 'met'], rows }];
  const bytes = await toXlsx(tables);
  expect(await readXlsxFile(new Blob([bytes]))).toEqual([{ sheet: 'summary', data: [tables[0].columns, ...rows] }]);
  vi.setSystemTime(new Date(2031, 5, 5));
  onTestFinished(() => void vi.useRealTimers());
  expect(await toXlsx(tables)).toEqual(bytes);
});
