import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { Piscina } from 'piscina';
import type { Job, Results } from './worker.js';
import { Workers } from './workers.js';

/** From about here on, faster code repays the time that it takes to compile. */
const LONG_RUN = 1_000_000;
/** The rules are many small functions. V8's usual budget for inlining them runs out half-way through a turn. */
const INLINE_A_TURN = ['--max-inlined-bytecode-size-cumulative=2500'];
/** All that happens about once a fight or more becomes one function, which V8 fits to the one game that it has seen. */
const INLINE_A_FIGHT = [
  '--max-inlined-bytecode-size=900',
  '--max-inlined-bytecode-size-cumulative=16000',
  '--max-inlined-bytecode-size-absolute=16000',
  '--min-inlining-frequency=0.9',
];
/** The path is the same from this module and from the command's bundle. */
const WORKER = new URL('../simulate/worker.bundle.js', import.meta.url).href;

/** Node's worker threads. */
export class Pool extends Workers {
  private readonly threads: Piscina;
  private failure: Error | null = null;

  constructor(workers = availableParallelism(), filename = WORKER) {
    super(workers);
    this.threads = new Piscina({ filename, minThreads: workers, maxThreads: workers, recordTiming: false });
    this.threads.on('error', (error: Error) => {
      this.failure = error;
    });
  }

  /** Tells it that so many fights are to come, perhaps in many parts, and whether all are of one encounter. */
  expect(fights: number, areAlike = false): void {
    if (fights >= LONG_RUN) for (const flag of areAlike ? INLINE_A_FIGHT : INLINE_A_TURN) setFlagsFromString(flag);
  }

  close(): Promise<void> {
    return this.threads.destroy();
  }

  protected send<J extends Job>(job: J): Promise<Results[J['job']]> {
    return this.failure ? Promise.reject(this.failure) : this.threads.run(job);
  }
}
