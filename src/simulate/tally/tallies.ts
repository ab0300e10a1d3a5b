import { OUTCOME_COUNT, Outcome } from '../../engine/fight.js';
import type { Encounter } from '../../scenario/encounter.js';
import { BLOCK_COUNT, totalOf } from '../../stats/block-ratios.js';
import { MergedHistograms } from '../../stats/histograms.js';
import { WideSums } from '../../stats/wide-sums.js';
import type { BatchResult } from '../batch.js';
import { curveRowCount } from './curves.js';
import { keepIfBetter, noNotableFight } from './notable-fight.js';
import { countersStart, lengthIndex, maxRunRounds, Sum, sumsWidth } from './sum-layout.js';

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
    this.lengths = new Float64Array(lengthIndex(maxRunRounds(encounter) + 1, 0));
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

  rateOf(outcome: Outcome): number {
    return totalOf(this.blocks(Sum.Outcomes + outcome)) / this.runs;
  }

  merge(batch: BatchResult): void {
    const { width } = this;
    for (let row = 0; row * width < batch.sums.length; row++) {
      this.sums.addAll(
        batch.sums.subarray(row * width, (row + 1) * width),
        ((batch.first + row) % BLOCK_COUNT) * width,
      );
    }
    batch.lengths.forEach((fights, index) => {
      this.runs += fights;
      this.lengths[index] += fights;
      this.firstFightOfLength[index] = Math.min(this.firstFightOfLength[index], batch.firstFightOfLength[index]);
    });
    keepIfBetter(this.closest, batch.closest.score, batch.closest.fight);
    keepIfBetter(this.worst, batch.worst.score, batch.worst.fight);
    const longest = Math.floor(batch.lengths.findLastIndex((fights) => fights > 0) / OUTCOME_COUNT);
    if (batch.curves) this.curves?.merge(batch.curves, curveRowCount(longest));
  }

  blocks(...cells: number[]): Float64Array {
    const blocks = new Float64Array(BLOCK_COUNT);
    for (let block = 0; block < BLOCK_COUNT; block++)
      for (const cell of cells) blocks[block] += this.sums.at(block * this.width + cell);
    return blocks;
  }
}
