export const enum AttackKind {
  /** The attack is paid for with an action. */
  Action,
  /** The attack is on someone who leaves the attacker's reach. */
  Free,
  Counter,
  Triggered,
}
