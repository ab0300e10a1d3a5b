import type { Roll } from '../dice/roll.js';
import type { Combatant } from '../engine/combatant.js';
import type { FightEvents } from '../engine/events.js';
import type { Fight } from '../engine/fight.js';
import type { Ability, Effect } from './ability.js';
import type { SheetWithAbilities } from './spec.js';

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

/** Something that an effect can modify. */
export interface Modifiable {
  /** By combatant, the sum of what is in force. */
  readonly column: Int32Array;
  /** For the AI: about what share of a turn's damage one point is worth. */
  readonly worth: number;
}

/** What the abilities need from a system. */
export interface AbilityHost extends Fight<Combatant<SheetWithAbilities>, AbilityEvents> {
  readonly modifiables: readonly Modifiable[];
  /** Whether `target` is within `range`; with `afterMoving`, whether `who` could walk to where it is. */
  inRange(who: number, target: number, range: number, afterMoving: boolean): boolean;
  /** What of an ability's damage is left after the target's armour, if armour counts. */
  afterArmour(ability: Ability, target: number, damage: number): number;
  /** One ordinary attack that costs no action. */
  freeAttack(who: number, target: number): void;
  /** What one such attack can expect to deal. */
  expectedAttack(who: number, target: number): number;
  /** The chance that using the ability now gives this form of it. */
  chanceOfForm(ability: Ability, form: number): number;
}
