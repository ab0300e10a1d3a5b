import type { Roll } from './roll.js';
import type { DiceSource } from './source.js';

/**
 * Enumerates every possible sequence of rolls, by depth-first search with re-execution. Each roll is a branch point. A
 * pass replays the previous pass's branches as far as the deepest one that has an untried option, takes that option,
 * and then takes the first option of every later roll.
 *
 * To use it: run the code, read `probability`, call `advance`, and repeat from the same starting state.
 */
export class ExhaustiveDice implements DiceSource {
  /** The probability of the sequence of rolls made so far in this pass. */
  probability = 1;
  /** The branch taken at each depth. `lastBranch` holds the highest branch number there. */
  private readonly path: number[] = [];
  private readonly lastBranch: number[] = [];
  private depth = 0;
  /** The number of rolls at the start of a pass that follow `path`. Later rolls take their first branch. */
  private replayDepth = 0;

  /** The number of rolls made so far in this pass. */
  get rollCount(): number {
    return this.depth;
  }

  /** Moves on to the next sequence of rolls. After the last one, returns false and resets itself for reuse. */
  advance(): boolean {
    let level = this.depth - 1;
    while (level >= 0 && this.path[level] === this.lastBranch[level]) level--;
    if (level >= 0) this.path[level]++;
    this.replayDepth = level + 1;
    this.depth = 0;
    this.probability = 1;
    return level >= 0;
  }

  pick(optionCount: number): number {
    this.probability /= optionCount;
    return this.branch(optionCount);
  }

  roll(roll: Roll): number {
    const index = roll.possibleIndexes[this.branch(roll.possibleIndexes.length)];
    this.probability *= roll.probabilities[index];
    return roll.min + index;
  }

  /** Branches at most four ways: the minimum, the maximum, other totals up to `target`, and those above it. */
  rollAgainst(roll: Roll, target: number): number {
    const { min, max } = roll;
    if (max - min < 2) return this.roll(roll);
    const isSplitByTarget = target > min && target < max - 1;
    const group = this.branch(isSplitByTarget ? 4 : 3);
    if (group === 0) return this.takeTotals(roll, min, min);
    if (group === 1) return this.takeTotals(roll, max, max);
    if (group === 2) return this.takeTotals(roll, min + 1, isSplitByTarget ? target : max - 1);
    return this.takeTotals(roll, target + 1, max - 1);
  }

  /** Follows the totals from `from` to `to` as one branch, and returns the first to stand for them all. */
  private takeTotals({ min, probabilities }: Roll, from: number, to: number): number {
    let sum = 0;
    for (let total = from; total <= to; total++) sum += probabilities[total - min];
    this.probability *= sum;
    return from;
  }

  private branch(optionCount: number): number {
    const level = this.depth++;
    if (level >= this.replayDepth) {
      this.path[level] = 0;
      this.lastBranch[level] = optionCount - 1;
    }
    return this.path[level];
  }
}
