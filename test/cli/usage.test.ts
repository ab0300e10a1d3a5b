import { expect, test } from 'vitest';
import { desk } from '../support/command.js';

test.each([
  ['run', /^Name a scenario file/],
  ['hag.yaml', /^"hag.yaml" is not a command.*fairfight run hag.yaml/],
  ['replay hag.yaml', /^Say which fight, as in --fight 1/],
  ['sweep hag.yaml', /^Say what to vary/],
  ['sweep hag.yaml --vary creatures.bog hag.arse.hp=1..9', /Put quotes around/],
  ['run hag.yaml --fast', /^Unknown argument: fast\nAdd --help/],
])('"fairfight %s" is told what to do', async (line, remedy) => {
  const { code, stderr } = await desk().run(...line.split(' '));
  expect([code, stderr]).toEqual([2, expect.stringMatching(remedy)]);
});
