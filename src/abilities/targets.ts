import { Deed } from '../engine/choices.js';
import { Status } from '../engine/combatant.js';
import { sharesAny } from '../engine/defences.js';
import { Forbid } from '../engine/forbid.js';
import type { Ability, Effect } from './ability.js';
import { holds } from './conditions.js';
import { Does, When, Whom } from './spec.js';
import type { AbilityState } from './state.js';

/** Lists in `into` those whom an ability may affect once its user has stepped `metres` forward. Returns how many. */
export function gatherTargets(abilities: AbilityState, ability: Ability, metres: number, into: Int32Array): number {
  const { host } = abilities;
  const { owner, whom, range } = ability;
  const from = whom === Whom.Self ? owner : host.sideStart[ability.firstSide];
  const to = whom === Whom.Self ? owner + 1 : host.sideStart[ability.lastSide + 1];
  let count = 0;
  abilities.situation.step = metres;
  for (let who = from; who < to; who++) {
    if (qualifies(abilities, ability, who) && host.isInRange(owner, who, range, metres)) into[count++] = who;
  }
  abilities.situation.step = 0;
  return count;
}

/** Whether there is anyone for whom it would change something. */
export function hasAnyEffect(abilities: AbilityState, ability: Ability, metres: number): boolean {
  const { candidates } = abilities.host;
  const count = gatherTargets(abilities, ability, metres, candidates);
  for (let at = 0; at < count; at++) if (wouldChange(abilities, ability, candidates[at])) return true;
  return false;
}

/** Has its owner pick as many targets as this form of an ability takes, and leaves them in `into`. Returns how many. */
export function pickTargets(
  abilities: AbilityState,
  ability: Ability,
  form: number,
  into: Int32Array,
  again: boolean,
): number {
  const { host } = abilities;
  if (again && ability.whom !== Whom.Self && !hasAnyEffect(abilities, ability, 0)) return 0;
  const count = gatherTargets(abilities, ability, 0, into);
  const taken = Math.min(count, ability.forms[form].targets);
  if (taken === count && !ability.orderMatters) return taken;
  const choices = host.question(ability.owner);
  for (let at = 0; at < count; at++) {
    const choice = choices.add(Deed.Aim, 0, into[at]);
    choice.ability = ability.id;
    choice.form = form;
  }
  for (let picked = 0; picked < taken; picked++) {
    const choice = host.ask(choices);
    into[picked] = choice.target;
    choices.reopenWithout(choice, count - picked);
  }
  return taken;
}

/** Whether `who` is in the area of an ability that is aimed at `centre`, and is not that one. */
export function isCaughtNear(abilities: AbilityState, ability: Ability, centre: number, who: number): boolean {
  const { ground, combatants } = abilities.host;
  const { side } = combatants[who];
  const isOfWhom =
    ability.whom === Whom.Other
      ? side === combatants[centre].side
      : side >= ability.firstSide && side <= ability.lastSide;
  if (who === centre || !isOfWhom || !qualifies(abilities, ability, who)) return false;
  return ground === null || Math.abs(ground.position[who] - ground.position[centre]) <= ability.area;
}

/** Whether `who`, being of the right side, could be a target wherever it stood. */
export function qualifies(abilities: AbilityState, ability: Ability, who: number): boolean {
  return hasRightStatus(ability, who, abilities.host.status[who]) && mayAffect(abilities, ability, who);
}

/** Whether states and the ability's own condition allow it. */
export function mayAffect(abilities: AbilityState, { owner, range, condition }: Ability, who: number): boolean {
  const { host } = abilities;
  if (!host.restricts) return true;
  if (range === 1 && host.isOutOfMelee(owner, who)) return false;
  return abilities.mayTarget(owner, who) && holds(abilities, condition, owner, who, abilities.situation);
}

function hasRightStatus({ whom, owner, heals }: Ability, who: number, status: Status): boolean {
  switch (whom) {
    case Whom.Self:
      return true;
    case Whom.Fallen:
    case Whom.FallenFoes:
      return status === Status.Down;
    case Whom.Allies:
      return status === Status.Standing || (status === Status.Down && heals);
    default:
      return status === Status.Standing && who !== owner;
  }
}

export function wouldChange(abilities: AbilityState, ability: Ability, target: number): boolean {
  const { purpose } = ability;
  for (let index = 0; index < purpose.length; index++) {
    const effect = purpose[index];
    if (changes(abilities, effect, effect.onSelf ? ability.owner : target)) return true;
  }
  return false;
}

/** Whether one of the tags of an effect is one that `who` takes nothing from. */
export const isWardedOff = ({ host }: AbilityState, { tags }: Effect, who: number): boolean =>
  host.guardAgainst(who, tags).isImmune;

export const endsState = ({ ends }: Effect, held: Effect | null): boolean =>
  held !== null && held.state !== null && held.ability.when !== When.Always && sharesAny(held.state.tags, ends);

/** A trigger renews what is still in force; for an action, that changes nothing. */
function changes(abilities: AbilityState, effect: Effect, bearer: number): boolean {
  const { host, timed } = abilities;
  const renews = effect.ability.when !== When.Action;
  if (effect.does === Does.Summon) return abilities.nextInReserve(effect) >= 0;
  if (!host.isOnField(bearer) || isWardedOff(abilities, effect, bearer)) return false;
  if (effect.rounds > 0) return renews || !timed.isOutdone(bearer, effect);
  switch (effect.does) {
    case Does.Heal:
      return host.hp[bearer] < host.maxHp(bearer) && (host.forbidden[bearer] & Forbid.Healing) === 0;
    case Does.LoseTurns:
      return renews || host.lostTurns[bearer] === 0;
    case Does.End:
      for (let slot = timed.firstState; slot < timed.slots; slot++)
        if (endsState(effect, timed.effectOn(bearer, slot))) return true;
      return false;
    case Does.Push:
    case Does.Pull:
    case Does.Teleport:
      return host.ground !== null;
    case Does.Attack:
      // An action may step into reach first.
      return !renews || effect.weapon < 0 || host.readyWeapon(effect.ability.owner, bearer, effect.weapon) !== null;
    case Does.TakeOut:
      return host.isStanding(bearer);
    default:
      return true;
  }
}
