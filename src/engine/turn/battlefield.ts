export const UNLIMITED_DISTANCE = 1 << 29;

/** The line that combatants stand on, as players see it. A direction is 1 or -1, and the first side faces 1. */
export interface Battlefield {
  readonly position: Int32Array;
  /** The metres of one move at a walk, and at a run. */
  walkDistance(who: number): number;
  runDistance(who: number): number;
  /** What one move of so many metres takes from the mover's defence until its next turn. */
  defenceLost(who: number, metres: number): number;
  /** How far `who` can go without passing a standing foe or, unless `reckless`, leaving the reach of one. */
  roomToward(who: number, direction: number, reckless: boolean): number;
  /** How far `who` threatens those who leave; -1 if it has nothing to do so with. */
  meleeReach(who: number): number;
  /** Whether it has free attacks on those who leave its reach. */
  threatens(who: number): boolean;
  /** The standing foe nearest to `who`, of those in its way if there are any; or `NOBODY`. */
  nearestFoe(who: number): number;
  /** Whether no foe could get within reach by running for `moves` moves, were `who` `further` metres further back. */
  isOutOfPursuit(who: number, further: number, moves: number): boolean;
}

export const distanceBetween = ({ position }: Battlefield, one: number, other: number): number =>
  Math.abs(position[one] - position[other]);
