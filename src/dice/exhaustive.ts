import type { Roll } from './roll.js';
import type { DiceSource } from './source.js';

/** Falls every way that it can: play, read `probability`, call `advance`, and play again from the same state. */
export class ExhaustiveDice implements DiceSource {
  /** The probability of all that has been rolled in this play. */
  probability = 1;
  private readonly chosen: number[] = [];
  private readonly last: number[] = [];
  private depth = 0;
  private known = 0;

  /** How many rolls have been made in this play. */
  get rolls(): number {
    return this.depth;
  }

  /** Moves on to the next way to fall. Returns false, and is ready to begin anew, after the last. */
  advance(): boolean {
    let at = this.depth - 1;
    while (at >= 0 && this.chosen[at] === this.last[at]) at--;
    if (at >= 0) this.chosen[at]++;
    this.known = at + 1;
    this.depth = 0;
    this.probability = 1;
    return at >= 0;
  }

  pick(options: number): number {
    this.probability /= options;
    return this.branch(options);
  }

  roll(roll: Roll): number {
    const index = roll.possible[this.branch(roll.possible.length)];
    this.probability *= roll.probabilities[index];
    return roll.min + index;
  }

  rollAgainst(roll: Roll, target: number): number {
    const { min, max, probabilities } = roll;
    if (max - min < 2) return this.roll(roll);
    const splits = target > min && target < max - 1;
    const kind = this.branch(splits ? 4 : 3);
    const from = kind === 0 ? min : kind === 1 ? max : kind === 2 ? min + 1 : target + 1;
    const to = kind < 2 ? from : kind === 2 && splits ? target : max - 1;
    let sum = 0;
    for (let total = from; total <= to; total++) sum += probabilities[total - min];
    this.probability *= sum;
    return from;
  }

  private branch(options: number): number {
    const at = this.depth++;
    if (at >= this.known) {
      this.chosen[at] = 0;
      this.last[at] = options - 1;
    }
    return this.chosen[at];
  }
}
