import { expect, test } from 'vitest';
import { ExhaustiveDice } from '../../src/dice/exhaustive.js';
import { formatDice, meanOf, parseDice } from '../../src/dice/notation.js';
import { rollOf } from '../../src/dice/roll.js';
import { SeededDice } from '../../src/dice/seeded.js';
import { agreedFigures } from '../support/agreement.js';
import { refusal } from '../support/scenarios.js';
import { arena, BARE, caseOf, duel, GUARD } from '../systems/arse/arena.js';

test.each([
  ['d6 + D4 + 1d6 - 1', '2d6+1d4-1'],
  ['2d6KH', '2d6kh1'],
  ['4d6 kl 3', '4d6kl3'],
  ['2d6kh2', '2d6'],
  ['2d6! cap 2 kh1 + 1', '2d6!cap2kh1+1'],
])('%j is %s', (typed, written) => {
  expect(formatDice(parseDice(typed))).toBe(written);
  expect(parseDice(written)).toEqual(parseDice(typed));
});

test.each([
  ['1d6+1d4', 6],
  ['2d6kh1', 161 / 36],
  ['2d6kl1', 91 / 36],
  ['4d6kh3', 15869 / 1296],
  ['1d6!cap2', 3.5 * (1 + 1 / 6 + 1 / 36)],
])('%s averages %d', (typed, mean) => expect(meanOf(parseDice(typed))).toBeCloseTo(mean, 9));

test.each(['1d6+1d4-2', '4d6kh3', '3d4kl2', '2d3!cap2', '3d3!cap1kh2+1d2', '2d1!cap2'])(
  'the worked-out odds of %s are those of throwing its dice every way',
  (typed) => {
    const roll = rollOf(parseDice(typed));
    const every = new ExhaustiveDice();
    const thrower = Object.assign(new SeededDice(1), { pick: (options) => every.pick(options) });
    const odds = new Map();
    do {
      const total = thrower.roll(roll);
      odds.set(total, (odds.get(total) ?? 0) + every.probability);
    } while (every.advance());
    const totals = [...odds.keys()].sort((a, b) => a - b);
    expect(roll.possible.map((at) => roll.min + at)).toEqual(totals);
    expect([roll.min, roll.max]).toEqual([totals[0], totals.at(-1)]);
    for (const total of totals) expect(roll.probabilities[total - roll.min]).toBeCloseTo(odds.get(total), 12);
  },
);

const armed = (axe) => ({ ...BARE, hp: 6, weapons: { axe } });

test('a replay names the dice, and static damage is their average rounded down', () => {
  expect(duel(armed('1d6!cap2+1d4')).told(5, 11)).toContain('Damage 1d6!cap2+1d4 gives 11');
  expect(duel(armed('1d6+1d4'), GUARD, { rules: { damage: 'static' } }).told(5)).toContain('Damage 6.');
});

test('the hardest blow is a critical hit on which every die explodes', () => {
  const { sides } = caseOf({ party: { ann: armed('2d6!cap2kh1') }, foes: { bob: GUARD } }).encounter.matchup;
  expect(sides[0].members[0].sheet.hardestBlow).toBe(36);
});

test('an exploding die without a cap is told how to state one', () => {
  expect(refusal(arena({ party: { ann: armed('1d8!') }, foes: { bob: GUARD } }))).toContain('as in 1d8!cap3');
});

test('sampling agrees with the exact odds', async () => {
  const fight = { party: { ann: armed('2d4kh1') }, foes: { bob: armed('1d2!cap2+1d3') } };
  await agreedFigures(arena({ ...fight, rules: { critical_misses: false } }));
});
