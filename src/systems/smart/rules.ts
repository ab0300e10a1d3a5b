import { heal } from '../../engine/rules/damage.js';
import type { SystemRules } from '../../engine/system/system-rules.js';
import { SmartFight } from './fight/fight.js';
import { SmartNarrator } from './fight/narration.js';
import type { SmartRules, SmartSheet } from './sheet.js';

const HOURS_IN_A_NIGHT = 6;

export const rules: SystemRules<SmartSheet, SmartRules, SmartFight> = {
  createFight: (setup, layout, context) => new SmartFight(setup, layout, context),

  narrate(fight, say) {
    const narrator = new SmartNarrator(fight, say);
    fight.events = narrator;
    return narrator;
  },

  rest(camp, hours, amount) {
    if (hours >= HOURS_IN_A_NIGHT) {
      camp.magicsSpent.fill(0);
      camp.abilities.restore();
    }
    for (let who = 0; who < camp.size; who++) heal(camp, who, amount ?? camp.maxHp(who));
  },

  hoursToRestore: HOURS_IN_A_NIGHT,

  shareAward: (rules, points, living) => (rules.sharedXp ? points / living : points),
};
