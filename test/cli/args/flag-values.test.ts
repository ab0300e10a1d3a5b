import { expect, test } from 'vitest';
import { readAssignments, readAxes } from '../../../src/cli/args/flag-values.js';

test.each(['50 100', '1d6 2d6+1', '10% 20%', '-1 0 +1', '.5 1.5', 'rolled static'])('--vary a=%s is a list', (values) =>
  expect(readAxes([`bog hag.hp=${values}`])).toEqual([`bog hag.hp=${values.replaceAll(' ', ',')}`]),
);

test.each(['1d6 + 1', '1d6 +1', '1 .. 6', '1 to 6', '50 %', '2 0 1 2 0,3 0 1 2 0', '{ a: 1 }', '"bog hag"'])(
  '--vary a=%s stays as it is',
  (values) => expect(readAxes([`a=${values}`])).toEqual([`a=${values}`]),
);

test('a count with a separator is one number only if it was typed as one word', () => {
  expect(readAssignments(['runs=12,500'])).toEqual(['runs=12,500']);
  expect(() => readAssignments(['runs=12', '500'])).toThrow('one number or several');
});
