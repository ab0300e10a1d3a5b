import { describe, expect, it } from 'vitest';
import { ExhaustiveDice } from '../../../../src/dice/exhaustive.js';
import { createGame } from '../../../../src/simulate/game/create-game.js';
import { StepSum, stepOffset, sumsWidth } from '../../../../src/simulate/tally/sum-layout.js';
import { load, tally } from '../../../support/scenarios.js';
import { scriptedGame } from '../../../support/scripted.js';
import { arseScenario, matchupOf } from '../arena.js';

/** Has 100 HP, and stat + skill of 5 for every hazard: DC 9 when Easy, 7 when Moderate and 5 when Hard. */
const ANN = {
  stats: { alpha: 3, beta: 3, gamma: 3 },
  skills: { athletics: 2, acrobatics: 2, endurance: 2, perception: 2 },
  hp: 100,
};
const PASS_CHANCE = { 3: 3 / 36, 5: 10 / 36, 7: 21 / 36, 9: 30 / 36 };
const STATIC = { damage: 'static' };
const PASSED = stepOffset(0) + StepSum.Passed;

const hazardScenario = (hazard, { rules = {}, others = {}, ...ann } = {}) => ({
  party: { ann: { ...ANN, ...ann }, ...others },
  steps: [{ name: 'hazard', ...hazard }],
  rules,
});

function play(hazard, rolls, changes = {}) {
  const { lines, hp, sums } = scriptedGame(arseScenario(hazardScenario(hazard, changes)), ...rolls);
  const log = lines.join('\n');
  const dcs = [...log.matchAll(/DC (-?\d+)/g)].map((match) => Number(match[1]));
  return { log, dcs, hp: hp[0], passed: sums[PASSED] === 1 };
}

/** Returns the pass probability and mean damage, by enumerating every sequence of rolls. */
function exactOdds(hazard, changes = {}) {
  const { encounter } = matchupOf(hazardScenario(hazard, changes));
  const dice = new ExhaustiveDice();
  const sums = new Float64Array(sumsWidth(encounter));
  const game = createGame(encounter, { dice, sums });
  const odds = { pass: 0, damage: 0 };
  do {
    sums.fill(0);
    game.play();
    odds.pass += dice.probability * sums[PASSED];
    odds.damage += dice.probability * (game.finalFight.state.combatants[0].maxHp - game.finalFight.state.hp[0]);
  } while (dice.advance());
  return odds;
}

const oddsNear = (pass, damage) => ({ pass: expect.closeTo(pass, 10), damage: expect.closeTo(damage, 10) });

/** Checks the sampled pass rate to within 4.5 standard errors, for hazards with too many rolls to enumerate. */
function expectPassRate(hazard, changes, chance) {
  const runs = 40_000;
  const passes = tally(matchupOf(hazardScenario(hazard, changes)), runs).blocks(PASSED);
  const rate = passes.reduce((sum, count) => sum + count, 0) / runs;
  expect(Math.abs(rate - chance)).toBeLessThan(4.5 * Math.sqrt((chance * (1 - chance)) / runs));
}

describe('overburdened characters', () => {
  // Strength 3 + 2 + Moderate - 2 for the load is DC 5, and so is a Moderate check of athletics.
  const overburdened = { load: 200, skills: { ...ANN.skills, strength: 2 } };

  it('must pass a strength check before each check to jump', () => {
    const gap = { jump: { metres: 3 } };
    expect(exactOdds(gap, overburdened).pass).toBeCloseTo(PASS_CHANCE[5] ** 2, 10);
  });

  it('make no progress on a failed strength check, and do not fall', () => {
    const { log, passed } = play({ climb: { metres: 4, difficulty: 'moderate' } }, [12, 5, 5], overburdened);
    expect(log.match(/checks \w+|falls/g)).toEqual(['checks strength', 'checks strength', 'checks athletics']);
    expect(passed).toBe(true);
  });

  it('go under water on a failed strength check', () => {
    const { log } = play({ swim: { metres: 30 } }, [6, 5, 5, 5], overburdened);
    expect(log.match(/(?<=checks )\w+/g)).toEqual(['strength', 'endurance', 'strength', 'athletics']);
  });

  it('have the strength check counted when the best character is chosen', () => {
    const others = { bob: { stats: { alpha: 2 }, skills: { athletics: 1 } } };
    const { log } = play({ jump: { metres: 2, who: 'best' } }, [5], {
      ...overburdened,
      skills: { athletics: 6 },
      others,
    });
    expect(log).toContain('bob checks athletics');
  });
});

it.each([
  [{ jump: { metres: 2 } }, 'lift'],
  [{ no_air: { rounds: 1, in: 'smoke' } }, 'lift'],
  [{ fall: { metres: 6, handholds: true } }, 'sneak'],
  [{ detect: { difficulty: 'hard' } }, 'lore'],
])('%j uses the best skill of the same tree when the skill list lacks its skill', (hazard, skill) => {
  const skill_list = {
    alpha: { skills: ['brawl', 'lift'] },
    beta: { skills: ['guns', 'sneak'] },
    gamma: { skills: ['medic', 'lore'] },
    roles: { melee: 'brawl', ranged: 'guns', heal: 'medic' },
  };
  const yaml = arseScenario({ ...hazardScenario(hazard, { skills: { lift: 3, sneak: 3, lore: 3 } }), skill_list });
  expect(scriptedGame(yaml, 4).lines.join()).toContain(`checks ${skill}`);
  expect(load(yaml).warnings.join()).toContain('its best of');
});

describe('climbing', () => {
  const climb = { metres: 13, difficulty: 'moderate' };

  it('takes a pass for each SPD metres; a failure only makes no progress', () => {
    expect(play({ climb }, [7, 8, 7, 7])).toMatchObject({ passed: true, hp: 100, dcs: [7, 7, 7, 7] });
    expect(play({ climb }, [7, 7], { spd: 7, posture: 'prone' }).passed).toBe(true);
  });

  it('falls from the height reached on a critical failure', () => {
    const { log, ...end } = play({ climb }, [7, 7, 12, 9]);
    expect(log).toMatch(/falls 12 m.\n.*2d6 gives 9/);
    expect(end).toMatchObject({ passed: false, hp: 91 });
  });

  it('uses the better of athletics and acrobatics, or the skill named', () => {
    const nimble = { skills: { acrobatics: 3 } };
    expect(play({ climb }, [12], nimble).log).toContain('acrobatics: DC 8');
    expect(play({ climb: { ...climb, skill: 'athletics' } }, [12], nimble).log).toContain('athletics: DC 3');
  });

  it('is given up by someone with no chance', () => {
    const hopeless = { climb: { metres: 6, difficulty: 'impossible' } };
    expect(play(hopeless, [], { rules: { hopeless: 'fail' } })).toMatchObject({ passed: false, dcs: [] });
    expect(play({ climb }, [], { spd: 0 }).log).toContain('cannot make the climb');
  });

  it('is completed with odds of 10 to 1 on each of three Hard stretches', () => {
    expectPassRate({ climb: { metres: 18, difficulty: 'hard' } }, {}, (10 / 11) ** 3);
  });
});

describe('falling', () => {
  it.each([
    [{ metres: 2, onto: 'spikes' }, {}, 0],
    [{ metres: 2.5 }, {}, 1],
    [{ metres: 11 }, {}, 1],
    [{ metres: 12 }, {}, 2],
    [{ metres: 50 }, {}, 8],
    [{ metres: 6, onto: 'spikes' }, {}, 3],
    [{ metres: 12, onto: 'soft_ground' }, {}, 1],
    [{ metres: 18, onto: 'deep_water' }, {}, 1],
    [{ metres: 6, onto: 'deep_water' }, {}, 0],
    [{ metres: 6 }, { heavy_armour: true }, 2],
    [{ metres: 6 }, { load: 30 }, 2],
    [{ metres: 6 }, { load: 61 }, 3],
  ])('%j with %j is %i dice', (fall, changes, dice) => {
    const { log, hp } = play({ fall }, dice === 0 ? [] : [dice], changes);
    expect([Number(log.match(/(\d+)d6/)?.[1] ?? 0), hp]).toEqual([dice, 100 - dice]);
  });

  it('kills from over 50 m, whatever the HP or the landing', () => {
    expect(play({ fall: { metres: 51, onto: 'deep_water' } }, [], { damage_reduction: 500 }).log).toContain('dead');
  });

  it('is a die less for each acrobatics check passed, one for each 6 m', () => {
    expect(exactOdds({ fall: { metres: 18, handholds: true } })).toEqual(oddsNear(1, 3 * (1 - PASS_CHANCE[7]) * 3.5));
  });

  it('leaves someone with 7 HP standing when 2d6 come to 6 or less', () => {
    expect(exactOdds({ fall: { metres: 12 } }, { hp: 7 })).toEqual(oddsNear(15 / 36, 7));
  });
});

describe('jumping', () => {
  it('is free for 1 m, Easy for 2 m and a step harder for each more; each failure tries a metre less', () => {
    expect(play({ jump: { metres: 1 } }, []).passed).toBe(true);
    const { dcs, log } = play({ jump: { metres: 7 } }, Array(6).fill(11));
    expect(dcs).toEqual([-1, 1, 3, 5, 7, 9]);
    expect(log).toContain('jumps 1 m of 7');
  });

  it('covers the distance of the first pass, and falls if that is short', () => {
    const { log, ...end } = play({ jump: { metres: 4, drop: 8 } }, [6, 7, 4]);
    expect(log).toMatch(/jumps 3 m of 4.\n.*falls 8 m/);
    expect(end).toMatchObject({ passed: false, hp: 96 });
  });

  it('is a step harder from standing', () => {
    expect(play({ jump: { metres: 2, run_up: false } }, [11, 11]).dcs).toEqual([7, 9]);
  });

  it('clears 4 m as often as a Hard check is passed', () => {
    expect(exactOdds({ jump: { metres: 4, drop: 6 } })).toEqual(oddsNear(PASS_CHANCE[5], (1 - PASS_CHANCE[5]) * 3.5));
  });
});

describe('swimming', () => {
  it('takes a check for each 30 m, Moderate in water and Hard in mud or swamp', () => {
    expect(play({ swim: { metres: 31 } }, [5, 5]).dcs).toEqual([7, 7]);
    for (const through of ['mud', 'swamp']) expect(play({ swim: { metres: 30, through } }, [5]).dcs).toEqual([5]);
  });

  it('checks for air after each failure', () => {
    expect(play({ swim: { metres: 30 } }, [8, 7, 8, 8, 4, 7])).toMatchObject({ passed: true, hp: 96 });
  });

  it('gets someone with 1 HP across if a pass comes before two failures in a row', () => {
    const pass = PASS_CHANCE[7];
    expectPassRate({ swim: { metres: 30 } }, { hp: 1 }, pass / (pass + (1 - pass) ** 2));
  });
});

describe('no air', () => {
  it.each([
    ['water', 3.5, 3],
    ['poison_gas', 3.5, 3],
    ['dense_smoke', 2, 2],
    ['smoke', 1, 1],
  ])('in %s costs %d a failure on average, or %i when static', (air, mean, fixed) => {
    const no_air = { rounds: 2, in: air };
    expect(exactOdds({ no_air })).toEqual(oddsNear(1, 2 * (1 - PASS_CHANCE[7]) * mean));
    const hard = { no_air: { ...no_air, difficulty: 'hard' } };
    expect(exactOdds(hard, { rules: STATIC })).toEqual(oddsNear(1, 2 * (1 - PASS_CHANCE[5]) * fixed));
  });

  it('goes on harming someone who is down, with no check, until they die', () => {
    const { log, dcs } = play({ no_air: { rounds: 9, in: 'water' } }, [8], { hp: 3, rules: STATIC });
    expect(dcs).toEqual([7]);
    expect(log).toMatch(/-6, dead.$/);
  });
});

describe('fire', () => {
  const fails = (count) => Array(count).fill(11);
  const burn = (fire, rolls, changes = {}) => play({ fire }, rolls, { rules: STATIC, ...changes });

  it('grows after one round as a flame, then after every three, with its damage and difficulty', () => {
    const { dcs, hp, passed } = burn({ size: 'small_flame', rounds: 8 }, fails(8));
    expect(dcs).toEqual([9, 7, 7, 7, 5, 5, 5, 3]);
    expect({ hp, passed }).toEqual({ hp: 100 - (1 + 3 * 2 + 3 * 3 + 7), passed: false });
  });

  it('spreads 1 m every three rounds', () => {
    expect(burn({ size: 'blaze', distance: 2, rounds: 7 }, fails(7)).hp).toBe(93);
  });

  it('shrinks the same way without fuel', () => {
    const { dcs, passed } = burn({ size: 'large_fire', fuelled: false }, fails(7));
    expect({ dcs, passed }).toEqual({ dcs: [5, 5, 5, 7, 7, 7, 9], passed: true });
  });

  it.each([
    ['blanket', 2],
    ['bucket', 3],
  ])('goes down a size with each pass, and a %s gives +%i', (aid, bonus) => {
    const { dcs, passed } = burn({ size: 'large_fire', with: aid }, [3, 3, 3]);
    expect({ dcs, passed }).toEqual({ dcs: [5 + bonus, 7 + bonus, 9 + bonus], passed: true });
  });

  it('makes dense smoke in a closed space', () => {
    expect(burn({ size: 'small_flame', distance: 5, closed_space: true }, [8, 3]).hp).toBe(98);
  });

  it('goes down one size a round, however many pass', () => {
    const fire = { size: 'small_fire', distance: 9, rounds: 2 };
    const anyOfTwo = (dc) => 1 - (1 - PASS_CHANCE[dc]) ** 2;
    expect(exactOdds({ fire }, { others: { cat: ANN } })).toEqual(oddsNear(anyOfTwo(7) * anyOfTwo(9), 0));
  });
});

describe('dodging and detecting', () => {
  it('dodges with acrobatics, and takes the damage on a failure', () => {
    const dodge = { difficulty: 'very_hard', damage: 'very_high' };
    expect(play({ dodge }, [3]).log).toContain('acrobatics');
    expect(exactOdds({ dodge })).toEqual(oddsNear(PASS_CHANCE[3], (1 - PASS_CHANCE[3]) * 7));
  });

  it("detects with the party's best perception", () => {
    const others = { cat: { stats: { gamma: 4 }, skills: { perception: 3 } } };
    expect(exactOdds({ detect: { difficulty: 'hard' } }, { others })).toEqual(oddsNear(PASS_CHANCE[7], 0));
  });
});

it('warns about a critical consequence that the hazard can never trigger', () => {
  const warnings = (hazard) =>
    load(arseScenario(hazardScenario({ ...hazard, on_critical_failure: [{ score: -1 }] }))).warnings;
  expect(warnings({ swim: { metres: 30 } }).join()).toContain('on_critical_failure never applies');
  expect(warnings({ climb: { metres: 30, difficulty: 'easy' } })).toEqual([]);
});
