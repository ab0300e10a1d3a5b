import { vi } from 'vitest';
import { SeededDice } from '../../src/dice/seeded.js';
import { abilityRow } from '../../src/engine/state/counters.js';
import { headcount } from '../../src/scenario/encounter.js';
import { createGame } from '../../src/simulate/game/create-game.js';
import { sumsWidth } from '../../src/simulate/tally/sum-layout.js';
import { load } from './scenarios.js';
import { ScriptedDice, scriptedFight } from './scripted.js';

/** Builds a scenario's text. `party` and `foes` map names to creatures. `members` and `sides` add keys by name. */
function fightYaml(system, party, foes, { members = {}, sides = {}, ...rest } = {}) {
  const keys = ['extends', 'tactics', 'behind'];
  const creature = (entry) =>
    typeof entry === 'string'
      ? { [system]: entry }
      : {
          ...Object.fromEntries(Object.entries(entry).filter(([key]) => keys.includes(key))),
          [system]: Object.fromEntries(Object.entries(entry).filter(([key]) => !keys.includes(key))),
        };
  const side = (name, lineUp) => ({
    members: Object.fromEntries(Object.keys(lineUp).map((member) => [member, members[member] ?? 1])),
    ...sides[name],
  });
  const all = { ...party, ...foes, ...rest.creatures };
  return JSON.stringify({
    system,
    ...rest,
    creatures: Object.fromEntries(Object.entries(all).map(([name, entry]) => [name, creature(entry)])),
    sides: { party: side('party', party), foes: side('foes', foes) },
  });
}

/** Builds a S.M.A.R.T. fight in which, by default, everyone acts in the order listed. */
export const smartFight = (party, foes, { rules, ...rest } = {}) =>
  fightYaml('smart', party, foes, { rules: { smart: { turn_order: 'listed', ...rules } }, ...rest });

export const scriptedSmart = (party, foes, options, ...openingRolls) =>
  scriptedFight(smartFight(party, foes, options), ...openingRolls);

/**
 * The data needed to script the same fight in either system. Everyone acts in the order listed and attacks the first
 * foe listed. A hit deals 2 damage, and anyone at 0 HP is down, not dead. `hit` and `miss` are attack rolls, and `pass`
 * and `fail` are rolls for `check`.
 */
const SYSTEM_FIXTURES = {
  arse: {
    block: (hp, index) => ({
      stats: { alpha: 3 },
      skills: { melee: 1 },
      hp,
      spd: 50 - index,
      weapons: { claws: { damage: 2, natural: true, to_hit: 2 } },
    }),
    rules: { npc_death: 'as_pc' },
    opening: (size) => Array(size).fill(7),
    hit: 5,
    miss: 11,
    check: { skill: 'melee', difficulty: 'hard' },
    pass: 4,
    fail: 5,
    lethal: 6,
  },
  smart: {
    block: (hp) => ({ stats: `3 0 0 ${hp} 0` }),
    rules: { turn_order: 'listed', carry_over: 'none' },
    opening: () => [],
    hit: 2,
    miss: 6,
    check: { roll: 'feat' },
    pass: 3,
    fail: 4,
    lethal: 1,
  },
};

/** One set of helpers for each system, for use with `describe.each`. */
export const BOTH_SYSTEMS = Object.entries(SYSTEM_FIXTURES).map(([system, { block, rules, opening, ...rolls }]) => {
  /** Builds the scenario's text. Each creature is given as its HP, or as `{ hp, ... }` with further keys. */
  function yaml(party, foes, { creatures = {}, sides = {}, ...rest } = {}) {
    let index = 0;
    const toCreatures = (lineUp) =>
      Object.fromEntries(
        Object.entries(lineUp).map(([name, entry]) => {
          const { hp = 20, ...keys } = typeof entry === 'number' ? { hp: entry } : entry;
          return [name, { ...block(hp, index++), ...keys }];
        }),
      );
    const side = (name) => ({ tactics: { target: 'first' }, ...sides[name] });
    return fightYaml(system, toCreatures(party), toCreatures(foes), {
      rules: { [system]: rules },
      creatures: toCreatures(creatures),
      sides: { party: side('party'), foes: side('foes') },
      ...rest,
    });
  }

  /** Starts the fight that `yaml` builds. `rolls` are any opening rolls that come after those for turn order. */
  function begin(party, foes, options, ...rolls) {
    const text = yaml(party, foes, options);
    const { sides } = load(text).matchups[0].encounter.setup;
    // Ties at the start, for initiative or for which weapon to hold, are irrelevant here, so the first option wins.
    const ties = vi.spyOn(ScriptedDice.prototype, 'pick').mockReturnValue(0);
    const scripted = scriptedFight(text, ...opening(headcount(sides.flatMap(({ members }) => members))), ...rolls);
    ties.mockRestore();
    const { fight, turn } = scripted;
    return {
      ...scripted,
      /** Plays one turn for each argument, which is a roll or a list of rolls. */
      turns(...rollsByTurn) {
        for (const rolled of rollsByTurn) turn(...[rolled].flat());
      },
      /** Returns one counter of the first ability of `who`, as the abilities table would count it. */
      counted: (who, counter, index = 0) =>
        fight.counters[abilityRow(fight.state.combatants[who].member, index) + counter],
    };
  }
  return { system, yaml, begin, opening, ...rolls };
});

/** Builds an encounter's game with seeded dice. `play` plays the fight with the given number. */
export function seededGame(encounter, options = {}) {
  const dice = new SeededDice(1);
  const sums = new Float64Array(sumsWidth(encounter));
  const game = createGame(encounter, { dice, sums, ...options });
  function play(fight) {
    dice.startFight(fight);
    return game.play();
  }
  return { game, play, sums };
}
