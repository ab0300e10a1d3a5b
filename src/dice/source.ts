import type { Roll } from './roll.js';

/** Where every random choice comes from: a seeded generator, a script, or every possibility in turn. */
export interface DiceSource {
  /** The total of a roll. */
  roll(roll: Roll): number;
  /**
   * A total of which the caller asks only whether it is the lowest, the highest, or at most `target`.
   * A source may return one total for all that answer alike.
   */
  rollAgainst(roll: Roll, target: number): number;
  /** One of `0` to `options - 1`, each as likely. There are at most 65,536 options. */
  pick(options: number): number;
}
