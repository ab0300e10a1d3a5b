import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededGame } from '../support/fights.js';
import { homebrewScenarios, wildScenarios, withPlayLevel } from '../support/generated.js';
import { load } from '../support/scenarios.js';

/** The last cells are the AI's own record of stalling, which no rule reads. */
function snapshot({ state, counters, controller }) {
  const { passiveTurns, tossLoser } = controller.sensible.stalemate;
  const cells = state.cells.subarray(0, state.cells.length - passiveTurns.length - tossLoser.length);
  return [cells, state.statColumns, state.forbidden, counters, state.active, state.actions].join(' | ');
}

test.each(['careless', 'sensible'])('a %s policy leaves the fight as it was while it thinks', (play) => {
  let decisionCount = 0;
  const changes = [];
  function watch(fight, thinker, methods) {
    for (const method of methods) {
      const think = thinker[method].bind(thinker);
      thinker[method] = (...args) => {
        const before = snapshot(fight);
        const result = think(...args);
        decisionCount++;
        if (snapshot(fight) !== before) changes.push(method);
        return result;
      };
    }
  }
  for (const scenario of fc.sample(fc.oneof(wildScenarios(), homebrewScenarios()), { seed: 9, numRuns: 30 })) {
    for (const { encounter } of load(JSON.stringify(withPlayLevel(play, scenario))).matchups) {
      const { game, play: playFight } = seededGame(encounter);
      const fight = game.finalFight;
      const { policies, sensible } = fight.controller;
      for (const policy of new Set(policies)) watch(fight, policy, ['chooseAction', 'chooseTarget', 'chooseTrigger']);
      if (sensible.movement) {
        watch(fight, sensible.movement, ['chooseDestination']);
        watch(fight, sensible.movement.delays, ['wantsToDelay']);
      }
      for (let number = 1; number <= 2; number++) playFight(number);
    }
  }
  expect(decisionCount).toBeGreaterThan(500);
  expect(changes).toEqual([]);
});
