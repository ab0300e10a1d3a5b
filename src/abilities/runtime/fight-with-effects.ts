import type { Combatant, Weapon } from '../../engine/state/combatant.js';
import { FightWithAttacks } from '../../engine/turn/attack-action.js';
import type { SheetWithAbilities } from '../spec/ability-spec.js';
import type { Ability } from './ability.js';
import type { AbilityEvents } from './events.js';

/** The operations that ability effects need from a fight. Rule systems override the defaults. */
export abstract class FightWithEffects<
  C extends Combatant<SheetWithAbilities> = Combatant<SheetWithAbilities>,
  E extends AbilityEvents = AbilityEvents,
> extends FightWithAttacks<C, E> {
  /** One column for each stat that effects can modify. Indexed by stat, then by combatant. */
  abstract readonly modifiables: readonly Int32Array[];

  /** Returns true if the stat helps the target of an attack, and false if it helps the attacker. */
  isDefensiveStat(stat: number): boolean {
    return this.modifiables[stat] === this.damageReduction;
  }

  /** Returns true if the stat's only part in an attack is to decide whether it hits. */
  onlyAffectsHitRoll(_stat: number): boolean {
    return false;
  }

  /** Returns true if an attack roll that hit would still hit, now that a reaction may have changed the stats. */
  wouldHit(_who: number, _weapon: Weapon, _target: number, _roll: number): boolean {
    return true;
  }

  /** Makes one ordinary attack that costs no action. An `index` of -1 uses whichever weapon is at hand. */
  freeAttack(who: number, target: number, index: number): void {
    const weapon = this.readyWeapon(who, target, index);
    if (weapon !== null) this.makeAttack(who, weapon, target, true);
  }

  /** Returns true if `target` would be within `range` after `who` moved `metres` forward. A range of 0 is unlimited. */
  isInRange(who: number, target: number, range: number, metres: number): boolean {
    const { battlefield } = this;
    if (battlefield === null || range === 0 || who === target) return true;
    const { position } = battlefield;
    return Math.abs(position[target] - position[who] - metres * this.combatants[who].forward) <= range;
  }

  /** Returns what is left of an ability's damage after the target's armour, in systems where armour applies. */
  afterArmour(_ability: Ability, _target: number, damage: number): number {
    return damage;
  }
}
