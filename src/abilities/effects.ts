import type { Guard } from '../engine/defences.js';
import type { Fight } from '../engine/fight.js';
import { AbilityCount } from '../engine/ledger.js';
import { passed } from '../engine/matchup.js';
import { type Ability, type Effect, isDosed } from './ability.js';
import { holds } from './conditions.js';
import { applyNow, rollAmount } from './instant-effects.js';
import { begin, lift } from './lasting-effects.js';
import type { Passives } from './passives.js';
import { Does, When, Whom } from './spec.js';
import type { AbilityState } from './state.js';
import { endsState, isWardedOff } from './targets.js';

/**
 * Does what one form of an ability does to one target, who may first resist. Conditions ask about `party`.
 * Returns whether it prevented anything.
 */
export function applyEffects(
  abilities: AbilityState,
  passives: Passives,
  ability: Ability,
  form: number,
  target: number,
  party: number,
): boolean {
  const { host, timed, situation } = abilities;
  const { owner } = ability;
  if (target !== owner && isTurnedAside(abilities, ability, target)) return false;
  const resisted = resists(abilities, ability, target);
  const { effects } = ability.forms[form];
  const damageBefore = situation.damage;
  let prevents = false;
  /** A bit each for the target and the user, once the dose that it had has made way. */
  let dosed = 0;
  for (let index = 0; index < effects.length; index++) {
    const effect = effects[index];
    const halved = resisted && !effect.asksResisted;
    if (
      (halved && !getsPastResistance(effect, host.guardAgainst(target, effect.tags))) ||
      !holds(abilities, effect.condition, owner, party, situation)
    )
      continue;
    const bearer = effect.onSelf ? owner : target;
    if (effect.does === Does.Summon) summon(abilities, effect);
    else if (effect.does === Does.Prevent) prevents = true;
    else if (!host.isOnField(bearer)) continue;
    else if (!(effect.does === Does.Damage && effect.rounds === 0) && isWardedOff(abilities, effect, bearer))
      host.events?.warded(bearer, effect);
    else if (effect.rounds > 0) {
      const bit = !isDosed(effect) ? 0 : bearer === target ? 1 : 2;
      if (bit & ~dosed) timed.endDose(bearer, ability);
      dosed |= bit;
      begin(abilities, bearer, effect);
    } else if (effect.does === Does.End) endStates(abilities, effect, bearer);
    else if (effect.does === Does.Modify) {
      passives.lend(bearer, effect);
      host.events?.afflicted(bearer, effect);
    } else applyNow(abilities, effect, bearer, halved);
  }
  situation.damage = damageBefore;
  return prevents;
}

/** Whether half of the effect still lands on one who resists. */
export const getsPastResistance = ({ ability, does, rounds }: Effect, { evades }: Guard): boolean =>
  ability.resistHalves && does === Does.Damage && rounds === 0 && !evades;

/** The fallen make no checks, but against what is meant for fallen foes. */
export const mayResist = (host: Fight, whom: Whom, target: number): boolean =>
  host.isStanding(target) || (whom === Whom.FallenFoes && host.isOnField(target));

function isTurnedAside(abilities: AbilityState, ability: Ability, target: number): boolean {
  const { host } = abilities;
  const { purpose, affectsUser, tags } = ability;
  let isImmune = purpose.length > 0 && (!affectsUser || host.guardAgainst(target, tags).isImmune);
  for (let at = 0; at < purpose.length; at++) isImmune &&= isWardedOff(abilities, purpose[at], target);
  if (isImmune) {
    host.events?.warded(target, purpose[0]);
    return true;
  }
  const isAimed = ability.when === When.Action && host.combatants[target].side !== host.combatants[ability.owner].side;
  return isAimed && abilities.react(target, When.AboutToBeHit, ability.owner, false, 0, ability.allTags);
}

function resists(
  abilities: AbilityState,
  { resist, owner, allTags, isGraded, row, resistHalves, whom }: Ability,
  target: number,
): boolean {
  const { host, situation } = abilities;
  situation.resisted = false;
  situation.failedBy = 0;
  if (resist === null || !mayResist(host, whom, target)) return false;
  const { resist: bonus, evades } = host.guardAgainst(target, allTags);
  const hasPassed = passed(host.check(target, resist, owner, bonus, isGraded));
  const { failedBy } = host;
  situation.resisted = hasPassed || abilities.react(target, When.AboutToFail, owner, false, 0, allTags);
  if (!situation.resisted) situation.failedBy = failedBy;
  else {
    host.ledger[row + AbilityCount.Resisted]++;
    host.events?.resisted(target, resistHalves && !evades);
  }
  return situation.resisted;
}

function endStates(abilities: AbilityState, effect: Effect, who: number): void {
  const { timed } = abilities;
  for (let slot = timed.firstState; slot < timed.slots; slot++) {
    const held = timed.effectOn(who, slot);
    if (held !== null && endsState(effect, held)) lift(abilities, who, held);
  }
}

function summon(abilities: AbilityState, effect: Effect): void {
  const { host } = abilities;
  const { id, row, owner } = effect.ability;
  for (let wanted = rollAmount(host, effect.amount); wanted > 0; wanted--) {
    const minion = abilities.nextInReserve(effect);
    if (minion < 0) return;
    abilities.summoned[id]++;
    host.meansChanged[owner] = 1;
    host.ledger[row + AbilityCount.Summoned]++;
    host.enter(minion, owner);
    abilities.queueEntry(minion);
  }
}
