import { readFileSync } from 'node:fs';
import readXlsxFile from 'read-excel-file/universal';
import { expect, it, onTestFinished, vi } from 'vitest';
import { toXlsx } from '../../src/report/exporters/xlsx.js';
import { createWorkspace } from '../support/command.js';

const fightWith = (sheet) =>
  `include: [${sheet}]\nruns: 200\nsystem: arse\nsides: { party: { members: { Lookout: 2 } }, foes: { members: { Bandit: 2 } } }`;

it('init writes the same creatures in every spreadsheet format', async () => {
  const project = createWorkspace();
  const names = ['b.csv', 'b.tsv', 'b.xlsx'];
  await Promise.all(names.map((name) => project.run('init', name)));
  const { stdout, stderr } = await project.run('validate', ...names, '--json');
  const [csv, ...others] = JSON.parse(stdout).map(({ creatures }) => creatures);
  expect([csv.length, others, stderr]).toEqual([6, [csv, csv], '']);
});

it('run watches an included spreadsheet, and writes the CSV tables as a workbook too', async () => {
  const sheet = 'name,hp,strength\nLookout,6,2\nBandit,8,2\n';
  const project = createWorkspace({ 'fight.yaml': fightWith('b.csv'), 'b.csv': sheet });
  const watching = project.start('run', 'fight.yaml', '--watch', '--workers', '1', '--formats', 'csv,xlsx');
  await watching.until('stderr', 'Watching');
  const sheets = await readXlsxFile(new Blob([readFileSync(project.path('reports/fight/tables.xlsx'))]));
  const tables = Object.keys(project.files('reports/fight')).filter((name) => name.endsWith('.csv'));
  expect(sheets.map(({ sheet }) => `${sheet}.csv`).sort()).toEqual(tables.sort());
  project.write('b.csv', sheet.replace('8', 'eight'));
  await watching.until('stderr', 'Watching', 2);
  expect(watching.output.stderr).toContain('b.csv, row 3, column B');
});

it('a workbook keeps numbers and text apart, and its bytes do not depend on the time', async () => {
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
