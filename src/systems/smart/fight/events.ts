import type { AbilityEvents } from '../../../abilities/runtime/events.js';
import type { Spell } from '../../../engine/ruleset.js';
import type { RolledStat } from '../sheet.js';
import type { SmartWeapon } from './combatant.js';

export interface SmartEvents extends AbilityEvents {
  /** An attack was rolled. It hits if `roll` is at most `attackSkill`. */
  struck(who: number, target: number, weapon: SmartWeapon, attackSkill: number, roll: number): void;
  /**
   * A hit of `points` reached a target, and `carried` of those go on to the next one. `armour` is null if the weapon
   * ignores it.
   */
  landed(target: number, points: number, armour: number | null, carried: number): void;
  corroded(who: number, weapon: SmartWeapon, total: number, breaks: boolean): void;
  cast(spell: Spell, roll: number): void;
  checked(who: number, stat: RolledStat, value: number, roll: number): void;
}
