/** The costs are bits, in rising order of worth. A system with one action a turn uses `Standard`. */
export const enum ActionCost {
  Minor = 1,
  Move = 2,
  Standard = 4,
}

/** The actions that are left in a turn, as a set of `ActionCost` bits. */
export type ActionBudget = number;

export const UNAFFORDABLE = -1;

/**
 * Returns what is left after paying `cost` with the least action that will do. A standard action can pay for a move,
 * and a move for a minor action.
 */
export function afterPaying(actions: ActionBudget, cost: ActionCost): ActionBudget {
  // `x & -cost` keeps the bits from `cost` up, and `x & -x` keeps the lowest bit.
  const sufficient = actions & -cost;
  return actions === UNAFFORDABLE || sufficient === 0 ? UNAFFORDABLE : actions - (sufficient & -sufficient);
}

/** Counts the moves that these actions can pay for: one for the `Move` bit, and one for the `Standard` bit. */
export const movesIn = (actions: ActionBudget): number => ((actions >> 1) & 1) + (actions >> 2);
