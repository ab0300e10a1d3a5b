/** Pushes, pulls and teleports. This movement provokes no free attack, and costs no defence. */

import type { StateView } from '../../../engine/fight-view.js';
import { Caution } from '../../../engine/turn/battlefield.js';
import { ActionKind } from '../../../engine/turn/choices.js';
import type { Ability } from '../ability.js';
import type { AbilityFight } from '../ability-fight.js';

/**
 * Returns where a push of `metres` away from `source` leaves `target`, whose foes block the way. A negative `metres` is
 * a pull, which stops 1 m short of `source`.
 */
export function positionAfterPush(state: StateView, source: number, target: number, metres: number): number {
  const { battlefield } = state;
  if (battlefield === null) return 0;
  const offset = battlefield.position[target] - battlefield.position[source];
  const away = Math.sign(offset) || -state.combatants[target].forward;
  const direction = metres > 0 ? away : -away;
  const distance = metres > 0 ? metres : Math.min(-metres, Math.max(0, Math.abs(offset) - 1));
  return (
    battlefield.position[target] +
    direction * Math.min(distance, battlefield.roomToward(target, direction, Caution.Reckless))
  );
}

export function push(fight: AbilityFight, source: number, target: number, metres: number): void {
  moveTo(fight, target, positionAfterPush(fight.state, source, target, metres));
}

/** Lets the owner choose the destination: beside one of the bearer's foes, or the full distance either way. */
export function teleport(fight: AbilityFight, { owner, id }: Ability, bearer: number, maxMetres: number): void {
  const { state } = fight;
  const { battlefield } = state;
  if (battlefield === null) return;
  const { side, forward } = state.combatants[bearer];
  const choices = fight.questions.open(owner);
  const offer = (metres: number): void => {
    if (Math.abs(metres) > maxMetres || choices.hasMove(metres)) return;
    const choice = choices.add(ActionKind.Move, 0, bearer);
    choice.ability = id;
    choice.metres = metres | 0;
  };
  for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
    const ahead = (battlefield.position[foe] - battlefield.position[bearer]) * forward;
    // This lands 1 m short of the foe.
    if (state.isStanding(foe)) offer(ahead - Math.sign(ahead));
  }
  offer(maxMetres);
  offer(-maxMetres);
  moveTo(fight, bearer, battlefield.position[bearer] + forward * fight.questions.ask(choices).metres);
}

function moveTo(fight: AbilityFight, who: number, position: number): void {
  const { battlefield } = fight.state;
  if (battlefield === null || battlefield.position[who] === position) return;
  const metres = (position - battlefield.position[who]) * fight.state.combatants[who].forward;
  battlefield.position[who] = position;
  fight.events?.displaced(who, metres);
  fight.turnHooks?.moved(who);
}
