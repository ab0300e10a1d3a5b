import { describe, expect, test } from 'vitest';
import { scriptedSmart, smartFight } from '../../../support/fights.js';
import { load, loadError } from '../../../support/scenarios.js';
import { pick } from '../../../support/scripted.js';

const DUMMY = '0 0 0 50 0';
const MISS = 6;
const caster = (stats, spells, tactics) => ({ stats, ...(spells && { spells }), ...(tactics && { tactics }) });

describe('casting', () => {
  test('potency 3 is three missiles of 3 damage, and anyone with MAGIC knows the spell by default', () => {
    const { turn, hp, lines } = scriptedSmart({ mage: '0 3 0 1 0' }, { post: DUMMY });
    turn(3);
    expect(hp()).toEqual([1, 41]);
    expect(lines).toContain('mage casts magic_missiles: MAGIC 3, rolls 3: potency 3, 2 magics left.');
  });

  test('a failure is free, and successes stop at MAGIC a day', () => {
    const { turn, hp, lines } = scriptedSmart({ mage: '0 2 0 1 0' }, { post: DUMMY });
    for (const roll of [3, 6, 2, 5, 1, 1]) {
      turn(roll);
      turn(MISS);
    }
    expect(hp()).toEqual([1, 45]);
    expect(lines.filter((line) => line.startsWith('mage casts'))).toHaveLength(5);
    expect(lines.at(-2)).toContain('mage strikes');
  });

  test('each missile picks a new target, none carries over, and spare missiles are lost', () => {
    const { turn, hp } = scriptedSmart({ mage: '0 4 0 1 0' }, { a: '0 0 0 1 0', b: '0 0 0 8 0' });
    turn(4);
    expect(hp()).toEqual([1, -1, 0]);
  });

  test.each([
    [false, 3, 9],
    [true, 3, 3],
    [true, 2, 2],
  ])('with armour_stops_spells %s, potency %i deals %i through ARMOUR 2', (armour_stops_spells, roll, damage) => {
    const { turn, hp } = scriptedSmart(
      { mage: '0 3 0 1 0' },
      { post: '0 0 2 50 0' },
      { rules: { armour_stops_spells } },
    );
    turn(roll);
    expect(hp()[1]).toBe(50 - damage);
  });

  test('a stinking cloud of potency 2 costs two foes two turns', () => {
    const foes = { a: '1 0 0 1 0', b: '1 0 0 2 0', c: '1 0 0 3 0' };
    const { turn, fight, lines } = scriptedSmart(
      { mage: caster('0 2 0 9 0', ['stinking_cloud'], { target: 'weakest' }) },
      foes,
    );
    turn(2);
    expect([...fight.state.lostTurns]).toEqual([0, 2, 2, 0]);
    turn();
    turn();
    turn(MISS);
    turn(1);
    expect(lines.at(-1)).toBe('  c will lose 1 turn.');
  });

  test('healing raises the fallen by its potency', () => {
    const party = { priest: caster('1 3 0 9 0', ['healing'], { actions: ['healing'] }), squire: '0 0 0 3 0' };
    const { turn, hp } = scriptedSmart(party, { foe: { stats: '5 0 0 9 0', tactics: { target: 'weakest' } } });
    for (const roll of [MISS, MISS, 3, 2]) turn(roll);
    expect(hp()).toEqual([9, 2, 9]);
  });

  test.each([
    [1, 1, -1],
    [4, 5, -4],
  ])('at potency %i a spell takes each number from a list, the potency or a constant', (roll, damage, skill) => {
    const effects = [{ damage: [1, 1, 2, 5, 8, 13] }, { modify: { skill: '-potency' }, rounds: 2 }];
    const options = { spells: { hex: { effects } } };
    const { turn, hp, fight } = scriptedSmart({ mage: caster('0 4 0 1 0', ['hex']) }, { post: DUMMY }, options);
    turn(roll);
    expect([hp()[1], fight.state.skill[1]]).toEqual([50 - damage, skill]);
  });

  test('at a low potency, a multi-target spell hits the preferred targets', () => {
    const options = { spells: { fire: { targets: { foes: 'potency' }, effects: [{ damage: 1 }] } } };
    const foes = { a: '0 0 0 9 0', b: '0 0 0 5 0', c: '0 0 0 7 0' };
    const { turn, hp } = scriptedSmart({ mage: caster('0 4 0 1 0', ['fire']) }, foes, options);
    turn(2);
    expect(hp()).toEqual([1, 9, 4, 6]);
  });
});

describe('tactics.cast', () => {
  const firstAction = (mage, foe = DUMMY, options = {}) => {
    const { turn, lines } = scriptedSmart({ mage }, { foe }, options);
    turn(MISS);
    return lines[1].split(' ')[1];
  };

  test.each([
    ['best', '2 2 0 1 0', 'casts'], // The spell's mean damage is 5/6, and the attack's is 3/6.
    ['best', '3 2 0 1 0', 'strikes'], // The spell's mean damage is 5/6, and the attack's is 6/6.
    ['always', '6 1 0 1 0', 'casts'],
    ['never', '0 6 0 1 0', 'strikes'],
  ])('%s with %s %s', (cast, stats, action) => {
    expect(firstAction(caster(stats, null, { cast }))).toBe(action);
  });

  test('best allows for the ARMOUR that an attack would face', () => {
    expect(firstAction('3 2 0 1 0', '0 0 2 50 0')).toBe('casts');
  });

  test('always casts at a foe who is in the cloud already, until the magics are spent', () => {
    const mage = caster('6 2 0 1 0', ['stinking_cloud'], { cast: 'always' });
    const { turn, fight, hp } = scriptedSmart({ mage }, { post: DUMMY });
    turn(2);
    turn();
    turn(2);
    expect([fight.state.lostTurns[1], hp()[1]]).toEqual([2, 50]);
    turn();
    turn(2);
    expect(hp()[1]).toBe(48);
  });

  test('always does not heal the unhurt', () => {
    expect(firstAction(caster('1 3 0 1 0', ['healing'], { cast: 'always' }))).toBe('strikes');
  });

  test.each([
    [false, 3, 'casts'],
    [true, 3, 'strikes'],
    [true, 4, 'casts'],
  ])('with syllable_limit %s, MAGIC %i and four syllables, it %s', (syllable_limit, magic, action) => {
    expect(firstAction(`1 ${magic} 0 1 0`, DUMMY, { rules: { syllable_limit } })).toBe(action);
  });
});

describe('reading spells', () => {
  const withSpells = (spells, options) => smartFight({ mage: caster('1 3 0 1 0', spells) }, { post: DUMMY }, options);
  const limit = { syllable_limit: true };

  test('warns of one with too many syllables', () => {
    expect(load(withSpells(['magic_missiles'], { rules: limit })).warnings.join()).toContain('too many for MAGIC 3');
  });

  test.each([
    [['zap'], { rules: limit, spells: { zap: { effects: [{ damage: 1 }] } } }, 'must state its syllables'],
    [['healling'], {}, 'healing'],
    [['healing', 'healing'], {}, 'twice'],
    [['zap'], { spells: { zap: { effects: [{ damage: [1, 2, 3] }] } } }, 'six values'],
  ])('refuses %j under %j', (spells, options, message) => {
    expect(loadError(withSpells(spells, options))).toContain(message);
  });
});

test('ties between foes are broken afresh for each missile', () => {
  const mage = caster('0 2 0 1 0', null, { actions: ['magic_missiles'] });
  const { turn, hp } = scriptedSmart({ mage }, { foe: '0 0 0 2 0' }, { members: { foe: 3 } });
  turn(2, pick(2), pick(0));
  expect(hp()).toEqual([1, 0, 2, 0]);
});

test('the last of a side, felled in a simultaneous round, still targets the caster as deadliest', () => {
  const party = { mage: '0 3 0 9 0', guard: '2 0 0 9 0' }; // The mage averages 14/6 damage a turn, and the guard 3/6.
  const foes = { foe: { stats: '2 0 0 1 0', tactics: { target: 'deadliest' } } };
  const { turn, hp } = scriptedSmart(party, foes, { rules: { turn_order: 'simultaneous' } }, pick(1), pick(2));
  turn(1);
  turn();
  turn(2);
  expect(hp()).toEqual([7, 9, 0]);
});
