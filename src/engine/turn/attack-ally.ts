/** Plays the turn of a combatant whom a state has turned against its own side. Nobody chooses for it. */

import type { FightCore } from '../fight-core.js';
import type { Ruleset } from '../ruleset.js';
import { NOBODY, type Weapon } from '../state/combatant.js';
import type { FightState } from '../state/fight-state.js';
import { Forbid } from '../state/forbid.js';
import { ActionCost } from './action-cost.js';
import { AttackKind } from './attack-kind.js';
import type { Attacks } from './attacks.js';
import { distanceBetween } from './battlefield.js';

const metresBetween = ({ battlefield }: FightState, a: number, b: number): number =>
  battlefield === null ? 0 : distanceBetween(battlefield, a, b);

/** Walks to the nearest ally, and makes its ordinary attacks with its hardest weapon. */
export function attackNearestAlly(fight: FightCore, ruleset: Ruleset, attacks: Attacks, who: number): void {
  const { state } = fight;
  const target = pickAlly(fight, attacks, who);
  fight.events?.turnedOnAlly(who, target);
  if (target === NOBODY) return;
  const weapon = pickWeapon(state, attacks, who, target);
  ruleset.walkTo(who, target, weapon.reach);
  if (!state.spend(ActionCost.Standard)) return;
  const steps = weapon.steps?.map(({ weapons }) => weapons).filter(({ length }) => length > 0) ?? [[weapon]];
  for (let made = 0; made < ruleset.attackCount(who, weapon); made++) {
    if (!state.mayContinueTurn(who) || !state.isStanding(target)) break;
    const ready = steps[Math.min(made, steps.length - 1)].find(
      (option) => ruleset.readyForNextAttack(who, option, true) && ruleset.readyWeapon(who, target, option.index),
    );
    if (ready !== undefined) attacks.make(who, ready, target, AttackKind.Action);
  }
  fight.turnHooks?.resolveTriggers();
}

const weaponsAgainst = (state: FightState, attacks: Attacks, who: number, target: number): Weapon[] =>
  state.combatants[who].weapons.filter(
    (weapon) => state.isUsable(weapon) && !state.hasDropped(who, weapon) && attacks.isAllowed(who, weapon, target),
  );

/** Those who have also been turned are spared. Ties are broken at random. */
function pickAlly({ state, dice }: FightCore, attacks: Attacks, who: number): number {
  const allies = [...state.combatants.keys()].filter(
    (other) =>
      !state.areFoes(who, other) &&
      state.isStanding(other) &&
      (state.forbidden[other] & Forbid.MustAttackAllies) === 0 &&
      weaponsAgainst(state, attacks, who, other).length > 0,
  );
  const minMetres = Math.min(...allies.map((ally) => metresBetween(state, who, ally)));
  const nearest = allies.filter((ally) => metresBetween(state, who, ally) === minMetres);
  return nearest[nearest.length > 1 ? dice.pick(nearest.length) : 0] ?? NOBODY;
}

/** Prefers the weapons that it can use after one walk. */
function pickWeapon(state: FightState, attacks: Attacks, who: number, target: number): Weapon {
  const weapons = weaponsAgainst(state, attacks, who, target);
  const reachNeeded = metresBetween(state, who, target) - (state.battlefield?.walkDistance(who) ?? 0);
  const inReach = weapons.filter(({ reach }) => reach >= reachNeeded);
  const damageOf = (weapon: Weapon): number => attacks.meanDamagePerTurn(who, weapon, target);
  return (inReach.length > 0 ? inReach : weapons).reduce((best, weapon) =>
    damageOf(weapon) > damageOf(best) ? weapon : best,
  );
}
