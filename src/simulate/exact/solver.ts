import { Outcome } from '../../engine/fight.js';
import { Casualties } from '../casualties.js';
import { Sum } from '../sums.js';
import type { Totals } from '../tallies.js';
import { Flow } from './flow.js';
import { type FightEncounter, Turns } from './turns.js';

export interface Solution {
  /** The sums of one fight, each ending weighed by its chance. */
  totals: Totals;
  /** The same with each ending counted once: whole numbers, which tell never from seldom without rounding. */
  possibilities: Totals;
  /** The chance of all the fights that were not followed to their end. */
  leftOut: number;
  states: number;
}

/** Solves one fight, and keeps what it has explored for another try. Throws `TooLarge`. */
export class Solver {
  private readonly turns: Turns;

  constructor(private readonly encounter: FightEncounter) {
    this.turns = new Turns(encounter);
  }

  /** Leaves out the states that are no likelier than `cutoff`. */
  async solve(cutoff: number): Promise<Solution> {
    const flow = await new Flow(this.turns, this.encounter.maxRounds, cutoff).run();
    return {
      totals: this.totalsOf(flow, (state) => flow.endings.of[state]),
      possibilities: this.totalsOf(flow, () => 1),
      leftOut: flow.leftOut.total,
      states: this.turns.states.count,
    };
  }

  private totalsOf({ endings, lengths }: Flow, weightOf: (state: number) => number): Totals {
    const { fight, states, outcomes, sums } = this.turns;
    const casualties = new Casualties();
    sums.fill(0);
    for (const state of endings.states) {
      const weight = weightOf(state);
      fight.load(states.at(state));
      sums[Sum.Outcomes + (outcomes[state] === Outcome.Undecided ? Outcome.Timeout : outcomes[state])] += weight;
      sums[Sum.Fights] += weight;
      for (const side of [0, 1]) casualties.record(fight, side, sums, weight);
    }
    sums[Sum.Rounds] = lengths.reduce((sum, chance, cell) => sum + chance * Math.floor(cell / Outcome.Undecided), 0);
    const kept = sums.slice();
    return {
      encounter: this.encounter,
      lengths,
      blocks: (...cells) => Float64Array.of(cells.reduce((sum, cell) => sum + kept[cell], 0)),
    };
  }
}
