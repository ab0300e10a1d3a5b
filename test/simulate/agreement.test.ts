import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { solveCase } from '../../src/analysis/run/exact.js';
import { summarise } from '../../src/analysis/summary.js';
import { openScenario } from '../../src/cli/disk.js';
import { SeededDice } from '../../src/dice/seeded.js';
import { NOBODY } from '../../src/engine/combatant.js';
import { Outcome } from '../../src/engine/fight.js';
import { createFight } from '../../src/simulate/game.js';
import { sumsWidth } from '../../src/simulate/sums.js';
import { sureShare } from '../../src/stats/guaranteed-intervals.js';
import { homebrewScenarios, playedBy, richScenarios, wildScenarios } from '../support/generated.js';
import { load, tally } from '../support/scenarios.js';
import { playTurn } from '../support/scripted.js';

/** `SLOW=1` tries ten times as many. */
const tries = (quick) => ({ seed: 5, numRuns: process.env.SLOW ? 10 * quick : quick, endOnFailure: true });
const RUNS = 20_000;
const RISK = 1e-8;

const caseOf = (scenario, system) => load(JSON.stringify({ ...scenario, system })).cases[0];

const isSmall = ({ sides }) => sides.party.members.knight.count + sides.foes.members.brute.count <= 3;

/** A routine of attacks that can each be fumbled goes more ways than can be solved quickly. */
const withFewDice = (scenario) => ({
  ...scenario,
  rules: { arse: { ...scenario.rules.arse, damage: 'static', critical_misses: false } },
});

async function expectAgreement(played) {
  const exact = await solveCase(played, 'it');
  const sampled = summarise(tally(played, RUNS));
  for (const [index, { subject, metric, value, possibility }] of exact.summary.entries()) {
    const name = `${subject}.${metric}`;
    const seen = sampled[index];
    if (possibility === 'impossible' || possibility === 'certain') expect(seen.value, name).toBe(value);
    else if (possibility !== undefined) {
      const { low, high } = sureShare(seen.value, RUNS, RISK);
      expect(value, name).toBeGreaterThanOrEqual(low);
      expect(value, name).toBeLessThanOrEqual(high);
    } else if (metric.endsWith('_mean')) {
      expect(Math.abs(seen.value - value), name).toBeLessThanOrEqual(3 * (seen.high - seen.value) + 30 / RUNS);
    }
  }
}

const WAYS = [
  ['the generated orders', (scenario) => scenario],
  ['careless play', (scenario) => playedBy('careless', scenario)],
  ['sensible play', (scenario) => playedBy('sensible', scenario)],
];

describe.each(WAYS)('under %s', { tags: 'long' }, (_, dress) => {
  test.each([
    ['arse', 'abilities', richScenarios({ kinds: 1, count: 1, hp: 3 }), 6, 6],
    ['smart', 'abilities', richScenarios({ kinds: 1, count: 2, hp: 4 }), 10, 6],
    ['arse', 'states and the like', homebrewScenarios({ kinds: 1, count: 1, hp: 4 }).map(withFewDice), 2, 3],
    ['smart', 'states and the like', homebrewScenarios({ kinds: 1, count: 1, hp: 9 }), 4, 3],
  ])('sampling and solving agree on small %s fights with %s', async (system, _, scenarios, quick, rounds) => {
    let solved = 0;
    const agrees = async (scenario) => {
      try {
        await expectAgreement(caseOf({ ...dress(scenario), max_rounds: rounds }, system));
        solved++;
      } catch (error) {
        if (!error.message.includes('too many ways')) throw error;
      }
    };
    await fc.assert(fc.asyncProperty(scenarios.filter(isSmall), agrees), tries(quick));
    expect(solved).toBeGreaterThan(0.8 * tries(quick).numRuns);
  });
});

function fightOn(encounter) {
  const dice = new SeededDice(1);
  return {
    dice,
    fight: createFight(encounter, encounter.matchup, { dice, sums: new Float64Array(sumsWidth(encounter)) }),
  };
}

/** The order of equals in the index hangs on the past, but who they are must not. */
function expectTrueWeakest(fight, side) {
  const standing = [...fight.hp.keys()].filter((who) => fight.isStanding(who) && fight.combatants[who].side === side);
  const fewest = Math.min(...standing.map((who) => fight.hp[who]));
  const picks = standing.map((_, at) => fight.weakest[side].any({ pick: (options) => at % options }));
  expect(new Set(picks)).toEqual(new Set(standing.filter((who) => fight.hp[who] === fewest)));
  fight.weakest[side].forget();
}

/**
 * Plays each turn on, with all that the players have kept from earlier turns, and again on a new `Fight` that is given
 * only the cells, less the schedule.
 */
function expectSelfContained(encounter) {
  const played = fightOn(encounter);
  played.fight.start();
  for (let turn = 1; turn <= 60 && played.fight.outcome() === Outcome.Undecided; turn++) {
    const fresh = fightOn(encounter);
    fresh.fight.load(played.fight.cells);
    for (const { dice } of [fresh, played]) dice.startFight(turn);
    for (const side of [0, 1]) expectTrueWeakest(played.fight, side);
    playTurn(played.fight);
    const who = fresh.fight.callNext();
    const schedule = fresh.fight.schedule.slice();
    fresh.fight.schedule.fill(0);
    if (who !== NOBODY) fresh.fight.takeTurn(who);
    expect(Math.max(...fresh.fight.schedule)).toBe(0);
    fresh.fight.schedule.set(schedule);
    expect(fresh.fight.cells.join()).toBe(played.fight.cells.join());
  }
}

describe('a turn depends on the cells alone', { tags: 'long' }, () => {
  describe.each(WAYS)('under %s', (_, dress) => {
    test.each(['arse', 'smart'])('in generated %s fights', (system) => {
      const holds = (scenario) => expectSelfContained(caseOf(dress(scenario), system).encounter);
      fc.assert(fc.property(fc.oneof(richScenarios(), wildScenarios(), homebrewScenarios()), holds), tries(25));
    });
  });

  const folder = fileURLToPath(new URL('../../scenarios/', import.meta.url));
  const shipped = readdirSync(folder).filter((name) => name.endsWith('.yaml'));
  test('in the fights of scenarios/', { tags: 'long' }, () => {
    const encounters = shipped.flatMap((name) => openScenario(folder + name).cases).map(({ encounter }) => encounter);
    const fights = encounters.filter(({ kind }) => kind === 'fight');
    expect(fights.length).toBeGreaterThan(10);
    fights.forEach(expectSelfContained);
  });
});
