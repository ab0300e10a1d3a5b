import { expect, test } from 'vitest';
import { DelayFeature, delayWeightOf, Feature, firstWeightOf } from '../../../src/ai/weights/features.js';
import { FITTED_WEIGHTS } from '../../../src/ai/weights/fitted.js';
import { D100 } from '../../../src/dice/roll.js';
import { climb, estimateGradient } from '../../../src/simulate/training/evolution-strategy.js';
import { PairedDice } from '../../../src/simulate/training/paired-dice.js';
import { load } from '../../support/scenarios.js';

test('every feature has its weights', () => {
  expect(FITTED_WEIGHTS).toHaveLength(delayWeightOf(DelayFeature.Count));
});

test('climbing finds the top of a bowl', async () => {
  const start = FITTED_WEIGHTS.map(() => 0);
  const top = start.map((_, index) => Math.sin(index));
  const schedule = { steps: 400, stepSize: 0.03, decay: 0, anchor: start };
  const found = await climb(start, schedule, async (weights) => [weights.map((weight, index) => top[index] - weight)]);
  expect(Math.max(...found.map((weight, index) => Math.abs(weight - top[index])))).toBeLessThan(0.05);
});

test('the gradient shows a side that waits under fire that it should close in', () => {
  const { encounter } = load(`
system: arse
distance: 40
room: 0
creatures:
  archer: { arse: { stats: { beta: 3 }, skills: { ranged: 3 }, hp: 30, weapons: { bow: { damage: moderate, skill: ranged, range: 60 } } } }
sides: { party: { members: ogre }, foes: { members: archer, tactics: { play: careless } } }`).matchups[0];
  const weights = FITTED_WEIGHTS.map(() => 0);
  const gradient = estimateGradient({ encounter, side: 0, weights, nudge: 0.5, pairs: 6000, offset: 0 });
  const steepest = Math.max(...gradient.map(Math.abs));
  expect(gradient[firstWeightOf(Feature.RoundsFromAttacking)]).toBeLessThan(-steepest / 2);
});

test('with paired dice, what one combatant rolls does not change the luck of another', () => {
  const rollsAfter = (earlierRolls) => {
    let active = 0;
    const dice = new PairedDice(1, () => active);
    dice.startFight(5);
    for (let count = 0; count < earlierRolls; count++) dice.roll(D100);
    active = 1;
    return [dice.roll(D100), dice.roll(D100), dice.roll(D100)];
  };
  expect(rollsAfter(3)).toEqual(rollsAfter(0));
  expect(new Set(rollsAfter(0)).size).toBeGreaterThan(1);
});
