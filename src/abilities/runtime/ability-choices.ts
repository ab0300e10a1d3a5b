/** Lists and carries out the choices that abilities add to a turn: using an ability, and trying to end a state. */

import { NOBODY } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import { type ActionBudget, ActionCost, afterPaying, UNAFFORDABLE } from '../../engine/turn/action-cost.js';
import { Caution } from '../../engine/turn/battlefield.js';
import { ActionKind, type Choice, type ChoiceList } from '../../engine/turn/choices.js';
import { TargetKind } from '../spec/ability-spec.js';
import { type Ability, laysZone } from './ability.js';
import type { AbilityFight } from './ability-fight.js';
import { forbidsAll } from './effects/active-effects.js';
import { attemptEscape, canBeEndedByAction, ESCAPE_KINDS, escapeTerms } from './escapes.js';
import {
  candidatesEnd,
  firstCandidate,
  hasAnyEffect,
  hasAnyTarget,
  hasValidStatus,
  isCommanded,
  isCrowdedOut,
  isValidTarget,
} from './targets.js';

export function listAbilityChoices(fight: AbilityFight, choices: ChoiceList, actions: ActionBudget, kinds: ActionKind) {
  const { abilities } = fight;
  if (kinds & ActionKind.Escape) listEscapes(fight, choices, actions);
  const owned = abilities.actions[choices.who];
  for (let index = 0; index < owned.length && kinds & ActionKind.UseAbility; index++) {
    const isAffordable = afterPaying(actions, costOf(fight, choices.who, owned[index].action)) !== UNAFFORDABLE;
    if (!isAffordable || !abilities.uses.mayUse(owned[index])) continue;
    if (isCommanded(fight.state, owned[index])) listCommandedUses(fight, choices, actions, owned[index]);
    else listUses(fight, choices, actions, owned[index]);
  }
}

export function executeAbilityChoice(fight: AbilityFight, choice: Choice, metres: number): void {
  const { state, abilities } = fight;
  const { who } = choice;
  if (choice.kind === ActionKind.Escape) {
    attemptEscape(fight, choice, (action) => state.spend(costOf(fight, who, action)));
    return;
  }
  const ability = abilities.all[choice.ability];
  // A move may have ended inside an aura that forbids the ability.
  if ((metres === 0 || abilities.uses.mayUse(ability)) && state.spend(costOf(fight, who, ability.action)))
    abilities.executor.useAction(ability);
}

/** In a system whose turn is a single action, everything costs that action. */
function costOf({ ruleset, state }: AbilityFight, who: number, action: ActionCost): ActionCost {
  const isSlowed = action === ActionCost.Minor && (state.forbidden[who] & Forbid.MinorAction) !== 0;
  return isSlowed || ruleset.fullTurn === ActionCost.Standard ? ActionCost.Standard : action;
}

/** A master has no say in what its victim does for itself, or in where the victim lays a zone or moves someone. */
const mayBeCommanded = ({ choosesTargets, teleports, forms }: Ability): boolean =>
  choosesTargets && !teleports && !forms[0].effects.some(laysZone);

export function useInRoutine(fight: AbilityFight, ability: Ability): void {
  const { uses, executor } = fight.abilities;
  const isAllowed = uses.mayUse(ability) && (!isCommanded(fight.state, ability) || mayBeCommanded(ability));
  if (isAllowed && hasAnyEffect(fight, ability)) executor.useAction(ability);
}

function listCommandedUses(fight: AbilityFight, choices: ChoiceList, actions: ActionBudget, ability: Ability): void {
  if (!mayBeCommanded(ability)) return;
  listUses(fight, choices, actions, ability);
  // A master has to pick something, so a use that would change nothing is not offered.
  choices.keep((choice) => choice.ability !== ability.id || hasAnyEffect(fight, ability, choice.metres));
}

/** Lists the ability's use from the current position, and after each move that brings a target into range. */
function listUses(fight: AbilityFight, choices: ChoiceList, actions: ActionBudget, ability: Ability): void {
  const { state } = fight;
  const { battlefield } = state;
  const cost = costOf(fight, choices.who, ability.action);
  if (ability.isMeleeAction && !choices.isPreview) reportCrowding(fight, ability);
  if (hasAnyTarget(fight, ability))
    choices.add(ActionKind.UseAbility, actions - afterPaying(actions, cost)).ability = ability.id;
  if (battlefield === null || ability.range === 0 || ability.targetKind === TargetKind.Self) return;
  const first = choices.count;
  for (let other = firstCandidate(state, ability); other < candidatesEnd(state, ability); other++) {
    const metres = metresToReach(fight, choices.who, other, ability.range);
    if (metres === 0 || !isValidTarget(fight, ability, other, metres) || choices.hasMove(metres, first)) continue;
    const choice = addAfterMove(fight, choices, ActionKind.UseAbility, actions, cost, metres, NOBODY);
    if (choice !== null) choice.ability = ability.id;
  }
  choices.sortByMove(first);
}

function reportCrowding(fight: AbilityFight, ability: Ability): void {
  const { state, ruleset } = fight;
  const { owner, range } = ability;
  for (let other = firstCandidate(state, ability); other < candidatesEnd(state, ability); other++) {
    if (!hasValidStatus(ability, other, state.status[other]) || !isCrowdedOut(fight, ability, other)) continue;
    const isWithinReach = state.isInRange(owner, other, range) || metresToReach(fight, owner, other, range) !== 0;
    if (isWithinReach) ruleset.reportCrowding(owner, other);
  }
}

/** Lists the actions that can end a state on the acting combatant, or on an ally whom it can reach. */
function listEscapes(fight: AbilityFight, choices: ChoiceList, actions: ActionBudget): void {
  const { who } = choices;
  const { state } = fight;
  const { activeEffects } = fight.abilities;
  const { side } = state.combatants[who];
  for (let bearer = state.sideStart[side]; bearer < state.sideEnd[side]; bearer++) {
    for (let slot = activeEffects.firstState; slot < activeEffects.slotCount && state.isOnField(bearer); slot++) {
      const held = activeEffects.effectOn(bearer, slot);
      if (held === null || !canBeEndedByAction(held)) continue;
      // A state that shuts its bearer away, and says that a friend can end it, does not keep that friend off.
      const isOpenToHelp = forbidsAll(held, Forbid.Targeted) && !activeEffects.isKeptFrom(who, bearer);
      if (!isOpenToHelp && !activeEffects.mayTarget(who, bearer)) continue;
      for (const kind of ESCAPE_KINDS) {
        const terms = escapeTerms(fight, kind, who, bearer, held);
        const metres = terms === null ? 0 : metresToReach(fight, who, bearer, terms.range);
        if (terms === null || (metres === 0 && !state.isInRange(who, bearer, terms.range))) continue;
        const cost = costOf(fight, who, terms.action);
        const choice = addAfterMove(fight, choices, ActionKind.Escape, actions, cost, metres, bearer);
        if (choice === null) continue;
        choice.slot = slot;
        choice.escapeKind = kind;
      }
    }
  }
}

/**
 * Returns the metres forward (negative for back) of one move that brings `other` within `range` without provoking a
 * free attack. Returns 0 if no move is needed, or if no such move exists.
 */
function metresToReach({ state }: AbilityFight, who: number, other: number, range: number): number {
  const { battlefield } = state;
  if (battlefield === null) return 0;
  const offset = battlefield.position[other] - battlefield.position[who];
  const shortfall = Math.abs(offset) - range;
  if (shortfall <= 0 || shortfall > battlefield.runDistance(who)) return 0;
  if (shortfall > battlefield.roomToward(who, Math.sign(offset), Caution.Safe)) return 0;
  return Math.sign(offset) * state.combatants[who].forward * shortfall;
}

/** Adds a choice that first moves `metres`, which may be 0. Returns null if the actions left cannot pay for both. */
function addAfterMove(
  { state }: AbilityFight,
  choices: ChoiceList,
  kind: ActionKind,
  actions: ActionBudget,
  cost: ActionCost,
  metres: number,
  target: number,
): Choice | null {
  const remaining = afterPaying(metres === 0 ? actions : afterPaying(actions, ActionCost.Move), cost);
  if (remaining === UNAFFORDABLE) return null;
  const choice = choices.add(kind, actions - remaining, target);
  choice.metres = metres;
  choice.defenceLost = state.battlefield?.defenceLost(choices.who, Math.abs(metres)) ?? 0;
  return choice;
}
