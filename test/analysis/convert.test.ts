import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { convert } from '../../src/analysis/convert/convert.js';
import { partyAndFoes } from '../../src/analysis/party-and-foes.js';
import { disk } from '../../src/cli/disk.js';
import { convertReport } from '../../src/report/convert/convert.js';
import { READERS } from '../../src/systems/all-readers.js';
import { onDisk } from '../support/files.js';
import { localPool, measure } from '../support/scenarios.js';

const PARTY = `
creatures:
  hero:
    arse: { stats: { alpha: 3 }, skills: { melee: 3 }, def: 4, weapons: { sword: moderate } }
    smart: 3 0 1 4 0
groups: { heroes: { hero: 1 } }
`;

/** Converts a bestiary, and opens the file that comes of it as a designer would. */
async function converted(yaml, from, to) {
  const file = onDisk({ 'beasts.yaml': yaml, 'party.yaml': PARTY });
  const meet = (bestiary, system, overrides = []) =>
    partyAndFoes(disk, [bestiary], join(dirname(file), 'party.yaml'), { systems: [system], overrides });
  const { sources, arenas } = meet(file, from);
  const target = (overrides) => meet(file, to, overrides).arenas[0];
  const conversion = await convert(localPool, { name: 'Beasts', sources, source: arenas[0], to, target, runs: 500 });
  const written = join(dirname(file), 'converted.yaml');
  writeFileSync(written, convertReport('Beasts', conversion).files['converted.yaml']);
  const [old, fresh] = [from, to].map((system) => meet(written, system));
  expect(fresh.warnings).toEqual([]);
  for (const { creature, count, before, after } of conversion.creatures) {
    expect(old.arenas[0].stage([[creature, count]]).encounter).toEqual(before.played.encounter);
    expect(fresh.arenas[0].stage([[creature, count]]).encounter).toEqual(after.played.encounter);
  }
  const [arena] = fresh.arenas;
  return { ...conversion, arena, sheetOf: (name) => arena.bestiary.character(name, to, false).sheet };
}

test('creatures keep their character and their danger, in a file that loads under both systems', async () => {
  const { creatures, sheetOf, arena } = await converted(
    `
version: 2
states: { dazed: { modify: { def: -1, spd: -2 }, rounds: 1 } }
abilities:
  smash: { when: hit, resist: { skill: endurance, difficulty: hard }, effects: [{ damage: 2d6 }, { state: dazed }] }
  shove: { when: hit, effects: [{ push: 2 }] }
creatures:
  brute:
    description: "Big: very # big"
    tags: [giant]
    arse: { stats: { alpha: 4 }, skills: { melee: 1 }, def: 3, weapons: { club: high }, defences: { fire: double } }
  "null":
    extends: brute
    abilities: [smash, shove]
    arse: { hp: 8, def: 6, weapons: { club: low } }
  "St. Anne's archer, 2":
    arse: { stats: { beta: 2 }, skills: { ranged: 3 }, weapons: { bow: { damage: moderate, skill: ranged } } }
`,
    'arse',
    'smart',
  );
  const [brute, knight, archer] = creatures.map(({ creature }) => sheetOf(creature));
  expect([brute.armour, knight.armour]).toEqual([0, 3]);
  expect(brute.hp).toBeGreaterThan(Math.max(knight.hp, archer.hp));
  expect(brute).toMatchObject({ tags: ['giant'], defences: [{ tag: 'fire', takes: 'double' }] });
  expect(arena.bestiary.parsed.document.creatures.get('brute').description).toBe('Big: very # big');
  expect(archer.weapons).toMatchObject([{ name: 'bow', tags: ['weapon', 'ranged'] }]);
  expect(knight.abilities.map(({ name }) => name)).toEqual(['smash']);
  expect(knight.abilities[0].forms[0].effects[0].amount.bonus).toBe(2);
  expect(creatures[1].lost).toEqual(['shove (push)', 'part of the state dazed (modify spd)']);
  const { count, before } = creatures[0];
  expect(
    Math.abs(measure(arena.stage([['brute', count]]), 2000)['party.win_rate'] - before.winRate.value),
  ).toBeLessThan(0.1);
});

test('a caster stays a caster, and armour stays armour, the other way too', async () => {
  const { creatures, sheetOf } = await converted('creatures: { witch: { smart: 1 2 2 2 1 } }', 'smart', 'arse');
  expect(sheetOf('witch')).toMatchObject({ def: 5, abilities: [{ name: 'magic_missiles' }], pools: [{ uses: 2 }] });
  expect(creatures[0].lost).toContain('TRICKERY 1');
});

test('the feeblest blow that ARSE is offered is no weaker than fists, which would be used instead', () => {
  const bite = { name: 'bite', ranged: false, tags: [], attacks: 1, aim: 0.01, blow: 0.001 };
  const damageOf = (weapon) =>
    READERS.arse.converter.offer({ health: 1, guard: 0, weapons: [weapon] }).weapons.bite.damage;
  expect([bite, { ...bite, ranged: true }].map(damageOf)).toEqual(['1d3', '1']);
});

test('what is weaker than any stat line is not called a match', async () => {
  const gnat = 'creatures: { gnat: { arse: { stats: { alpha: 1 }, hp: 1, def: 0 } } }';
  const [{ isClose, isWeakest, count, before, after, instead }] = (await converted(gnat, 'arse', 'smart')).creatures;
  expect(isClose).toBe(false);
  expect(isWeakest).toBe(true);
  expect(instead.count).toBeLessThan(count);
  const off = ({ hpLost }) => Math.abs(hpLost.value - before.hpLost.value);
  expect(off(instead)).toBeLessThan(off(after) / 2);
});
