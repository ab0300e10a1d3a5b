import { expect, test } from 'vitest';
import { atFightStart, hasState, on, SELF } from '../../support/homebrew.js';
import { ARCHER, duel, GUARD, MISS, startFight } from '../../systems/arse/arena.js';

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

const tick = { ...GUARD, abilities: { latch } };

test.each([['best'], [10]])('an archer with keep_distance: %s does not run from one who clings', (keep_distance) => {
  const ann = { ...ARCHER, tactics: { keep_distance } };
  const { fight, turn } = duel(ann, tick, { distance: 1, states: { it: CLINGING } });
  turn(MISS);
  expect(positions(fight)).toEqual([0, 0]);
});

test('one who clings does not spoil its victim’s run-up', () => {
  const gore = on('hit', { damage: 30 }, { if: { run_up: 4 } });
  const ann = { ...GUARD, weapons: { horn: { damage: 1, natural: true }, fists: null }, abilities: { gore } };
  const party = { ann: { ...ann, tactics: { target: ['mage'] } } };
  const { turn, hp } = startFight({ party, foes: { mage: GUARD, tick }, distance: 6, states: { it: CLINGING } });
  turn(5);
  expect(hp()[1]).toBe(0);
});

test('one who clings to a second victim lets go of a distant first', () => {
  const onto = (tag) => atFightStart({ state: 'it' }, { if: { target: { tag } } });
  const party = { ann: { ...GUARD, tags: ['near'] }, bob: { ...GUARD, tags: ['far'], member: { behind: 8 } } };
  const foes = { tick: { ...GUARD, abilities: { first: onto('far'), second: onto('near') } } };
  const { fight } = startFight({ party, foes, distance: 1, states: { it: CLINGING } });
  expect([hasState(fight, 0), hasState(fight, 1)]).toEqual([true, false]);
});

test('one who has been swallowed is not dragged along by its victim', () => {
  const states = { it: CLINGING, scared: { must: 'flee' }, eaten: { forbids: ['move', 'targeted', 'others'] } };
  const ann = { ...GUARD, abilities: { panic: atFightStart({ state: 'scared' }, SELF) } };
  const frog = { ...GUARD, abilities: { gulp: on('before_foes_turn', { state: 'eaten' }) } };
  const { fight, turn } = startFight({ party: { ann, frog }, foes: { tick }, distance: 1, states }, [10, 8, 12]);
  turn(MISS);
  turn();
  const [victim, carrier, clinger] = positions(fight);
  expect([victim < -5, clinger, hasState(fight, 0)]).toEqual([true, carrier, false]);
});
