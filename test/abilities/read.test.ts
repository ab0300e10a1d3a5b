import { describe, expect, test } from 'vitest';
import { BOTH } from '../support/fights.js';
import { refusal } from '../support/scenarios.js';

const HURT = [{ damage: 1 }];

describe.each(BOTH)('under $system', ({ yaml, check }) => {
  test.each([
    [{ effects: [] }, 'at least one effect'],
    [{ effects: [{ rounds: 2 }] }, 'say what it does'],
    [{ effects: [{ lose_turns: 1, rounds: 2 }] }, 'only damage, heal and modify last'],
    [{ effects: [{ damage: 'potency' }] }, 'only a spell has a potency'],
    [{ effects: [{ damage: 1 }, { heal: 1 }] }, 'would heal a foe'],
    [{ effects: [{ modify: { luck: 1 } }] }, 'luck'],
    [{ effects: [{ summon: 'orcc' }] }, 'no creature "orcc"'],
    [{ effects: [{ summon: 'a' }] }, 'round in a circle'],
    [{ effects: [{ summon: 'orc' }, { summon: 'ogre' }] }, 'one kind of creature'],
    [{ effects: [{ attack: 1 }], targets: 'self' }, 'cannot attack itself'],
    [{ effects: [{ heal: 1 }], when: 'death' }, 'when: down'],
    [{ effects: [{ heal: 1 }], resist: check }, 'who resists'],
    [{ effects: HURT, cooldown: 1, recharge: 5 }, 'not both'],
    [{ effects: HURT, targets: 'victim' }, 'when: hit'],
    [{ effects: HURT, targets: 'attacker', when: 'hit' }, 'when: is_hit'],
    [{ effects: HURT, targets: { foes: 1, allies: 1 } }, 'one kind of target'],
    [{ effects: HURT, when: { on: 'hit', hp_below: '50%' } }, 'one trigger'],
    [{ effects: HURT, when: 'dies' }, 'death'],
  ])('%j is refused', (power, message) => {
    expect(refusal(yaml({ a: { abilities: { power } } }, { b: 1 }))).toContain(message);
  });

  test('a triggered ability cannot be ordered', () => {
    const a = { abilities: { sting: { when: 'hit', effects: HURT } }, tactics: { actions: ['sting'] } };
    expect(refusal(yaml({ a }, { b: 1 }))).toContain('no action "sting"');
  });
});

test.each([
  [{ when: 'hit', action: 'minor' }, 'costs no action'],
  [{ weapon: 'claws' }, 'goes with "when: hit"'],
  [{ when: 'hit', weapon: 'claw' }, 'claws'],
])('under ARSE, %j is refused', (keys, message) => {
  const { yaml } = BOTH.find(({ system }) => system === 'arse');
  expect(refusal(yaml({ a: { abilities: { power: { effects: HURT, ...keys } } } }, { b: 1 }))).toContain(message);
});
