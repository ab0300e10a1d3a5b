import { describe, expect, test } from 'vitest';
import { Status } from '../../../src/engine/state/combatant.js';
import { AbilityCounter, Counter } from '../../../src/engine/state/counters.js';
import { BOTH_SYSTEMS, scriptedSmart } from '../../support/fights.js';

/** Builds a creature that uses its one ability whenever it can. */
const abilityUser = (ability, keys = {}) => ({
  abilities: { power: ability },
  tactics: { actions: ['power'] },
  ...keys,
});
const withEffect = (effect, keys = {}) => abilityUser({ effects: [effect].flat(), ...keys });
const CARELESS = { tactics: { play: 'careless' } };

describe.each(BOTH_SYSTEMS)('under $system', ({ system, begin, hit, miss, check, pass, fail, lethal }) => {
  describe('damage', () => {
    test('needs no roll to hit, and is rolled for each target', () => {
      const { turns, hp, counted } = begin(
        { a: withEffect({ damage: '1d6' }, { targets: { foes: 2 } }) },
        { b: 9, c: 9, d: 9 },
      );
      turns([3, 5]);
      expect(hp()).toEqual([20, 6, 4, 9]);
      expect([counted(0, AbilityCounter.Uses), counted(0, AbilityCounter.Damage)]).toEqual([1, 8]);
    });

    test('is lowered by damage reduction', () => {
      const foes = { b: { damage_reduction: 1 }, c: { damage_reduction: 9 } };
      const { turns, hp } = begin({ a: withEffect({ damage: 3 }, { targets: 'foes' }) }, foes);
      turns([]);
      expect(hp()).toEqual([20, 18, 20]);
    });

    test('aimed at everyone spares only the user', () => {
      const { turns, hp } = begin({ a: withEffect({ damage: 3 }, { targets: 'everyone' }), b: 20 }, { c: 20 });
      turns([]);
      expect(hp()).toEqual([20, 17, 17]);
    });

    test('that repeats chooses its target again each time', () => {
      const { turns, hp } = begin({ a: withEffect({ damage: 2 }, { repeat: 3 }) }, { b: 4, c: 4 });
      turns([]);
      expect(hp()).toEqual([20, 0, 2]);
    });

    test('to the user counts as other damage, not as damage dealt', () => {
      const { turns, hp, counted, fight } = begin(
        { a: withEffect([{ damage: 5 }, { damage: 2, to: 'self' }]) },
        { b: 20 },
      );
      turns([]);
      expect(hp()).toEqual([18, 15]);
      expect([
        counted(0, AbilityCounter.Damage),
        fight.counters[Counter.Dealt],
        fight.counters[Counter.OtherDamage],
      ]).toEqual([5, 5, 2]);
    });

    test("with rounds comes at the start of that many of its bearer's turns", () => {
      const { turns, hp, counted } = begin({ a: withEffect({ damage: 3, rounds: 2 }, { uses: 1 }) }, { b: 20 });
      const hpByTurn = [[], miss, miss, miss, miss, miss].map((rolls) => {
        turns(rolls);
        return hp()[1];
      });
      expect(hpByTurn).toEqual([20, 17, 17, 14, 14, 14]);
      expect(counted(0, AbilityCounter.Damage)).toBe(6);
    });

    test('with rounds costs its bearer the turn in which it falls, and can go on to kill it', () => {
      const { turns, fight } = begin(
        { a: withEffect({ damage: lethal, rounds: 5 }, { uses: 1 }) },
        { b: lethal, c: 20 },
      );
      turns([], [], miss);
      expect(fight.state.status[1]).toBe(Status.Down);
      turns(miss, []);
      expect(fight.state.status[1]).toBe(Status.Dead);
    });

    test('with rounds renews by name, and stacks under different names', () => {
      const sting = (name) => ({ abilities: { [name]: { when: 'hit', effects: [{ damage: 3, rounds: 2 }] } } });
      const { turns, hp } = begin({ a: sting('venom'), b: sting('venom'), c: sting('acid') }, { d: 20 });
      turns(hit, hit, hit, miss);
      expect(hp()[3]).toBe(20 - 6 - 6);
    });
  });

  describe('heal', () => {
    const wounded = { members: { b: { start_hp: 6 }, c: { start_hp: 4 } } };

    test('goes to the ally with the lowest fraction of its HP, and stops at full HP', () => {
      const party = { a: withEffect({ heal: 99 }, { targets: { allies: 1 } }), b: 20, c: 5 };
      const { turns, hp, counted } = begin(party, { d: 20 }, wounded);
      turns([]);
      expect([hp(), counted(0, AbilityCounter.Healing)]).toEqual([[20, 20, 4, 20], 14]);
    });

    test('raises the fallen, who keep their place in the turn order', () => {
      const party = { b: 2, a: withEffect({ heal: 1 }, { targets: 'fallen' }) };
      const { turns, hp } = begin(party, { d: 20 });
      turns(miss, miss, hit, [], [], miss, hit);
      expect(hp()).toEqual([1, 20, 18]);
    });

    test('does not raise the dead', () => {
      const party = { b: 2, a: withEffect({ heal: 9 }, { targets: 'allies' }) };
      const { turns, hp } = begin(party, { d: withEffect({ damage: 9 }) });
      turns(miss, miss, [], miss);
      expect(hp()).toEqual([-lethal, 20, 20]);
    });

    test('with rounds works on one who is down', () => {
      const b = { hp: 2, abilities: { mend: { when: 'fight_start', effects: [{ heal: 1, rounds: 9 }] } } };
      const { turns, hp } = begin({ a: 20 }, { b, c: 20 });
      turns(hit, hit);
      expect(hp()).toEqual([18, 1, 20]);
    });

    test('to self heals the user once for each target', () => {
      const a = withEffect([{ damage: 3 }, { heal: 2, to: 'self' }], { targets: 'foes' });
      const { turns, hp } = begin({ a }, { b: 20, c: 20 }, { members: { a: { start_hp: 10 } } });
      turns([]);
      expect(hp()).toEqual([14, 17, 17]);
    });
  });

  describe('lose_turns', () => {
    test('costs that many turns', () => {
      const { turns, hp, counted } = begin({ a: withEffect({ lose_turns: 2 }, { uses: 1 }) }, { b: 20 });
      turns([], [], miss, [], miss, hit);
      expect([hp(), counted(0, AbilityCounter.TurnsDenied)]).toEqual([[18, 20], 2]);
    });

    test('does not add up', () => {
      const daze = (lose_turns) => ({ abilities: { daze: { when: 'hit', effects: [{ lose_turns }] } } });
      const { turns, fight } = begin({ a: daze(2), b: daze(3), c: daze(1) }, { d: 20 });
      turns(hit, hit, hit);
      expect(fight.state.lostTurns[3]).toBe(3);
    });
  });

  test('attack makes ordinary attacks on each target until that target falls', () => {
    const { turns, hp, counted } = begin({ a: withEffect({ attack: 2 }, { targets: 'foes' }) }, { b: 2, c: 20 });
    turns([hit, miss, hit]);
    expect([hp(), counted(0, AbilityCounter.Damage)]).toEqual([[20, 0, 18], 4]);
  });

  describe('modify', () => {
    const withModifier = (modify, keys) => ({
      abilities: { stance: { when: 'fight_start', effects: [{ modify, ...keys }] } },
    });
    // This is the roll that misses by one.
    const nearMiss = system === 'arse' ? 8 : 4;

    test('to_hit lasts for its rounds', () => {
      const { turns, fight } = begin({ a: withModifier({ to_hit: 1 }, { rounds: 2 }) }, { b: 20 });
      turns(nearMiss, miss, nearMiss, miss, nearMiss);
      expect([fight.counters[Counter.Attacks], fight.counters[Counter.Hits]]).toEqual([3, 2]);
    });

    test('attacks gives extra attacks for the whole fight', () => {
      const { turns, hp } = begin({ a: withModifier({ attacks: 1 }) }, { b: 20 });
      turns([hit, hit], miss, [hit, miss], miss, [miss, hit]);
      expect(hp()[1]).toBe(12);
    });

    test('attacks never leaves fewer than one', () => {
      const { turns, hp } = begin({ a: withModifier({ attacks: -5 }) }, { b: 20 });
      turns(hit);
      expect(hp()[1]).toBe(18);
    });

    test.each([
      [1, 19],
      [-3, 18],
    ])('damage_reduction %i leaves %i after a hit', (damage_reduction, hpLeft) => {
      const { turns, hp } = begin({ a: CARELESS }, { b: withModifier({ damage_reduction }) });
      turns(hit);
      expect(hp()[1]).toBe(hpLeft);
    });

    test('that is renewed does not stack, and is taken off once', () => {
      const hex = { abilities: { hex: { when: 'hit', effects: [{ modify: { damage_reduction: 1 }, rounds: 1 }] } } };
      const curse = { ...CARELESS, abilities: { hex: { ...hex.abilities.hex, targets: 'victim' } } };
      const { turns, fight, lines } = begin({ a: curse, b: curse }, { c: 20 });
      turns(hit, hit);
      expect(fight.state.damageReduction[2]).toBe(1);
      turns(miss);
      expect([fight.state.damageReduction[2], lines.at(-1)]).toEqual([0, 'hex wears off c.']);
    });

    const statCases = {
      arse: [
        ['def', {}, { def: 1 }, 7, 20],
        ['damage', { damage: 3 }, {}, hit, 15],
      ],
      smart: [
        ['skill', { skill: 2 }, {}, 5, 15],
        ['armour', {}, { armour: 2 }, 3, 19],
      ],
    };
    test.each(statCases[system])('%s changes an attack', (_, attackerModifiers, targetModifiers, roll, hpLeft) => {
      const creature = (modify) => (Object.keys(modify).length > 0 ? withModifier(modify) : 20);
      const { turns, hp } = begin({ a: creature(attackerModifiers) }, { b: creature(targetModifiers) });
      turns(roll);
      expect(hp()[1]).toBe(hpLeft);
    });
  });

  describe('resist', () => {
    const effects = [{ damage: 5 }, { lose_turns: 1 }, { damage: 1, rounds: 2 }];

    test.each([
      [false, [20, 20, 15]],
      [true, [20, 18, 15]],
    ])('with halves: %s, is rolled by each target', (halves, hpLeft) => {
      const a = withEffect(effects, { targets: 'foes', resist: { ...check, halves } });
      const { turns, hp, fight, counted } = begin({ a }, { b: 20, c: 20 });
      turns([pass, fail]);
      expect([hp(), [...fight.state.lostTurns], counted(0, AbilityCounter.Resisted)]).toEqual([hpLeft, [0, 0, 1], 1]);
      turns(miss, []);
      expect(hp()).toEqual([20, hpLeft[1], 14]);
    });

    test('is not rolled by one who is down', () => {
      const a = { abilities: { venom: { when: 'hit', resist: check, effects: [{ damage: 1 }] } } };
      const { turns, hp } = begin({ a }, { b: 2 });
      turns(hit);
      expect(hp()[1]).toBe(-1);
    });
  });

  describe('summon', () => {
    const summoner = (keys) => withEffect({ summon: { creature: 'imp', count: 2, reserve: 3 } }, keys);
    const creatures = { imp: 2 };

    test('draws on its reserve until that is empty', () => {
      const { fight, dice, counted } = begin({ a: 20 }, { b: summoner() }, { creatures });
      const standing = [[], [], [miss]].map((rolls) => {
        dice.during(rolls, () => fight.takeTurn(1));
        return fight.state.standing[1];
      });
      expect(standing).toEqual([3, 4, 4]);
      expect([counted(1, AbilityCounter.Uses), counted(1, AbilityCounter.Summoned)]).toEqual([2, 3]);
    });

    test('when its owner falls keeps the side in the fight, and the summoned creature acts', () => {
      const ooze = { hp: 2, abilities: { split: { when: 'down', effects: [{ summon: 'imp' }] } } };
      const { turns, hp, fight } = begin({ a: 20 }, { ooze }, { creatures });
      turns(hit, [], hit);
      expect([hp(), fight.state.essentialAlive[1]]).toEqual([[18, 0, 2], 1]);
    });
  });
});

test("under S.M.A.R.T., ARMOUR reduces an ability's damage as it does an attack's", () => {
  const a = { stats: '0 0 0 1 0', ...withEffect({ damage: 3 }, { targets: 'foes' }) };
  const { turn, hp, lines } = scriptedSmart({ a }, { b: '0 0 1 9 0', c: '0 0 3 10 0' });
  turn();
  expect(hp()).toEqual([1, 7, 9]);
  expect(lines).toContain("  c's armour stops 2.");
});

describe('under ARSE', () => {
  const { begin, hit } = BOTH_SYSTEMS.find(({ system }) => system === 'arse');

  test('range leaves out those further than a move away', () => {
    const a = { ...withEffect({ damage: 3 }, { targets: 'foes', range: 10 }), spd: 60 };
    const { turns, hp } = begin({ a }, { b: 20, c: { behind: 200 } }, { distance: 12 });
    turns([]);
    expect(hp()).toEqual([20, 17, 20]);
  });

  test.each(['move', 'minor'])('an ability that costs a %s action leaves the attack', (action) => {
    const { turns, hp } = begin({ a: withEffect({ damage: 3 }, { action }) }, { b: 20 });
    turns(hit);
    expect(hp()[1]).toBe(15);
  });

  test('weapon ties a trigger to one weapon', () => {
    const abilities = { knuckles: { when: 'hit', weapon: 'fists', effects: [{ damage: 9 }] } };
    const using = (weapon) => ({ abilities, tactics: { actions: [weapon] } });
    const { turns, hp } = begin({ a: using('claws'), b: using('fists') }, { c: 20 });
    turns(hit, [hit, 1]);
    expect(hp()[2]).toBe(20 - 2 - 10);
  });

  test('spd slows a move', () => {
    const a = withEffect({ modify: { spd: -45 } }, { uses: 1 });
    const { turns, fight } = begin({ a }, { b: 20 }, { distance: 100 });
    turns([]);
    expect(fight.state.spd[1]).toBe(4);
    turns([]);
    expect(fight.state.line.position[1]).toBeGreaterThanOrEqual(100 - 16);
  });

  test('static damage applies to abilities', () => {
    const rules = { arse: { damage: 'static' } };
    const { turns, hp } = begin({ a: withEffect({ damage: 'high' }) }, { b: 20 }, { rules });
    turns([]);
    expect(hp()[1]).toBe(15);
  });
});
