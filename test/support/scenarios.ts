import { summarise } from '../../src/analysis/metrics/summary.js';
import { openScenario } from '../../src/cli/input/disk.js';
import { playBatch } from '../../src/simulate/batch.js';
import { ParallelSimulator } from '../../src/simulate/parallel-simulator.js';
import { Tallies } from '../../src/simulate/tally/tallies.js';
import work from '../../src/simulate/worker.js';

export const load = (yaml, selection = {}) => openScenario('test.yaml', { ...selection, draft: yaml });

/** Returns the error message with which a scenario is rejected. Throws if it is accepted. */
export function loadError(yaml, selection = {}) {
  try {
    load(yaml, selection);
  } catch (error) {
    if (error.name === 'InputError') return error.message;
    throw error;
  }
  throw new Error('the scenario was accepted');
}

/** Plays a matchup on this thread, and returns its tallies. */
export function tally({ encounter, seed }, runs, curves = false) {
  const tallies = new Tallies(encounter, seed, { curves });
  tallies.merge(playBatch({ encounter, seed, first: 1, count: runs, curves }));
  return tallies;
}

/** Plays a matchup, and returns its summary as values keyed by `subject.metric`. */
export const measure = (matchup, runs = 10_000) =>
  Object.fromEntries(
    summarise(tally(matchup, runs)).map(({ subject, metric, value }) => [`${subject}.${metric}`, value]),
  );

class LocalSimulator extends ParallelSimulator {
  send = async (job) => work(job);
}

/** Replaces a `WorkerPool` in tests, and plays every fight on this thread. */
export const localPool = new LocalSimulator(1);
