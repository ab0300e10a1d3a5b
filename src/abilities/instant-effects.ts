import type { Roll } from '../dice/roll.js';
import { defended, heal, hurt, kill, takeOut, wound } from '../engine/harm.js';
import { AbilityCount } from '../engine/ledger.js';
import type { Ability, Effect } from './ability.js';
import type { FightWithEffects } from './fight-with-effects.js';
import { shove, teleport } from './shifting.js';
import { Does, When, Whom } from './spec.js';
import type { AbilityState } from './state.js';

/** An effect that happens at once, or one round of an effect that lasts. */
export function applyNow(abilities: AbilityState, effect: Effect, target: number, halved: boolean): void {
  const { host } = abilities;
  const { ledger } = host;
  const { ability } = effect;
  const { row, owner } = ability;
  const amount = effect.byDamage ? abilities.situation.damage : rollAmount(host, effect.amount);
  switch (effect.does) {
    case Does.Damage: {
      const dealt = dealDamage(host, effect, target, amount, halved);
      if (effect.rounds > 0) break;
      if (target !== owner) ledger[row + AbilityCount.Strikes]++;
      abilities.situation.damage += dealt;
      break;
    }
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
      const isOnFallen = !host.isStanding(target) && aimsAtFallen(ability);
      for (let made = 0; made < amount && canStrike(host, ability); made++) {
        if (isOnFallen ? host.isOnField(target) : host.isStanding(target))
          host.freeAttack(owner, target, effect.weapon);
      }
      ledger[row + AbilityCount.Damage] += host.damageDealt[side] - before;
      break;
    }
    case Does.Push:
    case Does.Pull:
      shove(host, owner, target, effect.does === Does.Push ? amount : -amount);
      break;
    case Does.Teleport:
      teleport(host, ability, target, amount);
      break;
    case Does.Drain:
      drain(abilities, effect, target, amount);
      break;
    case Does.TakeOut:
      countDamage(host, ability, target, takeOut(host, owner, target));
      break;
    case Does.Kill:
      countDamage(host, ability, target, kill(host, target, owner));
  }
}

function dealDamage(
  host: FightWithEffects,
  { ability, tags }: Effect,
  target: number,
  rolled: number,
  halved: boolean,
): number {
  const damage = defended(host, target, rolled, tags) >> Number(halved);
  const pastArmour = host.afterArmour(ability, target, damage);
  if (pastArmour < damage) host.events?.armourStopped(target, damage - pastArmour);
  const dealt = hurt(host, ability.owner, target, pastArmour, tags);
  countDamage(host, ability, target, dealt);
  return dealt;
}

function countDamage(host: FightWithEffects, { owner, row }: Ability, target: number, damage: number): void {
  if (target !== owner) host.ledger[row + AbilityCount.Damage] += damage;
}

/** One whose maximum HP are all gone is dead. */
function drain({ host, drains }: AbilityState, { ability, stat, tags }: Effect, target: number, amount: number): void {
  const taken = stat < 0 ? Math.min(amount, host.maxHp(target)) : amount;
  if (taken === 0) return;
  drains.take(target, stat, taken);
  host.ledger[ability.row + AbilityCount.Modifiers]++;
  host.events?.drained(target, stat, taken);
  const excess = host.hp[target] - host.maxHp(target);
  if (host.maxHp(target) === 0) countDamage(host, ability, target, kill(host, target, ability.owner));
  else if (excess > 0) countDamage(host, ability, target, wound(host, ability.owner, target, excess, 0, tags));
}

const aimsAtFallen = ({ when, whom }: Ability): boolean => when === When.Fells || whom === Whom.FallenFoes;

/** The fallen strike only with a dying blow. */
const canStrike = (host: FightWithEffects, { owner, when }: Ability): boolean =>
  when >= When.Down || host.isStanding(owner) || host.mayAct(owner);

export function rollAmount(host: FightWithEffects, amount: Roll): number {
  if (amount.count === 0) return amount.bonus;
  const total = Math.max(0, host.dice.roll(amount));
  host.events?.rolled(amount, total);
  return total;
}
