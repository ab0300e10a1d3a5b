import type { Encounter } from '../scenario/encounter.js';
import type { Practice } from './expert/practice.js';
import type { Tallies, TallyOptions } from './tallies.js';

/** Whatever plays fights for an analysis. */
export interface Simulator {
  simulate(source: { encounter: Encounter; seed: number }, runs: number, options?: TallyOptions): Promise<Tallies>;
  /** Plays on until `tallies` holds `runs` fights. A batch that is lost fails the whole. */
  extend(tallies: Tallies, runs: number): Promise<Tallies>;
  /** What its experts learn. Whatever plays an encounter has them practise it first. */
  practice(encounter: Encounter): Promise<Practice>;
  /** The encounter with that put into its experts' tactics. */
  practised(encounter: Encounter): Promise<Encounter>;
  /** Works through `items` a few at a time, so that only a few tallies are held at once. Results keep their order. */
  map<T, R>(items: readonly T[], work: (item: T, index: number) => Promise<R>): Promise<R[]>;
}
