/** A routine is scored by the steps that it would really make. */

import { describe, expect, test } from 'vitest';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { on } from '../../support/homebrew.js';
import { duel, GUARD, MISS } from '../../systems/arse/arena.js';

describe.each(BOTH_SYSTEMS)('under $system', ({ system, begin, hit }) => {
  const plain = system === 'arse' ? { damage: 2, natural: true, to_hit: 2 } : {};
  const weapons = { claws: plain, grab: plain, bite: { ...plain, if: { target: { state: 'held' } } } };
  const states = { held: { until: 'turn_starts' } };
  const venom = on('hit', { damage: 9 }, { weapon: 'bite' });
  const hpAfterTurn = (abilities, routine) => {
    const { turns, hp } = begin({ a: { weapons, abilities, routine } }, { b: 40 }, { states });
    turns([hit, hit]);
    return hp()[1];
  };

  test('a step that cannot be made adds nothing, whatever its hit would set off', () => {
    const routine = [
      ['claws', 'bite'],
      ['claws', 'claws'],
    ];
    expect(hpAfterTurn({ venom }, routine)).toBe(36);
  });

  test('a step with a choice of weapons counts for the best of them', () => {
    const sting = on('hit', { damage: 9 }, { weapon: 'grab' });
    const three = { claws: plain, grab: plain, tail: plain };
    const a = { weapons: three, abilities: { sting }, routine: ['claws', 'claws or tail or grab'] };
    const { turns, hp } = begin({ a }, { b: 40 });
    turns([hit, hit]);
    expect(hp()[1]).toBe(27);
  });

  test('a step counts if an earlier hit may make it possible', () => {
    const hold = on('hit', { state: 'held' }, { weapon: 'grab', targets: 'victim' });
    const routine = [
      ['claws', 'claws'],
      ['grab', 'bite'],
    ];
    expect(hpAfterTurn({ venom, hold }, routine)).toBe(27);
  });

  test.each([
    [9, 29],
    [1, 36],
  ])('a harmless grab that leads to a bite with %i more damage is chosen only if that pays', (damage, hpLeft) => {
    const abilities = {
      hold: on('hit', { state: 'held' }, { weapon: 'grab', targets: 'victim' }),
      venom: on('hit', { damage }, { weapon: 'bite' }),
    };
    const routine = [
      ['claws or grab', 'claws or grab'],
      ['claws or grab', 'bite'],
    ];
    const a = { weapons: { ...weapons, grab: { ...plain, damage: 0 } }, abilities, routine };
    const { turns, hp } = begin({ a }, { b: 40 }, { states });
    turns([hit, hit]);
    expect(hp()[1]).toBe(hpLeft);
  });
});

test('against the last foe, a routine is not passed over for its best attack alone', () => {
  const weapons = { fists: null, fist: { damage: 1, natural: true }, bite: { damage: '3d6', natural: true } };
  const grab = on('hit', { modify: { to_hit: -1 } }, { weapon: 'fist', uses: 1, if: { round_at_least: 9 } });
  const ann = { stats: { alpha: 4 }, skills: { melee: 2 }, weapons, routine: ['fist', 'bite'], abilities: { grab } };
  const { narrateTurn } = duel({ ...ann, tactics: { target: 'best' } }, { ...GUARD, hp: 7, def: 5 });
  expect(narrateTurn(MISS, MISS).match(/with \w+/g)).toEqual(['with fist', 'with bite']);
});
