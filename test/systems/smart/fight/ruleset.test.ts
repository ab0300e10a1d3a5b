import { describe, expect, test } from 'vitest';
import { Outcome } from '../../../../src/engine/fight.js';
import { scriptedSmart, smartFight } from '../../../support/fights.js';
import { load, measure } from '../../../support/scenarios.js';
import { pick, scriptedGame } from '../../../support/scripted.js';

const FRAIL = '6 0 0 1 0';
const SIMULTANEOUS = { rules: { turn_order: 'simultaneous' } };

describe('turn order', () => {
  test('listed is the first side, then the second, with no roll', () => {
    const { lines } = scriptedSmart({ a: FRAIL, b: FRAIL }, { c: FRAIL });
    expect(lines).toEqual(['Order: a, b, c.']);
  });

  test('random gives each order of three combatants for exactly one sequence of rolls', () => {
    const orders = [0, 1].flatMap((second) =>
      [0, 1, 2].map((third) => {
        const options = { rules: { turn_order: 'random' } };
        return scriptedSmart({ a: FRAIL, b: FRAIL }, { c: FRAIL }, options, pick(second), pick(third)).lines[0];
      }),
    );
    expect(new Set(orders).size).toBe(6);
  });

  test('random is kept for the fight', () => {
    const yaml = smartFight({ a: '1 0 0 1 0' }, { b: '1 0 0 1 0' }, { rules: { turn_order: 'random' } });
    const { outcome, game } = scriptedGame(yaml, pick(0), 6, 6, 1);
    expect([outcome, game.rounds]).toEqual([Outcome.SecondWins, 2]);
  });

  test('simultaneous lets a felled combatant attack back, for a draw', () => {
    const { outcome, hp } = scriptedGame(smartFight({ a: FRAIL }, { b: FRAIL }, SIMULTANEOUS), pick(1), 2, 1);
    expect([outcome, hp]).toEqual([Outcome.Draw, [0, -1]]);
  });

  test('simultaneous loses the turn of whoever has no foe left', () => {
    const yaml = smartFight({ a: FRAIL, b: FRAIL }, { c: '0 0 0 1 0' }, SIMULTANEOUS);
    const { outcome, hp } = scriptedGame(yaml, pick(1), pick(2), 1, pick(0), 6);
    expect([outcome, hp]).toEqual([Outcome.FirstWins, [1, 1, 0]]);
  });

  test("simultaneous also fires a felled combatant's turn triggers", () => {
    const troll = { stats: '0 0 0 2 0', abilities: { mend: { when: 'turn_start', effects: [{ heal: 1 }] } } };
    const { turn, hp } = scriptedSmart({ a: FRAIL }, { troll }, SIMULTANEOUS, pick(1));
    turn(2);
    turn(6);
    expect(hp()).toEqual([1, 1]);
  });

  test.each([
    ['first', 'ogre: 1', 'werewolf: 1', 'a.win_rate', 0.259],
    ['second', 'werewolf: 1', 'ogre: 1', 'b.win_rate', 0.125],
  ])('an ogre going %s beats a werewolf at the calculated rate', (_, a, b, metric, chance) => {
    const yaml = `{ system: smart, rules: { smart: { turn_order: listed } }, sides: { a: { members: { ${a} } }, b: { members: { ${b} } } } }`;
    expect(Math.abs(measure(load(yaml).matchups[0], 40_000)[metric] - chance)).toBeLessThan(0.01);
  });
});

test('distance is ignored', () => {
  const { turn, hp } = scriptedSmart({ a: { stats: FRAIL, behind: 50 } }, { b: '0 0 0 9 0' }, { distance: 100 });
  turn(4);
  expect(hp()).toEqual([1, 5]);
});
