import { ActionKind } from '../../../engine/turn/choices.js';
import type { Ability } from '../ability.js';
import type { FightWithEffects } from '../fight-with-effects.js';

/** Pushes, pulls and teleports. This movement provokes no free attack, and costs no defence. */

/** Returns where a push of `metres` away from `source` leaves `target`. Negative pulls. Its foes block the way. */
export function positionAfterPush(host: FightWithEffects, source: number, target: number, metres: number): number {
  const { battlefield } = host;
  if (battlefield === null) return 0;
  const offset = battlefield.position[target] - battlefield.position[source];
  const away = Math.sign(offset) || -host.combatants[target].forward;
  const direction = metres > 0 ? away : -away;
  const distance = metres > 0 ? metres : Math.min(-metres, Math.max(0, Math.abs(offset) - 1));
  return battlefield.position[target] + direction * Math.min(distance, battlefield.roomToward(target, direction, true));
}

export function push(host: FightWithEffects, source: number, target: number, metres: number): void {
  moveTo(host, target, positionAfterPush(host, source, target, metres));
}

/** Lets the owner choose the destination: beside one of the bearer's foes, or the full distance either way. */
export function teleport(host: FightWithEffects, { owner, id }: Ability, bearer: number, maxMetres: number): void {
  const { battlefield } = host;
  if (battlefield === null) return;
  const { side, forward } = host.combatants[bearer];
  const choices = host.newQuestion(owner);
  const foesEnd = host.sideStart[2 - side];
  // The two extra iterations stand for the longest jump forward and the longest jump back.
  for (let foe = host.sideStart[1 - side]; foe < foesEnd + 2; foe++) {
    if (foe < foesEnd && !host.isStanding(foe)) continue;
    const ahead = foe < foesEnd ? (battlefield.position[foe] - battlefield.position[bearer]) * forward : 0;
    const metres = foe < foesEnd ? ahead - Math.sign(ahead) : foe === foesEnd ? maxMetres : -maxMetres;
    let isNew = Math.abs(metres) <= maxMetres;
    for (let index = 0; index < choices.count; index++) isNew &&= choices.at(index).metres !== metres;
    if (!isNew) continue;
    const choice = choices.add(ActionKind.Move, 0, bearer);
    choice.ability = id;
    choice.metres = metres | 0;
  }
  moveTo(host, bearer, battlefield.position[bearer] + forward * host.ask(choices).metres);
}

function moveTo(host: FightWithEffects, who: number, position: number): void {
  const { battlefield } = host;
  if (battlefield === null || battlefield.position[who] === position) return;
  const metres = (position - battlefield.position[who]) * host.combatants[who].forward;
  battlefield.position[who] = position;
  host.events?.shifted(who, metres);
  host.hooks?.moved(who);
}
