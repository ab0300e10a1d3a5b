import { type Choice, Deed } from '../engine/choices.js';
import { Status } from '../engine/combatant.js';
import type { Ability, Effect } from './ability.js';
import { Does, When, Whom } from './spec.js';
import type { AbilityState } from './state.js';

/** Lists in `into` those whom an ability may affect once its user has stepped `metres` forward. Returns how many. */
export function gatherTargets({ host }: AbilityState, ability: Ability, metres: number, into: Int32Array): number {
  const { owner, whom, range } = ability;
  const from = whom === Whom.Self ? owner : host.sideStart[ability.firstSide];
  const to = whom === Whom.Self ? owner + 1 : host.sideStart[ability.lastSide + 1];
  let count = 0;
  for (let who = from; who < to; who++) {
    if (qualifies(ability, who, host.status[who]) && host.isInRange(owner, who, range, metres)) into[count++] = who;
  }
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
  for (let picked = 0; picked < taken && (taken < count || ability.orderMatters); picked++) {
    const choices = host.question(ability.owner);
    for (let at = picked; at < count; at++) aimAt(choices.add(Deed.Aim, 0, into[at]), ability, form);
    const { target } = host.ask(choices);
    into[into.indexOf(target, picked)] = into[picked];
    into[picked] = target;
  }
  return taken;
}

function aimAt(choice: Choice, { id }: Ability, form: number): void {
  choice.ability = id;
  choice.form = form;
}

export function qualifies({ whom, owner, heals }: Ability, who: number, status: Status): boolean {
  switch (whom) {
    case Whom.Self:
      return true;
    case Whom.Fallen:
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
    if (changes(abilities, ability, effect, effect.onSelf ? ability.owner : target)) return true;
  }
  return false;
}

/** A trigger renews what is still in force; for an action, that changes nothing. */
function changes(abilities: AbilityState, ability: Ability, effect: Effect, bearer: number): boolean {
  const { host } = abilities;
  const renews = ability.when !== When.Action;
  if (effect.does === Does.Summon) return abilities.nextInReserve(ability, effect) >= 0;
  if (!host.isOnField(bearer)) return false;
  if (effect.rounds > 0) return renews || !abilities.timed.isOutdone(bearer, effect);
  if (effect.does === Does.Heal) return host.hp[bearer] < host.maxHp(bearer);
  return effect.does !== Does.LoseTurns || renews || host.lostTurns[bearer] === 0;
}
