import { expect, test } from 'vitest';
import { atFightStart, hasState, on, SELF } from '../../support/homebrew.js';
import { duel, GUARD, MISS } from '../../systems/arse/arena.js';

const CLINGING = { forbids: ['leave_source'] };
const latch = atFightStart({ state: 'it' });
const positions = ({ state }) => Array.from(state.line.position);

test("one who clings is at its victim's place at once, and goes along with no free attack", () => {
  const states = { it: CLINGING, scared: { must: 'flee' } };
  const ann = { ...GUARD, abilities: { panic: atFightStart({ state: 'scared' }, SELF) } };
  const { fight, turn } = duel(ann, { ...GUARD, abilities: { latch } }, { distance: 1, states });
  expect(positions(fight)).toEqual([0, 0]);
  turn();
  const [victim, clinger] = positions(fight);
  expect(victim).toBeLessThan(-5);
  expect([clinger, hasState(fight, 0)]).toEqual([victim, true]);
});

test('a push moves both, even if the state is a hold', () => {
  const states = { it: { forbids: ['leave_source', 'move'], until: 'source_falls' } };
  const abilities = { latch, shove: atFightStart({ push: 4 }) };
  const { fight } = duel(GUARD, { ...GUARD, abilities }, { distance: 1, states });
  expect([...positions(fight), hasState(fight, 0)]).toEqual([-4, -4, true]);
});

test('one who is pushed off lets go', () => {
  const ann = { ...GUARD, abilities: { shove: on('turn_end', { push: 3 }, { targets: 'foes' }) } };
  const { fight, turn } = duel(ann, { ...GUARD, abilities: { latch } }, { distance: 1, states: { it: CLINGING } });
  const heldAtFirst = hasState(fight, 0);
  turn(MISS);
  expect([heldAtFirst, hasState(fight, 0), ...positions(fight)]).toEqual([true, false, 0, 3]);
});
