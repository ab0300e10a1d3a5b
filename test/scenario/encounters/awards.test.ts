import { describe, expect, test } from 'vitest';
import { buildGrid } from '../../../src/analysis/sweep/grid.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { parseAxes } from '../../../src/scenario/resolve/ranges.js';
import { load, loadError } from '../../support/scenarios.js';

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
const membersOf = ({ encounter }) => encounter.setup.sides[0].members;
const sheetsOf = (yaml, selection) => load(yaml, selection).matchups.map((matchup) => membersOf(matchup)[0].sheet);

describe('an award before the fight', () => {
  test('gives the same sheet as writing the advanced character directly', () => {
    const [{ hp }] = sheetsOf(squire('{}'));
    // Melee 3 costs 3 SP and the HP cost 1. The remaining 5 SP are too few for a stat.
    const comparableSheets = (yaml) => sheetsOf(yaml).map(({ ranks, isAdvanced, ...sheet }) => sheet);
    expect(comparableSheets(squire('{ sp: 9, advances: 1 }'))).toEqual(
      comparableSheets(fight('{ members: knight }', hp + 3)),
    );
  });

  test('may be given as XP, which buys advances at their price', () => {
    const [short, enough] = [34, 35].map((xp) => sheetsOf(squire(`{ xp: ${xp} }`))[1]);
    expect([short, enough]).toMatchObject([
      { skill: 3, hp: 2 },
      { skill: 3, hp: 3 },
    ]);
  });

  test("on a member replaces its side's award, for that system only", () => {
    const party = '{ members: { squire: { award: { advances: 0 } } }, award: { sp: 4, advances: 2 } }';
    expect(sheetsOf(fight(party))).toEqual(sheetsOf(squire('{ sp: 4, advances: 0 }')));
  });

  test('can be set with --set, and a percentage start_hp uses the new total', () => {
    const overrides = [parseOverride('sides.party.award.advances', '2')];
    const [, matchup] = load(fight('{ members: { squire: { start_hp: 100% } } }'), { overrides }).matchups;
    expect(membersOf(matchup)[0]).toMatchObject({ startHp: 3, sheet: { skill: 3, hp: 3 } });
  });

  test("carries its unspent points over to an adventure's awards", () => {
    const adventure = `${CREATURES.replace('HP', 9)}system: arse
sides: { party: { members: squire, award: { sp: 5 } } }
steps: [{ name: lesson, award: { sp: 5 } }]`;
    expect(load(adventure).matchups[0].encounter.stages.map(({ points }) => points)).toEqual([0, 5]);
  });

  test.each([
    [squire('{ sp: 10, advances: 2 }'), []],
    [fight('{ members: { squire: 1, knight: 1 }, award: { sp: 3, advances: 1 } }'), []],
    [squire('{ sp: 11, advances: 2 }'), ['plan of "squire" runs out after 3 items, at sp: 10']],
    [squire('{ sp: 1, advances: 3 }'), ['runs out after 2 items, at advances: 2']],
    [squire('{ sp: 1 }'), ['gives nothing under S.M.A.R.T.: add "advances:"']],
    [fight('{ members: knight, award: { sp: 1, advances: 0 } }'), ['nobody here has a "plan:" under ARSE']],
  ])('warns of what is not spent (%#)', (yaml, warnings) => {
    expect(load(yaml).warnings).toEqual(warnings.map((warning) => expect.stringContaining(warning)));
  });

  test('warns in a sweep too', () => {
    const scenario = load(fight('{ members: squire }'));
    const grid = buildGrid(scenario, scenario.matchups[0], parseAxes(['sides.party.award.sp=0..20:4']));
    expect(grid).toMatchObject({ varies: true, warnings: [expect.stringContaining('runs out')] });
  });

  test('cannot give both advances and XP', () => {
    expect(loadError(squire('{ xp: 8, advances: 1 }'))).toContain('give advances or xp, not both');
  });
});
