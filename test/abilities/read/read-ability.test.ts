import { describe, expect, test } from 'vitest';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { loadError } from '../../support/scenarios.js';

const DAMAGE_EFFECTS = [{ damage: 1 }];

describe.each(BOTH_SYSTEMS)('under $system', ({ yaml, check }) => {
  test.each([
    [{ effects: [] }, 'at least one effect'],
    [{ effects: [{ rounds: 2 }] }, 'say what it does'],
    [{ effects: [{ lose_turns: 1, rounds: 2 }] }, 'only damage, heal, modify, state and flee can last'],
    [{ effects: [{ damage: 'potency' }] }, 'only a spell has a potency'],
    [{ effects: [{ damage: 1 }, { heal: 1 }] }, 'would heal a foe'],
    [{ effects: [{ modify: { luck: 1 } }] }, 'luck'],
    [{ effects: [{ summon: 'orcc' }] }, 'no creature "orcc"'],
    [{ effects: [{ summon: 'a' }] }, 'round in a circle'],
    [{ effects: [{ summon: 'orc' }, { summon: 'ogre' }] }, 'one kind of creature'],
    [{ effects: [{ attack: 1 }], targets: 'self' }, 'cannot attack itself'],
    [{ effects: [{ heal: 1 }], when: 'death' }, 'when: down'],
    [{ effects: [{ heal: 1 }], resist: check }, 'who resists'],
    [{ effects: DAMAGE_EFFECTS, cooldown: 1, recharge: 5 }, 'not both'],
    [{ effects: DAMAGE_EFFECTS, targets: 'victim' }, 'when: hit'],
    [{ effects: DAMAGE_EFFECTS, targets: 'attacker', when: 'hit' }, 'when: is_hit'],
    [{ effects: DAMAGE_EFFECTS, targets: { foes: 1, allies: 1 } }, 'one kind of target'],
    [{ effects: DAMAGE_EFFECTS, when: { on: 'hit', hp_below: '50%' } }, 'one trigger'],
    [{ effects: DAMAGE_EFFECTS, when: 'dies' }, 'death'],
  ])('%j is refused', (power, message) => {
    expect(loadError(yaml({ a: { abilities: { power } } }, { b: 1 }))).toContain(message);
  });

  test('a triggered ability cannot be ordered', () => {
    const a = { abilities: { sting: { when: 'hit', effects: DAMAGE_EFFECTS } }, tactics: { actions: ['sting'] } };
    expect(loadError(yaml({ a }, { b: 1 }))).toContain('no action "sting"');
  });
});

test.each([
  [{ when: 'hit', action: 'minor' }, 'costs no action'],
  [{ weapon: 'claws' }, 'goes with "when: hit"'],
  [{ when: 'hit', weapon: 'claw' }, 'claws'],
])('under ARSE, %j is refused', (keys, message) => {
  const { yaml } = BOTH_SYSTEMS.find(({ system }) => system === 'arse');
  expect(loadError(yaml({ a: { abilities: { power: { effects: DAMAGE_EFFECTS, ...keys } } } }, { b: 1 }))).toContain(
    message,
  );
});
