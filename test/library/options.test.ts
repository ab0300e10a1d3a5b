import { expect, test } from 'vitest';
import {
  check,
  compare,
  encounters,
  InputError,
  loadScenario,
  parseScenario,
  rank,
  simulate,
  sweep,
  tune,
} from '../../src/index.js';
import { createWorkspace } from '../support/command.js';

const FIGHT = 'sides: { party: { members: orc }, foes: { members: ogre } }';
const fight = parseScenario(FIGHT);
const vary = { 'sides.foes.members.ogre': [1, 2] };

test.each([
  [simulate, { runs: 5 }, 'no option "runs"'],
  [simulate, null, 'as an object'],
  [simulate, { workers: 0 }, '"workers" must be'],
  [simulate, { workers: 1.5 }, '"workers" must be'],
  [simulate, { signal: new AbortController() }, '"signal" must be'],
  [simulate, { onProgress: true }, '"onProgress" must be'],
  [compare, { metric: 1 }, '"metric" must be'],
  [check, { strict: 'no' }, '"strict" must be'],
  [check, { update: true }, 'no option "update"'],
  [rank, { party: 3 }, '"party" must be'],
  [rank, { party: {} }, 'give a scenario that'],
  [rank, { party: new URL('data:,') }, 'file: URL'],
  [rank, { set: new Map() }, '"set" must be'],
  [rank, { system: ['smart', 'gurps'] }, 'no system "gurps"'],
  [encounters, { maxfoes: 3 }, 'maxFoes'],
  [encounters, { maxFoes: 101 }, 'max-foes'],
  [encounters, { grade: 'lethal' }, '"lethal" is not known'],
  [encounters, { with: [1] }, '"with" must be'],
  [sweep, {}, 'what to vary'],
  [sweep, { vary: ['distance=1..3'] }, '"vary" must be'],
  [sweep, { vary: { distance: [] } }, '"vary" must be'],
  [sweep, { vary: { distance: '1...3' } }, 'two dots'],
  [sweep, { vary: { ...vary, distance: [1], seed: [1] } }, 'one or two'],
  [tune, { vary, target: 70 }, 'mean 70%'],
  [tune, { vary, target: Number.NaN }, 'not a number'],
  [tune, { vary, write: true }, 'no option "write"'],
])('%o refuses %o', async (call, options, message) => {
  const error = await call(fight, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test('parseScenario refuses what is not text, includes, and names of other formats', () => {
  for (const args of [[Buffer.from(FIGHT)], [`include: [package.json]\n${FIGHT}`], [FIGHT, { file: 'a.xlsx' }]])
    expect(() => parseScenario(...args)).toThrow(InputError);
});

test('an InputError gives the position of each problem', async () => {
  const faulty = 'creatures:\n  bear: { smrt: 5 0 1 6 0 }\n';
  const position = { line: 2, column: 11 };
  const withProblem = (problem) => expect.objectContaining({ problems: [expect.objectContaining(problem)] });
  expect(() => parseScenario(faulty, { file: 'bear.yaml' })).toThrow(withProblem({ file: 'bear.yaml', ...position }));
  const { path } = createWorkspace({ 'bear.yaml': faulty, 'fight.yaml': FIGHT, 'fight.baseline.json': '{' });
  await expect(rank(path('bear.yaml'), { party: fight })).rejects.toEqual(
    withProblem({ file: path('bear.yaml'), ...position }),
  );
  await expect(check(loadScenario(path('fight.yaml')))).rejects.toEqual(
    withProblem({ file: path('fight.baseline.json') }),
  );
});
