import { NOBODY } from '../../engine/combatant.js';
import { type Check, passed } from '../../engine/matchup.js';
import { attempt } from './checks.js';
import { beatBack, describeFire, FIRE_SIZES, Flame, isOut, kindle, passRound } from './flames.js';
import { sufferHazard } from './hazard-damage.js';
import { gasp } from './no-air.js';
import type { Airless, Blaze } from './sheet.js';
import type { ArseState } from './state.js';

/** One that the party sets out to put out. */
export interface Fire extends Blaze {
  /** By size, the checks to put it out. */
  checks: readonly (readonly Check[])[];
  /** After this many rounds the party gives up. */
  rounds: number;
}

const FIRE_TAGS = ['fire'];
/** Working space: a step's fire does not outlast the step. */
const STEP_FLAMES = new Int32Array(Flame.Cells);

/** What one round of a fire does to `who`. */
export function burn(fight: ArseState, who: number, flames: Int32Array, smoke: Airless | null): void {
  if (flames[Flame.Distance] === 0) sufferHazard(fight, who, FIRE_SIZES[flames[Flame.Size]].damage, FIRE_TAGS);
  if (smoke !== null) gasp(fight, who, smoke);
}

/** Each round the fire burns, those flagged in `faces` fight it, and it grows or shrinks. Returns whether it went out. */
export function fightFire(camp: ArseState, fire: Fire, faces: Uint8Array): boolean {
  const flames = STEP_FLAMES;
  kindle(flames, fire);
  for (let round = 0; round < fire.rounds; round++) {
    camp.events?.hazard(NOBODY, `Round ${round + 1}: ${describeFire(flames)}`);
    let fighters = 0;
    let beatenBack = false;
    for (let who = 0; who < camp.size; who++) {
      if (faces[who] === 0) continue;
      burn(camp, who, flames, fire.smoke);
      if (!camp.isStanding(who)) continue;
      fighters++;
      if (passed(attempt(camp, who, fire.checks[flames[Flame.Size]]))) beatenBack = true;
    }
    if (fighters === 0) return false;
    if (beatenBack) beatBack(flames);
    else passRound(flames, fire.fuelled);
    if (isOut(flames)) return true;
  }
  return false;
}
