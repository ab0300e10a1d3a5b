import { NOBODY } from '../../engine/combatant.js';
import { Outcome } from '../../engine/fight.js';
import { burn } from './fire.js';
import { describeFire, isOut, passRound } from './flames.js';
import { gasp } from './no-air.js';
import { sceneOf } from './sheet.js';
import type { ArseState } from './state.js';

/** What fire and lack of air do as a round of a fight begins. */
export function endureScene(fight: ArseState): void {
  const scene = sceneOf(fight.matchup);
  // An arrival may have ended the fight.
  if (scene === undefined || fight.outcome() !== Outcome.Undecided) return;
  const { fire, noAir } = scene;
  const { flames } = fight;
  if (fire !== null && !isOut(flames)) {
    fight.events?.hazard(NOBODY, `The scene: ${describeFire(flames)}`);
    for (let who = 0; who < fight.size; who++) {
      if (fire.on[fight.combatants[who].side]) burn(fight, who, flames, fire.smoke);
    }
    passRound(flames, fire.fuelled);
    if (isOut(flames)) fight.events?.hazard(NOBODY, 'The fire is out');
  }
  if (noAir !== null) {
    fight.events?.hazard(NOBODY, `The scene: no air, in ${noAir.air.name.replace('_', ' ')}`);
    for (let who = 0; who < fight.size; who++) {
      if (noAir.on[fight.combatants[who].side]) gasp(fight, who, noAir.air);
    }
  }
  fight.hooks?.settle();
}
