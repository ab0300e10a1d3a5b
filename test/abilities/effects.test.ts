import { describe, expect, test } from 'vitest';
import { Status } from '../../src/engine/combatant.js';
import { AbilityCount, Count } from '../../src/engine/ledger.js';
import { BOTH, scriptedSmart } from '../support/fights.js';

/** A creature that uses its one ability whenever it can. */
const user = (ability, keys = {}) => ({ abilities: { power: ability }, tactics: { actions: ['power'] }, ...keys });
const does = (effect, keys = {}) => user({ effects: [effect].flat(), ...keys });
const CARELESS = { tactics: { play: 'careless' } };

describe.each(BOTH)('under $system', ({ system, begin, hit, miss, check, pass, fail, lethal }) => {
  describe('damage', () => {
    test('needs no roll to hit, and is rolled for each target', () => {
      const { turns, hp, counted } = begin(
        { a: does({ damage: '1d6' }, { targets: { foes: 2 } }) },
        { b: 9, c: 9, d: 9 },
      );
      turns([3, 5]);
      expect(hp()).toEqual([20, 6, 4, 9]);
      expect([counted(0, AbilityCount.Uses), counted(0, AbilityCount.Damage)]).toEqual([1, 8]);
    });

    test('meets damage reduction', () => {
      const foes = { b: { damage_reduction: 1 }, c: { damage_reduction: 9 } };
      const { turns, hp } = begin({ a: does({ damage: 3 }, { targets: 'foes' }) }, foes);
      turns([]);
      expect(hp()).toEqual([20, 18, 20]);
    });

    test('on everyone spares the user alone', () => {
      const { turns, hp } = begin({ a: does({ damage: 3 }, { targets: 'everyone' }), b: 20 }, { c: 20 });
      turns([]);
      expect(hp()).toEqual([20, 17, 17]);
    });

    test('that repeats picks anew each time', () => {
      const { turns, hp } = begin({ a: does({ damage: 2 }, { repeat: 3 }) }, { b: 4, c: 4 });
      turns([]);
      expect(hp()).toEqual([20, 0, 2]);
    });

    test('to the user is a mishap, not damage dealt', () => {
      const { turns, hp, counted, fight } = begin({ a: does([{ damage: 5 }, { damage: 2, to: 'self' }]) }, { b: 20 });
      turns([]);
      expect(hp()).toEqual([18, 15]);
      expect([counted(0, AbilityCount.Damage), fight.ledger[Count.Dealt], fight.ledger[Count.Mishaps]]).toEqual([
        5, 5, 2,
      ]);
    });

    test("with rounds comes at the start of that many of its bearer's turns", () => {
      const { turns, hp, counted } = begin({ a: does({ damage: 3, rounds: 2 }, { uses: 1 }) }, { b: 20 });
      const seen = [[], miss, miss, miss, miss, miss].map((rolls) => {
        turns(rolls);
        return hp()[1];
      });
      expect(seen).toEqual([20, 17, 17, 14, 14, 14]);
      expect(counted(0, AbilityCount.Damage)).toBe(6);
    });

    test('with rounds takes the turn of one it fells, and goes on to kill', () => {
      const { turns, fight } = begin({ a: does({ damage: lethal, rounds: 5 }, { uses: 1 }) }, { b: lethal, c: 20 });
      turns([], [], miss);
      expect(fight.status[1]).toBe(Status.Down);
      turns(miss, []);
      expect(fight.status[1]).toBe(Status.Dead);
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

    test('goes to the most hurt by share, and stops at full HP', () => {
      const party = { a: does({ heal: 99 }, { targets: { allies: 1 } }), b: 20, c: 5 };
      const { turns, hp, counted } = begin(party, { d: 20 }, wounded);
      turns([]);
      expect([hp(), counted(0, AbilityCount.Healing)]).toEqual([[20, 20, 4, 20], 14]);
    });

    test('raises the fallen, who act again in their own place', () => {
      const party = { b: 2, a: does({ heal: 1 }, { targets: 'fallen' }) };
      const { turns, hp } = begin(party, { d: 20 });
      turns(miss, miss, hit, [], [], miss, hit);
      expect(hp()).toEqual([1, 20, 18]);
    });

    test('does not raise the dead', () => {
      const party = { b: 2, a: does({ heal: 9 }, { targets: 'allies' }) };
      const { turns, hp } = begin(party, { d: does({ damage: 9 }) });
      turns(miss, miss, [], miss);
      expect(hp()).toEqual([-lethal, 20, 20]);
    });

    test('with rounds works on one who is down', () => {
      const b = { hp: 2, abilities: { mend: { when: 'fight_start', effects: [{ heal: 1, rounds: 9 }] } } };
      const { turns, hp } = begin({ a: 20 }, { b, c: 20 });
      turns(hit, hit);
      expect(hp()).toEqual([18, 1, 20]);
    });

    test('to self drains once for each target', () => {
      const a = does([{ damage: 3 }, { heal: 2, to: 'self' }], { targets: 'foes' });
      const { turns, hp } = begin({ a }, { b: 20, c: 20 }, { members: { a: { start_hp: 10 } } });
      turns([]);
      expect(hp()).toEqual([14, 17, 17]);
    });
  });

  describe('lose_turns', () => {
    test('costs that many turns', () => {
      const { turns, hp, counted } = begin({ a: does({ lose_turns: 2 }, { uses: 1 }) }, { b: 20 });
      turns([], [], miss, [], miss, hit);
      expect([hp(), counted(0, AbilityCount.TurnsDenied)]).toEqual([[18, 20], 2]);
    });

    test('does not add up', () => {
      const daze = (lose_turns) => ({ abilities: { daze: { when: 'hit', effects: [{ lose_turns }] } } });
      const { turns, fight } = begin({ a: daze(2), b: daze(3), c: daze(1) }, { d: 20 });
      turns(hit, hit, hit);
      expect(fight.lostTurns[3]).toBe(3);
    });
  });

  test('attack makes ordinary attacks on each target, while it stands', () => {
    const { turns, hp, counted } = begin({ a: does({ attack: 2 }, { targets: 'foes' }) }, { b: 2, c: 20 });
    turns([hit, miss, hit]);
    expect([hp(), counted(0, AbilityCount.Damage)]).toEqual([[20, 0, 18], 4]);
  });

  describe('modify', () => {
    const stance = (modify, keys) => ({
      abilities: { stance: { when: 'fight_start', effects: [{ modify, ...keys }] } },
    });
    // `edge` is the roll that only just misses.
    const edge = system === 'arse' ? 8 : 4;

    test('to_hit lasts for its rounds', () => {
      const { turns, fight } = begin({ a: stance({ to_hit: 1 }, { rounds: 2 }) }, { b: 20 });
      turns(edge, miss, edge, miss, edge);
      expect([fight.ledger[Count.Attacks], fight.ledger[Count.Hits]]).toEqual([3, 2]);
    });

    test('attacks gives more of them, for the whole fight', () => {
      const { turns, hp } = begin({ a: stance({ attacks: 1 }) }, { b: 20 });
      turns([hit, hit], miss, [hit, miss], miss, [miss, hit]);
      expect(hp()[1]).toBe(12);
    });

    test('attacks never leaves fewer than one', () => {
      const { turns, hp } = begin({ a: stance({ attacks: -5 }) }, { b: 20 });
      turns(hit);
      expect(hp()[1]).toBe(18);
    });

    test.each([
      [1, 19],
      [-3, 18],
    ])('damage_reduction %i leaves %i after a hit', (damage_reduction, left) => {
      const { turns, hp } = begin({ a: CARELESS }, { b: stance({ damage_reduction }) });
      turns(hit);
      expect(hp()[1]).toBe(left);
    });

    test('that is renewed does not stack, and is taken off once', () => {
      const hex = { abilities: { hex: { when: 'hit', effects: [{ modify: { damage_reduction: 1 }, rounds: 1 }] } } };
      const curse = { ...CARELESS, abilities: { hex: { ...hex.abilities.hex, targets: 'victim' } } };
      const { turns, fight, lines } = begin({ a: curse, b: curse }, { c: 20 });
      turns(hit, hit);
      expect(fight.damageReduction[2]).toBe(1);
      turns(miss);
      expect([fight.damageReduction[2], lines.at(-1)]).toEqual([0, 'hex wears off c.']);
    });

    const own = {
      arse: [
        ['def', {}, { def: 1 }, 7, 20],
        ['damage', { damage: 3 }, {}, hit, 15],
      ],
      smart: [
        ['skill', { skill: 2 }, {}, 5, 15],
        ['armour', {}, { armour: 2 }, 3, 19],
      ],
    };
    test.each(own[system])('%s changes an attack', (_, mine, theirs, roll, left) => {
      const creature = (modify) => (Object.keys(modify).length > 0 ? stance(modify) : 20);
      const { turns, hp } = begin({ a: creature(mine) }, { b: creature(theirs) });
      turns(roll);
      expect(hp()[1]).toBe(left);
    });
  });

  describe('resist', () => {
    const effects = [{ damage: 5 }, { lose_turns: 1 }, { damage: 1, rounds: 2 }];

    test.each([
      [false, [20, 20, 15]],
      [true, [20, 18, 15]],
    ])('with halves: %s, is rolled by each target', (halves, left) => {
      const a = does(effects, { targets: 'foes', resist: { ...check, halves } });
      const { turns, hp, fight, counted } = begin({ a }, { b: 20, c: 20 });
      turns([pass, fail]);
      expect([hp(), [...fight.lostTurns], counted(0, AbilityCount.Resisted)]).toEqual([left, [0, 0, 1], 1]);
      turns(miss, []);
      expect(hp()).toEqual([20, left[1], 14]);
    });

    test('is not rolled by one who is down', () => {
      const a = { abilities: { venom: { when: 'hit', resist: check, effects: [{ damage: 1 }] } } };
      const { turns, hp } = begin({ a }, { b: 2 });
      turns(hit);
      expect(hp()[1]).toBe(-1);
    });
  });

  describe('summon', () => {
    const summoner = (keys) => does({ summon: { creature: 'imp', count: 2, reserve: 3 } }, keys);
    const creatures = { imp: 2 };

    test('draws on its reserve until that is empty', () => {
      const { fight, dice, counted } = begin({ a: 20 }, { b: summoner() }, { creatures });
      const standing = [[], [], [miss]].map((rolls) => {
        dice.during(rolls, () => fight.takeTurn(1));
        return fight.standing[1];
      });
      expect(standing).toEqual([3, 4, 4]);
      expect([counted(1, AbilityCount.Uses), counted(1, AbilityCount.Summoned)]).toEqual([2, 3]);
    });

    test('on death keeps the side in the fight, and what is summoned acts', () => {
      const ooze = { hp: 2, abilities: { split: { when: 'down', effects: [{ summon: 'imp' }] } } };
      const { turns, hp, fight } = begin({ a: 20 }, { ooze }, { creatures });
      turns(hit, [], hit);
      expect([hp(), fight.mainstays[1]]).toEqual([[18, 0, 2], 1]);
    });
  });
});

test("under S.M.A.R.T., ARMOUR works on an ability's damage as on a blow", () => {
  const a = { stats: '0 0 0 1 0', ...does({ damage: 3 }, { targets: 'foes' }) };
  const { turn, hp, lines } = scriptedSmart({ a }, { b: '0 0 1 9 0', c: '0 0 3 10 0' });
  turn();
  expect(hp()).toEqual([1, 7, 9]);
  expect(lines).toContain("  c's armour stops 2.");
});

describe('under ARSE', () => {
  const { begin, hit } = BOTH.find(({ system }) => system === 'arse');

  test('range leaves out those further than a move away', () => {
    const a = { ...does({ damage: 3 }, { targets: 'foes', range: 10 }), spd: 60 };
    const { turns, hp } = begin({ a }, { b: 20, c: { behind: 200 } }, { distance: 12 });
    turns([]);
    expect(hp()).toEqual([20, 17, 20]);
  });

  test.each(['move', 'minor'])('an ability that costs a %s action leaves the attack', (action) => {
    const { turns, hp } = begin({ a: does({ damage: 3 }, { action }) }, { b: 20 });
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
    const a = does({ modify: { spd: -45 } }, { uses: 1 });
    const { turns, fight } = begin({ a }, { b: 20 }, { distance: 100 });
    turns([]);
    expect(fight.spd[1]).toBe(4);
    turns([]);
    expect(fight.line.position[1]).toBeGreaterThanOrEqual(100 - 16);
  });

  test('static damage applies to abilities', () => {
    const rules = { arse: { damage: 'static' } };
    const { turns, hp } = begin({ a: does({ damage: 'high' }) }, { b: 20 }, { rules });
    turns([]);
    expect(hp()[1]).toBe(15);
  });
});
