import { TWO_D6 } from '../../dice/roll.js';
import type { ArseState } from './state.js';

/** 2d6 + SPD, highest first. Each newcomer takes a random place among its equals, so any order of them is as likely. */
export function rollInitiative(fight: ArseState): void {
  const { order, dice, candidates: scores } = fight;
  for (let who = 0; who < fight.size; who++) {
    const roll = dice.roll(TWO_D6);
    const score = roll + fight.spd[who];
    fight.events?.initiative(who, roll, fight.spd[who]);
    let place = who;
    for (; place > 0 && scores[place - 1] < score; place--) {
      scores[place] = scores[place - 1];
      order[place] = order[place - 1];
    }
    scores[place] = score;
    let equals = 0;
    while (equals < place && scores[place - equals - 1] === score) equals++;
    const chosen = equals === 0 ? place : place - dice.pick(equals + 1);
    order[place] = order[chosen];
    order[chosen] = who;
  }
}

/** Whoever is at `place` may take the last place for good, unless it is the last to act or has delayed this round. */
export function delay(fight: ArseState, place: number): boolean {
  const { order, size } = fight;
  const who = order[place];
  let next = place + 1;
  while (next < size && !fight.isStanding(order[next])) next++;
  if (next === size || fight.hasDelayed[who] === 1 || !fight.isStanding(who)) return false;
  if (!fight.player.delays(who)) return false;
  order.copyWithin(place, place + 1);
  order[size - 1] = who;
  fight.hasDelayed[who] = 1;
  fight.events?.delayed(who);
  return true;
}
