/** Plays one encounter of the arena between two players. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { AbilityRuntime } from '../../../dist/abilities/runtime/ability-runtime.js';
import { openScenario } from '../../../dist/cli/input/disk.js';
import { Fight } from '../../../dist/engine/fight.js';
import { StateLayout } from '../../../dist/engine/state/state-layout.js';
import { createState } from '../../../dist/simulate/game/create-state.js';
import { FightRunner } from '../../../dist/simulate/game/fight-runner.js';
import { sumsWidth } from '../../../dist/simulate/tally/sum-layout.js';
import { PairedDice } from '../../../dist/simulate/training/paired-dice.js';
import { RULES } from '../../../dist/systems/all-rules.js';
import { encounterOf } from './encounters.js';
import { EXTRAS } from './extras.js';

/** The mechanical opponents have standing orders. With none, the opponent is the previous sensible player. */
export const OPPONENTS = {
  charger: { play: 'careless', target: 'weakest' },
  walker: { play: 'careless', target: 'weakest', charge: false },
  skirmisher: { play: 'careless', target: 'deadliest', charge: false, delay: true, keep_distance: 20 },
  sensible: {},
};

/** Keeps the definitions that `users` name. Reading the others would take longer than playing the match. */
function namedIn(users, definitions) {
  const text = JSON.stringify(users);
  return Object.fromEntries(Object.entries(definitions).filter(([name]) => text.includes(`"${name}"`)));
}

/** Returns the scenario of a match. `strength` multiplies the HP of the opponent's side. */
function scenarioOf({ set, number, opponent, strength, extra }) {
  const { sides, side, shared, random } = encounterOf(set, number);
  const [ours, theirs] = sides;
  for (const { arse } of Object.values(theirs.creatures)) arse.hp = Math.max(1, Math.round(arse.hp * strength));
  const draw = random.between(0, 999);
  const pick = (options) => options[draw % options.length];
  if (extra) for (const { arse } of Object.values(ours.creatures)) Object.assign(arse, EXTRAS[extra](arse, pick));
  const entries = [{ members: ours.members }, { members: theirs.members, tactics: OPPONENTS[opponent] }];
  const creatures = { ...shared.creatures, ...ours.creatures, ...theirs.creatures };
  const abilities = namedIn(creatures, shared.abilities);
  const states = namedIn([creatures, abilities], shared.states);
  const both = { party: entries[side], foes: entries[1 - side] };
  return { side, scenario: { ...shared, states, abilities, creatures, sides: both } };
}

export function encounterFor(match) {
  const { side, scenario } = scenarioOf(match);
  return { side, encounter: openScenario('arena.yaml', { draft: JSON.stringify(scenario) }).matchups[0].encounter };
}

/** Loads the AI that is built in `root`. It plays on this checkout's engine, so the two must share their interfaces. */
export async function loadPlayer(root) {
  const load = (path) => import(pathToFileURL(join(root, 'dist/ai', path)));
  const [{ AiController }, { CacheControl }] = await Promise.all(
    ['ai-controller.js', 'caches/cache-control.js'].map(load),
  );
  return (fight, layout) => new AiController(fight, layout, new CacheControl(true));
}

/** Passes each decision to the controller of the side that has to make it. */
class SideControllers {
  constructor(state, bySide) {
    this.bySide = bySide;
    this.sides = state.combatants.map(({ side }) => side);
  }

  takeTurn(who) {
    this.bySide[this.sides[who]].takeTurn(who);
  }

  choose(choices) {
    return this.bySide[this.sides[choices.who]].choose(choices);
  }

  wantsToDelay(who) {
    return this.bySide[this.sides[who]].wantsToDelay(who);
  }

  fastPathTarget(who) {
    return this.bySide[this.sides[who]].fastPathTarget(who);
  }
}

/** Builds a fight in which `players`, indexed by side, each control one side. */
export function fightBetween(encounter, players, seed) {
  const dice = new PairedDice(seed, () => fight.state.active);
  const context = { dice, counters: new Float64Array(sumsWidth(encounter)) };
  const fight = StateLayout.build(
    (layout) =>
      new Fight(createState(encounter.system, encounter.setup, layout), context, {
        createRuleset: (fight) => RULES[encounter.system].createRuleset(fight),
        createAbilities: (fight) => new AbilityRuntime(fight, layout),
        createController: (fight) =>
          new SideControllers(
            fight.state,
            players.map((player) => player(fight, layout)),
          ),
      }),
  );
  fight.state.reset();
  for (const controller of fight.controller.bySide) controller.sensible.prepare();
  return fight;
}

/** Plays `count` fights from number `first` on, and returns how many had each `Outcome`. */
export function playFights(fight, { maxRounds }, first, count) {
  const runner = new FightRunner(maxRounds);
  const outcomes = [0, 0, 0, 0];
  for (let number = first; number < first + count; number++) {
    fight.dice.startFight(number);
    fight.state.reset();
    outcomes[runner.playToEnd(fight)]++;
  }
  return outcomes;
}
