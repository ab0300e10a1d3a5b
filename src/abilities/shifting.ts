import { Deed } from '../engine/choices.js';
import type { Ability } from './ability.js';
import type { FightWithEffects } from './fight-with-effects.js';

/** Being moved by an ability. It draws no free attack, and costs no defence. */

/** Where `target` would be after being pushed `metres` away from `by`, or below 0 pulled up to it. Foes bar the way. */
export function placeAfterShove(host: FightWithEffects, by: number, target: number, metres: number): number {
  const { ground } = host;
  if (ground === null) return 0;
  const apart = ground.position[target] - ground.position[by];
  const away = Math.sign(apart) || -host.combatants[target].forward;
  const direction = metres > 0 ? away : -away;
  const wanted = metres > 0 ? metres : Math.min(-metres, Math.max(0, Math.abs(apart) - 1));
  return ground.position[target] + direction * Math.min(wanted, ground.roomToward(target, direction, true));
}

export function shove(host: FightWithEffects, by: number, target: number, metres: number): void {
  moveTo(host, target, placeAfterShove(host, by, target, metres));
}

/** Its owner picks among the places that differ in kind: as far as can be either way, or beside a foe of the bearer. */
export function teleport(host: FightWithEffects, { owner, id }: Ability, bearer: number, most: number): void {
  const { ground } = host;
  if (ground === null) return;
  const { side, forward } = host.combatants[bearer];
  const choices = host.question(owner);
  const last = host.sideStart[2 - side];
  for (let foe = host.sideStart[1 - side]; foe < last + 2; foe++) {
    if (foe < last && !host.isStanding(foe)) continue;
    const ahead = foe < last ? (ground.position[foe] - ground.position[bearer]) * forward : 0;
    const metres = foe < last ? ahead - Math.sign(ahead) : foe === last ? most : -most;
    let isNew = Math.abs(metres) <= most;
    for (let at = 0; at < choices.count; at++) isNew &&= choices.at(at).metres !== metres;
    if (!isNew) continue;
    const choice = choices.add(Deed.Move, 0, bearer);
    choice.ability = id;
    choice.metres = metres | 0;
  }
  moveTo(host, bearer, ground.position[bearer] + forward * host.ask(choices).metres);
}

function moveTo(host: FightWithEffects, who: number, place: number): void {
  const { ground } = host;
  if (ground === null || ground.position[who] === place) return;
  const metres = (place - ground.position[who]) * host.combatants[who].forward;
  ground.position[who] = place;
  host.events?.shifted(who, metres);
  host.hooks?.moved(who);
}
