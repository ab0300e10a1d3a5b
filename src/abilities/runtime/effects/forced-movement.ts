/** Pushes, pulls and teleports. This movement provokes no free attack, and costs no defence. */

import { SpaceLimit } from '../../../engine/rules/space-limits.js';
import { ActionKind } from '../../../engine/turn/choices.js';
import { Trigger } from '../../spec/ability-spec.js';
import type { Effect } from '../ability.js';
import type { AbilityFight } from '../ability-fight.js';
import { metresOfLeap, metresPushed, metresWithinWalls, teleportDistances } from './destinations.js';

export function push(fight: AbilityFight, source: number, target: number, metres: number): void {
  const pushed = metresPushed(fight.state, source, target, metres);
  const moved = metresWithinWalls(fight.state, target, pushed);
  displace(fight, target, moved);
  if (moved !== pushed) fight.holdBack(SpaceLimit.Room, target);
}

export function teleport(fight: AbilityFight, effect: Effect, bearer: number): void {
  const { context } = fight.abilities;
  const maxMetres = effect.amount.bonus;
  if (effect === effect.ability.leap) {
    const isBlast = effect.ability.area >= 0;
    if (isBlast && context.hasLeapt) return;
    context.hasLeapt = true;
    displace(fight, bearer, metresOfLeap(fight, effect, isBlast ? context.aim : context.target), effect.isOnFoot);
    return;
  }
  const metres = context.plannedTeleport || chooseTeleport(fight, effect, bearer);
  context.plannedTeleport = 0;
  const isCutShort =
    Math.abs(metres) < maxMetres &&
    metres !== 0 &&
    metres === metresWithinWalls(fight.state, bearer, Math.sign(metres) * maxMetres);
  displace(fight, bearer, metres, effect.isOnFoot);
  if (isCutShort) fight.holdBack(SpaceLimit.Room, bearer);
}

/** Asks the ability's owner how many metres forward to teleport `bearer`. */
export function chooseTeleport(fight: AbilityFight, effect: Effect, bearer: number): number {
  const { owner, id, when, forms, moveStates } = effect.ability;
  const choices = fight.questions.open(owner);
  const distances = teleportDistances(fight, effect, bearer);
  // An action that does nothing else has been paid for, so staying put would waste it. Each move state takes two
  // effects: one gives it, and one ends it.
  const mustMove =
    when === Trigger.Action && forms[0].effects.length === 1 + 2 * moveStates.length && distances.length > 1;
  for (const metres of distances) {
    if (metres === 0 && mustMove) continue;
    const choice = choices.add(ActionKind.Move, 0, bearer);
    choice.ability = id;
    choice.metres = metres;
  }
  return fight.questions.ask(choices).metres;
}

function displace(fight: AbilityFight, who: number, metres: number, isOnFoot = false): void {
  const { battlefield } = fight.state;
  if (battlefield === null || metres === 0) return;
  const from = battlefield.position[who];
  const step = metres * fight.state.combatants[who].forward;
  if (isOnFoot) fight.turnHooks?.walks(who, step);
  battlefield.position[who] += step;
  fight.events?.displaced(who, metres);
  fight.abilities.passives.displaced(who, from);
  fight.turnHooks?.moved(who);
}
