/** The counts that a worker returns for a batch of fights, and the tallies that batches are merged into. */

import { OUTCOME_COUNT, Outcome } from '../../engine/fight.js';
import type { SpaceLimit } from '../../engine/rules/space-limits.js';
import type { Encounter } from '../../scenario/encounter.js';
import { BLOCK_COUNT, totalOf } from '../../stats/block-ratios.js';
import { type HistogramData, MergedHistograms } from '../../stats/histograms.js';
import { WideSums } from '../../stats/wide-sums.js';
import { curveRowCount } from './curves.js';
import { countersStart, emptyLengths, limitsIn, maxRunRounds, Sum, sumsWidth } from './sum-layout.js';

/** The highest-scoring fight so far. Ties go to the lowest fight number, so the order of batches does not matter. */
export interface NotableFight {
  score: number;
  /** The fight's number, or 0 if there is none yet. */
  fight: number;
}

export const noNotableFight = (): NotableFight => ({ score: Number.NEGATIVE_INFINITY, fight: 0 });

export function keepIfBetter(best: NotableFight, score: number, fight: number): void {
  if (score < best.score || (score === best.score && fight > best.fight)) return;
  best.score = score;
  best.fight = fight;
}

export interface BatchResult {
  /** The number of the batch's first fight. */
  first: number;
  count: number;
  /** One row of sums for each block that the batch touches, starting with the block of its first fight. */
  sums: Float64Array;
  /** The number of fights with each length and outcome, and the lowest fight number of each. See `lengthIndex`. */
  lengths: Float64Array;
  firstFightOfLength: Float64Array;
  /** The fight that was won with the smallest fraction of the winner's HP left. */
  closest: NotableFight;
  /** The party's worst fight: by deaths, then by members downed, then by the HP left on each side. */
  worst: NotableFight;
  curves: HistogramData | null;
}

/** The totals from which an encounter's metrics are computed, whether it was sampled or solved exactly. */
export interface Totals {
  readonly encounter: Encounter;
  /** The weight of the runs with each length and outcome, indexed by `lengthIndex`. */
  readonly lengths: Float64Array;
  /** Returns the sum of the given cells in each block. `sum-layout.ts` gives the cells' indexes. */
  blocks(...cells: number[]): Float64Array;
}

export interface TallyOptions {
  /** If true, histograms of damage and HP are kept for each round. The default is false. */
  curves?: boolean;
  /** If false, combatants' counters are dropped. In short runs, sending them costs more than playing the fights. */
  counters?: boolean;
  /** The number of the first fight. The default is 1. */
  first?: number;
}

/** The merged counts of a range of consecutive fights. Memory use does not depend on the number of fights. */
export class Tallies implements Totals {
  runs = 0;
  /** Has a bit for each `SpaceLimit` that has held somebody back. */
  limitsMet = 0;
  readonly first: number;
  readonly lengths: Float64Array;
  /** The lowest fight number with each length and outcome, or infinity if there is none. Indexed by `lengthIndex`. */
  readonly firstFightOfLength: Float64Array;
  readonly closest = noNotableFight();
  readonly worst = noNotableFight();
  readonly curves: MergedHistograms | null;
  /** The number of sums kept for each block. */
  readonly width: number;
  private readonly sums: WideSums;

  constructor(
    readonly encounter: Encounter,
    readonly seed: number,
    { curves = false, counters = true, first = 1 }: TallyOptions = {},
  ) {
    this.first = first;
    this.width = counters ? sumsWidth(encounter) : countersStart(encounter);
    this.sums = new WideSums(BLOCK_COUNT * this.width);
    this.lengths = emptyLengths(maxRunRounds(encounter));
    this.firstFightOfLength = new Float64Array(this.lengths.length).fill(Number.POSITIVE_INFINITY);
    this.curves =
      curves && encounter.kind === 'fight' ? new MergedHistograms(curveRowCount(encounter.maxRounds)) : null;
  }

  /** The fraction of the fights that the first side won. */
  get winRate(): number {
    return this.rateOf(Outcome.FirstWins);
  }

  get timeoutRate(): number {
    return this.rateOf(Outcome.Timeout);
  }

  /** Counts the runs in which this limit held somebody back. */
  runsHeldBack(limit: SpaceLimit): number {
    return totalOf(this.blocks(Sum.HeldBack + limit));
  }

  rateOf(outcome: Outcome): number {
    return totalOf(this.blocks(Sum.Outcomes + outcome)) / this.runs;
  }

  merge(batch: BatchResult): void {
    const { width } = this;
    for (let row = 0; row * width < batch.sums.length; row++) {
      const block = (batch.first + row) % BLOCK_COUNT;
      this.sums.addAll(batch.sums.subarray(row * width, (row + 1) * width), block * width);
    }
    this.runs += batch.count;
    this.limitsMet |= limitsIn(batch.sums, width);
    batch.lengths.forEach((fights, index) => {
      this.lengths[index] += fights;
      this.firstFightOfLength[index] = Math.min(this.firstFightOfLength[index], batch.firstFightOfLength[index]);
    });
    keepIfBetter(this.closest, batch.closest.score, batch.closest.fight);
    keepIfBetter(this.worst, batch.worst.score, batch.worst.fight);
    const mostRounds = Math.floor(batch.lengths.findLastIndex((fights) => fights > 0) / OUTCOME_COUNT);
    if (batch.curves) this.curves?.merge(batch.curves, curveRowCount(mostRounds));
  }

  /** Returns empty tallies of the same kind, for the fights from `first`. */
  emptyFrom(first: number): Tallies {
    const { encounter, seed, curves, width } = this;
    return new Tallies(encounter, seed, { first, curves: curves !== null, counters: width === sumsWidth(encounter) });
  }

  /** Returns all of the counts as one batch. Its sums are exact only below 2^53, as those of any batch are. */
  toBatch(): BatchResult {
    const { first, runs: count, width, lengths, firstFightOfLength, closest, worst } = this;
    const sums = new Float64Array(Math.min(count, BLOCK_COUNT) * width);
    const start = (first % BLOCK_COUNT) * width;
    for (let cell = 0; cell < sums.length; cell++) sums[cell] = this.sums.at((start + cell) % (BLOCK_COUNT * width));
    return { first, count, sums, lengths, firstFightOfLength, closest, worst, curves: this.curves?.toData() ?? null };
  }

  blocks(...cells: number[]): Float64Array {
    // A cell past the width would read the next block's sums, and give a plausible wrong number.
    if (cells.some((cell) => cell >= this.width))
      throw new RangeError('This tally did not keep the counters asked for.');
    const blocks = new Float64Array(BLOCK_COUNT);
    for (let block = 0; block < BLOCK_COUNT; block++)
      for (const cell of cells) blocks[block] += this.sums.at(block * this.width + cell);
    return blocks;
  }
}
