import type { Dice } from '../dice/notation.js';
import type { Status } from './combatant.js';

/** What every system reports during a replay. With no sink, nothing is built. */
export interface FightEvents {
  rolledHp(who: number, dice: Dice, hp: number): void;
  ordered(): void;
  roundBegins(round: number): void;
  surprised(side: number): void;
  arrived(who: number): void;
  lostTurn(who: number): void;
  waited(who: number): void;
  hurt(who: number, damage: number, stopped: number, hpBefore: number, status: Status): void;
  healed(who: number, amount: number, hpBefore: number): void;
  left(who: number, status: Status): void;
}

/** How the homebrew abilities follow a fight. A fight without abilities has none, and pays nothing. */
export interface FightHooks {
  entered(who: number): void;
  turnStarts(who: number): void;
  turnEnds(who: number): void;
  wasHurt(who: number, statusBefore: Status): void;
  /** `weapon` is its place on the attacker's sheet. */
  hit(attacker: number, target: number, weapon: number): void;
  /** An action is over: the triggers that it queued resolve. */
  settle(): void;
}
