/** Three actions can end a state: escaping or helping, cutting its bonds, and subduing an ally who has been turned. */

import { passed } from '../../engine/setup/fight-setup.js';
import { NOBODY, type Weapon } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import { attackAnyone, hardestWeapon } from '../../engine/turn/attack-anyone.js';
import { type Choice, EscapeKind } from '../../engine/turn/choices.js';
import type { EscapeAction } from '../spec/ability-spec.js';
import type { Effect } from './ability.js';
import type { AbilityFight, AbilityFightView } from './ability-fight.js';
import { forbidsAll } from './effects/active-effects.js';
import { damageToBonds, planCutting } from './effects/bonds.js';
import { breakFree, resistBonus } from './effects/endings.js';

export const ESCAPE_KINDS = [EscapeKind.Action, EscapeKind.Cut, EscapeKind.Subdue];

/** Returns true if someone could ever spend an action on ending this effect. */
export const canBeEndedByAction = (effect: Effect): boolean =>
  Boolean(effect.until?.escapes || effect.until?.helped || effect.until?.cut) ||
  forbidsAll(effect, Forbid.MustAttackAllies);

/** Returns the action and check that `who` needs to end a state on `bearer`, or null if it cannot. */
export const escapeActionFor = ({ until }: Effect, who: number, bearer: number): EscapeAction | null =>
  (who === bearer ? until?.escapes : until?.helped) ?? null;

/** Returns the weapon with which `who` would attack a bearer who has been turned, or null if it may not. */
export const subduingWeapon = (fight: AbilityFightView, who: number, bearer: number, held: Effect): Weapon | null =>
  who !== bearer && fight.state.isStanding(bearer) && forbidsAll(held, Forbid.MustAttackAllies)
    ? hardestWeapon(fight, who, bearer, true)
    : null;

/** Returns the action that an attempt takes, and how near it must be made from, or null if it cannot be made. */
export function escapeTerms(
  fight: AbilityFightView,
  kind: EscapeKind,
  who: number,
  bearer: number,
  held: Effect,
): { action: ActionCost; range: number } | null {
  if (kind === EscapeKind.Action) {
    const attempt = escapeActionFor(held, who, bearer);
    return attempt && { action: attempt.action, range: 1 };
  }
  const attack = (kind === EscapeKind.Cut ? planCutting : subduingWeapon)(fight, who, bearer, held);
  return attack && { action: ActionCost.Standard, range: attack.reach };
}

/** Makes the attempt. `pay` spends an action, and returns false if the turn cannot afford it. */
export function attemptEscape(fight: AbilityFight, choice: Choice, pay: (action: ActionCost) => boolean): void {
  const { who, target: bearer, slot, escapeKind } = choice;
  const held = fight.abilities.activeEffects.effectOn(bearer, slot);
  const terms = held && escapeTerms(fight, escapeKind, who, bearer, held);
  if (held === null || terms === null) return;
  if (escapeKind === EscapeKind.Subdue) subdue(fight, who, bearer, held);
  else if (!pay(terms.action)) return;
  else if (escapeKind === EscapeKind.Action) rollToEscape(fight, who, bearer, held);
  else cut(fight, who, bearer, held);
}

function rollToEscape(fight: AbilityFight, who: number, bearer: number, held: Effect): void {
  const check = escapeActionFor(held, who, bearer)?.check ?? null;
  fight.events?.triedToEnd(who, bearer, held);
  const bonus = who === bearer ? resistBonus(fight, who, held) : 0;
  if (check === null || passed(fight.ruleset.check(who, check, held.ability.owner, bonus)))
    breakFree(fight, bearer, held);
}

function cut(fight: AbilityFight, who: number, bearer: number, held: Effect): void {
  const { ruleset, abilities, events } = fight;
  const plan = planCutting(fight, who, bearer, held);
  if (plan === null) return;
  const { bonds, weapons } = plan;
  events?.triedToCut(who, bearer, held, weapons);
  for (const weapon of weapons) {
    if (weapon.ranged && !ruleset.readyForNextAttack(who, weapon, true)) continue;
    const rolled = ruleset.attackObject(who, weapon, bonds.defence);
    fight.hitHooks?.hasAttacked(who);
    // Attacking may itself have ended the state.
    if (abilities.activeEffects.effectOn(bearer, held.slot) === null) return;
    if (rolled === 0) continue;
    const damage = damageToBonds(bonds, weapon, rolled);
    abilities.bonds.add(bearer, held.slot, damage);
    const hpLeft = abilities.bonds.hpLeft(bearer, held.slot, bonds);
    events?.bondsDamaged(damage, hpLeft);
    if (hpLeft > 0) continue;
    breakFree(fight, bearer, held);
    return;
  }
}

/** Any move has been made by now, so the weapon must reach from here. */
function subdue(fight: AbilityFight, who: number, bearer: number, held: Effect): void {
  const weapon = hardestWeapon(fight, who, bearer, false);
  if (weapon === null) return;
  fight.events?.triedToSubdue(who, bearer, held);
  const isStillTurned = () => fight.state.isStanding(bearer) && fight.state.forbidden[bearer] & Forbid.MustAttackAllies;
  attackAnyone(fight, fight.ruleset, fight.attacks, who, weapon, () => (isStillTurned() ? bearer : NOBODY));
}
