/** Covers states whose doses add up. */

import { describe, expect, test } from 'vitest';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, on, SELF, withAbility } from '../../support/homebrew.js';
import { load, loadError } from '../../support/scenarios.js';

function stacksOn({ abilities }, who, name = 'it') {
  const { slot } = abilities.effects.find(({ state }) => state?.name === name);
  return abilities.activeEffects.stacksOn(who, slot);
}

describe.each(BOTH_SYSTEMS)('under $system', ({ yaml, begin, hit, miss }) => {
  const stacking = (keys = {}) => ({ states: { it: { max_stacks: 3, modify: { checks: -1 }, ...keys } } });
  const cutter = withAbility(on('hit', { state: 'it' }));

  test('each dose adds a stack up to the limit, and a modifier counts once for each', () => {
    const { fight, turns, lines } = begin({ a: cutter }, { b: 20 }, stacking());
    const penalties = [1, 2, 3, 4].map(() => {
      turns(hit, miss);
      return fight.state.checkBonus[1];
    });
    expect(penalties).toEqual([-1, -2, -3, -3]);
    expect(lines.filter((line) => line.includes('stack'))).toEqual(
      ['1 stack', '2 stacks', '3 stacks'].map((stacks) => `  b has ${stacks} of it.`),
    );
  });

  test('damage is rolled for each stack, and dealt as one amount', () => {
    const a = withAbility(atFightStart({ state: 'it', stacks: '1d3' }));
    const { turns, hp } = begin({ a }, { b: { damage_reduction: 1 } }, stacking({ damage: '1d4' }), 2);
    turns(miss, [4, 3, miss]);
    expect(hp()[1]).toBe(14);
  });

  test('all the stacks end together, and a new dose renews them', () => {
    const { fight, turns } = begin({ a: cutter }, { b: 20 }, stacking({ rounds: 2 }));
    turns(hit, miss, hit, miss, miss);
    expect(stacksOn(fight, 1)).toBe(2);
    turns(miss);
    expect([stacksOn(fight, 1), fight.state.checkBonus[1]]).toEqual([0, 0]);
  });

  test.each([
    [{ stacks: 2 }, [1, 0]],
    [{}, [0, 0]],
  ])('an end with %j leaves %j stacks after one turn and after two', (keys, expected) => {
    const abilities = {
      gain: on('fight_start', { state: 'it', stacks: 3 }, SELF),
      shed: on('turn_end', { end: 'it', ...keys }, SELF),
    };
    const { fight, turns } = begin({ a: { abilities } }, { b: 20 }, stacking());
    const left = [1, 2].map(() => {
      turns(miss, miss);
      return [stacksOn(fight, 0), fight.state.checkBonus[0]];
    });
    expect(left).toEqual(expected.map((stacks) => [stacks, 0 - stacks]));
  });

  test('a condition can ask for a number of stacks', () => {
    const a = withAbility(
      on('hit', [{ state: 'it' }, { take_out: true, if: { target: { state: 'it', stacks_at_least: 3 } } }]),
    );
    const { turns, hp } = begin({ a }, { b: 20 }, stacking());
    turns(hit, miss, hit, miss);
    expect(hp()[1]).toBe(16);
    turns(hit);
    expect(hp()[1]).toBe(0);
  });

  test('a sensible player adds stacks while they do more than its attack', () => {
    const a = withAbility({ effects: [{ state: 'it' }] }, { hp: 90, tactics: { play: 'sensible' } });
    const { fight, turns } = begin({ a }, { b: 90 }, stacking({ rounds: 4, damage: 3 }));
    turns([], miss, []);
    expect(stacksOn(fight, 1)).toBe(2);
  });

  test.each([
    [on('hit', { state: 'it', stacks: 2 }), 'does not stack; give it "max_stacks"'],
    [on('turn_end', { end: 'it', stacks: 1 }), 'does not stack; give it "max_stacks"'],
    [on('hit', { damage: 1 }, { if: { state: 'it', stacks_at_least: 2 } }), 'does not stack; give it "max_stacks"'],
  ])('%j needs a state that stacks, and the remedy is accepted', (power, message) => {
    const text = (options) => yaml({ a: withAbility(power) }, { b: 20 }, options);
    expect(loadError(text(stacking({ max_stacks: undefined })))).toContain(message);
    expect(load(text(stacking())).warnings).toEqual([]);
  });

  test.each([
    [on('always', { state: 'it' }), 'write "when: fight_start"'],
    [on('hit', { state: 'it', stacks: '1d3-1' }), 'must come to 1 or more'],
    [on('hit', { damage: 1, stacks: 2 }), 'goes with "state" or "end"'],
    [on('hit', { damage: 1 }, { if: { stacks_at_least: 2 } }), 'say of which state'],
    [on('hit', { damage: 1 }, { if: { state: 'it', stacks_at_least: 4 } }), 'has at most 3 stacks'],
  ])('%j is refused', (power, message) => {
    expect(loadError(yaml({ a: withAbility(power) }, { b: 20 }, stacking()))).toContain(message);
  });
});
