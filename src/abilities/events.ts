import type { Roll } from '../dice/roll.js';
import type { FightEvents } from '../engine/events.js';
import type { Ability, Effect } from './ability.js';

export interface AbilityEvents extends FightEvents {
  used(ability: Ability): void;
  rechargeRolled(ability: Ability, roll: number): void;
  resisted(who: number, halves: boolean): void;
  rolled(amount: Roll, total: number): void;
  armourStopped(who: number, points: number): void;
  stunned(who: number, turns: number): void;
  afflicted(who: number, effect: Effect): void;
  ticks(who: number, ability: Ability): void;
  woreOff(who: number, ability: Ability): void;
}
