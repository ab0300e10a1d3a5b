import { passed } from '../../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../../engine/state/combatant.js';
import { damageRoll } from '../../damage.js';
import { FIRE_SIZES, type FireHazard } from '../../hazards.js';
import type { NoAirHazard } from '../../sheet.js';
import { takeDamage } from '../attack.js';
import { attemptBestCheck } from '../checks.js';
import type { ArseFight } from '../state.js';
import { advanceFire, describeFire, FireCell, isFireOut, reduceFire, startFire } from './fire-state.js';
import { applyNoAirRound } from './no-air.js';

const FIRE_TAGS = ['fire'];
/** All fire steps can share one array, because a fire does not outlast its step. */
const SCRATCH_FIRE_STATE = new Int32Array(FireCell.Count);

/** Applies one round of flames and smoke to `who`. */
export function applyFireRound(fight: ArseFight, who: number, fireState: Int32Array, smoke: NoAirHazard | null): void {
  if (fireState[FireCell.Distance] === 0)
    takeDamage(fight, who, damageRoll(fight.state.rules, FIRE_SIZES[fireState[FireCell.Size]].damage), FIRE_TAGS);
  if (smoke !== null) applyNoAirRound(fight, who, smoke);
}

/** Each round the fire burns the `participants`, they fight it, and it changes size. Returns true if it goes out. */
export function playFirefighting(camp: ArseFight, fire: FireHazard, participants: Uint8Array): boolean {
  const fireState = SCRATCH_FIRE_STATE;
  startFire(fireState, fire);
  for (let round = 0; round < fire.rounds; round++) {
    camp.events?.hazard(NOBODY, `Round ${round + 1}: ${describeFire(fireState)}`);
    let fighters = 0;
    let anyPassed = false;
    for (let who = 0; who < camp.state.size; who++) {
      if (participants[who] === 0) continue;
      applyFireRound(camp, who, fireState, fire.smoke);
      if (!camp.state.isStanding(who)) continue;
      fighters++;
      if (passed(attemptBestCheck(camp, who, fire.checks[fireState[FireCell.Size]]))) anyPassed = true;
    }
    if (fighters === 0) return false;
    if (anyPassed) reduceFire(fireState);
    else advanceFire(fireState, fire.fuelled);
    if (isFireOut(fireState)) return true;
  }
  return false;
}
