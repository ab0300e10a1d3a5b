import { expect, test } from 'vitest';
import { atFightStart, SELF } from '../../support/homebrew.js';
import { duel, GUARD, UNARMED } from './arena.js';

const states = { it: { must: 'flee' } };
const runner = { ...GUARD, spd: 3, abilities: { panic: atFightStart({ state: 'it' }, SELF) } };

test.each([
  ['a natural weapon', { natural: true }],
  ['a weapon in hand', {}],
])('%s whose condition fails does not lengthen the reach for free attacks', (_, keys) => {
  const long = { damage: 9, reach: 15, if: { target: { hp_below: '50%' } }, ...keys };
  const beast = { ...UNARMED, spd: 0, weapons: { fists: null, long, bite: { damage: 2, natural: true } } };
  const { turn, hp, fight } = duel(runner, beast, { distance: 1, states });
  fight.state.inHand[1] = keys.natural ? fight.state.inHand[1] : 0;
  turn(5);
  expect(hp()[0]).toBe(16);
});
