import { hpFraction } from '../../engine/rules/damage.js';
import { type Condition, ConditionKind } from '../../engine/setup/condition.js';
import { NOBODY, Status } from '../../engine/state/combatant.js';
import type { AbilityState, ConditionContext } from './ability-state.js';

/** Evaluates a condition for `user`. A null condition is met. If `target` is `NOBODY`, tests of the target fail. */
export function isMet(
  abilities: AbilityState,
  condition: Condition | null,
  user: number,
  target: number,
  context: ConditionContext,
): boolean {
  if (condition === null) return true;
  const { host, activeEffects, history } = abilities;
  const { kind, value, name, parts } = condition;
  const { side, sheet } = host.combatants[user];
  switch (kind) {
    case ConditionKind.All:
      return areAllMet(abilities, parts, user, target, context);
    case ConditionKind.Not:
      return !areAllMet(abilities, parts, user, target, context);
    case ConditionKind.Target:
      return target !== NOBODY && areAllMet(abilities, parts, target, user, context);
    case ConditionKind.Any:
      for (let index = 0; index < parts.length; index++)
        if (isMet(abilities, parts[index], user, target, context)) return true;
      return false;
    case ConditionKind.HpBelow:
      return hpFraction(host, user) < value;
    case ConditionKind.HpAbove:
      return hpFraction(host, user) > value;
    case ConditionKind.State:
      return activeEffects.sourceOf(user, name) !== NOBODY;
    case ConditionKind.Tag:
      return sheet.tags.includes(name) || activeEffects.hasTag(user, name);
    case ConditionKind.Causes:
      for (let who = 0; who < host.size; who++)
        if (host.isOnField(who) && activeEffects.sourceOf(who, name) === user) return true;
      return false;
    case ConditionKind.CausedByTarget:
      return target !== NOBODY && activeEffects.sourceOf(user, name) === target;
    case ConditionKind.HurtBy:
      return history.wasHurtBy(user, name);
    case ConditionKind.RunUp:
      return user === host.active && host.runUp + context.plannedMove >= value;
    case ConditionKind.FoesAtLeast:
      return host.standing[1 - side] >= value;
    case ConditionKind.FoesAtMost:
      return host.standing[1 - side] <= value;
    case ConditionKind.AlliesDownAtLeast:
    case ConditionKind.AllyHpBelow:
    case ConditionKind.AllyBesideTarget:
      return countAllies(abilities, condition, user, target) >= (kind === ConditionKind.AlliesDownAtLeast ? value : 1);
    case ConditionKind.RoundAtLeast:
      return history.round >= value;
    case ConditionKind.RoundAtMost:
      return history.round <= value;
    case ConditionKind.Scene:
      return host.setup.scene?.tags.includes(name) === true;
    case ConditionKind.Critical:
      return context.critical;
    case ConditionKind.DamageAtLeast:
      return context.damage >= value;
    case ConditionKind.DamageAtMost:
      return context.damage <= value;
    case ConditionKind.TriggeredBy:
      return context.tags.includes(name);
    case ConditionKind.Resisted:
      return context.resisted;
    case ConditionKind.FailedBy:
      return context.failedBy >= value;
  }
}

function areAllMet(
  abilities: AbilityState,
  parts: readonly Condition[],
  user: number,
  target: number,
  context: ConditionContext,
): boolean {
  for (let index = 0; index < parts.length; index++)
    if (!isMet(abilities, parts[index], user, target, context)) return false;
  return true;
}

/** Counts the combatants on the user's side who match one of the three conditions about allies. */
function countAllies({ host }: AbilityState, { kind, value }: Condition, user: number, target: number): number {
  const { side } = host.combatants[user];
  let count = 0;
  for (let ally = host.sideStart[side]; ally < host.sideStart[side + 1]; ally++) {
    if (kind === ConditionKind.AlliesDownAtLeast) count += Number(host.status[ally] === Status.Down);
    else if (kind === ConditionKind.AllyHpBelow)
      count += Number(host.isOnField(ally) && hpFraction(host, ally) < value);
    else if (ally !== user && ally !== target && target !== NOBODY && host.isStanding(ally))
      count += Number(!host.willLoseTurn(ally) && host.isInRange(ally, target, 1, 0));
  }
  return count;
}
