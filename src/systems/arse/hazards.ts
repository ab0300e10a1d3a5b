/** The rulebook's hazards as plain data, which the reader produces and the fights consume. */

import { constantDice, type Dice } from '../../dice/notation.js';
import type { Check } from '../../engine/setup/fight-setup.js';
import { DAMAGE_CLASSES } from './damage.js';
import { DIFFICULTIES, type FireSpec, type NoAirHazard } from './sheet.js';

export const FIRE_SIZES = [
  { name: 'small_flame', damage: constantDice(1), difficulty: DIFFICULTIES.easy },
  { name: 'small_fire', damage: DAMAGE_CLASSES.low, difficulty: DIFFICULTIES.moderate },
  { name: 'large_fire', damage: DAMAGE_CLASSES.moderate, difficulty: DIFFICULTIES.hard },
  { name: 'blaze', damage: DAMAGE_CLASSES.very_high, difficulty: DIFFICULTIES.very_hard },
] as const;

export const FIRE_SIZE_NAMES = FIRE_SIZES.map(({ name }) => name);

export const NO_AIR_KINDS = {
  water: { damage: DAMAGE_CLASSES.moderate, tags: ['water'] },
  poison_gas: { damage: DAMAGE_CLASSES.moderate, tags: ['poison'] },
  dense_smoke: { damage: DAMAGE_CLASSES.low, tags: ['smoke'] },
  smoke: { damage: constantDice(1), tags: ['smoke'] },
};

/** A fire that the party tries to put out in an adventure step. */
export interface FireHazard extends FireSpec {
  /** The checks to put the fire out, indexed by its size. */
  checks: readonly (readonly Check[])[];
  /** The party gives up after this many rounds. */
  rounds: number;
}

/** The circumstances of a fall that change its number of damage dice. */
export interface FallLanding {
  extraDice: number;
  /** The acrobatics checks that soften the fall. The list is empty if there is nothing to grab. */
  grabChecks: readonly Check[];
}

/** When a hazard has several `checks`, each character rolls the one that it is best at. */
export type ArseHazard =
  | { kind: 'climb'; metres: number; checks: readonly Check[]; landing: FallLanding }
  | { kind: 'fall'; metres: number; landing: FallLanding }
  /** `checksByDistance[n]` holds the checks for jumping n + 1 metres, and is empty if no roll is needed. */
  | { kind: 'jump'; checksByDistance: readonly (readonly Check[])[]; drop: number; landing: FallLanding }
  | { kind: 'swim'; metres: number; checks: readonly Check[]; water: NoAirHazard }
  | { kind: 'no_air'; rounds: number; air: NoAirHazard }
  | ({ kind: 'fire' } & FireHazard)
  | { kind: 'dodge' | 'detect'; checks: readonly Check[]; damage: Dice | null };
