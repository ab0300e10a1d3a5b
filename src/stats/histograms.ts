/**
 * Mergeable histograms of non-negative integers, with log-linear buckets as in HdrHistogram. Each value below 512 has
 * its own bucket. Above that, each doubling has 64 sub-buckets, whose midpoints are within 0.8% of their values.
 */

import { WideSums } from './wide-sums.js';

const EXACT_BELOW = 512;
const SUB_BUCKETS = 64;

/** Returns the bucket of a value that is too large to have a bucket of its own. */
function bucketOf(value: number): number {
  let doublings = 0;
  let span = EXACT_BELOW / SUB_BUCKETS;
  for (; value >= span * SUB_BUCKETS * 2; span *= 2) doublings++;
  const subBucket = Math.floor(value / span) - SUB_BUCKETS;
  return EXACT_BELOW + doublings * SUB_BUCKETS + subBucket;
}

/** Returns the lowest value in a bucket. */
function bucketStart(bucket: number): number {
  if (bucket < EXACT_BELOW) return bucket;
  const offset = bucket - EXACT_BELOW;
  return (EXACT_BELOW / SUB_BUCKETS) * 2 ** Math.floor(offset / SUB_BUCKETS) * (SUB_BUCKETS + (offset % SUB_BUCKETS));
}

/** Returns the bucket's midpoint, which represents all the values in it. */
export const bucketValue = (bucket: number): number => Math.floor((bucketStart(bucket) + bucketStart(bucket + 1)) / 2);

/** A table of histograms, one per row, as plain data that a worker can send. */
export interface HistogramData {
  /** The number of buckets in each row of `counts`. */
  width: number;
  counts: Int32Array;
  /** For each row, the sum of how far its values lie above the starts of their buckets. This keeps means exact. */
  excess: Float64Array;
}

/** Gives every row `width` buckets, and keeps its counts. */
function widen(data: Pick<HistogramData, 'width' | 'counts'>, width: number): void {
  const rows = data.counts.length / data.width;
  const counts = new Int32Array(rows * width);
  for (let row = 0; row < rows; row++) {
    counts.set(data.counts.subarray(row * data.width, (row + 1) * data.width), row * width);
  }
  data.counts = counts;
  data.width = width;
}

const INITIAL_WIDTH = 32;

/** Builds the histograms of one batch while its fights are played. */
export class HistogramCounter implements HistogramData {
  width = INITIAL_WIDTH;
  counts: Int32Array;
  readonly excess: Float64Array;
  /** A value below this is its own bucket number, and fits within the current width. */
  private fastPathLimit = INITIAL_WIDTH;

  constructor(rows: number) {
    this.counts = new Int32Array(rows * INITIAL_WIDTH);
    this.excess = new Float64Array(rows);
  }

  /** Returns a copy of the counts, and resets them to zero. */
  flush(): HistogramData {
    const counted = { width: this.width, counts: this.counts.slice(), excess: this.excess.slice() };
    this.counts.fill(0);
    this.excess.fill(0);
    return counted;
  }

  /** Adds one value to each of three consecutive rows. This is faster than three calls to `add`. */
  addThree(row: number, first: number, second: number, third: number): void {
    const { counts, width, fastPathLimit } = this;
    if (first < fastPathLimit && second < fastPathLimit && third < fastPathLimit) {
      const start = row * width;
      counts[start + (first | 0)]++;
      counts[start + width + (second | 0)]++;
      counts[start + width + width + (third | 0)]++;
      return;
    }
    this.add(row, first);
    this.add(row + 1, second);
    this.add(row + 2, third);
  }

  add(row: number, value: number): void {
    const bucket = value < EXACT_BELOW ? value : bucketOf(value);
    if (bucket >= this.width) widen(this, Math.ceil((bucket + 1) * 1.25));
    this.fastPathLimit = Math.min(this.width, EXACT_BELOW);
    this.counts[row * this.width + bucket]++;
    this.excess[row] += value - bucketStart(bucket);
  }
}

/** Accumulates the histograms of all batches. */
export class MergedHistograms {
  width = INITIAL_WIDTH;
  counts: Int32Array;
  private readonly excess: WideSums;

  constructor(rows: number) {
    this.counts = new Int32Array(rows * INITIAL_WIDTH);
    this.excess = new WideSums(rows);
  }

  /** Adds a batch's counts. Pass `rows` to skip the later rows when they are known to be empty. */
  merge(batch: HistogramData, rows = batch.excess.length): void {
    if (batch.width > this.width) widen(this, batch.width);
    for (let row = 0; row < rows; row++) {
      for (let bucket = 0; bucket < batch.width; bucket++) {
        this.counts[row * this.width + bucket] += batch.counts[row * batch.width + bucket];
      }
    }
    this.excess.addAll(batch.excess);
  }

  toData(): HistogramData {
    const { width, counts } = this;
    return {
      width,
      counts,
      excess: Float64Array.from({ length: counts.length / width }, (_, row) => this.excess.at(row)),
    };
  }

  /** Adds a row's counts to `buckets`, which must be `width` long, and returns the sum of its values. */
  addRowTo(row: number, buckets: Float64Array): number {
    let sum = this.excess.at(row);
    for (let bucket = 0; bucket < this.width; bucket++) {
      const count = this.counts[row * this.width + bucket];
      if (count === 0) continue;
      buckets[bucket] += count;
      sum += count * bucketStart(bucket);
    }
    return sum;
  }
}

/** Returns the first index with non-zero weight at which the cumulative weight reaches `fraction` of the total. */
export function quantileIndex(weights: ArrayLike<number>, fraction: number): number {
  let total = 0;
  for (let index = 0; index < weights.length; index++) total += weights[index];
  let cumulative = 0;
  let last = 0;
  for (let index = 0; index < weights.length; index++) {
    if (weights[index] === 0) continue;
    cumulative += weights[index];
    last = index;
    // The tolerance allows for rounding when the weights are probabilities.
    if (cumulative >= fraction * total * (1 - 1e-12)) break;
  }
  return last;
}
