import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Outcome } from '../../../src/engine/fight.js';
import { skillCell } from '../../../src/engine/state/counters.js';
import { replay } from '../../../src/simulate/game/replay.js';
import { countersStart, Sum } from '../../../src/simulate/tally/sum-layout.js';
import { load, measure, tally } from '../../support/scenarios.js';
import { pick, scriptedGame } from '../../support/scripted.js';

const CREATURES = `
rules: { smart: { turn_order: listed } }
creatures:
  ann:
    arse:
      stats: { alpha: 3 }
      skills: { melee: 3, strength: 1 }
      weapons: { sword: 6, knife: 5 }
      plan: [melee, hp, alpha]
    smart: { stats: 3 0 0 3 1, plan: [resilience] }
  cat:
    arse: { stats: { gamma: 2 }, skills: { knowledge: 3 } }
    smart: 1 0 0 2 4
  archer:
    arse: { stats: { beta: 3 }, skills: { ranged: 3 }, weapons: { bow: { damage: 6, skill: ranged, ammo: 1 } } }
  mage:
    arse: { stats: { gamma: 3 }, abilities: { bolt: { uses: 1, targets: { foes: 1 }, effects: [{ damage: 6 }] } } }
    smart: 1 1 0 3 0
    tactics: { cast: always }
  piper:
    arse: { stats: { gamma: 3 }, abilities: { pipe: { effects: [{ summon: { creature: rat, reserve: 1 } }] } } }
    tactics: { actions: [pipe] }
  rat:
    arse: { stats: { alpha: 1 }, skills: { melee: 3 }, weapons: { teeth: { damage: 4, natural: true } } }
    smart: 2 0 0 1 0
`;

/** Plays an adventure with exactly these rolls. Its steps are named s1, s2 and so on. */
function play(system, party, steps, rolls = [], extra = '') {
  const listed = steps.map((step, index) => `  - { name: s${index + 1}, ${step} }`).join('\n');
  const side = party.startsWith('members') ? party : `members: { ${party} }`;
  const yaml = `system: ${system}${CREATURES}${extra}\nsides: { party: { ${side} } }\nsteps:\n${listed}`;
  const result = scriptedGame(yaml, ...rolls);
  return { ...result, narration: result.lines.join('\n'), score: result.sums[Sum.Score] };
}

const RAT = 'fight: { members: { rat: 1 } }';
/** Initiative rolls for the party's member and then the rat. */
const [PARTY_FIRST, PARTY_LAST] = [
  [12, 2],
  [2, 12],
];
const [PASS, FAIL] = [3, 11];
const knowledgeCheck = (rest, who = 'best') => `check: { skill: knowledge, difficulty: easy, who: ${who} }, ${rest}`;
/** Returns a step that needs no roll, and only applies this consequence. */
const stepWith = (consequence) => `rest: { hours: 0, heal: 0 }, on_success: [${consequence}]`;
const trap = (who, damage) => knowledgeCheck(`on_failure: [{ damage: ${damage} }]`, who);

describe('state between steps under ARSE', () => {
  it('carries HP over, while each fight has fresh foes', () => {
    const { hp, outcome, game } = play(
      'arse',
      'ann: 1',
      [RAT, RAT],
      [...PARTY_LAST, PASS, PASS, ...PARTY_LAST, PASS, PASS],
    );
    expect({ hp, outcome, rounds: game.rounds }).toEqual({ hp: [10], outcome: Outcome.FirstWins, rounds: 2 });
  });

  it('carries death over any rest, while a rest may revive someone who is down', () => {
    const after = (damage) => play('arse', 'ann: 1, cat: 1', [trap('cat', damage), 'rest: { hours: 12 }'], [FAIL]);
    expect(after(18).hp).toEqual([18, -6]);
    expect(after(17).narration).toContain('cat heals 8: HP -5 → 3, standing again');
  });

  it('keeps the fallen out of later fights', () => {
    const { narration } = play('arse', 'ann: 1, cat: 1', [trap('cat', 12), RAT], [FAIL, 4, 12, 2, PASS]);
    expect(narration).not.toContain('cat attacks');
  });

  it('leaves the dead out of the order that a replay gives', () => {
    const { narration } = play('arse', 'ann: 1, cat: 1', [trap('cat', 18), RAT], [FAIL, 4, 12, 2, PASS]);
    expect(narration.split('Step 2')[1]).not.toContain('cat');
  });

  it('keeps a weapon broken after any rest or award, but forgets a dropped weapon or a lost action', () => {
    const between = ['rest: { hours: 24 }', 'award: { sp: 4 }'];
    const second = (rolls) => play('arse', 'ann: 1', [RAT, ...between, RAT], rolls).narration.split('Step 4')[1];
    expect(second([...PARTY_FIRST, 12, 1, FAIL, 2, ...PARTY_FIRST, 2])).toContain('ann attacks rat with knife');
    expect(second([...PARTY_FIRST, 12, 6, pick(8), 12, 4, 6, ...PARTY_FIRST, PASS])).toMatch(
      /Round 1\nann attacks rat with sword/,
    );
  });

  it('carries spent ammunition over', () => {
    const { narration } = play(
      'arse',
      'archer: 1',
      [RAT, 'rest: {}', RAT],
      [...PARTY_FIRST, PASS, ...PARTY_FIRST, 2, 3],
    );
    expect(narration.split('Step 3')[1]).toContain('with fists');
  });

  it('carries spent uses over, until a rest of 6 hours', () => {
    const bolts = (hours, rolls) =>
      play(
        'arse',
        'mage: 1',
        [RAT, `rest: { hours: ${hours} }`, RAT],
        [...PARTY_FIRST, ...PARTY_FIRST, ...rolls],
      ).narration.match(/bolt/g);
    expect(bolts(5, [2, 3])).toHaveLength(1);
    expect(bolts(6, [])).toHaveLength(2);
  });

  it('carries a spent summoning reserve over until a rest, but not the summoned creature', () => {
    const second = (hours, rolls) =>
      play(
        'arse',
        'piper: 1',
        ['fight: { members: { rat: { start_hp: 4 } } }', `rest: { hours: ${hours} }`, RAT],
        [12, 6, 2, PASS, ...rolls],
      ).narration.split('Step 3')[1];
    expect(second(0, [12, 6, 2, 2, 3])).not.toContain('rat of piper');
    expect(second(6, [12, 6, 2, 2])).toContain('rat of piper joins');
  });

  it('brings back those who fled from a fight that was won', () => {
    const party = 'ann: 1, cat: { start_hp: 2, tactics: { flee_below: 50% } }';
    const { narration } = play('arse', party, [RAT, knowledgeCheck('')], [4, 12, 2, FAIL, PASS, PASS]);
    expect(narration).toMatch(/cat is gone from the fight[\s\S]*cat checks knowledge/);
  });

  it('is reset from one run to the next', () => {
    const { game, hp } = play('arse', 'ann: 1', [stepWith('{ damage: 5, score: 1 }'), 'award: { sp: 5 }']);
    expect([game.play(), ...game.finalFight.state.hp]).toEqual([Outcome.FirstWins, ...hp]);
  });
});

describe('state between steps under S.M.A.R.T.', () => {
  it('carries RESILIENCE over, which a rest restores in full or by its stated amount, except to the dead', () => {
    const after = (rest) => play('smart', 'ann: 1, cat: 1', [stepWith('{ damage: 3 }, { heal: 1 }'), rest]).hp;
    expect(after('rest: {}')).toEqual([3, -1]);
    expect(after('rest: { heal: 1 }')).toEqual([2, -1]);
    expect(play('smart', 'ann: 1', [RAT, RAT], [6, 1, 1, 6, 1, 1]).hp).toEqual([1]);
  });

  it("carries spent magics over, until a night's rest", () => {
    const casts = (hours) =>
      play('smart', 'mage: 1', [RAT, `rest: { hours: ${hours} }`, RAT], [1, 1]).narration.match(/casts|tries/g);
    expect(casts(1)).toHaveLength(1);
    expect(casts(8)).toHaveLength(2);
  });
});

describe('who rolls', () => {
  const rollers = (who, rolls, party = 'ann: 1, cat: 2', before = []) =>
    play('arse', party, [...before, knowledgeCheck('', who)], rolls).narration.match(/\w+( \d)?(?= checks)/g);

  it('is the best member, every member, or a named member', () => {
    expect(rollers('best', [PASS])).toEqual(['cat 1']);
    expect(rollers('each', [PASS, PASS, PASS])).toEqual(['ann', 'cat 1', 'cat 2']);
    expect(rollers('ann', [PASS])).toEqual(['ann']);
  });

  it('is only ever someone standing', () => {
    const after = (who, rolls) => rollers(who, [FAIL, ...rolls], 'ann: 1, cat: 2', [trap('cat', 12)]).slice(1);
    expect(after('best', [PASS])).toEqual(['cat 2']);
    expect(after('cat', [PASS])).toEqual(['cat 2']);
    expect(after('each', [PASS, PASS])).toEqual(['ann', 'cat 2']);
  });

  it('is nobody if the named member is down: the step fails, and damage meant for the roller hits no one', () => {
    const second = knowledgeCheck('on_failure: [{ damage: 5, score: -1 }, { damage: 1, to: party }]', 'cat');
    const { hp, score } = play('arse', 'ann: 1, cat: 1', [trap('cat', 12), second], [FAIL]);
    expect({ hp, score }).toEqual({ hp: [17, -1], score: -1 });
  });

  it('makes a feat against SKILL and a trick against TRICKERY', () => {
    const scored = (roll, die) =>
      play('smart', 'ann: 1, cat: 1', [`check: { roll: ${roll} }, on_success: [{ score: 1 }]`], [die]).score;
    expect([scored('feat', 3), scored('feat', 4), scored('trick', 4), scored('trick', 5)]).toEqual([1, 0, 1, 0]);
  });
});

describe('consequences', () => {
  const graded = `on_success: [{ score: 1 }], on_critical_success: [{ score: 10 }],
      on_failure: [{ score: -2 }], on_critical_failure: [{ score: -20 }]`;

  it.each([
    [2, 11],
    [PASS, 1],
    [FAIL, -2],
    [12, -22],
  ])('of a roll of %i come to a score of %i, a critical adding to the plain result', (roll, score) => {
    expect(play('arse', 'cat: 1', [knowledgeCheck(graded)], [roll]).score).toBe(score);
  });

  it('apply to each roller separately', () => {
    const step = knowledgeCheck('on_success: [{ score: 1 }], on_failure: [{ damage: 1d6 }]', 'each');
    const { hp, score, narration } = play('arse', 'cat: 3', [step], [PASS, FAIL, PASS, 4]);
    expect({ hp, score }).toEqual({ hp: [12, 8, 12], score: 2 });
    expect(narration).toContain('Damage 1d6 gives 4.');
  });

  it('roll damage and healing separately for each party member, and never heal above full HP', () => {
    const step = knowledgeCheck('on_success: [{ damage: 1d6, to: party }, { heal: 3, to: party }]');
    expect(play('arse', 'ann: 1, cat: 1', [step], [PASS, 2, 6]).hp).toEqual([18, 9]);
  });

  it('give surprise in the next fight only', () => {
    const { narration } = play(
      'arse',
      'ann: 1',
      [stepWith('{ surprise: party }'), RAT, RAT],
      [...PARTY_LAST, PASS, ...PARTY_FIRST, PASS],
    );
    expect(narration.match(/Surprise: everyone in foes/g)).toHaveLength(1);
  });

  it('can skip ahead, even to a step that this system leaves out', () => {
    const rest = [stepWith('{ score: 1 }'), `system: smart, ${stepWith('{ score: 10 }')}`, stepWith('{ score: 100 }')];
    for (const to of ['s3', 's4'])
      expect(play('arse', 'ann: 1', [stepWith(`{ skip_to: ${to} }`), ...rest]).score).toBe(100);
  });
});

describe('an adventure ends unfinished, and plays no further step', () => {
  const PRIZE = stepWith('{ score: 1 }');

  it.each([
    ['on a consequence', 'ann: 1', stepWith('{ lose: true }'), []],
    ['when all are down', 'ann: 1, cat: 1', stepWith('{ damage: 18 }'), []],
    ['when its boss is down', 'members: { ann: 1, cat: 1 }, ends_when_down: [cat]', trap('cat', 12), [FAIL]],
    ['on a lost fight', 'ann: { start_hp: 4 }', `${RAT}, on_success: [{ score: 1 }]`, [...PARTY_LAST, PASS]],
  ])('%s', (_, party, step, rolls) => {
    expect(play('arse', party, [step, PRIZE], rolls)).toMatchObject({ outcome: Outcome.SecondWins, score: 0 });
  });

  it('on a timeout', () => {
    const result = play('arse', 'ann: 1', [RAT, PRIZE], [...PARTY_FIRST, FAIL, FAIL], 'max_rounds: 1');
    expect(result).toMatchObject({ outcome: Outcome.Timeout, score: 0 });
  });
});

describe('an ARSE rest', () => {
  it.each([
    [5.9, 1],
    [6, 7],
    [11, 7],
    [12, 13],
    [48, 18],
  ])('of %d hours heals twice the highest stat for each whole 6', (hours, hp) => {
    expect(play('arse', 'ann: { start_hp: 1 }', [`rest: { hours: ${hours} }`]).hp).toEqual([hp]);
  });
});

describe('awards', () => {
  it('of SP are saved up, and buy the plan in order: melee 4 for 4, HP for 1, ALPHA 4 for 8', () => {
    const after = (...awards) => {
      const steps = [...awards.map((sp) => `award: { sp: ${sp} }`), 'check: { skill: melee, difficulty: hard }'];
      const { narration, hp } = play('arse', 'ann: { start_hp: 10 }', steps, [PASS]);
      return [Number(narration.match(/DC (\d+)/)[1]), hp[0]];
    };
    expect([after(3), after(3, 1), after(12), after(6, 7), after(99)]).toEqual([
      [6, 10],
      [7, 10],
      [7, 13],
      [8, 19],
      [8, 19],
    ]);
  });

  it('of XP are shared by the living, and an advance costs the cube of the highest stat', () => {
    const resilience = (xp, before = []) => play('smart', 'ann: 1, cat: 1', [...before, `award: { xp: ${xp} }`]).hp[0];
    expect([resilience(53), resilience(54)]).toEqual([3, 4]);
    expect(resilience(27, [stepWith('{ damage: 3 }, { heal: 3 }')])).toBe(4);
  });

  it('of XP go whole to each under xp: each', () => {
    const yaml = `system: smart${CREATURES.replace('turn_order: listed', 'xp: each')}
sides: { party: { members: { ann: 2 } } }
steps: [{ name: school, award: { xp: 27 } }]`;
    expect(scriptedGame(yaml).hp).toEqual([4, 4]);
  });
});

describe('the adventures that we ship', () => {
  const shipped = (name) => load(readFileSync(`scenarios/${name}.yaml`, 'utf8'));

  it.each(['sunken-vault', 'barrow-raid'])('%s replays as it ran, and is neither safe nor hopeless', (name) => {
    const { matchups, warnings } = shipped(name);
    const [{ encounter, seed }] = matchups;
    const replays = Array.from({ length: 100 }, (_, index) => replay(encounter, seed, index + 1));
    const finished = replays.filter(({ outcome }) => outcome === Outcome.FirstWins).length / 100;
    expect(finished).toBe(measure(matchups[0], 100)['party.win_rate']);
    const chance = measure(matchups[0], 1000)['party.win_rate'];
    expect(chance).toBeGreaterThan(0.6);
    expect(chance).toBeLessThan(0.95);
    expect(warnings).toEqual([]);
  });

  it("sunken-vault has its hero roll all but two of the example list's skills", () => {
    const [matchup] = shipped('sunken-vault').matchups;
    const [hero] = matchup.encounter.stages[0].party.members;
    const tallies = tally(matchup, 500);
    const unrolled = hero.sheet.skillNames.filter((_, skill) =>
      tallies.blocks(countersStart(matchup.encounter) + skillCell(hero, skill)).every((rolls) => rolls === 0),
    );
    expect(unrolled.length).toBeLessThanOrEqual(2);
  });
});
