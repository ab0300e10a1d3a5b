import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { summarise } from '../../../src/analysis/metrics/summary.js';
import { solveMatchup } from '../../../src/analysis/run/exact.js';
import { openScenario } from '../../../src/cli/input/disk.js';
import { SeededDice } from '../../../src/dice/seeded.js';
import { Outcome } from '../../../src/engine/fight.js';
import { NOBODY } from '../../../src/engine/state/combatant.js';
import { createFight } from '../../../src/simulate/game/create-game.js';
import { sumsWidth } from '../../../src/simulate/tally/sum-layout.js';
import { chernoffInterval } from '../../../src/stats/conservative-intervals.js';
import { homebrewScenarios, richScenarios, wildScenarios, withPlayLevel } from '../../support/generated.js';
import { load, tally } from '../../support/scenarios.js';
import { playTurn } from '../../support/scripted.js';

/** `SLOW=1` generates ten times as many scenarios. */
const propertyOptions = (quickRuns) => ({
  seed: 5,
  numRuns: process.env.SLOW ? 10 * quickRuns : quickRuns,
  endOnFailure: true,
});
const RUNS = 20_000;
const RISK = 1e-8;

const matchupOf = (scenario, system) => load(JSON.stringify({ ...scenario, system })).matchups[0];

const isSmall = ({ sides }) => sides.party.members.knight.count + sides.foes.members.brute.count <= 3;

/** Turns off damage rolls and fumbles, with which a routine of attacks has too many outcomes to solve quickly. */
const withFewDice = (scenario) => ({
  ...scenario,
  rules: { arse: { ...scenario.rules.arse, damage: 'static', critical_misses: false } },
});

async function expectAgreement(matchup) {
  const exact = await solveMatchup(matchup, 'it');
  const sampled = summarise(tally(matchup, RUNS));
  for (const [index, { subject, metric, value, possibility }] of exact.summary.entries()) {
    const name = `${subject}.${metric}`;
    const sampledRow = sampled[index];
    if (possibility === 'impossible' || possibility === 'certain') expect(sampledRow.value, name).toBe(value);
    else if (possibility !== undefined) {
      const { low, high } = chernoffInterval(sampledRow.value, RUNS, RISK);
      expect(value, name).toBeGreaterThanOrEqual(low);
      expect(value, name).toBeLessThanOrEqual(high);
    } else if (metric.endsWith('_mean')) {
      expect(Math.abs(sampledRow.value - value), name).toBeLessThanOrEqual(
        3 * (sampledRow.high - sampledRow.value) + 30 / RUNS,
      );
    }
  }
}

const PLAY_STYLES = [
  ['the generated orders', (scenario) => scenario],
  ['careless play', (scenario) => withPlayLevel('careless', scenario)],
  ['sensible play', (scenario) => withPlayLevel('sensible', scenario)],
];

describe.each(PLAY_STYLES)('under %s', { tags: 'long' }, (_, applyStyle) => {
  test.each([
    ['arse', 'abilities', richScenarios({ kinds: 1, count: 1, hp: 3 }), 6, 6],
    ['smart', 'abilities', richScenarios({ kinds: 1, count: 2, hp: 4 }), 10, 6],
    ['arse', 'states and the like', homebrewScenarios({ kinds: 1, count: 1, hp: 4 }).map(withFewDice), 2, 3],
    ['smart', 'states and the like', homebrewScenarios({ kinds: 1, count: 1, hp: 9 }), 4, 3],
  ])('sampling and solving agree on small %s fights with %s', async (system, _, scenarios, quickRuns, rounds) => {
    let solved = 0;
    const agrees = async (scenario) => {
      try {
        await expectAgreement(matchupOf({ ...applyStyle(scenario), max_rounds: rounds }, system));
        solved++;
      } catch (error) {
        if (!error.message.includes('too many ways')) throw error;
      }
    };
    await fc.assert(fc.asyncProperty(scenarios.filter(isSmall), agrees), propertyOptions(quickRuns));
    expect(solved).toBeGreaterThan(0.8 * propertyOptions(quickRuns).numRuns);
  });
});

function seededFight(encounter) {
  const dice = new SeededDice(1);
  return {
    dice,
    fight: createFight(encounter, encounter.setup, { dice, sums: new Float64Array(sumsWidth(encounter)) }),
  };
}

/** The order of tied combatants in the weakest index depends on history, but the set of them must not. */
function expectTrueWeakest(fight, side) {
  const standing = [...fight.state.hp.keys()].filter(
    (who) => fight.state.isStanding(who) && fight.state.combatants[who].side === side,
  );
  const minHp = Math.min(...standing.map((who) => fight.state.hp[who]));
  const picks = standing.map((_, index) => fight.state.weakest[side].pickOne({ pick: (options) => index % options }));
  expect(new Set(picks)).toEqual(new Set(standing.filter((who) => fight.state.hp[who] === minHp)));
  fight.state.weakest[side].invalidate();
}

/**
 * Plays each turn twice, and expects the same result: once on the ongoing fight, whose players keep their caches, and
 * once on a new `Fight` that is given only the cells, with the schedule zeroed unless the turn reads the order.
 */
function expectSelfContained(encounter) {
  const ongoing = seededFight(encounter);
  ongoing.fight.start();
  for (let turn = 1; turn <= 60 && ongoing.fight.outcome() === Outcome.Undecided; turn++) {
    const fresh = seededFight(encounter);
    fresh.fight.state.load(ongoing.fight.state.cells);
    for (const { dice } of [fresh, ongoing]) dice.startFight(turn);
    for (const side of [0, 1]) expectTrueWeakest(ongoing.fight, side);
    ongoing.fight.state.wasOrderRead = false;
    playTurn(ongoing.fight);
    const who = fresh.fight.nextTurn();
    const schedule = fresh.fight.state.schedule.slice();
    if (!ongoing.fight.state.wasOrderRead) fresh.fight.state.schedule.fill(0);
    const given = fresh.fight.state.schedule.join();
    if (who !== NOBODY) fresh.fight.takeTurn(who);
    expect(fresh.fight.state.schedule.join()).toBe(given);
    fresh.fight.state.schedule.set(schedule);
    expect(fresh.fight.state.cells.join()).toBe(ongoing.fight.state.cells.join());
  }
}

describe("a turn depends only on the fight's cells", { tags: 'long' }, () => {
  describe.each(PLAY_STYLES)('under %s', (_, applyStyle) => {
    test.each(['arse', 'smart'])('in generated %s fights', (system) => {
      const check = (scenario) => expectSelfContained(matchupOf(applyStyle(scenario), system).encounter);
      fc.assert(
        fc.property(fc.oneof(richScenarios(), wildScenarios(), homebrewScenarios()), check),
        propertyOptions(25),
      );
    });
  });

  const folder = fileURLToPath(new URL('../../../scenarios/', import.meta.url));
  const shipped = readdirSync(folder).filter((name) => name.endsWith('.yaml'));
  test('in the fights of scenarios/', { tags: 'long' }, () => {
    const encounters = shipped
      .flatMap((name) => openScenario(folder + name).matchups)
      .map(({ encounter }) => encounter);
    const fights = encounters.filter(({ kind }) => kind === 'fight');
    expect(fights.length).toBeGreaterThan(10);
    fights.forEach(expectSelfContained);
  });
});
