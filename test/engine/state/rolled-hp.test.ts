import { expect, test } from 'vitest';
import { meanStartHp } from '../../../src/engine/state/rolled-hp.js';
import { StepSum, stepOffset } from '../../../src/simulate/tally/sum-layout.js';
import { crossCheckedMetrics } from '../../support/agreement.js';
import { smartFight } from '../../support/fights.js';
import { load, loadError } from '../../support/scenarios.js';
import { scriptedGame } from '../../support/scripted.js';
import { arseScenario, duel, GUARD, matchupOf } from '../../systems/arse/arena.js';

test('each rolls its HP before initiative, bonus included, and has at least 1', () => {
  const { fight, hp, lines } = duel(
    { ...GUARD, hp: '4d6+10', bonus_hp: 3 },
    { ...GUARD, hp: '1d6-2' },
    {},
    [35, -1, 12, 2],
  );
  expect([hp(), fight.state.maxHp(0), fight.state.maxHp(1)]).toEqual([[35, 1], 35, 1]);
  expect(lines[0]).toBe('ann rolls 4d6+13 for HP: 35.');
});

test.each([
  ['50%', 9, 5],
  [10, 11, 10],
  [10, 4, 4],
])('start_hp %s of a roll of %i is %i', (start_hp, rolled, start) => {
  const { fight, hp } = duel({ ...GUARD, hp: '2d6', member: { start_hp } }, GUARD, {}, [rolled, 12, 2]);
  expect([
    hp()[0],
    fight.state.combatants[0].member.startHp + fight.state.rolledHp.extraStartHp(0),
    fight.state.maxHp(0),
  ]).toEqual([start, start, rolled]);
});

test('the mean start follows the dice, not the typical number', () => {
  const { sides } = matchupOf({ party: { ann: { ...GUARD, hp: '1d4' } }, foes: { bob: GUARD } }).encounter.setup;
  expect([sides[0].members[0].sheet.hp, meanStartHp(sides[0].members[0])]).toEqual([2, 2.5]);
});

test('what no roll could give is refused', () => {
  const fight = (ann) => arseScenario({ party: { ann: { ...GUARD, ...ann } }, foes: { bob: GUARD } });
  expect(loadError(fight({ hp: '2d6', member: { start_hp: 13 } }))).toContain('it has only 12');
  expect(loadError(fight({ hp: '1d4-4' }))).toContain('comes to 0 at most');
});

test('the exact odds are the average of those for each roll', async () => {
  const figures = (hp) =>
    crossCheckedMetrics(
      smartFight({ ann: `3 0 0 ${hp} 0` }, { bob: '3 0 1 3 0' }, { members: { ann: { start_hp: '50%' } } }),
    );
  const rolled = await figures('1d4+1');
  const each = await Promise.all([2, 3, 4, 5].map(figures));
  const starts = [1, 2, 2, 3];
  expect(rolled['party.win_rate']).toBeCloseTo(each.reduce((sum, one) => sum + one['party.win_rate'], 0) / 4, 7);
  expect(rolled['party.hp_lost_share']).toBeCloseTo(
    each.reduce((sum, one, at) => sum + one['party.hp_lost_share'] * starts[at], 0) / 8,
    7,
  );
});

test('a party rolls once for an adventure, its foes for each fight, and what it gains is added', () => {
  const yaml = `
system: smart
rules: { smart: { turn_order: listed } }
creatures: { ann: { smart: { stats: 6 0 0 1d6 0, plan: [resilience] } }, rat: { smart: 1 0 0 1d3 0 } }
sides: { party: { members: ann } }
steps:
  - { name: one, fight: { members: rat } }
  - { name: pay, award: { xp: 216 } }
  - { name: two, fight: { members: rat } }`;
  expect(load(yaml).warnings).toEqual([]);
  const { hp, sums, game } = scriptedGame(yaml, 6, 1, 1, 3, 2, 1, 1);
  expect([hp, sums[stepOffset(2) + StepSum.HpFull], game.casualties[0].hpLost]).toEqual([[6], 7, 1]);
});
