import { allSidesOf, type Encounter, headcount } from '../scenario/encounter.js';
import { BLOCK_COUNT } from '../stats/block-ratios.js';
import type { Simulator } from './simulator.js';
import { Tallies, type TallyOptions } from './tally/tallies.js';
import { needsTraining, withPlans } from './training/plan.js';
import { TRAINING_STREAM } from './training/score.js';
import { Trainer, type TrainingBackend } from './training/trainer.js';
import type { WorkerJob, WorkerResults } from './worker.js';

/** Until speed is measured, a batch is sized by assuming this rate, and that every fight lasts until it times out. */
const ASSUMED_TURNS_PER_MS = 6000;

/** Ids are unique across all simulators, because those that play on this thread share one cached game. */
let lastSeriesId = 0;

export interface ProgressListener {
  /** Adds fights to the total that is expected. `advance` reports fights that have been played. */
  plan(fights: number): void;
  advance(fights: number): void;
}

/**
 * Splits fights into batches, hands them to workers as they become free, and merges the results. Batch sizes adapt to
 * the measured speed (guided self-scheduling), and never affect the tallies. A subclass supplies the workers.
 */
export abstract class ParallelSimulator implements Simulator {
  progress: ProgressListener | null = null;
  /** The measured speed of one worker, for each set of tallies. */
  private readonly fightsPerMs = new WeakMap<Tallies, number>();
  private readonly seriesIds = new WeakMap<Tallies, number>();
  /** Training depends only on the encounter, so its result is cached by the encounter's JSON. */
  private readonly trainerCache = new Map<string, Promise<Trainer>>();

  /** The default batch is long enough that sending and merging it is cheap, and short enough for smooth progress. */
  constructor(
    readonly workers: number,
    private readonly batchMilliseconds = 300,
  ) {}

  protected abstract send<J extends WorkerJob>(job: J): Promise<WorkerResults[J['job']]>;

  async simulate(
    source: { encounter: Encounter; seed: number },
    runs: number,
    options?: TallyOptions,
  ): Promise<Tallies> {
    return this.extend(new Tallies(source.encounter, source.seed, options), runs);
  }

  async extend(tallies: Tallies, runs: number): Promise<Tallies> {
    return this.play(tallies, runs, await this.trained(tallies.encounter));
  }

  train(encounter: Encounter): Promise<Trainer> {
    const key = JSON.stringify(encounter);
    const trainer = this.trainerCache.get(key) ?? new Trainer(this.backend, encounter).run();
    this.trainerCache.set(key, trainer);
    return trainer;
  }

  async trained(encounter: Encounter): Promise<Encounter> {
    return needsTraining(encounter) ? withPlans(encounter, (await this.train(encounter)).plans) : encounter;
  }

  private readonly backend: TrainingBackend = {
    evaluate: (encounter, fights, offset) =>
      this.play(
        new Tallies(encounter, TRAINING_STREAM.seed, { counters: false, first: TRAINING_STREAM.first + offset }),
        fights,
        encounter,
      ),
    learnPolicyTable: async (request) => {
      this.progress?.plan(request.fights);
      const policyTable = await this.send({ job: 'drill', order: request });
      this.progress?.advance(request.fights);
      return policyTable;
    },
  };

  private async play(tallies: Tallies, runs: number, encounter: Encounter): Promise<Tallies> {
    const { seed, width } = tallies;
    const seriesId = this.seriesIds.get(tallies) ?? ++lastSeriesId;
    this.seriesIds.set(tallies, seriesId);
    const end = tallies.first + runs;
    let next = tallies.first + tallies.runs;
    this.progress?.plan(Math.max(0, end - next));
    const runLane = async (): Promise<void> => {
      while (next < end) {
        const first = next;
        const count = Math.min(end - first, this.batchSize(tallies, end - first));
        next += count;
        const batch = await this.send({
          job: 'play',
          order: { encounter, seed, first, count, curves: tallies.curves !== null, width, seriesId },
        }).catch((error: Error) => {
          next = end;
          throw error;
        });
        tallies.merge(batch);
        this.fightsPerMs.set(tallies, count / Math.max(1, batch.milliseconds));
        this.progress?.advance(count);
      }
    };
    // There is one more lane than there are workers, so that a batch is always queued while another is being merged.
    await Promise.all(Array.from({ length: this.workers + 1 }, runLane));
    return tallies;
  }

  async map<T, R>(items: readonly T[], work: (item: T, index: number) => Promise<R>): Promise<R[]> {
    const results: R[] = [];
    let next = 0;
    const runLane = async (): Promise<void> => {
      try {
        for (let index = next++; index < items.length; index = next++) results[index] = await work(items[index], index);
      } finally {
        next = items.length;
      }
    };
    await Promise.all(Array.from({ length: this.workers + 1 }, runLane));
    return results;
  }

  private batchSize(tallies: Tallies, remaining: number): number {
    const { encounter } = tallies;
    const fightsPerMs = this.fightsPerMs.get(tallies);
    if (fightsPerMs === undefined) {
      const combatants = headcount(allSidesOf(encounter).flatMap(({ members }) => members));
      return Math.ceil(
        (ASSUMED_TURNS_PER_MS * this.batchMilliseconds) / (Math.max(1, combatants) * encounter.maxRounds),
      );
    }
    // Batches shrink towards the end, so that no worker is left to finish alone.
    const fairShare = Math.max(
      remaining / this.workers,
      fightsPerMs * 10,
      Math.min(BLOCK_COUNT, fightsPerMs * this.batchMilliseconds),
    );
    return Math.ceil(Math.min(fightsPerMs * this.batchMilliseconds, fairShare));
  }
}
