/**
 * Stores the tallies of one encounter's fights as segments, which are ranges of consecutive fights. An entry lists the
 * segments that start at one fight, so a sample is rebuilt by following a chain of them. A longer run extends the chain
 * of a shorter one, and an interrupted run leaves a chain that ends where it stopped.
 */

import type { Encounter } from '../../scenario/encounter.js';
import type { BatchResult, Tallies } from '../tally/tallies.js';
import type { ResultCache } from './result-cache.js';

/** Samples of different sizes give segments with the same start. An entry keeps this many of the latest. */
const MAX_SEGMENTS_PER_ENTRY = 6;
/** A segment is stored after this long or, so that a long run has few of them, after this fraction of its time so far. */
const MIN_SEGMENT_MILLISECONDS = 1000;
const SEGMENT_FRACTION = 1 / 50;

export class StoredFights {
  private readonly seriesKey: string;

  /** `encounter` is the one that is played for these tallies, with any trained plans. */
  constructor(
    private readonly cache: ResultCache,
    private readonly tallies: Tallies,
    encounter: Encounter,
  ) {
    const { seed, width, curves } = tallies;
    this.seriesKey = cache.keyOf({ encounter, seed, width, curves: curves !== null });
  }

  /** Returns the longest stored segment that continues the tallies without taking them past `runs`. */
  nextSegment(runs: number): BatchResult | undefined {
    const { tallies } = this;
    const wanted = runs - tallies.runs;
    if (wanted <= 0) return undefined;
    const fitting = this.segmentsAt(tallies.first + tallies.runs).filter(({ count }) => count <= wanted);
    return fitting.sort((a, b) => b.count - a.count).at(0);
  }

  /** Returns a function to call with each batch that takes the tallies up to `runs`, in any order. */
  recorder(runs: number): (batch: BatchResult) => void {
    const end = this.tallies.first + runs;
    let next = this.tallies.first + this.tallies.runs;
    let segment: Tallies | undefined;
    const earlyBatches = new Map<number, BatchResult>();
    const startedAt = performance.now();
    let storedAt = startedAt;
    return (arrived) => {
      earlyBatches.set(arrived.first, arrived);
      for (let batch = earlyBatches.get(next); batch !== undefined; batch = earlyBatches.get(next)) {
        earlyBatches.delete(next);
        segment ??= this.tallies.emptyFrom(next);
        segment.merge(batch);
        next += batch.count;
      }
      const now = performance.now();
      const isDue = now - storedAt >= Math.max(MIN_SEGMENT_MILLISECONDS, SEGMENT_FRACTION * (now - startedAt));
      if (segment === undefined || !(isDue || next === end)) return;
      this.store(segment.toBatch());
      segment = undefined;
      storedAt = now;
    };
  }

  private keyAt(first: number): string {
    return this.cache.keyOf([this.seriesKey, first]);
  }

  private segmentsAt(first: number): BatchResult[] {
    return (this.cache.read(this.keyAt(first)) as BatchResult[] | undefined) ?? [];
  }

  private store(segment: BatchResult): void {
    const others = this.segmentsAt(segment.first).filter(({ count }) => count !== segment.count);
    this.cache.write(this.keyAt(segment.first), [segment, ...others].slice(0, MAX_SEGMENTS_PER_ENTRY));
  }
}
