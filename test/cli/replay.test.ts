import { expect, test, vi } from 'vitest';
import { BRAWL, createWorkspace } from '../support/command.js';

const STALEMATE = `max_rounds: 2000
creatures: { wall: { smart: 1 0 0 1000000 0 } }
sides: { party: { members: { wall: 200 } }, foes: { members: { wall: 200 } } }`;

test.each([[[]], [['--json']]])('a long replay %j fits in a small heap', { tags: 'long' }, async (flags) => {
  vi.stubEnv('NODE_OPTIONS', '--max-old-space-size=64');
  const running = createWorkspace({ 'a.yaml': STALEMATE }).start('replay', 'a.yaml', '--fight', '1', ...flags);
  vi.unstubAllEnvs();
  const { code, stdout } = await running.ended;
  expect(code).toBe(0);
  expect(stdout.slice(-200_000)).toMatch(/Round 2,?000[\s\S]*Timeout/);
});

test('--json has the same lines as the text output', async () => {
  const project = createWorkspace({ 'a.yaml': BRAWL });
  const { stdout } = await project.run('replay', 'a.yaml', '--fight', '3');
  const replays = JSON.parse((await project.run('replay', 'a.yaml', '--fight', '3', '--json')).stdout);
  expect(replays).toMatchObject(['arse', 'smart'].map((system) => ({ system, fight: 3, seed: 1 })));
  for (const { lines, rounds } of replays) {
    expect(stdout).toContain(`seed 1\n${lines.join('\n')}\n`);
    expect(lines.join('\n')).toContain(`in round ${rounds}.`);
  }
});
