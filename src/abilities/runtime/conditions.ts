import { type Condition, ConditionKind } from '../../engine/setup/condition.js';
import { NOBODY, Status } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import type { AbilityFightView } from './ability-fight.js';
import type { EndedState } from './effects/ended-states.js';
import { type EventContext, NO_EVENT } from './event-context.js';

/**
 * Evaluates a condition for `user`. A null condition is met. If `target` is `NOBODY`, tests of the target fail.
 * `plannedMove` is the metres forward that the user would move first, for an action that is only being considered.
 */
export function isMet(
  fight: AbilityFightView,
  condition: Condition | null,
  user: number,
  target: number,
  event: Readonly<EventContext> = NO_EVENT,
  plannedMove = 0,
): boolean {
  if (condition === null) return true;
  const { state } = fight;
  const { activeEffects, history } = fight.abilities;
  const { kind, value, name, parts } = condition;
  const { side, sheet } = state.combatants[user];
  if (event.endedStates.length > 0 && wasMetBeforeBlow(fight, condition, user, target, event.endedStates)) return true;
  switch (kind) {
    case ConditionKind.All:
      return areAllMet(fight, parts, user, target, event, plannedMove);
    case ConditionKind.Not:
      return !areAllMet(fight, parts, user, target, event, plannedMove);
    case ConditionKind.Target:
      return target !== NOBODY && areAllMet(fight, parts, target, user, event, plannedMove);
    case ConditionKind.Any:
      for (let index = 0; index < parts.length; index++)
        if (isMet(fight, parts[index], user, target, event, plannedMove)) return true;
      return false;
    case ConditionKind.HpBelow:
      return state.hpFraction(user) < value;
    case ConditionKind.HpAbove:
      return state.hpFraction(user) > value;
    case ConditionKind.HpAtMost:
      return state.hp[user] <= value;
    case ConditionKind.Dead:
      return state.status[user] === Status.Dead;
    case ConditionKind.State:
      return activeEffects.hasState(user, name, value);
    case ConditionKind.Tag:
      return sheet.tags.includes(name) || activeEffects.hasTag(user, name);
    case ConditionKind.LosesTurn:
      return state.willLoseTurn(user);
    case ConditionKind.OwnTurn:
      return fight.abilities.uses.turnOwner === user;
    case ConditionKind.Holding:
      return state.isHolding(user, name);
    case ConditionKind.Causes:
      for (let who = 0, victims = 0; who < state.size; who++)
        if (state.isOnField(who) && activeEffects.hasStateFrom(user, who, name) && ++victims >= value) return true;
      return false;
    case ConditionKind.CausedByTarget:
      return target !== NOBODY && activeEffects.hasStateFrom(target, user, name);
    case ConditionKind.HurtBy:
      return history.wasHurtBy(user, name);
    case ConditionKind.HurtThisTurn:
      return history.damageThisTurn[user] >= value;
    case ConditionKind.RunUp:
      return history.runUp[user] + (user === state.active ? Math.abs(plannedMove) : 0) >= value;
    case ConditionKind.Within:
      if (target === NOBODY) return false;
      // Under `Target` the two have changed places, and the planned move is then the target's.
      return target === state.active
        ? state.isInRange(target, user, value, plannedMove)
        : state.isInRange(user, target, value, plannedMove);
    case ConditionKind.FoesAtLeast:
      return state.standing[1 - side] >= value;
    case ConditionKind.FoesAtMost:
      return state.standing[1 - side] <= value;
    case ConditionKind.AlliesDownAtLeast:
      return hasAllies(fight, condition, user, target, value);
    case ConditionKind.AllyHpBelow:
    case ConditionKind.AllyBesideTarget:
      return hasAllies(fight, condition, user, target, 1);
    case ConditionKind.RoundAtLeast:
      return history.round >= value;
    case ConditionKind.RoundAtMost:
      return history.round <= value;
    case ConditionKind.Scene:
      return state.setup.scene?.tags.includes(name) === true;
    case ConditionKind.Critical:
      return event.critical;
    case ConditionKind.DamageAtLeast:
      return event.triggeringDamage >= value;
    case ConditionKind.DamageAtMost:
      return event.triggeringDamage <= value;
    case ConditionKind.TriggeredBy:
      return event.tags.includes(name);
    case ConditionKind.Resisted:
      return event.resisted;
    case ConditionKind.FailedBy:
      return event.failedBy >= value;
  }
}

/** Returns true if a condition about states is met once those that the blow has ended are counted. */
function wasMetBeforeBlow(
  { state, abilities }: AbilityFightView,
  { kind, name, value }: Condition,
  user: number,
  target: number,
  ended: readonly EndedState[],
): boolean {
  const had = (who: number, source: number): boolean =>
    ended.some((one) => one.bearer === who && one.state.name === name && one.sources.includes(source));
  const own = ended.filter(({ bearer }) => bearer === user);
  switch (kind) {
    case ConditionKind.State:
      return own.some((one) => one.state.name === name && one.stacks >= value);
    case ConditionKind.Tag:
      return own.some((one) => one.state.tags.includes(name));
    case ConditionKind.LosesTurn:
      return own.some((one) => one.state.forbids & Forbid.Turns);
    case ConditionKind.CausedByTarget:
      return had(user, target);
    case ConditionKind.Causes: {
      const isVictim = (who: number): boolean =>
        had(who, user) || (state.isOnField(who) && abilities.activeEffects.hasStateFrom(user, who, name));
      return [...state.combatants.keys()].filter(isVictim).length >= Math.max(1, value);
    }
    default:
      return false;
  }
}

function areAllMet(
  fight: AbilityFightView,
  conditions: readonly Condition[],
  user: number,
  target: number,
  event: Readonly<EventContext>,
  plannedMove: number,
): boolean {
  for (let index = 0; index < conditions.length; index++)
    if (!isMet(fight, conditions[index], user, target, event, plannedMove)) return false;
  return true;
}

/** Returns true if at least `wanted` on the user's side match one of the three conditions about allies. */
function hasAllies(
  { state, abilities }: AbilityFightView,
  { kind, value }: Condition,
  user: number,
  target: number,
  wanted: number,
): boolean {
  const { side } = state.combatants[user];
  let count = 0;
  for (let ally = state.sideStart[side]; ally < state.sideEnd[side] && count < wanted; ally++) {
    if (kind === ConditionKind.AlliesDownAtLeast) count += Number(ally !== user && state.status[ally] === Status.Down);
    else if (kind === ConditionKind.AllyHpBelow)
      count += Number(state.isOnField(ally) && state.hpFraction(ally) < value);
    else if (ally !== user && ally !== target && target !== NOBODY && state.isStanding(ally)) {
      const isBeside = state.isInRange(ally, target, 1) && !state.isOutOfMelee(ally, target);
      const isOnItsSide = (state.forbidden[ally] & Forbid.MustAttackAllies) === 0;
      count += Number(
        isBeside && isOnItsSide && !state.willLoseTurn(ally) && !abilities.activeEffects.isKeptFrom(ally, target),
      );
    }
  }
  return count >= wanted;
}
