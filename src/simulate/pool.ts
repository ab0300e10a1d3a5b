import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Piscina } from 'piscina';
import type { Encounter } from '../scenario/encounter.js';
import { DiskCache, defaultCacheFolder } from './cache/disk-cache.js';
import { hasMovement } from './game/has-movement.js';
import { ParallelSimulator } from './parallel-simulator.js';
import type { WorkerJob, WorkerResults } from './worker.js';

/** From about this many fights, the faster code repays the extra time that V8 takes to compile it. */
const MIN_FIGHTS_TO_OPTIMISE = 1_000_000;
/** The rules are many small functions, and V8's default inlining budget runs out halfway through a turn. */
const INLINE_TURN_FLAGS = ['--max-inlined-bytecode-size-cumulative=2500'];
/**
 * These flags inline nearly a whole fight into one function. That suits only a run of a single encounter, and one with
 * no movement, since the AI's code for moving is too large.
 */
const INLINE_FIGHT_FLAGS = [
  '--max-inlined-bytecode-size=900',
  '--max-inlined-bytecode-size-cumulative=16000',
  '--max-inlined-bytecode-size-absolute=16000',
  '--min-inlining-frequency=0.9',
];
/** By default a heap may grow to four times what is in use, and a long job makes enough garbage to fill that. */
const SMALL_HEAP_FLAG = '--heap-growing-percent=25';
/** This relative path works both from this module and from the command's bundle. */
const WORKER_URL = new URL('../simulate/worker.bundle.js', import.meta.url).href;
/** The build writes a hash of the command's code here. */
const BUILD_ID_URL = new URL('../build-id.txt', import.meta.url);

export interface WorkerPoolOptions {
  /** Aborting stops the workers at once, and rejects all unfinished and later calls with the signal's reason. */
  signal?: AbortSignal;
  /** Lets `expectFights` call `optimiseFor`. V8's flags affect the whole process, so the library leaves this off. */
  tunesV8?: boolean;
  /** True to read and write the result cache on disk. */
  usesCache?: boolean;
  /** The URL of the workers' module. */
  filename?: string;
}

/** A simulator that plays fights on Node's worker threads. */
export class WorkerPool extends ParallelSimulator {
  /** Called when the next job is sent to a worker, and then forgotten. */
  onNextJob: (() => void) | undefined;
  private readonly threads: Piscina;
  /** Aborts when the pool closes, so that a long-lived signal does not keep the pool in memory. */
  private readonly closed = new AbortController();
  private failure: Error | null = null;
  private stopped: Promise<void> | undefined;

  constructor(
    workers = availableParallelism(),
    private readonly options: WorkerPoolOptions = {},
  ) {
    super(workers, undefined, options.signal);
    const { signal, usesCache, filename = WORKER_URL } = options;
    this.threads = new Piscina({ filename, minThreads: workers, maxThreads: workers, recordTiming: false });
    if (usesCache)
      this.cache = new DiskCache(
        defaultCacheFolder(),
        [new URL(filename), BUILD_ID_URL].map((url) => readFileSync(url)),
      );
    this.threads.on('error', (error: Error) => {
      this.failure = error;
    });
    signal?.addEventListener('abort', () => void this.close(), { signal: this.closed.signal });
  }

  override expectFights(fights: number, onlyEncounter?: Encounter): void {
    super.expectFights(fights);
    if (this.options.tunesV8) this.optimiseFor(fights, onlyEncounter);
  }

  /** Tunes V8 for a long job, if enough fights are coming. `fights` is the total that this pool will play. */
  optimiseFor(fights: number, onlyEncounter?: Encounter): void {
    if (fights < MIN_FIGHTS_TO_OPTIMISE) return;
    const flags = onlyEncounter && !hasMovement(onlyEncounter) ? INLINE_FIGHT_FLAGS : INLINE_TURN_FLAGS;
    for (const flag of [...flags, SMALL_HEAP_FLAG]) setFlagsFromString(flag);
  }

  close(): Promise<void> {
    this.closed.abort();
    this.stopped ??= this.threads.destroy();
    return this.stopped;
  }

  protected send<J extends WorkerJob>(job: J): Promise<WorkerResults[J['kind']]> {
    this.onNextJob?.();
    this.onNextJob = undefined;
    return this.failure ? Promise.reject(this.failure) : this.threads.run(job);
  }
}
