const CARRY = 2 ** 48;

/** Sums of whole numbers that stay exact beyond 2^53, so that the order of merging never shows. */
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
      low[offset + index] = sum >= 0 && sum < CARRY ? sum : this.carry(offset + index, sum);
    }
  }

  at(index: number): number {
    return (this.high?.[index] ?? 0) * CARRY + this.low[index];
  }

  private carry(index: number, sum: number): number {
    const carried = Math.floor(sum / CARRY);
    this.high ??= new Float64Array(this.low.length);
    this.high[index] += carried;
    return sum - carried * CARRY;
  }
}
