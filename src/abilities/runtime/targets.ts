import { sharesAnyTag } from '../../engine/rules/defences.js';
import { Status } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import { ActionKind } from '../../engine/turn/choices.js';
import { EffectKind, TargetKind, Trigger } from '../spec/ability-spec.js';
import type { Ability, Effect } from './ability.js';
import type { AbilityState } from './ability-state.js';
import { isMet } from './conditions.js';

/** Fills `out` with the ability's possible targets after its user moves `metres` forward. Returns the count. */
export function gatherTargets(abilities: AbilityState, ability: Ability, metres: number, out: Int32Array): number {
  const { host } = abilities;
  const { owner, targetKind, range } = ability;
  const from = targetKind === TargetKind.Self ? owner : host.sideStart[ability.firstSide];
  const to = targetKind === TargetKind.Self ? owner + 1 : host.sideStart[ability.lastSide + 1];
  let count = 0;
  abilities.context.plannedMove = metres;
  for (let who = from; who < to; who++) {
    if (isValidTarget(abilities, ability, who) && host.isInRange(owner, who, range, metres)) out[count++] = who;
  }
  abilities.context.plannedMove = 0;
  return count;
}

/** Returns true if the ability would change something for at least one possible target. */
export function hasAnyEffect(abilities: AbilityState, ability: Ability, metres: number): boolean {
  const { candidates } = abilities.host;
  const count = gatherTargets(abilities, ability, metres, candidates);
  for (let index = 0; index < count; index++) if (wouldChange(abilities, ability, candidates[index])) return true;
  return false;
}

/** Asks the owner to choose as many targets as this form allows, and writes them to `out`. Returns the count. */
export function chooseTargets(
  abilities: AbilityState,
  ability: Ability,
  form: number,
  out: Int32Array,
  isRepeat: boolean,
): number {
  const { host } = abilities;
  if (isRepeat && ability.targetKind !== TargetKind.Self && !hasAnyEffect(abilities, ability, 0)) return 0;
  const count = gatherTargets(abilities, ability, 0, out);
  const targetCount = Math.min(count, ability.forms[form].targets);
  if (targetCount === count && !ability.orderMatters) return targetCount;
  const choices = host.newQuestion(ability.owner);
  for (let index = 0; index < count; index++) {
    const choice = choices.add(ActionKind.PickTarget, 0, out[index]);
    choice.ability = ability.id;
    choice.form = form;
  }
  for (let picked = 0; picked < targetCount; picked++) {
    const choice = host.ask(choices);
    out[picked] = choice.target;
    choices.restoreWithout(choice, count - picked);
  }
  return targetCount;
}

/** Returns true if `who` is caught in the area of an ability aimed at `centre`. The centre itself is excluded. */
export function isInArea(abilities: AbilityState, ability: Ability, centre: number, who: number): boolean {
  const { battlefield, combatants } = abilities.host;
  const { side } = combatants[who];
  const isOnTargetSide =
    ability.targetKind === TargetKind.Other
      ? side === combatants[centre].side
      : side >= ability.firstSide && side <= ability.lastSide;
  if (who === centre || !isOnTargetSide || !isValidTarget(abilities, ability, who)) return false;
  return battlefield === null || Math.abs(battlefield.position[who] - battlefield.position[centre]) <= ability.area;
}

/** Returns true if `who` could be a target. The caller checks its side and the range. */
export function isValidTarget(abilities: AbilityState, ability: Ability, who: number): boolean {
  return hasValidStatus(ability, who, abilities.host.status[who]) && mayAffect(abilities, ability, who);
}

/** Returns true if the combatants' states and the ability's own condition let it affect `who`. */
export function mayAffect(abilities: AbilityState, { owner, range, condition }: Ability, who: number): boolean {
  const { host } = abilities;
  if (!host.hasAttackRestrictions) return true;
  if (range === 1 && host.isOutOfMelee(owner, who)) return false;
  return abilities.mayTarget(owner, who) && isMet(abilities, condition, owner, who, abilities.context);
}

function hasValidStatus({ targetKind, owner, heals }: Ability, who: number, status: Status): boolean {
  switch (targetKind) {
    case TargetKind.Self:
      return true;
    case TargetKind.Fallen:
    case TargetKind.FallenFoes:
      return status === Status.Down;
    case TargetKind.Allies:
      return status === Status.Standing || (status === Status.Down && heals);
    default:
      return status === Status.Standing && who !== owner;
  }
}

export function wouldChange(abilities: AbilityState, ability: Ability, target: number): boolean {
  const { mainEffects } = ability;
  for (let index = 0; index < mainEffects.length; index++) {
    const effect = mainEffects[index];
    if (effectWouldChange(abilities, effect, effect.onSelf ? ability.owner : target)) return true;
  }
  return false;
}

/** Returns true if the defences of `who` make it immune to one of the effect's tags. */
export const isImmuneTo = ({ host }: AbilityState, { tags }: Effect, who: number): boolean =>
  host.defenceAgainst(who, tags).isImmune;

/** Returns true if an `End` effect removes `current`. A state given by an `Always` ability cannot be ended. */
export const endsState = ({ endTags }: Effect, current: Effect | null): boolean =>
  current !== null &&
  current.state !== null &&
  current.ability.when !== Trigger.Always &&
  sharesAnyTag(current.state.tags, endTags);

/** Renewing an effect that is still in force counts as a change for a trigger, but not for an action. */
function effectWouldChange(abilities: AbilityState, effect: Effect, bearer: number): boolean {
  const { host, activeEffects } = abilities;
  const isTriggered = effect.ability.when !== Trigger.Action;
  if (effect.kind === EffectKind.Summon) return abilities.nextInReserve(effect) >= 0;
  if (!host.isOnField(bearer) || isImmuneTo(abilities, effect, bearer)) return false;
  if (effect.rounds > 0) return isTriggered || !activeEffects.hasAtLeastAsStrong(bearer, effect);
  switch (effect.kind) {
    case EffectKind.Heal:
      return host.hp[bearer] < host.maxHp(bearer) && (host.forbidden[bearer] & Forbid.Healing) === 0;
    case EffectKind.LoseTurns:
      return isTriggered || host.lostTurns[bearer] === 0;
    case EffectKind.End:
      for (let slot = activeEffects.firstState; slot < activeEffects.slotCount; slot++)
        if (endsState(effect, activeEffects.effectOn(bearer, slot))) return true;
      return false;
    case EffectKind.Push:
    case EffectKind.Pull:
    case EffectKind.Teleport:
      return host.battlefield !== null;
    case EffectKind.Attack:
      // An action may move into reach first, so only a trigger needs its weapon to reach now.
      return (
        !isTriggered || effect.weapon < 0 || host.readyWeapon(effect.ability.owner, bearer, effect.weapon) !== null
      );
    case EffectKind.TakeOut:
      return host.isStanding(bearer);
    default:
      return true;
  }
}
