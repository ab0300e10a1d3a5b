import { describe, expect, test } from 'vitest';
import { gridOf } from '../../src/analysis/grid.js';
import { override } from '../../src/scenario/overrides.js';
import { readAxes } from '../../src/scenario/ranges.js';
import { load, refusal } from '../support/scenarios.js';

const CREATURES = `creatures:
  squire:
    arse: { stats: { alpha: 2 }, skills: { melee: 2 }, plan: [melee, hp, alpha] }
    smart: { stats: 2 0 0 2 0, plan: [skill, resilience] }
  knight:
    arse: { stats: { alpha: 2 }, skills: { melee: 3 }, hp: HP }
    smart: 3 0 0 2 0
`;
const fight = (party, hp = 9) => `${CREATURES.replace('HP', hp)}sides: { party: ${party}, foes: { members: orc } }`;
const squire = (award) => fight(`{ members: squire, award: ${award} }`);
const membersOf = ({ encounter }) => encounter.matchup.sides[0].members;
const sheetsOf = (yaml, selection) => load(yaml, selection).cases.map((played) => membersOf(played)[0].sheet);

describe('an award before the fight', () => {
  test('makes the character that could have been written', () => {
    const [{ hp }] = sheetsOf(squire('{}'));
    // Melee 3 costs 3 SP and HP cost 1; the last 5 are too few for a stat.
    const asPlayed = (yaml) => sheetsOf(yaml).map(({ ranks, isAdvanced, ...sheet }) => sheet);
    expect(asPlayed(squire('{ sp: 9, advances: 1 }'))).toEqual(asPlayed(fight('{ members: knight }', hp + 3)));
  });

  test('may be XP for each, which buys advances at their price', () => {
    const [short, enough] = [34, 35].map((xp) => sheetsOf(squire(`{ xp: ${xp} }`))[1]);
    expect([short, enough]).toMatchObject([
      { skill: 3, hp: 2 },
      { skill: 3, hp: 3 },
    ]);
  });

  test("of a member takes the place of its side's, system by system", () => {
    const party = '{ members: { squire: { award: { advances: 0 } } }, award: { sp: 4, advances: 2 } }';
    expect(sheetsOf(fight(party))).toEqual(sheetsOf(squire('{ sp: 4, advances: 0 }')));
  });

  test('is reached by --set, and a share of HP is of the new total', () => {
    const overrides = [override('sides.party.award.advances', '2')];
    const [, played] = load(fight('{ members: { squire: { start_hp: 100% } } }'), { overrides }).cases;
    expect(membersOf(played)[0]).toMatchObject({ startHp: 3, sheet: { skill: 3, hp: 3 } });
  });

  test("leaves its change to an adventure's awards", () => {
    const trip = `${CREATURES.replace('HP', 9)}system: arse
sides: { party: { members: squire, award: { sp: 5 } } }
steps: [{ name: lesson, award: { sp: 5 } }]`;
    expect(load(trip).cases[0].encounter.tiers.map(({ points }) => points)).toEqual([0, 5]);
  });

  test.each([
    [squire('{ sp: 10, advances: 2 }'), []],
    [fight('{ members: { squire: 1, knight: 1 }, award: { sp: 3, advances: 1 } }'), []],
    [squire('{ sp: 11, advances: 2 }'), ['plan of "squire" runs out after 3 items, at sp: 10']],
    [squire('{ sp: 1, advances: 3 }'), ['runs out after 2 items, at advances: 2']],
    [squire('{ sp: 1 }'), ['gives nothing under S.M.A.R.T.: add "advances:"']],
    [fight('{ members: knight, award: { sp: 1, advances: 0 } }'), ['nobody here has a "plan:" under ARSE']],
  ])('warns of what is not spent (%#)', (yaml, warnings) => {
    expect(load(yaml).warnings).toEqual(warnings.map((each) => expect.stringContaining(each)));
  });

  test('warns in a sweep too', () => {
    const scenario = load(fight('{ members: squire }'));
    const grid = gridOf(scenario, scenario.cases[0], readAxes(['sides.party.award.sp=0..20:4']));
    expect(grid).toMatchObject({ varies: true, warnings: [expect.stringContaining('runs out')] });
  });

  test('is of advances or of XP, not both', () => {
    expect(refusal(squire('{ xp: 8, advances: 1 }'))).toContain('give advances or xp, not both');
  });
});
