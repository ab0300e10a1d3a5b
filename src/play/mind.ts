import type { DiceSource } from '../dice/source.js';
import type { Choice, Choices } from '../engine/choices.js';
import type { Orders } from './orders.js';
import { TIE } from './targeting.js';

/** A way to pick among the choices that orders leave. No list is empty. */
export interface Mind {
  /** The next attack or ability of a turn. Unless it `must`, it may pick none. */
  decide(choices: Choices, orders: Orders, must: boolean): Choice | null;
  /** The next target of an ability. */
  aim(choices: Choices, orders: Orders): Choice;
  /** Which of the triggers that share a pool goes off, or where a teleport leads. */
  prefer(choices: Choices): Choice;
}

/** The one of most `worth`, ties between targets settled by lot. */
export function worthiest(choices: Choices, dice: DiceSource): Choice {
  let best = choices.at(0);
  let isClose = false;
  for (let at = 1; at < choices.count; at++) {
    const choice = choices.at(at);
    const lead = choice.worth - best.worth;
    if (lead > TIE) best = choice;
    isClose ||= !(Math.abs(lead) > 2 * TIE);
  }
  if (!isClose) return best;
  let ties = 0;
  for (let at = 0; at < choices.count; at++) if (isTied(choices.at(at), best)) ties++;
  let lot = ties > 1 ? dice.pick(ties) : 0;
  for (let at = 0; ; at++) if (isTied(choices.at(at), best) && lot-- === 0) return choices.at(at);
}

const isTied = (one: Choice, best: Choice): boolean =>
  one === best || (one.target !== best.target && one.weapon === best.weapon && one.worth >= best.worth - TIE);
