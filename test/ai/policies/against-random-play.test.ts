import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { Outcome } from '../../../src/engine/fight.js';
import { seededGame, smartFight } from '../../support/fights.js';
import { useRandomPlayer } from '../../support/random-player.js';
import { load } from '../../support/scenarios.js';
import { ARCHER, arseScenario, GUARD } from '../../systems/arse/arena.js';

const RUNS = 1000;
/** The tolerance is 4.5 standard errors of a 50% win rate. */
const TOLERANCE = 4.5 * Math.sqrt(0.25 / RUNS);

const casters = (side) => ({
  [`${side}_knight`]: { stats: '4 1 1 6 0' },
  [`${side}_mage`]: { stats: '1 3 0 4 0', spells: ['magic_missiles', 'stinking_cloud'] },
  [`${side}_priest`]: { stats: '2 2 0 5 0', spells: ['healing'] },
});
const [guards, archer] = [
  { ...GUARD, member: 2 },
  { ...ARCHER, member: { behind: 8 } },
];
const guardsAndArchers = (distance) =>
  arseScenario({
    party: { ann: guards, cat: archer },
    foes: { bob: guards, dan: archer },
    side: { pc: true },
    distance,
  });

describe.each([
  ['casters', smartFight(casters('a'), casters('b'), { rules: { turn_order: 'random', carry_over: 'all' } })],
  ['guards and archers at 0 m', guardsAndArchers(0)],
  ['guards and archers at 20 m', guardsAndArchers(20)],
])('between equal sides of %s', (_, yaml) => {
  /** Returns the party's win rate, given the play level of each side. */
  function winRate(party, foes) {
    const tacticsFor = (play) => ({ play: play === 'random' ? 'careless' : play });
    const scenario = parse(yaml);
    scenario.sides.party.tactics = tacticsFor(party);
    scenario.sides.foes.tactics = tacticsFor(foes);
    const { game, play } = seededGame(load(JSON.stringify(scenario)).matchups[0].encounter);
    if (foes === 'random') useRandomPlayer(game.finalFight, 1);
    let wins = 0;
    for (let fight = 1; fight <= RUNS; fight++) wins += Number(play(fight) === Outcome.FirstWins);
    return wins / RUNS;
  }

  test.each(['careless', 'sensible'])('%s play is even with itself, and beats choices made by lot', (play) => {
    expect(Math.abs(winRate(play, play) - 0.5)).toBeLessThan(TOLERANCE);
    expect(winRate(play, 'random')).toBeGreaterThan(0.5 + TOLERANCE);
  });

  test('sensible play beats careless play', () => {
    expect(winRate('sensible', 'careless')).toBeGreaterThan(0.5 + TOLERANCE);
  });
});
