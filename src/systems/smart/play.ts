import { heal } from '../../engine/harm.js';
import type { RuleSystem } from '../../engine/rule-system.js';
import { Store } from '../../engine/store.js';
import { SmartFight } from './fight.js';
import { SmartNarrator } from './narration.js';
import type { SmartRules, SmartSheet } from './sheet.js';
import { SmartTactics } from './tactics.js';

const HOURS_IN_A_NIGHT = 6;

export const system: RuleSystem<SmartSheet, SmartRules, SmartFight> = {
  createFight: (matchup, table) =>
    Store.build((store) => new SmartFight(matchup, store, table, (fight) => new SmartTactics(fight))),

  narrate(fight, say) {
    fight.events = new SmartNarrator(fight, say);
  },

  rest(camp, hours, amount) {
    for (let who = 0; who < camp.size; who++) heal(camp, who, amount ?? camp.combatants[who].maxHp);
    if (hours < HOURS_IN_A_NIGHT) return;
    camp.magicsSpent.fill(0);
    camp.abilities.restore();
  },

  shareAward: (rules, points, living) => (rules.sharedXp ? points / living : points),
};
