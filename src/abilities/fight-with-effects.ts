import type { Combatant } from '../engine/combatant.js';
import { FightInTurns } from '../engine/turns.js';
import type { Ability } from './ability.js';
import type { AbilityEvents } from './events.js';
import type { SheetWithAbilities } from './spec.js';

/** What the effects of abilities ask of a fight. */
export abstract class FightWithEffects<
  C extends Combatant<SheetWithAbilities> = Combatant<SheetWithAbilities>,
  E extends AbilityEvents = AbilityEvents,
> extends FightInTurns<C, E> {
  /** For each thing that an effect can modify, the column that holds it. */
  abstract readonly modifiables: readonly Int32Array[];

  /** One ordinary attack that costs no action. */
  freeAttack(who: number, target: number): void {
    const weapon = this.readyWeapon(who, target);
    if (weapon !== null) this.strike(who, weapon, target);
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
