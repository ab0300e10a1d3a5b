import { expect, test } from 'vitest';
import { findListSubjects } from '../../../src/analysis/skills/find-subjects.js';
import { judgeSkillList } from '../../../src/analysis/skills/judge-list.js';
import { renderFiles } from '../../../src/report/exporters/render-files.js';
import { listReport } from '../../../src/report/skills/list.js';
import { terminalText, verdictPositions } from '../../support/reports.js';
import { load, localPool } from '../../support/scenarios.js';

async function judge(yaml, pool = localPool, character = undefined) {
  const scenario = load(yaml);
  const subjects = findListSubjects([scenario], scenario.matchups, character);
  const characters = subjects.map((subject) => ({ subject, allowance: subject.rules.allowance.own }));
  const list = await judgeSkillList(pool, characters, true);
  const verdicts = Object.fromEntries(list.skills.map(({ trait, verdict }) => [trait.name, verdict]));
  return { list, verdicts, report: listReport([list], scenario.matchups) };
}

/** An adventure in which climbing is essential, the sword and the axe are equivalent, and juggling has no effect. */
const heist = (foe = 'stats: { alpha: 2 }, skills: { melee: 1 }, weapons: { club: 1d6 }') => `
version: 2
runs: 8000
system: arse
skill_list:
  alpha: { skills: [climbing, melee, axes] }
  beta: { skills: [juggling, ranged] }
  gamma: { skills: [heraldry, haggling] }
creatures:
  hero:
    arse:
      stats: { alpha: 3 }
      skills: { melee: 3, climbing: 2 }
      armoury: { sword: 1d6, axe: { damage: 1d6, skill: axes } }
  guard: { arse: { ${foe} } }
sides: { party: { members: hero } }
steps:
  - { name: wall, check: { skill: climbing, difficulty: easy }, on_failure: [{ lose: true }] }
  - { name: guard, fight: { members: guard } }
  - { name: show, check: { skill: juggling, difficulty: easy } }
  - { name: fence, check: { skill: haggling, difficulty: easy }, on_success: [{ score: 1 }] }`;

const duel = (foe, more = '') => `
version: 2
runs: 1000
system: arse
creatures:
  hero: { arse: { stats: { alpha: 3 }, skills: { melee: 3 }, weapons: { sword: 1d6 } } }
  foe: { arse: { ${foe} } }
sides: { party: { members: hero${more} }, foes: { members: foe } }`;

test('distinguishes must-have, worthless and unmeasured skills', async () => {
  const { list, verdicts, report } = await judge(heist());
  expect(verdicts).toEqual({
    climbing: 'must-have',
    melee: 'worthwhile',
    axes: 'worthwhile',
    haggling: 'worthwhile',
    juggling: 'never worth a point',
    ranged: 'no weapon',
    heraldry: 'never rolled',
  });
  // The two weapons are identical, except that the hero is written with ranks in only one of their skills.
  const [melee, axes] = ['melee', 'axes'].map(
    (name) => list.skills.find(({ trait }) => trait.name === name).findings[0].gain,
  );
  expect(Math.abs(melee.value - axes.value)).toBeLessThan(melee.high - melee.low);
  expect(list.trees.map(({ worthwhile, unsettled, verdict }) => [worthwhile, unsettled, verdict])).toEqual([
    [3, 0, 'too few'],
    [0, 1, 'too few'],
    [1, 1, 'too few'],
  ]);
  expect(verdictPositions(report)).toEqual([0]);
  expect(report.headline).toContain('Every good build takes climbing. Never worth a point: juggling.');
  expect(terminalText(report)).toMatch(/unmeasured, not worthless.*: heraldry\./);
  const files = await renderFiles(report, ['csv', 'svg'], '');
  expect([...files.keys()]).toEqual(['skill_list.csv', 'skill_trees.csv', 'skill_list.svg']);
  expect(files.get('skill_list.csv')).toContain('arse,heraldry,intelligence (GAMMA),never rolled,,,,,,,,');
  expect(files.get('skill_list.svg')).toContain('>unmeasured: never rolled<');
});

test('calls nothing worthless in a fight that cannot be won, and trains no experts', async () => {
  const pool = Object.create(localPool, { train: { value: () => Promise.reject(new Error('trained')) } });
  const dragon = 'stats: { alpha: 6 }, skills: { melee: 6 }, hp: 500, weapons: { bite: 10d6 }';
  const { list, verdicts, report } = await judge(duel(dragon, ', tactics: { play: expert }'), pool);
  expect(verdicts.melee).toBe('too lopsided');
  expect(list.trees.map(({ verdict }) => verdict)).toEqual(['not shown', 'not shown', 'not shown']);
  expect(terminalText(report)).toMatch(/Experts were played as sensible.*\nPlay: sensible\./);
});

test('does not call a skill worthless when its effect is within noise', async () => {
  const pinprick = 'difficulty: easy }, on_failure: [{ damage: 1 }] }';
  const show = '  - { name: show, check: { skill: juggling, ';
  const yaml = heist()
    .replace('runs: 8000', 'runs: 1')
    .replace(/ {2}- \{ name: (wall|fence).*\n?/g, '')
    .replace(/ {2}- \{ name: show.*/, '')
    .replace('steps:\n', `steps:\n${show}${pinprick}\n`)
    .replace(', axe: { damage: 1d6, skill: axes }', '');
  expect((await judge(yaml)).verdicts.juggling).toBe('within noise');
});

test('judges the stats of a system that has no skills', async () => {
  const { list, verdicts } = await judge(`
runs: 2000
system: smart
creatures: { hero: { smart: { points: { skill: 3, resilience: 3 }, advances: 3 } } }
sides: { party: { members: hero }, foes: { members: ogre } }`);
  expect(verdicts).toMatchObject({ SKILL: expect.stringMatching(/must-have|worthwhile/), TRICKERY: 'never rolled' });
  expect(list.trees).toEqual([]);
});

test('does not call a trait worthless when its cost crowds out the ranks that make it useful', async () => {
  // With 3 points in ARMOUR there are none left for RESILIENCE, so any hit downs the hero.
  const { verdicts } = await judge(
    `
runs: 2000
system: smart
creatures:
  hero: { smart: { points: { skill: 2, resilience: 3 }, advances: 2 } }
  friend: { smart: 3 0 0 3 0 }
  brute: { smart: 3 0 0 5 0 }
sides: { party: { members: { hero: 1, friend: 1 } }, foes: { members: brute, tactics: { target: first } } }`,
    localPool,
    'hero',
  );
  expect(verdicts.ARMOUR).toBe('worthwhile');
});

test('refuses two skill lists at once', () => {
  const both = [load(heist()), load(duel('stats: { alpha: 1 }'))];
  const matchups = both.flatMap((scenario) => scenario.matchups);
  expect(() => findListSubjects(both, matchups)).toThrow('judges one skill list');
});
