import { expect, test } from 'vitest';
import { load } from '../../support/scenarios.js';

const characterOf = (block, rest = '') =>
  load(`${rest}\ncreatures: { hero: { arse: { ${block} } } }`).bestiary().character('hero', 'arse', true);

function buildsOf(block, rest) {
  const builds = characterOf(block, rest).builds();
  const ranks = (named) =>
    builds.traits.map(({ name }) => named[/\((\w+)\)/.exec(name)?.[1] ?? name.replace('+3 ', '')] ?? 0);
  return { builds, ranks };
}

test('a rank costs what the book says, and HP 1 SP for 3', () => {
  const { traits } = buildsOf('stats: { alpha: 2 }, skills: { melee: 1 }, bonus_hp: 6').builds;
  const about = (name) => {
    const { rank, tree, price } = traits.find((trait) => trait.name === name);
    return [rank, tree, [1, 2, 6].map(price)];
  };
  expect(about('strength (ALPHA)')).toEqual([2, null, [2, 4, 12]]);
  expect(about('melee')).toEqual([1, 'strength (ALPHA)', [1, 2, 6]]);
  expect(about('+3 HP')).toEqual([2, null, [1, 1, 1]]);
});

test.each([
  [{ ALPHA: 3, melee: 3, ranged: 3 }, 24, true],
  [{ ALPHA: 3, melee: 3, ranged: 3, ride: 1 }, 24, false],
  [{ ALPHA: 1, melee: 4 }, 24, false],
  [{ ALPHA: 1, melee: 4 }, 27, false],
  [{ ALPHA: 1, melee: 4 }, 28, true],
  [{ ALPHA: 1, HP: 1 }, 24, false],
  [{ ALPHA: 1, HP: 2 }, 26, true],
])('%j within %i SP: %s', (named, budget, isLegal) => {
  const { builds, ranks } = buildsOf('stats: { alpha: 1 }');
  expect(builds.isLegal(ranks(named), budget)).toBe(isLegal);
});

test('a rebuilt character is the one that the file would give', () => {
  const kit = 'def: 5, load: 25, armoury: { bow: { damage: 1d6, skill: ranged } }';
  const { builds, ranks } = buildsOf(`budget: 24, stats: { agility: 3 }, skills: { stealth: 2 }, ${kit}`);
  const written = characterOf(`stats: { alpha: 4, gamma: 1 }, skills: { ranged: 6 }, bonus_hp: 6, ${kit}`);
  expect(builds.adjust(ranks({ ALPHA: 4, GAMMA: 1, ranged: 6, HP: 2 })).sheet).toEqual(written.sheet);
});

test('stats keep their places when a skill list renames one after another', () => {
  const list = 'skill_list: { alpha: { name: beta }, beta: { name: alpha } }';
  const own = characterOf('stats: { beta: 3 }', list);
  const builds = own.builds();
  expect(builds.adjust(builds.traits.map(({ rank }) => rank)).sheet).toEqual(own.sheet);
});

test('HP that no SP bought stay with every build, and cost nothing', () => {
  const { builds, ranks } = buildsOf('stats: { alpha: 1 }, bonus_hp: 4');
  expect(builds.create(ranks({ ALPHA: 2 })).sheet.hp).toBe(13);
  expect(builds.isLegal(ranks({ ALPHA: 2 }), 24)).toBe(true);
});

test('a character needs HP to take the field', () => {
  const { builds, ranks } = buildsOf('stats: { alpha: 1 }');
  expect([{}, { HP: 1 }, { GAMMA: 1 }].map((named) => builds.isPlayable(ranks(named)))).toEqual([false, true, true]);
  expect(buildsOf('hp: 5').builds.isPlayable(ranks({}))).toBe(true);
});

test('a plan goes on, less what would pass rank 6', () => {
  const { builds, ranks } = buildsOf('stats: { alpha: 1 }, plan: [melee, melee, hp]');
  const { stages } = builds.adjust(ranks({ ALPHA: 1, melee: 5 }));
  expect(stages.map(({ points, sheet }) => [points, sheet.hp])).toEqual([
    [6, 6],
    [7, 9],
  ]);
});

test('builds play alike when they differ only in what is never rolled', () => {
  const { builds, ranks } = buildsOf('stats: { alpha: 1 }');
  const rolled = new Set([builds.traits.find(({ name }) => name === 'melee').rolledAs]);
  const key = (named) => builds.playsAs(ranks(named), rolled);
  expect(key({ ALPHA: 2, melee: 1, BETA: 2, ride: 3 })).toBe(key({ ALPHA: 2, melee: 1 }));
  expect(key({ ALPHA: 2, melee: 1, BETA: 3 })).not.toBe(key({ ALPHA: 2, melee: 1 }));
  // The same total, but one is untrained.
  expect(key({ ALPHA: 2, BETA: 3 })).not.toBe(key({ ALPHA: 1, melee: 1, BETA: 3 }));
});
