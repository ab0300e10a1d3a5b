import { constant } from '../../dice/notation.js';
import { NOBODY } from '../../engine/combatant.js';
import { type Check, passed } from '../../engine/matchup.js';
import { suffer } from './attack.js';
import { attempt } from './checks.js';
import { DAMAGE_CLASSES, damageRoll } from './damage.js';
import { type Airless, gasp } from './no-air.js';
import { DIFFICULTIES } from './sheet.js';
import type { ArseState } from './state.js';

export const FIRE_SIZES = [
  { name: 'small_flame', damage: constant(1), difficulty: DIFFICULTIES.easy },
  { name: 'small_fire', damage: DAMAGE_CLASSES.low, difficulty: DIFFICULTIES.moderate },
  { name: 'large_fire', damage: DAMAGE_CLASSES.moderate, difficulty: DIFFICULTIES.hard },
  { name: 'blaze', damage: DAMAGE_CLASSES.very_high, difficulty: DIFFICULTIES.very_hard },
] as const;

const ROUNDS_TO_CHANGE = 3;

export interface Fire {
  /** A place in `FIRE_SIZES`. */
  size: number;
  /** By size, the checks to put it out. */
  checks: readonly (readonly Check[])[];
  fuelled: boolean;
  /** Metres from the flames to those who fight them; at 0 they burn. */
  distance: number;
  /** After this many rounds the party gives up. */
  rounds: number;
  smoke: Airless | null;
}

/** Each round the fire burns, those flagged in `faces` fight it, and it grows or shrinks. Returns whether it went out. */
export function fightFire(camp: ArseState, fire: Fire, faces: Uint8Array): boolean {
  let { size, distance } = fire;
  let age = 0;
  for (let round = 0; round < fire.rounds; round++) {
    camp.events?.hazard(
      NOBODY,
      `Round ${round + 1}: a ${FIRE_SIZES[size].name.replace('_', ' ')}, ${Math.max(0, distance)} m away`,
    );
    let fighters = 0;
    let beatenBack = false;
    for (let who = 0; who < camp.size; who++) {
      if (faces[who] === 0) continue;
      if (distance <= 0) suffer(camp, who, damageRoll(camp.rules, FIRE_SIZES[size].damage));
      if (fire.smoke !== null) gasp(camp, who, fire.smoke);
      if (!camp.isStanding(who)) continue;
      fighters++;
      if (passed(attempt(camp, who, fire.checks[size]))) beatenBack = true;
    }
    if (fighters === 0) return false;
    if (beatenBack) {
      size--;
      age = 0;
    } else if (++age >= (size === 0 ? 1 : ROUNDS_TO_CHANGE)) {
      if (size > 0) distance += fire.fuelled ? -1 : 1;
      size = fire.fuelled ? Math.min(size + 1, FIRE_SIZES.length - 1) : size - 1;
      age = 0;
    }
    if (size < 0) return true;
  }
  return false;
}
