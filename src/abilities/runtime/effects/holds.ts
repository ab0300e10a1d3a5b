/** The states that keep their bearer near their source: holds, being carried, and being clung to. */

import { Forbid } from '../../../engine/state/forbid.js';
import { distanceBetween } from '../../../engine/turn/battlefield.js';
import { Trigger } from '../../spec/ability-spec.js';
import type { Effect } from '../ability.js';
import type { AbilityFight, AbilityFightView } from '../ability-fight.js';
import { forbidsAll } from './active-effects.js';
import { type DoseTest, release } from './release.js';

/** A hold forbids moving, and either ends when its source falls or has the source carry its bearer. */
export const isHold = (effect: Effect): boolean =>
  forbidsAll(effect, Forbid.Move) && (effect.until?.sourceFalls === true || forbidsAll(effect, Forbid.Others));

/** Ends the holds that a push, pull or teleport has broken, by taking `moved` away from the position `from`. */
export function breakHolds(fight: AbilityFight, moved: number, from: number): void {
  const isBroken: DoseTest = (_, dose, bearer) => isHoldBroken(fight, dose, bearer, moved, from);
  for (let who = 0; who < fight.state.size; who++) release(fight, who, isBroken);
}

/** A hold breaks when its two parties are moved further apart, to beyond the source's weapons and the ability's range. */
export function isHoldBroken(
  fight: AbilityFightView,
  dose: Effect,
  bearer: number,
  moved: number,
  from: number,
): boolean {
  const { battlefield, combatants } = fight.state;
  const { owner, range, when } = dose.ability;
  const isAimed = when === Trigger.Action || when === Trigger.AfterFoesTurn;
  // An action or a legendary action with no range reaches the whole field, but nobody can be carried from afar.
  if (isAimed && range === 0 && !forbidsAll(dose, Forbid.Others)) return false;
  if (battlefield === null || !isHold(dose) || (moved !== bearer && moved !== owner)) return false;
  if (moved === owner && fight.abilities.activeEffects.carries(owner, bearer)) return false;
  if (moved === bearer && forbidsAll(dose, Forbid.LeaveSource)) return false;
  const before = Math.abs(from - battlefield.position[moved === bearer ? owner : bearer]);
  const reaches = combatants[owner].nameableWeapons.map(({ ranged, reach }) => (ranged ? 0 : reach));
  return distanceBetween(battlefield, owner, bearer) > Math.max(1, before, range, ...reaches);
}

const hasLetGo: DoseTest = ({ state }, dose, bearer) =>
  forbidsAll(dose, Forbid.LeaveSource) && !state.isInRange(dose.ability.owner, bearer, 1);

/** Ends the dose of each clinging source who is no longer beside its bearer, having moved or been moved. */
export function dropLooseClingers(fight: AbilityFight): void {
  const { forbidden, size } = fight.state;
  for (let who = 0; who < size; who++) if (forbidden[who] & Forbid.LeaveSource) release(fight, who, hasLetGo);
}
