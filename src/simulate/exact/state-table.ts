import type { SolverBudget } from './budget.js';

const INITIAL_CAPACITY = 64;
/** A state's memory apart from its cells: its hash, its slots, and its entries in the solver's lists. */
const OVERHEAD_BYTES_PER_STATE = 100;

/** A hash table that interns fight states: each distinct array of cells gets an id, counting from 0. */
export class StateTable {
  count = 0;
  private cells: Int32Array;
  private hashes = new Int32Array(INITIAL_CAPACITY);
  /** Uses open addressing with linear probing, and is at most half full. A slot holds an id plus 1, or 0 if empty. */
  private slots = new Int32Array(2 * INITIAL_CAPACITY);

  constructor(
    private readonly width: number,
    private readonly budget: SolverBudget,
  ) {
    this.cells = new Int32Array(INITIAL_CAPACITY * width);
  }

  /** Returns a view of a state's cells, which is valid until the next state is added. */
  cellsOf(state: number): Int32Array {
    return this.cells.subarray(state * this.width, (state + 1) * this.width);
  }

  /** Returns the id of the state with these cells, adding it if it is new. */
  intern(cells: Int32Array): number {
    const { width, slots, hashes } = this;
    let hash = 0;
    for (let cell = 0; cell < width; cell++) hash = (Math.imul(hash, 0x9e3779b1) + cells[cell]) | 0;
    hash = Math.imul(hash ^ (hash >>> 15), 0x85ebca6b);
    hash ^= hash >>> 13;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const state = slots[slot] - 1;
      if (hashes[state] === hash && this.hasCells(state, cells)) return state;
    }
    this.cells.set(cells, this.count * width);
    hashes[this.count] = hash;
    slots[slot] = ++this.count;
    if (this.count === hashes.length) this.grow();
    return this.count - 1;
  }

  private hasCells(state: number, cells: Int32Array): boolean {
    const { width, cells: all } = this;
    const start = state * width;
    for (let cell = 0; cell < width; cell++) if (all[start + cell] !== cells[cell]) return false;
    return true;
  }

  private grow(): void {
    const { cells, hashes } = this;
    this.budget.allocate(cells.byteLength + OVERHEAD_BYTES_PER_STATE * this.count);
    this.cells = new Int32Array(2 * cells.length);
    this.cells.set(cells);
    this.hashes = new Int32Array(2 * hashes.length);
    this.hashes.set(hashes);
    this.slots = new Int32Array(2 * this.hashes.length);
    const mask = this.slots.length - 1;
    for (let state = 0; state < this.count; state++) {
      let slot = hashes[state] & mask;
      while (this.slots[slot] !== 0) slot = (slot + 1) & mask;
      this.slots[slot] = state + 1;
    }
  }
}
