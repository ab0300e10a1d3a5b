import { heal } from '../../engine/rules/damage.js';
import type { SystemRules } from '../../engine/system/system-rules.js';
import { SmartNarrator } from './fight/narration.js';
import { SmartRuleset } from './fight/ruleset.js';
import { type SmartFight, SmartState } from './fight/state.js';
import type { SmartRules, SmartSheet } from './sheet.js';

const HOURS_IN_A_NIGHT = 6;

export const rules: SystemRules<SmartSheet, SmartRules, SmartFight> = {
  createState: (setup, context) => new SmartState(setup, context),
  createRuleset: (fight) => new SmartRuleset(fight),
  createNarrator: (fight, say) => new SmartNarrator(fight, say),

  rest(camp, hours, amount) {
    if (hours >= HOURS_IN_A_NIGHT) {
      camp.state.magicsSpent.fill(0);
      camp.abilities.restore();
    }
    // The rulebook has no healing, so by our ruling a rest of any length heals in full, unless the step says otherwise.
    for (let who = 0; who < camp.state.size; who++) heal(camp, who, amount ?? camp.state.maxHp(who));
  },

  hoursToRestore: HOURS_IN_A_NIGHT,

  shareAward: (rules, points, living) => (rules.sharedXp ? points / living : points),
};
