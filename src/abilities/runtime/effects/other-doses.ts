/** Keeps a state going when one of its several sources drops out. */

import type { Effect } from '../ability.js';
import type { AbilityFight } from '../ability-fight.js';
import { NO_DOSE } from './shared-doses.js';

/** Gives the state the source and the duration of the doses that are left. Returns false if there are none. */
export function fallBackOnOtherDoses(fight: AbilityFight, who: number, current: Effect): boolean {
  const { state } = fight;
  const { activeEffects } = fight.abilities;
  const { sharedDoses } = activeEffects;
  const doses = sharedDoses.inForce(who, current.slot);
  if (doses.length === 0) return false;
  const placeOf = ({ ability }: Effect): number => state.placeInOrder(ability.owner);
  // A sustained dose comes last, since it has no ending of its own for the state to go by.
  const byPriority = (a: Effect, b: Effect) => Number(a.isSustained) - Number(b.isSustained) || placeOf(a) - placeOf(b);
  const [next] = doses.includes(current) ? [current] : doses.sort(byPriority);
  const turns = Math.max(...doses.map((dose) => sharedDoses.turnsLeft(who, dose)));
  activeEffects.setSlot(who, next.slot, next, turns, activeEffects.stacksOn(who, next.slot));
  if (state.isOnField(who)) fight.events?.sourceChanged(who, next);
  return true;
}

/** If `source` is one of several who keep up a state on `who`, this drops its dose alone, and returns true. */
export function releaseOwnDose(fight: AbilityFight, source: number, who: number, current: Effect): boolean {
  const { sharedDoses } = fight.abilities.activeEffects;
  const doses = sharedDoses.inForce(who, current.slot);
  const own = doses.filter(({ ability, isSustained }) => ability.owner === source && !isSustained);
  if (own.length === 0 || own.length === doses.length) return false;
  for (const dose of own) sharedDoses.set(who, dose, NO_DOSE);
  return fallBackOnOtherDoses(fight, who, current);
}
