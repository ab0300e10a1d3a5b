import { AbilityNarrator } from '../../../abilities/runtime/ability-narrator.js';
import { plural, signed } from '../../../engine/narrator.js';
import type { Spell } from '../../../engine/ruleset.js';
import { BASIC_ATTACK } from '../../../engine/state/combatant.js';
import { ROLLED_STATS, RolledStat } from '../sheet.js';
import type { SmartWeapon } from './combatant.js';
import type { SmartEvents } from './events.js';
import type { SmartFight } from './state.js';

export class SmartNarrator extends AbilityNarrator<SmartFight> implements SmartEvents {
  protected readonly health = 'RESILIENCE';

  struck(who: number, target: number, weapon: SmartWeapon, attackSkill: number, roll: number): void {
    const bonus = attackSkill - this.fight.state.skill[who];
    const withWeapon = weapon.name === BASIC_ATTACK.name ? '' : ` with ${weapon.name}`;
    const skill = bonus === 0 ? attackSkill : `${attackSkill - bonus} ${signed(bonus)}`;
    const result = roll <= attackSkill ? 'a hit' : 'a miss';
    this.say(
      `${this.name(who)} strikes at ${this.name(target)}${withWeapon}: SKILL ${skill}, rolls ${roll}: ${result}.`,
    );
  }

  landed(target: number, points: number, armour: number | null, carried: number): void {
    const { minimumDamage } = this.fight.state.rules;
    let suffix = '';
    if (carried > 0) suffix = `; ${plural(carried, 'point')} left to carry over`;
    else if (minimumDamage > 0 && points - (armour ?? 0) < minimumDamage)
      suffix = `, but a hit deals at least ${minimumDamage}`;
    const against =
      armour === null ? `past ${this.name(target)}'s ARMOUR` : `against ${this.name(target)}'s ARMOUR ${armour}`;
    this.say(`  ${plural(points, 'point')} ${against}${suffix}.`);
  }

  corroded(who: number, { name }: SmartWeapon, total: number, breaks: boolean): void {
    const weapon = name === BASIC_ATTACK.name ? 'weapon' : name;
    this.say(
      `  ${this.name(who)}'s ${weapon} is corroded${breaks ? ', and breaks' : `: ${signed(-total)} to hit in all`}.`,
    );
  }

  cast({ owner, name }: Spell, roll: number): void {
    const magic = this.fight.state.magic[owner];
    // This event comes before the cast is added to `magicsSpent`.
    const castsLeft = magic - this.fight.state.magicsSpent[owner] - 1;
    const result = roll <= magic ? `potency ${roll}, ${plural(castsLeft, 'magic')} left` : 'it fails';
    this.say(`${this.name(owner)} casts ${name}: MAGIC ${magic}, rolls ${roll}: ${result}.`);
  }

  checked(who: number, stat: RolledStat, value: number, roll: number): void {
    const label = `${stat === RolledStat.Skill ? 'feat' : 'trick'}: ${ROLLED_STATS[stat].toUpperCase()} ${value}`;
    this.say(`  ${this.name(who)} tries a ${label}, rolls ${roll}: ${roll <= value ? 'a success' : 'a failure'}.`);
  }
}
