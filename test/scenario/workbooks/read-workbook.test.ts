import { readFileSync } from 'node:fs';
import CFB from 'cfb';
import { describe, expect, it } from 'vitest';
import { openScenario } from '../../../src/cli/input/disk.js';
import { readWorkbook } from '../../../src/scenario/workbooks/read-workbook.js';
import { writeTempFiles } from '../../support/files.js';
import { creaturesIn, withCell, workbook } from '../../support/sheets.js';

const pathOf = (name) => `test/scenario/sheets/${name}`;
const sample = (name) => openScenario(pathOf(name));
const open = (bytes, name = 'b.xlsx') => openScenario(writeTempFiles({ [name]: bytes }));
const valuesAt = (scenario, path) =>
  Object.entries(creaturesIn(scenario)).map(([name, values]) => `${name} ${values[path]}`);

describe('a realistic workbook', () => {
  it.each([
    ['chart-tab.xlsx', 'arse.hp', ['Rat 4', 'Bear 20']],
    ['iso-time-in-a-note.xlsx', 'arse.hp', ['Rat 4']],
    ['merged-cells.xlsx', 'arse.def', ['Rat 7', 'Bear 7']],
    ['struck-figure.xlsx', 'arse.hp', ['Rat 4', 'Bear 20']],
    ['transposed-tab.xlsx', 'arse.hp', ['Rat 4', 'Bear 20', 'Queen 50', 'King 60']],
  ])('%s', (name, path, values) => expect(valuesAt(sample(name), path)).toEqual(values));

  it('skips and reports a hidden sheet and a struck-out row, and reads a hidden row', () => {
    const scenario = sample('hidden-and-struck.xlsx');
    expect(valuesAt(scenario, 'arse.hp')).toEqual(['Rat 4', 'Wolf 9']);
    expect(scenario.warnings).toEqual([
      expect.stringMatching(/"Cut ideas": this sheet is hidden/),
      expect.stringMatching(/struck out.*"Bear"/),
    ]);
  });

  it('mentions the hidden sheet when a scenario asks for a creature in it', () => {
    const files = {
      'a.yaml': 'include: b.xlsx\ngroups: { a: Titan }',
      'b.xlsx': readFileSync(pathOf('hidden-and-struck.xlsx')),
    };
    expect(() => openScenario(writeTempFiles(files))).toThrow(
      /no group or creature "Titan".*\n.*"Cut ideas": this sheet is hidden/,
    );
  });

  // LibreOffice saved these. Each has a merged title, a header that repeats in print, grouped rows, a comment, charts,
  // a tab with a creature in each column, and a hidden tab. All but the .xls file also have struck-out text.
  it.each(['fen.ods', 'fen.xlsm', 'fen.xls'])('%s', (name) => {
    const scenario = sample(name);
    const summaries = Object.entries(creaturesIn(scenario)).map(
      ([creature, values]) => `${creature}: ${Object.values(values).join(' ').toLowerCase()}`,
    );
    expect(summaries).toEqual([
      'Rat: 4 7 1 1d6+1 true',
      'Bête noire: 20 7 4 1d6+4 true',
      'Wolf: 9 4 2 1d6+2 true',
      'Boar: 12 5 3 1d6+3 true',
      'Queen: 50 5 2d6',
      'King: 60 6 2d6',
    ]);
    expect(scenario.warnings.join()).toContain('"Drafts": this sheet is hidden');
  });

  it('is recognised by its content, whatever its extension', () => {
    expect(valuesAt(open(readFileSync(pathOf('fen.ods')), 'b.xls'), 'arse.hp')).toHaveLength(6);
  });

  const RAT = [
    ['Name', 'HP', 'DEF', 'Damage'],
    ['Rat', 4, 5, '1d3'],
  ];

  it('keeps the plain text that comes before styled text', async () => {
    const cell = '<c r="B2" t="inlineStr"><is><t>1</t><r><rPr><b/></rPr><t>2</t></r></is></c>';
    expect(valuesAt(open(await workbook({ Foes: RAT }, withCell('B2', cell))), 'arse.hp')).toEqual(['Rat 12']);
  });

  it('reads a formula whose result is empty text as an empty cell', async () => {
    const cell = '<c r="C2" t="str"><f>Z9</f><v></v></c>';
    expect(valuesAt(open(await workbook({ Foes: RAT }, withCell('C2', cell))), 'arse.def')).toEqual(['Rat undefined']);
  });

  it('copies a number that is merged across stats to each, and treats a merged name as a heading', async () => {
    const rows = [
      RAT[0],
      [{ value: 'Vermin', columnSpan: 4 }, null, null, null],
      ['Rat', { value: 6, columnSpan: 2 }, null],
    ];
    expect(creaturesIn(open(await workbook({ Foes: rows })))).toEqual({ Rat: { 'arse.hp': '6', 'arse.def': '6' } });
  });

  it.each([1, '1-3'])('takes a merged %j among the names for a heading', async (value) => {
    const rows = [RAT[0], [{ value, columnSpan: 3 }, null, null], ['Rat', 4, 3]];
    expect(valuesAt(open(await workbook({ Foes: rows })), 'arse.hp')).toEqual(['Rat 4']);
  });

  it('treats a name that is merged over two rows as one creature', async () => {
    const tall = (value, rowSpan = 2) => ({ value, rowSpan });
    const rows = [
      ['Name', 'HP', 'DEF', 'Notes'],
      [tall('Bear'), tall(20), tall(7, 3), 'Sleeps'],
      [null, null, null, 'in winter'],
      ['Rat', 4, null, 'Bites'],
    ];
    expect(valuesAt(open(await workbook({ Foes: rows })), 'arse.def')).toEqual(['Bear 7', 'Rat 7']);
  });

  it('does not read a number that is shown in feet as metres', async () => {
    const rows = [
      ['Name', 'HP', 'Speed'],
      ['Rat', 4, { value: 30, format: '0" ft"' }],
    ];
    const bytes = await workbook({ Foes: rows });
    expect(() => open(bytes)).toThrow(/"30 ft" is in feet/);
    expect(() => sample('feet.ods')).toThrow(/"30 ft" is in feet/);
    expect(() => sample('feet.xls')).toThrow(/shows numbers in feet/);
  });

  it('ignores a far cell that has only a style', async () => {
    const far = (xml) => xml.replace('</sheetData>', '<row r="1048576"><c r="XFD1048576" s="0"/></row></sheetData>');
    expect(valuesAt(open(await workbook({ Foes: RAT }, far)), 'arse.hp')).toEqual(['Rat 4']);
  });

  it('does not read a legend tab as creatures', async () => {
    const legend = [
      ['Name', 'What it is called', 'Rat'],
      ['HP', 'Its hit points', 4],
      ['DEF', 'How hard it is to hit', 3],
    ];
    expect(valuesAt(open(await workbook({ Legend: legend, Foes: RAT })), 'arse.hp')).toEqual(['Rat 4']);
  });

  it('warns of a tab of stats that it cannot read', async () => {
    const nameless = [
      [null, 'Queen'],
      ['HP', 50],
      ['DEF', 5],
    ];
    expect(open(await workbook({ Foes: RAT, Bosses: nameless })).warnings).toContainEqual(
      expect.stringContaining('"Bosses": this sheet is left out'),
    );
  });

  it('refuses a stat that is struck out with nothing in its place', async () => {
    const cell = '<c r="C2" t="inlineStr"><is><r><rPr><strike/></rPr><t>5</t></r></is></c>';
    const bytes = await workbook({ Foes: RAT }, withCell('C2', cell));
    expect(() => open(bytes)).toThrow(/row 2, column C: .*struck out/);
  });
});

it.each([
  ['formula-without-value.xlsx', /row 3, column C: .*no stored value/],
  ['errors.ods', /row 2, column C: .*#DIV\/0!.*\n.*column E: .*made a date/],
  ['text-formulas.xls', /row 3, column F: .*no stored value/],
  ['struck.xls', /struck-out text.*save it as \.xlsx/],
  ['far-corner.ods', /"S" has a value far from its table/],
])('refuses %s, and names the cause', (name, message) => expect(() => sample(name)).toThrow(message));

it("reads an .xls file as Excel writes it, with a shared text formula and a chart's own numbers", async () => {
  const uint16s = (...values) => Buffer.from(Uint16Array.from(values).buffer);
  const record = (type, ...parts) => Buffer.concat([uint16s(type, Buffer.concat(parts).length), ...parts]);
  const [start, end] = [record(0x809, uint16s(0x600, 0)), record(0x0a)];
  const number = (value) => record(0x203, uint16s(0, 0, 0), Buffer.from(Float64Array.of(value).buffer));
  const tab = (position) => record(0x85, uint16s(position, 0, 0, 1), Buffer.from('S'));
  const stream = Buffer.concat([
    ...[start, tab(start.length + tab(0).length + end.length), end],
    ...[start, number(4), record(0x06, uint16s(0, 1, 0, 0, 0, 0, 0xffff)), record(0x4bc, uint16s(0, 0))],
    ...[record(0x207, uint16s(3), Buffer.from('\x001d6')), start, number(99), end, end],
  ]);
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, 'Workbook', stream);
  expect(await readWorkbook(Uint8Array.from(CFB.write(container)))).toMatchObject([{ rows: [['4', '1d6']] }]);
});
