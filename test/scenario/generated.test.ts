import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainScenarios, richScenarios } from '../support/generated.js';
import { load, measure } from '../support/scenarios.js';

test.each([
  ['plain', plainScenarios()],
  ['rich', richScenarios()],
])('the outcomes of %s scenarios sum to 1', (_, scenarios) => {
  fc.assert(
    fc.property(scenarios, (scenario) => {
      for (const played of load(JSON.stringify(scenario)).cases) {
        const rates = measure(played, 50);
        const outcomes = ['party.win_rate', 'foes.win_rate', 'fight.draw_rate', 'fight.timeout_rate'];
        expect(outcomes.reduce((sum, name) => sum + rates[name], 0)).toBeCloseTo(1, 12);
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});
