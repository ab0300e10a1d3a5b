import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CacheControl, PositionCache } from '../../../src/ai/caches/cache-control.js';
import { openScenario } from '../../../src/cli/input/disk.js';
import { ROOT } from '../../support/command.js';
import { seededGame } from '../../support/fights.js';
import { homebrewScenarios, wildScenarios, withPlayLevel } from '../../support/generated.js';
import { load } from '../../support/scenarios.js';

/** Returns the outcome and the running counters after each fight. */
function playFights(encounter, count, caches) {
  const { play, sums } = seededGame(encounter, { caches });
  return Array.from({ length: count }, (_, index) => `${play(index + 1)} ${sums}`);
}

const expectSameWithoutCaches = (encounter, count, message?) =>
  expect(playFights(encounter, count, false), message).toEqual(playFights(encounter, count, true));

test.each([
  ['bomb-beetles', 200],
  ['dragon', 40],
  ['necromancer', 40],
  ['ogre-bridge', 40],
  ['barrow-raid', 10],
])('the fights of %s are the same without caches', (name, count) => {
  for (const { encounter } of openScenario(`${ROOT}scenarios/${name}.yaml`, { variants: ['base'] }).matchups)
    expectSameWithoutCaches(encounter, count);
});

test('generated fights are the same without caches', { tags: 'long' }, () => {
  for (const scenario of fc.sample(fc.oneof(wildScenarios(), homebrewScenarios()), { seed: 8, numRuns: 150 })) {
    const text = JSON.stringify(withPlayLevel('sensible', scenario));
    for (const { encounter } of load(text).matchups) expectSameWithoutCaches(encounter, 8, text);
  }
});

test('the switch makes the AI do its work again', () => {
  const [{ encounter }] = openScenario(`${ROOT}scenarios/bomb-beetles.yaml`, { systems: ['smart'] }).matchups;
  const [withCaches, without] = [true, false].map((caches) => {
    const { game, play } = seededGame(encounter, { caches });
    const { position } = game.finalFight.controller.sensible.evaluator;
    const contributionAt = position.contributionAt.bind(position);
    let calls = 0;
    position.contributionAt = (who, work) => {
      calls++;
      return contributionAt(who, work);
    };
    for (let fight = 1; fight <= 20; fight++) play(fight);
    return calls;
  });
  expect(without).toBeGreaterThan(1.5 * withCaches);
});

test('a cached value lasts until the position changes', () => {
  const control = new CacheControl(true);
  const cache = new PositionCache(control, 2);
  cache.store(0, 7);
  expect([cache.has(0), cache.values[0], cache.has(1)]).toEqual([true, 7, false]);
  control.invalidate();
  expect(cache.has(0)).toBe(false);
});
