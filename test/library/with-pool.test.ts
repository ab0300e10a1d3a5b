import { expect, onTestFinished, test } from 'vitest';
import { check, compare, encounters, parseScenario, rank, simulate, sweep, tune } from '../../src/index.js';

const FIGHT = `
sides: { party: { members: { orc: 3 } }, foes: { members: { ogre: 1 } } }
expect: { party.win_rate: { min: 1% } }`;
const vary = { 'sides.foes.members.ogre': [1, 2] };
const CALLS = [[simulate], [compare], [check], [rank], [encounters], [sweep, { vary }], [tune, { vary, target: 0.5 }]];

/** Returns the threads that this test starts, and those of them that are still running. */
function watchThreads() {
  const threads = { started: 0, running: new Set() };
  const onWorker = (thread) => {
    threads.started++;
    threads.running.add(thread.on('exit', () => threads.running.delete(thread)));
  };
  process.on('worker', onWorker);
  onTestFinished(() => process.off('worker', onWorker));
  return threads;
}

test.each(CALLS.map(([call, options]) => ({ name: call.name, call, options })))(
  "$name rejects with its signal's reason, and leaves no thread running",
  async ({ call, options }) => {
    const threads = watchThreads();
    const [fight, reason, controller] = [parseScenario(FIGHT), new Error('enough'), new AbortController()];
    const { signal } = controller;
    const onProgress = () => controller.abort(reason);
    await expect(call(fight, { ...options, workers: 1, signal, onProgress })).rejects.toBe(reason);
    await expect(call(fight, { ...options, signal })).rejects.toBe(reason);
    expect(threads).toEqual({ started: 1, running: new Set() });
  },
);

test('progress rises to the number of fights, and workers do not change the result', async () => {
  const fight = parseScenario(FIGHT, { runs: 3000 });
  const reports = [];
  const results = await simulate(fight, { workers: 1, onProgress: (progress) => reports.push(progress) });
  expect(reports.at(-1)).toEqual({ done: 6000, total: 6000 });
  expect(reports.every(({ done, total }, index) => total === 6000 && done >= (reports[index - 1]?.done ?? 1))).toBe(
    true,
  );
  expect(await simulate(fight, { workers: 2 })).toEqual(results);
});

test('an error in onProgress rejects the call', async () => {
  const error = new Error('faulty listener');
  const onProgress = () => {
    throw error;
  };
  await expect(simulate(parseScenario(FIGHT), { workers: 1, onProgress })).rejects.toBe(error);
});
