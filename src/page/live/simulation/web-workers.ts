import { ParallelSimulator } from '../../../simulate/parallel-simulator.js';
import type { WorkerJob, WorkerResults } from '../../../simulate/worker.js';

const MAX_THREADS = 8;
/** Batches are short, so that a new edit does not wait long for a free worker. */
const BATCH_MILLISECONDS = 40;
/** An aborted job has this long to finish before its worker is terminated, which avoids losing a warm worker. */
const ABORT_GRACE_MILLISECONDS = 150;
/** A killed worker sends no event, so one that has not answered each kind of job in this time is assumed dead. */
const TIMEOUT_MILLISECONDS = { play: 8000, gradient: 30_000, learn: 120_000 };

/** Runs jobs on the browser's Web Workers. Each worker is started when it is first needed. */
export class WebWorkers {
  readonly size = Math.min(MAX_THREADS, navigator.hardwareConcurrency || 2);
  private readonly idle: Worker[] = [];
  /** Each of these wakes a job that is waiting for a worker. */
  private readonly waiting: (() => void)[] = [];
  private busyCount = 0;
  private readonly scriptUrl: string;

  constructor(code: string) {
    this.scriptUrl = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  }

  /** Returns a pool whose jobs are rejected once `signal` aborts. */
  createPool(signal: AbortSignal): ParallelSimulator {
    return new AbortablePool(this, signal);
  }

  async run<J extends WorkerJob>(job: J, signal: AbortSignal): Promise<WorkerResults[J['kind']]> {
    if (this.busyCount < this.size) this.busyCount++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      signal.throwIfAborted();
      return await this.runOnWorker(job, signal);
    } finally {
      // The next job takes over this one's place, so the count falls only if none is waiting.
      const next = this.waiting.shift();
      if (next) next();
      else this.busyCount--;
    }
  }

  /** Rejects, and terminates the worker, if it fails, times out, or is still busy shortly after an abort. */
  private async runOnWorker<R>(job: WorkerJob, signal: AbortSignal): Promise<R> {
    const worker = this.idle.pop() ?? new Worker(this.scriptUrl);
    const timers: ReturnType<typeof setTimeout>[] = [];
    let onAbort: () => void = () => {};
    try {
      const result = await new Promise<R>((resolve, reject) => {
        const fail = (event?: Event): void => {
          event?.preventDefault();
          // Whatever stopped this worker may have stopped the idle ones too.
          for (const other of this.idle.splice(0)) other.terminate();
          reject(new Error('A worker stopped before its fights were played.'));
        };
        worker.onmessage = ({ data }: MessageEvent<R>) => resolve(data);
        worker.onerror = fail;
        worker.onmessageerror = fail;
        onAbort = () => timers.push(setTimeout(() => reject(signal.reason), ABORT_GRACE_MILLISECONDS));
        signal.addEventListener('abort', onAbort);
        timers.push(setTimeout(fail, TIMEOUT_MILLISECONDS[job.kind]));
        worker.postMessage(job);
      });
      this.idle.push(worker);
      return result;
    } catch (error) {
      worker.terminate();
      throw error;
    } finally {
      signal.removeEventListener('abort', onAbort);
      timers.forEach(clearTimeout);
    }
  }
}

/** The simulator for one run. Every run shares the same workers, so that they stay warm. */
class AbortablePool extends ParallelSimulator {
  constructor(
    private readonly webWorkers: WebWorkers,
    private readonly signal: AbortSignal,
  ) {
    super(webWorkers.size, BATCH_MILLISECONDS, signal);
  }

  protected send<J extends WorkerJob>(job: J): Promise<WorkerResults[J['kind']]> {
    return this.webWorkers.run(job, this.signal);
  }
}
