import { describe, expect, it } from 'vitest';
import { openScenario } from '../../../src/cli/input/disk.js';
import { locate } from '../../../src/scenario/resolve/locate.js';
import { writeTempFiles } from '../../support/files.js';
import { creaturesIn } from '../../support/sheets.js';

const open = (text, name = 'b.csv') => openScenario(writeTempFiles({ [name]: text }));
const read = (text, name?) => creaturesIn(open(text, name));

describe('alternative headers', () => {
  it.each(['Health', 'HitPts', 'Hit Pts.', 'Max HP', 'HP (avg)'])('%s is HP', (header) => {
    expect(read(`Name,${header}\nRat,4`)).toEqual({ Rat: { 'arse.hp': '4' } });
  });

  it.each([
    ['Ammo', '12', 'arse.weapons.bow.ammo', '12'],
    ['Reload', 'yes', 'arse.weapons.bow.reload', 'yes'],
    ['Reach (m)', '2 m', 'arse.weapons.bow.reach', '2'],
    ['To hit', '+1', 'arse.weapons.bow.to_hit', '+1'],
    ['damage_reduction', '2', 'arse.damage_reduction', '2'],
    ['Defences', 'fire: double', 'arse.defences.fire.takes', 'double'],
  ])('%s is read', (header, cell, path, value) => {
    expect(read(`Name,Strength,Weapon,Damage,${header}\nRat,1,bow,1d6,${cell}`).Rat[path]).toBe(value);
  });

  it('are recognised if their cells hold only words that the column accepts', () => {
    expect(read('Name,HP,Weapon,Dmg\nRat,4,bite,high').Rat['arse.weapons.bite.damage']).toBe('high');
    expect(read('Name,Strength,Health\nRat,4,poor')).toEqual({ Rat: { 'arse.stats.strength': '4' } });
  });

  it.each([
    ['Health', /the error #REF!/],
    ['Defnce', /did you mean "defence"/],
  ])('do not turn %s into a note because its formulas are broken', (header, message) => {
    expect(() => open(`Name,Strength,${header}\nRat,4,#REF!`)).toThrow(message);
  });

  it('are recognised in a second table too', () => {
    const text = 'Name,Hit Points\nRat,4\n\nName,Health,Lair\nBog Queen,80,fen';
    expect(read(text)).toEqual({ Rat: { 'arse.hp': '4' }, 'Bog Queen': { 'arse.hp': '80' } });
    expect(open(text).warnings).toEqual([expect.stringMatching(/row 4, column C: .*notes.*"Lair"/)]);
  });

  it('are refused where they could be of either system', () => {
    expect(() => open('Name,HP,smart,Damage reduction\nRat,4,1 0 0 1 0,2')).toThrow(
      /column D: .*arse.damage_reduction or smart.damage_reduction/,
    );
  });
});

describe('a misspelt header', () => {
  it.each([
    ['Defnce', 'defence'],
    ['Strenght', 'strength'],
    ['Speeed (m)', 'speed'],
    ['Mellee', 'melee'],
    ['Helth', 'health'],
    ['Dfe', 'def'],
    ['Resiliance', 'resilience'],
    ['Abilites', 'abilities'],
  ])('%s is an error, in any table of a sheet', (header, intended) => {
    expect(() => open(`Name,HP\nRat,4\n\nName,Agility,${header}\nBog Queen,2,6`)).toThrow(
      new RegExp(`row 4, column C: .*did you mean "${intended}"`),
    );
  });

  it('is an error for the name column too', () => {
    expect(() => open('Nmae,HP\nRat,4')).toThrow(/row 1, column A: .*did you mean "name"/);
  });

  it('is a note if the real column is present, or if it is marked "(note)"', () => {
    expect(read('Name,HP,Defence,Defnce\nRat,4,5,9')).toEqual({ Rat: { 'arse.hp': '4', 'arse.def': '5' } });
    expect(read('Name,HP,Defnce (note)\nRat,4,9')).toEqual({ Rat: { 'arse.hp': '4' } });
  });
});

it.each([
  ['the names in the lower row', ',Stats,HP,Defence\nName,Strength,,\n'],
  ['the names in the upper row', 'Name,Stats,HP,Defence\n,Strength,,\n'],
])('reads a header of two rows, with %s', (_, header) => {
  expect(read(`${header}Hag,3,25,5`)).toEqual(read('Name,Strength,HP,Defence\nHag,3,25,5'));
});

it('warns of a column that has numbers but no header, unless it numbers the rows', () => {
  expect(open(',Name,Strength,,DEF\n1,Hag,3,25,5\n2,Rat,1,4,3').warnings).toEqual([
    expect.stringMatching(/row 2, column D: .*figures but no header/),
  ]);
});

it('gives no hint that would put a number into the wrong stat', () => {
  const { warnings } = open(
    'Name,Strength,DEX,Attack,Attack 1 name,AC,Hit,Damage type,Danger,Agi\nRat,1,2,3,bite,15,4,2,3,1',
  );
  expect(warnings).toEqual([
    expect.stringMatching(
      /: "DEX", "Attack", "Attack 1 name", "AC", "Hit", "Damage type", "Danger", "Agi" \(did you mean "agility"\?\)$/,
    ),
  ]);
});

it('reports an Armour column in an ARSE table, and accepts each suggested fix', () => {
  const sheet = (header) => `Name,HP,Strength,${header}\nBear,20,4,1`;
  expect(() => open(sheet('Armour'))).toThrow(
    /column D: "Armour": .*"def" or "arse.damage_reduction".*"Armour \(note\)"/,
  );
  expect(
    ['def', 'arse.damage_reduction', 'Armour (note)'].map((header) => Object.keys(read(sheet(header)).Bear).at(-1)),
  ).toEqual(['arse.def', 'arse.damage_reduction', 'arse.stats.strength']);
});

describe('a cell', () => {
  it.each(['4 (1d6+1)', '4(1d6+1)', '1d6+1 (4)'])('of damage %s is its dice', (cell) => {
    expect(read(`Name,Strength,Weapon,Damage\nRat,1,bite,${cell}`).Rat['arse.weapons.bite.damage']).toBe('1d6+1');
  });

  it.each(['fire: double; cold: half', '"fire: double\ncold: half"', '"fire: double,\ncold: half;"'])(
    '%j has both defences',
    (cell) => {
      expect(read(`Name,Strength,arse.defences\nGhoul,2,${cell}`).Ghoul).toMatchObject({
        'arse.defences.fire.takes': 'double',
        'arse.defences.cold.takes': 'half',
      });
    },
  );
});

describe('a table with one creature in each column', () => {
  const TRANSPOSED = 'Name,Rat,Bear\nHit Points,4,20\nDefence,3,4\nStrength,1,4\n';

  it.each([',', ';', '\t'])('is read with %j between cells', (delimiter) => {
    expect(read(TRANSPOSED.replaceAll(',', delimiter))).toEqual(read('Name,HP,DEF,Strength\nRat,4,3,1\nBear,20,4,4'));
  });

  it('may have a second below it', () => {
    expect(read(`${TRANSPOSED}\nName,Queen\nHealth,50`)).toMatchObject({
      Bear: { 'arse.hp': '20' },
      Queen: { 'arse.hp': '50' },
    });
  });

  it.each([
    ['above', `${TRANSPOSED}\nName,HP,DEF\nImp,2,5`, ['Rat', 'Bear', 'Imp']],
    ['below', `Name,HP,DEF\nImp,2,5\n\n${TRANSPOSED}`, ['Imp', 'Rat', 'Bear']],
    ['above a wider', `${TRANSPOSED}\n,Name,HP,DEF,Strength,Agility\n,Imp,2,5,1,1`, ['Rat', 'Bear', 'Imp']],
  ])('may be placed %s table that has creatures in rows', (_, text, names) => {
    expect(Object.keys(read(text))).toEqual(names);
    expect(read(text)).toMatchObject({ Bear: { 'arse.hp': '20' }, Imp: { 'arse.hp': '2' } });
  });

  it('reports cell positions as the spreadsheet shows them', () => {
    expect(() => open(TRANSPOSED.replace('20', 'many'))).toThrow(/row 2, column C: creatures.Bear.arse.hp/);
    expect(locate(open(TRANSPOSED).bestiary().parsed.tree, 'creatures.Rat.arse.stats.strength')).toMatch(/cell B4$/);
  });
});

it.each(['LE', 'BE'])('reads UTF-16 %s that starts with a byte order mark', (order) => {
  const bytes = Buffer.from('\ufeffName\tHP\r\nBête\t4\r\n', 'utf16le');
  expect(read(order === 'BE' ? bytes.swap16() : bytes, 'b.tsv')).toEqual({ Bête: { 'arse.hp': '4' } });
});

it('says what to do with a table that Excel saved as .txt', () => {
  expect(() => open(Buffer.from('\ufeffName\tHP\r\nRat\t4\r\n', 'utf16le'), 'b.txt')).toThrow(
    'give it the ending .tsv',
  );
});
