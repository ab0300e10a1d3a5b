import type { Ability } from '../../abilities/ability.js';
import type { AbilityEvents } from '../../abilities/events.js';
import type { Blow } from './combatant.js';
import type { Rolled } from './sheet.js';

export interface SmartEvents extends AbilityEvents {
  struck(who: number, target: number, blow: Blow, hitsOn: number, roll: number): void;
  landed(target: number, points: number, armour: number, surplus: number): void;
  cast(spell: Ability, roll: number): void;
  checked(who: number, stat: Rolled, value: number, roll: number): void;
}
