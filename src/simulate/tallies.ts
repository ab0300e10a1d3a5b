import { Outcome } from '../engine/fight.js';
import type { Encounter } from '../scenario/encounter.js';
import { BLOCKS } from '../stats/blocks.js';
import { Histograms } from '../stats/histograms.js';
import { WideSums } from '../stats/wide-sums.js';
import type { Batch } from './batch.js';
import { curveRows } from './curves.js';
import { noneNotable, offer } from './notable.js';
import { ledgerStart, lengthCell, longestRun, sumsWidth } from './sums.js';

/** What is known of an encounter, whether from sampling or from solving it. */
export interface Totals {
  readonly encounter: Encounter;
  /** By `lengthCell`. */
  readonly lengths: Float64Array;
  /** By block, the sum of the given cells. */
  blocks(...cells: number[]): Float64Array;
}

export interface TallyOptions {
  /** Whether to keep damage and HP by round. */
  curves?: boolean;
  /** Whether to keep each combatant's counters, which in short runs cost more to send than the fights to play. */
  ledger?: boolean;
  /** The number of the first fight. A later one gives fresh fights, to confirm what earlier ones suggested. */
  first?: number;
}

/** The merged counts of consecutive fights. Its size does not depend on their number. */
export class Tallies implements Totals {
  runs = 0;
  readonly first: number;
  readonly lengths: Float64Array;
  readonly firstOfLength: Float64Array;
  readonly closest = noneNotable();
  readonly worst = noneNotable();
  readonly curves: Histograms | null;
  readonly width: number;
  private readonly sums: WideSums;

  constructor(
    readonly encounter: Encounter,
    readonly seed: number,
    { curves = false, ledger = true, first = 1 }: TallyOptions = {},
  ) {
    this.first = first;
    this.width = ledger ? sumsWidth(encounter) : ledgerStart(encounter);
    this.sums = new WideSums(BLOCKS * this.width);
    this.lengths = new Float64Array(lengthCell(longestRun(encounter) + 1, 0));
    this.firstOfLength = new Float64Array(this.lengths.length).fill(Number.POSITIVE_INFINITY);
    this.curves = curves && encounter.kind === 'fight' ? new Histograms(curveRows(encounter.maxRounds)) : null;
  }

  merge(batch: Batch): void {
    const { width } = this;
    for (let row = 0; row * width < batch.sums.length; row++) {
      this.sums.addAll(batch.sums.subarray(row * width, (row + 1) * width), ((batch.first + row) % BLOCKS) * width);
    }
    batch.lengths.forEach((fights, cell) => {
      this.runs += fights;
      this.lengths[cell] += fights;
      this.firstOfLength[cell] = Math.min(this.firstOfLength[cell], batch.firstOfLength[cell]);
    });
    offer(this.closest, batch.closest.merit, batch.closest.fight);
    offer(this.worst, batch.worst.merit, batch.worst.fight);
    const longest = Math.floor(batch.lengths.findLastIndex((fights) => fights > 0) / Outcome.Undecided);
    if (batch.curves) this.curves?.merge(batch.curves, curveRows(longest));
  }

  blocks(...cells: number[]): Float64Array {
    const blocks = new Float64Array(BLOCKS);
    for (let block = 0; block < BLOCKS; block++)
      for (const cell of cells) blocks[block] += this.sums.at(block * this.width + cell);
    return blocks;
  }
}
