import { summarise } from '../../src/analysis/summary.js';
import { openScenario } from '../../src/cli/disk.js';
import { playBatch } from '../../src/simulate/batch.js';
import { Tallies } from '../../src/simulate/tallies.js';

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

/** Stands in for a pool, on this thread. */
export const localPool = {
  workers: 1,
  simulate: (source, runs, options) => localPool.extend(new Tallies(source.encounter, source.seed, options), runs),
  async extend(tallies, runs) {
    const { encounter, seed } = tallies;
    const order = { encounter, seed, first: tallies.first + tallies.runs, count: runs - tallies.runs };
    if (order.count > 0) tallies.merge(playBatch({ ...order, curves: tallies.curves !== null, width: tallies.width }));
    return tallies;
  },
  map: (items, work) => Promise.all(items.map(work)),
};
