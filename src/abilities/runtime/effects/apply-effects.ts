import type { StateView } from '../../../engine/fight-view.js';
import type { CombinedDefence } from '../../../engine/rules/defences.js';
import { passed } from '../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import { AbilityCounter } from '../../../engine/state/counters.js';
import { ActionKind } from '../../../engine/turn/choices.js';
import { EffectKind, Trigger } from '../../spec/ability-spec.js';
import { penaltyForDamage } from '../../spec/sheet-queries.js';
import { type Ability, type Effect, laysZone, type ZoneEffect } from '../ability.js';
import type { AbilityFight } from '../ability-fight.js';
import { isMet } from '../conditions.js';
import { Defended, EventContext } from '../event-context.js';
import { isEndConditionMet, isImmuneTo, wouldCarryItsCarrier } from '../would-change.js';
import { usesAbilitySlot } from './effect-slots.js';
import { applyInstantEffect } from './instant-effects.js';
import { startEffect } from './lasting-effects.js';
import { movePassengers } from './passengers.js';

/**
 * Applies one form of an ability to one target, who may first resist. The effects' conditions treat `conditionTarget`
 * as the target. Returns true if a `Prevent` effect applied.
 */
export function applyEffects(
  fight: AbilityFight,
  ability: Ability,
  form: number,
  target: number,
  conditionTarget: number,
): boolean {
  const { context, reactions } = fight.abilities;
  const defended = defend(fight, ability, target);
  const { effects, alternatives } = ability.forms[form];
  if (defended === Defended.Reflected && reflect(fight, ability, form, target)) return true;
  if (defended === Defended.Prevented && ability.guardsUser) return applyGuard(fight, ability, target);
  // A target can defend itself, but not the ground on which it stands.
  if (defended !== Defended.No) return applyFrom(fight, effects.filter(laysZone), 0, target, conditionTarget);
  const accepts = alternatives.length > 0 && acceptsAlternative(fight, ability, form, target, conditionTarget);
  context.resisted = false;
  context.failedBy = 0;
  const resisted = !accepts && rollToResist(fight, ability, target);
  const damageBefore = context.damage;
  const prevents = applyFrom(fight, accepts ? alternatives : effects, 0, target, conditionTarget);
  // Damage effects add to `context.damage`, which must not carry over to the next target.
  context.damage = damageBefore;
  // A captive who has been pushed, but neither far enough to break free nor let go since, is still inside its carrier.
  const carrier = fight.abilities.activeEffects.carrierOf(target);
  if (carrier !== NOBODY) movePassengers(fight, carrier);
  if (resisted) reactions.finish(target, Trigger.AboutToFail);
  return prevents;
}

/** Applies only those effects of a reaction that do not touch the attacker. Returns true if they prevent the blow. */
export function applyGuard(fight: AbilityFight, { forms }: Ability, attacker: number): boolean {
  const effects = forms[0].effects.filter((effect) => effect.onSelf || isPrevention(effect) || laysZone(effect));
  return applyFrom(fight, effects, 0, attacker, attacker);
}

/** Applies an ability to its own user. Returns true if a `Prevent` effect applied. */
function reflect(fight: AbilityFight, ability: Ability, form: number, reflector: number): boolean {
  const { context } = fight.abilities;
  const { owner, name } = ability;
  fight.events?.reflected(name, owner);
  context.reflector = reflector;
  const prevents = fight.state.isOnField(owner) && applyEffects(fight, ability, form, owner, owner);
  context.reflector = NOBODY;
  return prevents;
}

/**
 * Asks the target whether it takes the ability's alternative. It cannot if it is down or about to lose its turn, or if
 * the alternative's condition fails.
 */
function acceptsAlternative(
  fight: AbilityFight,
  ability: Ability,
  form: number,
  target: number,
  conditionTarget: number,
): boolean {
  const { state, questions, events, abilities } = fight;
  const isAllowed = ({ condition }: Effect) =>
    isMet(fight, condition, ability.owner, conditionTarget, abilities.context);
  if (!state.isStanding(target) || state.willLoseTurn(target) || !ability.forms[form].alternatives.some(isAllowed))
    return false;
  const choices = questions.open(target);
  for (const kind of [ActionKind.Accept, ActionKind.Pass])
    Object.assign(choices.add(kind, 0, target), { ability: ability.id, form });
  const accepts = questions.ask(choices).kind === ActionKind.Accept;
  if (accepts) events?.avoided(target, ability);
  return accepts;
}

/** Applies `effects` from index `first` on. It stops at a `Prevent`, postpones the rest, and then returns true. */
export function applyFrom(
  fight: AbilityFight,
  effects: readonly Effect[],
  first: number,
  target: number,
  conditionTarget: number,
): boolean {
  const { activeEffects, context, reactions, passives } = fight.abilities;
  // The first lasting effect on a combatant replaces all that an earlier use of the ability left on it.
  let isTargetCleared = false;
  let isUserCleared = false;
  let isAllowed = true;
  for (let index = first; index < effects.length; index++) {
    const effect = effects[index];
    const { ability } = effect;
    if (!effect.sharesCondition) isAllowed = isMet(fight, effect.condition, ability.owner, conditionTarget, context);
    const bearer = effect.onSelf ? ability.owner : target;
    const wasResisted = context.resisted && !effect.dependsOnResisted && !effect.ignoresResisting;
    if (wasResisted && !isHalvedByResisting(effect, fight.defenceAgainst(target, effect.tags))) continue;
    if (!isAllowed || !reaches(fight, effect, bearer)) continue;
    if (effect.kind === EffectKind.Prevent && first === 0) {
      context.hasReflected = effect.reflects;
      if (index + 1 < effects.length)
        reactions.postpone({
          effects,
          first: index + 1,
          target,
          conditionTarget,
          context: Object.assign(new EventContext(), context),
        });
      return true;
    }
    if (usesAbilitySlot(effect)) {
      const isCleared =
        (bearer === target ? isTargetCleared : isUserCleared) || hasEarlierDose(fight, effects, first, bearer);
      if (!isCleared && activeEffects.removeEffectsOf(bearer, ability)) fight.events?.replaced(bearer, ability);
      if (bearer === target) isTargetCleared = true;
      else isUserCleared = true;
    }
    if (laysZone(effect)) layZone(fight, effect);
    else if (effect.rounds > 0) startEffect(fight, bearer, effect);
    else {
      context.target = context.reflector === NOBODY ? target : context.reflector;
      applyInstantEffect(fight, effect, bearer, wasResisted);
    }
    // A later effect must find the `Always` abilities that this one has switched on or off.
    if (changesStates(effect) && index + 1 < effects.length) {
      passives.auras.refreshOwn(bearer);
      if (bearer !== ability.owner) passives.auras.refreshOwn(ability.owner);
    }
  }
  return false;
}

const changesStates = ({ kind }: Effect): boolean => kind === EffectKind.State || kind === EffectKind.End;

function layZone({ abilities, state }: AbilityFight, effect: ZoneEffect): void {
  const userPosition = state.battlefield?.position[effect.ability.owner] ?? 0;
  abilities.zones.lay(effect, effect.onSelf ? userPosition : abilities.context.aimPosition);
}

/** Returns true if one of the effects before index `end` is in force on `bearer`, as it is when the rest were postponed. */
function hasEarlierDose({ abilities }: AbilityFight, effects: readonly Effect[], end: number, bearer: number): boolean {
  for (let index = 0; index < end; index++) {
    const effect = effects[index];
    if (usesAbilitySlot(effect) && abilities.activeEffects.effectOn(bearer, effect.slot) === effect) return true;
  }
  return false;
}

/** Returns true if a target who resists still takes half of the effect's damage. */
export const isHalvedByResisting = ({ ability, kind, rounds }: Effect, { evades }: CombinedDefence): boolean =>
  ability.resistHalves && kind === EffectKind.Damage && rounds === 0 && !evades;

export const mayResist = (state: StateView, { mayFallenResist }: Ability, target: number): boolean =>
  state.isStanding(target) || (mayFallenResist && state.isOnField(target));

/** Returns false if the effect cannot take hold on the bearer. Immunity to instant damage is left to its defences. */
function reaches(fight: AbilityFight, effect: Effect, bearer: number): boolean {
  const { kind, rounds } = effect;
  if (kind === EffectKind.Summon || kind === EffectKind.Prevent || laysZone(effect)) return true;
  if (
    !fight.state.isOnField(bearer) ||
    wouldCarryItsCarrier(fight, effect, bearer) ||
    (!effect.isEndDeferred && isEndConditionMet(fight, effect, bearer))
  )
    return false;
  if ((kind === EffectKind.Damage && rounds === 0) || !isImmuneTo(fight, effect, bearer)) return true;
  fight.events?.wasImmune(bearer, effect);
  return false;
}

/**
 * Lets the target react to a foe's ability. Being immune to all of the main effects prevents it too but, if it also
 * affects its user, only when the immunity covers the tags of the ability as a whole.
 */
function defend(fight: AbilityFight, ability: Ability, target: number): Defended {
  const { mainEffects, affectsUser, tags, owner, onlyLaysZones } = ability;
  if (target === owner || onlyLaysZones) return Defended.No;
  let isImmune = mainEffects.length > 0 && (!affectsUser || fight.defenceAgainst(target, tags).isImmune);
  for (let index = 0; index < mainEffects.length; index++) isImmune &&= isImmuneTo(fight, mainEffects[index], target);
  const reaction = fight.state.areFoes(owner, target)
    ? fight.abilities.reactions.toAbility(ability, target, isImmune)
    : Defended.No;
  if (!isImmune || reaction !== Defended.No) return reaction;
  fight.events?.wasImmune(target, mainEffects[0]);
  return Defended.Prevented;
}

const isPrevention = ({ kind }: Effect): boolean => kind === EffectKind.Prevent;

/** Damage that a defence stops, or turns into healing, is not halved. */
const takesHalfDamage = (fight: AbilityFight, { mainEffects }: Ability, target: number): boolean =>
  mainEffects.some((effect) => {
    const defence = fight.defenceAgainst(target, effect.tags);
    return !effect.dependsOnResisted && isHalvedByResisting(effect, defence) && defence.applyTo(effect.amount.max) > 0;
  });

/** Returns true if the target resists. Also records the result in the context, for the effects' conditions to read. */
function rollToResist(fight: AbilityFight, ability: Ability, target: number): boolean {
  const { resist, owner, tagsOnTarget } = ability;
  const { context, reactions } = fight.abilities;
  if (resist === null) return false;
  if (!mayResist(fight.state, ability, target)) {
    context.failedBy = Number.MAX_SAFE_INTEGER;
    return false;
  }
  const bonus = fight.defenceAgainst(target, tagsOnTarget).resist - penaltyForDamage(ability, context.triggeringDamage);
  const hasPassed = passed(fight.ruleset.check(target, resist, owner, bonus, ability.dependsOnFailedBy));
  // The margin is read first, because a reaction may roll a check of its own.
  const { failedBy } = fight.state;
  context.resisted = hasPassed || reactions.toFailure(target, owner, tagsOnTarget);
  if (!context.resisted) context.failedBy = failedBy;
  else {
    fight.counters[ability.counterRow + AbilityCounter.Resisted]++;
    // A check of the user's own resists nothing, and the replay has already shown its result.
    if (target !== owner) fight.events?.resisted(target, takesHalfDamage(fight, ability, target));
  }
  return context.resisted;
}
