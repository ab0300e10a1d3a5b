import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Piscina } from 'piscina';
import { allSidesOf, type Encounter, headcount } from '../scenario/encounter.js';
import { BLOCKS } from '../stats/blocks.js';
import type { Batch, BatchOrder } from './batch.js';
import type { Simulator } from './simulator.js';
import { Tallies, type TallyOptions } from './tallies.js';

/** Long enough that sending and merging a batch costs little, short enough for a lively progress bar. */
const BATCH_MILLISECONDS = 300;
/** A first batch is sized so that even fights that all time out take no more turns than this. */
const FIRST_BATCH_TURNS = 2_000_000;
/** From about here on, faster code repays the time that it takes to compile. */
const LONG_RUN = 1_000_000;
/** The path is the same from this module and from the command's bundle. */
const WORKER = new URL('../simulate/worker.bundle.js', import.meta.url).href;

export interface Progress {
  plan(fights: number): void;
  advance(fights: number): void;
}

/** Worker threads that play fights. How the fights are shared out never shows in the tallies. */
export class Pool implements Simulator {
  progress: Progress | null = null;
  readonly workers: number;
  private readonly threads: Piscina<BatchOrder, Batch>;
  /** By tallies, how many of its fights a worker plays in a millisecond. */
  private readonly pace = new WeakMap<Tallies, number>();
  private failure: Error | null = null;

  constructor(workers = availableParallelism(), filename = WORKER) {
    this.workers = workers;
    this.threads = new Piscina({ filename, minThreads: workers, maxThreads: workers, recordTiming: false });
    this.threads.on('error', (error: Error) => {
      this.failure = error;
    });
  }

  /** Tells it that so many fights are to come, perhaps in many parts. */
  expect(fights: number): void {
    // The rules are many small functions. V8's usual budget for inlining them runs out half-way through a turn.
    if (fights >= LONG_RUN) setFlagsFromString('--max-inlined-bytecode-size-cumulative=2500');
  }

  async simulate(
    source: { encounter: Encounter; seed: number },
    runs: number,
    options?: TallyOptions,
  ): Promise<Tallies> {
    return this.extend(new Tallies(source.encounter, source.seed, options), runs);
  }

  async extend(tallies: Tallies, runs: number): Promise<Tallies> {
    const { encounter, seed } = tallies;
    const end = tallies.first + runs;
    let next = tallies.first + tallies.runs;
    this.progress?.plan(Math.max(0, end - next));
    const lane = async (): Promise<void> => {
      while (next < end) {
        if (this.failure) throw this.failure;
        const first = next;
        const count = Math.min(end - first, this.batchSize(tallies, end - first));
        next += count;
        const batch = await this.threads
          .run({ encounter, seed, first, count, curves: tallies.curves !== null, width: tallies.width })
          .catch((error: Error) => {
            next = end;
            throw error;
          });
        tallies.merge(batch);
        this.pace.set(tallies, count / Math.max(1, batch.milliseconds));
        this.progress?.advance(count);
      }
    };
    // One lane more than workers keeps a batch waiting while another is merged.
    await Promise.all(Array.from({ length: this.workers + 1 }, lane));
    return tallies;
  }

  async map<T, R>(items: readonly T[], work: (item: T, index: number) => Promise<R>): Promise<R[]> {
    const results: R[] = [];
    let next = 0;
    const lane = async (): Promise<void> => {
      try {
        for (let index = next++; index < items.length; index = next++) results[index] = await work(items[index], index);
      } finally {
        next = items.length;
      }
    };
    await Promise.all(Array.from({ length: this.workers + 1 }, lane));
    return results;
  }

  close(): Promise<void> {
    return this.threads.destroy();
  }

  private batchSize(tallies: Tallies, left: number): number {
    const { encounter } = tallies;
    const pace = this.pace.get(tallies);
    if (pace === undefined) {
      const combatants = headcount(allSidesOf(encounter).flatMap(({ members }) => members));
      return Math.ceil(FIRST_BATCH_TURNS / (Math.max(1, combatants) * encounter.maxRounds));
    }
    // Toward the end batches shrink, so that no worker is left to finish alone.
    const fairShare = Math.max(left / this.workers, pace * 10, Math.min(BLOCKS, pace * BATCH_MILLISECONDS));
    return Math.ceil(Math.min(pace * BATCH_MILLISECONDS, fairShare));
  }
}
