/** The order in which sides and members are listed must favour nobody. */

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Outcome } from '../../src/engine/fight.js';
import { homebrewScenarios, wildScenarios, withPlayLevel } from '../support/generated.js';
import { load, tally } from '../support/scenarios.js';
import { GUARD, startFight } from '../systems/arse/arena.js';

const RUNS = 1000;
/** A stalemate would otherwise take most of the time. */
const MAX_ROUNDS = 12;
const SCENARIOS = 25;
/** One fair comparison in about 150,000 is further out than this, and the file makes 100. */
const MAX_STANDARD_ERRORS = 4.5;

/** Takes out the two settings that ask for the order of listing to matter. */
function withoutListedOrder(scenario) {
  const text = JSON.stringify(scenario).replaceAll('"first"', '"random"').replaceAll('"listed"', '"random"');
  return JSON.parse(text);
}

function outcomesOf(scenario, system) {
  const tallies = tally(load(JSON.stringify({ ...scenario, system, max_rounds: MAX_ROUNDS })).matchups[0], RUNS);
  return { wins: tallies.winRate, losses: tallies.rateOf(Outcome.SecondWins) };
}

function expectNoMoreThanNoise(difference, variance) {
  expect(Math.abs(difference)).toBeLessThanOrEqual(MAX_STANDARD_ERRORS * Math.sqrt(variance / RUNS));
}

const scenarios = fc
  .tuple(
    fc.constantFrom('sensible', 'sensible', 'careless'),
    fc.oneof(homebrewScenarios(), homebrewScenarios(), wildScenarios()),
  )
  .map(([play, scenario]) => withoutListedOrder(withPlayLevel(play, scenario)));

const check = (predicate) =>
  fc.assert(fc.property(scenarios, predicate), { seed: 1, numRuns: SCENARIOS, endOnFailure: true });

describe.each(['arse', 'smart'])('under %s', (system) => {
  test('a mirror match is even', { tags: 'long' }, () => {
    check(({ surprise, sides, ...scenario }) => {
      const side = { ...sides.party, pc: true };
      const { wins, losses } = outcomesOf({ ...scenario, sides: { party: side, foes: side } }, system);
      expectNoMoreThanNoise(wins - losses, wins + losses);
    });
  });

  test('reordering members changes no odds', { tags: 'long' }, () => {
    const reversed = (side) => ({ ...side, members: Object.fromEntries(Object.entries(side.members).reverse()) });
    check((scenario) => {
      const { party, foes } = scenario.sides;
      fc.pre(Object.keys({ ...party.members, ...foes.members }).length > 2);
      const asListed = outcomesOf(scenario, system).wins;
      const { wins } = outcomesOf({ ...scenario, sides: { party: reversed(party), foes: reversed(foes) } }, system);
      const mean = (asListed + wins) / 2;
      expectNoMoreThanNoise(asListed - wins, 2 * mean * (1 - mean));
    });
  });
});

test.each(['careless', 'sensible'])(
  'a %s player makes the same move to use a blast, whoever is listed first',
  (play) => {
    const blast = { range: 1, area: 2, effects: [{ damage: 9 }] };
    const ann = { ...GUARD, abilities: { blast }, tactics: { play, charge: 'best', actions: ['blast'] } };
    const [near, far] = [GUARD, { ...GUARD, member: { behind: 1 } }];
    const firstMove = (foes) => startFight({ party: { ann }, foes, distance: 4 }).narrateTurn().split(',')[0];
    expect([firstMove({ near, far }), firstMove({ far, near })]).toEqual(Array(2).fill('ann moves 3 m forward'));
  },
);
