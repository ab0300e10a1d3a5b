/** Pushes, pulls and teleports. This movement provokes no free attack, and costs no defence. */

import { ActionKind } from '../../../engine/turn/choices.js';
import type { Ability } from '../ability.js';
import type { AbilityFight } from '../ability-fight.js';
import { positionAfterPush, teleportDistances } from './destinations.js';

export function push(fight: AbilityFight, source: number, target: number, metres: number): void {
  moveTo(fight, target, positionAfterPush(fight.state, source, target, metres));
}

export function teleport(fight: AbilityFight, ability: Ability, bearer: number, maxMetres: number): void {
  const { battlefield, combatants } = fight.state;
  const { context } = fight.abilities;
  if (battlefield === null) return;
  const metres = context.plannedTeleport || chooseTeleport(fight, ability, bearer, maxMetres);
  context.plannedTeleport = 0;
  moveTo(fight, bearer, battlefield.position[bearer] + combatants[bearer].forward * metres);
}

/** Asks the ability's owner how many metres forward to teleport `bearer`. */
export function chooseTeleport(fight: AbilityFight, { owner, id }: Ability, bearer: number, maxMetres: number): number {
  const choices = fight.questions.open(owner);
  for (const metres of teleportDistances(fight.state, bearer, maxMetres)) {
    const choice = choices.add(ActionKind.Move, 0, bearer);
    choice.ability = id;
    choice.metres = metres;
  }
  return fight.questions.ask(choices).metres;
}

function moveTo(fight: AbilityFight, who: number, position: number): void {
  const { battlefield } = fight.state;
  if (battlefield === null || battlefield.position[who] === position) return;
  const from = battlefield.position[who];
  battlefield.position[who] = position;
  fight.events?.displaced(who, (position - from) * fight.state.combatants[who].forward);
  fight.abilities.passives.displaced(who, from);
  fight.turnHooks?.moved(who);
}
