import { constant, type Dice } from '../../dice/notation.js';
import { type Check, passed } from '../../engine/matchup.js';
import { suffer } from './attack.js';
import { attempt } from './checks.js';
import { DAMAGE_CLASSES, damageRoll } from './damage.js';
import type { ArseState } from './state.js';

export const AIRLESS_DAMAGE = {
  water: DAMAGE_CLASSES.moderate,
  poison_gas: DAMAGE_CLASSES.moderate,
  dense_smoke: DAMAGE_CLASSES.low,
  smoke: constant(1),
};

export interface Airless {
  checks: readonly Check[];
  damage: Dice;
}

/** One round without air. Someone who is down cannot hold their breath. */
export function gasp(camp: ArseState, who: number, { checks, damage }: Airless): void {
  if (camp.isStanding(who) && passed(attempt(camp, who, checks))) return;
  suffer(camp, who, damageRoll(camp.rules, damage));
}
