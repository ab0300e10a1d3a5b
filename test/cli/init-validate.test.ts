import { expect, test } from 'vitest';
import { createWorkspace } from '../support/command.js';

test('init writes a valid starter with a schema beside it, and never overwrites a scenario', async () => {
  const project = createWorkspace();
  expect((await project.run('init', 'fights/v1.2')).code).toBe(0);
  const schema = /\$schema=(\S+)/.exec(project.read('fights/v1.2.yaml'))[1];
  expect(JSON.parse(project.read(`fights/${schema}`)).properties).toHaveProperty('sides');

  const { code, stdout, stderr } = await project.run('validate', 'fights');
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toContain('is valid: 1 variant under ARSE and S.M.A.R.T.\n');
  expect(stdout).toMatch(/guard +ARSE .* 24 SP\n/);
  expect(stdout).toMatch(/ogre +S.M.A.R.T. .* 9 XP\n/);

  project.write('fights/encounter.yaml', 'mine');
  expect((await project.run('init', 'fights')).code).toBe(2);
  expect(project.read('fights/encounter.yaml')).toBe('mine');
});

test('validate prints the problems of every file, and nothing else', async () => {
  const project = createWorkspace({ 'a.yaml': 'runs: many', 'b.yaml': 'name: B\nsed: 1' });
  expect(await project.run('validate', 'a.yaml', 'b.yaml')).toEqual({
    code: 2,
    stdout: '',
    stderr: 'a.yaml:1:7: runs: "many" is not a number\nb.yaml:2:1: "sed" is not a key here. Did you mean "seed"?\n',
  });
});
