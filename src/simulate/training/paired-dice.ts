import type { Roll } from '../../dice/roll.js';
import { SeededDice } from '../../dice/seeded.js';
import type { DiceSource } from '../../dice/source.js';

const enum Purpose {
  Check,
  Amount,
  Pick,
  Count,
}

/**
 * Gives each combatant's turns a stream of dice for each purpose. Two plays of one fight then keep the same luck even
 * after their choices differ, which takes about two thirds off the variance of their difference.
 */
export class PairedDice implements DiceSource {
  private readonly streams: SeededDice[] = [];
  private fight = 0;

  /** `activeCombatant` returns -1 between turns. */
  constructor(
    private readonly seed: number,
    private readonly activeCombatant: () => number,
  ) {}

  startFight(fight: number): void {
    this.fight = fight;
    for (const stream of this.streams) stream.startFight(fight);
  }

  rollAgainst(roll: Roll): number {
    return this.streamFor(Purpose.Check).roll(roll);
  }

  roll(roll: Roll): number {
    return this.streamFor(Purpose.Amount).roll(roll);
  }

  pick(optionCount: number): number {
    return this.streamFor(Purpose.Pick).pick(optionCount);
  }

  private streamFor(purpose: Purpose): SeededDice {
    const { streams } = this;
    const index = (this.activeCombatant() + 1) * Purpose.Count + purpose;
    while (streams.length <= index) {
      // The upper half of a seed tells the streams apart.
      const stream = new SeededDice(this.seed + (streams.length + 1) * 2 ** 32);
      stream.startFight(this.fight);
      streams.push(stream);
    }
    return streams[index];
  }
}
