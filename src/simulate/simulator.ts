import type { Encounter } from '../scenario/encounter.js';
import type { Tallies, TallyOptions } from './tally/tallies.js';
import type { Trainer } from './training/trainer.js';

/** Everything that decides how a numbered fight goes. */
export interface FightSource {
  encounter: Encounter;
  seed: number;
}

/** The answer of a search or a job, and what its fights amounted to. */
export interface Conclusion<Value> {
  /** This is stored on disk, so it must hold nothing that the user wrote. */
  value: Value;
  fights: number;
  /** Has a bit for each `SpaceLimit` that held somebody back in those fights. */
  limitsMet: number;
}

/** The interface through which analyses play fights, wherever the fights actually run. */
export interface Simulator {
  /**
   * Announces roughly how many fights are coming, and their encounter if they all share one. It affects progress
   * reports and speed, but never results.
   */
  expectFights(fights: number, onlyEncounter?: Encounter): void;
  simulate(source: FightSource, runs: number, options?: TallyOptions): Promise<Tallies>;
  /**
   * Plays more fights until `tallies` holds at least `runs` of them. Concurrent calls on the same tallies take turns.
   * A failure may leave gaps in the tallies, so every later call on them fails too.
   */
  extend(tallies: Tallies, runs: number): Promise<Tallies>;
  /** Trains the encounter's experts. `simulate` and `extend` do this automatically before they play. */
  train(encounter: Encounter): Promise<Trainer>;
  /** Returns the encounter with its experts' trained plans added to their tactics. */
  trained(encounter: Encounter): Promise<Encounter>;
  /**
   * Returns the value that `search` finds, or that it found on an earlier run if there is a cache. That saves reading
   * all of its fights again. `question` is plain data that must include everything that the search depends on.
   */
  remember<Value>(question: unknown, search: () => Promise<Conclusion<Value>>): Promise<Value>;
  /** Maps over `items` a few at a time, so that few tallies are in memory at once. Results keep their order. */
  map<T, R>(items: readonly T[], work: (item: T, index: number) => Promise<R>): Promise<R[]>;
  /**
   * Does what `map` does, for items that make up a whole job whose number of fights is not known. The total that
   * progress reports give is estimated from the items that have finished.
   */
  mapJob<T, R>(items: readonly T[], work: (item: T, index: number) => Promise<R>): Promise<R[]>;
}
