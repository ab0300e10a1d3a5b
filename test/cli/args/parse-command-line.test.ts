import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseCommandLine } from '../../../src/cli/args/parse-command-line.js';
import { createWorkspace } from '../../support/command.js';

test.each([
  ['run', /^Name a scenario file/],
  ['hag.yaml', /^"hag.yaml" is not a command.*fairfight run hag.yaml/],
  ['rnu hag.yaml', /^"rnu" is not a command. Did you mean "run"/],
  ['--json', /^Name a command/],
  ['--runs 5 run hag.yaml', /^Put the command first: fairfight run/],
  ['replay hag.yaml', /^Say which fight, as in --fight 1/],
  ['sweep hag.yaml', /^Say what to vary/],
  ['sweep hag.yaml --vary creatures.bog hag.arse.hp=1..9', /Put quotes around/],
  ['run hag.yaml --fast', /^Unknown argument: fast\nAdd --help/],
])('"fairfight %s" prints advice on what to do', async (line, advice) => {
  const { code, stderr } = await createWorkspace().run(...line.split(' '));
  expect([code, stderr]).toEqual([2, expect.stringMatching(advice)]);
});

test('the help lists every command once, under the question that it answers', async () => {
  const { code, stdout } = await createWorkspace().run('--help');
  const groups = [...stdout.matchAll(/^(.*\?)((?:\n {2}.+)+)/gm)];
  const listed = Object.fromEntries(groups.map(([, question, lines]) => [question, lines.match(/(?<=^ {2})\w+/gm)]));
  const commands = readdirSync('src/cli/handlers').map((file) => file.replace('.ts', ''));
  expect(code).toBe(0);
  expect(listed['What should this number be?']).toEqual(['sweep', 'tune']);
  expect(Object.values(listed).flat().sort()).toEqual(commands.sort());
  expect(stdout).not.toContain('Commands:');
});

test.each([
  [['r'], /^replay\b/m],
  [['--'], /^--version\b/m],
  [['run', '--e'], /^--exact\b/m],
  [['run', 'a.yaml', '--json', '--'], /^--watch\b/m],
])('a shell can complete %j', (words, completion) => {
  const request = parseCommandLine(['--get-yargs-completions', 'fairfight', ...words], '1.0.0');
  expect(request).toEqual({ text: expect.stringMatching(completion) });
});
