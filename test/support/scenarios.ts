import { summarise } from '../../src/analysis/summary.js';
import { openScenario } from '../../src/cli/disk.js';
import { playBatch } from '../../src/simulate/batch.js';
import { Tallies } from '../../src/simulate/tallies.js';
import work from '../../src/simulate/worker.js';
import { Workers } from '../../src/simulate/workers.js';

export const load = (yaml, selection = {}) => openScenario('test.yaml', { ...selection, draft: yaml });

/** The message with which a scenario is refused. */
export function refusal(yaml, selection = {}) {
  try {
    load(yaml, selection);
  } catch (error) {
    if (error.name === 'InputError') return error.message;
    throw error;
  }
  throw new Error('the scenario was accepted');
}

/** Plays a case on this thread. */
export function tally({ encounter, seed }, runs, curves = false) {
  const tallies = new Tallies(encounter, seed, { curves });
  tallies.merge(playBatch({ encounter, seed, first: 1, count: runs, curves }));
  return tallies;
}

/** A case's summary, as values by `subject.metric`. */
export const measure = (played, runs = 10_000) =>
  Object.fromEntries(
    summarise(tally(played, runs)).map(({ subject, metric, value }) => [`${subject}.${metric}`, value]),
  );

class ThisThread extends Workers {
  send = async (job) => work(job);
}

/** Stands in for a pool, on this thread. */
export const localPool = new ThisThread(1);
