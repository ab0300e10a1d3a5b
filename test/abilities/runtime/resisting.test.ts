import { expect, test } from 'vitest';
import { abilityRows } from '../../../src/analysis/run/combatants.js';
import { load, tally } from '../../support/scenarios.js';

/** Returns the last ability's metrics after one round against a foe who passes half of its feats. */
function countsOf(abilities, defences = {}) {
  const creatures = {
    user: { smart: { stats: '0 0 0 50 0', abilities } },
    foe: { smart: { stats: '3 0 0 50 0', defences } },
    other: { smart: '0 0 0 60 0' },
  };
  const sides = {
    party: { members: { user: 1 }, tactics: { target: ['foe'] } },
    foes: { members: { foe: 1, other: 1 } },
  };
  const [matchup] = load(JSON.stringify({ version: 2, max_rounds: 1, creatures, sides })).matchups;
  const rows = abilityRows(tally(matchup, 400)).filter(({ ability }) => ability === Object.keys(abilities).at(-1));
  return Object.fromEntries(rows.map(({ metric, value }) => [metric, value]));
}

const onFoe = { when: 'fight_start', targets: { foes: 1 } };

test.each([
  [{ resist: 0 }, 8, 4],
  [{ evades: true }, 8, 0],
  [{ evades: true, takes: 'half' }, 4, 0],
])('with the defence %j, a blast of 8 does %i, or %i if it is resisted', (blast, failed, passed) => {
  const bomb = { ...onFoe, tags: ['blast'], resist: { roll: 'feat', halves: true }, effects: [{ damage: 8 }] };
  const { damage, resisted } = countsOf({ bomb }, { blast });
  expect(resisted).toBeCloseTo(0.5, 0.8);
  expect(damage).toBeCloseTo(failed * (1 - resisted) + passed * resisted, 9);
});

test('a fallen target can resist an ability that is aimed at fallen foes', () => {
  const fell = { ...onFoe, effects: [{ take_out: true }] };
  const feed = { when: 'turn_start', targets: 'fallen_foes', resist: { roll: 'feat' }, effects: [{ kill: true }] };
  const { uses, resisted } = countsOf({ fell, feed });
  expect(uses).toBe(1);
  expect(resisted).toBeCloseTo(0.5, 0.8);
});
