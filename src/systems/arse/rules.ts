import { heal } from '../../engine/rules/damage.js';
import type { SystemRules } from '../../engine/system/system-rules.js';
import { ArseFight } from './fight/fight.js';
import { type ArseHazard, bestAtHazard, playHazard } from './fight/hazards/steps.js';
import { ArseNarrator } from './fight/narration.js';
import type { ArseRules, ArseSheet } from './sheet.js';

const HOURS_PER_REST_PERIOD = 6;

export const rules: SystemRules<ArseSheet, ArseRules, ArseFight, ArseHazard> = {
  createFight: (setup, layout, context) => new ArseFight(setup, layout, context),

  narrate(fight, say) {
    const narrator = new ArseNarrator(fight, say);
    fight.events = narrator;
    return narrator;
  },

  hazards: { bestFor: bestAtHazard, face: playHazard },

  rest(camp, hours, amount) {
    const periods = Math.floor(hours / HOURS_PER_REST_PERIOD);
    if (periods > 0) camp.abilities.restore();
    for (let who = 0; who < camp.size; who++)
      heal(camp, who, amount ?? periods * 2 * camp.combatants[who].sheet.highestStat);
  },

  hoursToRestore: HOURS_PER_REST_PERIOD,

  shareAward: (_rules, points) => points,
};
