import { describe, expect, it } from 'vitest';
import { pick, scriptedGame } from '../../../support/scripted.js';
import { ARCHER, arseScenario, duel, GUARD, MISS, startFight, UNARMED } from '../arena.js';

const armed = (damage) => ({ ...UNARMED, weapons: { sword: damage } });

describe('an attack', () => {
  it("has the book's DC: ALPHA 5 and melee 3 against DEF 8 is 8, and a roll of 8 hits", () => {
    const { narrateTurn, hp } = duel({ ...GUARD, stats: { alpha: 5 } }, { ...GUARD, def: 8 });
    expect(narrateTurn(8, 4)).toContain('ann attacks bob with sword: DC 8 = 8 + (8 - DEF 8), rolls 8: a hit.');
    expect(hp()).toEqual([30, 14]);
  });

  it('misses on a roll above the DC', () => {
    expect(duel(GUARD).narrateTurn(10)).toContain('DC 9 = 6 + (6 - DEF 3), rolls 10: a miss');
  });

  it('adds modifiers once, after the doubling', () => {
    const ann = { stats: { alpha: 4 }, load: 40, weapons: { sword: { damage: 1, to_hit: 2 } } };
    expect(duel(ann).narrateTurn(MISS)).toContain('DC 4 = 4 + (4 - DEF 3) - 2 untrained - 1 load + 2 weapon,');
  });

  it('doubles the -2 under untrained: doubled', () => {
    const { narrateTurn } = duel({ stats: { alpha: 5 } }, GUARD, { rules: { untrained: 'doubled' } });
    expect(narrateTurn(MISS)).toContain('DC 3 = 3 + (3 - DEF 3),');
  });

  it('doubles all damage on double 1, at any DC', () => {
    const { turn, hp } = duel(armed('high'), { ...GUARD, def: 50 });
    turn(2, 7);
    expect(hp()[1]).toBe(18 - 14);
  });

  it('makes no roll at DC 1 under hopeless: fail, but does at DC 2', () => {
    const rules = { hopeless: 'fail' };
    expect(duel(GUARD, { ...GUARD, def: 11 }, { rules }).narrateTurn()).toMatch(/DC 1 .*may not roll: a miss/);
    expect(duel(GUARD, { ...GUARD, def: 10 }, { rules }).narrateTurn(2, 1)).toContain('a critical hit');
  });

  it('misses on double 6 at any DC, with no further effect under critical_misses: false', () => {
    const { narrateTurn, hp } = duel(GUARD, { ...GUARD, def: 0 }, { rules: { critical_misses: false } });
    expect(narrateTurn(12)).toContain('DC 12');
    expect(hp()).toEqual([18, 18]);
  });

  it("picks a new target for each of a weapon's attacks", () => {
    const ann = { ...UNARMED, weapons: { claws: { damage: 18, natural: true, attacks: 2 } } };
    const { turn, hp } = startFight({ party: { ann }, foes: { bob: GUARD, cat: GUARD } });
    turn(5, 5);
    expect(hp()).toEqual([18, 0, 0]);
  });
});

describe('damage', () => {
  it.each([
    ['low', '1d3', 2],
    ['small_item', '1d3', 2],
    ['moderate', '1d6', 3],
    ['medium_item', '1d6', 3],
    ['fairly_heavy_item', '1d6+1', 4],
    ['high', '1d6+3', 5],
    ['heavy_item', '1d6+3', 5],
    ['very_high', '2d6', 7],
    ['d6 + 3', '1d6+3', 5],
    ['1d8', '1d8', 4],
    ['3d6', '3d6', 10],
  ])('%s is %s, or %i when static', (input, dice, fixed) => {
    const ann = { ...UNARMED, weapons: { sword: { damage: input, to_hit: 1 } } };
    expect(duel(ann).narrateTurn(5, fixed)).toContain(`Damage ${dice} gives`);
    const { turn, hp } = duel(ann, GUARD, { rules: { damage: 'static' } });
    turn(5);
    expect(hp()[1]).toBe(18 - fixed);
  });

  it('is never below 0', () => {
    const { turn, hp } = duel(armed('1d20-5'));
    turn(5, -4);
    expect(hp()[1]).toBe(18);
  });

  it('is 1d3 plus fist_bonus for fists, which use melee', () => {
    expect(duel(UNARMED).narrateTurn(9, 3)).toMatch(/with fists: DC 9.*\n.*1d3 gives 3/);
    expect(duel({ ...UNARMED, fist_bonus: 2 }).narrateTurn(9, 5)).toContain('1d3+2 gives 5');
    expect(duel({ ...UNARMED, fist_bonus: 1 }, GUARD, { rules: { damage: 'static' } }).narrateTurn(9)).toContain(
      'takes 3',
    );
  });

  it('is untrained with an improvised weapon, unless that names a skill', () => {
    const wielding = (chair) => ({ stats: { alpha: 5, beta: 4 }, skills: { melee: 1 }, weapons: { chair } });
    const chair = { damage: 20, improvised: true };
    expect(duel(wielding(chair)).narrateTurn(MISS)).toContain('chair: DC 5 = 5 + (5 - DEF 3) - 2 untrained');
    expect(duel(wielding({ ...chair, skill: 'melee' })).narrateTurn(MISS)).toContain('chair: DC 9');
    expect(duel(wielding({ ...chair, range: 6 })).narrateTurn(MISS)).toContain(
      'chair: DC 3 = 4 + (4 - DEF 3) - 2 untrained',
    );
  });
});

describe('a critical miss', () => {
  const TWO_WEAPONS = { ...UNARMED, weapons: { knife: 4, sword: 'very_high' } };

  it('1 breaks the weapon for good, and the next best is drawn at once', () => {
    const { narrateTurn } = duel(TWO_WEAPONS);
    expect(narrateTurn(12, 1)).toMatch(/sword breaks.\nann draws knife/);
    narrateTurn(MISS);
    expect(narrateTurn(12, 1)).toContain('knife breaks');
    narrateTurn(MISS);
    expect(narrateTurn(MISS)).toContain('with fists');
  });

  it.each([1, 3])('%i does nothing to fists or a natural weapon', (result) => {
    expect(duel(UNARMED).narrateTurn(12, result)).toContain('nothing that can');
    const { narrateTurn } = duel({ ...UNARMED, weapons: { claws: { damage: 5, natural: true } } });
    narrateTurn(12, result);
    narrateTurn(MISS);
    expect(narrateTurn(MISS)).toMatch(/^ann attacks bob with claws/);
  });

  it('2 gives the target a counter-attack, which does not use up its turn', () => {
    const { narrateTurn, hp } = duel(GUARD);
    expect(narrateTurn(12, 2, 2, 4)).toContain('bob counter-attacks ann with sword');
    expect(hp()).toEqual([10, 18]);
    expect(narrateTurn(MISS)).toContain('bob attacks ann');
  });

  it('2 does nothing on a counter-attack', () => {
    expect(duel(GUARD).narrateTurn(12, 2, 12, 2)).toContain('no counter-attack is possible');
  });

  it('2 does nothing where the target cannot reach', () => {
    expect(duel(ARCHER, GUARD, { distance: 20 }).narrateTurn(12, 2)).toContain('no counter-attack is possible');
    expect(duel(ARCHER, ARCHER, { distance: 20 }).narrateTurn(12, 2, MISS)).toContain(
      'bob counter-attacks ann with bow',
    );
  });

  it('2 is answered with fists by someone whose weapon is on the ground', () => {
    const { narrateTurn } = duel({ ...UNARMED, weapons: { sword: { damage: 9, attacks: 2 } } });
    expect(narrateTurn(12, 2, 12, 3, 12, 2, MISS)).toContain('bob counter-attacks ann with fists');
    expect(narrateTurn(MISS)).toMatch(/^bob picks up sword.\nbob attacks ann with sword/);
  });

  it('3 drops the weapon, which the minor action picks up', () => {
    expect(duel(GUARD).narrateTurn(12, 3)).toMatch(/sword is dropped.\nann picks up sword/);
  });

  it('3 makes the move action pick the weapon up once the minor action is spent', () => {
    const { narrateTurn } = duel(GUARD);
    narrateTurn(12, 6, pick(8));
    narrateTurn(MISS);
    narrateTurn();
    narrateTurn(12, 2, 12, 3);
    expect(narrateTurn(12, 3).match(/ann picks up sword/g)).toHaveLength(2);
  });

  it('4 deals 1d6 to oneself, or 3 when static', () => {
    const rolled = duel(GUARD);
    rolled.turn(12, 4, 6);
    expect(rolled.hp()).toEqual([12, 18]);
    const fixed = duel(GUARD, GUARD, { rules: { damage: 'static' } });
    fixed.turn(12, 4);
    expect(fixed.hp()).toEqual([15, 18]);
  });

  it('4 can lose the fight', () => {
    const party = { ann: { ...GUARD, hp: 3 } };
    const { hp, outcome } = scriptedGame(arseScenario({ party, foes: { bob: GUARD } }), 12, 2, 12, 4, 3);
    expect({ hp, outcome }).toEqual({ hp: [0, 18], outcome: 1 });
  });

  it('5 costs the rest of the turn and the next standard action, and no more', () => {
    const { narrateTurn } = duel({ ...UNARMED, weapons: { sword: { damage: 9, attacks: 2 } } });
    narrateTurn(12, 5);
    narrateTurn(MISS);
    expect(narrateTurn()).toBe('ann has no standard action this turn.');
    narrateTurn(MISS);
    expect(narrateTurn(MISS, MISS)).toContain('ann attacks');
  });

  it('5 leaves the next move action', () => {
    const { narrateTurn } = duel({ ...ARCHER, tactics: { keep_distance: 20 } }, { ...GUARD, spd: 0 }, { distance: 10 });
    expect(narrateTurn(12, 5)).not.toContain('moves');
    narrateTurn();
    expect(narrateTurn()).toContain('ann runs 10 m back');
  });

  it('5 on a counter-attack costs the next standard action, and lost actions do not stack', () => {
    const { narrateTurn } = duel(GUARD);
    narrateTurn(12, 5);
    expect(narrateTurn(12, 2, 12, 5)).toContain('ann loses the next standard action');
    narrateTurn();
    narrateTurn(MISS);
    expect(narrateTurn(MISS)).toContain('ann attacks');
  });

  it('6 picks one of the ten pairs, in table order', () => {
    const pairs = [12, 13, 14, 15, 23, 24, 25, 34, 35, 45];
    pairs.forEach((pair, index) => {
      const rolls = [...String(pair)].flatMap((result) => ({ 2: [MISS], 4: [1] })[result] ?? []);
      const results = [
        ...duel(GUARD)
          .narrateTurn(12, 6, pick(index), ...rolls)
          .matchAll(/table, ([1-5])/g),
      ];
      expect(results.map((match) => match[1]).join('')).toBe(String(pair));
    });
    expect(() => duel(GUARD).narrateTurn(12, 6, pick(10))).toThrow('1 of 10');
  });

  it('6 does not drop a weapon that has just broken', () => {
    expect(duel(GUARD).narrateTurn(12, 6, pick(1))).toMatch(/sword breaks.\n.*nothing that can be dropped.$/);
  });

  it('6 applies the second result even if the first fells the attacker', () => {
    const { turn, hp } = duel({ ...GUARD, hp: 2 });
    turn(12, 6, pick(5), 5, 3, 4);
    expect(hp()[0]).toBe(-5);
  });
});

describe('downed combatants', () => {
  const finisher = (damage) => ({ ...armed(damage), tactics: { finish_downed: true } });
  const start = (damage, rules = {}) =>
    startFight(
      { party: { ann: { ...GUARD, def: 5, hp: 5 }, cat: GUARD }, foes: { bob: finisher(damage) }, rules },
      [4, 2, 12],
    );

  it('skip their turns, have DEF 0, and can be hurt until they die at -6', () => {
    const { narrateTurn } = start(5);
    expect(narrateTurn(5)).toContain('HP 5 → 0, down');
    expect(narrateTurn(MISS)).toMatch(/^cat attacks/);
    expect(narrateTurn(5)).toMatch(/DEF 0.*\n.*\n.*HP 0 → -5, down/);
    narrateTurn(MISS);
    expect(narrateTurn(5)).toContain('dead');
    narrateTurn(MISS);
    expect(narrateTurn(MISS)).toContain('bob attacks cat');
  });

  it('die at exactly -6', () => {
    expect(start(11).narrateTurn(5)).toContain('HP 5 → -6, dead');
  });

  it('have half their DEF, rounded down, under downed: conscious, and still make no counter-attack', () => {
    const { narrateTurn } = start(5, { downed: 'conscious' });
    narrateTurn(5);
    narrateTurn(MISS);
    expect(narrateTurn(12, 2)).toMatch(/DEF 2.*\n.*no counter-attack/);
  });

  it('are left alone unless the tactics say otherwise', () => {
    const { narrateTurn } = startFight({ party: { ann: GUARD, cat: GUARD }, foes: { bob: armed(18) } }, [4, 2, 12]);
    narrateTurn(5);
    narrateTurn(MISS);
    expect(narrateTurn(MISS)).toContain('bob attacks cat');
  });

  it('die at 0 if they are not PCs, unless npc_death or pc says otherwise', () => {
    expect(duel(armed(18)).narrateTurn(5)).toContain('→ 0, dead');
    expect(duel(armed(18), GUARD, { rules: { npc_death: 'as_pc' } }).narrateTurn(5)).toContain('→ 0, down');
    expect(duel(armed(18), GUARD, { side: { pc: true } }).narrateTurn(5)).toContain('→ 0, down');
  });

  it('keep their place in the order, and act again once raised above 0', () => {
    const cat = { ...UNARMED, abilities: { mend: { targets: { fallen: 1 }, effects: [{ heal: 9 }] } } };
    const { narrateTurn } = startFight({ party: { ann: GUARD, cat }, foes: { bob: armed(18) } }, [2, 4, 12]);
    narrateTurn(5);
    expect(narrateTurn()).toContain('standing again');
    expect(narrateTurn(MISS)).toContain('ann attacks');
  });
});
