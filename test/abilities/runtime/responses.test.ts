/** Covers what a target can do about a foe's ability, and what the attack of a trigger sets off. */

import { describe, expect, test } from 'vitest';
import { AbilityCounter } from '../../../src/engine/state/counters.js';
import { BOTH_SYSTEMS } from '../../support/fights.js';
import { atFightStart, hasState, on, withAbility } from '../../support/homebrew.js';
import { load, loadError } from '../../support/scenarios.js';

describe.each(BOTH_SYSTEMS)('under $system', ({ yaml, begin, hit, miss, check, pass, fail }) => {
  const bolt = { tags: ['magic'], effects: [{ damage: 5 }] };
  const against = (effect, keys = {}) => on('about_to_be_hit', effect, { if: { by: 'magic' }, ...keys });

  test.each([
    ['fells', { damage: 30 }, { targets: 'attacker' }],
    ['reflects', { reflect: true }, {}],
  ])('a reaction that %s the user of an ability, so that it falls, ends that ability', (_, effect, keys) => {
    const a = withAbility({ ...bolt, repeat: 3 }, { hp: 5, tactics: { play: 'careless' } });
    const { turns, hp } = begin({ a, friend: 20 }, { b: withAbility(against(effect, { uses: 1, ...keys })) });
    turns([]);
    expect(hp()[0]).toBeLessThanOrEqual(0);
    expect(hp()[2]).toBe(20);
  });

  test('a "fells" trigger can tell a death from a fall', () => {
    const usesAfter = (effect) => {
      const feast = on('fells', { state: 'it' }, { targets: 'self', if: { target: { dead: true } } });
      const a = { abilities: { feast, blow: atFightStart(effect) } };
      return begin({ a }, { b: 20, c: 20 }, { states: { it: {} } }).counted(0, AbilityCounter.Uses);
    };
    expect([usesAfter({ damage: 20 }), usesAfter({ damage: 90 })]).toEqual([0, 1]);
  });

  describe('reflect', () => {
    const mirror = (keys) => withAbility(against({ reflect: true }), keys);

    test.each([
      ['an action', withAbility(bolt), mirror(), [], [15, 20]],
      ['a trigger', withAbility({ ...bolt, when: 'hit' }), mirror(), [hit], [15, 18]],
    ])('turns back %s', (_, a, b, rolls, expected) => {
      const { turns, hp } = begin({ a: { ...a, tactics: { play: 'careless' } } }, { b });
      turns(rolls);
      expect(hp()).toEqual(expected);
    });

    test('happens once between two mirrors', () => {
      const a = { abilities: { bolt, mirror: against({ reflect: true }) }, tactics: { play: 'careless' } };
      const { turns, hp } = begin({ a }, { b: mirror() });
      turns([]);
      expect(hp()).toEqual([15, 20]);
    });

    test('turns back an attack, with what its hit sets off', () => {
      const a = withAbility(on('hit', { damage: 3 }));
      const { turns, hp } = begin({ a }, { b: withAbility(on('about_to_be_hit', { reflect: true })) });
      turns(hit);
      expect(hp()).toEqual([15, 20]);
    });
  });

  describe('before_foes_ability', () => {
    const caster = (ability) =>
      withAbility({ ...bolt, targets: 'foes', uses: 1, ...ability }, { tactics: { play: 'careless' } });
    const counter = (effect, keys) => withAbility(on('before_foes_ability', effect, { if: { by: 'magic' }, ...keys }));

    test.each([
      ['cancels a blast for everyone', {}, counter({ prevent: true }), [], [20, 20, 20]],
      ['leaves alone what has another tag', { tags: ['fire'] }, counter({ prevent: true }), [], [20, 15, 15]],
      ['fails if the caster resists', {}, counter({ prevent: true }, { resist: check }), [pass], [20, 15, 15]],
      ['can strike the caster first', {}, counter({ damage: 4 }), [], [16, 15, 15]],
      ['stops a caster whom it fells', {}, counter({ take_out: true }), [], [0, 20, 20]],
    ])('%s', (_, ability, b, rolls, expected) => {
      const { turns, hp } = begin({ a: caster(ability) }, { b, c: 20 });
      turns(rolls);
      expect(hp()).toEqual(expected);
    });

    test('cancels healing too, and the use is spent', () => {
      const a = caster({ targets: 'self', effects: [{ heal: 5 }] });
      const { turns, hp } = begin(
        { a },
        { b: counter({ prevent: true }, { uses: 1 }) },
        { members: { a: { start_hp: 5 } } },
      );
      turns([], miss, hit);
      expect(hp()).toEqual([5, 18]);
    });
  });

  test('a state until turn_starts covers the foe’s turn, and no more', () => {
    const states = { it: { defences: { melee: 'double' }, modify: { to_hit: -20 }, until: 'turn_starts' } };
    const a = withAbility(on('turn_end', { state: 'it' }, { targets: 'self', uses: 1 }));
    const { turns, hp } = begin({ a }, { b: 20 }, { states });
    turns(miss, hit, hit, hit);
    expect(hp()).toEqual([14, 18]);
  });

  test.each([
    [{ reflect: true }, 15, 1],
    [{ prevent: true }, 20, 0],
  ])('against a blast to which its owner is immune, %j leaves the caster at %i HP', (effect, hpLeft, uses) => {
    const a = withAbility({ ...bolt, when: 'fight_start', targets: 'foes' });
    const b = withAbility(against(effect, { uses: 1 }), { defences: { magic: 'none' } });
    const { hp, counted } = begin({ a }, { b, c: 20 });
    expect([hp(), counted(1, AbilityCounter.Uses)]).toEqual([[hpLeft, 20, 15], uses]);
  });

  describe('instead', () => {
    const glare = (alternative) =>
      withAbility(atFightStart([{ damage: 9 }, { damage: alternative, instead: true }], { resist: check }));

    test.each([
      ['accepts what is milder', 20, 1, [], 19],
      ['risks the check rather than what is worse', 20, 12, [pass], 20],
      ['never accepts if careless', { tactics: { play: 'careless' } }, 1, [fail], 11],
    ])('a target %s', (_, a, alternative, rolls, hpLeft) => {
      expect(begin({ a }, { b: glare(alternative) }, {}, ...rolls).hp()[0]).toBe(hpLeft);
    });

    test('is not offered to one who will lose its turn', () => {
      const b = { abilities: { stun: atFightStart({ lose_turns: 1 }), ...glare(1).abilities } };
      expect(begin({ a: 20 }, { b }, {}, fail).hp()[0]).toBe(11);
    });
  });

  describe('sets_off_hit', () => {
    const riposting = (keys) => ({
      abilities: { riposte: on('is_hit', { attack: 1, ...keys }), venom: on('hit', { damage: 3 }) },
    });

    test.each([
      [true, 15],
      [false, 18],
    ])('%s leaves the attacker at %i HP', (sets_off_hit, hpLeft) => {
      const { turns, hp } = begin({ a: 20 }, { b: riposting({ sets_off_hit }) });
      turns([hit, hit]);
      expect(hp()[0]).toBe(hpLeft);
    });

    test('does not let two ripostes answer each other', () => {
      const duellist = withAbility(on('is_hit', { attack: 1, sets_off_hit: true }));
      const { turns, hp } = begin({ a: duellist }, { b: duellist });
      turns([hit, hit]);
      expect(hp()).toEqual([18, 18]);
    });

    test.each([
      [{}, [expect.stringContaining('does not set off "venom"')]],
      [{ sets_off_hit: false }, []],
    ])('is asked for where it matters: %j', (keys, warnings) => {
      expect(load(yaml({ a: 20 }, { b: riposting(keys) })).warnings).toEqual(warnings);
    });
  });

  test('about_to_fail saves a failed check to end a state', () => {
    const a = withAbility(on('about_to_fail', { prevent: true }, { uses: 1 }));
    const states = { it: { until: { passes: check } } };
    const { fight, turns } = begin({ a }, { b: withAbility(atFightStart({ state: 'it' })) }, { states });
    expect(hasState(fight, 0)).toBe(true);
    turns([miss, fail]);
    expect(hasState(fight, 0)).toBe(false);
  });

  test.each([
    [false, [hit], false],
    [true, [hit, pass], true],
  ])('with even_if_down: %s, one who has just fallen rolls %j', (even_if_down, rolls, isAlive) => {
    const a = withAbility(on('hit', { kill: true }, { resist: { ...check, even_if_down } }));
    const { fight, turns } = begin({ a }, { b: 2, c: 20 });
    turns(rolls);
    expect(fight.state.isOnField(1)).toBe(isAlive);
  });

  test.each([
    ['half', 17],
    [{ takes: 'none', except: ['magic'] }, 15],
  ])('a defence of %j against anything leaves %i HP after 2 and 5 damage', (anything, hpLeft) => {
    const { turns, hp } = begin({ a: withAbility({ ...bolt, when: 'hit' }) }, { b: { defences: { anything } } });
    turns(hit);
    expect(hp()[1]).toBe(hpLeft);
  });

  test.each([
    ['anything', [true, false]],
    ['magic', [false, false]],
  ])('being immune to %s leaves a state of its own and one from a foe: %j', (tag, expected) => {
    const give = (state, keys) => on('fight_start', { state, tags: ['magic'] }, keys);
    const a = { defences: { [tag]: 'none' }, abilities: { glow: give('own', { targets: 'self' }) } };
    const b = { abilities: { curse: give('foreign', { targets: 'foes' }) } };
    const { fight } = begin({ a }, { b }, { states: { own: {}, foreign: {} } });
    expect(['own', 'foreign'].map((name) => hasState(fight, 0, name))).toEqual(expected);
  });

  test('becoming immune to anything ends the states that others gave, and keeps its own', () => {
    const give = (when, state, targets) => on(when, { state }, { targets });
    const a = { abilities: { glow: give('fight_start', 'own', 'self'), fade: give('turn_start', 'gone', 'self') } };
    const b = { abilities: { curse: give('fight_start', 'foreign', 'foes') } };
    const states = { own: {}, foreign: {}, gone: { defences: { anything: 'none' } } };
    const { fight, turns } = begin({ a }, { b }, { states });
    turns(miss);
    expect(['own', 'foreign'].map((name) => hasState(fight, 0, name))).toEqual([true, false]);
  });

  test.each([
    [{ not: { hp_below: '50%', own_turn: true } }, 1],
    [{ not: { target: { hp_below: '50%', loses_turn: true } } }, 1],
    [{ not: { all: [{ hp_below: '50%' }, { own_turn: true }] } }, 0],
    [{ not: { hp_below: '50%' }, all: [{ not: { own_turn: true } }] }, 0],
  ])('the condition %j gets %i warning about "not"', (condition, count) => {
    const { warnings } = load(yaml({ a: withAbility(on('hit', { damage: 1 }, { if: condition })) }, { b: {} }));
    expect(warnings).toEqual(Array(count).fill(expect.stringContaining('rules out only their holding together')));
  });

  test.each([
    ['the ability', { state: 'it' }, { tags: ['fire'] }],
    ['the effect', { state: 'it', tags: ['fire'] }, {}],
  ])('the damage of a state has the tags of %s that gave it', (_, effect, keys) => {
    const a = withAbility(atFightStart(effect, keys));
    const { turns, hp } = begin({ a }, { b: { defences: { fire: 'double' } } }, { states: { it: { damage: 3 } } });
    turns(miss, miss);
    expect(hp()[1]).toBe(14);
  });

  test.each([
    [{ modify: { to_hit: -1 } }, true],
    [{ modify: { to_hit: 1 } }, false],
  ])('the state %j can be ended by the tag of its ability: %s', (it, expected) => {
    const a = withAbility(atFightStart({ state: 'it' }, { tags: ['fear'] }));
    const b = withAbility(on('turn_start', { end: 'fear' }));
    const { fight, turns } = begin({ a }, { b }, { states: { it, other: { tags: ['fear'] } } });
    expect(fight.abilities.activeEffects.hasTag(1, 'fear')).toBe(false);
    turns(miss, miss);
    expect(hasState(fight, 1)).toBe(!expected);
  });

  test.each([
    [{ targets: { foes: 1 }, effects: [{ lose_turns: 1 }] }, false],
    [{ targets: 'self', effects: [{ modify: { to_hit: 1 } }] }, true],
    [{ targets: { everyone: 1 }, effects: [{ heal: 1 }] }, true],
    [{ targets: 'everyone', effects: [{ lose_turns: 1 }] }, false],
  ])('one who may not attack can use %j: %s', (power, expected) => {
    const a = { abilities: { power, calm: on('always', { state: 'it' }) } };
    const { fight } = begin({ a }, { b: {} }, { states: { it: { forbids: ['attack'] } } });
    expect(fight.abilities.uses.mayUse(fight.abilities.all[0])).toBe(expected);
  });

  test('an action that only hinders a foe ends a state that lasts until its bearer attacks', () => {
    const abilities = { hex: { effects: [{ lose_turns: 1 }] }, fade: on('fight_start', { state: 'it' }) };
    const a = { abilities, tactics: { actions: ['hex'] } };
    const { fight, turns } = begin({ a }, { b: {} }, { states: { it: { until: 'attacks' } } });
    const before = hasState(fight, 0);
    turns([]);
    expect([before, hasState(fight, 0)]).toEqual([true, false]);
  });

  test('a trigger sets off the reaction of one who is immune to it', () => {
    const b = withAbility(against({ state: 'it' }, { targets: 'self' }), { defences: { magic: 'none' } });
    const { fight, turns } = begin({ a: withAbility({ ...bolt, when: 'hit' }) }, { b }, { states: { it: {} } });
    turns(hit);
    expect(hasState(fight, 1)).toBe(true);
  });

  test('a defence against a tag that only a creature has gets a warning', () => {
    const { warnings } = load(yaml({ a: { tags: ['undead'] } }, { b: { defences: { undead: 'half' } } }));
    expect(warnings).toEqual([expect.stringContaining('only creatures have the tag "undead"')]);
  });

  test('loses_turn holds of the surprised until their turn has passed', () => {
    const a = withAbility(on('hit', { damage: 5 }, { if: { target: { loses_turn: true } } }));
    const { turns, hp } = begin({ a }, { b: 20 }, { surprise: { by: 'party' } });
    turns(hit, [], hit);
    expect(hp()[1]).toBe(11);
  });

  test('own_turn tells a wound in its own turn from one in a foe’s', () => {
    const a = withAbility(on('is_hurt', { damage: 5 }, { if: { own_turn: true } }));
    const { turns, hp } = begin({ a }, { b: withAbility(on('is_hit', { damage: 1 })) });
    turns(hit, hit);
    expect(hp()).toEqual([17, 13]);
  });

  describe('a state with several sources', () => {
    const states = { it: { forbids: ['attack_source'] } };
    const charm = atFightStart({ state: 'it' });

    test('protects each of them', () => {
      const { turns, hp } = begin({ a: 20 }, { b: withAbility(charm), c: withAbility(charm) }, { states });
      turns([]);
      expect(hp()).toEqual([20, 20, 20]);
    });

    test.each([
      ['one check', { until: { passes: check } }, [miss, pass]],
      ['its rounds', { rounds: 1 }, [miss]],
    ])('gives its then from each of them, when %s ends it', (_, ending, rolls) => {
      const song = on('turn_start', { state: 'it' }, { targets: 'foes', if: { target: { not: { suffers: 'deaf' } } } });
      const singer = { abilities: { charm, song } };
      // biome-ignore lint/suspicious/noThenProperty: the scenario's word
      const states = { it: { ...ending, until: { ...ending.until, source_falls: true }, then: 'deaf' }, deaf: {} };
      const { fight, turns } = begin({ a: 20 }, { b: singer, c: singer }, { states });
      turns(rolls, miss, miss);
      expect(hasState(fight, 0)).toBe(false);
    });

    test('outlasts the end that one of them puts to it', () => {
      const b = { abilities: { charm, release: on('turn_start', { end: 'it' }, { targets: { foes: 1 } }) } };
      const { turns, hp } = begin({ a: 20 }, { b, c: withAbility(charm) }, { states });
      turns([], miss, miss, hit);
      expect(hp()).toEqual([20, 18, 20]);
    });
  });

  test('a state that ends on a condition does so between two attacks', () => {
    const states = { it: { defences: { melee: 'double' }, until: { if: { hp_at_most: 19 } } } };
    const a = withAbility(on('always', { modify: { attacks: 1 } }));
    const b = withAbility(on('fight_start', { state: 'it' }, { targets: 'self' }));
    const { turns, hp } = begin({ a }, { b }, { states });
    turns([hit, hit]);
    expect(hp()[1]).toBe(14);
  });

  test('a summoned creature is named after its own summoner', () => {
    const caller = (keys) => withAbility(on('fight_start', { summon: 'rat' }, keys));
    const foes = { red: caller({ if: { round_at_least: 9 } }), blue: caller() };
    expect(begin({ a: 20 }, foes, { creatures: { rat: 1 } }).lines.join('\n')).toContain('rat of blue joins');
  });

  test('a whole ability that shares its name with one at the top of the file gets a warning', () => {
    const abilities = { power: on('turn_start', { heal: 3 }, { if: { hp_below: '50%' } }) };
    const { warnings } = load(yaml({ a: withAbility(on('turn_end', { heal: 1 })) }, { b: 20 }, { abilities }));
    expect(warnings).toEqual([expect.stringContaining('it takes if from the ability of this name')]);
  });

  test('is_hurt does not strike back at an ally', () => {
    const a = withAbility(
      on('fight_start', { damage: 1 }, { targets: { allies: 1 }, if: { target: { tag: 'friend' } } }),
    );
    const { hp } = begin({ a, b: withAbility(on('is_hurt', { damage: 5 }), { tags: ['friend'] }) }, { c: 20 });
    expect(hp()).toEqual([20, 19, 20]);
  });

  test.each([
    [on('hit', { reflect: true }), 'goes with "when: about_to_be_hit"'],
    [on('hit', { damage: 1, instead: true }), '"instead" gives a target a choice'],
    [on('hit', { damage: 1, permanent: true }), 'this goes with "drain"'],
    [on('hit', { damage: 1, sets_off_hit: true }), 'this goes with "attack"'],
    [on('hit', { damage: 1, toward: true }), 'this goes with "move" or "teleport"'],
    [on('hit', { damage: 1 }, { if: { target: { state: 'surprised' } } }), 'write "loses_turn: true"'],
  ])('%j is refused', (ability, message) => {
    expect(loadError(yaml({ a: withAbility(ability) }, { b: 20 }))).toContain(message);
  });
});
