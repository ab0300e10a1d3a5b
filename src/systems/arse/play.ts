import { heal } from '../../engine/harm.js';
import type { RuleSystem } from '../../engine/rule-system.js';
import { Store } from '../../engine/store.js';
import { ArseFight } from './fight.js';
import { bestFor, face, type Hazard } from './hazards.js';
import { ArseNarrator } from './narration.js';
import type { ArseRules, ArseSheet } from './sheet.js';
import { ArseTactics } from './tactics.js';

const HOURS_PER_SPAN = 6;

export const system: RuleSystem<ArseSheet, ArseRules, ArseFight, Hazard> = {
  createFight: (matchup, table) =>
    Store.build((store) => new ArseFight(matchup, store, table, (fight) => new ArseTactics(fight))),

  narrate(fight, say) {
    fight.events = new ArseNarrator(fight, say);
  },

  hazards: { bestFor, face },

  rest(camp, hours, amount) {
    const spans = Math.floor(hours / HOURS_PER_SPAN);
    for (let who = 0; who < camp.size; who++)
      heal(camp, who, amount ?? spans * 2 * camp.combatants[who].sheet.highestStat);
    if (spans > 0) camp.abilities.restore();
  },

  shareAward: (_rules, points) => points,
};
