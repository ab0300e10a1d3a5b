import type { Roll } from '../dice/roll.js';
import { Status } from '../engine/combatant.js';
import { heal, hurt } from '../engine/harm.js';
import { AbilityCount } from '../engine/ledger.js';
import { passed } from '../engine/matchup.js';
import type { Abilities } from './abilities.js';
import type { Ability, Effect } from './ability.js';
import type { AbilityHost } from './host.js';
import { Does, When } from './spec.js';

/** Does what one form of an ability does to one target, who may first resist. */
export function applyEffects(abilities: Abilities, ability: Ability, form: number, target: number): void {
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

/** An effect that happens at once, or one round of an effect that lasts. */
export function applyNow(host: AbilityHost, ability: Ability, effect: Effect, target: number, halved: boolean): void {
  const { ledger } = host;
  const { row, owner } = ability;
  const amount = rollAmount(host, effect.amount);
  switch (effect.does) {
    case Does.Damage:
      if (effect.rounds === 0 && target !== owner) ledger[row + AbilityCount.Strikes]++;
      dealDamage(host, ability, target, halved ? amount >> 1 : amount);
      break;
    case Does.Heal:
      ledger[row + AbilityCount.Healing] += heal(host, target, amount);
      break;
    case Does.LoseTurns:
      if (amount <= host.lostTurns[target] || !host.isStanding(target)) break;
      ledger[row + AbilityCount.TurnsDenied] += amount - host.lostTurns[target];
      host.lostTurns[target] = amount;
      host.events?.stunned(target, amount);
      break;
    case Does.Attack: {
      const { side } = host.combatants[owner];
      const before = host.damageDealt[side];
      for (let made = 0; made < amount && canStrike(host, ability) && host.isStanding(target); made++) {
        host.freeAttack(owner, target);
      }
      ledger[row + AbilityCount.Damage] += host.damageDealt[side] - before;
    }
  }
}

function dealDamage(host: AbilityHost, ability: Ability, target: number, damage: number): void {
  const pastArmour = host.afterArmour(ability, target, damage);
  if (pastArmour < damage) host.events?.armourStopped(target, damage - pastArmour);
  const dealt = hurt(host, ability.owner, target, pastArmour);
  if (target !== ability.owner) host.ledger[ability.row + AbilityCount.Damage] += dealt;
}

/** The fallen strike only with a dying blow. */
const canStrike = (host: AbilityHost, { owner, when }: Ability): boolean =>
  when >= When.Down || host.isStanding(owner) || host.mayAct(owner);

function rollAmount(host: AbilityHost, amount: Roll): number {
  if (amount.count === 0) return amount.bonus;
  const total = Math.max(0, host.dice.roll(amount));
  host.events?.rolled(amount, total);
  return total;
}

/** The next of its side's reserve that a summoning would bring, or -1. */
export function nextInReserve(abilities: Abilities, { id, owner }: Ability, { creature, reserve }: Effect): number {
  const { host } = abilities;
  const { side } = host.combatants[owner];
  if (abilities.summoned[id] >= reserve) return -1;
  for (let who = host.sideStart[side]; who < host.sideStart[side + 1]; who++) {
    if (host.status[who] === Status.Reserve && host.combatants[who].member.summonedAs === creature) return who;
  }
  return -1;
}

function summon(abilities: Abilities, ability: Ability, effect: Effect): void {
  const { host } = abilities;
  for (let wanted = rollAmount(host, effect.amount); wanted > 0; wanted--) {
    const minion = nextInReserve(abilities, ability, effect);
    if (minion < 0) return;
    abilities.summoned[ability.id]++;
    host.meansChanged[ability.owner] = 1;
    host.ledger[ability.row + AbilityCount.Summoned]++;
    host.enter(minion, ability.owner);
    abilities.queueEntry(minion);
  }
}
