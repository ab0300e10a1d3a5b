import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SeededDice } from '../../src/dice/seeded.js';
import { Outcome } from '../../src/engine/fight.js';
import { Status } from '../../src/engine/state/combatant.js';
import { createFight } from '../../src/simulate/game/create-game.js';
import { sumsWidth } from '../../src/simulate/tally/sum-layout.js';
import { BOTH_SYSTEMS } from '../support/fights.js';
import { anyAbilities } from '../support/generated.js';
import { load } from '../support/scenarios.js';
import { playTurn } from '../support/scripted.js';

const oneOf = fc.constantFrom;

function expectConsistent(fight) {
  const standing = [0, 0];
  fight.state.combatants.forEach(({ side, maxHp, diesAt }, who) => {
    const hp = fight.state.hp[who];
    if (fight.state.isStanding(who)) standing[side]++;
    const expectedStatus = hp > 0 ? Status.Standing : hp > diesAt ? Status.Down : Status.Dead;
    if (hp > maxHp || (fight.state.status[who] <= Status.Dead && fight.state.status[who] !== expectedStatus))
      throw new Error(`combatant ${who} has ${hp} HP and status ${fight.state.status[who]}`);
  });
  expect([...fight.state.standing]).toEqual(standing);
}

describe.each(BOTH_SYSTEMS)('under $system', ({ system, yaml, check }) => {
  const creature = fc.record({ hp: fc.integer({ min: 1, max: 9 }), abilities: anyAbilities(check, 'imp') });
  const switches =
    system === 'arse' ? { npc_death: oneOf('at_zero', 'as_pc') } : { turn_order: oneOf('random', 'simultaneous') };

  test('any mix of abilities keeps the state consistent, and keeps all of it in the cells between turns', () => {
    const property = fc.property(
      fc.tuple(creature, creature, creature, creature),
      fc.record(switches),
      ([a, b, c, d], rules) => {
        const { encounter } = load(yaml({ a, b }, { c, d }, { creatures: { imp: 2 }, rules: { [system]: rules } }))
          .matchups[0];
        const [fight, copy] = [0, 1].map(() =>
          createFight(encounter, encounter.setup, {
            dice: new SeededDice(1),
            sums: new Float64Array(sumsWidth(encounter)),
          }),
        );
        fight.dice.startFight(0);
        fight.start();
        for (let turn = 1; turn <= 40 && fight.outcome() === Outcome.Undecided; turn++) {
          // The copy is reset first, so any state kept outside the cells would make it diverge.
          copy.state.reset();
          copy.state.load(fight.state.cells);
          for (const instance of [fight, copy]) {
            instance.dice.startFight(turn);
            playTurn(instance);
          }
          expectConsistent(fight);
          expect(copy.state.cells.join()).toBe(fight.state.cells.join());
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
