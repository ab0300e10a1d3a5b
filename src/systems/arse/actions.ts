import type { Action } from '../../abilities/spec.js';
import type { ArseFight } from './fight.js';
import type { Actions } from './sheet.js';

export const CANNOT = -1;

/** What is left after paying `cost` with the least action that will do: standard trades down to move, move to minor. */
export function afterPaying(actions: Actions, cost: Action): Actions {
  const enough = actions & -cost;
  return actions === CANNOT || enough === 0 ? CANNOT : actions - (enough & -enough);
}

/** Pays `cost` out of the turn under way, if it can. */
export function spend(fight: ArseFight, cost: Action): boolean {
  const left = afterPaying(fight.actions, cost);
  if (left !== CANNOT) fight.actions = left;
  return left !== CANNOT;
}
