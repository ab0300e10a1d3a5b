import { FightWithAttacks } from '../engine/attack-action.js';
import type { Combatant, Weapon } from '../engine/combatant.js';
import type { Ability } from './ability.js';
import type { AbilityEvents } from './events.js';
import type { SheetWithAbilities } from './spec.js';

/** What the effects of abilities ask of a fight. */
export abstract class FightWithEffects<
  C extends Combatant<SheetWithAbilities> = Combatant<SheetWithAbilities>,
  E extends AbilityEvents = AbilityEvents,
> extends FightWithAttacks<C, E> {
  /** For each thing that an effect can modify, the column that holds it. */
  abstract readonly modifiables: readonly Int32Array[];

  /** Whether the modifiable number at `stat` serves whoever is attacked, and not whoever attacks. */
  shields(stat: number): boolean {
    return this.modifiables[stat] === this.damageReduction;
  }

  /** Whether all that it does in an attack is to settle whether it hits. */
  decidesHits(_stat: number): boolean {
    return false;
  }

  /** Whether an attack roll that hit still would, now that a reaction may have changed the numbers. */
  wouldHit(_who: number, _weapon: Weapon, _target: number, _roll: number): boolean {
    return true;
  }

  /** One ordinary attack that costs no action: with the weapon at `index`, or at -1 with what is at hand. */
  freeAttack(who: number, target: number, index: number): void {
    const weapon = this.readyWeapon(who, target, index);
    if (weapon !== null) this.makeAttack(who, weapon, target, true);
  }

  /** Whether `target` would be within `range` after `who` had stepped `metres` forward. 0 is the whole field. */
  isInRange(who: number, target: number, range: number, metres: number): boolean {
    const { ground } = this;
    if (ground === null || range === 0 || who === target) return true;
    const { position } = ground;
    return Math.abs(position[target] - position[who] - metres * this.combatants[who].forward) <= range;
  }

  /** What of an ability's damage is left after the target's armour, if armour counts. */
  afterArmour(_ability: Ability, _target: number, damage: number): number {
    return damage;
  }
}
