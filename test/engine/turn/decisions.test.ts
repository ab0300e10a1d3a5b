import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ActionKind, Choice } from '../../../src/engine/turn/choices.js';
import { seededGame } from '../../support/fights.js';
import { homebrewScenarios, wildScenarios, withPlayLevel } from '../../support/generated.js';
import { randomPlayer } from '../../support/random-player.js';
import { load } from '../../support/scenarios.js';
import { Umpire } from '../../support/umpire.js';
import { duel, GUARD, UNARMED } from '../../systems/arse/arena.js';

/** `SLOW=1` tries ten times as many. */
const sample = (scenarios, quick) => fc.sample(scenarios, { seed: 3, numRuns: process.env.SLOW ? 10 * quick : quick });
/** A master has a choice only if its victim has two friends, which few generated fights bring about. */
const DOMINATION = {
  version: 2,
  states: { turned: { must: 'attack_allies', rounds: 2 } },
  abilities: {
    turn: { when: 'fight_start', targets: { foes: 1 }, effects: [{ state: 'turned' }] },
    blast: { uses: 1, range: 3, targets: { foes: 2 }, effects: [{ damage: 2 }] },
  },
  creatures: { master: { extends: 'ogre', abilities: ['turn'] }, shaman: { extends: 'orc', abilities: ['blast'] } },
  sides: { party: { members: { shaman: 3 } }, foes: { members: { master: 1 } } },
};
const SCENARIOS = [...sample(wildScenarios(), 60), ...sample(homebrewScenarios(), 40), DOMINATION];
const FIGHTS = 15;

/** Plays under an umpire. `prepare` may replace the controller, or change the rules. */
function umpired(scenario, system, prepare = (_fight) => {}) {
  const { game, play } = seededGame(load(JSON.stringify({ ...scenario, system })).matchups[0].encounter);
  prepare(game.finalFight);
  const umpire = new Umpire(game.finalFight, system);
  for (let fight = 1; fight <= FIGHTS; fight++) play(fight);
  return [...umpire.violations];
}

const COMMON =
  ActionKind.Pass |
  ActionKind.Attack |
  ActionKind.Finish |
  ActionKind.UseAbility |
  ActionKind.PickTarget |
  ActionKind.Flee |
  ActionKind.Surrender;

describe.each([
  ['arse', ActionKind.Any],
  ['smart', COMMON | ActionKind.Escape | ActionKind.Accept | ActionKind.Command],
])('under %s', (system, kinds) => {
  test('a player who picks at random does every kind of thing, and breaks no rule', { tags: 'long' }, () => {
    let done = 0;
    const prepare = (fight) => {
      fight.controller = randomPlayer(fight, ({ kind }) => {
        done |= kind;
      });
    };
    for (const scenario of SCENARIOS)
      expect(umpired(withPlayLevel('sensible', scenario), system, prepare), JSON.stringify(scenario)).toEqual([]);
    expect(done).toBe(kinds);
  });

  test.each(['careless', 'sensible'])('%s play breaks none', { tags: 'long' }, (play) => {
    for (const scenario of SCENARIOS)
      expect(umpired(withPlayLevel(play, scenario), system), JSON.stringify(scenario)).toEqual([]);
  });
});

describe('with a rule taken out', () => {
  const freeOfLimits = (fight) => {
    fight.abilities.uses.isReady = () => true;
    fight.abilities.uses.usesLeft = () => 1;
  };
  const oneMoreAttack = (fight) => Object.assign(fight.ruleset, { attackCount: () => 4 });
  const withWeapons = (keys) => (fight) => {
    for (const weapon of fight.state.combatants.flatMap(({ weapons }) => weapons)) Object.assign(weapon, keys);
  };
  const broken = (scenario, system, cheat) =>
    umpired(withPlayLevel('sensible', scenario), system, (fight) => {
      fight.controller = randomPlayer(fight);
      cheat(fight);
    });

  test.each([
    ['an action unpaid', 'arse', oneMoreAttack],
    ['an action unpaid', 'smart', oneMoreAttack],
    ['an ability past its limit', 'arse', freeOfLimits],
    ['an ability past its limit', 'smart', freeOfLimits],
    ['a blow out of reach', 'arse', withWeapons({ reach: 4 })],
    ['no ammunition', 'arse', withWeapons({ ammo: 0 })],
    ['not loaded', 'arse', withWeapons({ shotsPerLoad: 0 })],
    ['an ability out of range', 'arse', (fight) => Object.assign(fight.state, { isInRange: () => true })],
    ['frontage exceeded', 'arse', (fight) => Object.assign(fight.state, { frontage: 0 })],
    ['what a state forbids', 'smart', (fight) => Object.assign(fight.abilities, { allowsAttack: () => true })],
    ['too fast', 'arse', (fight) => Object.assign(fight.state.line, { runDistance: () => 30 })],
    ['past a foe', 'arse', (fight) => Object.assign(fight.state.line, { roomToward: () => 30 })],
  ])('the umpire sees %s under %s', (breach, system, cheat) => {
    expect(
      (breach === 'what a state forbids' ? SCENARIOS.toReversed() : SCENARIOS).some((scenario) =>
        broken(scenario, system, cheat).includes(breach),
      ),
    ).toBe(true);
  });

  test('a turn that never ends is caught', () => {
    const costless = (fight) => Object.assign(fight.decisions, { execute() {} });
    expect(() => broken(SCENARIOS[0], 'arse', costless)).toThrow('an endless turn');
  });
});

describe('the rules refuse', () => {
  /** Has `act` take the first turn of a duel at `distance`. */
  function attempt(distance, act) {
    const { fight, turn } = duel({ ...UNARMED, weapons: { claws: { damage: 2, natural: true } } }, GUARD, { distance });
    fight.controller = { takeTurn: () => act(fight), choose: () => new Choice() };
    return () => turn();
  }
  const first = (fight, kind) => fight.decisions.offer(kind).at(0);

  test.each([
    [
      'a choice that the player made up',
      (fight) => fight.decisions.apply(Object.assign(new Choice(), first(fight, ActionKind.Move))),
    ],
    ['one that was only foreseen', (fight) => fight.decisions.apply(fight.decisions.preview(0, ActionKind.Move).at(0))],
    [
      'one that has been applied',
      (fight) => {
        const move = first(fight, ActionKind.Move);
        fight.decisions.apply(move, 1);
        fight.decisions.apply(move, 1);
      },
    ],
    ['a longer move', (fight) => fight.decisions.apply(first(fight, ActionKind.Move), 6)],
    ['a move the other way', (fight) => fight.decisions.apply(first(fight, ActionKind.Move), -1)],
    ['a move of nothing', (fight) => fight.decisions.apply(first(fight, ActionKind.Move), 0)],
    ['a move of part of a metre', (fight) => fight.decisions.apply(first(fight, ActionKind.Move), 0.5)],
    ['an attack after less than its step', (fight) => fight.decisions.apply(first(fight, ActionKind.Attack), 1)],
    [
      'an answer that was not on the list',
      (fight) => {
        const choices = fight.questions.open(0);
        for (const kind of [ActionKind.Draw, ActionKind.Pass]) choices.add(kind, 0);
        fight.questions.ask(choices);
      },
    ],
  ])('%s', (_, act) => {
    expect(attempt(5, act)).toThrow('did not offer');
  });

  test.each([
    ['on a friend', 0, 0],
    ['on a foe out of reach', 5, 1],
    ['after the action has gone on a run', 11, 1],
  ])('a plain attack %s', (_, distance, target) => {
    const act = (fight) => {
      if (distance > 5) for (let moves = 0; moves < 2; moves++) fight.decisions.apply(first(fight, ActionKind.Move), 5);
      const before = [...fight.state.hp];
      const isRefused = fight.attacks.takeFastPath(target) === null;
      const isUntouched = before.join() === fight.state.hp.join() && fight.counters.every((count) => count === 0);
      throw new Error(isRefused && isUntouched ? 'no blow' : 'a blow');
    };
    expect(attempt(distance, act)).toThrow('no blow');
  });
});
