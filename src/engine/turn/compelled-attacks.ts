/** Plays the turn of one whom a state compels to attack its own side, or whoever is nearest. */

import type { FightCore } from '../fight-core.js';
import type { Ruleset } from '../ruleset.js';
import { NOBODY } from '../state/combatant.js';
import { Forbid } from '../state/forbid.js';
import { attackAnyone, hardestWeapon, metresAfterWalk, metresBetween } from './attack-anyone.js';
import type { Attacks } from './attacks.js';
import { ActionKind, type Choice } from './choices.js';

/** It does as its master says. With no master, it walks to the nearest victim. Either way it uses its hardest weapon. */
export function attackAsCompelled(fight: FightCore, ruleset: Ruleset, attacks: Attacks, who: number): void {
  const { state } = fight;
  const victims = possibleVictims(fight, ruleset, attacks, who);
  const command = askMaster(fight, attacks, who, victims);
  if (command !== null && command.weapon === null) {
    fight.events?.forcedToUseAbility(who);
    if (ruleset.beginChoice(command, command.metres)) fight.abilities.execute(command, command.metres);
  } else {
    const target = command?.target ?? pickNearest(fight, who, victims);
    fight.events?.forcedToAttack(who, target);
    const weapon = target === NOBODY ? null : hardestWeapon({ state, attacks }, who, target, true);
    if (weapon === null) return;
    ruleset.walkTo(who, target, weapon.reach);
    let victim = target;
    attackAnyone(fight, ruleset, attacks, who, weapon, () => {
      if ((state.forbidden[who] & (Forbid.MustAttackAllies | Forbid.MustAttackNearest)) === 0) return NOBODY;
      if (state.isStanding(victim)) return victim;
      victim = pickNearest(fight, who, possibleVictims(fight, ruleset, attacks, who));
      if (victim !== NOBODY) fight.events?.forcedToAttack(who, victim);
      return victim;
    });
  }
  fight.turnHooks?.resolveTriggers();
}

/** One who must attack its allies leaves those who have also been turned until last. */
function possibleVictims({ state }: FightCore, ruleset: Ruleset, attacks: Attacks, who: number): number[] {
  const isTurned = (other: number): boolean => (state.forbidden[other] & Forbid.MustAttackAllies) !== 0;
  const isVictim = (other: number): boolean => {
    const weapon =
      other !== who && state.isStanding(other) ? hardestWeapon({ state, attacks }, who, other, true) : null;
    if (weapon === null) return false;
    return !state.areFoes(who, other) || (!isTurned(who) && (weapon.ranged || ruleset.hasRoomInMelee(who, other)));
  };
  const possible = [...state.combatants.keys()].filter(isVictim);
  const preferred = possible.filter((other) => !(isTurned(who) && isTurned(other)));
  return preferred.length > 0 ? preferred : possible;
}

/** Ties are broken at random. */
function pickNearest({ state, dice }: FightCore, who: number, victims: readonly number[]): number {
  const minMetres = Math.min(...victims.map((victim) => metresBetween(state, who, victim)));
  const nearest = victims.filter((victim) => metresBetween(state, who, victim) === minMetres);
  return nearest[nearest.length > 1 ? dice.pick(nearest.length) : 0] ?? NOBODY;
}

/** Returns null if `who` has no master, or can neither attack a victim in this turn nor use an ability. */
function askMaster(fight: FightCore, attacks: Attacks, who: number, victims: readonly number[]): Choice | null {
  const { state, questions } = fight;
  const master = state.masterOf(who);
  if (master === NOBODY) return null;
  const choices = questions.open(who);
  for (const victim of victims) {
    const weapon = hardestWeapon({ state, attacks }, who, victim, true);
    if (weapon !== null && weapon.reach >= metresAfterWalk(state, who, victim))
      choices.add(ActionKind.Command, 0, victim, weapon);
  }
  fight.abilities.listChoices(choices, state.actions, ActionKind.UseAbility);
  for (let index = 0; index < choices.count; index++) choices.at(index).kind = ActionKind.Command;
  choices.who = master;
  return choices.count === 0 ? null : questions.ask(choices);
}
