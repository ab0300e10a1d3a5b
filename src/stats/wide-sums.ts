const LIMB_BASE = 2 ** 48;

/**
 * An array of integer sums that stay exact beyond 2^53, so that results do not depend on the order in which batches are
 * merged. Each sum has two limbs, high · 2^48 + low. The high limbs are allocated at the first carry.
 */
export class WideSums {
  private readonly low: Float64Array;
  private high: Float64Array | null = null;

  constructor(length: number) {
    this.low = new Float64Array(length);
  }

  addAll(values: Float64Array, offset = 0): void {
    const { low } = this;
    for (let index = 0; index < values.length; index++) {
      const sum = low[offset + index] + values[index];
      low[offset + index] = sum >= 0 && sum < LIMB_BASE ? sum : this.carry(offset + index, sum);
    }
  }

  /** Returns a sum. It is rounded above 2^53, but always in the same way. */
  at(index: number): number {
    return (this.high?.[index] ?? 0) * LIMB_BASE + this.low[index];
  }

  /** Moves the part of `sum` that does not fit the low limb into the high one, and returns the rest. */
  private carry(index: number, sum: number): number {
    const carried = Math.floor(sum / LIMB_BASE);
    this.high ??= new Float64Array(this.low.length);
    this.high[index] += carried;
    return sum - carried * LIMB_BASE;
  }
}
