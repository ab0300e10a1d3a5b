import type { Roll } from '../../dice/roll.js';
import type { FightEvents } from '../../engine/events.js';
import type { Weapon } from '../../engine/state/combatant.js';
import type { Trigger } from '../spec/ability-spec.js';
import type { Ability, Effect, ZoneEffect } from './ability.js';

/** The events that abilities report during a replay, for narration. */
export interface AbilityEvents extends FightEvents {
  used(ability: Ability): void;
  rechargeRolled(ability: Ability, roll: number): void;
  chanceRolled(ability: Ability, roll: number, needed: number): void;
  resisted(who: number, halves: boolean): void;
  /** Reports that `who` has chosen an ability's alternative effects. */
  avoided(who: number, ability: Ability): void;
  reflected(name: string, user: number): void;
  rolled(amount: Roll, total: number): void;
  armourStopped(who: number, points: number): void;
  turnsLost(who: number, turns: number): void;
  /** Reports that a modifier, a state or another lasting effect has been put on `who`, for this many `turns`. */
  effectApplied(who: number, effect: Effect, turns: number): void;
  /** Reports that the lasting effects of an ability are about to replace those of an earlier use. */
  replaced(who: number, ability: Ability): void;
  /** Reports a per-attack modifier of `who` that affects the coming attack between `who` and `other`. */
  attackModified(who: number, other: number, effect: Effect): void;
  wasImmune(who: number, effect: Effect): void;
  /** Reports that lasting damage or healing is about to apply for this turn. */
  effectTicked(who: number, effect: Effect): void;
  /** Reports that `who` is trying to end a state on `bearer`, who may be the same combatant. */
  triedToEnd(who: number, bearer: number, effect: Effect): void;
  triedToCut(who: number, bearer: number, effect: Effect, weapons: readonly Weapon[]): void;
  bondsDamaged(damage: number, hpLeft: number): void;
  triedToSubdue(who: number, bearer: number, effect: Effect): void;
  zoneLaid(effect: ZoneEffect, centre: number): void;
  zoneDrifted(effect: ZoneEffect): void;
  zoneEnded(effect: ZoneEffect): void;
  /** Reports that `who` has been given its share of the HP of one who splits. */
  hpShared(who: number): void;
  /** Reports that a wounded `source` is trying to keep up the state that `effect` gave. */
  triedToKeep(source: number, effect: Effect): void;
  /** Reports that a state has lost its latest source, and goes on because of `effect`, an earlier dose. */
  sourceChanged(who: number, effect: Effect): void;
  stacksChanged(who: number, effect: Effect, stacks: number): void;
  woreOff(who: number, effect: Effect): void;
  /** `stat` may be `MAX_HP_STAT`. */
  drained(who: number, stat: number, amount: number): void;
  drainedToDeath(who: number, stat: number): void;
  /** Reports a push, a pull or a teleport. */
  displaced(who: number, metresForward: number): void;
  prevented(who: number, when: Trigger): void;
}
