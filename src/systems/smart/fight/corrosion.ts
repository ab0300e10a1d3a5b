/** Corrosion takes from a weapon's bonus. Nothing is drawn in this system, so the weapon in hand has to be inferred. */

import { isMet } from '../../../abilities/runtime/conditions.js';
import { NATURAL, sharesAnyTag } from '../../../engine/rules/defences.js';
import type { Tags } from '../../../engine/setup/fight-setup.js';
import { minBy } from '../../../stats/lists.js';
import type { SmartWeapon } from './combatant.js';
import { Breakage, type SmartFight, type SmartState } from './state.js';

/** Returns true for a single weapon that is neither broken nor worn out. */
const isWhole = ({ broken }: SmartState, { slot }: SmartWeapon): boolean => slot >= 0 && broken[slot] === 0;

/** Returns true if the weapon deals damage, and its condition holds against some foe. */
function isOfUse(fight: SmartFight, who: number, { isHarmless, condition }: SmartWeapon): boolean {
  const { state } = fight;
  const isTarget = (foe: number) =>
    state.areFoes(who, foe) && state.isStanding(foe) && isMet(fight, condition, who, foe);
  return !isHarmless && (condition === null || [...state.combatants.keys()].some(isTarget));
}

/** Filters a list, unless that would leave nothing. */
function preferring<T>(items: readonly T[], test: (item: T) => boolean): readonly T[] {
  return items.some(test) ? items.filter(test) : items;
}

/** Returns the weapon that has just `struck`, or else the best that `who` could use among those with the `heldTags`. */
export function weaponToCorrode(fight: SmartFight, who: number, struck: SmartWeapon | null, heldTags: Tags) {
  const { state } = fight;
  const carried = state.combatants[who].weapons.filter((weapon) => weapon.steps === null && state.isUsable(weapon));
  const held = struck === null ? preferring(carried, ({ tags }) => sharesAnyTag(tags, heldTags)) : [struck];
  const exposed = held.filter((weapon) => isWhole(state, weapon) && !weapon.tags.includes(NATURAL));
  const inUse = preferring(exposed, (weapon) => isOfUse(fight, who, weapon));
  return minBy(inUse, (weapon) => -state.bonusOf(weapon)) ?? null;
}

export function corrode(fight: SmartFight, who: number, weapon: SmartWeapon, points: number, breaksAt: number): void {
  const { state, events } = fight;
  const { corrosion, broken, combatants } = state;
  corrosion[weapon.slot] += points;
  if (breaksAt > 0 && corrosion[weapon.slot] >= breaksAt) {
    const isSpare = (other: SmartWeapon) => other !== weapon && isWhole(state, other) && isOfUse(fight, who, other);
    broken[weapon.slot] = combatants[who].weapons.some(isSpare) ? Breakage.Broken : Breakage.WornOut;
  }
  state.markStatsChanged(who);
  events?.corroded(who, weapon, corrosion[weapon.slot], !state.isUsable(weapon));
}
