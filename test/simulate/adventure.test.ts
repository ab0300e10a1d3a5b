import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Outcome } from '../../src/engine/fight.js';
import { skillCell } from '../../src/engine/ledger.js';
import { replay } from '../../src/simulate/replay.js';
import { ledgerStart, Sum } from '../../src/simulate/sums.js';
import { load, measure, tally } from '../support/scenarios.js';
import { pick, scriptedGame } from '../support/scripted.js';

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

/** Plays `steps`, named by their numbers, with exactly these rolls. */
function play(system, party, steps, rolls = [], extra = '') {
  const listed = steps.map((step, at) => `  - { name: s${at + 1}, ${step} }`).join('\n');
  const side = party.startsWith('members') ? party : `members: { ${party} }`;
  const yaml = `system: ${system}${CREATURES}${extra}\nsides: { party: { ${side} } }\nsteps:\n${listed}`;
  const played = scriptedGame(yaml, ...rolls);
  return { ...played, said: played.lines.join('\n'), score: played.sums[Sum.Score] };
}

const RAT = 'fight: { members: { rat: 1 } }';
const [FIRST, LAST] = [
  [12, 2],
  [2, 12],
];
const [PASS, FAIL] = [3, 11];
const lore = (rest, who = 'best') => `check: { skill: knowledge, difficulty: easy, who: ${who} }, ${rest}`;
/** A step with no roll of its own. */
const then = (consequence) => `rest: { hours: 0, heal: 0 }, on_success: [${consequence}]`;
const trap = (who, damage) => lore(`on_failure: [{ damage: ${damage} }]`, who);

describe('what carries from step to step under ARSE', () => {
  it('is HP, while the foes of each fight are fresh', () => {
    const { hp, outcome, game } = play('arse', 'ann: 1', [RAT, RAT], [...LAST, PASS, PASS, ...LAST, PASS, PASS]);
    expect({ hp, outcome, rounds: game.rounds }).toEqual({ hp: [10], outcome: Outcome.FirstWins, rounds: 2 });
  });

  it('is death, which no rest mends, and being down, which a rest may', () => {
    const after = (damage) => play('arse', 'ann: 1, cat: 1', [trap('cat', damage), 'rest: { hours: 12 }'], [FAIL]);
    expect(after(18).hp).toEqual([18, -6]);
    expect(after(17).said).toContain('cat heals 8: HP -5 → 3, standing again');
  });

  it('keeps the fallen out of later fights', () => {
    const { said } = play('arse', 'ann: 1, cat: 1', [trap('cat', 12), RAT], [FAIL, 4, 12, 2, PASS]);
    expect(said).not.toContain('cat attacks');
  });

  it('leaves the dead out of the order that a replay gives', () => {
    const { said } = play('arse', 'ann: 1, cat: 1', [trap('cat', 18), RAT], [FAIL, 4, 12, 2, PASS]);
    expect(said.split('Step 2')[1]).not.toContain('cat');
  });

  it('is a broken weapon, past any rest or award, but not a dropped one or a lost action', () => {
    const between = ['rest: { hours: 24 }', 'award: { sp: 4 }'];
    const second = (rolls) => play('arse', 'ann: 1', [RAT, ...between, RAT], rolls).said.split('Step 4')[1];
    expect(second([...FIRST, 12, 1, FAIL, 2, ...FIRST, 2])).toContain('ann attacks rat with knife');
    expect(second([...FIRST, 12, 6, pick(8), 12, 4, 6, ...FIRST, PASS])).toMatch(/Round 1\nann attacks rat with sword/);
  });

  it('is ammunition spent', () => {
    const { said } = play('arse', 'archer: 1', [RAT, 'rest: {}', RAT], [...FIRST, PASS, ...FIRST, 2, 3]);
    expect(said.split('Step 3')[1]).toContain('with fists');
  });

  it('is uses spent, until a rest of 6 hours', () => {
    const bolts = (hours, rolls) =>
      play('arse', 'mage: 1', [RAT, `rest: { hours: ${hours} }`, RAT], [...FIRST, ...FIRST, ...rolls]).said.match(
        /bolt/g,
      );
    expect(bolts(5, [2, 3])).toHaveLength(1);
    expect(bolts(6, [])).toHaveLength(2);
  });

  it('is a reserve drawn on, until a rest, but not the creature summoned', () => {
    const second = (hours, rolls) =>
      play(
        'arse',
        'piper: 1',
        ['fight: { members: { rat: { start_hp: 4 } } }', `rest: { hours: ${hours} }`, RAT],
        [12, 6, 2, PASS, ...rolls],
      ).said.split('Step 3')[1];
    expect(second(0, [12, 6, 2, 2, 3])).not.toContain('rat of piper');
    expect(second(6, [12, 6, 2, 2])).toContain('rat of piper joins');
  });

  it('brings back those who fled from a fight that was won', () => {
    const party = 'ann: 1, cat: { start_hp: 2, tactics: { flee_below: 50% } }';
    const { said } = play('arse', party, [RAT, lore('')], [4, 12, 2, FAIL, PASS, PASS]);
    expect(said).toMatch(/cat gets away[\s\S]*cat checks knowledge/);
  });

  it('is nothing from one run to the next', () => {
    const { game, hp } = play('arse', 'ann: 1', [then('{ damage: 5, score: 1 }'), 'award: { sp: 5 }']);
    expect([game.play(), ...game.ending.hp]).toEqual([Outcome.FirstWins, ...hp]);
  });
});

describe('what carries under S.M.A.R.T.', () => {
  it('is RESILIENCE, which a rest restores in full or by as much as it says, and not to the dead', () => {
    const after = (rest) => play('smart', 'ann: 1, cat: 1', [then('{ damage: 3 }, { heal: 1 }'), rest]).hp;
    expect(after('rest: {}')).toEqual([3, -1]);
    expect(after('rest: { heal: 1 }')).toEqual([2, -1]);
    expect(play('smart', 'ann: 1', [RAT, RAT], [6, 1, 1, 6, 1, 1]).hp).toEqual([1]);
  });

  it("is magics spent, until a night's rest", () => {
    const casts = (hours) =>
      play('smart', 'mage: 1', [RAT, `rest: { hours: ${hours} }`, RAT], [1, 1]).said.match(/casts|tries/g);
    expect(casts(1)).toHaveLength(1);
    expect(casts(8)).toHaveLength(2);
  });
});

describe('who rolls', () => {
  const rollers = (who, rolls, party = 'ann: 1, cat: 2', before = []) =>
    play('arse', party, [...before, lore('', who)], rolls).said.match(/\w+( \d)?(?= checks)/g);

  it('is the best, each, or one by name', () => {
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

  it('is nobody once the one named is down: the step fails, and harm meant for the roller hits no one', () => {
    const second = lore('on_failure: [{ damage: 5, score: -1 }, { damage: 1, to: party }]', 'cat');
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
    expect(play('arse', 'cat: 1', [lore(graded)], [roll]).score).toBe(score);
  });

  it('follow for each roller', () => {
    const step = lore('on_success: [{ score: 1 }], on_failure: [{ damage: 1d6 }]', 'each');
    const { hp, score, said } = play('arse', 'cat: 3', [step], [PASS, FAIL, PASS, 4]);
    expect({ hp, score }).toEqual({ hp: [12, 8, 12], score: 2 });
    expect(said).toContain('Damage 1d6 gives 4.');
  });

  it('roll harm and healing for each of the party, and heal no further than full', () => {
    const step = lore('on_success: [{ damage: 1d6, to: party }, { heal: 3, to: party }]');
    expect(play('arse', 'ann: 1, cat: 1', [step], [PASS, 2, 6]).hp).toEqual([18, 9]);
  });

  it('give surprise in the next fight only', () => {
    const { said } = play('arse', 'ann: 1', [then('{ surprise: party }'), RAT, RAT], [...LAST, PASS, ...FIRST, PASS]);
    expect(said.match(/Surprise: everyone in foes/g)).toHaveLength(1);
  });

  it('skip steps, also to one that this system leaves out', () => {
    const rest = [then('{ score: 1 }'), `system: smart, ${then('{ score: 10 }')}`, then('{ score: 100 }')];
    for (const to of ['s3', 's4'])
      expect(play('arse', 'ann: 1', [then(`{ skip_to: ${to} }`), ...rest]).score).toBe(100);
  });
});

describe('an adventure ends unfinished, and plays no further step', () => {
  const PRIZE = then('{ score: 1 }');

  it.each([
    ['on a consequence', 'ann: 1', then('{ lose: true }'), []],
    ['when all are down', 'ann: 1, cat: 1', then('{ damage: 18 }'), []],
    ['when its boss is down', 'members: { ann: 1, cat: 1 }, ends_when_down: [cat]', trap('cat', 12), [FAIL]],
    ['on a lost fight', 'ann: { start_hp: 4 }', `${RAT}, on_success: [{ score: 1 }]`, [...LAST, PASS]],
  ])('%s', (_, party, step, rolls) => {
    expect(play('arse', party, [step, PRIZE], rolls)).toMatchObject({ outcome: Outcome.SecondWins, score: 0 });
  });

  it('on a timeout', () => {
    const played = play('arse', 'ann: 1', [RAT, PRIZE], [...FIRST, FAIL, FAIL], 'max_rounds: 1');
    expect(played).toMatchObject({ outcome: Outcome.Timeout, score: 0 });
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
      const { said, hp } = play('arse', 'ann: { start_hp: 10 }', steps, [PASS]);
      return [Number(said.match(/DC (\d+)/)[1]), hp[0]];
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
    expect(resilience(27, [then('{ damage: 3 }, { heal: 3 }')])).toBe(4);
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
    const { cases, warnings } = shipped(name);
    const [{ encounter, seed }] = cases;
    const replays = Array.from({ length: 100 }, (_, at) => replay(encounter, seed, at + 1));
    const finished = replays.filter(({ outcome }) => outcome === Outcome.FirstWins).length / 100;
    expect(finished).toBe(measure(cases[0], 100)['party.win_rate']);
    const chance = measure(cases[0], 1000)['party.win_rate'];
    expect(chance).toBeGreaterThan(0.6);
    expect(chance).toBeLessThan(0.95);
    expect(warnings).toEqual([]);
  });

  it("sunken-vault has its hero roll all but two of the example list's skills", () => {
    const [played] = shipped('sunken-vault').cases;
    const [hero] = played.encounter.tiers[0].party.members;
    const tallies = tally(played, 500);
    const unrolled = hero.sheet.skillNames.filter((_, skill) =>
      tallies.blocks(ledgerStart(played.encounter) + skillCell(hero, skill)).every((rolls) => rolls === 0),
    );
    expect(unrolled.length).toBeLessThanOrEqual(2);
  });
});
