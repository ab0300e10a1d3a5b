import { describe, expect, test } from 'vitest';
import { bestBuilds } from '../../src/analysis/skills/best-builds.js';
import { findSubjects } from '../../src/analysis/skills/find-subjects.js';
import { verdictOn, weigh } from '../../src/analysis/skills/worth.js';
import { renderFiles } from '../../src/report/formats/files.js';
import { toTerminal } from '../../src/report/formats/terminal.js';
import { skillsReport } from '../../src/report/skills/skills.js';
import { override } from '../../src/scenario/overrides.js';
import { load, localPool, measure } from '../support/scenarios.js';

const subjectOf = (yaml, name = 'hero', metric) => findSubjects([load(yaml)], name, metric).subjects[0];

async function weighed(...given) {
  const subject = subjectOf(...given);
  const worth = await weigh(localPool, subject);
  return { subject, worth, of: (name) => worth.traits.find(({ trait }) => trait.name === name) };
}

const duel = (hero, more = '') => `
runs: 1000
system: arse
creatures:
  hero: { arse: { stats: { alpha: 2, beta: 2 }, skills: { melee: 2 }, ${hero} } }
  brute: { arse: { stats: { alpha: 2 }, skills: { melee: 2 }, weapons: { club: 1d6 } } }
sides: { party: { members: { hero: 1 } }, foes: { members: { brute: 1 } } }
${more}`;
const SWORD = 'weapons: { sword: 1d6 }';

/** By skill: its stat, and the score for passing a Moderate check of it. */
const PRIZES = { melee: [0, 9], ride: [0, 2], stealth: [1, 12], bluff: [1, 5], heal: [2, 7], empathy: [2, 3] };
const gauntlet = (runs) => `
runs: ${runs}
system: arse
creatures: { hero: { arse: { stats: { alpha: 2 } } } }
sides: { party: { members: { hero: 1 } } }
steps:
  - { name: idle, check: { skill: thievery, difficulty: easy } }
${Object.entries(PRIZES)
  .map(
    ([skill, [, score]]) =>
      `  - { name: ${skill}, check: { skill: ${skill}, difficulty: moderate }, on_success: [{ score: ${score} }] }`,
  )
  .join('\n')}`;

/** The chance of 2d6 at most a DC, with double 1 and double 6 as the book has them. */
const chance = (dc) => [1, 1, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35][Math.min(11, Math.max(0, dc))] / 36;
const trueScore = (stats, skills) =>
  Object.values(PRIZES).reduce(
    (sum, [stat, score], at) => sum + score * chance(stats[stat] + (skills[at] || -2) + 2),
    0,
  );

describe('what a rank is worth', () => {
  test('is the gain that the rules give, over its price', async () => {
    const { of } = await weighed(gauntlet(4000), 'hero', 'score_mean');
    const melee = of('melee').rungs;
    expect(melee.map(({ price }) => price)).toEqual([undefined, 1, 2, 3, 4, 5, 6]);
    for (const { rank, worth, rolls } of melee.slice(1)) {
      const truth = (9 * (chance(4 + rank) - chance(rank === 1 ? 2 : 3 + rank))) / rank;
      expect(Math.abs(worth.value - truth)).toBeLessThan(worth.high - worth.low);
      expect(rolls.value).toBe(1);
    }
    expect(of('melee').overall.value).toBeCloseTo((melee[6].level.value - melee[0].level.value) / 21, 12);
  });

  test('tells never rolled from weak, and counts what matters in each tree', async () => {
    const { of, worth } = await weighed(gauntlet(1000), 'hero', 'score_mean');
    expect(['ride', 'thievery', 'knowledge'].map((name) => of(name).verdict)).toEqual([
      'matters',
      'weak',
      'never rolled',
    ]);
    expect(worth.trees.map(({ mattering }) => mattering)).toEqual([
      ['melee', 'ride'],
      ['stealth', 'bluff'],
      ['heal', 'empathy'],
    ]);
    expect(worth.giant).toBeUndefined();
  });

  test('names a skill that dwarfs the rest', async () => {
    const { worth } = await weighed(gauntlet(1000).replace('score: 7', 'score: 70'), 'hero', 'score_mean');
    expect(worth.giant).toEqual({ name: 'heal', runnerUp: 'stealth' });
  });

  test('does not call weak what too few runs cannot show', () => {
    const verdict = (low, high, beyondNoise) => verdictOn({ value: (low + high) / 2, low, high, beyondNoise }, 1, 0.01);
    expect(verdict(-0.03, 0.04, false)).toBe('within noise');
    expect(verdict(-0.003, 0.004, false)).toBe('weak');
    expect(verdict(0.002, 0.004, true)).toBe('weak');
    expect(verdict(-0.04, -0.02, true)).toBe('harmful');
  });

  test('does not call a tree thin without saying what is undecided', async () => {
    const { subject, worth } = await weighed(gauntlet(2), 'hero', 'score_mean');
    expect(toTerminal(skillsReport([{ subject, worth }], []).answer, false)).toMatch(
      /has \d of 6 \(and \d within noise\)/,
    );
  });

  test('gives at each rank just what the file gives with that rank written in', async () => {
    const yaml = duel(SWORD).replace('hero: 1', 'hero: { start_hp: 75% }');
    const { of } = await weighed(yaml);
    const written = (path, value) =>
      measure(load(yaml, { overrides: [override(`creatures.hero.arse.${path}`, value)] }).cases[0], 1000)[
        'party.win_rate'
      ];
    expect(of('melee').rungs[4].level.value).toBe(written('skills.melee', '4'));
    expect(of('strength (ALPHA)').rungs[3].level.value).toBe(written('stats.alpha', '3'));
    expect(of('+3 HP').rungs[1].level.value).toBe(written('bonus_hp', '3'));
  });

  test('changes neither a foe of the same kind nor a creature that extends it', async () => {
    for (const foe of ['hero: 1', 'twin: 1']) {
      const yaml = duel(SWORD).replace('brute: 1', foe).replace('  brute:', '  twin: { extends: hero }\n  brute:');
      expect((await weighed(yaml)).of('melee').rungs[6].level.value).toBeGreaterThan(0.85);
    }
  });

  test('finds a use for a weapon skill in the armoury', async () => {
    const bare = await weighed(duel(SWORD));
    const stocked = await weighed(duel('armoury: { sword: 1d6, bow: { damage: 1d6, skill: ranged } }'));
    expect([bare, stocked].map(({ of }) => of('ranged').verdict)).toEqual(['never rolled', 'matters']);
    expect(stocked.of('ranged').rungs.map(({ rolls }) => rolls.value > 1)).toEqual([
      false,
      false,
      expect.anything(),
      true,
      true,
      true,
      true,
    ]);
  });

  test('is the same for a weapon skill, whichever other one the character was written with', async () => {
    const guns =
      'armoury: { pistol: { damage: 1d6, skill: ranged }, rifle: { damage: 2d6, skill: stealth, range: 99 } }';
    const [pistolier, novice] = await Promise.all(
      ['ranged: 3', 'ranged: 0'].map((skill) => weighed(duel(guns).replace('melee: 2', skill))),
    );
    expect(pistolier.of('stealth').overall.value).toBe(novice.of('stealth').overall.value);
    expect(pistolier.of('stealth').overall.value).toBeGreaterThan(pistolier.of('ranged').overall.value);
    // Its next rank is still bought beside the ranks that it has.
    expect(pistolier.of('stealth').rungs[0].level.value).toBe(pistolier.worth.asWritten.value);
  });

  test('does not average a metric that is good for the character in one file and bad in another', () => {
    const swapped = duel(SWORD, 'name: Turncoat').replace(
      /sides:.*/,
      'sides: { party: { members: brute }, foes: { members: hero } }',
    );
    const both = [load(duel(SWORD)), load(swapped)];
    expect(() => findSubjects(both, 'hero', 'party.wipe_rate')).toThrow(
      'good for "hero" in Turncoat (base) and bad in',
    );
    const [own] = findSubjects(both, 'hero', 'wipe_rate').subjects;
    expect(own.roles.map(({ metric }) => metric.name)).toEqual(['party.wipe_rate', 'foes.wipe_rate']);
    expect(own.direction).toBe(-1);
  });

  test('knows which way a metric is better, from either side', async () => {
    const direction = (name, metric) => subjectOf(duel(SWORD), name, metric).direction;
    expect(direction('hero', 'party.hero.death_rate')).toBe(-1);
    expect(direction('hero', 'foes.wipe_rate')).toBe(1);
    expect(direction('brute', 'party.win_rate')).toBe(-1);
    expect(subjectOf(duel(SWORD), 'brute').metric.name).toBe('foes.win_rate');
    const { of } = await weighed(duel(SWORD), 'hero', 'party.wipe_rate');
    expect([of('melee').verdict, Math.sign(of('melee').overall.value)]).toEqual(['matters', -1]);
  });

  test('averages matchups with equal weight, and counts rolls for each of several', async () => {
    const yaml = duel(
      SWORD,
      'variants: { mob: { set: { sides.party.members.hero: 3, sides.foes.members.brute: 4 } } }',
    );
    const { worth, of } = await weighed(yaml, 'hero', 'hp_lost_share');
    const [one, other] = worth.byCase.map(({ asWritten }) => asWritten.value);
    expect(worth.asWritten.value).toBeCloseTo((one + other) / 2, 12);
    const rounds = load(yaml).cases.map((played) => measure(played, 1000)['fight.rounds_mean']);
    expect(of('melee').rungs[2].rolls.value).toBeLessThan((rounds[0] + rounds[1]) / 2);
  });

  test('under S.M.A.R.T. is net of what a point takes from the rest', async () => {
    const { of } = await weighed(`
runs: 1000
creatures: { hero: { smart: { points: { skill: 3, resilience: 3 }, advances: 3 } } }
sides: { party: { members: { hero: 1 } }, foes: { members: { ogre: 1 } } }
system: smart`);
    const trickery = of('TRICKERY');
    expect(trickery.verdict).toBe('never rolled');
    expect(trickery.rungs.slice(1, 4).map(({ worth }) => Math.sign(worth.value))).toEqual([0, 0, -1]);
  });

  test('refuses what cannot be weighed, and says why', () => {
    expect(() => subjectOf(duel(SWORD), 'herp')).toThrow('Did you mean "hero"?');
    const pair = load(duel(SWORD).replace('hero: 1', 'hero: 1, brute: 1'));
    expect(() => findSubjects([pair])).toThrow('--character. Choose from: hero, brute.');
    const trained = duel(SWORD, 'variants: { trained: { set: { creatures.hero.arse.skills.melee: 3 } } }');
    expect(() => subjectOf(trained)).toThrow('cannot be averaged');
  });
});

describe('the best builds', () => {
  /** The true score of every legal build, best first, by nested counting that shares no code with the search. */
  function enumerate(budget) {
    const scores = [];
    for (let code = 0; code < 4 ** 9; code++) {
      const ranks = Array.from({ length: 9 }, (_, at) => (code >> (2 * at)) & 3);
      const cost = ranks.reduce((sum, rank, at) => sum + ((at < 3 ? 2 : 1) * rank * (rank + 1)) / 2, 0);
      if (cost <= budget && code & 63) scores.push(trueScore(ranks.slice(0, 3), ranks.slice(3)));
    }
    return scores.sort((a, b) => b - a);
  }

  async function searched(budget) {
    const { subject, worth } = await weighed(gauntlet(3000), 'hero', 'score_mean');
    const best = await bestBuilds(localPool, subject, worth, budget);
    const place = (name) => subject.builds.traits.findIndex((trait) => trait.name === name);
    const truths = best.builds.map(({ ranks }) =>
      trueScore(
        ranks,
        Object.keys(PRIZES).map((name) => ranks[place(name)]),
      ),
    );
    return { subject, best, truths, all: enumerate(budget) };
  }

  test('on a small budget are the best of a full enumeration', { tags: 'long' }, async () => {
    const { best, truths, all } = await searched(5);
    expect([best.isExhaustive, best.tried]).toEqual([true, all.length]);
    expect(truths[0]).toBe(all[0]);
    expect(Math.min(...truths)).toBeGreaterThan(all[9] - 0.2);
  });

  test('are found by breeding too, having tried a fraction of them', { tags: 'long' }, async () => {
    const { subject, best, truths, all } = await searched(16);
    expect(best.isExhaustive).toBe(false);
    expect(best.tried).toBeLessThan(all.length / 4);
    expect(Math.max(...truths)).toBe(all[0]);
    expect(Math.min(...truths)).toBeGreaterThan(all[9] - 0.3);
    expect(new Set(best.builds.map(({ ranks }) => ranks.join())).size).toBe(10);
    expect(best.builds.every(({ ranks, cost }) => cost <= 16 && subject.builds.isLegal(ranks, 16))).toBe(true);
    expect(best.inert.map(({ name }) => name)).toEqual(['thievery']);
  });

  test('are reported on fights that the search never played', async () => {
    const { subject, worth } = await weighed(duel(SWORD));
    const firsts = [];
    const pool = {
      map: (items, work) => localPool.map(items, work),
      extend: (tallies, runs) => localPool.extend(tallies, runs),
      simulate(source, runs, options) {
        firsts.push([options.first, runs]);
        return localPool.simulate(source, runs, options);
      },
    };
    const best = await bestBuilds(pool, subject, worth, 24);
    expect(firsts.slice(-11)).toEqual(new Array(11).fill([1, 1000]));
    expect(firsts.slice(0, -11).every(([first]) => first > 1000)).toBe(true);
    // Nothing is spent on stats that do nothing.
    expect(best.builds[0]).toMatchObject({
      cost: 18,
      description: expect.stringContaining('strength 3, agility 0, intelligence 0'),
    });
  });

  test('include a skill that only a specialist would roll', async () => {
    const { subject, worth, of } = await weighed(`
runs: 200
system: arse
creatures:
  hero: { arse: { stats: { alpha: 2 } } }
  sage: { arse: { stats: { gamma: 4 }, skills: { heal: 4 } } }
sides: { party: { members: { hero: 1, sage: 1 } } }
steps: [{ name: cure, check: { skill: heal, difficulty: hard, who: best }, on_failure: [{ lose: true }] }]`);
    expect(of('heal').verdict).toBe('never rolled');
    expect((await bestBuilds(localPool, subject, worth, 4)).searched.map(({ trait }) => trait.name)).toContain('heal');
  });

  test('need a budget that buys some HP', async () => {
    const { subject, worth } = await weighed(duel(SWORD));
    await expect(bestBuilds(localPool, subject, worth, 1)).rejects.toThrow('--budget: 1 SP cannot buy');
  });
});

test('the report says it in words, tables and charts', async () => {
  const { subject, worth } = await weighed(duel(SWORD));
  const report = skillsReport([{ subject, worth, best: await bestBuilds(localPool, subject, worth, 24) }], []);
  const text = toTerminal(report.answer, false);
  expect(text).toContain('melee dwarfs the rest');
  expect(text).toContain('strength (ALPHA) has 1 of 6');
  expect(text).toContain('The best build for hero with 24 SP has strength (ALPHA) 3, melee 3');
  const plain = skillsReport([{ subject, worth }], []);
  for (const { answer } of [report, plain]) expect(answer.filter((block) => 'headline' in block)).toEqual([answer[0]]);
  expect([report, plain].map(({ charts }) => charts[0].name)).toEqual(['builds_arse', 'skills_arse']);
  const files = await renderFiles(report, ['csv', 'svg'], '');
  expect([...files.keys()]).toEqual([
    ...['skills', 'skill_ranks', 'builds', 'build_ranks'].map((name) => `${name}.csv`),
    ...['builds', 'skills', 'skill_ranks'].map((name) => `${name}_arse.svg`),
  ]);
  expect(files.get('skills.csv')).toContain(
    'test,base,arse,hero,ride,skill,strength (ALPHA),0,never rolled,party.win_rate,,,,,1000',
  );
  for (const name of ['skills', 'skill_ranks', 'builds']) expect(files.get(`${name}_arse.svg`)).toContain('>melee<');
});
