/** As bits, so that a turn's unspent actions are one number. A system with one action a turn uses `Standard`. */
export const enum Action {
  Minor = 1,
  Move = 2,
  Standard = 4,
}

/** A set of `Action` bits. */
export type Actions = number;

export const CANNOT = -1;

/** What is left after paying `cost` with the least action that will do: standard trades down to move, move to minor. */
export function afterPaying(actions: Actions, cost: Action): Actions {
  const enough = actions & -cost;
  return actions === CANNOT || enough === 0 ? CANNOT : actions - (enough & -enough);
}

export const movesIn = (actions: Actions): number => ((actions >> 1) & 1) + (actions >> 2);
