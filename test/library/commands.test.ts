import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { encounters, InputError, loadScenario, parseScenario, rank, simulate, sweep, tune } from '../../src/index.js';
import { createWorkspace } from '../support/command.js';

const FILES = {
  'beasts.yaml': 'creatures: { bear: { smart: 5 0 1 6 0 }, rat: { smart: 2 0 0 1 0 } }',
  'party.yaml': `
creatures: { guard: { smart: 3 0 1 3 0 } }
sides: { party: { members: { guard: 3 } } }
variants: { veterans: { set: { sides.party.award: { advances: 0 } } }, four: { set: { sides.party.members.guard: 4 } } }`,
  'fight.yaml': `
system: smart
sides: { party: { members: { orc: 6 } }, foes: { members: { ogre: 1 } } }
expect: { party.win_rate: { min: 5%, max: 95% } }
variants: { five: { set: { sides.party.members.orc: 5 } } }`,
};
const OGRES = 'sides.foes.members.ogre';
const FEW = { runs: 200, workers: 1 };

test.each([
  [
    'rank beasts.yaml --party party.yaml --metric party.wipe_rate',
    (path) =>
      rank(path('beasts.yaml'), { party: pathToFileURL(path('party.yaml')), metric: 'party.wipe_rate', ...FEW }),
  ],
  [
    'rank beasts.yaml --party party.yaml --variant four --seed 3 --set creatures.bear.smart.skill=4',
    () => {
      const options = { variant: 'four', seed: 3, set: { 'creatures.bear.smart.skill': 4 }, ...FEW };
      const party = parseScenario(FILES['party.yaml'], { file: 'party.yaml' });
      return rank([parseScenario(FILES['beasts.yaml'])], { party, ...options });
    },
  ],
  [
    'encounters beasts.yaml --party fight.yaml --grade easy --with rat --max-foes 4',
    (path) => {
      const party = loadScenario(path('fight.yaml'));
      return encounters(path('beasts.yaml'), { party, grade: 'easy', with: 'rat', maxFoes: 4, ...FEW });
    },
  ],
  [
    `sweep fight.yaml --vary ${OGRES}=1,2 --vary sides.party.members.orc=4..5`,
    (path) => sweep(path('fight.yaml'), { vary: { [OGRES]: [1, 2], 'sides.party.members.orc': '4..5' }, ...FEW }),
  ],
  [
    `tune fight.yaml --vary ${OGRES}=1..4 --target party.wipe_rate=50% --variant five`,
    (path) => {
      const scenario = loadScenario(path('fight.yaml'), { variant: 'five', runs: FEW.runs });
      return tune(scenario, { vary: { [OGRES]: '1..4' }, metric: 'party.wipe_rate', target: 0.5 });
    },
  ],
  [`tune fight.yaml --vary ${OGRES}=1..4`, (path) => tune(path('fight.yaml'), { vary: { [OGRES]: '1..4' }, ...FEW })],
])('the library gives what "%s" prints as JSON', async (line, call) => {
  const project = createWorkspace(FILES);
  const result = await call(project.path);
  expect(project.files('.')).toEqual(FILES);
  const { stdout, stderr } = await project.run(...`${line} --runs ${FEW.runs} --json --formats csv`.split(' '));
  expect(stdout, stderr).not.toBe('');
  expect(result).toStrictEqual(JSON.parse(stdout));
});

test('texts of the same name stay apart, and a table can be parsed', async () => {
  const table = parseScenario('name,smart\nwolf,3 0 0 2 0\n', { file: 'wolves.csv' });
  const [beasts, party] = [FILES['beasts.yaml'], FILES['party.yaml']].map((text) => parseScenario(text));
  const [{ creatures }] = await rank([beasts, table], { party, ...FEW });
  expect(creatures.map(({ creature }) => creature)).toEqual(['bear', 'wolf', 'rat']);
  await expect(simulate(beasts)).rejects.toThrow(/nothing to play/);
});

test('options are never dropped for a scenario that is already loaded', async () => {
  const fight = parseScenario(FILES['fight.yaml'], { seed: 2 });
  await expect(sweep(fight, { vary: { [OGRES]: [1, 2] }, runs: 5 })).rejects.toThrow(InputError);
  await expect(rank(fight)).rejects.toThrow(/was loaded with options/);
});
