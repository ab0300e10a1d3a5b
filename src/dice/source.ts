import type { Roll } from './roll.js';

/** The source of every random choice: a seeded generator, a test's script, or an enumeration of all possibilities. */
export interface DiceSource {
  /** Rolls the dice and returns their total. */
  roll(roll: Roll): number;
  /**
   * Rolls for a caller that only tests whether the total is the minimum, the maximum, or at most `target`. A source may
   * return one representative for all the totals that give the same three answers.
   */
  rollAgainst(roll: Roll, target: number): number;
  /** Returns a uniform random integer from 0 to `optionCount - 1`. */
  pick(optionCount: number): number;
}
