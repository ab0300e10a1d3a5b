import type { AbilityEvents } from '../../abilities/events.js';
import type { Roll } from '../../dice/roll.js';
import type { Check } from '../../engine/matchup.js';
import type { Weapon } from './combatant.js';

export const enum Occasion {
  /** Paid for with the standard action. */
  Action,
  Free,
  Counter,
}

/** As numbered in the table. */
export const enum Fumble {
  Breaks = 1,
  Countered,
  Drops,
  HurtsSelf,
  LosesAction,
  TwoResults,
}

export type Handling = 'draws' | 'picks up' | 'reloads';

export interface ArseEvents extends AbilityEvents {
  initiative(who: number, roll: number, spd: number): void;
  attacked(who: number, target: number, weapon: Weapon, occasion: Occasion, dc: number, roll: number): void;
  damageRolled(damage: Roll, rolled: number, bonus: number, multiplier: number): void;
  /** `inFull` is false where the result has no effect or, for a lost action, where no turn is cut short. */
  fumbled(who: number, fumble: Fumble, weapon: Weapon, inFull: boolean): void;
  checked(who: number, check: Check, theirs: number, dc: number, roll: number): void;
  handled(who: number, how: Handling, weapon: Weapon): void;
  moved(who: number, metres: number, defLost: number): void;
  strained(who: number): void;
  stopped(who: number): void;
  turnedToFlee(who: number): void;
  delayed(who: number): void;
  lostAction(who: number): void;
  /** Something that a hazard does, in words. */
  hazard(who: number, what: string): void;
}
