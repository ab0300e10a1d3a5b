import { formatDice } from '../../dice/notation.js';
import type { Roll } from '../../dice/roll.js';
import { Narrator, plural, signed } from '../../engine/narrator.js';
import { EffectKind, MAX_HP_STAT, Trigger, WHOLE_FIGHT } from '../spec/ability-spec.js';
import type { Ability, Effect } from './ability.js';
import type { AbilityFight } from './ability-fight.js';
import type { AbilityEvents } from './events.js';

/** Describes ability events as the lines of a replay. */
export abstract class AbilityNarrator<F extends AbilityFight> extends Narrator<F> implements AbilityEvents {
  used({ owner, name, when, isSpell }: Ability): void {
    if (isSpell) return;
    this.say(
      when === Trigger.Action ? `${this.name(owner)} uses ${name}.` : `${this.name(owner)}'s ${name} is set off.`,
    );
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

  rolled(amount: Roll, total: number): void {
    this.say(`  ${formatDice(amount)} gives ${total}.`);
  }

  armourStopped(who: number, points: number): void {
    this.say(`  ${this.name(who)}'s armour stops ${points}.`);
  }

  turnsLost(who: number, turns: number): void {
    this.say(`  ${this.name(who)} will lose ${plural(turns, 'turn')}.`);
  }

  effectApplied(who: number, { kind, amount, rounds, stat, state, until, ability, slot }: Effect): void {
    const description =
      state !== null
        ? `is now ${state.name}`
        : kind === EffectKind.Modify
          ? `has ${signed(amount.bonus)} ${this.fight.state.stats[stat].label}`
          : `will ${kind === EffectKind.Heal ? 'heal' : 'take'} ${formatDice(amount)} a round`;
    const isOpenEnded = ability.when === Trigger.Always || (until !== null && rounds === WHOLE_FIGHT);
    const turns = state === null ? rounds : this.fight.abilities.activeEffects.turnsLeftOn(who, slot);
    const duration =
      turns === WHOLE_FIGHT ? 'the rest of the fight' : turns === 0 ? 'the moment' : plural(turns, 'round');
    this.say(`  ${this.name(who)} ${description}${isOpenEnded ? '' : ` for ${duration}`}.`);
  }

  attackModified(who: number, other: number, { ability, amount, stat }: Effect): void {
    const change = `${signed(amount.bonus)} ${this.fight.state.stats[stat].label}`;
    this.say(`${this.name(who)}'s ${ability.name} gives ${change} against ${this.name(other)}.`);
  }

  wasImmune(who: number, effect: Effect): void {
    this.say(`  ${this.name(who)}'s defences ward off ${nameOf(effect)}.`);
  }

  effectTicked(who: number, effect: Effect): void {
    this.say(
      effect.state === null
        ? `${nameOf(effect)} works on ${this.name(who)}.`
        : `${this.name(who)} is ${nameOf(effect)}.`,
    );
  }

  triedToEnd(who: number, bearer: number, effect: Effect): void {
    const bearerName = who === bearer ? '' : ` ${this.name(bearer)}`;
    this.say(`${this.name(who)} tries to ${bearerName ? `help${bearerName} ` : ''}stop being ${nameOf(effect)}.`);
  }

  woreOff(who: number, effect: Effect): void {
    this.say(
      effect.state === null
        ? `${nameOf(effect)} wears off ${this.name(who)}.`
        : `${this.name(who)} is no longer ${nameOf(effect)}.`,
    );
  }

  drained(who: number, stat: number, amount: number): void {
    this.say(
      `  ${this.name(who)} is drained of ${amount} ${stat === MAX_HP_STAT ? `maximum ${this.health}` : this.fight.state.stats[stat].label}.`,
    );
  }

  displaced(who: number, metres: number): void {
    this.say(`  ${this.name(who)} is moved ${Math.abs(metres)} m ${metres > 0 ? 'forward' : 'back'}.`);
  }

  prevented(who: number, when: Trigger): void {
    const description =
      when === Trigger.AboutToBeHit ? 'is not hit' : when === Trigger.AboutToFall ? 'stays standing' : 'passes';
    this.say(`  ${this.name(who)} ${description} after all.`);
  }
}

const nameOf = ({ state, ability }: Effect): string => state?.name ?? ability.name;
