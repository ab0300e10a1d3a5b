import type { ReadonlyColumn } from '../../engine/state/state-layout.js';
import { MURMUR_1, MURMUR_2, mixHash } from './hashes.js';

/** The table turns itself off for good once its misses have hashed this many cells. Each hit refunds a few misses. */
const MISS_BUDGET_IN_CELLS = 600_000;
const MISSES_REFUNDED_PER_HIT = 2;
const MAX_MISSES_LEFT = 1 << 19;
/** A short run needs few slots. The table starts afresh with more whenever it has a value for each, up to a limit. */
const FIRST_SLOT_BITS = 12;
const SLOT_BITS_ADDED = 3;
const MAX_SLOT_BITS = 18;
/** At its full size, it starts afresh when it holds this many values. */
const MAX_VALUES = 1 << 20;
const SLOT_SIZE = 3;

/**
 * Caches evaluations by position, within a fight and from one fight to the next. It must never change a result, so a
 * stored value may depend only on the query and on the cells that are hashed. Entries therefore never expire.
 *
 * Two multilinear hashes (sums of cell × multiplier) identify a position. The first also picks its slot, where it
 * replaces whatever was there.
 */
export class TranspositionTable {
  /** Each slot holds an entry's two hashes, and the offset of its values. This and `multipliers` are made on first use. */
  private slots = new Int32Array(0);
  private slotBits = 0;
  private readonly values: number[] = [];
  /** Holds two multipliers per cell, one for each hash. */
  private multipliers = new Int32Array(0);
  /** Holds the two hashes of the cells. */
  private readonly hashes = new Int32Array(2);
  /** The table is off once this reaches 0. */
  private missesLeft: number;
  private maxValues = 0;
  private readOffset = 0;

  /** The cells in the range `ignored` are left out of the hashes. */
  constructor(
    private readonly cells: ReadonlyColumn,
    isEnabled: boolean,
    private readonly ignored = { start: 0, end: 0 },
  ) {
    this.missesLeft = isEnabled ? Math.floor(MISS_BUDGET_IN_CELLS / Math.max(1, cells.length)) : 0;
  }

  get isOn(): boolean {
    return this.missesLeft > 0;
  }

  /** Reads the cells. Call it before `probe` whenever they may have changed. */
  hashCells(): void {
    if (this.values.length >= this.maxValues) this.startAfresh();
    const { cells, multipliers } = this;
    let key = 0;
    let checksum = 0;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      // Most cells are 0, and skipping them is quicker than multiplying.
      if (cell === 0) continue;
      key = (key + Math.imul(cell, multipliers[2 * index])) | 0;
      checksum = (checksum + Math.imul(cell, multipliers[2 * index + 1])) | 0;
    }
    this.hashes[0] = key;
    this.hashes[1] = checksum;
  }

  /**
   * Looks up `query` in this position. On a hit, `read` the values in order. On a miss, compute and `store` all of them
   * before probing this table again, because they are appended to the entry that the miss began.
   */
  probe(query: number): boolean {
    if (!this.isOn) return false;
    const { slots, values } = this;
    const key = (this.hashes[0] + mixHash(1, query, MURMUR_1)) | 0;
    const checksum = (this.hashes[1] + mixHash(2, query, MURMUR_2)) | 0;
    const slot = SLOT_SIZE * (key >>> (32 - this.slotBits));
    if (slots[slot] === key && slots[slot + 1] === checksum) {
      this.missesLeft = Math.min(MAX_MISSES_LEFT, this.missesLeft + MISSES_REFUNDED_PER_HIT);
      this.readOffset = slots[slot + 2];
      return true;
    }
    this.missesLeft--;
    slots[slot] = key;
    slots[slot + 1] = checksum;
    slots[slot + 2] = values.length;
    return false;
  }

  read(): number {
    return this.values[this.readOffset++];
  }

  /** Stores a value for the position that `probe` last missed, and returns it. */
  store(value: number): number {
    if (this.isOn) this.values.push(value);
    return value;
  }

  private startAfresh(): void {
    if (this.slotBits === 0) this.createMultipliers();
    this.slotBits = Math.max(FIRST_SLOT_BITS, Math.min(MAX_SLOT_BITS, this.slotBits + SLOT_BITS_ADDED));
    this.maxValues = this.slotBits < MAX_SLOT_BITS ? 1 << this.slotBits : MAX_VALUES;
    this.slots = new Int32Array(SLOT_SIZE << this.slotBits);
    this.values.length = 0;
  }

  private createMultipliers(): void {
    const multiplier = (index: number): number =>
      mixHash(mixHash(mixHash(0, index, MURMUR_1), index, MURMUR_2), index) | 1;
    this.multipliers = Int32Array.from({ length: 2 * this.cells.length }, (_, index) => multiplier(index));
    this.multipliers.fill(0, 2 * this.ignored.start, 2 * this.ignored.end);
  }
}
