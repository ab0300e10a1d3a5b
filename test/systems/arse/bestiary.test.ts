import { expect, it } from 'vitest';
import { load, measure } from '../../support/scenarios.js';

const LADDER = ['zombie', 'orc', 'ogre', 'werewolf', 'vampire', 'dragon'];

it.each(LADDER.slice(1))('has the ARSE %s beat the creature below it most of the time', (name) => {
  const below = LADDER[LADDER.indexOf(name) - 1];
  const { cases } = load(`system: arse
sides: { one: { pc: false, members: { ${name}: 1 } }, other: { members: { ${below}: 1 } } }`);
  expect(measure(cases[0], 1000)['one.win_rate']).toBeGreaterThan(0.7);
});
