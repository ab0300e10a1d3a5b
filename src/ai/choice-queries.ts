/** Facts about choices and scores that every part of the AI uses. */

import type { AbilityFightView } from '../abilities/runtime/ability-fight.js';
import { ActionCost } from '../engine/turn/action-cost.js';
import { ActionKind, ATTACK_KINDS, type Choice } from '../engine/turn/choices.js';

/** Scores that differ by less than this are tied. */
export const EPSILON = 1e-9;

/** The score of a choice that must not be made. */
export const REJECTED = Number.NEGATIVE_INFINITY;

/** A *main* choice spends the standard action, and a *lesser* one does not. */
export const isMain = ({ cost }: Choice): boolean => cost >= ActionCost.Standard;

export const isAttack = ({ kind }: Choice): boolean => (kind & ATTACK_KINDS) !== 0;

/** Returns true for an attack, or for an ability that harms its target. */
export const isHostile = ({ abilities }: AbilityFightView, choice: Choice): boolean =>
  isAttack(choice) || (choice.kind === ActionKind.UseAbility && abilities.all[choice.ability].harms);
