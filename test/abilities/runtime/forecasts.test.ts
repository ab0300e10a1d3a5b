import { expect, test } from 'vitest';
import { expectedDamage } from '../../../src/abilities/runtime/forecasts.js';
import { scriptedSmart } from '../../support/fights.js';

test('expected damage counts resistance, halving and ARMOUR exactly', () => {
  const a = {
    stats: '0 0 0 1 0',
    abilities: { blast: { effects: [{ damage: '1d6' }], resist: { roll: 'feat', halves: true } } },
  };
  const { fight } = scriptedSmart({ a }, { b: '2 0 1 9 0' });
  // 1d6 minus ARMOUR 1 deals 1, 1, 2, 3, 4 or 5. If it is halved first, it deals 0, 1, 1, 1, 1 or 2.
  expect(expectedDamage(fight, fight.abilities.all[0], 1)).toBeCloseTo((4 / 6) * (16 / 6) + (2 / 6) * (6 / 6), 12);
});
