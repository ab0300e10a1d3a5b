import type { DiceSource } from '../../dice/source.js';
import type { Choice, ChoiceList } from '../../engine/turn/choices.js';
import { EPSILON } from '../choice-queries.js';
import type { Orders } from '../orders/orders.js';

/** Picks among the choices that a combatant's orders allow. There is one policy per play level. No list is empty. */
export interface Policy {
  /** Picks the next attack or ability of a turn. It may return null, to pass, unless `mustAct` is set. */
  chooseAction(choices: ChoiceList, orders: Orders, mustAct: boolean): Choice | null;
  /** Picks the next target of the ability that is being used. */
  chooseTarget(choices: ChoiceList, orders: Orders): Choice;
  /**
   * Picks which of the triggers that share a pool of uses fires, where a teleport leads, whether to accept an
   * alternative, or what a turned foe does.
   */
  chooseTrigger(choices: ChoiceList): Choice;
}

/** Returns the choice with the highest `score`. Ties between different targets are broken at random. */
export function pickHighestScore(choices: ChoiceList, dice: Pick<DiceSource, 'pick'>): Choice {
  let best = choices.at(0);
  let mayBeTied = false;
  for (let index = 1; index < choices.count; index++) {
    const choice = choices.at(index);
    const margin = choice.score - best.score;
    if (margin > EPSILON) best = choice;
    // The test is negated so that it is true for NaN, which is the margin between two equal infinite scores.
    mayBeTied ||= !(Math.abs(margin) > 2 * EPSILON);
  }
  if (!mayBeTied) return best;
  let ties = 0;
  for (let index = 0; index < choices.count; index++) if (isTied(choices.at(index), best)) ties++;
  let tieIndex = ties > 1 ? dice.pick(ties) : 0;
  for (let index = 0; ; index++) if (isTied(choices.at(index), best) && tieIndex-- === 0) return choices.at(index);
}

const isTied = (choice: Choice, best: Choice): boolean =>
  choice === best ||
  (choice.target !== best.target && choice.weapon === best.weapon && choice.score >= best.score - EPSILON);
