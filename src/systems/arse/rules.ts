import { heal } from '../../engine/harm.js';
import type { SystemRules } from '../../engine/system-rules.js';
import { ArseFight } from './fight.js';
import { bestFor, face, type Hazard } from './hazards.js';
import { ArseNarrator } from './narration.js';
import type { ArseRules, ArseSheet } from './sheet.js';

const HOURS_PER_SPAN = 6;

export const rules: SystemRules<ArseSheet, ArseRules, ArseFight, Hazard> = {
  createFight: (matchup, store, table) => new ArseFight(matchup, store, table),

  narrate(fight, say) {
    const narrator = new ArseNarrator(fight, say);
    fight.events = narrator;
    return narrator;
  },

  hazards: { bestFor, face },

  rest(camp, hours, amount) {
    const spans = Math.floor(hours / HOURS_PER_SPAN);
    if (spans > 0) camp.abilities.restore();
    for (let who = 0; who < camp.size; who++)
      heal(camp, who, amount ?? spans * 2 * camp.combatants[who].sheet.highestStat);
  },

  hoursToRestore: HOURS_PER_SPAN,

  shareAward: (_rules, points) => points,
};
