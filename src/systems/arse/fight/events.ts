import type { AbilityEvents } from '../../../abilities/runtime/events.js';
import type { Roll } from '../../../dice/roll.js';
import type { Check } from '../../../engine/setup/fight-setup.js';
import type { AttackKind } from '../../../engine/turn/attack-kind.js';
import type { ArseWeapon } from './arse-weapon.js';

/** The results on the critical miss table. The values are the d6 rolls. */
export const enum Fumble {
  Breaks = 1,
  Countered,
  Drops,
  HurtsSelf,
  LosesAction,
  TwoResults,
}

export type WeaponHandling = 'draws' | 'picks up' | 'reloads';

export interface ArseEvents extends AbilityEvents {
  initiative(who: number, roll: number, spd: number): void;
  attacked(who: number, target: number, weapon: ArseWeapon, kind: AttackKind, dc: number, roll: number): void;
  /** The result is (`rolled` + `bonus`) × `multiplier`, where `rolled` is what the `damage` dice gave. */
  damageRolled(damage: Roll, rolled: number, bonus: number, multiplier: number): void;
  /** `fullEffect` is false if the fumble changed nothing. For a lost action, it is true only if a turn was cut short. */
  fumbled(who: number, fumble: Fumble, weapon: ArseWeapon, fullEffect: boolean): void;
  checked(who: number, check: Check, opposition: number, dc: number, roll: number): void;
  /** A combatant drew, picked up or reloaded a weapon. */
  handled(who: number, how: WeaponHandling, weapon: ArseWeapon): void;
  /** `total` is all the damage that the weapon has lost so far. */
  corroded(who: number, weapon: ArseWeapon, total: number, breaks: boolean): void;
  moved(who: number, metres: number, defLost: number): void;
  triedOverburdenedMove(who: number): void;
  /** A combatant lost its move to a free attack or a failed overburdened check. */
  stopped(who: number): void;
  triedToFlee(who: number): void;
  delayed(who: number): void;
  lostAction(who: number): void;
  /** Reports what a hazard does. `text` follows the name of `who`, or stands alone if `who` is `NOBODY`. */
  hazard(who: number, text: string): void;
}
