// biome-ignore-all lint/suspicious/noThenProperty: the scenario's word
import { describe, expect, test } from 'vitest';
import { Status } from '../../../src/engine/state/combatant.js';
import { AbilityCounter } from '../../../src/engine/state/counters.js';
import { BOTH_SYSTEMS, scriptedSmart } from '../../support/fights.js';
import { atFightStart, hasState, on, SELF, withAbility } from '../../support/homebrew.js';
import { scriptedFight, scriptedGame } from '../../support/scripted.js';
import { startFight as beginArse, MISS, UNARMED } from '../../systems/arse/arena.js';

describe.each(BOTH_SYSTEMS)('under $system', ({ system, begin, hit, miss, check, pass, fail }) => {
  const isArse = system === 'arse';
  const weapon = (keys = {}) => ({ ...(isArse && { damage: 2, natural: true, to_hit: 2 }), ...keys });
  const toHit = (fight) => [...fight.state.toHit];
  /** The highest roll that hits. */
  const highestHit = isArse ? 7 : 3;
  /** Starts a fight in which `b` immediately gives `a` a state named `it`. */
  const beginWithState = (state, { a = 20, b = {}, party = {}, foes = {}, states = {} } = {}) =>
    begin(
      { a, ...party },
      { b: withAbility(atFightStart({ state: 'it' }), b), ...foes },
      { states: { it: state, ...states } },
    );

  describe('defences', () => {
    const hpLeft = (defences, tags, keys = {}) =>
      begin(
        { a: { defences, ...keys } },
        { b: withAbility(atFightStart([{ damage: 9 }, { damage: 5, tags }])) },
      ).hp()[0];

    test.each([
      [{ fire: 'none' }, 0],
      [{ fire: 'half' }, 2],
      [{ fire: 'double' }, 10],
      [{ fire: 'heals' }, -5],
      [{ fire: 2 }, 3],
      [{ fire: -2 }, 7],
      [{ fire: 9 }, 0],
      [{ cold: 'none' }, 5],
      [{ fire: { takes: 'none', except: 'magic' } }, 5],
      [{ fire: 'double', magic: 'half' }, 5],
      [{ fire: 'double', magic: 'double' }, 10],
      [{ fire: 'double', magic: 3 }, 7],
      [{ fire: 'heals', magic: 'none' }, 0],
    ])('%j turn 5 of magic fire into %i', (defences, damage) => {
      expect(hpLeft(defences, ['fire', 'magic'])).toBe(11 - damage);
    });

    test('apply before halving for resisting, which applies before damage reduction', () => {
      const b = withAbility(atFightStart({ damage: 5 }, { tags: ['fire'], resist: { ...check, halves: true } }));
      expect(begin({ a: { defences: { fire: -3 }, damage_reduction: 1 } }, { b }, {}, pass).hp()[0]).toBe(17);
    });

    test('an ordinary attack has the tags of its weapon, and `weapon`', () => {
      const b = { defences: { weapon: { takes: 'none', except: 'silver' }, silver: 'double' } };
      const { turns, hp } = begin({ a: { weapons: { claws: weapon({ tags: ['silver'] }) } } }, { b });
      turns(hit);
      expect(hp()[1]).toBe(16);
    });

    test('help a check to resist', () => {
      const b = withAbility(atFightStart({ damage: 5 }, { tags: ['fear'], resist: check }));
      expect(begin({ a: { defences: { fear: { resist: 1 } } } }, { b }, {}, fail).hp()[0]).toBe(20);
    });

    test('an immune target does not roll to resist, and no use is spent on it', () => {
      const sting = on('hit', { damage: 3, tags: ['poison'] }, { uses: 1, resist: check });
      const { turns, counted } = begin({ a: withAbility(sting) }, { b: { defences: { poison: 'none' } } });
      turns(hit);
      expect(counted(0, AbilityCounter.Uses)).toBe(0);
      const gas = withAbility(atFightStart({ damage: 3, tags: ['poison'] }, { targets: 'foes', resist: check }));
      expect(begin({ a: { defences: { poison: 'none' } }, c: 20 }, { gas }, {}, fail).hp()).toEqual([20, 17, 20]);
    });

    test("an exception may be among an effect's own tags", () => {
      const b = withAbility(atFightStart({ damage: 5, tags: ['magic'] }, { tags: ['fire'] }));
      expect(begin({ a: { defences: { fire: { takes: 'none', except: 'magic' } } } }, { b }).hp()[0]).toBe(15);
    });
  });

  describe('a state', () => {
    test('modifies and hurts for its rounds, and is then followed by another', () => {
      const state = { modify: { to_hit: -1 }, damage: 3, rounds: 2, then: 'wary' };
      const { fight, turns, hp, lines } = beginWithState(state, { states: { wary: {} } });
      turns(highestHit, miss);
      expect([hp(), toHit(fight)[0]]).toEqual([[17, 20], -1]);
      turns(miss, miss, miss);
      expect([hp()[0], toHit(fight)[0], hasState(fight, 0, 'wary')]).toEqual([14, 0, true]);
      expect(lines).toEqual(expect.arrayContaining(['  a is now it for 2 rounds.', 'a is no longer it.']));
    });

    test('is blocked by immunity to its tags, and so is a follow-up state', () => {
      const a = { defences: { mind: 'none' } };
      expect(hasState(beginWithState({ damage: 1, tags: ['mind'] }, { a }).fight, 0)).toBe(false);
      const { fight, turns } = beginWithState(
        { damage: 1, rounds: 1, then: 'mad' },
        { a, states: { mad: { tags: ['mind'] } } },
      );
      turns(miss);
      expect(hasState(fight, 0, 'mad')).toBe(false);
    });

    test.each(['turns', 'attack'])('that forbids %s leaves no attack', (what) => {
      const { turns, hp } = beginWithState({ forbids: [what], rounds: 1 });
      turns([], miss, hit);
      expect(hp()).toEqual([20, 18]);
    });

    test('can forbid abilities, healing and reactions', () => {
      const abilities = {
        bolt: { effects: [{ damage: 9 }] },
        knit: on('turn_start', { heal: 1 }),
        dodge: on('about_to_be_hit', { prevent: true }),
      };
      const { turns, hp } = beginWithState({ forbids: ['abilities', 'healing', 'reactions'] }, { a: { abilities } });
      turns(miss, hit, miss);
      expect(hp()).toEqual([18, 20]);
    });

    test('that forbids being targeted lets only its source attack the bearer', () => {
      const { turns, hp } = beginWithState({ forbids: ['targeted'] }, { party: { c: 20 }, foes: { d: 20 } });
      turns(miss, miss, hit, hit);
      expect(hp()).toEqual([18, 18, 20, 20]);
    });

    test('that forbids others lets the bearer attack only its source', () => {
      const b = withAbility(atFightStart({ state: 'it' }));
      const { turns, hp } = begin({ a: 20 }, { c: 20, b }, { states: { it: { forbids: ['others'] } } });
      turns(hit);
      expect(hp()).toEqual([20, 20, 18]);
    });

    test('that forbids melee stops melee attacks both by and on the bearer', () => {
      const { turns, hp } = beginWithState({ forbids: ['melee'] });
      turns([], []);
      expect(hp()).toEqual([20, 20]);
    });

    test.each([
      ['a check', { passes: check }, [[miss, fail], miss], [miss, pass]],
      ['a wound', 'hurt', [miss, miss, miss], hit],
      ['an attack', 'attacks', [], miss],
      ['the fall of its source', 'source_falls', [miss, miss], hit],
    ])('ends with %s', (_, until, before, last) => {
      const { fight, turns } = beginWithState({ modify: { attacks: -1 }, until }, { b: { hp: 2 } });
      turns(...before);
      expect(hasState(fight, 0)).toBe(true);
      turns(last);
      expect(hasState(fight, 0)).toBe(false);
    });

    test('ends with an action and a check', () => {
      const a = { tactics: { actions: ['escape'] } };
      const { fight, turns } = beginWithState({ damage: 1, until: { escapes: check } }, { a });
      turns(fail, miss);
      expect(hasState(fight, 0)).toBe(true);
      turns(pass);
      expect(hasState(fight, 0)).toBe(false);
    });

    test("ends with a friend's action", () => {
      const c = { tactics: { actions: ['help'] } };
      const { fight, turns, counted } = beginWithState({ forbids: ['turns'], until: 'helped' }, { party: { c } });
      turns([], []);
      expect([hasState(fight, 0), counted(2, AbilityCounter.TurnsDenied)]).toEqual([false, 1]);
    });

    test('is cured by its tag, and then gives no follow-up state', () => {
      const a = withAbility(on('turn_end', { end: 'curse' }));
      const state = { damage: 1, tags: ['curse'], rounds: 3, then: 'stone' };
      const { fight, turns } = beginWithState(state, { a, states: { stone: {} } });
      turns(miss);
      expect([hasState(fight, 0), hasState(fight, 0, 'stone')]).toEqual([false, false]);
    });

    const states = { it: { modify: { to_hit: -1 } } };
    const beginWithTwoSources = (first, second) =>
      begin(
        { a: 20 },
        { b: withAbility(first, { hp: 2 }), c: withAbility(atFightStart({ state: 'it', ...second })) },
        { states },
      );

    test('does not stack: the second source takes over, and the longer duration is kept', () => {
      const { fight } = beginWithTwoSources(atFightStart({ state: 'it', rounds: 3 }), { rounds: 1, until: 'escapes' });
      const { activeEffects } = fight.abilities;
      expect([
        toHit(fight)[0],
        activeEffects.effectOn(0, activeEffects.firstState).ability.owner,
        activeEffects.turnsLeftOn(0, activeEffects.firstState),
      ]).toEqual([-1, 2, 3]);
    });

    test.each([
      ['one that ends with its source', atFightStart({ state: 'it', until: 'source_falls' })],
      ['an aura', on('always', { state: 'it' }, { targets: 'foes' })],
    ])('for one round, on top of %s, does not last for ever', (_, first) => {
      const { fight, turns } = beginWithTwoSources(first, { rounds: 1 });
      turns(hit);
      expect(hasState(fight, 0)).toBe(false);
    });

    test('until it attacks outlasts the attack that gave it', () => {
      const power = { effects: [{ damage: 1 }, { state: 'it', until: 'attacks', to: 'self' }] };
      const { fight, turns } = begin(
        { a: withAbility(power, { tactics: { actions: ['power'] } }) },
        { b: 20 },
        { states },
      );
      turns([]);
      expect(hasState(fight, 0)).toBe(true);
    });
  });

  describe('conditions', () => {
    test.each([
      [{ tag: 'beast' }, true],
      [{ target: { tag: 'beast' } }, false],
      [{ target: { state: 'it', tag: 'mind' } }, true],
      [{ state: 'it' }, false],
      [{ causes: 'it' }, true],
      [{ suffers: 'it' }, false],
      [{ target: { suffers: 'it' } }, true],
      [{ target: { hp_below: '100%' }, hp_above: '99%' }, true],
      [{ ally_beside_target: true }, false],
      [{ round_at_least: 2 }, false],
      [{ round_at_most: 1 }, true],
      [{ run_up: true }, false],
      [{ by: 'weapon', damage_at_least: 2, damage_at_most: 2, critical: false }, true],
      [{ damage_at_least: 3 }, false],
      [{ not: { tag: 'beast', state: 'it' } }, true],
      [{ any: [{ state: 'it' }, { tag: 'beast' }] }, true],
      [{ all: [{ state: 'it' }, { tag: 'beast' }] }, false],
    ])('%j is %s, on an ability and on an effect', (condition, isTrue) => {
      const abilities = {
        whole: on('hit', { damage: 1 }, { if: condition }),
        part: on('hit', { modify: { to_hit: 1 }, if: condition }, { uses: 1 }),
        mark: atFightStart({ state: 'it' }),
      };
      const options = { states: { it: { tags: ['mind'] } } };
      const { fight, turns, hp } = begin(
        { a: { tags: ['beast'], abilities: { part: abilities.part, ...abilities } } },
        { b: 20 },
        options,
      );
      turns(hit);
      expect([hp()[1], toHit(fight)[0], fight.abilities.uses.usesLeft(fight.abilities.all[0])]).toEqual(
        isTrue ? [17, 1, 0] : [18, 0, 1],
      );
    });

    test('hurt_by looks back one turn', () => {
      const troll = withAbility(on('turn_start', { heal: 1 }, { if: { not: { hurt_by: 'fire' } } }));
      const { turns, hp } = begin({ a: { weapons: { claws: weapon({ tags: ['fire'] }) } } }, { troll });
      turns(hit, miss);
      expect(hp()[1]).toBe(18);
      turns(miss, miss);
      expect(hp()[1]).toBe(19);
    });

    test.each([
      [pass, 19],
      [fail, 18],
      [fail + 1, 14],
    ])('effects depend on how a check of %i passes or fails', (roll, hpLeft) => {
      const effects = [{ damage: 1, if: { resisted: true } }, { damage: 2 }, { damage: 4, if: { failed_by: 2 } }];
      expect(begin({ a: 20 }, { b: withAbility(atFightStart(effects, { resist: check })) }, {}, roll).hp()[0]).toBe(
        hpLeft,
      );
    });

    test('a lasting effect whose condition fails leaves the earlier one in place', () => {
      const power = on('hit', [{ damage: 1 }, { damage: 3, rounds: 3, if: { round_at_most: 1 } }]);
      const { turns, hp } = begin({ a: withAbility(power) }, { b: 20 });
      turns(hit, miss, hit, miss);
      expect(hp()[1]).toBe(8);
    });
  });

  describe('a routine', () => {
    const bear = (routine, abilities, claw = {}) => ({
      weapons: { claws: weapon(claw), bite: weapon({ tags: ['fire'] }) },
      routine,
      abilities,
      tactics: { actions: ['routine'] },
    });

    test('makes each attack, and uses each ability', () => {
      const a = bear(['bite', 'roar', 'claws', 'claws'], { roar: { effects: [{ damage: 1 }] } });
      const { turns, hp } = begin({ a }, { b: { defences: { fire: 'double' } } });
      turns([hit, miss, hit]);
      expect(hp()[1]).toBe(13);
    });

    test('takes the better alternative, and goes on to another foe', () => {
      const { turns, hp } = begin(
        { a: bear(['claws', 'claws or bite']) },
        { b: 2, c: { defences: { fire: 'double' } } },
      );
      turns([hit, hit]);
      expect(hp()).toEqual([20, 0, 16]);
    });

    test('resolves pending triggers before a step whose condition depends on them', () => {
      const grab = on('hit', { state: 'held' }, { weapon: 'bite', targets: 'victim' });
      const a = bear(['bite', 'claws'], { grab }, { if: { target: { state: 'held' } } });
      const { turns, hp } = begin({ a }, { b: 20 }, { states: { held: {} } });
      turns(miss, miss, [hit, hit]);
      expect(hp()[1]).toBe(16);
    });

    test('otherwise finishes before its triggers resolve, even if other abilities have conditions', () => {
      const b = withAbility(on('is_hit', { take_out: true }, { if: { hp_above: '1%' } }));
      const { turns, hp } = begin({ a: bear(['bite', 'claws']) }, { b });
      turns([hit, hit]);
      expect(hp()).toEqual([0, 16]);
    });
  });

  describe('when', () => {
    test('always follows its condition', () => {
      const b = withAbility(on('always', { modify: { to_hit: 1 } }, { if: { hp_above: '95%' } }));
      const { fight, turns } = begin({ a: 20 }, { b });
      expect(toHit(fight)).toEqual([0, 1]);
      turns(hit);
      expect(toHit(fight)).toEqual([0, 0]);
    });

    test('auras of one name do not stack, and end when the last owner falls', () => {
      const b = withAbility(on('always', { modify: { to_hit: -1 } }, { targets: 'foes' }), { hp: 2 });
      const { fight, turns } = begin({ a: 20, z: 20 }, { b, c: b, d: 20 });
      turns(hit);
      expect(toHit(fight)).toEqual([-1, -1, 0, 0, 0]);
      turns(hit);
      expect(toHit(fight)).toEqual([0, 0, 0, 0, 0]);
    });

    const pack = on('always', { modify: { to_hit: 1 } }, { if: { target: { hp_above: '1%' } } });

    test('always, with a condition on the target, is narrated and counted only when it affects an attack', () => {
      const { fight, turns, counted, lines, hp } = begin({ a: withAbility(pack) }, { b: 20 });
      turns(highestHit + 1, miss);
      expect([hp()[1] < 20, toHit(fight)[0], counted(0, AbilityCounter.Uses)]).toEqual([true, 0, 1]);
      expect(lines).toContain("a's power gives +1 to hit against b.");
    });

    test('always, with a condition on the target, does not apply twice in an attack within an attack', () => {
      const first = on('about_to_be_hit', { attack: 1 }, { targets: 'attacker' });
      const { turns, hp } = begin({ a: 20 }, { b: { abilities: { pack, first } } });
      turns([hit, highestHit + 2]);
      expect(hp()).toEqual([20, 18]);
    });

    test("turn_end and after_foes_turn come after the turn's action", () => {
      const { turns, hp } = begin(
        { a: withAbility(on('turn_end', { heal: 1 })), c: 20 },
        { b: withAbility(on('after_foes_turn', { damage: 3 })) },
      );
      turns(miss, miss, miss, miss);
      expect(hp()).toEqual([12, 20, 20]);
    });

    test('fells can trigger itself', () => {
      const a = withAbility(on('fells', { damage: 2 }, { targets: { foes: 1 } }));
      const { turns, hp } = begin({ a }, { b: 2, c: 2, d: 20 });
      turns(hit);
      expect(hp()).toEqual([20, 0, 0, 18]);
    });

    test('fells does not trigger itself for ever', () => {
      const a = withAbility(on('fells', [{ damage: 2, tags: ['fire'] }, { damage: 2 }], { targets: 'victim' }));
      const { turns, counted } = begin({ a }, { b: { hp: 2, defences: { fire: 'heals' } } });
      turns(hit);
      expect(counted(0, AbilityCounter.Uses)).toBe(1);
    });

    test('a limited parry is saved for an attack that it can stop', () => {
      const parry = isArse
        ? { effects: [{ modify: { def: 1 } }] }
        : { targets: 'attacker', effects: [{ modify: { to_hit: -1 } }] };
      const { turns, hp, lines } = begin({ a: 20 }, { b: withAbility({ when: 'about_to_be_hit', uses: 1, ...parry }) });
      turns(hit, miss, highestHit);
      expect([hp()[1], lines.at(-1)]).toEqual([18, '  b is not hit after all.']);
      turns(miss, highestHit);
      expect(hp()[1]).toBeLessThan(18);
    });

    test('an attack made as a reaction fires no hit trigger, and an attacker that it fells does not hit', () => {
      const abilities = {
        first: on('about_to_be_hit', { attack: 1 }, { targets: 'attacker' }),
        venom: on('hit', { kill: true }),
      };
      const { fight, turns, hp } = begin({ a: 2 }, { b: { abilities } });
      turns([hit, hit]);
      expect([hp(), fight.state.status[0]]).toEqual([[0, 20], Status.Down]);
    });

    test.each([
      [{ by: 'fire' }, 20],
      [{ not: { by: 'cold' } }, 17],
    ])('about_to_be_hit, if %j, leaves %i HP after a bolt of fire', (condition, hpLeft) => {
      const a = withAbility({ tags: ['fire'], effects: [{ damage: 3 }] }, { tactics: { actions: ['power'] } });
      const { turns, hp } = begin(
        { a },
        { b: withAbility(on('about_to_be_hit', { prevent: true }, { if: condition })) },
      );
      turns([]);
      expect(hp()[1]).toBe(hpLeft);
    });

    test("a reaction's modifier does not stack across the repeats of an ability", () => {
      const a = withAbility(
        { tags: ['fire'], repeat: 2, effects: [{ damage: 3 }] },
        { tactics: { actions: ['power'] } },
      );
      const b = withAbility(on('about_to_be_hit', { modify: { damage_reduction: 1 } }, { if: { by: 'fire' } }));
      const { fight, turns, hp } = begin({ a }, { b });
      turns([]);
      expect([hp()[1], fight.state.damageReduction[1]]).toEqual([16, 0]);
    });

    test('about_to_fall leaves 1 HP', () => {
      const { turns, hp } = begin(
        { a: 20 },
        { b: withAbility(on('about_to_fall', { prevent: true }, { uses: 1 }), { hp: 2 }) },
      );
      turns(hit);
      expect(hp()[1]).toBe(1);
    });

    test("an attack made when about to fall does not hide the felling hit from the attacker's triggers", () => {
      const a = withAbility(on('fells', { heal: 1 }, { weapon: 'claws', if: { damage_at_least: 2 } }), {
        weapons: { claws: weapon() },
      });
      const { turns, hp } = begin(
        { a },
        { b: withAbility(on('about_to_fall', { attack: 1 }, { targets: 'attacker' }), { hp: 2 }) },
      );
      turns([hit, hit]);
      expect(hp()).toEqual([19, 0]);
    });

    test('about_to_fail turns a failed check into a success', () => {
      const a = withAbility(on('about_to_fail', { prevent: true }, { uses: 1 }));
      const b = withAbility(atFightStart({ damage: 3 }, { repeat: 2, resist: check }));
      expect(begin({ a }, { b }, {}, fail, fail).hp()[0]).toBe(17);
    });
  });

  test.each([
    [false, 14],
    [true, 11],
  ])(
    'only one of the triggers that share a pool fires, and each_round: %s decides if the pool refills',
    (each_round, hpLeft) => {
      const lash = (damage) => on('after_foes_turn', { damage }, { pool: 'legend' });
      const b = { pools: { legend: { uses: 2, each_round } }, abilities: { weak: lash(1), strong: lash(3) } };
      const { turns, hp } = begin({ a: 20, c: 20, d: 20 }, { b }, { version: 2 });
      turns(miss, miss, miss, miss, miss);
      expect(hp()[0]).toBe(hpLeft);
    },
  );

  describe('effects', () => {
    const beginWithEffects = (effects, a = 20) => begin({ a }, { b: withAbility(atFightStart(effects)) });

    test('a drain lowers maximum HP, by a number or by the damage dealt, or lowers another stat', () => {
      const { fight, hp, counted } = beginWithEffects([
        { damage: 3 },
        { drain: { hp: 'damage' } },
        { drain: { hp: 2, to_hit: 1 } },
      ]);
      expect([hp()[0], fight.state.maxHp(0), toHit(fight)[0], counted(1, AbilityCounter.Damage)]).toEqual([
        15, 15, -1, 5,
      ]);
    });

    test.each([
      [{ drain: { hp: 25 } }, Status.Dead],
      [{ kill: true }, Status.Dead],
      [{ take_out: true }, Status.Down],
      [{ damage: 99, tags: ['nonlethal'] }, Status.Down],
    ])('%j takes the target out of the fight', (effect, status) => {
      expect(beginWithEffects(effect).fight.state.status[0]).toBe(status);
    });

    test("the user's own death does not count as damage dealt", () => {
      expect(beginWithEffects([{ damage: 1 }, { kill: true, to: 'self' }]).counted(1, AbilityCounter.Damage)).toBe(1);
    });
  });
});

describe('on the battlefield', () => {
  const claws = { ...UNARMED, weapons: { claws: { damage: 2, natural: true } } };
  const positionsAfter = (power, distance, foes = { b: claws }, rest = {}) => [
    ...beginArse({ party: { a: { ...claws, abilities: { power } } }, foes, distance, ...rest }).fight.state.line
      .position,
  ];

  test('a push moves the target away, and a pull stops it beside the user', () => {
    expect(positionsAfter(atFightStart({ push: 3 }), 0)).toEqual([0, 3]);
    expect(positionsAfter(atFightStart({ pull: 3 }), 9)).toEqual([0, 6]);
    expect(positionsAfter(atFightStart({ pull: 30 }), 9)).toEqual([0, 1]);
  });

  test('a teleport takes a brawler to its foe', () => {
    expect(positionsAfter(on('fight_start', { teleport: 50 }, SELF), 40, undefined, { version: 2 })).toEqual([39, 40]);
  });

  test('an area catches those near the target', () => {
    const foes = { b: claws, c: { ...claws, member: { behind: 2 } }, d: { ...claws, member: { behind: 3 } } };
    expect(positionsAfter(atFightStart({ push: 10 }, { area: 2, range: 5 }), 5, foes)).toEqual([0, 15, 17, 8]);
  });

  test('moving into an aura that forbids attacks cancels the attack', () => {
    const b = { ...claws, abilities: { awe: on('always', { state: 'awed' }, { targets: 'foes', range: 2 }) } };
    const states = { awed: { forbids: ['attack'] } };
    const { fight, turn } = beginArse({ party: { a: claws }, foes: { b }, distance: 5, states });
    turn();
    expect(fight.abilities.activeEffects.hasStateFrom(1, 0, 'awed')).toBe(true);
  });

  test('a creature that is forbidden to move cannot close in', () => {
    const b = { ...claws, abilities: { web: atFightStart({ state: 'held' }) } };
    const { fight, turn } = beginArse({
      party: { a: claws },
      foes: { b },
      distance: 5,
      states: { held: { forbids: ['move'] } },
    });
    turn();
    expect(fight.state.line.position[0]).toBe(0);
  });

  test.each([
    [5, 13],
    [4, 16],
  ])('a run-up from %i m leaves %i HP', (distance, hpLeft) => {
    const a = { ...claws, abilities: { gore: on('hit', { damage: 3 }, { if: { run_up: 4 } }) } };
    const { turn, hp } = beginArse({ party: { a }, foes: { b: claws }, distance });
    turn(5);
    expect(hp()[1]).toBe(hpLeft);
  });

  test('a run-up still counts as the turn ends, and not in the next', () => {
    const a = { ...claws, abilities: { skid: on('turn_end', { damage: 3 }, { if: { run_up: 4 } }) } };
    const { turn, hp } = beginArse({ party: { a }, foes: { b: claws }, distance: 5 });
    for (let turns = 0; turns < 3; turns++) turn(11);
    expect(hp()[1]).toBe(15);
  });

  test.each([
    ['is_hit', 5],
    ['after_foes_turn', 11],
  ])("%s can ask about a foe's run-up", (when, roll) => {
    const b = { ...claws, abilities: { brace: on(when, { damage: 3 }, { if: { target: { run_up: 4 } } }) } };
    const { turn, hp } = beginArse({ party: { a: claws }, foes: { b }, distance: 5 });
    turn(roll);
    expect(hp()[0]).toBe(15);
  });

  test.each([
    ['move', 13],
    ['teleport', 16],
  ])('after a %s toward the foe, a charge leaves %i HP', (word, hpLeft) => {
    const rush = on('turn_start', { [word]: 6, toward: true }, { targets: { foes: 1 } });
    const a = { ...claws, abilities: { rush, gore: on('hit', { damage: 3 }, { if: { run_up: 4 } }) } };
    const { turn, hp } = beginArse({ party: { a }, foes: { b: claws }, distance: 5 });
    turn(5);
    expect(hp()[1]).toBe(hpLeft);
  });

  test("a run-up is tracked even when only an effect's condition tests it", () => {
    const ram = { range: 1, effects: [{ damage: 1 }, { damage: 3, if: { run_up: 4 } }] };
    const { turn, hp } = beginArse({
      party: { a: { ...claws, abilities: { ram }, tactics: { actions: ['ram'] } } },
      foes: { b: claws },
      distance: 5,
    });
    turn();
    expect(hp()[1]).toBe(14);
  });

  test('a critical hit is multiplied before defences, and conditions can test for it', () => {
    const a = {
      ...claws,
      abilities: { maul: on('hit', { damage: 5 }, { if: { critical: true } }) },
      tactics: { actions: ['claws'] },
    };
    const { turn, hp } = beginArse({ party: { a }, foes: { b: { ...claws, defences: { weapon: 1 } } } });
    turn(2);
    turn(MISS);
    expect(hp()[1]).toBe(18 - 3 - 5);
  });
});

describe('under S.M.A.R.T.', () => {
  test('defences apply before ARMOUR, which leaves at least 1 of any damage above 0', () => {
    const hpLeft = (weapon) => {
      const { turn, hp } = scriptedSmart(
        { a: { stats: '4 0 0 9 0', tactics: { play: 'careless' } } },
        { b: { stats: '1 0 3 9 0', defences: { weapon } } },
      );
      turn(4);
      return hp()[1];
    };
    expect(['double', 'half', 4].map(hpLeft)).toEqual([4, 8, 9]);
  });

  test.each([
    ['a parry', on('about_to_be_hit', { prevent: true }), 9],
    [
      'what holds against the attacker',
      on('always', { modify: { armour: 2 } }, { if: { target: { hp_above: '1%' } } }),
      7,
    ],
  ])('damage that carries over to a second target is subject to %s', (_, power, hpLeft) => {
    const a = { stats: '5 0 0 9 0', tactics: { target: 'first' } };
    const { turn, hp } = scriptedSmart({ a }, { b: '1 0 0 1 0', c: withAbility(power, { stats: '1 0 0 9 0' }) });
    turn(5);
    expect(hp()).toEqual([9, 0, hpLeft]);
  });
});

describe('in an adventure', () => {
  const playAdventure = (steps, ...rolls) =>
    scriptedGame(
      `system: smart
rules: { smart: { turn_order: listed } }
states: { sick: { modify: { to_hit: -1 } } }
creatures:
  ann: { smart: 3 0 0 9 0 }
  bob:
    smart:
      stats: 3 0 0 9 0
      pools: { guard: { uses: 1, each_round: true } }
      abilities: { block: { when: about_to_be_hit, pool: guard, effects: [{ prevent: true }] } }
  wight:
    smart: { stats: 3 0 0 1 0, abilities: { chill: { when: fight_start, effects: [{ drain: { hp: 2, skill: 1 } }, { state: sick }] } } }
  imp: { smart: { stats: 3 0 0 1 0, abilities: { jab: { when: fight_start, effects: [{ attack: 1 }] }, last: { when: down, effects: [{ attack: 1 }] } } } }
${steps}`,
      ...rolls,
    );
  const fightStep = (name, foe) => `{ name: ${name}, fight: { members: ${foe} } }`;

  test('a drain lasts to the next fight, and a state does not', () => {
    const { hp, lines } = playAdventure(
      `sides: { party: { members: ann } }\nsteps: [${fightStep('one', 'wight')}, ${fightStep('two', 'imp')}]`,
      1,
      6,
      2,
      6,
    );
    expect(hp).toEqual([7]);
    expect(lines).toContain('ann strikes at imp: SKILL 2, rolls 2: a hit.');
  });

  test("a night's rest restores drained stats, and heals to the restored maximum", () => {
    const { hp, game } = playAdventure(
      `sides: { party: { members: ann } }\nsteps: [${fightStep('one', 'wight')}, { name: camp, rest: { hours: 8 } }]`,
      1,
    );
    expect([hp, game.finalFight.state.skill[0]]).toEqual([[9], 3]);
  });

  test('a pool that refills each round is full when a fight starts', () => {
    expect(
      playAdventure(
        `sides: { party: { members: bob } }\nsteps: [${fightStep('one', 'imp')}, ${fightStep('two', 'imp')}]`,
        6,
        1,
        1,
        1,
        1,
        6,
      ).hp,
    ).toEqual([9]);
  });
});

test('a werebear combines defences, a routine, states and triggers', () => {
  const { turn, hp, lines } = scriptedFight(
    `version: 2
system: arse
states:
  held: { modify: { to_hit: -2 }, forbids: [move] }
  asleep: { forbids: [turns], tags: [mind] }
abilities:
  pack_hunter: { when: always, if: { ally_beside_target: true }, effects: [{ modify: { to_hit: 1 } }] }
creatures:
  werebear:
    tags: [beast]
    arse:
      stats: { alpha: 4 }
      hp: 4d6+10
      defences:
        weapon: { takes: none, except: [silver, magic] }
        fire: double
        mind: none
      weapons: { bite: 1d6+1d3, claw: { damage: 2d6kh1, tags: [cutting] } }
      routine: [bite, claw, claw]
      abilities:
        pack_hunter: true
        hug: { when: hit, weapon: claw, effects: [{ state: held, until: { escapes: { skill: strength, difficulty: hard } } }] }
        feast: { when: fells, effects: [{ heal: 3, to: self }] }
        knit: { when: turn_start, if: { not: { hurt_by: fire } }, effects: [{ heal: 2 }] }
  hunter:
    arse: { stats: { alpha: 3 }, skills: { melee: 3 }, def: 0, weapons: { brand: { damage: 3, tags: [fire, magic] } } }
    tactics: { actions: [brand] }
scene: { modify: { to_hit: -1 } }
sides: { party: { members: hunter }, foes: { members: werebear } }`,
    30,
    12,
    2,
  );
  turn(3);
  turn(3, 9, 3, 6, MISS);
  expect([hp(), lines.at(-1)]).toEqual([[3, 24], '  hunter is now held.']);
  turn(MISS);
  turn(3, 9);
  expect(hp()[1]).toBe(29);
});
