import { allSidesOf, type Encounter, headcount } from '../scenario/encounter.js';
import { BLOCKS } from '../stats/blocks.js';
import { isUnpractised, withPlans } from './expert/plan.js';
import { Practice, type Yard } from './expert/practice.js';
import { PRACTICE } from './expert/score.js';
import type { Simulator } from './simulator.js';
import { Tallies, type TallyOptions } from './tallies.js';
import type { Job, Results } from './worker.js';

/** A first batch is sized so that even fights that all time out take no more turns than this, for each millisecond. */
const FIRST_BATCH_TURNS = 6000;

/** Counted across all pools, since those that play in this thread share what it has set up. */
let lastSeries = 0;

export interface Progress {
  plan(fights: number): void;
  advance(fights: number): void;
}

/** Shares fights out among workers of any kind. How they are shared out never shows in the tallies. */
export abstract class Workers implements Simulator {
  progress: Progress | null = null;
  /** By tallies, how many of its fights a worker plays in a millisecond. */
  private readonly pace = new WeakMap<Tallies, number>();
  private readonly series = new WeakMap<Tallies, number>();
  /** What an expert learns depends on the encounter alone, so none is practised twice. */
  private readonly practices = new Map<string, Promise<Practice>>();

  /** By default a batch is long enough that sending and merging it costs little, and short enough for a lively progress bar. */
  constructor(
    readonly workers: number,
    private readonly batchMilliseconds = 300,
  ) {}

  protected abstract send<J extends Job>(job: J): Promise<Results[J['job']]>;

  async simulate(
    source: { encounter: Encounter; seed: number },
    runs: number,
    options?: TallyOptions,
  ): Promise<Tallies> {
    return this.extend(new Tallies(source.encounter, source.seed, options), runs);
  }

  async extend(tallies: Tallies, runs: number): Promise<Tallies> {
    return this.play(tallies, runs, await this.practised(tallies.encounter));
  }

  practice(encounter: Encounter): Promise<Practice> {
    const key = JSON.stringify(encounter);
    const practice = this.practices.get(key) ?? new Practice(this.yard, encounter).run();
    this.practices.set(key, practice);
    return practice;
  }

  async practised(encounter: Encounter): Promise<Encounter> {
    return isUnpractised(encounter) ? withPlans(encounter, (await this.practice(encounter)).plans) : encounter;
  }

  private readonly yard: Yard = {
    rehearse: (encounter, fights, from) =>
      this.play(
        new Tallies(encounter, PRACTICE.seed, { ledger: false, first: PRACTICE.first + from }),
        fights,
        encounter,
      ),
    drill: async (order) => {
      this.progress?.plan(order.fights);
      const drills = await this.send({ job: 'drill', order });
      this.progress?.advance(order.fights);
      return drills;
    },
  };

  private async play(tallies: Tallies, runs: number, encounter: Encounter): Promise<Tallies> {
    const { seed, width } = tallies;
    const series = this.series.get(tallies) ?? ++lastSeries;
    this.series.set(tallies, series);
    const end = tallies.first + runs;
    let next = tallies.first + tallies.runs;
    this.progress?.plan(Math.max(0, end - next));
    const lane = async (): Promise<void> => {
      while (next < end) {
        const first = next;
        const count = Math.min(end - first, this.batchSize(tallies, end - first));
        next += count;
        const batch = await this.send({
          job: 'play',
          order: { encounter, seed, first, count, curves: tallies.curves !== null, width, series },
        }).catch((error: Error) => {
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

  private batchSize(tallies: Tallies, left: number): number {
    const { encounter } = tallies;
    const pace = this.pace.get(tallies);
    if (pace === undefined) {
      const combatants = headcount(allSidesOf(encounter).flatMap(({ members }) => members));
      return Math.ceil((FIRST_BATCH_TURNS * this.batchMilliseconds) / (Math.max(1, combatants) * encounter.maxRounds));
    }
    // Toward the end batches shrink, so that no worker is left to finish alone.
    const fairShare = Math.max(left / this.workers, pace * 10, Math.min(BLOCKS, pace * this.batchMilliseconds));
    return Math.ceil(Math.min(pace * this.batchMilliseconds, fairShare));
  }
}
