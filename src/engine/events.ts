import type { Dice } from '../dice/notation.js';
import type { Status } from './state/combatant.js';

/**
 * The events that every system reports during a replay. Outside a replay there is no listener, and they cost nothing.
 */
export interface FightEvents {
  rolledHp(who: number, dice: Dice, hp: number): void;
  orderDecided(): void;
  roundBegins(round: number): void;
  surprised(side: number): void;
  arrived(who: number): void;
  lostTurn(who: number): void;
  waited(who: number): void;
  /** A negative `left` means that the damage was turned into healing. */
  defended(who: number, damage: number, left: number): void;
  hurt(who: number, damage: number, stopped: number, hpBefore: number, status: Status): void;
  healed(who: number, amount: number, hpBefore: number): void;
  leftFight(who: number, status: Status): void;
}
