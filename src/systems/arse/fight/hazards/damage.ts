import type { Dice } from '../../../../dice/notation.js';
import type { Tags } from '../../../../engine/setup/fight-setup.js';
import { damageRoll } from '../../damage.js';
import { takeDamage } from '../attack.js';
import type { ArseState } from '../state.js';

/** Deals damage from fire or lack of air, during or between fights. */
export function takeHazardDamage(fight: ArseState, who: number, damage: Dice, tags: Tags): void {
  takeDamage(fight, who, damageRoll(fight.rules, damage), tags);
}
