import { constant } from '../../dice/notation.js';
import { passed } from '../../engine/matchup.js';
import { attempt } from './checks.js';
import { DAMAGE_CLASSES } from './damage.js';
import { sufferHazard } from './hazard-damage.js';
import type { Airless } from './sheet.js';
import type { ArseState } from './state.js';

export const AIRLESS = {
  water: { damage: DAMAGE_CLASSES.moderate, tags: ['water'] },
  poison_gas: { damage: DAMAGE_CLASSES.moderate, tags: ['poison'] },
  dense_smoke: { damage: DAMAGE_CLASSES.low, tags: ['smoke'] },
  smoke: { damage: constant(1), tags: ['smoke'] },
};

/** One round without air. Someone who is down cannot hold their breath. */
export function gasp(fight: ArseState, who: number, { checks, damage, tags }: Airless): void {
  if (fight.isStanding(who) && passed(attempt(fight, who, checks))) return;
  sufferHazard(fight, who, damage, tags);
}
