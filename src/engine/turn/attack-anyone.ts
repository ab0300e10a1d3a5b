/** These attacks may fall on one's own side, so their targets are not among those that the rules list. */

import { minBy } from '../../stats/lists.js';
import type { FightCore } from '../fight-core.js';
import type { Ruleset } from '../ruleset.js';
import { NOBODY, type Weapon } from '../state/combatant.js';
import type { FightState } from '../state/fight-state.js';
import { Forbid } from '../state/forbid.js';
import type { ReadonlyColumn } from '../state/state-layout.js';
import { ActionCost } from './action-cost.js';
import { AttackKind } from './attack-kind.js';
import type { Attacks } from './attacks.js';
import { distanceBetween } from './battlefield.js';
import { ActionKind } from './choices.js';

/** What choosing a weapon reads of a fight. The AI's read-only view has all of it too. */
interface WeaponChoiceView {
  state: Pick<FightState, 'combatants' | 'isUsable' | 'hasDropped'> & {
    battlefield: { position: ReadonlyColumn; walkDistance(who: number): number } | null;
  };
  attacks: Pick<Attacks, 'isAllowed' | 'meanDamagePerTurn'>;
}

const metresBetween = ({ battlefield }: WeaponChoiceView['state'], a: number, b: number): number =>
  battlefield === null ? 0 : distanceBetween(battlefield, a, b);

const metresAfterWalk = (state: WeaponChoiceView['state'], who: number, target: number): number =>
  metresBetween(state, who, target) - (state.battlefield?.walkDistance(who) ?? 0);

/** Plays the turn of one whom a state compels to attack: it walks to its victim, and uses its hardest weapon. */
export function attackAsCompelled(fight: FightCore, ruleset: Ruleset, attacks: Attacks, who: number): void {
  const { state } = fight;
  const target = pickVictim(fight, ruleset, attacks, who);
  fight.events?.forcedToAttack(who, target);
  const weapon = target === NOBODY ? null : hardestWeapon({ state, attacks }, who, target, true);
  if (weapon === null) return;
  ruleset.walkTo(who, target, weapon.reach);
  attackOneTarget(fight, ruleset, attacks, who, weapon, target);
  fight.turnHooks?.resolveTriggers();
}

/** Spends the standard action on all the attacks of a weapon or a routine, against this one target. */
export function attackOneTarget(
  { state }: FightCore,
  ruleset: Ruleset,
  attacks: Attacks,
  who: number,
  weapon: Weapon,
  target: number,
): void {
  if (!state.spend(ActionCost.Standard)) return;
  for (const options of attacksOf(ruleset, who, weapon)) {
    if (!state.mayContinueTurn(who) || !state.isStanding(target)) break;
    const ready = options.find(
      (option) => ruleset.readyForNextAttack(who, option, true) && ruleset.readyWeapon(who, target, option.index),
    );
    if (ready !== undefined) attacks.make(who, ready, target, AttackKind.Action);
  }
}

/** Lists, for each attack of one action, the weapons that could make it. A routine's abilities are left out. */
export function attacksOf(ruleset: Pick<Ruleset, 'attackCount'>, who: number, weapon: Weapon): (readonly Weapon[])[] {
  const steps = weapon.steps?.map(({ weapons }) => weapons).filter(({ length }) => length > 0) ?? [[weapon]];
  return Array.from({ length: ruleset.attackCount(who, weapon) }, (_, made) => steps[Math.min(made, steps.length - 1)]);
}

export const isAtHand = (state: WeaponChoiceView['state'], who: number, weapon: Weapon): boolean =>
  state.isUsable(weapon) && !state.hasDropped(who, weapon);

/**
 * One who must attack its allies leaves those who have also been turned until last, and its master picks among the
 * rest. Otherwise the victim is the nearest, and ties are broken at random.
 */
function pickVictim(fight: FightCore, ruleset: Ruleset, attacks: Attacks, who: number): number {
  const { state, dice } = fight;
  const isTurned = (other: number): boolean => (state.forbidden[other] & Forbid.MustAttackAllies) !== 0;
  const isVictim = (other: number): boolean => {
    const weapon =
      other !== who && state.isStanding(other) ? hardestWeapon({ state, attacks }, who, other, true) : null;
    if (weapon === null) return false;
    return !state.areFoes(who, other) || (!isTurned(who) && (weapon.ranged || ruleset.hasRoomInMelee(who, other)));
  };
  const possible = [...state.combatants.keys()].filter(isVictim);
  const preferred = possible.filter((other) => !(isTurned(who) && isTurned(other)));
  const victims = preferred.length > 0 ? preferred : possible;
  const commanded = askMaster(fight, attacks, who, victims);
  if (commanded !== NOBODY) return commanded;
  const minMetres = Math.min(...victims.map((victim) => metresBetween(state, who, victim)));
  const nearest = victims.filter((victim) => metresBetween(state, who, victim) === minMetres);
  return nearest[nearest.length > 1 ? dice.pick(nearest.length) : 0] ?? NOBODY;
}

/** Returns `NOBODY` if no standing foe has turned `who`, or if it can attack none of the victims in this turn. */
function askMaster({ state, questions }: FightCore, attacks: Attacks, who: number, victims: readonly number[]): number {
  const master = state.standingSourceOf(who, Forbid.MustAttackAllies);
  if (master === NOBODY || !state.areFoes(master, who)) return NOBODY;
  const choices = questions.open(master);
  for (const victim of victims) {
    const weapon = hardestWeapon({ state, attacks }, who, victim, true);
    if (weapon !== null && weapon.reach >= metresAfterWalk(state, who, victim))
      choices.add(ActionKind.Command, 0, victim, weapon);
  }
  return choices.count === 0 ? NOBODY : questions.ask(choices).target;
}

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
