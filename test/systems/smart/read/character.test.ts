import { describe, expect, test } from 'vitest';
import { rules as system } from '../../../../src/systems/smart/rules.js';
import { scriptedSmart, smartFight } from '../../../support/fights.js';
import { load, loadError } from '../../../support/scenarios.js';

const withHero = (hero) => smartFight({ hero }, { post: '0 0 0 1 0' });
const read = (hero, name = 'hero') => load(withHero(hero)).bestiary().character(name, 'smart', true);

test.each([
  ['zombie', '1 0 0 1 0', 1],
  ['orc', '1 0 1 1 0', 1],
  ['ogre', '3 0 2 2 0', 9],
  ['werewolf', '4 0 1 3 0', 16],
  ['vampire', '5 4 2 4 2', 25],
  ['dragon', '6 3 3 9 1', 81],
])("the book's %s is %s, and worth %i XP", (name, stats, xp) => {
  const { description, price } = read('1 0 0 1 0', name);
  expect([description, price.value]).toEqual([`S M A R T ${stats}`, xp]);
});

describe('points', () => {
  test.each([
    ['start at SKILL 1 and RESILIENCE 1', { magic: 1 }, '1 1 0 1 0'],
    ['take nothing below three', { skill: 2, magic: 2, trickery: 2 }, '2 2 0 1 2'],
    ['count the starting point of SKILL', { skill: 3, magic: 2, trickery: 2 }, '3 1 0 1 1'],
    ['take one for every three', { skill: 2, magic: 6, trickery: 2 }, '0 6 0 1 0'],
    ['do not feed back', { skill: 3, magic: 3, trickery: 3 }, '1 1 0 1 1'],
    ['lose 3 MAGIC and 2 TRICKERY to ARMOUR', { magic: 5, armour: 1, trickery: 5 }, '0 1 1 1 2'],
    ['stop at 0', { magic: 1, armour: 3 }, '1 0 3 1 0'],
  ])('%s', (_, points, stats) => {
    expect(read({ points, advances: 12 }).description).toBe(`S M A R T ${stats}`);
  });

  test('leave a stat line alone', () => {
    expect(read('6 6 3 1 6').description).toBe('S M A R T 6 6 3 1 6');
  });

  test.each([
    [{ points: { skill: 3 } }, 'take 1 advance'],
    [{ points: { armour: 4 }, advances: 9 }, 'ARMOUR goes up to 3'],
    [{ points: { skill: 0 } }, 'starting point of SKILL'],
    [{ skill: 2 }, 'resilience'],
    ['1 0 0 1', 'five numbers'],
  ])('%j is refused', (hero, message) => {
    expect(loadError(withHero(hero))).toContain(message);
  });
});

describe('experience', () => {
  test('an advance costs the cube of the highest stat, afresh each time', () => {
    const { stages } = read({ stats: '4 0 0 1 0', plan: ['resilience', 'skill', 'armour'] });
    expect(stages.map(({ points }) => points)).toEqual([64, 128, 253]);
    expect(stages.at(-1).sheet).toMatchObject({ skill: 5, armour: 1, hp: 2 });
  });

  test('an advance on a points build reduces the other stats', () => {
    const { stages } = read({ points: { skill: 2, magic: 1 }, advances: 1, plan: ['skill'] });
    expect(stages[0]).toMatchObject({ points: 8, sheet: { skill: 3, magic: 0 } });
  });

  test.each([
    ['shared', 4],
    ['each', 12],
  ])('with xp: %s, three survivors get %i each of 12', (xp, share) => {
    const { fight } = scriptedSmart({ hero: '1 0 0 1 0' }, { post: '0 0 0 1 0' }, { rules: { xp } });
    expect(system.shareAward(fight.state.rules, 12, 3)).toBe(share);
  });
});

describe('a rest', () => {
  function afterFight() {
    const party = { mage: '0 2 0 9 0', downed: '0 0 0 2 0', dead: '0 0 0 1 0' };
    const scripted = scriptedSmart(party, { foe: { stats: '6 0 0 50 0', attacks: 3, tactics: { target: 'weakest' } } });
    for (const rolls of [[1], [6], [6], [2, 2, 6]]) scripted.turn(...rolls);
    return scripted;
  }

  test.each([
    ['of a night restores magics, and all RESILIENCE to the living', 8, null, [9, 2, -1], 0],
    ['heals what the step says', 8, 1, [4, 1, -1], 0],
    ['of an hour restores no magics', 1, 0, [3, 0, -1], 1],
  ])('%s', (_, hours, amount, expectedHp, spent) => {
    const { fight, hp } = afterFight();
    system.rest(fight, hours, amount);
    expect([hp().slice(0, 3), fight.state.magicsSpent[0]]).toEqual([expectedHp, spent]);
  });
});
