import { WideSums } from './wide-sums.js';

/** Values below this have a bucket each. Above, every doubling has 64, whose middles are within 0.8%. */
const EXACT_BELOW = 512;
const PER_DOUBLING = 64;

function bucketOf(value: number): number {
  let doublings = 0;
  let width = EXACT_BELOW / PER_DOUBLING;
  for (; value >= width * PER_DOUBLING * 2; width *= 2) doublings++;
  return EXACT_BELOW + (doublings - 1) * PER_DOUBLING + Math.floor(value / width);
}

function bucketStart(bucket: number): number {
  if (bucket < EXACT_BELOW) return bucket;
  const past = bucket - EXACT_BELOW;
  return (EXACT_BELOW / PER_DOUBLING) * 2 ** Math.floor(past / PER_DOUBLING) * (PER_DOUBLING + (past % PER_DOUBLING));
}

/** The value that stands for a bucket. */
export const bucketValue = (bucket: number): number => Math.floor((bucketStart(bucket) + bucketStart(bucket + 1)) / 2);

/** Many histograms of whole numbers as plain data, one a row. */
export interface HistogramData {
  width: number;
  counts: Int32Array;
  /** By row, how far the values lay above their buckets' starts: this keeps means exact. */
  excess: Float64Array;
}

function widen(data: Pick<HistogramData, 'width' | 'counts'>, width: number): void {
  const rows = data.counts.length / data.width;
  const counts = new Int32Array(rows * width);
  for (let row = 0; row < rows; row++) {
    counts.set(data.counts.subarray(row * data.width, (row + 1) * data.width), row * width);
  }
  data.counts = counts;
  data.width = width;
}

const FIRST_WIDTH = 32;

/** Counts values as fights are played. */
export class HistogramCounter implements HistogramData {
  width = FIRST_WIDTH;
  counts: Int32Array;
  readonly excess: Float64Array;
  private direct = FIRST_WIDTH;

  constructor(rows: number) {
    this.counts = new Int32Array(rows * FIRST_WIDTH);
    this.excess = new Float64Array(rows);
  }

  /** Hands over what has been counted, and starts afresh. */
  take(): HistogramData {
    const counted = { width: this.width, counts: this.counts.slice(), excess: this.excess.slice() };
    this.counts.fill(0);
    this.excess.fill(0);
    return counted;
  }

  /** A value for each of three rows, from `row` on. */
  addThree(row: number, first: number, second: number, third: number): void {
    const { counts, width, direct } = this;
    if (first < direct && second < direct && third < direct) {
      const at = row * width;
      counts[at + (first | 0)]++;
      counts[at + width + (second | 0)]++;
      counts[at + width + width + (third | 0)]++;
      return;
    }
    this.add(row, first);
    this.add(row + 1, second);
    this.add(row + 2, third);
  }

  add(row: number, value: number): void {
    const bucket = value < EXACT_BELOW ? value : bucketOf(value);
    if (bucket >= this.width) widen(this, Math.ceil((bucket + 1) * 1.25));
    this.direct = Math.min(this.width, EXACT_BELOW);
    this.counts[row * this.width + bucket]++;
    this.excess[row] += value - bucketStart(bucket);
  }
}

/** The histograms of all batches, merged. */
export class Histograms {
  width = FIRST_WIDTH;
  counts: Int32Array;
  private readonly excess: WideSums;

  constructor(rows: number) {
    this.counts = new Int32Array(rows * FIRST_WIDTH);
    this.excess = new WideSums(rows);
  }

  /** Only the first `rows` of the batch need looking at. */
  merge(batch: HistogramData, rows = batch.excess.length): void {
    if (batch.width > this.width) widen(this, batch.width);
    for (let row = 0; row < rows; row++) {
      for (let bucket = 0; bucket < batch.width; bucket++) {
        this.counts[row * this.width + bucket] += batch.counts[row * batch.width + bucket];
      }
    }
    this.excess.addAll(batch.excess);
  }

  /** Adds a row's counts to `buckets`, and returns the sum of its values. */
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

/** The first index at which the weights reach `share` of their total. */
export function quantileIndex(weights: ArrayLike<number>, share: number): number {
  let total = 0;
  for (let index = 0; index < weights.length; index++) total += weights[index];
  let reached = 0;
  let last = 0;
  for (let index = 0; index < weights.length; index++) {
    if (weights[index] === 0) continue;
    reached += weights[index];
    last = index;
    if (reached >= share * total * (1 - 1e-12)) break;
  }
  return last;
}
