/**
 * Exponential (galloping) search for a threshold: it steps away from a guess in doubling strides, then bisects. A guess
 * that is `d` away costs about 2·log₂(d) measurements.
 */

/** Searches the whole numbers from `min` to `max`. Each is measured at most once, however many thresholds are found. */
export class ExponentialSearch<Measurement> {
  readonly measured = new Map<number, Measurement>();

  constructor(
    private readonly min: number,
    private readonly max: number,
    private readonly measure: (point: number) => Promise<Measurement>,
  ) {}

  /**
   * Returns the adjacent points between which `isPast` turns true. Either may be just outside the range, and is then
   * not measured. If `isPast` turns false again, the lowest measured point at which it is true counts.
   */
  async findCrossing(isPast: (measurement: Measurement) => boolean, guess = this.min): Promise<[number, number]> {
    const { min, max, measured } = this;
    const start = Math.min(max, Math.max(min, Math.ceil(guess)));
    for (let stride = 1; ; ) {
      const past = [...measured].filter(([, measurement]) => isPast(measurement)).map(([point]) => point);
      // The crossing lies between `below` and `above`.
      const above = Math.min(max + 1, ...past);
      const below = Math.max(min - 1, ...[...measured.keys()].filter((point) => point < above));
      if (above - below === 1) return [below, above];
      const middle = Math.floor((below + above) / 2);
      // The guess is measured first. After that the stride doubles, until the midpoint is nearer and bisection begins.
      let next = start;
      if (start <= below) next = Math.min(below + stride, middle);
      if (start >= above) next = Math.max(above - stride, middle);
      if (next !== start) stride *= 2;
      measured.set(next, await this.measure(next));
    }
  }
}
