/** Estimates how often an ability is used. */

import type { Ability } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { TargetKind, Trigger } from '../../abilities/spec/ability-spec.js';
import { sharePool } from '../../abilities/spec/sheet-queries.js';

/** Limited uses are spread over this many turns. */
export const TYPICAL_FIGHT_TURNS = 5;

/** Returns the fraction of turns in which an ability can be used, given its cooldown, its recharge and `usesLeft`. */
export function availability({ cooldown, recharge }: Ability, usesLeft: number): number {
  const frequency = recharge > 0 ? (7 - recharge) / 6 : 1 / (cooldown + 1);
  return Math.min(frequency, usesLeft / TYPICAL_FIGHT_TURNS);
}

/** Returns how many times a round an ability can fire without an attack to set it off. */
export function timesPerRound(fight: AbilityFightView, ability: Ability): number {
  switch (ability.when) {
    case Trigger.Action:
    case Trigger.TurnStart:
    case Trigger.TurnEnd:
      return 1;
    case Trigger.Always:
      // An aura counts as one use a round. An ability on its owner is already in the owner's stats.
      return ability.targetKind === TargetKind.Self ? 0 : 1;
    case Trigger.BeforeFoesTurn:
    case Trigger.AfterFoesTurn:
      return timesOnFoesTurns(fight, ability);
    case Trigger.FightStart:
    case Trigger.BeforeFoesAbility:
    case Trigger.Hit:
    case Trigger.IsHit:
    case Trigger.Misses:
    case Trigger.IsMissed:
    case Trigger.IsHurt:
    case Trigger.Fells:
    case Trigger.AboutToBeHit:
    case Trigger.AboutToFall:
    case Trigger.AboutToFail:
    case Trigger.HpBelow:
    case Trigger.Down:
    case Trigger.Death:
      return 0;
  }
}

/** The abilities that share a pool are assumed to take equal parts of it. */
function timesOnFoesTurns(fight: AbilityFightView, ability: Ability): number {
  const { owner, costs } = ability;
  const { state, abilities } = fight;
  const owned = abilities.owned[owner];
  const foeTurns = state.standing[1 - state.combatants[owner].side];
  if (costs.length === 0) return foeTurns;
  let poolSharers = 0;
  for (let index = 0; index < owned.length; index++) if (sharePool(owned[index], ability)) poolSharers++;
  return Math.min(abilities.uses.usesPerRound(ability), foeTurns) / poolSharers;
}
