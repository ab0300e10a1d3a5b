import { expect, test } from 'vitest';
import { ExhaustiveDice } from '../../src/dice/exhaustive.js';
import { formatDice, meanTotal, parseDice } from '../../src/dice/notation.js';
import { rollOf } from '../../src/dice/roll.js';
import { SeededDice } from '../../src/dice/seeded.js';
import { crossCheckedMetrics } from '../support/agreement.js';
import { loadError } from '../support/scenarios.js';
import { arseScenario, duel, GUARD, matchupOf, UNARMED } from '../systems/arse/arena.js';

test.each([
  ['d6 + D4 + 1d6 - 1', '2d6+1d4-1'],
  ['2d6KH', '2d6kh1'],
  ['4d6 kl 3', '4d6kl3'],
  ['2d6kh2', '2d6'],
  ['2d6! cap 2 kh1 + 1', '2d6!cap2kh1+1'],
])('%j is formatted as %s', (input, formatted) => {
  expect(formatDice(parseDice(input))).toBe(formatted);
  expect(parseDice(formatted)).toEqual(parseDice(input));
});

test.each([
  ['1d6+1d4', 6],
  ['2d6kh1', 161 / 36],
  ['2d6kl1', 91 / 36],
  ['4d6kh3', 15869 / 1296],
  ['1d6!cap2', 3.5 * (1 + 1 / 6 + 1 / 36)],
])('%s averages %d', (input, mean) => expect(meanTotal(parseDice(input))).toBeCloseTo(mean, 9));

test.each(['1d6+1d4-2', '4d6kh3', '3d4kl2', '2d3!cap2', '3d3!cap1kh2+1d2', '2d1!cap2'])(
  'the computed distribution of %s matches an enumeration of all its rolls',
  (input) => {
    const roll = rollOf(parseDice(input));
    const exhaustive = new ExhaustiveDice();
    const roller = Object.assign(new SeededDice(1), { pick: (options) => exhaustive.pick(options) });
    const odds = new Map();
    do {
      const total = roller.roll(roll);
      odds.set(total, (odds.get(total) ?? 0) + exhaustive.probability);
    } while (exhaustive.advance());
    const totals = [...odds.keys()].sort((a, b) => a - b);
    expect(roll.possibleIndexes.map((index) => roll.min + index)).toEqual(totals);
    expect([roll.min, roll.max]).toEqual([totals[0], totals.at(-1)]);
    for (const total of totals) expect(roll.probabilities[total - roll.min]).toBeCloseTo(odds.get(total), 12);
  },
);

const withAxe = (axe) => ({ ...UNARMED, hp: 6, weapons: { axe } });

test('a replay names the dice, and static damage is their average rounded down', () => {
  expect(duel(withAxe('1d6!cap2+1d4')).narrateTurn(5, 11)).toContain('Damage 1d6!cap2+1d4 gives 11');
  expect(duel(withAxe('1d6+1d4'), GUARD, { rules: { damage: 'static' } }).narrateTurn(5)).toContain('Damage 6.');
});

test('the maximum damage is that of a critical hit on which every die explodes', () => {
  const { sides } = matchupOf({ party: { ann: withAxe('2d6!cap2kh1') }, foes: { bob: GUARD } }).encounter.setup;
  expect(sides[0].members[0].sheet.maxDamage).toBe(36);
});

test('the error for an exploding die without a cap shows how to write one', () => {
  expect(loadError(arseScenario({ party: { ann: withAxe('1d8!') }, foes: { bob: GUARD } }))).toContain(
    'as in 1d8!cap3',
  );
});

test('sampling agrees with the exact odds', async () => {
  const fight = { party: { ann: withAxe('2d4kh1') }, foes: { bob: withAxe('1d2!cap2+1d3') } };
  await crossCheckedMetrics(arseScenario({ ...fight, rules: { critical_misses: false } }));
});
