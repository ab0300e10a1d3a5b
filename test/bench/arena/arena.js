/**
 * The arena, which judges a change to the AI. Each encounter is first made close, by scaling the opponent's HP until the
 * previous player wins half of its fights. Both players then play it on the same dice. A gain is the mean difference in
 * win rate over the encounters, and its interval treats the encounter as the unit that was sampled.
 */
import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { OPPONENTS } from './match.js';

const Z_95 = 1.96;

export class Arena {
  workers = Array.from({ length: availableParallelism() }, () => new Worker(new URL('worker.js', import.meta.url)));

  /** `previous` is a folder in which the previous player is built. */
  constructor(previous) {
    this.previous = previous;
  }

  /** Returns the results in the order of the jobs, so that they do not depend on the number of workers. */
  async run(jobs) {
    const results = [];
    const queue = jobs.entries();
    const work = async (worker) => {
      for (const [index, job] of queue) {
        worker.postMessage({ previous: this.previous, ...job });
        [results[index]] = await once(worker, 'message');
      }
    };
    await Promise.all(this.workers.map(work));
    return results;
  }

  /** Returns the first `count` encounters of a set that can be made close. They take the kinds of opponent in turn. */
  async matches(set, count, kinds = Object.keys(OPPONENTS)) {
    const matches = [];
    for (let number = 0; matches.length < count; ) {
      const jobs = Array.from({ length: count - matches.length }, () => ({
        job: 'calibrate',
        match: { set, number, opponent: kinds[number++ % kinds.length] },
      }));
      matches.push(...(await this.run(jobs)).filter(Boolean));
    }
    return matches;
  }

  measure(matches, player, fights, options = {}) {
    return this.run(matches.map((match) => ({ job: 'measure', match, player, fights, ...options })));
  }

  close() {
    return Promise.all(this.workers.map((worker) => worker.terminate()));
  }
}

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** Returns the points of win rate that `after` gains over `before`: on average, with a 95% margin, and at worst. */
export function gainBetween(before, after) {
  const gains = after.map(({ winRate }, index) => 100 * (winRate - before[index].winRate));
  const gain = mean(gains);
  const variance = mean(gains.map((each) => (each - gain) ** 2)) / (gains.length - 1);
  return { gain, margin: Z_95 * Math.sqrt(variance), worst: Math.min(...gains) };
}
