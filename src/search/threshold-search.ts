/**
 * Finds where a sampled quantity crosses a threshold, by exponential search with sequential tests. Each point gets only a
 * few runs at first. The two points on either side of the crossing then have their runs doubled until both are settled,
 * and the search moves on if one turns out to be on the other side. So the runs go to the points that decide the answer.
 */

import { ExponentialSearch } from './exponential-search.js';

export const FIRST_RUNS = 16;

export interface Threshold<Measurement> {
  isPast(measurement: Measurement): boolean;
  /** Returns true if the runs are enough to trust `isPast`. */
  isSettled(measurement: Measurement): boolean;
}

/** Two adjacent points: the last one short of a threshold, and the first one past it. */
export type Crossing = [below: number, above: number];

/** Searches the whole numbers from `min` to `max`. All the thresholds that are found share their samples. */
export class ThresholdSearch<Measurement extends { runs: number }> {
  /** This counts the samples that have been started or extended. */
  looks = 0;
  private readonly search: ExponentialSearch<Measurement>;
  /** The points whose samples have reached their limit on runs. */
  private readonly exhausted = new Set<number>();

  /** `measure` extends a point's sample to `runs`, or to its limit if that is lower. */
  constructor(
    min: number,
    max: number,
    private readonly measure: (point: number, runs: number) => Promise<Measurement>,
  ) {
    this.search = new ExponentialSearch(min, max, (point) => this.look(point, FIRST_RUNS));
  }

  get measured(): ReadonlyMap<number, Measurement> {
    return this.search.measured;
  }

  /** Either end of the crossing may be just outside the range, and is then not measured. */
  async findCrossing(threshold: Threshold<Measurement>, guess?: number): Promise<Crossing> {
    for (;;) {
      const crossing = await this.search.findCrossing(threshold.isPast, guess);
      const unsettled = crossing.filter((point) => this.needsMore(point, threshold.isSettled));
      if (unsettled.length === 0) return crossing;
      await Promise.all(unsettled.map((point) => this.double(point)));
    }
  }

  /** Extends the sample of a measured point until it is settled, or has reached its limit. */
  async settle(point: number, isSettled: Threshold<Measurement>['isSettled']): Promise<void> {
    while (this.needsMore(point, isSettled)) await this.double(point);
  }

  /** Makes sure that a point in the range has `runs`, or as many as its limit allows. */
  async sampleAtLeast(point: number, runs: number): Promise<void> {
    if (!this.exhausted.has(point) && (this.measured.get(point)?.runs ?? 0) < runs) await this.look(point, runs);
  }

  /** Returns the point whose `distance` is nearer to 0, or the first in a tie. A point that is not measured loses. */
  nearerOf([below, above]: Crossing, distance: (measurement: Measurement) => number): number {
    const distanceAt = (point: number): number => {
      const measurement = this.measured.get(point);
      return measurement === undefined ? Number.POSITIVE_INFINITY : Math.abs(distance(measurement));
    };
    return distanceAt(below) <= distanceAt(above) ? below : above;
  }

  private needsMore(point: number, isSettled: Threshold<Measurement>['isSettled']): boolean {
    const measurement = this.measured.get(point);
    return measurement !== undefined && !this.exhausted.has(point) && !isSettled(measurement);
  }

  private double(point: number): Promise<void> {
    return this.sampleAtLeast(point, 2 * (this.measured.get(point) as Measurement).runs);
  }

  private async look(point: number, runs: number): Promise<Measurement> {
    const measurement = await this.measure(point, runs);
    this.looks++;
    this.search.measured.set(point, measurement);
    if (measurement.runs < runs) this.exhausted.add(point);
    return measurement;
  }
}
