import type { Roll } from '../dice/roll.js';
import type { FightEvents } from '../engine/events.js';
import type { Ability, Effect } from './ability.js';
import type { When } from './spec.js';

export interface AbilityEvents extends FightEvents {
  used(ability: Ability): void;
  rechargeRolled(ability: Ability, roll: number): void;
  chanceRolled(ability: Ability, roll: number, needed: number): void;
  resisted(who: number, halves: boolean): void;
  rolled(amount: Roll, total: number): void;
  armourStopped(who: number, points: number): void;
  stunned(who: number, turns: number): void;
  afflicted(who: number, effect: Effect): void;
  /** A modifier that holds between these two bears on the attack that is about to be made. */
  faces(who: number, other: number, effect: Effect): void;
  warded(who: number, effect: Effect): void;
  ticks(who: number, effect: Effect): void;
  struggles(who: number, bearer: number, effect: Effect): void;
  woreOff(who: number, effect: Effect): void;
  /** A `stat` of -1 is maximum HP. */
  drained(who: number, stat: number, amount: number): void;
  shifted(who: number, metresForward: number): void;
  prevented(who: number, when: When): void;
}
