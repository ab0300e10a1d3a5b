import { Outcome } from '../../../../engine/fight.js';
import { NOBODY } from '../../../../engine/state/combatant.js';
import { sceneOf } from '../../sheet.js';
import type { ArseFight } from '../state.js';
import { applyFireRound } from './fire.js';
import { advanceFire, describeFire, isFireOut } from './fire-state.js';
import { applyNoAirRound } from './no-air.js';

/** Applies the scene's fire and lack of air at the start of a round. */
export function applySceneHazards(fight: ArseFight): void {
  const { state } = fight;
  const scene = sceneOf(state.setup);
  // A reinforcement's arrival may already have ended the fight.
  if (scene === undefined || fight.outcome() !== Outcome.Undecided) return;
  const { fire, noAir } = scene;
  const { fireState } = state;
  if (fire !== null && !isFireOut(fireState)) {
    fight.events?.hazard(NOBODY, `The scene: ${describeFire(fireState)}`);
    for (const who of state.order) {
      if (fire.on[state.combatants[who].side]) applyFireRound(fight, who, fireState, fire.smoke);
    }
    advanceFire(fireState, fire.fuelled);
    if (isFireOut(fireState)) fight.events?.hazard(NOBODY, 'The fire is out');
  }
  if (noAir !== null) {
    fight.events?.hazard(NOBODY, `The scene: no air, in ${noAir.air.name.replace('_', ' ')}`);
    for (const who of state.order) {
      if (noAir.on[state.combatants[who].side]) applyNoAirRound(fight, who, noAir.air);
    }
  }
  fight.turnHooks?.resolveTriggers();
}
