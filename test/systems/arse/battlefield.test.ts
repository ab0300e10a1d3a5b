import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SeededDice } from '../../../src/dice/seeded.js';
import { Outcome } from '../../../src/engine/fight.js';
import { createGame } from '../../../src/simulate/game.js';
import { sumsWidth } from '../../../src/simulate/sums.js';
import { Occasion } from '../../../src/systems/arse/events.js';
import { BOW, caseOf } from './arena.js';

const oneOf = fc.constantFrom;
const some = (keys) => fc.record(keys, { requiredKeys: [], noNullPrototype: true });

const soldier = fc
  .tuple(
    some({
      spd: oneOf(3, 4, 9),
      load: oneOf(25, 50),
      posture: oneOf('crouching'),
      member: some({ count: oneOf(2), behind: oneOf(1, 8), arrives: oneOf(2, 4) }),
      tactics: some({
        flee_below: oneOf('50%'),
        delay: oneOf(true),
        keep_distance: oneOf(3, 15),
        finish_downed: oneOf(true),
      }),
    }),
    some({
      pike: oneOf({ damage: 'high', reach: 3 }),
      claws: oneOf({ damage: 'low', natural: true, attacks: 2 }),
      bow: some({ range: oneOf(5), ammo: oneOf(1, 3), reload: oneOf(1) }).map((keys) => ({ ...BOW, ...keys })),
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
  some({ distance: oneOf(2, 14, 45), frontage: oneOf(1) }),
);

/** Follows a fight's events, and lists each that breaks a rule of space or of the turn. */
function umpire(fight, breaches) {
  let spent = { standard: 0, moves: 0, minors: 0 };
  const spend = (kind) => {
    spent[kind] = kind === 'standard' ? 1 : spent[kind] + 1;
    const { standard, moves, minors } = spent;
    if (standard + moves > 2 || standard + moves + minors > 3) breaches.push('too many actions');
  };
  const watched = {
    attacked(who, target, weapon, occasion) {
      if (occasion === Occasion.Action) spend('standard');
      if (Math.abs(fight.line.position[who] - fight.line.position[target]) > weapon.reach)
        breaches.push('out of reach');
      if (!weapon.natural && fight.inHand[who] !== weapon.index) breaches.push('not in hand');
      if (fight.ammoSpent[weapon.cell] > weapon.ammo) breaches.push('no ammunition');
      if (fight.shotsSinceLoading[weapon.cell] > weapon.shotsPerLoad) breaches.push('not loaded');
      if (!fight.isStanding(who) || !fight.isOnField(target)) breaches.push('not in the fight');
    },
    moved(who, metres) {
      spend('moves');
      if (Math.abs(metres) > 2 * fight.spd[who]) breaches.push('too fast');
      const { side, forward } = fight.combatants[who];
      fight.combatants.forEach((other, foe) => {
        const isPassed = (fight.line.position[foe] - fight.line.position[who]) * forward < 0;
        if (other.side !== side && fight.isStanding(foe) && isPassed) breaches.push('past a foe');
      });
    },
    handled: () => spend('minors'),
  };
  const turn = fight.takeTurn.bind(fight);
  fight.takeTurn = (who) => {
    spent = { standard: 0, moves: 0, minors: 0 };
    turn(who);
  };
  fight.events = new Proxy(watched, { get: (target, event) => target[event] ?? (() => {}) });
}

it('keeps to the rules of space and of the turn on any battlefield, and never stalls', () => {
  fc.assert(
    fc.property(battle, ([[ann, cat, bob, dan], field]) => {
      const { encounter } = caseOf({ party: { ann, cat }, foes: { bob, dan }, ...field, max_rounds: 3000 });
      const dice = new SeededDice(1);
      const game = createGame(encounter, { dice, sums: new Float64Array(sumsWidth(encounter)) });
      const breaches = [];
      umpire(game.ending, breaches);
      for (let fight = 1; fight <= 10; fight++) {
        dice.startFight(fight);
        if (game.play() === Outcome.Timeout) breaches.push(`fight ${fight} stalls`);
      }
      expect(breaches).toEqual([]);
    }),
    { seed: 1, numRuns: 80 },
  );
});
