import { expect, test } from 'vitest';
import { load } from '../../../support/scenarios.js';

const characterOf = (block, rest = '') =>
  load(`${rest}\ncreatures: { hero: { arse: { ${block} } } }`).bestiary().character('hero', 'arse', true);

function buildRulesOf(block, rest) {
  const builds = characterOf(block, rest).buildRules();
  const ranks = (ranksByName) =>
    builds.traits.map(({ name }) => ranksByName[/\((\w+)\)/.exec(name)?.[1] ?? name.replace('+3 ', '')] ?? 0);
  return { builds, ranks };
}

test('ranks cost what the rulebook says, and 3 HP cost 1 SP', () => {
  const { traits } = buildRulesOf('stats: { alpha: 2 }, skills: { melee: 1 }, bonus_hp: 6').builds;
  const summary = (name) => {
    const { rank, tree, price } = traits.find((trait) => trait.name === name);
    return [rank, tree, [1, 2, 6].map(price)];
  };
  expect(summary('strength (ALPHA)')).toEqual([2, null, [2, 4, 12]]);
  expect(summary('melee')).toEqual([1, 'strength (ALPHA)', [1, 2, 6]]);
  expect(summary('+3 HP')).toEqual([2, null, [1, 1, 1]]);
});

test.each([
  [{ ALPHA: 3, melee: 3, ranged: 3 }, 24, true],
  [{ ALPHA: 3, melee: 3, ranged: 3, ride: 1 }, 24, false],
  [{ ALPHA: 1, melee: 4 }, 24, false],
  [{ ALPHA: 1, melee: 4 }, 27, false],
  [{ ALPHA: 1, melee: 4 }, 28, true],
  [{ ALPHA: 1, HP: 1 }, 24, false],
  [{ ALPHA: 1, HP: 2 }, 26, true],
])('%j within %i SP: %s', (ranksByName, budget, isLegal) => {
  const { builds, ranks } = buildRulesOf('stats: { alpha: 1 }');
  expect(builds.isLegal(ranks(ranksByName), budget)).toBe(isLegal);
});

test('a rebuilt character equals one written in the file with the same ranks', () => {
  const equipment = 'def: 5, load: 25, armoury: { bow: { damage: 1d6, skill: ranged } }';
  const { builds, ranks } = buildRulesOf(`budget: 24, stats: { agility: 3 }, skills: { stealth: 2 }, ${equipment}`);
  const expected = characterOf(`stats: { alpha: 4, gamma: 1 }, skills: { ranged: 6 }, bonus_hp: 6, ${equipment}`);
  expect(builds.adjust(ranks({ ALPHA: 4, GAMMA: 1, ranged: 6, HP: 2 })).sheet).toEqual(expected.sheet);
});

test('stats keep their order when a skill list swaps their names', () => {
  const list = 'skill_list: { alpha: { name: beta }, beta: { name: alpha } }';
  const original = characterOf('stats: { beta: 3 }', list);
  const builds = original.buildRules();
  expect(builds.adjust(builds.traits.map(({ rank }) => rank)).sheet).toEqual(original.sheet);
});

test('bonus HP that do not amount to a whole SP are kept in every build, at no cost', () => {
  const { builds, ranks } = buildRulesOf('stats: { alpha: 1 }, bonus_hp: 4');
  expect(builds.create(ranks({ ALPHA: 2 })).sheet.hp).toBe(13);
  expect(builds.isLegal(ranks({ ALPHA: 2 }), 24)).toBe(true);
});

test('a character needs HP to be playable', () => {
  const { builds, ranks } = buildRulesOf('stats: { alpha: 1 }');
  expect([{}, { HP: 1 }, { GAMMA: 1 }].map((ranksByName) => builds.isPlayable(ranks(ranksByName)))).toEqual([
    false,
    true,
    true,
  ]);
  expect(buildRulesOf('hp: 5').builds.isPlayable(ranks({}))).toBe(true);
});

test('a rebuilt character keeps its plan, minus purchases that would exceed rank 6', () => {
  const { builds, ranks } = buildRulesOf('stats: { alpha: 1 }, plan: [melee, melee, hp]');
  const { stages } = builds.adjust(ranks({ ALPHA: 1, melee: 5 }));
  expect(stages.map(({ points, sheet }) => [points, sheet.hp])).toEqual([
    [6, 6],
    [7, 9],
  ]);
});

test('builds are equivalent when they differ only in skills that are never rolled', () => {
  const { builds, ranks } = buildRulesOf('stats: { alpha: 1 }');
  const rolled = new Set([builds.traits.find(({ name }) => name === 'melee').rolledAs]);
  const key = (ranksByName) => builds.equivalenceKey(ranks(ranksByName), rolled);
  expect(key({ ALPHA: 2, melee: 1, BETA: 2, ride: 3 })).toBe(key({ ALPHA: 2, melee: 1 }));
  expect(key({ ALPHA: 2, melee: 1, BETA: 3 })).not.toBe(key({ ALPHA: 2, melee: 1 }));
  // Both have a melee total of 2, but the first is untrained.
  expect(key({ ALPHA: 2, BETA: 3 })).not.toBe(key({ ALPHA: 1, melee: 1, BETA: 3 }));
});
