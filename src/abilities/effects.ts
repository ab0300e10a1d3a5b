import { AbilityCount } from '../engine/ledger.js';
import { passed } from '../engine/matchup.js';
import type { Ability, Effect } from './ability.js';
import { applyNow, rollAmount } from './instant-effects.js';
import { Does } from './spec.js';
import type { AbilityState } from './state.js';

/** Does what one form of an ability does to one target, who may first resist. */
export function applyEffects(abilities: AbilityState, ability: Ability, form: number, target: number): void {
  const { host } = abilities;
  const resisted =
    ability.resist !== null && host.isStanding(target) && passed(host.check(target, ability.resist, ability.owner));
  if (resisted) {
    host.ledger[ability.row + AbilityCount.Resisted]++;
    host.events?.resisted(target, ability.resistHalves);
  }
  if (!resisted && ability.lastsOnTarget) abilities.timed.endDose(target, ability);
  if (!resisted && ability.lastsOnUser) abilities.timed.endDose(ability.owner, ability);
  const { effects } = ability.forms[form];
  for (let index = 0; index < effects.length; index++) {
    const effect = effects[index];
    if (resisted && !getsPastResistance(ability, effect)) continue;
    const bearer = effect.onSelf ? ability.owner : target;
    if (effect.does === Does.Summon) summon(abilities, ability, effect);
    else if (!host.isOnField(bearer)) continue;
    else if (effect.rounds > 0) abilities.timed.begin(bearer, ability, form, index);
    else applyNow(host, ability, effect, bearer, resisted);
  }
}

/** Whether half of the effect still lands on one who resists. */
export const getsPastResistance = ({ resistHalves }: Ability, { does, rounds }: Effect): boolean =>
  resistHalves && does === Does.Damage && rounds === 0;

function summon(abilities: AbilityState, ability: Ability, effect: Effect): void {
  const { host } = abilities;
  for (let wanted = rollAmount(host, effect.amount); wanted > 0; wanted--) {
    const minion = abilities.nextInReserve(ability, effect);
    if (minion < 0) return;
    abilities.summoned[ability.id]++;
    host.meansChanged[ability.owner] = 1;
    host.ledger[ability.row + AbilityCount.Summoned]++;
    host.enter(minion, ability.owner);
    abilities.queueEntry(minion);
  }
}
