import type { AbilityHost } from '../abilities/host.js';
import type { Choice, Choices } from '../engine/choices.js';
import type { Drills } from '../engine/matchup.js';
import { mixed, numberOf, numberOfTurn } from './hashes.js';
import type { Mind } from './mind.js';
import type { Orders } from './orders.js';
import type { Reasons } from './reasons.js';

/** Whoever picks for an expert while it is being drilled. */
export interface Pupil {
  /** `options` has the numbers of `count` choices, and the sensible player took the one at `usual`. Returns a place. */
  pick(position: number, options: readonly number[], count: number, usual: number): number;
}

/** Plays as the sensible player does, but in the positions for which practice has found something better. */
export class Expert implements Mind {
  reasons: Reasons | null = null;
  pupil: Pupil | null = null;
  private readonly options: number[] = [];
  private readonly places: number[] = [];

  constructor(
    private readonly fight: AbilityHost,
    private readonly sensible: Mind,
    private readonly drills: Drills,
  ) {}

  decide(choices: Choices, orders: Orders, must: boolean): Choice | null {
    const usual = this.sensible.decide(choices, orders, must);
    return usual && this.recall(choices, usual);
  }

  aim(choices: Choices, orders: Orders): Choice {
    return this.recall(choices, this.sensible.aim(choices, orders));
  }

  prefer(choices: Choices): Choice {
    return this.recall(choices, this.sensible.prefer(choices));
  }

  private recall(choices: Choices, usual: Choice): Choice {
    if (choices.count < 2) return usual;
    const { options, places } = this;
    let count = 0;
    let usualAt = 0;
    let question = numberOfTurn(this.fight);
    for (let at = 0; at < choices.count; at++) {
      const choice = choices.at(at);
      if (choice === usual) usualAt = count;
      else if (choice.worth === Number.NEGATIVE_INFINITY) continue;
      places[count] = at;
      options[count] = numberOf(choice);
      // The order of a list is no part of the question.
      question ^= options[count++];
    }
    if (count < 2) return usual;
    const position = this.position(question);
    const at = this.pupil?.pick(position, options, count, usualAt) ?? options.indexOf(this.drills.get(position) ?? -1);
    if (at < 0 || at >= count || at === usualAt) return usual;
    this.reasons?.recalled(choices.at(places[at]));
    return choices.at(places[at]);
  }

  /** Of all that can be seen but the order of play, without which the same position comes up far more often. */
  private position(question: number): number {
    const { cells, schedule } = this.fight;
    const skipFrom = schedule.byteOffset / cells.BYTES_PER_ELEMENT;
    let high = question;
    let low = question;
    for (let at = 0; at < cells.length; at++) {
      if (at === skipFrom) at += schedule.length;
      high = mixed(high, cells[at], 0x85ebca6b);
      low = mixed(low, cells[at], 0xc2b2ae35);
    }
    return (high >>> 11) * 2 ** 32 + (low >>> 0);
  }
}
