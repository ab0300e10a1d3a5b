import type { Roll } from '../../../dice/roll.js';
import { applyDamage, applyDefences, dealDamage, heal, kill, knockOut } from '../../../engine/rules/damage.js';
import { AbilityCounter } from '../../../engine/state/counters.js';
import { EffectKind, TargetKind, Trigger } from '../../spec/ability-spec.js';
import type { Ability, Effect } from '../ability.js';
import type { AbilityState } from '../ability-state.js';
import type { FightWithEffects } from '../fight-with-effects.js';
import { push, teleport } from './forced-movement.js';

/** Applies an instant effect, or one round of a lasting one. `halved` is true if the target resisted. */
export function applyInstantEffect(abilities: AbilityState, effect: Effect, target: number, halved: boolean): void {
  const { host } = abilities;
  const { counters } = host;
  const { ability } = effect;
  const { counterRow, owner } = ability;
  const amount = effect.usesDamageDealt ? abilities.context.damage : rollAmount(host, effect.amount);
  switch (effect.kind) {
    case EffectKind.Damage: {
      const dealt = dealEffectDamage(host, effect, target, amount, halved);
      if (effect.rounds > 0) break;
      if (target !== owner) counters[counterRow + AbilityCounter.Strikes]++;
      abilities.context.damage += dealt;
      break;
    }
    case EffectKind.Heal:
      counters[counterRow + AbilityCounter.Healing] += heal(host, target, amount);
      break;
    case EffectKind.LoseTurns:
      if (amount <= host.lostTurns[target] || !host.isStanding(target)) break;
      counters[counterRow + AbilityCounter.TurnsDenied] += amount - host.lostTurns[target];
      host.lostTurns[target] = amount;
      host.events?.stunned(target, amount);
      break;
    case EffectKind.Attack: {
      const { side } = host.combatants[owner];
      const before = host.damageDealt[side];
      const isOnFallen = !host.isStanding(target) && targetsFallen(ability);
      for (let attack = 0; attack < amount && canAttack(host, ability); attack++) {
        if (isOnFallen ? host.isOnField(target) : host.isStanding(target))
          host.freeAttack(owner, target, effect.weapon);
      }
      counters[counterRow + AbilityCounter.Damage] += host.damageDealt[side] - before;
      break;
    }
    case EffectKind.Push:
    case EffectKind.Pull:
      push(host, owner, target, effect.kind === EffectKind.Push ? amount : -amount);
      break;
    case EffectKind.Teleport:
      teleport(host, ability, target, amount);
      break;
    case EffectKind.Drain:
      applyDrain(abilities, effect, target, amount);
      break;
    case EffectKind.TakeOut:
      countDamage(host, ability, target, knockOut(host, owner, target));
      break;
    case EffectKind.Kill:
      countDamage(host, ability, target, kill(host, target, owner));
  }
}

function dealEffectDamage(
  host: FightWithEffects,
  { ability, tags }: Effect,
  target: number,
  rolled: number,
  halved: boolean,
): number {
  const damage = applyDefences(host, target, rolled, tags) >> Number(halved);
  const afterArmour = host.afterArmour(ability, target, damage);
  if (afterArmour < damage) host.events?.armourStopped(target, damage - afterArmour);
  const dealt = dealDamage(host, ability.owner, target, afterArmour, tags);
  countDamage(host, ability, target, dealt);
  return dealt;
}

function countDamage(host: FightWithEffects, { owner, counterRow }: Ability, target: number, damage: number): void {
  if (target !== owner) host.counters[counterRow + AbilityCounter.Damage] += damage;
}

/** A target whose maximum HP is drained to 0 dies. */
function applyDrain(
  { host, drains }: AbilityState,
  { ability, stat, tags }: Effect,
  target: number,
  amount: number,
): void {
  const taken = stat < 0 ? Math.min(amount, host.maxHp(target)) : amount;
  if (taken === 0) return;
  drains.drain(target, stat, taken);
  host.counters[ability.counterRow + AbilityCounter.Modifiers]++;
  host.events?.drained(target, stat, taken);
  const excess = host.hp[target] - host.maxHp(target);
  if (host.maxHp(target) === 0) countDamage(host, ability, target, kill(host, target, ability.owner));
  else if (excess > 0) countDamage(host, ability, target, applyDamage(host, ability.owner, target, excess, 0, tags));
}

const targetsFallen = ({ when, targetKind }: Ability): boolean =>
  when === Trigger.Fells || targetKind === TargetKind.FallenFoes;

/** An owner who can no longer act attacks only through a `Down` or `Death` trigger. */
const canAttack = (host: FightWithEffects, { owner, when }: Ability): boolean =>
  when >= Trigger.Down || host.isStanding(owner) || host.mayAct(owner);

export function rollAmount(host: FightWithEffects, amount: Roll): number {
  if (amount.count === 0) return amount.bonus;
  const total = Math.max(0, host.dice.roll(amount));
  host.events?.rolled(amount, total);
  return total;
}
