/** As bits, so that a turn's unspent actions are one number. A system with one action a turn uses `Standard`. */
export const enum ActionCost {
  Minor = 1,
  Move = 2,
  Standard = 4,
}

/** A set of `Action` bits. */
export type ActionBudget = number;

export const UNAFFORDABLE = -1;

/** What is left after paying `cost` with the least action that will do: standard trades down to move, move to minor. */
export function afterPaying(actions: ActionBudget, cost: ActionCost): ActionBudget {
  const sufficient = actions & -cost;
  return actions === UNAFFORDABLE || sufficient === 0 ? UNAFFORDABLE : actions - (sufficient & -sufficient);
}

export const movesIn = (actions: ActionBudget): number => ((actions >> 1) & 1) + (actions >> 2);
