import type { Encounter } from '../scenario/encounter.js';
import type { Tallies, TallyOptions } from './tally/tallies.js';
import type { Trainer } from './training/trainer.js';

/** The interface through which analyses play fights, wherever the fights actually run. */
export interface Simulator {
  simulate(source: { encounter: Encounter; seed: number }, runs: number, options?: TallyOptions): Promise<Tallies>;
  /** Plays more fights until `tallies` holds `runs` of them. If any batch fails, the whole call fails. */
  extend(tallies: Tallies, runs: number): Promise<Tallies>;
  /** Trains the encounter's experts. `simulate` and `extend` do this automatically before they play. */
  train(encounter: Encounter): Promise<Trainer>;
  /** Returns the encounter with its experts' trained plans added to their tactics. */
  trained(encounter: Encounter): Promise<Encounter>;
  /** Maps over `items` a few at a time, so that few tallies are in memory at once. Results keep their order. */
  map<T, R>(items: readonly T[], work: (item: T, index: number) => Promise<R>): Promise<R[]>;
}
