import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Outcome } from '../../../../src/engine/fight.js';
import { seededGame } from '../../../support/fights.js';
import { Umpire } from '../../../support/umpire.js';
import { BOW, matchupOf } from '../arena.js';

const oneOf = fc.constantFrom;
const optionalKeys = (keys) => fc.record(keys, { requiredKeys: [], noNullPrototype: true });

const soldier = fc
  .tuple(
    optionalKeys({
      spd: oneOf(3, 4, 9),
      load: oneOf(25, 50),
      posture: oneOf('crouching'),
      member: optionalKeys({ count: oneOf(2), behind: oneOf(1, 8), arrives: oneOf(2, 4) }),
      tactics: optionalKeys({
        flee_below: oneOf('50%'),
        delay: oneOf(true),
        keep_distance: oneOf(3, 15),
        finish_downed: oneOf(true),
      }),
    }),
    optionalKeys({
      pike: oneOf({ damage: 'high', reach: 3 }),
      claws: oneOf({ damage: 'low', natural: true, attacks: 2 }),
      bow: optionalKeys({ range: oneOf(5), ammo: oneOf(1, 3), reload: oneOf(1) }).map((keys) => ({ ...BOW, ...keys })),
    }),
  )
  .map(([keys, weapons]) => ({
    stats: { alpha: 2, beta: 2 },
    skills: { melee: 3, ranged: 3, strength: 3 },
    ...keys,
    weapons,
  }));

const battle = fc.tuple(
  fc.array(soldier, { minLength: 4, maxLength: 4 }),
  optionalKeys({ distance: oneOf(2, 14, 45), frontage: oneOf(1) }),
);

it('obeys the movement and turn rules on any battlefield, and never stalls', () => {
  fc.assert(
    fc.property(battle, ([[ann, cat, bob, dan], field]) => {
      const { encounter } = matchupOf({ party: { ann, cat }, foes: { bob, dan }, ...field, max_rounds: 3000 });
      const { game, play } = seededGame(encounter);
      const { violations } = new Umpire(game.finalFight, 'arse');
      for (let fight = 1; fight <= 10; fight++) expect(play(fight)).not.toBe(Outcome.Timeout);
      expect([...violations]).toEqual([]);
    }),
    { seed: 1, numRuns: 80 },
  );
});
