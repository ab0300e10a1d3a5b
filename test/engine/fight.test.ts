import { describe, expect, test } from 'vitest';
import { Outcome } from '../../src/engine/fight.js';
import { Status } from '../../src/engine/state/combatant.js';
import { BOTH_SYSTEMS } from '../support/fights.js';
import { load, measure } from '../support/scenarios.js';
import { scriptedGame } from '../support/scripted.js';

describe.each(BOTH_SYSTEMS)('under $system', ({ yaml, begin, opening, hit, miss, check, pass, fail }) => {
  function play(party, foes, options, ...rolls) {
    const size = Object.keys({ ...party, ...foes }).length;
    const { outcome, game } = scriptedGame(yaml(party, foes, options), ...opening(size), ...rolls);
    return [outcome, game.rounds];
  }

  describe('the outcome', () => {
    test('is looked at after each turn', () => {
      expect(play({ a: 2, b: 2 }, { c: 2 }, {}, hit)).toEqual([Outcome.FirstWins, 1]);
    });

    test('counts the round in which the fight ended', () => {
      expect(play({ a: 2 }, { b: 2 }, {}, miss, miss, miss, hit)).toEqual([Outcome.SecondWins, 2]);
    });

    test('is a timeout after max_rounds, unless the last turn settles it', () => {
      expect(play({ a: 2 }, { b: 2 }, { max_rounds: 1 }, miss, miss)).toEqual([Outcome.Timeout, 1]);
      expect(play({ a: 2 }, { b: 2 }, { max_rounds: 1 }, miss, hit)).toEqual([Outcome.SecondWins, 1]);
    });

    test('is a draw when nobody stands', () => {
      const bomb = { hp: 2, abilities: { burst: { when: 'down', effects: [{ damage: 2 }] } } };
      expect(play({ a: 2 }, { bomb }, {}, hit)).toEqual([Outcome.Draw, 1]);
    });

    test('is decided by the fall of the last boss', () => {
      const options = { sides: { foes: { ends_when_down: ['king', 'queen'] } } };
      const foes = { king: 2, queen: 2, pawn: 2 };
      expect(play({ a: 20 }, foes, options, hit, miss, miss, hit)).toEqual([Outcome.FirstWins, 2]);
    });

    test('can be decided before anyone has a turn', () => {
      const a = { abilities: { trap: { when: 'fight_start', effects: [{ damage: 2 }] } } };
      const options = { sides: { foes: { ends_when_down: ['king'] } } };
      expect(play({ a }, { king: 2, pawn: 2 }, options)).toEqual([Outcome.FirstWins, 1]);
    });

    test('counts one who surrenders as beaten, but not as down', () => {
      const b = { hp: 4, tactics: { surrender_below: '60%' } };
      expect(play({ a: 2 }, { b }, {}, hit)).toEqual([Outcome.FirstWins, 1]);
      const rates = measure(load(yaml({ a: 99 }, { b: { ...b, hp: 99 } })).matchups[0], 50);
      expect(rates).toMatchObject({ 'party.win_rate': 1, 'foes.any_down_rate': 0 });
    });
  });

  test('the fallen take no turn', () => {
    const { turns, hp } = begin({ a: 20 }, { b: 2, c: 20 });
    turns(hit, hit);
    expect(hp()).toEqual([18, 0, 20]);
  });

  test('nobody gives up at exactly their limit', () => {
    const { turns, fight } = begin({ a: 20 }, { b: { hp: 4, tactics: { surrender_below: '50%' } } });
    turns(hit, miss);
    expect(fight.state.status[1]).toBe(Status.Standing);
  });

  describe('surprise', () => {
    test('costs the other side its first turn, and no more', () => {
      const { turns, hp } = begin({ a: 20, b: 20 }, { c: 20 }, { surprise: { by: 'foes' } });
      turns([], [], hit, hit);
      expect(hp()).toEqual([18, 20, 18]);
    });

    test.each([
      [pass, [1, 0]],
      [fail, [0, 0]],
    ])('with a check that rolls %i', (roll, lost) => {
      const { fight } = begin({ a: 20 }, { b: 20 }, { surprise: { by: 'foes', check } }, roll);
      expect([...fight.state.lostTurns]).toEqual(lost);
    });

    test('spares those who arrive later', () => {
      const { fight } = begin(
        { a: 20, b: 20 },
        { c: 20 },
        { surprise: { by: 'foes' }, members: { b: { arrives: 2 } } },
      );
      expect([...fight.state.lostTurns]).toEqual([1, 0, 0]);
    });
  });

  describe('reinforcements', () => {
    const members = { late: { arrives: 3 } };

    test('neither act nor are attacked before their round', () => {
      const { turns, hp } = begin({ a: 20 }, { late: 20, b: 20 }, { members });
      turns(hit, miss, hit, miss, hit, hit);
      expect(hp()).toEqual([18, 18, 16]);
    });

    test('keep their side in the fight', () => {
      expect(play({ a: 2 }, { b: 2, late: 2 }, { members }, hit, miss, hit)).toEqual([Outcome.SecondWins, 3]);
    });
  });

  test.each([
    [3, 3],
    ['50%', 5],
    ['1%', 1],
  ])('start_hp: %s of 9 is %i', (start_hp, left) => {
    const { hp, fight } = begin({ a: 9 }, { b: 9 }, { members: { a: { start_hp } } });
    expect([hp(), fight.state.combatants[0].maxHp]).toEqual([[left, 9], 9]);
  });
});

test('under S.M.A.R.T., one who flees is gone at once', () => {
  const { begin, hit } = BOTH_SYSTEMS.find(({ system }) => system === 'smart');
  const { turns, fight } = begin({ a: 20 }, { b: { hp: 3, tactics: { flee_below: '50%' } } });
  turns(hit, []);
  expect([fight.state.status[1], fight.outcome()]).toEqual([Status.Fled, Outcome.FirstWins]);
});
