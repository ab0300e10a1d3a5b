import type { Dice } from '../dice/notation.js';
import type { Tags } from './setup/fight-setup.js';
import type { Status, Weapon } from './state/combatant.js';

/** What every system reports during a replay. With no sink, nothing is built. */
export interface FightEvents {
  rolledHp(who: number, dice: Dice, hp: number): void;
  orderDecided(): void;
  roundBegins(round: number): void;
  surprised(side: number): void;
  arrived(who: number): void;
  lostTurn(who: number): void;
  waited(who: number): void;
  /** Below 0, `left` is healing. */
  defended(who: number, damage: number, left: number): void;
  hurt(who: number, damage: number, stopped: number, hpBefore: number, status: Status): void;
  healed(who: number, amount: number, hpBefore: number): void;
  leftFight(who: number, status: Status): void;
}

/** How the homebrew abilities follow a fight. A fight without abilities has none, and pays nothing. */
export interface TurnHooks {
  entered(who: number): void;
  roundBegins(): void;
  turnStarts(who: number): void;
  turnEnds(who: number): void;
  moved(who: number): void;
  /** An action is over: the triggers that it queued resolve. */
  resolveTriggers(): void;
}

/** The same for each attack and each wound, in a fight where anything hangs on those. */
export interface HitHooks {
  /** Puts in force what holds only between these two, until `disengage` is given the result. */
  beginAttack(attacker: number, target: number, isReal: boolean): number;
  endAttack(mark: number): void;
  /** Whether it matters by how much an attack on `who` hits. */
  mayParry(who: number): boolean;
  /** The target of a hit reacts. Returns whether the attack then misses. */
  parries(attacker: number, target: number, weapon: Weapon, roll: number, critical: boolean): boolean;
  hit(attacker: number, target: number, weapon: Weapon, critical: boolean): void;
  hasAttacked(who: number): void;
  /** One who is about to fall reacts. Returns whether it keeps 1 HP. */
  staysStanding(who: number, source: number, damage: number, tags: Tags): boolean;
  wasHurt(who: number, statusBefore: Status, source: number, damage: number, tags: Tags): void;
}
