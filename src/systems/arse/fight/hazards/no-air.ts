import { passed } from '../../../../engine/setup/fight-setup.js';
import { damageRoll } from '../../damage.js';
import type { NoAirHazard } from '../../sheet.js';
import { takeDamage } from '../attack.js';
import { attemptBestCheck } from '../checks.js';
import type { ArseFight } from '../state.js';

/** Applies one round without air. A downed character gets no check, and always takes the damage. */
export function applyNoAirRound(fight: ArseFight, who: number, { checks, damage, tags }: NoAirHazard): void {
  if (fight.state.isStanding(who) && passed(attemptBestCheck(fight, who, checks))) return;
  takeDamage(fight, who, damageRoll(fight.state.rules, damage), tags);
}
