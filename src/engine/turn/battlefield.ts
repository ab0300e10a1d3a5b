import type { ReadonlyColumn } from '../state/state-layout.js';

export const UNLIMITED_DISTANCE = 1 << 29;

/** Each kind of move has the limits of those after it too. */
export const enum Caution {
  /** The move stays in reach of any foe that would get a free attack. */
  Safe,
  /** The move goes no nearer to a foe whom the mover may not approach. */
  Reckless,
  /** The move stops at a standing foe. */
  Forced,
}

/** The line that combatants stand on. Positions are in metres. A direction is 1 or -1, and the first side faces 1. */
export interface Battlefield {
  readonly position: Int32Array;
  /** These two return the metres that one move covers. */
  walkDistance(who: number): number;
  runDistance(who: number): number;
  /** Returns the defence that a move of this many metres costs, until the next turn. */
  defenceLost(who: number, metres: number): number;
  /** Returns how many metres the foes of `who` leave it to move in. Its speed and the walls are not considered. */
  roomToward(who: number, direction: number, caution: Caution): number;
  /** Returns false if this direction leads to a standing foe whom a state forbids `who` to approach. */
  daresGoToward(who: number, direction: number): boolean;
  /** Returns how many of these `metres` `who` can go before it meets a wall, which `room` puts behind each side. */
  withinWalls(who: number, direction: number, metres: number): number;
  /** Returns the reach within which `who` threatens those who leave, or -1 if it has no melee weapon. */
  meleeReach(who: number): number;
  /** Like `meleeReach`, but it counts only the weapons whose conditions allow an attack on `leaver` now. */
  freeAttackReach(who: number, leaver: number): number;
  /** Returns true if `who` can make free attacks on those who leave its reach. */
  threatens(who: number): boolean;
  /** Returns the direction in which its foes are: its side's own, unless every standing foe has got behind it. */
  facing(who: number): number;
  /** Returns the nearest standing foe that does not go along with `who`, preferring those that block the way, or `NOBODY`. */
  nearestFoe(who: number): number;
  /** Returns true if no foe could reach `who` by running for `moves` moves, after a retreat of `retreatMetres`. */
  isOutOfPursuit(who: number, retreatMetres: number, moves: number): boolean;
}

export const distanceBetween = ({ position }: { position: ReadonlyColumn }, a: number, b: number): number =>
  Math.abs(position[a] - position[b]);
