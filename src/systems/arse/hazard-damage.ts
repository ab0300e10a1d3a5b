import type { Dice } from '../../dice/notation.js';
import type { Tags } from '../../engine/matchup.js';
import { suffer } from './attack.js';
import { damageRoll } from './damage.js';
import type { ArseState } from './state.js';

/** The damage of fire and of lack of air, in a fight or between fights. */
export function sufferHazard(fight: ArseState, who: number, damage: Dice, tags: Tags): void {
  suffer(fight, who, damageRoll(fight.rules, damage), tags);
}
