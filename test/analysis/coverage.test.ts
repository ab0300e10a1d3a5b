import { describe, expect, test } from 'vitest';
import { paceOf } from '../../src/analysis/compare/lethality.js';
import { difference } from '../../src/analysis/differences.js';
import { grade } from '../../src/analysis/how-many.js';
import { threatsOf } from '../../src/analysis/rank/threat.js';
import { combatantRows } from '../../src/analysis/run/combatants.js';
import { stepRows } from '../../src/analysis/run/steps.js';
import { estimate, figureOf, summarise } from '../../src/analysis/summary.js';
import { SeededDice } from '../../src/dice/seeded.js';
import { chance } from '../../src/stats/intervals.js';
import { load, tally } from '../support/scenarios.js';

/** Each kind of interval is drawn for many seeds, and set against a very long run or a known truth. */

const SEEDS = Array.from({ length: 1000 }, (_, at) => at + 2);

function coverage(figures, truth) {
  const given = figures.filter(Boolean);
  expect(given.length).toBeGreaterThan(SEEDS.length / 4);
  return given.filter(({ low, high }) => low <= truth && truth <= high).length / given.length;
}

const fight = (system, party, foes) =>
  load(`system: ${system}\nsides: { party: { members: ${party} }, foes: { members: ${foes} } }`).cases[0];

function expectCovered(played, runs, figures) {
  const long = tally(played, 1000 * runs);
  const samples = SEEDS.map((seed) => tally({ ...played, seed }, runs));
  for (const [name, read] of Object.entries(figures))
    expect(coverage(samples.map(read), read(long).value), name).toBeGreaterThanOrEqual(0.93);
}

const summed = (subject, metric) => (tallies) => figureOf(summarise(tallies), subject, metric);
const toFell = (tallies) => new Map(paceOf(tallies, 0)).get('attacks_to_fell');

describe('an interval holds the truth at least 93 times in 100', { tags: 'long' }, () => {
  test('for deaths that seldom happen, or seldom fail to', () => {
    expectCovered(fight('arse', '{ ogre: 2 }', '{ orc: 3 }'), 400, {
      party: summed('party', 'deaths_mean'),
      foes: summed('foes', 'deaths_mean'),
    });
  });

  test('for damage that is seldom dealt', () => {
    const counted = (name, wanted) => (tallies) =>
      combatantRows(tallies).find(({ combatant, metric }) => combatant === name && metric === wanted);
    expectCovered(fight('arse', '{ vampire: 2 }', 'zombie'), 500, {
      taken: counted('vampire 1', 'damage_taken'),
      dealt: counted('zombie', 'damage_dealt'),
      share: summed('party', 'hp_lost_share'),
    });
  });

  test('for a prize that is seldom won', () => {
    const [played] = load(`
system: smart
creatures: { scout: { smart: 1 0 0 1 1 } }
sides: { party: { members: scout } }
steps:
  - { name: gate, check: { roll: trick }, on_failure: { lose: true } }
  - { name: door, check: { roll: trick }, on_failure: { lose: true } }
  - { name: vault, check: { roll: trick }, on_success: { score: 500 } }`).cases;
    expectCovered(played, 200, {
      whole: summed('party', 'score_mean'),
      step: (tallies) => stepRows(tallies).find(({ step, metric }) => step === 'vault' && metric === 'score_mean'),
    });
  });

  test('for the attacks that it takes to fell one who seldom falls, and for their difference', () => {
    const [few, many] = [2, 8].map((zombies) => fight('smart', 'werewolf', `{ zombie: ${zombies} }`));
    const both = (seed, runs) => [few, many].map((played) => toFell(tally({ ...played, seed }, runs)));
    const figuresOf = ([before, after]) => [estimate(before), estimate(after), difference(before, after, 1)];
    const samples = SEEDS.map((seed) => figuresOf(both(seed, 200)));
    for (const [at, { value }] of figuresOf(both(1, 300_000)).entries())
      expect(
        coverage(
          samples.map((figures) => figures[at]),
          value,
        ),
      ).toBeGreaterThanOrEqual(0.93);
  });

  test('for threat, where luck decides whether a creature has a part in the median', async () => {
    const RUNS = 400;
    // Each has a price, and a danger that is a half at so many of it. The first is nearly too much alone.
    const creatures = [
      [16, 1.02],
      [9, 1.5],
      [1, 5.4],
      [1, 6.9],
    ];
    const threats = async (measure) =>
      threatsOf(
        await Promise.all(
          creatures.map(async ([value, even]) => ({
            price: { value },
            most: 100,
            ...(await grade(100, async (count) => measure(count ** 3 / (count ** 3 + even ** 3)))),
          })),
        ),
      );
    const samples = await Promise.all(
      SEEDS.map((seed) => {
        const dice = new SeededDice(seed);
        dice.startFight(1);
        return threats((danger) => {
          const lost = Array.from({ length: RUNS }).filter(() => dice.pick(10_000) < danger * 10_000);
          return chance(lost.length / RUNS, RUNS);
        });
      }),
    );
    for (const [at, { value }] of (await threats((value) => ({ value, low: value, high: value }))).entries())
      expect(
        coverage(
          samples.map((each) => each[at]),
          value,
        ),
      ).toBeGreaterThanOrEqual(0.93);
  });
});
