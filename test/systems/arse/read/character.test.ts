import { describe, expect, it } from 'vitest';
import { costOf } from '../../../../src/systems/arse/read/builds.js';
import { load, loadError } from '../../../support/scenarios.js';
import { scriptedGame } from '../../../support/scripted.js';
import { arseScenario, duel, GUARD, MISS, matchupOf, UNARMED } from '../arena.js';

const versusGuard = (ann, rest = {}) => ({ party: { ann }, foes: { bob: GUARD }, ...rest });
const sheetOf = (ann) => matchupOf(versusGuard(ann)).encounter.setup.sides[0].members[0].sheet;
const errorFor = (ann, rest = {}) => loadError(arseScenario(versusGuard(ann, rest)));

/** Plays one check and returns its line of narration. */
const narrateCheck = (ann, check, rolls, rest = {}) =>
  scriptedGame(arseScenario({ party: { ann }, steps: [{ name: 'test', check }], ...rest }), ...rolls).lines[2];

describe('a character', () => {
  it('has 6 HP for each rank of its highest stat, DEF 3 and SPD 6', () => {
    expect(sheetOf({ stats: { alpha: 1, gamma: 4 } })).toMatchObject({ hp: 24, def: 3, spd: 6 });
    expect(sheetOf({ ...UNARMED, bonus_hp: 3 }).hp).toBe(21);
    expect(sheetOf({ ...UNARMED, hp: 5 }).hp).toBe(5);
    expect(errorFor({ skills: { melee: 1 } })).toContain('it has no HP');
  });

  it('has ranks up to 6, though a stat of a non-PC may go higher with a warning', () => {
    const giant = { stats: { alpha: 7 } };
    expect(errorFor(giant)).toContain('stats go up to 6');
    expect(errorFor({ ...UNARMED, skills: { melee: 7 } })).toContain('0 to 6');
    expect(load(arseScenario({ party: { ann: GUARD }, foes: { giant } })).warnings.join()).toContain(
      'played as written',
    );
  });

  it.each([
    [3, 29.9, 6, 0],
    [3, 30, 5, -1],
    [3, 60, 5, -1],
    [3, 60.1, 4, -2],
    [0, 9, 6, 0],
    [0, 10, 5, -1],
    [0, 21, 4, -2],
  ])('with ALPHA %i and %d kg has SPD %i, and %i on attacks and bodily checks', (alpha, load, spd, penalty) => {
    const hindered = ['athletics', 'endurance', 'ride', 'strength', 'acrobatics', 'stealth'];
    const sheet = sheetOf({ stats: { alpha, gamma: 1 }, load });
    expect(sheet.spd).toBe(spd);
    expect(sheet.weapons[0].modifier).toBe(-2 + penalty);
    expect(sheet.skills.map(({ modifier }) => modifier)).toEqual(
      sheet.skillNames.map((name) => -2 + (hindered.includes(name) ? penalty : 0)),
    );
  });
});

describe('a check', () => {
  const thief = { stats: { beta: 2 }, skills: { thievery: 2 } };

  it("matches the rulebook's examples", () => {
    expect(narrateCheck(thief, { skill: 'thievery', difficulty: 'moderate' }, [6])).toMatch(/DC 6 .*a success/);
    const envoy = { stats: { gamma: 4 }, skills: { diplomacy: 2 } };
    expect(narrateCheck(envoy, { skill: 'diplomacy', against: 2 + 3 }, [8])).toMatch(
      /DC 7 = 6 \+ \(6 - 5\).*a failure/,
    );
    expect(narrateCheck({ stats: { alpha: 5 } }, { skill: 'strength', difficulty: 'easy' }, [7])).toBe(
      '  ann checks strength: DC 7 = 5 - 2 untrained + 4 difficulty, rolls 7: a success.',
    );
  });

  it.each([
    [{ difficulty: 'easy' }, 8],
    [{ difficulty: 'moderate' }, 6],
    [{ difficulty: 'hard' }, 4],
    [{ difficulty: 'Very Hard' }, 2],
    [{ difficulty: 'impossible' }, 0],
    [{ difficulty: 5 }, 9],
    [{ factors: [3, 2, -1] }, 8],
    [{ against: 1, factors: [1] }, 8],
  ])('with %j has DC %i for a stat and skill of 4', (keys, dc) => {
    expect(narrateCheck(thief, { skill: 'thievery', ...keys }, [7])).toContain(`DC ${dc} `);
  });

  it('succeeds on double 1 and fails on double 6 at any DC, unless hopeless: fail', () => {
    const rollAt = (difficulty, rolls, rules = {}) =>
      narrateCheck(thief, { skill: 'thievery', difficulty }, rolls, { rules });
    expect(rollAt(-10, [2])).toContain('a critical success');
    expect(rollAt(10, [12])).toContain('a critical failure');
    expect(rollAt(-3, [], { hopeless: 'fail' })).toContain('may not roll: a failure');
  });

  it('counts being untrained once, or twice in an opposed check under untrained: doubled', () => {
    const dc = (keys, untrained) =>
      narrateCheck({ stats: { gamma: 5 } }, { skill: 'empathy', ...keys }, [7], { rules: { untrained } }).match(
        /DC (\d+)/,
      )[1];
    expect([dc({ against: 2 }, 'once'), dc({ against: 2 }, 'doubled')]).toEqual(['6', '4']);
    expect([dc({ difficulty: 0 }, 'once'), dc({ difficulty: 0 }, 'doubled')]).toEqual(['3', '3']);
  });

  it("ignores the opponent's untrained and load penalties", () => {
    const surprise = { by: 'party', check: { skill: 'thievery', against: 'stealth' } };
    const { lines } = duel(thief, { stats: { beta: 3 }, load: 15 }, { surprise }, [12, 2, 7]);
    expect(lines.join()).toContain('DC 5 = 4 + (4 - 3),');
  });
});

describe('a custom skill list', () => {
  const skill_list = {
    alpha: { name: 'body', skills: ['brawl', 'grit'] },
    beta: { name: 'reflex', skills: ['guns', 'drive'] },
    gamma: { name: 'mind', skills: ['hacking', 'lore'] },
    specialisations: { guns: ['pistol', 'rifle'], lore: ['history'] },
    trained_only: ['hacking', 'guns'],
    roles: { melee: 'brawl', ranged: 'guns', endurance: 'grit' },
  };
  const runner = { stats: { body: 1, reflex: 3, mind: 2 }, skills: { brawl: 2, rifle: 2, history: 1 } };
  const customCheck = (check, rolls, ann = runner, list = {}) =>
    narrateCheck(ann, { difficulty: 0, ...check }, rolls, { skill_list: { ...skill_list, ...list } });

  it('renames the stats, and its roles apply to fists and the bestiary', () => {
    const { narrateTurn } = duel(runner, GUARD, { skill_list });
    expect(narrateTurn(MISS)).toContain('with fists: DC 3 = 3 + (3 - DEF 3),');
    expect(narrateTurn(MISS)).toContain('with sword: DC 9');
    expect(load(arseScenario(versusGuard(runner, { skill_list })).replace('bob: 1', 'ogre: 1')).matchups).toHaveLength(
      1,
    );
  });

  it("keeps a specialisation in its parent's tree, with ranks of its own", () => {
    expect(customCheck({ skill: 'history' }, [7])).toContain('DC 3 = 3,');
    expect(customCheck({ skill: 'lore' }, [7])).toContain('DC 0 = 2 - 2 untrained');
  });

  it('rolls a weapon with the specialisation of its name, at range if the parent is ranged', () => {
    const { narrateTurn } = duel({ ...runner, weapons: { rifle: 4 } }, GUARD, { skill_list, distance: 30 });
    expect(narrateTurn(MISS)).toContain('with rifle at 30 m: DC 7 = 5');
  });

  it('bars untrained use of a trained-only skill and its specialisations, and warns about such a weapon', () => {
    expect(customCheck({ skill: 'hacking' }, [])).toContain('not allowed untrained');
    const ann = { ...runner, weapons: { pistol: 40 } };
    expect(duel(ann, GUARD, { skill_list }).narrateTurn(MISS)).toContain('with fists');
    expect(load(arseScenario(versusGuard(ann, { skill_list }))).warnings.join()).toContain(
      'pistol cannot be used untrained',
    );
  });

  it('applies load to the stand-ins for the default skills, or to the skills listed in burdened', () => {
    const laden = { ...runner, load: 10 };
    expect(customCheck({ skill: 'grit' }, [7], laden)).toContain('- 1 load');
    expect(customCheck({ skill: 'grit' }, [7], laden, { burdened: ['drive'] })).not.toContain('load');
    expect(customCheck({ skill: 'drive' }, [7], laden, { burdened: ['drive'] })).toContain('- 1 load');
  });

  it.each([
    [{ roles: {} }, 'skill_list.roles.melee'],
    [{ roles: { melee: 'brawl', rangd: 'guns' } }, 'Did you mean "ranged"?'],
    [{ trained_only: ['haking'] }, 'Did you mean "hacking"?'],
    [{ specialisations: { guns: ['rifle', 'grit'], lore: ['history'] } }, 'listed twice'],
    [{ beta: { name: 'body', skills: ['guns'] } }, 'two stats have the same name'],
  ])('is refused with %j', (change, message) => {
    expect(errorFor(runner, { skill_list: { ...skill_list, ...change } })).toContain(message);
  });
});

describe('skill points', () => {
  it('buy a stat from 0 to 6 for 42, a skill for 21, and 3 HP for 1', () => {
    expect(costOf({ stats: [6], skills: [], bonusHp: 0 })).toBe(42);
    expect(costOf({ stats: [], skills: [6], bonusHp: 0 })).toBe(21);
    expect(costOf({ stats: [2, 1], skills: [3], bonusHp: 6 })).toBe(6 + 2 + 6 + 2);
  });

  it('must fit a declared budget', () => {
    const full = { budget: 24, stats: { alpha: 3, beta: 2 }, skills: { melee: 3 } };
    expect(sheetOf(full).hp).toBe(18);
    expect(errorFor({ ...full, skills: { melee: 3, ride: 1 } })).toContain('costs 25 SP, over its budget of 24');
  });

  it('buy neither rank 4 nor HP at creation, but do beyond the first 24', () => {
    const expert = { stats: { alpha: 1 }, skills: { melee: 4 } };
    expect(errorFor({ ...expert, budget: 24 })).toContain('needs a budget of 28');
    expect(errorFor({ ...UNARMED, bonus_hp: 3, budget: 24 })).toContain('HP cannot be bought');
    expect(sheetOf({ ...expert, bonus_hp: 3, budget: 29 }).hp).toBe(9);
  });

  it('cannot be planned past rank 6', () => {
    expect(errorFor({ ...UNARMED, plan: Array(4).fill('melee') })).toContain('above rank 6');
  });
});
