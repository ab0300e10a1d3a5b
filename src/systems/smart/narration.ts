import type { Ability } from '../../abilities/ability.js';
import { AbilityNarrator } from '../../abilities/narration.js';
import { PLAIN_BLOW } from '../../engine/combatant.js';
import { plural, signed } from '../../engine/narrator.js';
import type { Blow } from './combatant.js';
import type { SmartEvents } from './events.js';
import type { SmartFight } from './fight.js';
import { ROLLED, Rolled } from './sheet.js';

export class SmartNarrator extends AbilityNarrator<SmartFight> implements SmartEvents {
  protected readonly health = 'RESILIENCE';
  protected readonly modifiable = [
    'SKILL',
    'to hit',
    'ARMOUR',
    'damage reduction',
    'attacks',
    'to checks',
    'MAGIC',
    'TRICKERY',
  ];

  struck(who: number, target: number, blow: Blow, hitsOn: number, roll: number): void {
    const bonus = this.fight.bonus[who] + blow.bonus;
    const means = blow.name === PLAIN_BLOW.name ? '' : ` with ${blow.name}`;
    const skill = bonus === 0 ? hitsOn : `${hitsOn - bonus} ${signed(bonus)}`;
    const result = roll <= hitsOn ? 'a hit' : 'a miss';
    this.say(`${this.name(who)} strikes at ${this.name(target)}${means}: SKILL ${skill}, rolls ${roll}: ${result}.`);
  }

  landed(target: number, points: number, armour: number, surplus: number): void {
    const { minimumDamage } = this.fight.rules;
    const rest =
      surplus > 0
        ? `; ${plural(surplus, 'point')} left to carry over`
        : minimumDamage > 0 && points - armour < minimumDamage
          ? `, but a hit deals at least ${minimumDamage}`
          : '';
    this.say(`  ${plural(points, 'point')} against ${this.name(target)}'s ARMOUR ${armour}${rest}.`);
  }

  cast({ owner, name }: Ability, roll: number): void {
    const magic = this.fight.magic[owner];
    const left = magic - this.fight.magicsSpent[owner] - 1;
    const result = roll <= magic ? `potency ${roll}, ${plural(left, 'magic')} left` : 'it fails';
    this.say(`${this.name(owner)} casts ${name}: MAGIC ${magic}, rolls ${roll}: ${result}.`);
  }

  checked(who: number, stat: Rolled, value: number, roll: number): void {
    const what = `${stat === Rolled.Skill ? 'feat' : 'trick'}: ${ROLLED[stat].toUpperCase()} ${value}`;
    this.say(`  ${this.name(who)} tries a ${what}, rolls ${roll}: ${roll <= value ? 'a success' : 'a failure'}.`);
  }
}
