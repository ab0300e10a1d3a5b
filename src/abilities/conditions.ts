import { NOBODY, Status } from '../engine/combatant.js';
import { type Condition, Test } from '../engine/condition.js';
import { hpShare } from '../engine/harm.js';
import type { AbilityState, Situation } from './state.js';

/** With no `target`, whatever is asked of it is false. */
export function holds(
  state: AbilityState,
  condition: Condition | null,
  user: number,
  target: number,
  now: Situation,
): boolean {
  if (condition === null) return true;
  const { host, timed, memory } = state;
  const { test, value, name, parts } = condition;
  const { side, sheet } = host.combatants[user];
  switch (test) {
    case Test.All:
      return allHold(state, parts, user, target, now);
    case Test.Not:
      return !allHold(state, parts, user, target, now);
    case Test.Target:
      return target !== NOBODY && allHold(state, parts, target, user, now);
    case Test.Any:
      for (let at = 0; at < parts.length; at++) if (holds(state, parts[at], user, target, now)) return true;
      return false;
    case Test.HpBelow:
      return hpShare(host, user) < value;
    case Test.HpAbove:
      return hpShare(host, user) > value;
    case Test.State:
      return timed.sourceOf(user, name) !== NOBODY;
    case Test.Tag:
      return sheet.tags.includes(name) || timed.hasTag(user, name);
    case Test.Causes:
      for (let who = 0; who < host.size; who++)
        if (host.isOnField(who) && timed.sourceOf(who, name) === user) return true;
      return false;
    case Test.Suffers:
      return target !== NOBODY && timed.sourceOf(user, name) === target;
    case Test.HurtBy:
      return memory.wasHurtBy(user, name);
    case Test.RunUp:
      return user === host.active && host.runUp + now.step >= value;
    case Test.FoesAtLeast:
      return host.standing[1 - side] >= value;
    case Test.FoesAtMost:
      return host.standing[1 - side] <= value;
    case Test.AlliesDownAtLeast:
    case Test.AllyHpBelow:
    case Test.AllyBesideTarget:
      return countAllies(state, condition, user, target) >= (test === Test.AlliesDownAtLeast ? value : 1);
    case Test.RoundAtLeast:
      return memory.round >= value;
    case Test.RoundAtMost:
      return memory.round <= value;
    case Test.Scene:
      return host.matchup.scene?.tags.includes(name) === true;
    case Test.Critical:
      return now.critical;
    case Test.DamageAtLeast:
      return now.damage >= value;
    case Test.DamageAtMost:
      return now.damage <= value;
    case Test.By:
      return now.tags.includes(name);
    case Test.Resisted:
      return now.resisted;
    case Test.FailedBy:
      return now.failedBy >= value;
  }
}

function allHold(
  state: AbilityState,
  parts: readonly Condition[],
  user: number,
  target: number,
  now: Situation,
): boolean {
  for (let at = 0; at < parts.length; at++) if (!holds(state, parts[at], user, target, now)) return false;
  return true;
}

/** Those of the user's side who are as the condition asks. */
function countAllies({ host }: AbilityState, { test, value }: Condition, user: number, target: number): number {
  const { side } = host.combatants[user];
  let count = 0;
  for (let ally = host.sideStart[side]; ally < host.sideStart[side + 1]; ally++) {
    if (test === Test.AlliesDownAtLeast) count += Number(host.status[ally] === Status.Down);
    else if (test === Test.AllyHpBelow) count += Number(host.isOnField(ally) && hpShare(host, ally) < value);
    else if (ally !== user && ally !== target && target !== NOBODY && host.isStanding(ally))
      count += Number(!host.isOut(ally) && host.isInRange(ally, target, 1, 0));
  }
  return count;
}
