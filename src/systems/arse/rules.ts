import { heal } from '../../engine/rules/damage.js';
import type { SystemRules } from '../../engine/system/system-rules.js';
import { bestAtHazard, playHazard } from './fight/hazards/steps.js';
import { ArseNarrator } from './fight/narration.js';
import { ArseRuleset } from './fight/ruleset.js';
import { type ArseFight, ArseState } from './fight/state.js';
import type { ArseHazard } from './hazards.js';
import type { ArseRules, ArseSheet } from './sheet.js';

const HOURS_PER_REST_PERIOD = 6;

export const rules: SystemRules<ArseSheet, ArseRules, ArseFight, ArseHazard> = {
  createState: (setup, context) => new ArseState(setup, context),
  createRuleset: (fight) => new ArseRuleset(fight),
  createNarrator: (fight, say) => new ArseNarrator(fight, say),
  hazards: { bestFor: bestAtHazard, face: playHazard },

  rest(camp, hours, amount) {
    const periods = Math.floor(hours / HOURS_PER_REST_PERIOD);
    if (periods > 0) camp.abilities.restore();
    // The book heals twice a stat in each period. Our ruling is that it means the highest stat.
    for (let who = 0; who < camp.state.size; who++)
      heal(camp, who, amount ?? periods * 2 * camp.state.combatants[who].sheet.highestStat);
  },

  hoursToRestore: HOURS_PER_REST_PERIOD,

  shareAward: (_rules, points) => points,
};
