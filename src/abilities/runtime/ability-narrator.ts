import { formatDice } from '../../dice/notation.js';
import type { Roll } from '../../dice/roll.js';
import { Narrator, plural, signed } from '../../engine/narrator.js';
import type { Weapon } from '../../engine/state/combatant.js';
import { EffectKind, MAX_HP_STAT, Trigger, WHOLE_FIGHT } from '../spec/ability-spec.js';
import type { Ability, Effect, ZoneEffect } from './ability.js';
import type { AbilityFight } from './ability-fight.js';
import type { AbilityEvents } from './events.js';
import { endsState } from './would-change.js';

/** Describes ability events as the lines of a replay. */
export abstract class AbilityNarrator<F extends AbilityFight> extends Narrator<F> implements AbilityEvents {
  used({ owner, name, when, isSpell }: Ability): void {
    // The system's own narrator has already described the casting of a spell.
    if (isSpell) return;
    const user = this.name(owner);
    this.say(when === Trigger.Action ? `${user} uses ${name}.` : `${user}'s ${name} is set off.`);
  }

  rechargeRolled({ owner, name, recharge }: Ability, roll: number): void {
    const result = roll >= recharge ? 'it is ready' : 'not yet';
    this.say(`${this.name(owner)} rolls ${roll} to recharge ${name}, needing ${recharge} or more: ${result}.`);
  }

  chanceRolled({ owner, name }: Ability, roll: number, needed: number): void {
    const result = roll <= needed ? 'it happens' : 'not this time';
    this.say(`${this.name(owner)} rolls ${roll} on a d100 for ${name}, needing ${needed} or less: ${result}.`);
  }

  resisted(who: number, halves: boolean): void {
    this.say(`  ${this.name(who)} resists${halves ? ', and takes half damage' : ''}.`);
  }

  avoided(who: number, { name }: Ability): void {
    this.say(`  ${this.name(who)} chooses to avoid ${name}.`);
  }

  reflected(name: string, user: number): void {
    this.say(`  ${name} is turned back on ${this.name(user)}.`);
  }

  rolled(amount: Roll, total: number): void {
    this.say(`  ${formatDice(amount)} gives ${total}.`);
  }

  armourStopped(who: number, points: number): void {
    this.say(`  ${this.name(who)}'s armour stops ${points}.`);
  }

  turnsLost(who: number, turns: number): void {
    this.say(`  ${this.name(who)} will lose ${plural(turns, 'turn')}.`);
  }

  replaced(who: number, { name }: Ability): void {
    this.say(`  This takes the place of the earlier ${name} on ${this.name(who)}.`);
  }

  effectApplied(who: number, effect: Effect, turns: number): void {
    const { rounds, until, state, isSustained } = effect;
    // `stacksChanged` follows, and says all that there is to say of a state that stacks and has no time limit.
    if (state !== null && state.maxStacks > 1 && turns >= WHOLE_FIGHT) return;
    const canBeEnded = this.fight.abilities.effects.some((other) => endsState(other, effect));
    const isOpenEnded =
      isSustained || ((until !== null || state?.isFlight === true || canBeEnded) && rounds === WHOLE_FIGHT);
    const duration = isOpenEnded ? '' : ` for ${describeDuration(turns)}`;
    this.say(`  ${this.name(who)} ${this.describeEffect(effect)}${duration}.`);
  }

  private describeEffect({ kind, amount, stat, state }: Effect): string {
    if (state !== null) return `is now ${state.name}`;
    if (kind === EffectKind.Modify) return `has ${signed(amount.bonus)} ${this.fight.state.stats[stat].label}`;
    return `will ${kind === EffectKind.Heal ? 'heal' : 'take'} ${formatDice(amount)} a round`;
  }

  attackModified(who: number, other: number, { ability, amount, stat }: Effect): void {
    const change = `${signed(amount.bonus)} ${this.fight.state.stats[stat].label}`;
    this.say(`${this.name(who)}'s ${ability.name} gives ${change} against ${this.name(other)}.`);
  }

  wasImmune(who: number, effect: Effect): void {
    this.say(`  ${this.name(who)}'s defences ward off ${nameOf(effect)}.`);
  }

  effectTicked(who: number, effect: Effect): void {
    if (effect.state === null) this.say(`${nameOf(effect)} works on ${this.name(who)}.`);
    else this.say(`${this.name(who)} is ${nameOf(effect)}.`);
  }

  triedToEnd(who: number, bearer: number, effect: Effect): void {
    const help = who === bearer ? '' : `help ${this.name(bearer)} `;
    this.say(`${this.name(who)} tries to ${help}stop being ${nameOf(effect)}.`);
  }

  triedToCut(who: number, bearer: number, effect: Effect, weapons: readonly Weapon[]): void {
    const names = [...new Set(weapons.map(({ name }) => name))].join(' and ');
    const held = who === bearer ? 'it' : this.name(bearer);
    this.say(`${this.name(who)} attacks the bonds that keep ${held} ${nameOf(effect)}, with ${names}.`);
  }

  bondsDamaged(damage: number, hpLeft: number): void {
    this.say(`  The bonds take ${damage}, and ${hpLeft > 0 ? `have ${hpLeft} left` : 'are destroyed'}.`);
  }

  triedToSubdue(who: number, bearer: number, effect: Effect): void {
    this.say(`${this.name(who)} tries to subdue ${this.name(bearer)}, who is ${nameOf(effect)}.`);
  }

  zoneLaid({ ability, zone, state, rounds, until }: ZoneEffect, centre: number): void {
    const { owner } = ability;
    const metres = Math.abs(centre - (this.fight.state.battlefield?.position[owner] ?? centre));
    const place = metres === 0 ? `where ${this.name(owner)} stands` : `a place ${metres} m from ${this.name(owner)}`;
    const duration = until !== null && rounds === WHOLE_FIGHT ? '' : `, for ${describeDuration(rounds)}`;
    this.say(`  A zone of ${state?.name} lies within ${zone.radius} m of ${place}${duration}.`);
  }

  zoneDrifted(effect: ZoneEffect): void {
    this.say(`${this.name(effect.ability.owner)}'s zone of ${nameOf(effect)} drifts ${effect.zone.drift} m away.`);
  }

  zoneEnded(effect: ZoneEffect): void {
    this.say(`${this.name(effect.ability.owner)}'s zone of ${nameOf(effect)} ends.`);
  }

  hpShared(who: number): void {
    this.say(`  ${this.name(who)} now has ${this.fight.state.hp[who]} ${this.health}, and can have no more.`);
  }

  triedToKeep(source: number, { ability }: Effect): void {
    this.say(`${this.name(source)} tries to keep up ${ability.name}.`);
  }

  sourceChanged(who: number, effect: Effect): void {
    this.say(`${this.name(who)} is still ${nameOf(effect)}, because of ${this.name(effect.ability.owner)}.`);
  }

  stacksChanged(who: number, effect: Effect, stacks: number): void {
    this.say(`  ${this.name(who)} has ${plural(stacks, 'stack')} of ${nameOf(effect)}.`);
  }

  woreOff(who: number, effect: Effect): void {
    if (effect.state === null) this.say(`${nameOf(effect)} wears off ${this.name(who)}.`);
    else if (effect.state.maxStacks > 1) this.say(`${this.name(who)} has no stacks of ${nameOf(effect)} left.`);
    else this.say(`${this.name(who)} is no longer ${nameOf(effect)}.`);
  }

  drained(who: number, stat: number, amount: number): void {
    this.say(`  ${this.name(who)} is drained of ${amount} ${this.labelOf(stat)}.`);
  }

  drainedToDeath(who: number, stat: number): void {
    this.say(`  ${this.name(who)} has no ${this.labelOf(stat)} left.`);
  }

  private labelOf(stat: number): string {
    return stat === MAX_HP_STAT ? `maximum ${this.health}` : this.fight.state.stats[stat].label;
  }

  displaced(who: number, metres: number): void {
    this.say(`  ${this.name(who)} is moved ${Math.abs(metres)} m ${metres > 0 ? 'forward' : 'back'}.`);
  }

  prevented(who: number, when: Trigger): void {
    this.say(`  ${this.name(who)} ${describePrevention(when)} after all.`);
  }
}

function describePrevention(when: Trigger): string {
  if (when === Trigger.AboutToBeHit) return 'is not hit';
  if (when === Trigger.BeforeFoesAbility) return 'is stopped';
  return when === Trigger.AboutToFall ? 'stays standing' : 'passes';
}

function describeDuration(turns: number): string {
  if (turns === WHOLE_FIGHT) return 'the rest of the fight';
  return turns === 0 ? 'the moment' : plural(turns, 'round');
}

const nameOf = ({ state, ability }: Effect): string => state?.name ?? ability.name;
