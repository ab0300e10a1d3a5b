import { expect, test } from 'vitest';
import { desk } from '../support/command.js';

test('init writes a starter that is valid, with a schema beside it, and replaces no scenario', async () => {
  const here = desk();
  expect((await here.run('init', 'fights/v1.2')).code).toBe(0);
  const schema = /\$schema=(\S+)/.exec(here.read('fights/v1.2.yaml'))[1];
  expect(JSON.parse(here.read(`fights/${schema}`)).properties).toHaveProperty('sides');

  const { code, stdout, stderr } = await here.run('validate', 'fights');
  expect([code, stderr]).toEqual([0, '']);
  expect(stdout).toContain('is valid: 1 variant under ARSE and S.M.A.R.T.\n');
  expect(stdout).toMatch(/guard +ARSE .* 24 SP\n/);
  expect(stdout).toMatch(/ogre +S.M.A.R.T. .* 9 XP\n/);

  here.write('fights/encounter.yaml', 'mine');
  expect((await here.run('init', 'fights')).code).toBe(2);
  expect(here.read('fights/encounter.yaml')).toBe('mine');
});

test('validate tells the problems of every file, and nothing else', async () => {
  const here = desk({ 'a.yaml': 'runs: many', 'b.yaml': 'name: B\nsed: 1' });
  expect(await here.run('validate', 'a.yaml', 'b.yaml')).toEqual({
    code: 2,
    stdout: '',
    stderr: 'a.yaml:1:7: runs: "many" is not a number\nb.yaml:2:1: "sed" is not a key here. Did you mean "seed"?\n',
  });
});
