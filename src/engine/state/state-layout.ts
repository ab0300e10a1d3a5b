/** Hands out named views of the one integer array that holds all of a fight's state. */
export class StateLayout {
  readonly cells: Int32Array;
  /** The columns that carry from one step of an adventure to the next. The party's cells come first in each. */
  readonly persistentColumns: Int32Array[] = [];
  private used = 0;

  private constructor(size: number) {
    this.cells = new Int32Array(size);
  }

  /** Builds twice: first only to learn how many cells are asked for. */
  static build<T>(build: (layout: StateLayout) => T): T {
    const measure = new StateLayout(0);
    build(measure);
    return build(new StateLayout(measure.used));
  }

  column(length: number): Int32Array {
    this.used += length;
    return this.used > this.cells.length ? new Int32Array(length) : this.cells.subarray(this.used - length, this.used);
  }

  persistentColumn(length: number): Int32Array {
    const column = this.column(length);
    this.persistentColumns.push(column);
    return column;
  }
}
