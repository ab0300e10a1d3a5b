import type { Roll } from '../dice/roll.js';
import { NOBODY } from '../engine/combatant.js';
import { hpShare } from '../engine/harm.js';
import type { Abilities } from './abilities.js';
import type { Ability, Effect } from './ability.js';
import { getsPastResistance, nextInReserve } from './effects.js';
import type { AbilityHost } from './host.js';
import { Does, Whom } from './spec.js';

/** The AI's estimate of what abilities are worth, in points of damage. */

/** How many turns ahead the AI counts on something that lasts. */
const HORIZON = 3;

/** The worth of using an ability on `abilities.targets`. */
export function appraise(abilities: Abilities, ability: Ability): number {
  const { host } = abilities;
  let worth = 0;
  for (let form = 0; form < ability.forms.length; form++) {
    const chance = host.chanceOfForm(ability, form);
    if (chance === 0) continue;
    const { targets, repeat, effects } = ability.forms[form];
    for (let at = 0; at < Math.min(targets, abilities.targetCount); at++) {
      const target = abilities.targets[at];
      const resists = chanceToResist(host, ability, target);
      for (let index = 0; index < effects.length; index++) {
        const effect = effects[index];
        const bearer = effect.onSelf ? ability.owner : target;
        const ifResisted = -favour(host, ability, bearer) * damageIfResisted(host, ability, effect, bearer);
        worth +=
          chance * repeat * ((1 - resists) * effectWorth(abilities, ability, effect, bearer) + resists * ifResisted);
      }
    }
  }
  return worth;
}

/** The damage alone that an ability can expect to deal, were all of its targets like `target`. */
export function expectedDamage(host: AbilityHost, ability: Ability, target: number): number {
  if (ability.whom !== Whom.Foes && ability.whom !== Whom.Everyone) return 0;
  // The target counts even if it has just fallen, as it may have when it takes a simultaneous turn.
  const foes = Math.max(1, host.standing[host.combatants[target].side]);
  const resists = chanceToResist(host, ability, target);
  let damage = 0;
  for (let form = 0; form < ability.forms.length; form++) {
    const { targets, repeat, effects } = ability.forms[form];
    const times = host.chanceOfForm(ability, form) * repeat * Math.min(targets, foes);
    for (let index = 0; index < effects.length && times > 0; index++) {
      const effect = effects[index];
      if (effect.onSelf) continue;
      damage += times * (1 - resists) * effectDamage(host, ability, effect, target);
      damage += times * resists * damageIfResisted(host, ability, effect, target);
    }
  }
  return damage;
}

/** The most that `who` can expect to deal to `target` with an ability that is ready. */
export function abilityThreat(abilities: Abilities, who: number, target: number): number {
  const own = abilities.actions[who];
  let most = 0;
  for (let index = 0; index < own.length; index++) {
    if (abilities.isReady(own[index])) most = Math.max(most, expectedDamage(abilities.host, own[index], target));
  }
  return most;
}

function chanceToResist(host: AbilityHost, { resist, owner }: Ability, target: number): number {
  return resist === null || !host.isStanding(target) ? 0 : host.chanceToPass(target, resist, owner);
}

/** 1 for the user's own side, -1 for its foes. */
const favour = (host: AbilityHost, { owner }: Ability, who: number): number =>
  host.combatants[who].side === host.combatants[owner].side ? 1 : -1;

function damageIfResisted(host: AbilityHost, ability: Ability, effect: Effect, target: number): number {
  return getsPastResistance(ability, effect) ? meanDamage(host, ability, effect.amount, target, true) : 0;
}

const turnsOf = ({ rounds }: Effect): number => (rounds === 0 ? 1 : Math.min(rounds, HORIZON));

function effectDamage(host: AbilityHost, ability: Ability, effect: Effect, target: number): number {
  if (effect.does === Does.Attack) return effect.amount.mean * host.expectedAttack(ability.owner, target);
  return effect.does === Does.Damage ? meanDamage(host, ability, effect.amount, target, false) * turnsOf(effect) : 0;
}

function meanDamage(host: AbilityHost, ability: Ability, amount: Roll, target: number, halved: boolean): number {
  const reduction = Math.max(0, host.damageReduction[target]);
  if (!halved && host.afterArmour(ability, target, amount.max) === amount.max) return amount.meanLess(reduction);
  let mean = 0;
  for (let total = Math.max(1, amount.min); total <= amount.max; total++) {
    const pastArmour = host.afterArmour(ability, target, halved ? total >> 1 : total);
    mean += amount.probabilities[total - amount.min] * Math.max(0, pastArmour - reduction);
  }
  return mean;
}

/** What a turn of `who` is worth: its threat to the weakest foe, and never nothing. */
function turnWorth(host: AbilityHost, who: number): number {
  const foes = 1 - host.combatants[who].side;
  let foe = NOBODY;
  for (let other = host.sideStart[foes + 1] - 1; other >= host.sideStart[foes]; other--) {
    if (host.isStanding(other) && (foe === NOBODY || isSofter(host, who, other, foe))) foe = other;
  }
  return foe === NOBODY ? 1 : Math.max(0.1, host.threat(who, foe));
}

/** The weakest foe stands in for all; among equals, the one easier to hurt, so that listing order plays no part. */
function isSofter(host: AbilityHost, who: number, one: number, other: number): boolean {
  if (host.hp[one] !== host.hp[other]) return host.hp[one] < host.hp[other];
  const differ = host.combatants[one].member !== host.combatants[other].member;
  return differ && host.threat(who, one) > host.threat(who, other);
}

function effectWorth(abilities: Abilities, ability: Ability, effect: Effect, target: number): number {
  const { host } = abilities;
  const owner = host.combatants[ability.owner];
  const forTarget = favour(host, ability, target);
  if (effect.rounds > 0 && abilities.timed.isOn(target, effect)) return 0;
  const amount = effect.amount.mean;
  switch (effect.does) {
    case Does.Damage:
    case Does.Attack:
      return -forTarget * effectDamage(host, ability, effect, target);
    case Does.Heal: {
      if (hpShare(host, target) >= owner.tactics.healBelow) return 0;
      const hp = host.hp[target];
      const restored = Math.min(amount * turnsOf(effect), host.combatants[target].maxHp - hp);
      const turnsWon = hp > 0 ? 1 : HORIZON * (1 - effect.amount.probabilityAtMost(-hp));
      return forTarget * (restored + turnsWon * turnWorth(host, target));
    }
    case Does.LoseTurns:
      return -forTarget * Math.max(0, Math.min(amount, HORIZON) - host.lostTurns[target]) * turnWorth(host, target);
    case Does.Modify:
      return (
        forTarget *
        effect.amount.bonus *
        host.modifiables[effect.stat].worth *
        turnsOf(effect) *
        turnWorth(host, target)
      );
    case Does.Summon: {
      const minion = nextInReserve(abilities, ability, effect);
      const left = effect.reserve - abilities.summoned[ability.id];
      return minion < 0 ? 0 : Math.min(amount, left) * HORIZON * turnWorth(host, minion);
    }
  }
}
