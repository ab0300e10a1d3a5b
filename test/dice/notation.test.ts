import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDice, parseDice } from '../../src/dice/notation.js';

test.each([
  ['3', 0, 1, 3],
  ['0', 0, 1, 0],
  ['2.0', 0, 1, 2],
  ['D6', 1, 6, 0],
  ['1d6 + 3', 1, 6, 3],
  [' 2 d 6-1 ', 2, 6, -1],
  ['2d6−1', 2, 6, -1],
  ['1d6-0', 1, 6, 0],
  ['3+1d6', 1, 6, 3],
  ['-1 + d6', 1, 6, -1],
  ['1d6 + -1', 1, 6, -1],
  ['(1d6+1)', 1, 6, 1],
  ['((2d6) + (-1))', 2, 6, -1],
  ['1d6 — 1', 1, 6, -1],
  ['1d6‑1', 1, 6, -1],
  ['１ｄ６＋２', 1, 6, 2],
  ['1d6+2+1d6-1', 2, 6, 1],
  ['d%', 1, 100, 0],
  ['100d1000+1000000', 100, 1000, 1_000_000],
])('reads %j', (text, count, sides, bonus) => expect(parseDice(text)).toEqual({ count, sides, bonus }));

test.each([
  '',
  '-1',
  '1.5',
  '1.000',
  'd',
  '2d',
  '0d6',
  '1d0',
  '101d6',
  '1d1001',
  '1000001',
  '1d6!',
  '1d6!3',
  '1d6!cap11',
  '2d6kh3',
  '2d6kh0',
  '2d1000kh1+1d4',
  '1d6*2',
  '1 0d6',
  '1d6+',
  '6-1',
  '3-1d6',
  '1d6--1',
  '1d6-(1+2)',
  '7 (2d6)',
  '2(1d6)',
  '(1d6)1',
  '(1d6',
  '1d6²',
  '1d6+0d6',
])('rejects %j with an error message', (text) => expect(parseDice(text)).toMatch(/\w+ \w+/));

test('any text parses to an error message, or to dice within the limits that survive formatting and parsing again', () => {
  const piece = fc.constantFrom('d', 'D', '+', '-', ' ', '0', '1', '6', '100', '999999999999', '.', 'e');
  let parsedCount = 0;
  fc.assert(
    fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: piece, maxLength: 5 })), (text) => {
      const dice = parseDice(text);
      if (typeof dice === 'string') return;
      parsedCount++;
      expect(Object.values(dice).every(Number.isInteger)).toBe(true);
      expect(dice.count <= 100 && dice.sides >= 1 && dice.sides <= 1000 && Math.abs(dice.bonus) <= 1e6).toBe(true);
      expect(parseDice(formatDice(dice))).toEqual(dice);
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect(parsedCount).toBeGreaterThan(100);
});
