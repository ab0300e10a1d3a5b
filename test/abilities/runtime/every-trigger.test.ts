import { expect, test } from 'vitest';
import { TRIGGER_WORDS } from '../../../src/abilities/read/words.js';
import { AbilityCounter, abilityRow } from '../../../src/engine/state/counters.js';
import { BOTH_SYSTEMS, seededGame } from '../../support/fights.js';
import { load } from '../../support/scenarios.js';

// The compiler makes a new trigger have its traits and words, but only this test shows that something fires it.
const TRIGGERS = [...Object.keys(TRIGGER_WORDS), { hp_below: '50%' }];

test.each(BOTH_SYSTEMS.flatMap((kit) => TRIGGERS.map((when) => ({ ...kit, when }))))(
  'under $system, an ability with the trigger $when is used',
  ({ yaml, check, when }) => {
    const ability =
      when === 'always' ? { effects: [{ modify: { checks: 1 } }] } : { targets: 'foes', effects: [{ damage: 9 }] };
    const curse = { when: 'turn_start', targets: 'foes', resist: check, effects: [{ damage: 9 }] };
    const roar = { uses: 1, effects: [{ damage: 5 }] };
    const text = yaml(
      { hero: { hp: 24, abilities: { power: { when, ...ability } } } },
      { rat: 1, brute: { hp: 30, abilities: { curse, roar } } },
    );
    const { game, play } = seededGame(load(text).matchups[0].encounter);
    for (let fight = 1; fight <= 100; fight++) play(fight);
    const { counters, state } = game.finalFight;
    expect(counters[abilityRow(state.combatants[0].member, 0) + AbilityCounter.Uses]).toBeGreaterThan(0);
  },
);
