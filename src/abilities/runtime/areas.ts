/** Decides whom a blast catches: its target, and then the nearest of those in its area, up to `areaTargets` in all. */

import { SpaceLimit } from '../../engine/rules/space-limits.js';
import { distanceBetween } from '../../engine/turn/battlefield.js';
import { TargetKind } from '../spec/ability-spec.js';
import type { Ability } from './ability.js';
import type { AbilityFight, AbilityFightView } from './ability-fight.js';
import { firstSideOf, hasValidStatus, lastSideOf, mayAffect } from './targets.js';

const OUTSIDE_AREA = 2 ** 30 - 1;

/** Returns the distance of `who` from `centre`, or `OUTSIDE_AREA` if it is the centre or could not be caught. */
export function distanceInArea(fight: AbilityFightView, ability: Ability, centre: number, who: number): number {
  const { battlefield, combatants, status } = fight.state;
  const { side } = combatants[who];
  const isOnTargetSide =
    ability.targetKind === TargetKind.Other
      ? side === combatants[centre].side
      : side >= firstSideOf(fight.state, ability) && side <= lastSideOf(fight.state, ability);
  if (who === centre || !isOnTargetSide || !hasValidStatus(ability, who, status[who])) return OUTSIDE_AREA;
  const distance = battlefield === null ? 0 : distanceBetween(battlefield, who, centre);
  return distance <= ability.area && mayAffect(fight, ability, who) ? distance : OUTSIDE_AREA;
}

/** A blast catches all who are nearer than `distance`, and `places` of the `tied` who stand at exactly that distance. */
const edge = { distance: 0, places: 0, tied: 0 };

/** Finds where a blast runs out of places. `tied` is 0 if it never does. The next call overwrites the result. */
export function findBlastEdge(fight: AbilityFightView, ability: Ability, centre: number): Readonly<typeof edge> {
  const { size } = fight.state;
  edge.places = ability.areaTargets - 1;
  edge.distance = -1;
  edge.tied = 0;
  while (edge.distance < OUTSIDE_AREA && edge.tied <= edge.places) {
    const nearer = edge.distance;
    edge.places -= edge.tied;
    edge.distance = OUTSIDE_AREA;
    edge.tied = 0;
    for (let who = 0; who < size && ability.areaTargets < size; who++) {
      const distance = distanceInArea(fight, ability, centre, who);
      if (distance <= nearer || distance > edge.distance || distance === OUTSIDE_AREA) continue;
      edge.tied = distance === edge.distance ? edge.tied + 1 : 1;
      edge.distance = distance;
    }
  }
  if (edge.tied === 0) edge.places = 0;
  return edge;
}

/** Appends those caught by the blasts around the first `picked` entries of `targets`. Returns the new count. */
export function addAreaTargets(fight: AbilityFight, ability: Ability, targets: Int32Array, picked: number): number {
  let count = picked;
  const isCaught = (who: number): boolean => targets.lastIndexOf(who, count - 1) >= 0;
  const add = (who: number): void => {
    if (!isCaught(who)) targets[count++] = who;
  };
  const fullBlasts: number[] = [];
  for (let index = 0; index < picked; index++) {
    const centre = targets[index];
    const { distance, places } = findBlastEdge(fight, ability, centre);
    const tied: number[] = [];
    for (let who = 0; who < fight.state.size; who++) {
      const own = distanceInArea(fight, ability, centre, who);
      if (own < distance) add(who);
      else if (own === distance && own < OUTSIDE_AREA) tied.push(who);
    }
    // Ties for the last places are broken at random.
    for (let place = 0; place < places; place++) add(tied.splice(fight.dice.pick(tied.length), 1)[0]);
    if (tied.length > 0) fullBlasts.push(centre);
  }
  // Someone whom one blast leaves out may be caught by another.
  for (const centre of fullBlasts) {
    const isSpared = (_: unknown, who: number) =>
      !isCaught(who) && distanceInArea(fight, ability, centre, who) < OUTSIDE_AREA;
    if (fight.state.combatants.some(isSpared)) fight.holdBack(SpaceLimit.AreaTargets, ability.owner, centre);
  }
  return count;
}
