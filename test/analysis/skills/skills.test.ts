import { describe, expect, test } from 'vitest';
import { findBestBuilds } from '../../../src/analysis/skills/best-builds.js';
import { findSubjects } from '../../../src/analysis/skills/find-subjects.js';
import { verdictOnGain } from '../../../src/analysis/skills/gains.js';
import { valueTraits } from '../../../src/analysis/skills/trait-values.js';
import { renderFiles } from '../../../src/report/exporters/render-files.js';
import { skillsReport } from '../../../src/report/skills/skills.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { savedCharts, terminalText, verdictPositions } from '../../support/reports.js';
import { load, localPool, measure } from '../../support/scenarios.js';

const subjectOf = (yaml, name = 'hero', metric) => findSubjects([load(yaml)], name, metric).subjects[0];

async function valued(...args) {
  const subject = subjectOf(...args);
  const valuation = await valueTraits(localPool, subject);
  return { subject, valuation, of: (name) => valuation.traits.find(({ trait }) => trait.name === name) };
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

/** For each skill: the index of its stat, and the score for passing a Moderate check. */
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

/** Returns the probability of rolling at most `dc` on 2d6. Double 1 always passes, and double 6 always fails. */
const passChance = (dc) => [1, 1, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35][Math.min(11, Math.max(0, dc))] / 36;
const trueScore = (stats, skills) =>
  Object.values(PRIZES).reduce(
    (sum, [stat, score], index) => sum + score * passChance(stats[stat] + (skills[index] || -2) + 2),
    0,
  );

describe('the value of a rank', () => {
  test('is the gain that the rules predict, divided by its price', async () => {
    const { of } = await valued(gauntlet(4000), 'hero', 'score_mean');
    const melee = of('melee').byRank;
    expect(melee.map(({ price }) => price)).toEqual([undefined, 1, 2, 3, 4, 5, 6]);
    for (const { rank, worth, rolls } of melee.slice(1)) {
      const truth = (9 * (passChance(4 + rank) - passChance(rank === 1 ? 2 : 3 + rank))) / rank;
      expect(Math.abs(worth.value - truth)).toBeLessThan(worth.high - worth.low);
      expect(rolls.value).toBe(1);
    }
    expect(of('melee').overall.value).toBeCloseTo((melee[6].result.value - melee[0].result.value) / 21, 12);
  });

  test('distinguishes never rolled from weak, and lists the skills that matter in each tree', async () => {
    const { of, valuation } = await valued(gauntlet(1000), 'hero', 'score_mean');
    expect(['ride', 'thievery', 'knowledge'].map((name) => of(name).verdict)).toEqual([
      'matters',
      'weak',
      'never rolled',
    ]);
    expect(valuation.trees.map(({ mattering }) => mattering)).toEqual([
      ['melee', 'ride'],
      ['stealth', 'bluff'],
      ['heal', 'empathy'],
    ]);
    expect(valuation.dominant).toBeUndefined();
  });

  test('names a dominant skill', async () => {
    const { valuation } = await valued(gauntlet(1000).replace('score: 7', 'score: 70'), 'hero', 'score_mean');
    expect(valuation.dominant).toEqual({ name: 'heal', runnerUp: 'stealth' });
  });

  test('is not called weak when there are too few runs to tell', () => {
    const verdict = (low, high, beyondNoise) =>
      verdictOnGain({ value: (low + high) / 2, low, high, beyondNoise }, 1, 0.01);
    expect(verdict(-0.03, 0.04, false)).toBe('within noise');
    expect(verdict(-0.003, 0.004, false)).toBe('weak');
    expect(verdict(0.002, 0.004, true)).toBe('weak');
    expect(verdict(-0.04, -0.02, true)).toBe('harmful');
  });

  test('is reported as undecided in the count for its tree when it is within noise', async () => {
    const { subject, valuation } = await valued(gauntlet(2), 'hero', 'score_mean');
    expect(terminalText(skillsReport([{ subject, valuation }], []))).toMatch(/has \d of 6 \(and \d within noise\)/);
  });

  test('matches, at each rank, a run of the file with that rank written in', async () => {
    const yaml = duel(SWORD).replace('hero: 1', 'hero: { start_hp: 75% }');
    const { of } = await valued(yaml);
    const written = (path, value) =>
      measure(load(yaml, { overrides: [parseOverride(`creatures.hero.arse.${path}`, value)] }).matchups[0], 1000)[
        'party.win_rate'
      ];
    expect(of('melee').byRank[4].result.value).toBe(written('skills.melee', '4'));
    expect(of('strength (ALPHA)').byRank[3].result.value).toBe(written('stats.alpha', '3'));
    expect(of('+3 HP').byRank[1].result.value).toBe(written('bonus_hp', '3'));
  });

  test('changes neither a foe of the same kind nor a creature that extends it', async () => {
    for (const foe of ['hero: 1', 'twin: 1']) {
      const yaml = duel(SWORD).replace('brute: 1', foe).replace('  brute:', '  twin: { extends: hero }\n  brute:');
      expect((await valued(yaml)).of('melee').byRank[6].result.value).toBeGreaterThan(0.85);
    }
  });

  test('finds a use for a weapon skill in the armoury', async () => {
    const bare = await valued(duel(SWORD));
    const stocked = await valued(duel('armoury: { sword: 1d6, bow: { damage: 1d6, skill: ranged } }'));
    expect([bare, stocked].map(({ of }) => of('ranged').verdict)).toEqual(['never rolled', 'matters']);
    expect(stocked.of('ranged').byRank.map(({ rolls }) => rolls.value > 1)).toEqual([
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
      ['ranged: 3', 'ranged: 0'].map((skill) => valued(duel(guns).replace('melee: 2', skill))),
    );
    expect(pistolier.of('stealth').overall.value).toBe(novice.of('stealth').overall.value);
    expect(pistolier.of('stealth').overall.value).toBeGreaterThan(pistolier.of('ranged').overall.value);
    // The results for each rank still keep the character's other weapon skills.
    expect(pistolier.of('stealth').byRank[0].result.value).toBe(pistolier.valuation.asWritten.value);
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
    const { of } = await valued(duel(SWORD), 'hero', 'party.wipe_rate');
    expect([of('melee').verdict, Math.sign(of('melee').overall.value)]).toEqual(['matters', -1]);
  });

  test('averages matchups with equal weight, and counts rolls per copy of the character', async () => {
    const yaml = duel(
      SWORD,
      'variants: { mob: { set: { sides.party.members.hero: 3, sides.foes.members.brute: 4 } } }',
    );
    const { valuation, of } = await valued(yaml, 'hero', 'hp_lost_share');
    const [first, second] = valuation.byMatchup.map(({ asWritten }) => asWritten.value);
    expect(valuation.asWritten.value).toBeCloseTo((first + second) / 2, 12);
    const rounds = load(yaml).matchups.map((matchup) => measure(matchup, 1000)['fight.rounds_mean']);
    expect(of('melee').byRank[2].rolls.value).toBeLessThan((rounds[0] + rounds[1]) / 2);
  });

  test('under S.M.A.R.T. is net of what a point takes from the rest', async () => {
    const { of } = await valued(`
runs: 1000
creatures: { hero: { smart: { points: { skill: 3, resilience: 3 }, advances: 3 } } }
sides: { party: { members: { hero: 1 } }, foes: { members: { ogre: 1 } } }
system: smart`);
    const trickery = of('TRICKERY');
    expect(trickery.verdict).toBe('never rolled');
    expect(trickery.byRank.slice(1, 4).map(({ worth }) => Math.sign(worth.value))).toEqual([0, 0, -1]);
  });

  test('rejects an unknown, ambiguous or inconsistent character, and says why', () => {
    expect(() => subjectOf(duel(SWORD), 'herp')).toThrow('Did you mean "hero"?');
    const pair = load(duel(SWORD).replace('hero: 1', 'hero: 1, brute: 1'));
    expect(() => findSubjects([pair])).toThrow('--character. Choose from: hero, brute.');
    const trained = duel(SWORD, 'variants: { trained: { set: { creatures.hero.arse.skills.melee: 3 } } }');
    expect(() => subjectOf(trained)).toThrow('cannot be averaged');
  });
});

describe('the best builds', () => {
  /** Returns the true score of every legal build, best first. It shares no code with the search. */
  function enumerate(budget) {
    const scores = [];
    for (let code = 0; code < 4 ** 9; code++) {
      const ranks = Array.from({ length: 9 }, (_, index) => (code >> (2 * index)) & 3);
      const cost = ranks.reduce((sum, rank, index) => sum + ((index < 3 ? 2 : 1) * rank * (rank + 1)) / 2, 0);
      if (cost <= budget && code & 63) scores.push(trueScore(ranks.slice(0, 3), ranks.slice(3)));
    }
    return scores.sort((a, b) => b - a);
  }

  async function search(budget) {
    const { subject, valuation } = await valued(gauntlet(3000), 'hero', 'score_mean');
    const best = await findBestBuilds(localPool, subject, valuation, budget);
    const indexOf = (name) => subject.rules.traits.findIndex((trait) => trait.name === name);
    const truths = best.builds.map(({ ranks }) =>
      trueScore(
        ranks,
        Object.keys(PRIZES).map((name) => ranks[indexOf(name)]),
      ),
    );
    return { subject, best, truths, all: enumerate(budget) };
  }

  test('on a small budget are the best of a full enumeration', { tags: 'long' }, async () => {
    const { best, truths, all } = await search(5);
    expect([best.triedAll, best.tried]).toEqual([true, all.length]);
    expect(truths[0]).toBe(all[0]);
    expect(Math.min(...truths)).toBeGreaterThan(all[9] - 0.2);
  });

  test('are also found by the genetic search, which tries only a fraction of them', { tags: 'long' }, async () => {
    const { subject, best, truths, all } = await search(16);
    expect(best.triedAll).toBe(false);
    expect(best.tried).toBeLessThan(all.length / 4);
    expect(Math.max(...truths)).toBe(all[0]);
    expect(Math.min(...truths)).toBeGreaterThan(all[9] - 0.3);
    expect(new Set(best.builds.map(({ ranks }) => ranks.join())).size).toBe(10);
    expect(best.builds.every(({ ranks, cost }) => cost <= 16 && subject.rules.isLegal(ranks, 16))).toBe(true);
    expect(best.ineffective.map(({ name }) => name)).toEqual(['thievery']);
  });

  test('are reported on fights that the search never played', async () => {
    const { subject, valuation } = await valued(duel(SWORD));
    const calls = [];
    const pool = {
      map: (items, work) => localPool.map(items, work),
      extend(tallies, runs) {
        calls.push([tallies.first, runs]);
        return localPool.extend(tallies, runs);
      },
    };
    const best = await findBestBuilds(pool, subject, valuation, 24);
    expect(calls.slice(-11)).toEqual(new Array(11).fill([1, 1000]));
    expect(calls.slice(0, -11).every(([first]) => first > 1000)).toBe(true);
    // Nothing is spent on stats that do nothing.
    expect(best.builds[0]).toMatchObject({
      cost: 18,
      description: expect.stringContaining('strength 3, agility 0, intelligence 0'),
    });
  });

  test('include a skill that only a specialist would roll', async () => {
    const { subject, valuation, of } = await valued(`
runs: 200
system: arse
creatures:
  hero: { arse: { stats: { alpha: 2 } } }
  sage: { arse: { stats: { gamma: 4 }, skills: { heal: 4 } } }
sides: { party: { members: { hero: 1, sage: 1 } } }
steps: [{ name: cure, check: { skill: heal, difficulty: hard, who: best }, on_failure: [{ lose: true }] }]`);
    expect(of('heal').verdict).toBe('never rolled');
    expect((await findBestBuilds(localPool, subject, valuation, 4)).searched.map(({ trait }) => trait.name)).toContain(
      'heal',
    );
  });

  test('need a budget that buys some HP', async () => {
    const { subject, valuation } = await valued(duel(SWORD));
    await expect(findBestBuilds(localPool, subject, valuation, 1)).rejects.toThrow('--budget: 1 SP cannot buy');
  });
});

test('the skills report has text, tables and charts', async () => {
  const { subject, valuation } = await valued(duel(SWORD));
  const report = skillsReport(
    [{ subject, valuation, best: await findBestBuilds(localPool, subject, valuation, 24) }],
    [],
  );
  const text = terminalText(report);
  expect(text).toContain('melee dwarfs the rest');
  expect(text).toContain('strength (ALPHA) has 1 of 6');
  expect(text).toContain('The best build for hero with 24 SP has strength (ALPHA) 3, melee 3');
  const plain = skillsReport([{ subject, valuation }], []);
  for (const each of [report, plain]) expect(verdictPositions(each)).toEqual([0]);
  expect([report, plain].map((each) => savedCharts(each)[0].name)).toEqual(['builds_arse', 'skills_arse']);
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
