import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadPartyAndFoes } from '../../../src/analysis/arena/party-and-foes.js';
import { findGradeCounts } from '../../../src/analysis/rank/grade-counts.js';
import { rankArena } from '../../../src/analysis/rank/rank.js';
import { threatsOf } from '../../../src/analysis/rank/threat.js';
import { disk } from '../../../src/cli/input/disk.js';
import { renderFiles } from '../../../src/report/exporters/render-files.js';
import { rankReport } from '../../../src/report/rank/rank.js';
import { parseOverride } from '../../../src/scenario/resolve/overrides.js';
import { writeTempFiles } from '../../support/files.js';
import { declaredTerms, savedCharts, terminalBlocks, terminalText, verdictPositions } from '../../support/reports.js';
import { load, localPool, measure } from '../../support/scenarios.js';

const around = (value, margin = 0.001) => ({ value, low: value - margin, high: value + margin });
const counts = ({ easy, even, deadly }) => [easy.count, even.count, deadly.count];
const gradeCountsOf = (dangers, margin) =>
  findGradeCounts(dangers.length, async (count) => around(dangers[count - 1], margin));

describe('grades', () => {
  test.each([
    [[0.01, 0.08, 0.2, 0.45, 0.65, 0.8], [2, 4, 6], 4.25],
    [[0.05, 0.95], [1, undefined, 2], 1.5],
    [[0.7, 1], [undefined, undefined, 1], 0],
    [[0.9, 1], [undefined, undefined, 1], 0],
    [[0, 0, 0.02], [3, undefined, undefined], Number.POSITIVE_INFINITY],
  ])('of %j', async (dangers, expected, breakEven) => {
    const grading = await gradeCountsOf(dangers);
    expect(counts(grading)).toEqual(expected);
    expect(grading.breakEven.value).toBeCloseTo(breakEven, 9);
  });

  test.each([
    [[0.149, 0.8], 1],
    [[0.05, 0.12, 0.21, 0.29, 0.5], 3],
    [[0.05, 0.35], undefined],
  ])('of %j have %s as tense', async (dangers, count) => {
    expect((await gradeCountsOf(dangers)).tense.count).toBe(count);
  });

  test('are borderline when an interval includes a threshold', async () => {
    const { easy, even, deadly, breakEven } = await gradeCountsOf([0.095, 0.52, 0.9], 0.01);
    expect([easy, even, deadly].map(({ isBorderline }) => isBorderline)).toEqual([true, false, false]);
    expect([breakEven.low, breakEven.high]).toEqual([0.395, 0.415].map((gap) => expect.closeTo(1 + gap / 0.425, 9)));
  });

  test('do not depend on the rough guess, but need fewer measurements with a good one', async () => {
    async function search(rough, scale = 83) {
      const asked = [];
      const dangerAt = async (count) => around(asked.push(count) && Math.min(1, count / scale));
      return { grading: await findGradeCounts(100, dangerAt, rough), asked };
    }
    const unguided = await search();
    expect(counts(unguided.grading)).toEqual([8, expect.toBeOneOf([41, 42]), 59]);
    expect(new Set(unguided.asked).size).toBe(unguided.asked.length);
    expect((await search(unguided.grading)).asked).toHaveLength(8);
    for (const scale of [3, 500])
      expect((await search((await search(undefined, scale)).grading)).grading).toEqual(unguided.grading);
  });
});

describe('threat', () => {
  const priced = (value, breakEven) => ({ price: { value }, breakEven: around(breakEven, 0), maxCount: 100 });

  test('is the price at which an even fight would give the median reward', () => {
    const threats = threatsOf([priced(1, 4), priced(4, 5), priced(10, 2), priced(5, 4), priced(25, 4)]);
    expect(threats.map(({ value }) => value)).toEqual([5, 4, 10, 5, 5]);
    expect(threats.map(({ outlier }) => outlier)).toEqual(['underpriced', null, null, null, 'overpriced']);
  });

  test('has only a bound when one creature is too many, or a hundred are too few', () => {
    const typical = [priced(4, 5), priced(10, 2), priced(5, 4)];
    const [strong, expensive, harmless] = threatsOf([
      priced(9, 0),
      priced(81, 0),
      priced(1, Number.POSITIVE_INFINITY),
      ...typical,
    ]);
    expect(strong).toEqual({ value: undefined, low: 20, high: Number.POSITIVE_INFINITY, outlier: 'underpriced' });
    expect(expensive.outlier).toBeNull();
    expect(harmless).toEqual({ value: undefined, low: 0, high: 0.2, outlier: 'overpriced' });
  });

  test('needs others to compare with', () => {
    expect(threatsOf([priced(4, 5), priced(10, 2)])).toBeUndefined();
  });
});

const HEROES = 'creatures: { vet: { smart: 3 0 1 3 0 } }\n';
const FILES = {
  'beasts.yaml': `creatures:
  rat: { smart: 1 0 0 1 0 }
  "St. Ogre, Jr": { smart: 3 0 2 2 0 }
  wolf: { smart: 2 0 0 2 0 }
  sponge: { smart: 1 0 0 9 0 }
  ghost: { arse: { hp: 3 } }`,
  'heroes.yaml': `${HEROES}groups: { squad: { vet: 3 } }`,
  'two.yaml': `${HEROES}groups: { squad: { vet: 3 }, pair: { vet: 2 } }`,
  'fight.yaml': `${HEROES}seed: 7
sides: { us: { members: { vet: 2 } }, them: { members: { boss: { creature: ogre } }, ends_when_down: [boss] } }
expect: { them.boss.death_rate: { min: 1% } }
variants: { alone: { set: { sides.us.members.vet: 1 } } }`,
  'trip.yaml': `${HEROES}sides: { party: { members: { vet: 2 } } }\nsteps: [{ name: den, fight: { members: { orc: 1 } } }]`,
  'tiers.yaml': `creatures: { vet: { smart: { stats: 3 0 1 3 0, plan: [resilience, skill, armour] } } }
sides: { party: { members: { vet: 2 } } }
variants:
  green: { set: { sides.party.award.advances: 0 } }
  alone: { set: { sides.party.members.vet: 1 } }
  grey: { set: { sides.party.award.advances: 3 } }`,
  'pests.yaml': `creatures:
  mite: { smart: 0 0 0 1 0 }
  puffball:
    smart: { stats: 0 0 0 1 0, abilities: { pop: { when: down, targets: everyone, effects: [{ damage: 1 }] } } }`,
  'giant.yaml': `creatures: { giant: { smart: { stats: 6 0 3 900 0, attacks: 5 } } }
sides: { party: { members: giant, tactics: { play: careless } } }`,
  'tweak.yaml':
    'include: [heroes.yaml]\ncreatures: { rat: { smart: 5 0 0 1 0 } }\nsides: { party: { members: squad } }',
};

function loadFixture(files, party, selection = {}, options = {}) {
  const folder = dirname(writeTempFiles(FILES));
  const path = (name) => (name?.endsWith('.yaml') ? join(folder, name) : name);
  return loadPartyAndFoes(disk, files.map(path), path(party), selection, options);
}

const lineUps = ({ encounter }) =>
  encounter.setup.sides.map(
    ({ name, members }) => `${name}: ${members.map((member) => `${member.count} ${member.name}`)}`,
  );

describe('loading a party and its foes', () => {
  test.each([
    [['beasts.yaml'], 'heroes.yaml', ['party: 3 vet', 'foes: 4 rat']],
    [['beasts.yaml', 'two.yaml'], 'pair', ['party: 2 vet', 'foes: 4 rat']],
    [['beasts.yaml'], 'fight.yaml', ['us: 2 vet', 'them: 4 rat']],
    [['fight.yaml', 'beasts.yaml'], undefined, ['us: 2 vet', 'them: 4 rat']],
    [['beasts.yaml'], 'trip.yaml', ['party: 2 vet', 'foes: 4 rat']],
  ])('%j with --party %s', (files, party, expected) => {
    const { arenas, warnings } = loadFixture(files, party);
    expect(arenas).toMatchObject([{ creatures: ['rat', 'St. Ogre, Jr', 'wolf', 'sponge'], leftOut: ['ghost'] }]);
    expect(lineUps(arenas[0].matchupAgainst([['rat', 4]]))).toEqual(expected);
    expect(warnings).toEqual([]);
  });

  test('with no bestiary, the foes are all the creatures of the scenario except the party', () => {
    const [{ creatures, matchupAgainst }] = loadFixture(['fight.yaml'], undefined, { variants: ['alone'] }).arenas;
    expect(creatures).toEqual(['zombie', 'orc', 'ogre', 'werewolf', 'vampire', 'dragon']);
    expect(lineUps(matchupAgainst([['orc', 2]]))).toEqual(['us: 1 vet', 'them: 2 orc']);
  });

  test.each([
    ['tiers.yaml', undefined, ['green', 'grey']],
    ['tiers.yaml', ['Alone'], ['alone']],
    ['fight.yaml', undefined, ['base']],
  ])('the tiers of %s with --variant %j are %j', (party, variants, expected) => {
    const { arenas } = loadFixture(['beasts.yaml'], party, { variants }, { everyTier: true });
    expect(arenas.map(({ variant }) => variant)).toEqual(expected);
  });

  test('--set reaches the bestiary', () => {
    const [{ matchupAgainst }] = loadFixture(['beasts.yaml'], 'heroes.yaml', {
      overrides: [parseOverride('creatures.rat.smart.resilience', '5')],
    }).arenas;
    expect(matchupAgainst([['rat', 1]]).encounter.setup.sides[1].members[0].sheet.hp).toBe(5);
  });

  test("it warns when the party's file changes a creature", () => {
    expect(loadFixture(['beasts.yaml'], 'tweak.yaml').warnings).toEqual([expect.stringContaining('changes "rat"')]);
  });

  test.each([
    [['beasts.yaml'], undefined, 'There is no party'],
    [['fight.yaml', 'trip.yaml'], undefined, 'Several of these files'],
    [['beasts.yaml'], 'two.yaml', 'one of: squad, pair'],
    [['beasts.yaml', 'two.yaml'], 'sqad', 'Did you mean "squad"?'],
    [['heroes.yaml'], 'beasts.yaml', 'has no side and no group'],
  ])('%j with --party %s is refused', (files, party, message) => {
    expect(() => loadFixture(files, party)).toThrow(message);
  });
});

describe('a ranking', () => {
  const rankBy = (metric) => rankArena(localPool, loadFixture(['beasts.yaml'], 'heroes.yaml').arenas[0], metric, 2000);

  test('agrees with simulating every count', async () => {
    const { creatures } = await rankBy();
    const wins = Array.from({ length: 12 }, (_, index) => {
      const yaml = `creatures: { vet: { smart: 3 0 1 3 0 }, wolf: { smart: 2 0 0 2 0 } }
sides: { party: { members: { vet: 3 } }, foes: { members: { wolf: ${index + 1} } } }`;
      return measure(load(yaml).matchups[0], 2000)['party.win_rate'];
    });
    const gapsFromEven = wins.map((win) => Math.abs(win - 0.5));
    expect(counts(creatures.find(({ creature }) => creature === 'wolf'))).toEqual([
      wins.findLastIndex((win) => win >= 0.9) + 1,
      gapsFromEven.indexOf(Math.min(...gapsFromEven)) + 1,
      wins.findIndex((win) => win <= 0.3) + 1,
    ]);
    expect(creatures.map(({ creature }) => creature).slice(-2)).toEqual(['wolf', 'rat']);
  });

  test('accepts a metric of harm to the party, and rejects metrics that do not measure danger', async () => {
    const [byWins, byFalls] = await Promise.all([undefined, 'any_down_rate'].map(rankBy));
    expect(byFalls.creatures.at(-1).deadly.count).toBeLessThan(byWins.creatures.at(-1).deadly.count);
    for (const metric of ['fight.rounds_mean', 'party.deaths_mean', 'foes.wipe_rate'])
      await expect(rankBy(metric)).rejects.toThrow('cannot tell an easy fight from a deadly one');
  });

  test('is reported as text, tables and charts', async () => {
    const report = rankReport('Beasts', [await rankBy()]);
    const text = terminalText(report);
    expect(text).toContain('Far less dangerous than its XP: sponge.');
    expect(text).toContain('no stats under this system: ghost.');
    const files = await renderFiles(report, ['csv', 'svg'], '');
    expect(files.get('threat.csv')).toMatch(/sponge,81,overpriced,party.win_rate,threat,[\d.]+,[\d.]+,[\d.]+,2000/);
    expect(files.get('rank.csv').trim().split('\n')).toHaveLength(1 + 4 * 4);
    for (const name of ['rank', 'rank_fights', 'threat'])
      expect(files.get(`${name}_smart.svg`)).toContain('St. Ogre, Jr');
  });

  test('shows tiers side by side, under one headline', async () => {
    const { arenas } = loadFixture(['beasts.yaml'], 'tiers.yaml', {}, { everyTier: true });
    const [green, grey] = await Promise.all(arenas.map((arena) => rankArena(localPool, arena, undefined, 100)));
    expect(grey.creatures.at(-1).deadly.count).toBeGreaterThan(green.creatures.at(-1).deadly.count);
    const report = rankReport('Beasts', [green, grey]);
    expect(verdictPositions(report)).toEqual([0]);
    expect(terminalBlocks(report).find(({ kind }) => kind === 'table').head).toEqual(['', 'green', 'grey']);
    expect(savedCharts(report)[0].name).toBe('rank_tiers_smart');
    // A ranking explains its own grades, which need not go by the win rate.
    expect(declaredTerms(report)).not.toContain('grades');
  });

  test('spends few fights on a crowd that is far from every threshold, even one with death triggers', async () => {
    const { creatures } = await rankArena(
      localPool,
      loadFixture(['pests.yaml'], 'giant.yaml').arenas[0],
      undefined,
      3000,
    );
    const largest = Object.fromEntries(creatures.map(({ creature, fights }) => [creature, fights.at(-1)]));
    expect(largest).toMatchObject({ mite: { count: 100 }, puffball: { count: 100 } });
    for (const { runs, danger } of Object.values(largest))
      expect([runs < 300, danger.high < 0.1]).toEqual([true, true]);
  });

  test('marks a grade that may be caused by the round limit', async () => {
    const [arena] = loadFixture(['beasts.yaml'], 'heroes.yaml', {
      overrides: [parseOverride('max_rounds', '2')],
    }).arenas;
    const report = rankReport('Beasts', [await rankArena(localPool, arena, undefined, 200)]);
    expect(terminalText(report)).toMatch(/wolf +1†/);
    expect(report.warnings.join()).toContain('Raise max_rounds');
  });
});
