import { FightCounter } from '../simulate/fight-counter.js';
import { WorkerPool } from '../simulate/pool.js';
import type { Simulator } from '../simulate/simulator.js';
import type { RunOptions } from './types.js';

/** Runs an analysis on threads of its own, which have stopped by the time that the promise settles. */
export async function withPool<T>(
  { workers, cache, signal, onProgress }: RunOptions,
  analyse: (simulator: Simulator) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const pool = new WorkerPool(workers, { signal, usesCache: cache });
  let done = 0;
  pool.progress = new FightCounter((progress) => {
    done = progress.done;
    onProgress?.({ done, total: progress.total });
  });
  try {
    const analysis = await analyse(pool);
    signal?.throwIfAborted();
    // The total so far was an estimate, so a last report makes it exact.
    onProgress?.({ done, total: done });
    return analysis;
  } finally {
    pool.progress = null;
    await pool.close();
  }
}
