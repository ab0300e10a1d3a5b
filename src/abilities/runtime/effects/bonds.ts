/** Bonds hold a state on its bearer, as a web or a tendril does. This file works out how best to attack them. */

import { CombinedDefence } from '../../../engine/rules/defences.js';
import type { Weapon } from '../../../engine/state/combatant.js';
import { Forbid } from '../../../engine/state/forbid.js';
import { isAtHand, stepsOf } from '../../../engine/turn/attack-anyone.js';
import { minBy, sumOf } from '../../../stats/lists.js';
import type { Bonds } from '../../spec/ability-spec.js';
import type { Effect } from '../ability.js';
import type { AbilityFightView } from '../ability-fight.js';
import { isMet } from '../conditions.js';

/** One action of attacks on some bonds. */
export interface CuttingPlan {
  bonds: Bonds;
  /** The weapon for each attack. */
  weapons: readonly Weapon[];
  /** The metres within which all of them reach. */
  reach: number;
  /** The share of what is left of the bonds that the action destroys on average, up to 1. */
  shareCut: number;
}

export function damageToBonds({ defences }: Bonds, { tags }: Weapon, damage: number): number {
  const defence = new CombinedDefence().clear();
  defence.add(defences, tags);
  return Math.max(0, defence.applyTo(damage));
}

/**
 * Returns the attacks, with weapons drawn or not, that do most to the bonds. It is null if none can harm them. Nobody can
 * shoot at their own bonds.
 */
export function planCutting(fight: AbilityFightView, who: number, bearer: number, held: Effect): CuttingPlan | null {
  const { state, ruleset, abilities } = fight;
  const bonds = held.until?.cut;
  if (!bonds || state.forbidden[who] & Forbid.Attack) return null;
  const hpLeft = abilities.bonds.hpLeft(bearer, held.slot, bonds);
  const meanDamage = (weapon: Weapon): number =>
    sumOf(
      ruleset.forecastOnObject(who, weapon, bonds.defence),
      ([damage, chance]) => chance * Math.min(hpLeft, damageToBonds(bonds, weapon, damage)),
    );
  const canCut = (weapon: Weapon): boolean =>
    !(weapon.ranged && who === bearer) &&
    isAtHand(state, who, weapon) &&
    isMet(fight, weapon.condition, who, held.ability.owner) &&
    meanDamage(weapon) > 0;
  const actions = state.combatants[who].weapons.map((action) =>
    stepsOf(ruleset, who, action).flatMap(
      (step) => minBy(step.weapons.filter(canCut), (weapon) => -meanDamage(weapon)) ?? [],
    ),
  );
  const weapons = minBy(actions, (action) => -sumOf(action, meanDamage)) ?? [];
  if (weapons.length === 0) return null;
  const reach = Math.min(...weapons.map((weapon) => weapon.reach));
  return { bonds, weapons, reach, shareCut: Math.min(1, sumOf(weapons, meanDamage) / hpLeft) };
}
