import { expect, it } from 'vitest';
import { openScenario } from '../../src/cli/input/disk.js';
import { InputError } from '../../src/scenario/input-error.js';
import { Scenario } from '../../src/scenario/scenario.js';
import { lineUps, sides, withHero, withSetFlags } from './samples.js';

function problemsOf(read) {
  try {
    read();
  } catch (error) {
    expect(error.problems.map(({ message }) => message).join('\n')).toBe(error.message);
    return error.problems.map(({ message, ...position }) => position);
  }
  throw new Error('the input was accepted');
}

it('gives the position and the path of each problem', () => {
  expect(problemsOf(() => Scenario.fromText(`${withHero('{ arse: { hp: x } }')}runs: y\n`))).toStrictEqual([
    { file: 'scenario.yaml', line: 2, column: 23, path: 'creatures.hero.arse.hp' },
    { file: 'scenario.yaml', line: 6, column: 7, path: 'runs' },
  ]);
});

it('names the variant in which a problem appears', () => {
  const text = `${sides()}variants:\n  far: { set: { distance: x } }`;
  expect(problemsOf(() => Scenario.fromText(text, {}, 'a.yaml'))).toStrictEqual([
    { file: 'a.yaml', line: 5, column: 27, path: 'distance', variant: 'far' },
  ]);
});

it('gives the position of a warning', () => {
  const { warnings, locatedWarnings } = Scenario.fromText(sides('{ orc: 0 }'));
  expect(locatedWarnings).toStrictEqual([
    { message: warnings[0], file: 'scenario.yaml', line: 2, column: 12, path: 'sides.party.members' },
  ]);
});

it('does not call a flag a file', () => {
  expect(problemsOf(() => Scenario.fromText(sides(), withSetFlags('runs=x')))).toStrictEqual([{ path: 'runs' }]);
});

it('gives the sheet and the cell', () => {
  const [problem] = problemsOf(() => openScenario('test/scenario/sheets/formula-without-value.xlsx'));
  expect(problem).toMatchObject({ sheet: expect.any(String), cell: expect.stringMatching(/^[A-Z]\d$/) });
  expect(problemsOf(() => Scenario.fromText('name,hp,defnce\nrat,1,2', {}, 'a.csv'))).toStrictEqual([
    { file: 'a.csv', line: 1, column: 3, cell: 'C1' },
  ]);
});

it('takes each line of a plain message as a problem', () => {
  expect(new InputError('one\ntwo')).toMatchObject({
    message: 'one\ntwo',
    problems: [{ message: 'one' }, { message: 'two' }],
  });
});

it('loads a scenario from text, which cannot include a file', () => {
  expect(lineUps(Scenario.fromText(sides()))).toBe('2 orc v 1 ogre');
  expect(() => Scenario.fromText('include: scenarios/duel.yaml')).toThrow(/cannot read scenarios.duel.yaml/);
  expect(problemsOf(() => Scenario.fromText('runs: 1').requireMatchups())).toStrictEqual([
    { file: 'scenario.yaml', line: 1, column: 1 },
  ]);
});
