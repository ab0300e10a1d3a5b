import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { loadPartyAndFoes } from '../../../src/analysis/arena/party-and-foes.js';
import { disk, openScenario } from '../../../src/cli/input/disk.js';
import { loadScenarios } from '../../../src/cli/input/load-scenarios.js';
import { loadScenario } from '../../../src/index.js';
import { writeOverrides } from '../../../src/scenario/editing/rewrite.js';
import { allSidesOf } from '../../../src/scenario/encounter.js';
import { locate } from '../../../src/scenario/resolve/locate.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { ROOT } from '../../support/command.js';
import { writeTempFiles } from '../../support/files.js';
import { withCell, workbook } from '../../support/sheets.js';

const YAML = `creatures:
  Wolf:
    tags: [beast, pack]
    arse: { stats: { strength: 2 }, skills: { melee: 3 }, hp: 13, def: 4, spd: 9, load: 22.5, weapons: { bite: { damage: 1d6+1, attacks: 2 } } }
    smart: 2 0 1 2 0
  Dire Wolf: { extends: Wolf, arse: { hp: 17, weapons: { bite: { damage: 4 } } } }
  Archer:
    arse: { stats: { strength: 1 }, skills: { ranged: 2 }, weapons: { bow: { damage: moderate, range: 20, skill: ranged } } }
`;
const CSV = `name,extends,tags,strength,melee,ranged,hp,def,spd,arse.load,weapon,damage,attacks,range,smart
Wolf,,"beast, pack",2,3,,13,4,9,22.5,bite,1d6+1,2,,2 0 1 2 0
Dire Wolf,Wolf,,,,,17,,,,,4,,,
Archer,,,1,,2,,,,,bow,moderate,,20,
`;
const MESSY_CSV = `\ufeffsep=;
My monsters, second draft
;;;
Monster;Extends;TAGS;Strength;Melee;Ranged;Hit Points (HP);Defense;Speed (m);ARSE.load;Weapon;Damage;Attacks;Range;Skill;Magic;Armor;Resilience;Trickery;Tactics
BEASTS
Wolf ;-;"beast; pack";2;+3;N/A;13 (3d8);4,00;9 m;22,5;bite;1d6 + 1;2;–;2;0;1;2;0;"Circles,
then bites"

Dire Wolf;wolf;;;;;17.00;;;;;4,0
Archer;;;1;;2;;;;;bow;Moderate;;20m
Total;;;3
`.replaceAll('\n', '\r\n');

function sheetsOf(scenario) {
  const bestiary = scenario.bestiary();
  const own = bestiary.names.filter((name) => !bestiary.isBuiltIn(name));
  return own.map((name) => [
    name,
    ...['arse', 'smart'].map((system) => bestiary.character(name, system, false)?.sheet),
  ]);
}
const open = (files, selection?) => openScenario(writeTempFiles(files), selection);
const expected = () => sheetsOf(open({ 'b.yaml': YAML }));

describe('a spreadsheet gives the same character sheets as the equivalent YAML', () => {
  it.each([
    ['b.csv', CSV],
    ['b.csv', CSV.replace(/,(?! )/g, ', ')],
    ['b.TSV', CSV.replace(/,(?! )/g, '\t')],
    ['b.csv', MESSY_CSV],
  ])('as %s, form %#', (name, text) => {
    expect(sheetsOf(open({ [name]: text }))).toEqual(expected());
  });

  it('as a workbook with notes, two tables and a formula', async () => {
    const [header, wolf, direWolf, archer] = CSV.replace('"beast, pack"', 'beast; pack')
      .split('\n')
      .map((line) => line.split(',').map((text) => (text === '' ? null : Number(text) || text)));
    const sheets = {
      Notes: [
        ['Name', 'Description'],
        ['Sam', 'Drew the maps'],
      ],
      Beasts: [['Title'], [], header, wolf, direWolf],
      People: [header, archer],
    };
    const bytes = await workbook(sheets, withCell('N2', '<c r="N2"><f>0.2*100</f><v>20.000000000000004</v></c>'));
    const scenario = open({ 'b.xlsx': bytes });
    expect(sheetsOf(scenario)).toEqual(expected());
    expect(scenario.warnings).toEqual([]);
    expect(locate(scenario.bestiary().parsed.tree, 'creatures.wolf.arse.def')).toMatch(
      /b\.xlsx, sheet "Beasts", cell H4$/,
    );
  });

  it('with a cell that is merged over several rows', async () => {
    const rows = [
      ['name', 'hp', 'def'],
      ['a', 5, { value: 6, rowSpan: 2, fontWeight: 'bold' }],
      ['b', 5, null],
    ];
    const characterSheets = sheetsOf(open({ 'b.xlsx': await workbook({ Foes: rows }) }));
    expect(characterSheets.map(([, arse]) => arse.def)).toEqual([6, 6]);
  });

  it("under a game's own skill list, wherever that is included", () => {
    const game = 'skill_list: { alpha: { name: Might, skills: [swords] }, roles: { melee: swords } }';
    const yaml = open({
      'b.yaml': `${game}\ncreatures: { Marauder 2: { arse: { stats: { might: 2 }, skills: { swords: 3 } } } }`,
    });
    const files = { 'b.csv': 'Name,Might,Swords\nMarauder 2,2,3', 'game.yaml': game };
    expect(sheetsOf(open({ 's.yaml': 'include: [b.csv, game.yaml]', ...files }))).toEqual(sheetsOf(yaml));
    expect(sheetsOf(open({ ...files, 'b.csv': `include: game.yaml\n${files['b.csv']}` }))).toEqual(sheetsOf(yaml));
  });
});

describe('an ambiguous cell is reported with its row and column', () => {
  it.each([
    ['name,hp\nrat,2\n\nRat,3', /row 4, column A: "Rat" stands twice \(also in .*cell A2\)/],
    ['name,hp,speed\nrat,2,30 ft.', /row 2, column C: .*"30 ft." is in feet/],
    ['name,hp,Speed (ft)\nrat,2,30', /row 1, column C: .*in feet/],
    ['name,hp\nrat,many', /row 2, column B: creatures.rat.arse.hp: "many" is not a number/],
    ['name,hp,damage\nrat,2,06-Jan', /row 2, column C: .*made a date/],
    ['name;hp\nrat;1,250', /row 2, column B: .*decimal or thousands/],
    ['name,hp,Hit Points\nrat,2,3', /row 1, column C: .*column B holds the same/],
    ['name,hp\n,2', /row 2, column A: this row has no name/],
    ['name,hp,tags\nrat,2,beast,vermin', /row 2, column D: this row has more cells/],
    ['name,hp,tags\nrat,2,"beast\nbat,1,', /row 2, column C: a quotation mark/],
    ['name,hp,arse.wepons.tail\nrat,2,3', /row 1, column C: .*no such path/],
    ['name,hp,weapon\nrat,2,bite', /row 2, column C: .*damage is missing/],
    ['name,extends,damage\nbrute,ogre,2d6', /row 2, column C: .*name the weapon of "ogre"/],
    ['name,hp,abilities\nrat,2,frenzy', /row 2, column C: .*no ability "frenzy".*beside/],
    ['scenario,metric,value\nduel,win_rate,0.5', /this is no bestiary/],
  ])('%j', (text, message) => {
    expect(() => open({ 'b.csv': text })).toThrow(message);
  });

  it('and with its worksheet', async () => {
    const date = { value: new Date(Date.UTC(2024, 0, 6)), format: 'd-mmm' };
    const rows = [
      ['name', 'hp', 'def', 'spd', 'damage'],
      ['rat', 2, 3, 4, date],
    ];
    const edit = (xml) =>
      withCell(
        'C2',
        '<c r="C2" t="e"><f>Z9</f><v>#REF!</v></c>',
      )(withCell('D2', '<c r="D2"><f>B2*2</f><v></v></c>')(xml));
    const bytes = await workbook({ Foes: rows }, edit);
    expect(() => open({ 'b.xlsx': bytes })).toThrow(
      /sheet "Foes", row 2, column C: .*#REF!.*\n.*column D: .*no stored value.*\n.*column E: .*made a date/,
    );
  });
});

it.each([
  [/limit of 5 MB/, () => new Uint8Array(5_000_001)],
  [/limit of 20 MB when unpacked/, () => zipSync({ 'xl/a.xml': new Uint8Array(20_000_001) }, { level: 1 })],
  [/not a workbook/, () => CSV],
])('refuses a workbook: %s', (message, content) => {
  expect(() => open({ 'b.xlsx': content() })).toThrow(message);
});

describe('a spreadsheet among other files', () => {
  const FIGHT = 'include: [b.csv]\nsides: { party: { members: { Archer: 2 } }, foes: { members: { Dire Wolf: 1 } } }';
  const FILES = {
    'b.csv': 'name,extends,hp,abilities\nrat,,2,mend\nking rat,boss,,',
    'more.yaml':
      'abilities: { mend: { when: turn_start, effects: [{ heal: 1 }] } }\ncreatures: { boss: { arse: { hp: 30 } } }',
    'party.csv': 'name,hp\nAda,9\nBo,8',
  };

  it('takes abilities and parents from its companion files, and can be the party', () => {
    const file = writeTempFiles(FILES);
    const [more, party] = ['more.yaml', 'party.csv'].map((name) => disk.resolve(file, name));
    const [[, rat], [, king]] = sheetsOf(loadScenarios([file, more], {})[0].scenario);
    expect([rat.abilities[0].name, king.hp]).toEqual(['mend', 30]);
    const [arena] = loadPartyAndFoes(disk, [file, more], party, {}).arenas;
    expect(arena.creatures).toEqual(['rat', 'king rat', 'boss']);
    expect(allSidesOf(arena.matchupAgainst([['rat', 1]]).encounter)[0].members.map(({ creature }) => creature)).toEqual(
      ['Ada', 'Bo'],
    );
  });

  it('is skipped when a folder is loaded, and is read synchronously by the library', () => {
    const file = writeTempFiles({ 'fight.yaml': FIGHT, 'b.csv': CSV, 'reports/summary.csv': 'metric,value' });
    expect(loadScenarios([disk.resolve(file, '.')], {})).toHaveLength(1);
    expect(loadScenario(file, { set: { 'creatures.wolf.arse.hp': 20 } }).name).toBe('fight');
  });

  it.each([
    ['creatures.Dire Wolf.arse.hp', 'G3'],
    ['creatures.Dire Wolf.arse.def', 'H3'],
    ['creatures.Archer.arse.spd', 'I4'],
    ['creatures.Wolf.smart.skill', 'O2'],
  ])('is not rewritten for %s: the cell is %s', (path, cell) => {
    const result = writeOverrides(open({ 'fight.yaml': FIGHT, 'b.csv': CSV }), ['base'], [parseOverride(path, '5')]);
    expect(result).toMatchObject({
      lines: [],
      cells: [expect.stringContaining(`b.csv, cell ${cell}: set ${path} to 5`)],
    });
  });
});

it('ships thirty monsters for both systems, which load without a warning', () => {
  const scenario = openScenario(`${ROOT}/scenarios/library/bestiary.csv`);
  expect(sheetsOf(scenario).filter(([, arse, smart]) => arse && smart)).toHaveLength(30);
  expect(scenario.warnings).toEqual([]);
});
