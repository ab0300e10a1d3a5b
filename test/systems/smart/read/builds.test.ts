import { expect, test } from 'vitest';
import { load } from '../../../support/scenarios.js';

const buildRulesOf = (block) =>
  load(`creatures: { hero: { smart: ${block} } }`).bestiary().character('hero', 'smart', true).buildRules();

const POINTS = '{ points: { skill: 2, resilience: 2 }, advances: 3 }';

test('points in one stat reduce the others', () => {
  const { adjust } = buildRulesOf(POINTS);
  expect(adjust([2, 3, 0, 2, 1]).description).toBe('S M A R T 1 3 0 2 0');
  expect(adjust([2, 4, 1, 2, 2]).description).toBe('S M A R T 1 1 1 2 0');
});

test('adjust edits a stat line directly, but create builds from points', () => {
  const { traits, adjust, create, allowance } = buildRulesOf('3 2 1 3 0');
  const currentRanks = traits.map(({ rank }) => rank);
  expect(adjust(currentRanks).description).toBe('S M A R T 3 2 1 3 0');
  expect(create(currentRanks).description).toBe('S M A R T 3 0 1 3 0');
  expect(allowance.own).toBe(6);
});

test.each([
  [[2, 0, 0, 1, 0], 0, true],
  [[2, 0, 0, 2, 0], 0, false],
  [[2, 0, 0, 2, 0], 1, true],
  [[1, 0, 3, 1, 0], 9, true],
  [[1, 0, 4, 1, 0], 9, false],
  [[0, 1, 0, 1, 0], 9, false],
])('points %j after %i advances: %s', (ranks, advances, isLegal) => {
  expect(buildRulesOf(POINTS).isLegal(ranks, advances)).toBe(isLegal);
});

test('a character that gains MAGIC gains the default spell', () => {
  const { adjust } = buildRulesOf(POINTS);
  expect([0, 1].map((magic) => adjust([2, magic, 0, 2, 0]).actions)).toEqual([[], ['magic_missiles']]);
});

test('a rebuilt character keeps its plan, minus advances that would exceed the ARMOUR cap', () => {
  const { adjust } = buildRulesOf('{ points: { skill: 2 }, plan: [armour, skill] }');
  expect(adjust([2, 0, 3, 1, 0]).stages.map(({ sheet }) => [sheet.skill, sheet.armour])).toEqual([[3, 3]]);
});
