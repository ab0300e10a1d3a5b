import type { Job, Results } from '../../simulate/worker.js';
import { Workers } from '../../simulate/workers.js';

const MOST_THREADS = 8;
/** Short, so that a newer change need not wait. */
const BATCH_MILLISECONDS = 40;
/** A job that is no longer wanted may take this long to finish, which spares a warm thread. */
const GRACE_MILLISECONDS = 150;
/** A thread that is killed says nothing, so one that is silent for this long is taken for dead. */
const PATIENCE_MILLISECONDS = { play: 8000, drill: 120_000 };

/** The browser's Web Workers. Each is started when there is first a job for it. */
export class Threads {
  readonly size = Math.min(MOST_THREADS, navigator.hardwareConcurrency || 2);
  private readonly idle: Worker[] = [];
  private readonly waiting: (() => void)[] = [];
  private busy = 0;
  private readonly script: string;

  constructor(code: string) {
    this.script = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  }

  /** A pool whose work ends with `signal`. */
  pool(signal: AbortSignal): Workers {
    return new Errand(this, signal);
  }

  /** After one has died, the others are not trusted. */
  retire(): void {
    for (const worker of this.idle.splice(0)) worker.terminate();
  }

  async run<J extends Job>(job: J, signal: AbortSignal): Promise<Results[J['job']]> {
    if (this.busy < this.size) this.busy++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      signal.throwIfAborted();
      const result = await this.ask<Results[J['job']]>(job, signal);
      signal.throwIfAborted();
      return result;
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.busy--;
    }
  }

  private async ask<R>(job: Job, signal: AbortSignal): Promise<R> {
    const worker = this.idle.pop() ?? new Worker(this.script);
    const timers: ReturnType<typeof setTimeout>[] = [];
    let giveUp = (): void => {};
    try {
      const result = await new Promise<R>((resolve, reject) => {
        const die = (event?: Event): void => {
          event?.preventDefault();
          reject(new Error('A worker stopped before its fights were played.'));
        };
        Object.assign(worker, {
          onmessage: ({ data }: MessageEvent<R>) => resolve(data),
          onerror: die,
          onmessageerror: die,
        });
        giveUp = () => void timers.push(setTimeout(() => reject(signal.reason), GRACE_MILLISECONDS));
        signal.addEventListener('abort', giveUp);
        timers.push(setTimeout(die, PATIENCE_MILLISECONDS[job.job]));
        worker.postMessage(job);
      });
      this.idle.push(worker);
      return result;
    } catch (error) {
      worker.terminate();
      throw error;
    } finally {
      signal.removeEventListener('abort', giveUp);
      timers.forEach(clearTimeout);
    }
  }
}

class Errand extends Workers {
  constructor(
    private readonly threads: Threads,
    private readonly signal: AbortSignal,
  ) {
    super(threads.size, BATCH_MILLISECONDS);
  }

  protected send<J extends Job>(job: J): Promise<Results[J['job']]> {
    return this.threads.run(job, this.signal);
  }
}
