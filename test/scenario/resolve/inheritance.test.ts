import { describe, expect, test } from 'vitest';
import { openScenario } from '../../../src/cli/input/disk.js';
import { writeTempFiles } from '../../support/files.js';
import { load, loadError } from '../../support/scenarios.js';
import { lineUps, memberOf, sides, weaponsOf, withHero } from '../samples.js';

describe('extends', () => {
  test('maps merge, lists replace and null removes', () => {
    const scenario = load(`creatures:
  hero: { extends: elder, arse: { def: 1, weapons: { club: null, axe: low } }, smart: { spells: [healing] } }
  elder: { extends: ogre, smart: { magic: 3, spells: [stinking_cloud, magic_missiles] } }
${sides('hero')}`);
    expect(memberOf(scenario, 'hero').sheet).toMatchObject({ def: 1, spd: 5, hp: 18 });
    expect(weaponsOf(scenario, 'hero')).toEqual(['axe', 'fists']);
    expect(memberOf(scenario, 'hero', 'smart').sheet).toMatchObject({ skill: 3, abilities: [{ name: 'healing' }] });
    expect(scenario.warnings).toEqual([]);
  });

  test('a name in another letter case is the same name', () => {
    const scenario = load(withHero('{ extends: Ogre, arse: { weapons: { Club: 7 } } }'));
    expect(weaponsOf(scenario, 'hero')).toEqual(['club', 'fists']);
    expect(memberOf(scenario, 'hero').sheet.weapons[0].damage.bonus).toBe(7);
  });

  test.each([
    ['{ strength: 1 }', 6],
    ['{ strength: null, beta: 2 }', 12],
  ])('a stat is changed or removed under either of its names: %s', (stats, hp) => {
    expect(memberOf(load(withHero(`{ extends: ogre, arse: { stats: ${stats} } }`)), 'hero').sheet.hp).toBe(hp);
  });

  test('null removes a whole stat line', () => {
    const scenario = load(withHero('{ extends: dragon, smart: { stats: null, resilience: 2 } }'));
    expect(memberOf(scenario, 'hero', 'smart').sheet).toMatchObject({ skill: 0, armour: 0, hp: 2 });
  });

  test('a new kind of target replaces the inherited one', () => {
    const roar = (targets) => `{ abilities: { roar: { targets: ${targets}, effects: [{ heal: 1 }] } } }`;
    const creatures = `creatures:\n  a: { extends: orc, arse: ${roar('{ allies: 2 }')} }\n  hero: { extends: a, arse: ${roar('self')} }\n`;
    expect(memberOf(load(creatures + sides('hero')), 'hero')).toEqual(
      memberOf(load(withHero(`{ extends: orc, arse: ${roar('self')} }`)), 'hero'),
    );
  });

  test('a cycle is an error', () => {
    expect(loadError('creatures: { a: { extends: b }, b: { extends: a } }')).toContain('a circle: a → b → a');
  });
});

describe('the built-in bestiary', () => {
  test("a file's own creature replaces the built-in one whole", () => {
    const scenario = load(`creatures: { Ogre: { smart: 1 0 0 5 0 } }\n${sides()}`);
    expect(scenario.matchups.map(({ system }) => system)).toEqual(['smart']);
    expect(memberOf(scenario, 'ogre', 'smart').startHp).toBe(5);
  });

  test('a creature may extend the built-in one that it replaces', () => {
    const scenario = load(`creatures: { Ogre: { extends: Ogre, arse: { hp: 7 } } }\n${sides()}`);
    expect(memberOf(scenario, 'ogre').sheet).toMatchObject({ hp: 7, def: 5 });
  });
});

test('a line-up is a group, a creature, or a group that names either', () => {
  const groups = 'groups: { band: { orc: 2, ogre: 1 }, gang: band, boss: dragon }\n';
  expect(lineUps(load(groups + sides('band', 'orc')))).toBe('2 orc, 1 ogre v 1 orc');
  expect(lineUps(load(groups + sides('gang', 'boss')))).toBe('2 orc, 1 ogre v 1 dragon');
});

describe('include', () => {
  const RAT = 'creatures: { rat: { extends: orc, arse: { hp: 2, def: 1 } } }\n';
  const open = (files) => openScenario(writeTempFiles(files));

  test('imports only creatures, groups and rules, with paths relative to the including file', () => {
    const scenario = open({
      'fights/a.yaml': `include: ..\\lib\\pack.yaml\n${sides('pack')}`,
      'lib/pack.yaml': `include: [rat.yaml]\nruns: 5\nrules: { arse: { damage: static } }\ngroups: { pack: { rat: 3 } }\n${sides()}`,
      'lib/rat.yaml': RAT,
    });
    expect(lineUps(scenario)).toBe('3 rat v 1 ogre');
    expect(scenario.matchups[0]).toMatchObject({ runs: 10_000, switches: { damage: 'static' } });
  });

  test('the file wins over its includes, key by key', () => {
    const scenario = open({
      'a.yaml': `include: rat.yaml\ncreatures: { Rat: { arse: { HP: 4 } } }\n${sides('rat')}`,
      'rat.yaml': RAT,
    });
    expect(memberOf(scenario, 'rat').sheet).toMatchObject({ hp: 4, def: 1 });
  });

  test('two includes may share a third, but not define one name or disagree on a rule', () => {
    const top = { 'a.yaml': `include: [b.yaml, c.yaml]\n${sides('rat')}`, 'rat.yaml': RAT };
    const shared = { ...top, 'b.yaml': 'include: rat.yaml', 'c.yaml': 'include: ./rat.yaml' };
    expect(lineUps(open(shared))).toBe('1 rat v 1 ogre');
    expect(() => open({ ...shared, 'c.yaml': RAT.replace('rat', 'Rat') })).toThrow(
      /a.yaml:1:19: two includes define "Rat"/,
    );
    const rule = (damage) => `include: rat.yaml\nrules: { arse: { damage: ${damage} } }`;
    expect(() => open({ ...top, 'b.yaml': rule('static'), 'c.yaml': rule('rolled') })).toThrow('define "damage"');
    expect(open({ ...top, 'b.yaml': rule('static'), 'c.yaml': rule('Static') }).matchups).toHaveLength(2);
  });

  test.each([
    [{ 'b.yaml': 'include: a.yaml' }, /b.yaml:1:10: the includes go round in a circle \(a.yaml → b.yaml → a.yaml\)/],
    [{}, /a.yaml:1:10: cannot read .*b.yaml: there is no such file/],
    [{ 'b.yaml': RAT.replace('hp: 2', 'hp: x') }, /b.yaml:1:47: creatures.rat.arse.hp: "x" is not a number/],
    [{ 'b.yaml': 'version: 3' }, /b.yaml:1:10: .* needs a newer fairfight/],
  ])('an error is reported in the file that contains it: %j', (files, message) => {
    expect(() => open({ 'a.yaml': `include: b.yaml\n${sides()}`, ...files })).toThrow(message);
  });
});
