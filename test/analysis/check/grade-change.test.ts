import { expect, test } from 'vitest';
import { createWorkspace } from '../../support/command.js';

const fight = (hound, extra = '') => `${extra}
creatures: { vet: { smart: 3 0 1 3 0 }, hound: { smart: ${hound} } }
sides: { party: { members: { vet: 3 } }, foes: { members: { hound: 3 } } }`;

async function withBaseline(files, ...args) {
  const here = createWorkspace(files);
  const check = (...flags) => here.run('check', ...args, ...flags);
  expect((await check('--update')).code).toBe(0);
  return { here, check };
}

test("says when a scenario's grade has changed, also from a baseline that has no risk", async () => {
  const { here, check } = await withBaseline({ 'den.yaml': fight('1 0 0 1 0') }, 'den.yaml');
  here.write('den.yaml', fight('3 0 0 2 0'));
  const sentence = /It was easy, and is now tense\. A hero dies in \d+% of runs, against under 1% before\./;
  expect((await check()).stdout).toMatch(sentence);
  here.write('den.baseline.json', here.read('den.baseline.json').replace(/.*risk_rate.*\n/g, ''));
  expect((await check()).stdout).toMatch(sentence);
  expect(JSON.parse((await check('--json')).stdout).results[0].gradeChange).toMatchObject({
    before: { grade: 'easy' },
    now: { grade: 'tense' },
  });
  expect((await check('--update')).stdout).toMatch(sentence);
});

test('an update adds the risk to a baseline that lacks it', async () => {
  const { here, check } = await withBaseline({ 'den.yaml': fight('1 0 0 1 0') }, 'den.yaml');
  const whole = here.read('den.baseline.json');
  here.write('den.baseline.json', whole.replace(/.*risk_rate.*\n/g, ''));
  expect((await check()).code).toBe(0);
  await check('--update');
  expect(here.read('den.baseline.json')).toBe(whole);
});

test('says nothing of a grade that only another scale or other dice would change', async () => {
  const { here, check } = await withBaseline({ 'den.yaml': fight('3 0 0 2 0') }, 'den.yaml');
  const risk = JSON.parse(here.read('den.baseline.json')).results[0].metrics['party.risk_rate'].value;
  for (const offset of [-1e-6, 1e-6]) {
    here.write(
      'den.yaml',
      fight('3 0 0 2 0', `seed: 2\nmax_rounds: 99\ngrades: { tense: ${risk + offset}, hard: 90%, deadly: 95% }`),
    );
    expect(await check()).toMatchObject({ code: 0, stdout: expect.not.stringContaining('is now') });
  }
});

test('holds a creature at a hard fight, and names it when its grade changes', async () => {
  const files = {
    'beasts.yaml': 'creatures: { hound: { smart: 2 0 0 2 0 } }',
    'party.yaml': 'creatures: { vet: { smart: 3 0 1 3 0 } }\nsides: { party: { members: { vet: 3 } } }',
  };
  const { here, check } = await withBaseline(files, 'beasts.yaml', '--party', 'party.yaml');
  here.write('beasts.yaml', 'creatures: { hound: { smart: 3 0 0 3 0 } }');
  expect((await check()).stdout).toMatch(/\d × hound were hard, and are now deadly\./);
});
