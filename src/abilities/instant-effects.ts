import type { Roll } from '../dice/roll.js';
import { heal, hurt } from '../engine/harm.js';
import { AbilityCount } from '../engine/ledger.js';
import type { Ability, Effect } from './ability.js';
import type { FightWithEffects } from './fight-with-effects.js';
import { Does, When } from './spec.js';

/** An effect that happens at once, or one round of an effect that lasts. */
export function applyNow(
  host: FightWithEffects,
  ability: Ability,
  effect: Effect,
  target: number,
  halved: boolean,
): void {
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

function dealDamage(host: FightWithEffects, ability: Ability, target: number, damage: number): void {
  const pastArmour = host.afterArmour(ability, target, damage);
  if (pastArmour < damage) host.events?.armourStopped(target, damage - pastArmour);
  const dealt = hurt(host, ability.owner, target, pastArmour);
  if (target !== ability.owner) host.ledger[ability.row + AbilityCount.Damage] += dealt;
}

/** The fallen strike only with a dying blow. */
const canStrike = (host: FightWithEffects, { owner, when }: Ability): boolean =>
  when >= When.Down || host.isStanding(owner) || host.mayAct(owner);

export function rollAmount(host: FightWithEffects, amount: Roll): number {
  if (amount.count === 0) return amount.bonus;
  const total = Math.max(0, host.dice.roll(amount));
  host.events?.rolled(amount, total);
  return total;
}
