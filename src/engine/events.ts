import type { Dice } from '../dice/notation.js';
import type { SpaceLimit } from './rules/space-limits.js';
import type { Status } from './state/combatant.js';

/** Stands for `stopped` in `hurt` when an effect fells or kills without dealing damage. */
export const OUTRIGHT = -1;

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
  /** An effect makes `who` spend its turn fleeing. */
  forcedToFlee(who: number): void;
  forcedToApproach(who: number, source: number): void;
  /** `target` is `NOBODY` if there is none for `who` to attack. */
  forcedToAttack(who: number, target: number): void;
  forcedToUseAbility(who: number): void;
  /** The attack hits on a `roll` of at most `needed`. `roll` is 0 if the attack was too hopeless to roll. */
  attackedObject(needed: number, roll: number, isHit: boolean): void;
  /** `other` is the target that `who` could not reach, or the centre of its blast. It is `NOBODY` for `Room`. */
  heldBack(limit: SpaceLimit, who: number, other: number): void;
  /** `left` is what remains of `damage` after defences. It is negative if they turned the damage into healing. */
  defended(who: number, damage: number, left: number): void;
  /** `damage` is the HP lost, after damage reduction has `stopped` some. `status` is the status afterwards. */
  hurt(who: number, damage: number, stopped: number, hpBefore: number, status: Status): void;
  healed(who: number, amount: number, hpBefore: number): void;
  leftFight(who: number, status: Status): void;
}
