import { describe, expect, test } from 'vitest';
import { libraryEncounter, replays } from '../support/library.js';

/** Each row names a creature, one of its weapons, abilities or spells, and the tags that this must have. */
const IN_BOTH_SYSTEMS = [
  ['young_dragon', 'fire_breath', ['fire', 'area', 'dodgeable']],
  ['giant_spider', 'venom', ['poison']],
  ['necromancer', 'raise_dead', ['spell']],
  ['necromancer', 'drain_life', ['spell', 'necrotic']],
  ['bomb_beetle', 'burst', ['area', 'dodgeable']],
  ['archer', 'bow', ['ranged']],
  ['Kettle Wyrm', 'scalding_breath', ['fire', 'area', 'dodgeable']],
  ['dretch', 'stench', ['poison']],
  ['shield_guardian', 'fist', ['blunt']],
  ['iron_golem', 'fist', ['iron', 'blunt']],
  ['wight', 'drain_life', ['necrotic']],
  ['mummy', 'fist', ['blunt']],
  ['mummy', 'rot', ['necrotic']],
  ['elephant', 'stamp', ['blunt']],
  ['will_o_wisp', 'feed', ['necrotic']],
  ['gladiator', 'shield', ['blunt']],
  ['flying_sword', 'blade', ['adamantine']],
  ['ice_mephit', 'burst', ['cold', 'area']],
  ['wereboar', 'maul', ['blunt']],
  ['wereboar', 'second_maul', ['blunt']],
  ['gelatinous_ooze', 'touch', ['acid']],
];
const ONLY_IN_ARSE = [
  ['wizard', 'firebolt', ['spell', 'fire']],
  ['wizard', 'staff', ['blunt']],
  ['cleric', 'mace', ['blunt']],
  ['cleric', 'mend_wounds', ['spell']],
  ['Widow of the Weir', 'cold hands', ['cold']],
  ['Wicker Sentinel', 'flail', ['blunt']],
];

describe.each([
  ['arse', [...IN_BOTH_SYSTEMS, ...ONLY_IN_ARSE]],
  ['smart', IN_BOTH_SYSTEMS],
])('under %s', (system, rows) => {
  const names = [...new Set(rows.map(([creature]) => creature))];
  const { members } = libraryEncounter(system, { orc: 1 }, Object.fromEntries(names.map((name) => [name, 1]))).setup
    .sides[1];

  test.each(rows)("the %s's %s has the tags %j", (creature, name, tags) => {
    const { weapons, abilities } = members[names.indexOf(creature)].sheet;
    expect([...weapons, ...abilities].find((entry) => entry.name === name)?.tags).toEqual(expect.arrayContaining(tags));
  });

  test('the venom of a giant spider does nothing to a skeleton', () => {
    const creatures = {
      bones: { extends: 'skeleton', [system]: system === 'arse' ? { hp: 30 } : { stats: '1 0 0 9 0' } },
    };
    const text = replays(libraryEncounter(system, { bones: 1 }, { giant_spider: 2 }, { creatures }), 10).join('\n');
    expect(text).toMatch(/bones takes/);
    expect(text).not.toMatch(/venom works on/);
  });
});

test("the wizard's firebolt burns an ice mephit twice over, and is not wasted on an imp", () => {
  const against = (foe) => replays(libraryEncounter('arse', { wizard: 1 }, { [foe]: 1 }), 20).join('\n');
  expect(against('ice_mephit')).toMatch(/uses firebolt.*\n(.*\n){1,3}ice_mephit's defences turn 3 into 6/);
  expect(against('imp')).not.toMatch(/uses firebolt/);
});
