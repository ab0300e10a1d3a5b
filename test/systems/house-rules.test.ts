import { expect, test } from 'vitest';
import { planSensitivity } from '../../src/analysis/compare/sensitivity.js';
import { Status } from '../../src/engine/state/combatant.js';
import { describeAssumptions } from '../../src/report/sections/assumptions.js';
import { parseOverride } from '../../src/scenario/resolve/overrides.js';
import { crossCheckedMetrics } from '../support/agreement.js';
import { scriptedSmart, smartFight } from '../support/fights.js';
import { load, loadError } from '../support/scenarios.js';
import { arseScenario, duel, GUARD, UNARMED } from './arse/arena.js';

const armed = (axe) => ({ ...UNARMED, weapons: { axe } });
const meanDamage = ({ fight }) => fight.attacks.forecast(0, fight.state.combatants[0].weapons[0], 1, 0).mean;

test.each([
  [-3, Status.Dead],
  [-4, Status.Down],
])('a death threshold of %i decides the status at -3 HP, in both systems', (death_threshold, status) => {
  const arse = duel(armed(4), { ...GUARD, hp: 1 }, { rules: { death_threshold, npc_death: 'as_pc' } });
  arse.turn(5);
  const smart = scriptedSmart({ ann: '6 0 0 1 0' }, { bob: '1 0 0 1 0' }, { rules: { death_threshold } });
  smart.turn(4);
  expect([arse.fight.state.status[1], smart.fight.state.status[1]]).toEqual([status, status]);
});

test.each([
  [{ damage: 4 }, 3],
  [{ damage: 4, critical: 4 }, 4],
])('under a critical multiplier of 3, %j deals times %i', (axe, times) => {
  const scripted = duel(armed(axe), GUARD, { rules: { critical_multiplier: 3 } });
  expect(meanDamage(scripted)).toBeCloseTo((4 * (29 + times)) / 36, 12);
  expect(scripted.narrateTurn(2)).toContain(`Damage 4, times ${times}.`);
  expect(scripted.hp()[1]).toBe(18 - 4 * times);
  expect(scripted.fight.state.combatants[0].sheet.maxDamage).toBe(4 * times);
});

test('of two weapons that differ only in critical multiplier, the higher is drawn', () => {
  const ann = { ...UNARMED, weapons: { sword: 4, pick: { damage: 4, critical: 3 } } };
  expect(duel(ann).narrateTurn(5)).toContain('with pick');
});

test.each([
  ['once', -1, 6],
  ['doubled', -1, 5],
  ['once', 0, 7],
])('untrained: %s with a penalty of %i gives DC %i', (untrained, untrained_penalty, dc) => {
  const scripted = duel({ stats: { alpha: 5 } }, GUARD, { rules: { untrained, untrained_penalty } });
  expect(scripted.narrateTurn(11)).toContain(`DC ${dc} =`);
});

test.each([
  [{ minimum_damage: 0 }, 3, 0, [0, 0, 0, 0]],
  [{ minimum_damage: 2 }, 3, 2, [2, 2, 2, 2]],
  [{ armour_cap: 1 }, 3, 2, [1, 1, 2, 3]],
  [{}, 4, 1, [1, 1, 1, 1]],
])('under %j, a %i against ARMOUR 4 deals %i', (rules, roll, dealt, byRoll) => {
  const scripted = scriptedSmart({ ann: '4 0 0 1 0' }, { bob: '1 0 4 9 0' }, { rules });
  expect(meanDamage(scripted)).toBeCloseTo(byRoll.reduce((sum, damage) => sum + damage) / 6, 12);
  scripted.turn(roll);
  expect(scripted.hp()[1]).toBe(9 - dealt);
});

test('a higher armour_cap allows more ARMOUR to be bought, and a lower one rejects no character', () => {
  const fight = (armour, rules) =>
    smartFight({ ann: { points: { armour }, advances: 3 } }, { bob: '1 0 0 1 0' }, { rules });
  expect(loadError(fight(4, {}))).toContain('ARMOUR goes up to 3');
  expect(load(fight(4, { armour_cap: 4 })).warnings).toEqual([]);
  expect(load(fight(3, { armour_cap: 1 })).warnings).toEqual([]);
});

test('house rules can be overridden by path, are reported only when changed, and are not rulings', () => {
  const scenario = load(arseScenario({ party: { ann: GUARD }, foes: { bob: GUARD } }));
  const [changed] = scenario.matchupsWith('base', [parseOverride('rules.arse.death_threshold', '-10')]);
  expect(describeAssumptions(scenario.matchups[0])).not.toContain('House rules');
  expect(describeAssumptions(changed)).toContain('House rules: death_threshold -10.');
  expect(planSensitivity(scenario, changed, { rulings: true }).alternatives).toHaveLength(6);
});

test('sampling agrees with the exact odds', async () => {
  const rules = { death_threshold: -2, critical_multiplier: 3, untrained_penalty: -1, critical_misses: false };
  await crossCheckedMetrics(
    arseScenario({ party: { ann: { stats: { alpha: 4 }, hp: 5 } }, foes: { bob: { ...GUARD, hp: 5 } }, rules }),
  );
  const houseRules = { death_threshold: -2, minimum_damage: 0, armour_cap: 2 };
  await crossCheckedMetrics(smartFight({ ann: '4 0 1 2 0' }, { bob: '5 0 3 2 0' }, { rules: houseRules }));
});
