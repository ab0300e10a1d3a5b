import { formatDice } from '../dice/notation.js';
import type { Roll } from '../dice/roll.js';
import { Narrator, plural, signed } from '../engine/narrator.js';
import type { Ability, Effect } from './ability.js';
import type { AbilityEvents } from './events.js';
import type { AbilityHost } from './host.js';
import { Does, WHOLE_FIGHT, When } from './spec.js';

export abstract class AbilityNarrator<F extends AbilityHost> extends Narrator<F> implements AbilityEvents {
  /** The names of what the system lets effects modify. */
  protected abstract readonly modifiable: readonly string[];

  used({ owner, name, when, isSpell }: Ability): void {
    if (isSpell) return;
    this.say(when === When.Action ? `${this.name(owner)} uses ${name}.` : `${this.name(owner)}'s ${name} is set off.`);
  }

  rechargeRolled({ owner, name, recharge }: Ability, roll: number): void {
    const result = roll >= recharge ? 'it is ready' : 'not yet';
    this.say(`${this.name(owner)} rolls ${roll} to recharge ${name}, needing ${recharge} or more: ${result}.`);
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

  stunned(who: number, turns: number): void {
    this.say(`  ${this.name(who)} will lose ${plural(turns, 'turn')}.`);
  }

  afflicted(who: number, { does, amount, rounds, stat }: Effect): void {
    const what =
      does === Does.Modify
        ? `has ${signed(amount.bonus)} ${this.modifiable[stat]}`
        : `will ${does === Does.Heal ? 'heal' : 'take'} ${formatDice(amount)} a round`;
    const span = rounds === WHOLE_FIGHT ? 'the rest of the fight' : plural(rounds, 'round');
    this.say(`  ${this.name(who)} ${what} for ${span}.`);
  }

  ticks(who: number, { name }: Ability): void {
    this.say(`${name} works on ${this.name(who)}.`);
  }

  woreOff(who: number, { name }: Ability): void {
    this.say(`${name} wears off ${this.name(who)}.`);
  }
}
