/** These attacks may fall on one's own side, so their targets are not among those that the rules list. */

import { minBy } from '../../stats/lists.js';
import type { FightCore } from '../fight-core.js';
import type { Ruleset } from '../ruleset.js';
import { NOBODY, type RoutineAction, type Weapon } from '../state/combatant.js';
import type { FightState } from '../state/fight-state.js';
import type { ReadonlyColumn } from '../state/state-layout.js';
import { ActionCost } from './action-cost.js';
import { AttackKind } from './attack-kind.js';
import type { Attacks } from './attacks.js';
import { distanceBetween } from './battlefield.js';
import { dependsOnEarlierSteps } from './routines.js';

/** What choosing a weapon reads of a fight. The AI's read-only view has all of it too. */
interface WeaponChoiceView {
  state: Pick<FightState, 'combatants' | 'isUsable' | 'hasDropped'> & {
    battlefield: { position: ReadonlyColumn; walkDistance(who: number): number } | null;
  };
  attacks: Pick<Attacks, 'isAllowed' | 'meanDamagePerTurn'>;
}

export const metresBetween = ({ battlefield }: WeaponChoiceView['state'], a: number, b: number): number =>
  battlefield === null ? 0 : distanceBetween(battlefield, a, b);

export const metresAfterWalk = (state: WeaponChoiceView['state'], who: number, target: number): number =>
  metresBetween(state, who, target) - (state.battlefield?.walkDistance(who) ?? 0);

/**
 * Spends the standard action on the attacks of a weapon or a routine, until `nextTarget` returns `NOBODY`. A routine's
 * abilities are used only under a master, who aims them.
 */
export function attackAnyone(
  { state, turnHooks, abilities }: FightCore,
  ruleset: Ruleset,
  attacks: Attacks,
  who: number,
  weapon: Weapon,
  nextTarget: () => number,
): void {
  if (!state.spend(ActionCost.Standard)) return;
  for (const step of stepsOf(ruleset, who, weapon)) {
    if (dependsOnEarlierSteps(step)) turnHooks?.resolveTriggers();
    if (!state.mayContinueTurn(who)) break;
    if (step.ability >= 0) {
      if (state.masterOf(who) !== NOBODY) abilities.useInRoutine(who, step.ability);
      continue;
    }
    const target = nextTarget();
    if (target === NOBODY) break;
    const usable = step.weapons.filter(
      (option) => ruleset.readyForNextAttack(who, option, true) && ruleset.readyWeapon(who, target, option.index),
    );
    const ready = minBy(usable, (option) => -attacks.forecast(who, option, target).mean);
    if (ready !== undefined) attacks.make(who, ready, target, AttackKind.Action);
  }
}

/** Lists the steps of one action with a weapon or a routine. Extra attacks repeat the last, and lost ones come off the end. */
export function stepsOf(ruleset: Pick<Ruleset, 'attackCount'>, who: number, weapon: Weapon): RoutineAction[] {
  const steps = weapon.steps ?? [{ weapons: [weapon], ability: -1, isOutOfReach: false }];
  const attacks = steps.filter(({ ability }) => ability < 0);
  const count = ruleset.attackCount(who, weapon);
  const lost = attacks.slice(count);
  const extra = Array.from({ length: count - attacks.length }, () => attacks[attacks.length - 1]);
  return [...steps.filter((step) => !lost.includes(step)), ...extra];
}

export const isAtHand = (state: WeaponChoiceView['state'], who: number, weapon: Weapon): boolean =>
  state.isUsable(weapon) && !state.hasDropped(who, weapon);

/** Prefers the weapons that reach, after one walk if `mayWalk` is set. Returns null if none may attack the target. */
export function hardestWeapon(
  { state, attacks }: WeaponChoiceView,
  who: number,
  target: number,
  mayWalk: boolean,
): Weapon | null {
  const weapons = state.combatants[who].weapons.filter(
    (weapon) => isAtHand(state, who, weapon) && attacks.isAllowed(who, weapon, target),
  );
  const reachNeeded = (mayWalk ? metresAfterWalk : metresBetween)(state, who, target);
  const inReach = weapons.filter(({ reach }) => reach >= reachNeeded);
  const candidates = inReach.length > 0 ? inReach : weapons;
  return minBy(candidates, (weapon) => -attacks.meanDamagePerTurn(who, weapon, target)) ?? null;
}
