import { allSidesOf, type Encounter, headcount } from '../scenario/encounter.js';
import { BLOCK_COUNT } from '../stats/block-ratios.js';
import { LruCache } from '../stats/lru-cache.js';
import { canonicalText, type ResultCache } from './cache/result-cache.js';
import { StoredFights } from './cache/stored-fights.js';
import type { FightCounter } from './fight-counter.js';
import type { Conclusion, FightSource, Simulator } from './simulator.js';
import { type BatchResult, Tallies, type TallyOptions } from './tally/tallies.js';
import { needsTraining, withPlans } from './training/plan.js';
import { TRAINING_STREAM } from './training/score.js';
import { Trainer, type TrainingBackend } from './training/trainer.js';
import type { WorkerJob, WorkerResults } from './worker.js';

/** Until speed is measured, a batch is sized by assuming this rate, and that every fight lasts until it times out. */
const ASSUMED_TURNS_PER_MS = 6000;
const MIN_BATCH_MILLISECONDS = 10;
/** Training is deterministic, so an encounter that has been evicted is only trained again. */
const MAX_CACHED_TRAINERS = 256;
/** The multiples of this number have fractional parts that are spread evenly, however few of them are taken. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** A series is all the batches that are played into one `Tallies`, over any number of calls to `extend`. */
interface Series {
  /** Ids are unique across all simulators, because those that play on this thread share their games. */
  readonly id: number;
  /** Resolves to the trained encounter once all the fights asked for so far are merged. */
  ready: Promise<Encounter>;
  /** The measured speed of one worker. */
  fightsPerMs?: number;
  stored?: StoredFights;
  isTraining?: boolean;
}

const seriesByTallies = new WeakMap<Tallies, Series>();
let lastSeriesId = 0;

/**
 * Splits fights into batches, hands them to workers as they become free, and merges the results. Batch sizes adapt to
 * the measured speed (guided self-scheduling), and never affect the tallies. A subclass supplies the workers.
 */
export abstract class ParallelSimulator implements Simulator {
  progress: FightCounter | null = null;
  cache: ResultCache | undefined;
  /** Has a bit for each `SpaceLimit` that has held somebody back, in any fight but those of training. */
  limitsMet = 0;
  /** Training depends only on the encounter, so its result is cached by the encounter's JSON. */
  private readonly trainers = new LruCache<string, Promise<Trainer>>(MAX_CACHED_TRAINERS);

  /**
   * The default batch is long enough that sending and merging it is cheap, and short enough for smooth progress.
   * Once `abortSignal` aborts, no more jobs are sent, and every call that needs one rejects with the signal's reason.
   */
  constructor(
    readonly workers: number,
    private readonly batchMilliseconds = 300,
    private readonly abortSignal?: AbortSignal,
  ) {}

  protected abstract send<J extends WorkerJob>(job: J): Promise<WorkerResults[J['kind']]>;

  expectFights(fights: number): void {
    this.progress?.expect(fights);
  }

  async simulate({ encounter, seed }: FightSource, runs: number, options?: TallyOptions): Promise<Tallies> {
    return this.extend(new Tallies(encounter, seed, options), runs);
  }

  async extend(tallies: Tallies, runs: number): Promise<Tallies> {
    const series = seriesByTallies.get(tallies) ?? this.newSeries(tallies.encounter);
    seriesByTallies.set(tallies, series);
    series.ready = series.ready.then(async (encounter) => {
      await this.play(tallies, runs, encounter, series);
      return encounter;
    });
    await series.ready;
    return tallies;
  }

  async train(encounter: Encounter): Promise<Trainer> {
    const key = canonicalText(encounter);
    try {
      return await this.trainers.getOrCreate(key, () => new Trainer(this.backend, encounter).run());
    } catch (error) {
      this.trainers.delete(key);
      throw error;
    }
  }

  async trained(encounter: Encounter): Promise<Encounter> {
    return needsTraining(encounter) ? withPlans(encounter, (await this.train(encounter)).plans) : encounter;
  }

  async remember<Value>(question: unknown, search: () => Promise<Conclusion<Value>>): Promise<Value> {
    this.abortSignal?.throwIfAborted();
    const { cache } = this;
    if (cache === undefined) return (await search()).value;
    const key = cache.keyOf(question);
    const stored = cache.read(key) as Conclusion<Value> | undefined;
    if (stored === undefined) {
      const conclusion = await search();
      cache.write(key, conclusion);
      return conclusion.value;
    }
    this.limitsMet |= stored.limitsMet;
    this.progress?.plan(stored.fights);
    this.progress?.advance(stored.fights, { isCached: true });
    return stored.value;
  }

  async map<T, R>(items: readonly T[], work: (item: T, index: number) => Promise<R>): Promise<R[]> {
    const results: R[] = [];
    await this.runInLanes(items.entries(), async ([index, item]) => {
      results[index] = await work(item, index);
    });
    return results;
  }

  async mapJob<T, R>(items: readonly T[], work: (item: T, index: number) => Promise<R>): Promise<R[]> {
    const reestimate = this.progress?.startJob();
    // Lists are often sorted by size, so the items are taken in a scattered order, in which the first few are typical.
    const order = [...items.keys()].sort((a, b) => ((a * GOLDEN_RATIO) % 1) - ((b * GOLDEN_RATIO) % 1));
    const results: R[] = [];
    let started = 0;
    let finished = 0;
    await this.runInLanes(order.values(), async (index) => {
      started++;
      results[index] = await work(items[index], index);
      finished++;
      // The items that are under way count as half done.
      reestimate?.((started + finished) / 2 / items.length);
    });
    return results;
  }

  /** The trainer's encounters already have their plans, so simulating them does not start another training. */
  private readonly backend: TrainingBackend = {
    evaluate: (encounter, fights, offset) => {
      const first = TRAINING_STREAM.first + offset;
      const tallies = new Tallies(encounter, TRAINING_STREAM.seed, { counters: false, first });
      seriesByTallies.set(tallies, { ...this.newSeries(encounter), isTraining: true });
      return this.extend(tallies, fights);
    },
    estimateGradient: (request) => this.runTrainingJob({ kind: 'gradient', request }, 2 * request.pairs),
    learnPolicyTable: (request) => this.runTrainingJob({ kind: 'learn', request }, request.fights),
  };

  private newSeries(encounter: Encounter): Series {
    return { id: ++lastSeriesId, ready: this.trained(encounter) };
  }

  private play(tallies: Tallies, runs: number, encounter: Encounter, series: Series): Promise<void> {
    const { seed, width, curves } = tallies;
    this.abortSignal?.throwIfAborted();
    this.progress?.plan(Math.max(0, runs - tallies.runs));
    series.stored ??= this.cache && new StoredFights(this.cache, tallies, encounter);
    const { stored } = series;
    for (let segment = stored?.nextSegment(runs); segment !== undefined; segment = stored?.nextSegment(runs)) {
      this.merge(tallies, series, segment);
      this.progress?.advance(segment.count, { isCached: true });
    }
    const record = stored?.recorder(runs);
    return this.runInLanes(this.batches(tallies, runs, series), async ({ first, count }) => {
      const request = { encounter, seed, first, count, curves: curves !== null, width, seriesId: series.id };
      const batch = await this.runJob({ kind: 'play', request }, count);
      this.merge(tallies, series, batch);
      record?.(batch);
      series.fightsPerMs = count / Math.max(1, batch.milliseconds);
    });
  }

  private merge(tallies: Tallies, { isTraining }: Series, batch: BatchResult): void {
    tallies.merge(batch);
    // No reported figure comes from training, and a remembered search skips it.
    if (!isTraining) this.limitsMet |= tallies.limitsMet;
  }

  /** Training is deterministic, so caching each of its jobs caches the whole, and lets it resume part of the way. */
  private runTrainingJob<J extends WorkerJob>(job: J, fights: number): Promise<WorkerResults[J['kind']]> {
    return this.remember(job, async () => {
      this.progress?.plan(fights);
      return { value: await this.runJob(job, fights), fights, limitsMet: 0 };
    });
  }

  private async runJob<J extends WorkerJob>(job: J, fights: number): Promise<WorkerResults[J['kind']]> {
    this.abortSignal?.throwIfAborted();
    // An abort may stop the worker, and its reason then replaces the worker's error.
    const result = await this.send(job).finally(() => this.abortSignal?.throwIfAborted());
    this.progress?.advance(fights);
    return result;
  }

  /**
   * Works through `tasks` in several concurrent loops, called lanes, and starts no more after a failure. There is one
   * more lane than there are workers, so that a batch is always queued while another is being merged.
   */
  private async runInLanes<Task>(tasks: Iterator<Task>, work: (task: Task) => Promise<void>): Promise<void> {
    let hasFailed = false;
    const runLane = async (): Promise<void> => {
      try {
        for (let task = tasks.next(); !task.done && !hasFailed; task = tasks.next()) await work(task.value);
      } catch (error) {
        hasFailed = true;
        throw error;
      }
    };
    await Promise.all(Array.from({ length: this.workers + 1 }, runLane));
  }

  /** Yields the fights that are still to play. Each batch is sized only when a lane asks for it. */
  private *batches(tallies: Tallies, runs: number, series: Series) {
    const end = tallies.first + runs;
    let first = tallies.first + tallies.runs;
    while (first < end) {
      const count = Math.min(end - first, this.batchSize(tallies.encounter, series, end - first));
      yield { first, count };
      first += count;
    }
  }

  private batchSize(encounter: Encounter, { fightsPerMs }: Series, remaining: number): number {
    if (fightsPerMs === undefined) {
      const combatants = headcount(allSidesOf(encounter).flatMap(({ members }) => members));
      const maxTurns = Math.max(1, combatants) * encounter.maxRounds;
      return Math.ceil((ASSUMED_TURNS_PER_MS * this.batchMilliseconds) / maxTurns);
    }
    const fullBatch = fightsPerMs * this.batchMilliseconds;
    // Batches shrink towards the end, so that no worker is left to finish alone.
    const fairShare = Math.max(remaining / this.workers, fightsPerMs * MIN_BATCH_MILLISECONDS, BLOCK_COUNT);
    return Math.ceil(Math.min(fullBatch, fairShare));
  }
}
