import type { StateView } from '../../engine/fight-view.js';
import type { ChoiceList } from '../../engine/turn/choices.js';
import type { CacheControl } from './cache-control.js';
import { hashChoice, hashTurn, MURMUR_1, MURMUR_2, mixHash } from './hashes.js';

/** The table turns itself off for good once its misses have hashed this many cells. Each hit refunds a few misses. */
const MISS_BUDGET_IN_CELLS = 600_000;
const MISSES_REFUNDED_PER_HIT = 2;
const MAX_MISSES_LEFT = 1 << 19;
/** The table stops storing when it holds this many numbers. */
const CAPACITY = 1 << 19;

/**
 * Caches evaluations by position, within a fight and from one fight to the next. It must never change a result, so a
 * stored value may depend only on the query, the current turn and the fight's cells. It must not depend on the
 * turn order, which is not hashed. The keys cover all the rest, so entries never expire.
 *
 * Two multilinear hashes (sums of cell × multiplier) identify a position: a 30-bit key and a 32-bit checksum.
 */
export class TranspositionTable {
  /** Maps a position's key to an offset in `entries`, which holds its checksum followed by its values. */
  private readonly offsets = new Map<number, number>();
  private readonly entries: number[] = [];
  /** Holds two multipliers per cell, one for each hash. They are created on first use. */
  private multipliers: Int32Array | null = null;
  /** The table is off once this reaches 0. */
  private missesLeft: number;
  private readOffset = 0;
  private isStoring = false;

  constructor(
    private readonly state: StateView,
    caches: CacheControl,
  ) {
    this.missesLeft = caches.isEnabled ? Math.floor(MISS_BUDGET_IN_CELLS / Math.max(1, state.cells.length)) : 0;
  }

  /**
   * Looks up `query` in this position. On a hit, `read` the values in order. On a miss, compute and `store` all of them
   * before probing this table again, because they are appended to the entry that the miss began.
   */
  probe(query: number): boolean {
    this.isStoring = false;
    if (this.missesLeft === 0) return false;
    const { cells } = this.state;
    const multipliers = this.multipliers ?? this.createMultipliers();
    const turn = hashTurn(this.state);
    let key = mixHash(turn, mixHash(1, query, MURMUR_1), MURMUR_1);
    let checksum = mixHash(turn, mixHash(2, query, MURMUR_2), MURMUR_2);
    for (let index = 0; index < cells.length; index++) {
      key = (key + Math.imul(cells[index], multipliers[2 * index])) | 0;
      checksum = (checksum + Math.imul(cells[index], multipliers[2 * index + 1])) | 0;
    }
    const offset = this.offsets.get(key >> 2);
    if (offset !== undefined && this.entries[offset] === checksum) {
      this.missesLeft = Math.min(MAX_MISSES_LEFT, this.missesLeft + MISSES_REFUNDED_PER_HIT);
      this.readOffset = offset + 1;
      return true;
    }
    this.missesLeft--;
    this.isStoring = this.entries.length < CAPACITY;
    if (this.isStoring) this.offsets.set(key >> 2, this.entries.push(checksum) - 1);
    return false;
  }

  read(): number {
    return this.entries[this.readOffset++];
  }

  /** Stores a value for the position that `probe` last missed. */
  store(value: number): void {
    if (this.isStoring) this.entries.push(value);
  }

  /** Probes for the scores of a choice list, and writes them into the list on a hit. */
  probeScores(choices: ChoiceList): boolean {
    let query = choices.who;
    for (let index = 0; index < choices.count && this.missesLeft > 0; index++)
      query = mixHash(query, hashChoice(this.state, choices.at(index)));
    if (!this.probe(query)) return false;
    for (let index = 0; index < choices.count; index++) choices.at(index).score = this.read();
    return true;
  }

  storeScores(choices: ChoiceList): void {
    for (let index = 0; index < choices.count; index++) this.store(choices.at(index).score);
  }

  /** The cells of the turn order get a multiplier of 0, which leaves them out of the hash. */
  private createMultipliers(): Int32Array {
    const { cells, scheduleCells } = this.state;
    const multiplier = (index: number): number =>
      mixHash(mixHash(mixHash(0, index, MURMUR_1), index, MURMUR_2), index) | 1;
    this.multipliers = Int32Array.from({ length: 2 * cells.length }, (_, index) => multiplier(index));
    return this.multipliers.fill(0, 2 * scheduleCells.start, 2 * scheduleCells.end);
  }
}
