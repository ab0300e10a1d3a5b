import { expect, it } from 'vitest';
import { load, measure } from '../../../support/scenarios.js';

const WEAKEST_FIRST = ['zombie', 'orc', 'ogre', 'werewolf', 'vampire', 'dragon'];

it.each(WEAKEST_FIRST.slice(1))('the ARSE %s usually beats the next weaker creature', (name) => {
  const weaker = WEAKEST_FIRST[WEAKEST_FIRST.indexOf(name) - 1];
  const { matchups } = load(`system: arse
sides: { one: { pc: false, members: { ${name}: 1 } }, other: { members: { ${weaker}: 1 } } }`);
  expect(measure(matchups[0], 1000)['one.win_rate']).toBeGreaterThan(0.7);
});
