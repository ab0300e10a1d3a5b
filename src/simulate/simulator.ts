import type { Encounter } from '../scenario/encounter.js';
import type { Tallies, TallyOptions } from './tally/tallies.js';
import type { Trainer } from './training/trainer.js';

/** Everything that decides how a numbered fight goes. */
export interface FightSource {
  encounter: Encounter;
  seed: number;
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
  /** Maps over `items` a few at a time, so that few tallies are in memory at once. Results keep their order. */
  map<T, R>(items: readonly T[], work: (item: T, index: number) => Promise<R>): Promise<R[]>;
}

/** Counts the fights that have been played, against a total that grows when a search finds that it needs more. */
export class FightCounter {
  private planned = 0;
  private expected = 0;
  private done = 0;

  constructor(private readonly onProgress: (progress: { done: number; total: number }) => void) {}

  /** Announces fights that will be planned later, so that progress does not reach the end and then jump back. */
  expect(fights: number): void {
    this.expected = this.planned + Math.round(fights);
  }

  /** Adds fights that are about to be played to the total. */
  plan(fights: number): void {
    this.planned += fights;
  }

  advance(fights: number): void {
    this.done += fights;
    this.onProgress({ done: this.done, total: Math.max(this.planned, this.expected) });
  }
}
