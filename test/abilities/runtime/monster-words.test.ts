/** Covers the words for gazes, charms, stomachs, fear, armour and fists. */

import { describe, expect, test } from 'vitest';
import { Status } from '../../../src/engine/state/combatant.js';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';
import { load, loadError } from '../../support/scenarios.js';
import { ARCHER, arseScenario, GUARD, MISS, startFight, UNARMED } from '../../systems/arse/arena.js';

describe.each(BOTH_SYSTEMS)('under $system', ({ system, yaml, begin, hit, miss, check, pass, fail }) => {
  const isArse = system === 'arse';
  const weapon = (keys = {}) => ({ ...(isArse && { damage: 2, natural: true, to_hit: 2 }), ...keys });

  describe('before_foes_turn', () => {
    const gaze = withAbility(on('before_foes_turn', { lose_turns: 1 }, { resist: check }));

    test('affects only the foe whose turn starts, in time for that turn', () => {
      const { turns, hp } = begin({ a: 20, b: 20 }, { c: gaze });
      turns(fail, [pass, hit], miss);
      expect(hp()).toEqual([20, 20, 18]);
    });

    test('works while its owner is surprised, which after_foes_turn does not', () => {
      const abilities = { before: on('before_foes_turn', { damage: 1 }), after: on('after_foes_turn', { damage: 5 }) };
      const { turns, hp } = begin({ a: 20 }, { b: { abilities } }, { surprise: { by: 'party' } });
      turns(miss);
      expect(hp()[0]).toBe(19);
      turns([], miss);
      expect(hp()[0]).toBe(13);
    });

    test('refuses the targets of a hit, with a remedy that is accepted', () => {
      const withTargets = (targets) =>
        yaml({ a: withAbility(on('before_foes_turn', { damage: 1 }, { targets })) }, { b: 20 });
      expect(loadError(withTargets('victim'))).toContain('write "targets: active_foe"');
      expect(load(withTargets('active_foe')).warnings).toEqual([]);
    });
  });

  test('hurt_this_turn adds up the damage of one turn, and of no other', () => {
    const spit = on('after_foes_turn', { end: 'it' }, { targets: 'active_foe', if: { hurt_this_turn: 4 } });
    const a = { weapons: { claws: weapon() }, routine: ['claws', 'claws'] };
    const b = { abilities: { gulp: atFightStart({ state: 'it' }), spit } };
    const { fight, turns } = begin({ a }, { b }, { states: { it: {} } });
    turns([hit, miss], miss, [miss, hit], miss);
    expect(hasState(fight, 0)).toBe(true);
    turns([hit, hit]);
    expect(hasState(fight, 0)).toBe(false);
  });

  describe('a charm', () => {
    const states = { it: { forbids: ['attack_source'], until: { hurt: check } } };
    const charmer = withAbility(atFightStart({ state: 'it' }));

    test('turns attacks and harmful actions away from its source', () => {
      const a = withAbility({ targets: 'foes', uses: 1, effects: [{ damage: 9 }] });
      const { turns, hp } = begin({ a }, { b: charmer, c: 20 }, { states });
      turns([], miss, miss, hit);
      expect(hp()).toEqual([20, 20, 9]);
    });

    test('gives a new check with each wound', () => {
      const { fight, turns } = begin({ a: 20 }, { b: charmer }, { states });
      turns([], [hit, fail]);
      expect(hasState(fight, 0)).toBe(true);
      turns([], [hit, pass]);
      expect(hasState(fight, 0)).toBe(false);
    });

    test.each([
      ['alone', {}],
      ['with a friend', { c: 20 }],
    ])('is used by a weak creature that is %s', (_, friend) => {
      const b = withAbility(
        { uses: 1, effects: [{ state: 'it' }] },
        { weapons: { claws: weapon(isArse ? { to_hit: -3 } : { bonus: -2 }) } },
      );
      const { fight, turns } = begin({ a: 20 }, { b, ...friend }, { states: { it: { forbids: ['attack_source'] } } });
      turns(miss, []);
      expect(hasState(fight, 0)).toBe(true);
    });
  });

  describe('flee', () => {
    // The distance avoids a free attack under ARSE.
    const scare = (keys) =>
      begin({ a: 20 }, { b: withAbility(atFightStart({ flee: true, ...keys })) }, { distance: 2 });

    test('takes its target out of the fight on its next turn', () => {
      const { fight, turns } = scare({});
      turns([]);
      expect(fight.state.status[0]).toBe(Status.Fled);
    });

    test('with rounds, costs turns but leaves its target in the fight', () => {
      const { fight, turns, lines } = scare({ rounds: 1 });
      turns([]);
      expect(lines).toContain('a must spend the turn fleeing.');
      expect([fight.state.status[0], fight.state.forbidden[0]]).toEqual([Status.Standing, 0]);
    });

    test('does nothing to the immune, and one who is held fights on', () => {
      const rout = (effects, a) =>
        begin({ a }, { b: withAbility(atFightStart(effects)) }, { states: { it: { forbids: ['move'] } } });
      for (const { turns, hp } of [
        rout({ flee: true, tags: ['fear'] }, { defences: { fear: 'none' } }),
        rout([{ flee: true }, { state: 'it' }], 20),
      ]) {
        turns(hit);
        expect(hp()[1]).toBe(18);
      }
    });

    test('is chosen over a weak attack', () => {
      const { fight, turns } = begin({ a: withAbility({ effects: [{ flee: true }] }) }, { b: 20 });
      turns([]);
      expect(fight.abilities.activeEffects.hasTag(1, 'fleeing')).toBe(true);
    });
  });

  describe('ignores_armour', () => {
    const armoured = { damage_reduction: 1, defences: { fire: 1 }, ...(!isArse && { armour: 1 }) };
    const hpAfter = (a, states = {}) => {
      const { turns, hp } = begin({ a }, { b: armoured }, { states });
      turns(hit, miss);
      return hp()[1];
    };
    const throughArmour = isArse ? 1 : 0;

    test('takes the damage of a weapon, an effect or a state past armour, but not past defences', () => {
      expect(hpAfter({})).toBe(20 - throughArmour);
      expect(hpAfter({ weapons: { claws: weapon({ ignores_armour: true }) } })).toBe(18);
      expect(hpAfter(withAbility(on('hit', { damage: 5, tags: ['fire'], ignores_armour: true })))).toBe(
        16 - throughArmour,
      );
      expect(hpAfter(withAbility(on('hit', { state: 'it' })), { it: { damage: 5, ignores_armour: true } })).toBe(
        15 - throughArmour,
      );
    });

    test('makes such a weapon the better choice', () => {
      expect(hpAfter({ weapons: { claws: weapon(), needle: weapon({ ignores_armour: true }) } })).toBe(18);
    });

    test('is refused where there is no damage for it', () => {
      const text = yaml({ a: withAbility({ effects: [{ attack: 1, ignores_armour: true }] }) }, { b: 20 });
      expect(loadError(text)).toContain('for an attack put it on the weapon');
    });
  });

  test('a wounded source keeps up a state with one check for all who bear it', () => {
    const b = withAbility(atFightStart({ state: 'it' }, { targets: 'foes' }));
    const { fight, turns } = begin({ a: 20, c: 20 }, { b }, { states: { it: { until: { source_hurt: check } } } });
    turns([hit, pass]);
    expect([hasState(fight, 0), hasState(fight, 1)]).toEqual([true, true]);
    turns([hit, fail]);
    expect([hasState(fight, 0), hasState(fight, 1)]).toEqual([false, false]);
  });

  test.each([
    [pass, 1],
    [fail, 0],
  ])('a creature that rolls %i on a check of its own to stay up is left with %i HP', (roll, hpLeft) => {
    const power = on('about_to_fall', { prevent: true, if: { resisted: true } }, { targets: 'self', resist: check });
    const { turns, hp } = begin({ a: 20 }, { b: withAbility(power, { hp: 2 }) });
    turns([hit, roll]);
    expect(hp()[1]).toBe(hpLeft);
  });

  test('hp_at_most counts HP, not a share', () => {
    const word = withAbility(atFightStart({ take_out: true }, { targets: 'foes', if: { target: { hp_at_most: 5 } } }));
    expect(begin({ a: word }, { b: 5, c: 6 }).hp()).toEqual([20, 0, 6]);
  });

  test('a replay says when a dose replaces an earlier one', () => {
    const { turns, lines } = begin({ a: withAbility(on('hit', { modify: { checks: -1 }, rounds: 2 })) }, { b: 20 });
    const replacements = () => lines.filter((line) => line.includes('takes the place of the earlier power')).length;
    turns(hit, miss);
    expect(replacements()).toBe(0);
    turns(hit);
    expect(replacements()).toBe(1);
  });

  test('a drain of a stat may be dice', () => {
    const { fight } = begin({ a: withAbility(atFightStart({ drain: { to_hit: '1d4' } })) }, { b: 20 }, {}, 3);
    expect(fight.state.toHit[1]).toBe(-3);
  });

  describe('fists', () => {
    const never = { hp_below: '10%' };

    test.each([
      ['are null, and it has no weapon', { fists: null }],
      ["are null, and its weapon's condition fails", { bite: weapon({ if: never }), fists: null }],
      ['are redefined with a condition that fails', { fists: weapon({ if: never }) }],
    ])('a creature does not attack if they %s', (_, weapons) => {
      expect(load(yaml({ a: { weapons } }, { b: 20 })).warnings).toEqual([]);
      const { turns, hp } = begin({ a: { weapons } }, { b: 20 });
      turns([], hit);
      expect(hp()).toEqual([18, 20]);
    });
  });

  test('whatever affects several foes at once has the tag area', () => {
    const hpAfter = (keys) =>
      begin({ a: withAbility(atFightStart({ damage: 2 }, keys)) }, { b: { defences: { area: 'double' } } }).hp()[1];
    expect(
      [{}, { repeat: 2 }, { targets: { foes: 2 } }, { targets: 'foes' }, { targets: 'everyone' }].map(hpAfter),
    ).toEqual([18, 16, 16, 16, 16]);
    expect(hpAfter({ targets: { foes: 2 }, repeat: 2 })).toBe(12);
  });

  test('an ordinary blow has the tag melee', () => {
    const { turns, hp } = begin({ a: 20 }, { b: { defences: { melee: 'half' } } });
    turns(hit);
    expect(hp()[1]).toBe(19);
  });

  test.each([
    [['targeted'], 'everyone', 18],
    [['targeted'], 'foes', 20],
    [['targeted', 'others'], 'everyone', 20],
  ])('one who has a state that forbids %j is left by a blast on %s with %i HP', (forbids, targets, hpLeft) => {
    const a = withAbility(on('fight_start', { state: 'it' }, SELF));
    expect(
      begin(
        { a },
        { b: withAbility(atFightStart({ damage: 2 }, { targets })) },
        { states: { it: { forbids } } },
      ).hp()[0],
    ).toBe(hpLeft);
  });

  test('a replay does not speak of half damage when the damage heals', () => {
    const blast = atFightStart({ damage: 4, tags: ['fire'] }, { resist: { ...check, halves: true } });
    const a = { defences: { fire: 'heals' }, abilities: { wound: on('fight_start', { damage: 9 }, SELF) } };
    const { lines, hp } = begin({ a }, { b: withAbility(blast) }, {}, pass);
    expect(lines).toContain('  a resists.');
    expect(hp()[0]).toBe(15);
  });

  test.each([[['torch', 'claws']], [['claws', 'torch']]])(
    'the routine %j skips the step that would heal the foe',
    (routine) => {
      const a = {
        weapons: { claws: weapon(), torch: weapon({ tags: ['fire'] }) },
        routine: [...routine, 'claws'],
        tactics: { actions: ['routine'] },
      };
      const { turns, hp } = begin({ a }, { b: { defences: { fire: 'heals' } } });
      turns([hit, hit]);
      expect(hp()[1]).toBe(16);
    },
  );
});

test('a weapon whose condition fists would get round is warned of, with remedies that are accepted', () => {
  const warnings = (fists) =>
    load(
      arseScenario({
        party: { a: { ...UNARMED, weapons: { bite: { damage: 5, if: { hp_below: '50%' } }, ...fists } } },
        foes: { b: GUARD },
      }),
    ).warnings;
  expect(warnings({}).join()).toContain('Add "fists: null" to take them away, or "fists: low" to keep them.');
  expect([{ fists: null }, { fists: 'low' }].map(warnings)).toEqual([[], []]);
});

test('a routine is used from as far as two of its steps reach', () => {
  const attacksAt = (distance, routine) => {
    const weapons = { tendril: { damage: 1, natural: true, reach: 15 }, bite: { damage: 5, natural: true } };
    const { fight, dice, lines } = startFight({
      party: { a: { ...UNARMED, spd: 0, weapons, routine } },
      foes: { b: GUARD },
      distance,
    });
    dice.script = Array(9).fill(MISS);
    fight.takeTurn(0);
    return lines.join().match(/(?<=with )\w+/g);
  };
  expect(attacksAt(1, ['tendril', 'tendril', 'bite'])).toEqual(['tendril', 'tendril', 'bite']);
  expect(attacksAt(10, ['tendril', 'bite', 'tendril'])).toEqual(['tendril', 'tendril']);
});

test('an attack that a charge would set off counts toward choosing the weapon for the charge', () => {
  const weapons = { bite: { damage: 4, natural: true }, claw: { damage: 3, natural: true } };
  const pounce = on('hit', { attack: 1, with: 'bite' }, { weapon: 'claw', if: { run_up: 4 } });
  const { narrateTurn } = startFight({
    party: { a: { ...UNARMED, weapons, abilities: { pounce } } },
    foes: { b: GUARD },
    distance: 6,
  });
  expect(narrateTurn(MISS)).toContain('attacks b with claw');
});

test('one who forbids free attacks walks out of reach unharmed', () => {
  const a = { ...ARCHER, tactics: { keep_distance: 6 }, abilities: { slip: on('always', { state: 'it' }) } };
  const { fight, turn } = startFight({
    party: { a },
    foes: { b: GUARD },
    states: { it: { forbids: ['free_attacks'] } },
  });
  turn(MISS);
  expect(fight.state.line.position[0]).toBe(-6);
});

test.each([
  [1, 0, 16],
  [4, 3, 16],
  [5, 0, 18],
])('a teleport of 3 m before an attack on a foe %i m away moves %i m', (distance, position, hpLeft) => {
  const rush = atFightStart([{ teleport: 3, to: 'self' }, { attack: 1 }]);
  const a = { ...UNARMED, weapons: { bite: { damage: 2, natural: true }, fists: null }, abilities: { rush } };
  const { fight, hp } = startFight({ party: { a }, foes: { b: GUARD }, distance }, [
    12,
    2,
    ...(hpLeft < 18 ? [5] : []),
  ]);
  expect([fight.state.line.position[0], hp()[1]]).toEqual([position, hpLeft]);
});
