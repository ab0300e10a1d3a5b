import { TWO_D6 } from '../../../dice/roll.js';
import type { ArseFight } from './state.js';

/**
 * Orders combatants by 2d6 + SPD, highest first. This is an insertion sort in which each combatant takes a random
 * position among those it ties with (an inside-out Fisher-Yates shuffle), so all orders of ties are equally likely.
 */
export function rollInitiative(fight: ArseFight): void {
  const { state } = fight;
  const { order, initiativeScores: scores } = state;
  for (let who = 0; who < state.size; who++) {
    const roll = fight.dice.roll(TWO_D6);
    const score = roll + state.spd[who];
    fight.events?.initiative(who, roll, state.spd[who]);
    let position = who;
    for (; position > 0 && scores[position - 1] < score; position--) {
      scores[position] = scores[position - 1];
      order[position] = order[position - 1];
    }
    scores[position] = score;
    let ties = 0;
    while (ties < position && scores[position - ties - 1] === score) ties++;
    const chosen = ties === 0 ? position : position - fight.dice.pick(ties + 1);
    order[position] = order[chosen];
    order[chosen] = who;
  }
}

/**
 * Lets the combatant at `position` move permanently to the end of the turn order, unless it already acts last or has
 * delayed this round. Returns true if it did.
 */
export function tryDelay(fight: ArseFight, position: number): boolean {
  const { state } = fight;
  const { order, size } = state;
  const who = order[position];
  let next = position + 1;
  while (next < size && !state.isStanding(order[next])) next++;
  if (next === size || state.hasDelayed[who] === 1 || !state.isStanding(who)) return false;
  if (!fight.controller.wantsToDelay(who)) return false;
  order.copyWithin(position, position + 1);
  order[size - 1] = who;
  state.hasDelayed[who] = 1;
  fight.events?.delayed(who);
  return true;
}
