import { expect, test } from 'vitest';
import { SeededDice } from '../../../src/dice/seeded.js';
import { dealDamage, heal } from '../../../src/engine/rules/damage.js';
import { scriptedSmart } from '../../support/fights.js';

test('the index of the weakest agrees with a plain search, whatever happens', () => {
  const { fight } = scriptedSmart({ hero: '1 0 0 1 0' }, { foe: '1 0 0 6 0' }, { members: { foe: 8 } });
  const dice = new SeededDice(1);
  for (let run = 1; run <= 100; run++) {
    dice.startFight(run);
    fight.state.reset();
    for (let step = 0; step < 30; step++) {
      const who = 1 + dice.pick(8);
      if (dice.pick(5) === 0) heal(fight, who, 2);
      else if (fight.state.isOnField(who)) dealDamage(fight, 0, who, dice.pick(4));
      const standing = [1, 2, 3, 4, 5, 6, 7, 8].filter((foe) => fight.state.isStanding(foe));
      const fewest = Math.min(...standing.map((foe) => fight.state.hp[foe]));
      const picks = standing.map((_, at) => fight.state.weakest[1].pickOne({ pick: (options) => at % options }));
      expect([...new Set(picks)].sort()).toEqual(standing.filter((foe) => fight.state.hp[foe] === fewest));
    }
  }
});
