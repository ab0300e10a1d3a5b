/** A column of a fight's state that can be read but not written. */
export type ReadonlyColumn = ArrayLike<number>;

/** Divides the one integer array that holds a fight's state into columns. */
export class StateLayout {
  readonly cells: Int32Array;
  /** The columns that carry over from one step of an adventure to the next. The party's cells come first in each. */
  readonly persistentColumns: Int32Array[] = [];
  used = 0;

  private constructor(size: number) {
    this.cells = new Int32Array(size);
  }

  /** Calls `build` twice, because the array's size is known only once every column has been requested. */
  static build<T>(build: (layout: StateLayout) => T): T {
    const dryRun = new StateLayout(0);
    build(dryRun);
    return build(new StateLayout(dryRun.used));
  }

  column(length: number): Int32Array {
    this.used += length;
    return this.used > this.cells.length ? new Int32Array(length) : this.cells.subarray(this.used - length, this.used);
  }

  /** A column that cannot change is kept out of `cells`, which makes the state quicker to copy and to hash. */
  columnIf(mayChange: boolean, length: number): Int32Array {
    return mayChange ? this.column(length) : new Int32Array(length);
  }

  persistentColumn(length: number): Int32Array {
    const column = this.column(length);
    this.persistentColumns.push(column);
    return column;
  }
}
