import { describe, expect, it } from 'vitest';
import { measureSensitivity, planSensitivity } from '../../../src/analysis/compare/sensitivity.js';
import { compareSideBySide } from '../../../src/analysis/compare/side-by-side.js';
import { chooseMetric } from '../../../src/analysis/metrics/choose-metric.js';
import { difference } from '../../../src/analysis/metrics/differences.js';
import { metricRatio } from '../../../src/analysis/metrics/ratios.js';
import { findSummaryRow } from '../../../src/analysis/metrics/summary.js';
import { load, localPool, tally } from '../../support/scenarios.js';

const duel = (more = '') => `
runs: 4000
sides: { party: { members: { ogre: 1 } }, foes: { members: { werewolf: 1 } } }
${more}`;

const compareScenarios = async (...scenarios) => (await compareSideBySide(localPool, scenarios)).comparison;

/** Returns true if the value is within about four standard errors of the truth. */
const isNear = ({ value, low, high }, truth) => Math.abs(value - truth) <= high - low;

const contains = ({ low, high }, truth) => low <= truth && truth <= high;

describe('compare', () => {
  it('leads with death or wipe across systems, and with the win rate across variants', async () => {
    const { pairs } = await compareScenarios(load(duel('variants: { two: { set: { sides.party.members.ogre: 2 } } }')));
    expect(
      pairs.map(({ before, after, gaps }) => [
        before.variant,
        before.system,
        after.variant,
        after.system,
        gaps[0].metric,
      ]),
    ).toEqual([
      ['base', 'arse', 'base', 'smart', 'death_or_wipe_rate'],
      ['two', 'arse', 'two', 'smart', 'death_or_wipe_rate'],
      ['base', 'arse', 'two', 'arse', 'win_rate'],
      ['base', 'smart', 'two', 'smart', 'win_rate'],
    ]);
  });

  it('finds no difference between a scenario and itself, whatever seed the second asks for', async () => {
    const { pairs } = await compareScenarios(load(duel('system: smart')), load(duel('system: smart\nseed: 9')));
    expect(pairs).toHaveLength(1);
    for (const gap of pairs[0].gaps) {
      expect(gap.difference).toEqual({ value: 0, low: 0, high: 0, beyondNoise: false });
      expect(gap.after).toEqual(gap.before);
    }
  });

  it('matches sides by position when files name them differently', async () => {
    const renamed = duel('system: smart').replace('party', 'heroes').replace('ogre: 1', 'ogre: 3');
    const { pairs } = await compareScenarios(load(duel('system: smart')), load(renamed));
    expect(pairs[0].gaps[0]).toMatchObject({
      subject: 'heroes',
      metric: 'win_rate',
      difference: { beyondNoise: true },
    });
  });

  it('measures a member that only one variant has, and gives no difference for it', async () => {
    const scenario = load(duel('system: smart\nvariants: { orc: { set: { sides.foes.members.orc: 1 } } }'));
    const { comparison } = await compareSideBySide(localPool, [scenario], { metric: 'foes.orc.down_rate' });
    const [gap] = comparison.pairs[0].gaps;
    expect(gap).toMatchObject({ subject: 'foes.orc', before: undefined, difference: undefined });
    expect(gap.after.value).toBeGreaterThan(0);
  });

  it('compares two files that each have one system', async () => {
    const { pairs } = await compareScenarios(load(duel('system: arse\nname: A')), load(duel('system: smart\nname: B')));
    expect(pairs.map(({ before, after }) => [before.scenario, after.scenario])).toEqual([['A', 'B']]);
  });

  it('rejects a single matchup', () =>
    expect(compareScenarios(load(duel('system: smart')))).rejects.toThrow('only one thing'));

  it('matches analytic values for pace and survival', async () => {
    // The dummy never hits and has 2 RESILIENCE. SKILL 2 hits on a third of its attacks, for 1 or 2 damage.
    const yaml = `
runs: 20000
system: smart
rules: { smart: { turn_order: listed } }
creatures: { dummy: { smart: 0 0 0 2 0 }, hitter: { smart: 2 0 0 1 0 } }
sides: { party: { members: dummy }, foes: { members: hitter } }
variants: { again: { set: { distance: 1 } } }`;
    const [{ summary, survival }] = (await compareScenarios(load(yaml))).results;
    // The first hit takes 3 attacks on average, and half of the time a second hit takes 3 more.
    expect(isNear(findSummaryRow(summary, 'party', 'attacks_to_fell'), 4.5)).toBe(true);
    expect(isNear(findSummaryRow(summary, 'party', 'one_blow_rate'), 0.5)).toBe(true);
    expect(isNear(findSummaryRow(summary, 'party', 'hp_lost_per_round_share'), 1 / 4.5)).toBe(true);
    expect(isNear(survival[0], 5 / 6)).toBe(true);
    expect(isNear(survival[1], 5 / 6 - (4 / 6) * (1 / 6) - (1 / 6) * (2 / 6))).toBe(true);
    expect(findSummaryRow(summary, 'foes', 'attacks_to_fell')).toBeUndefined();
  });

  it('does not count a timeout as a defeat, in a fight or an adventure', async () => {
    const stalemate = (sides) =>
      load(`runs: 50\nsystem: smart\nmax_rounds: 3\ncreatures: { dummy: { smart: 0 0 0 2 0 } }\n${sides}`);
    const { results } = await compareScenarios(
      stalemate('name: fight\nsides: { party: { members: dummy }, foes: { members: dummy } }'),
      stalemate('name: trip\nsides: { party: { members: dummy } }\nsteps: [{ name: duel, fight: { members: dummy } }]'),
    );
    expect(results.map(({ survival }) => survival.at(-1))).toMatchObject([
      { value: 1, ongoing: 0 },
      { value: 1, ongoing: 0 },
    ]);
  });

  it("does not count a blast on the foes' own allies as an attack on the party", async () => {
    // The dummy falls to the third blast, after the furnace has missed it twice.
    const yaml = `
runs: 100
system: smart
states: { idle: { forbids: turns } }
creatures:
  dummy: { smart: 0 0 0 3 0 }
  bystander:
    smart: { stats: 0 0 0 20 0, abilities: { cower: { when: always, effects: [{ state: idle }] } } }
  furnace:
    smart:
      stats: 0 0 0 20 0
      abilities: { heat: { when: turn_start, targets: everyone, effects: [{ damage: 1 }] } }
sides: { party: { members: dummy }, foes: { members: { furnace: 1, bystander: 4 } } }
variants: { alone: { set: { sides.foes.members.bystander: 0 } } }`;
    const { results } = await compareScenarios(load(yaml));
    const [crowded, alone] = results.map(({ summary }) => findSummaryRow(summary, 'party', 'attacks_to_fell').value);
    expect([crowded, alone]).toEqual([5, 5]);
  });

  it("counts only the overkill on its own side, and not that on the foes' allies", async () => {
    const yaml = `
runs: 100
system: smart
states: { idle: { forbids: turns } }
creatures:
  dummy: { smart: { stats: 0 0 0 4 0, abilities: { cower: { when: always, effects: [{ state: idle }] } } } }
  giant: { extends: dummy, smart: { resilience: 100 } }
  moth: { extends: dummy, smart: { resilience: 1 } }
  furnace:
    smart:
      stats: 0 0 0 20 0
      abilities: { heat: { when: turn_start, targets: everyone, effects: [{ damage: 4 }] } }
max_rounds: 5
sides: { party: { members: { dummy: 1, giant: 1 } }, foes: { members: { furnace: 1, moth: 4 } } }
variants: { alone: { set: { sides.foes.members.moth: 0 } } }`;
    const { results } = await compareScenarios(load(yaml));
    const [crowded, alone] = results.map(({ summary }) => findSummaryRow(summary, 'party', 'attacks_to_fell').value);
    // Six blasts and five missed blows fell the dummy with no overkill, and take a fifth of the giant's HP.
    expect(crowded).toBeCloseTo(11 / 1.2, 9);
    expect(alone).toBe(crowded);
  });
});

describe('a paired difference', () => {
  const winRate = (yaml, seed, runs) => {
    const [matchup] = load(yaml).matchups;
    return metricRatio(tally({ ...matchup, seed }, runs), chooseMetric(matchup.encounter));
  };
  const first = duel('system: smart\nrules: { smart: { turn_order: listed } }');

  it('has an interval that contains the true value about 95% of the time', () => {
    // The ogre wins 25.9% of duels going first and 12.5% going second. A random order is halfway between.
    const hits = Array.from({ length: 200 }, (_, seed) =>
      contains(
        difference(winRate(duel('system: smart'), seed, 1024), winRate(first, seed, 1024), 1),
        (0.259 - 0.125) / 2,
      ),
    ).filter(Boolean);
    expect(hits.length).toBeGreaterThan(180);
    expect(hits.length).toBeLessThan(199);
  });

  it('has an interval that never exceeds 100 points', () => {
    const against = (foes) => winRate(duel('system: smart').replace('werewolf: 1', foes), 1, 20);
    expect(difference(against('dragon: 5'), against('orc: 0'), 1)).toMatchObject({ value: 1, high: 1 });
  });

  it('is not exact when two different matchups both have no wins', () => {
    const hopeless = (dragons) => duel('system: smart').replace('werewolf: 1', `dragon: ${dragons}`);
    const { value, low, high } = difference(winRate(hopeless(5), 1, 1000), winRate(hopeless(6), 1, 1000), 1);
    expect(value).toBe(0);
    expect(Math.min(-low, high)).toBeGreaterThan(0.002);
  });
});

describe('compare --rulings and --tactics', () => {
  it('flips each switch in turn, the largest effect first', async () => {
    const scenario = load(duel('system: smart'));
    const [{ alternatives }] = await measureSensitivity(localPool, [
      planSensitivity(scenario, scenario.matchups[0], { rulings: true }),
    ]);
    expect(alternatives).toHaveLength(7);
    const listed = alternatives.find(({ choice }) => choice === 'listed');
    expect(isNear(listed.figure, 0.259)).toBe(true);
    expect(listed.difference.beyondNoise).toBe(true);
    expect(alternatives[0].setting).toBe('turn_order');
    expect(alternatives.find(({ setting }) => setting === 'xp').difference.beyondNoise).toBe(false);
  });

  it("tries every other targeting rule for each side, overriding a creature's own", () => {
    const scenario = load(duel('system: smart\ncreatures: { ogre: { extends: ogre, tactics: { target: first } } }'));
    const { alternatives } = planSensitivity(scenario, scenario.matchups[0], { tactics: true });
    const styles = alternatives
      .filter(({ order }) => order.target)
      .map(({ matchup }) => matchup.encounter.setup.sides.map(({ members }) => members[0].tactics.target).join());
    expect(styles).toEqual([
      ...['weakest', 'strongest', 'random', 'deadliest', 'best'].map((style) => `${style},best`),
      ...['weakest', 'strongest', 'random', 'first', 'deadliest'].map((style) => `first,${style}`),
    ]);
  });
});
