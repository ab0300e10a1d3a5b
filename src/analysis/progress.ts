import type { ProgressListener } from '../simulate/parallel-simulator.js';
import type { Simulator } from '../simulate/simulator.js';

/** The simulator that a command's entry function takes. */
export interface CommandSimulator extends Simulator {
  /** Announces roughly how many fights are coming. It affects progress reports and speed, but never results. */
  expect(fights: number, isOneEncounter?: boolean): void;
}

/** Counts the fights that have been played, against a total that grows when a search finds that it needs more. */
export class FightCounter implements ProgressListener {
  private planned = 0;
  private expected = 0;
  private done = 0;

  constructor(private readonly onProgress: (progress: { done: number; total: number }) => void) {}

  expect(fights: number): void {
    this.expected = this.planned + Math.round(fights);
  }

  plan(fights: number): void {
    this.planned += fights;
  }

  advance(fights: number): void {
    this.done += fights;
    this.onProgress({ done: this.done, total: Math.max(this.planned, this.expected) });
  }
}
