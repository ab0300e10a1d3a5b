import { vi } from 'vitest';
import { SeededDice } from '../../src/dice/seeded.js';
import { abilityRow } from '../../src/engine/ledger.js';
import { headcount } from '../../src/scenario/encounter.js';
import { createGame } from '../../src/simulate/game.js';
import { sumsWidth } from '../../src/simulate/sums.js';
import { load } from './scenarios.js';
import { ScriptedDice, scriptedFight } from './scripted.js';

/** A scenario as text. Each side maps names to creatures; `members` and `side` add keys to those of that name. */
function fightOf(system, party, foes, { members = {}, sides = {}, ...rest } = {}) {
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

/** A S.M.A.R.T. fight, by default in which everyone acts as listed. */
export const smartFight = (party, foes, { rules, ...rest } = {}) =>
  fightOf('smart', party, foes, { rules: { smart: { turn_order: 'listed', ...rules } }, ...rest });

export const scriptedSmart = (party, foes, options, ...opening) =>
  scriptedFight(smartFight(party, foes, options), ...opening);

/**
 * The same fight in either system. Everyone acts as listed and goes for the first foe listed; a hit deals 2;
 * anyone is down, not dead, at 0 HP. `hit` and `miss` are attack rolls, `pass` and `fail` rolls for `check`.
 */
const KITS = {
  arse: {
    block: (hp, place) => ({
      stats: { alpha: 3 },
      skills: { melee: 1 },
      hp,
      spd: 50 - place,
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

export const BOTH = Object.entries(KITS).map(([system, { block, rules, opening, ...rolls }]) => {
  /** A creature is its HP, or `{ hp, ... }` with further keys. */
  function yaml(party, foes, { creatures = {}, sides = {}, ...rest } = {}) {
    let place = 0;
    const dress = (lineUp) =>
      Object.fromEntries(
        Object.entries(lineUp).map(([name, entry]) => {
          const { hp = 20, ...keys } = typeof entry === 'number' ? { hp: entry } : entry;
          return [name, { ...block(hp, place++), ...keys }];
        }),
      );
    const side = (name) => ({ tactics: { target: 'first' }, ...sides[name] });
    return fightOf(system, dress(party), dress(foes), {
      rules: { [system]: rules },
      creatures: dress(creatures),
      sides: { party: side('party'), foes: side('foes') },
      ...rest,
    });
  }

  /** Starts that fight; `rolls` are any that follow the turn order's. */
  function begin(party, foes, options, ...rolls) {
    const text = yaml(party, foes, options);
    const { sides } = load(text).cases[0].encounter.matchup;
    // Ties in the opening, for initiative or for a weapon to hold, are not what these fights are about.
    const ties = vi.spyOn(ScriptedDice.prototype, 'pick').mockReturnValue(0);
    const played = scriptedFight(text, ...opening(headcount(sides.flatMap(({ members }) => members))), ...rolls);
    ties.mockRestore();
    const { fight, turn } = played;
    return {
      ...played,
      /** Plays a turn for each argument: a roll, or a list of them. */
      turns(...each) {
        for (const rolled of each) turn(...[rolled].flat());
      },
      /** What the abilities table would count for the first ability of `who`. */
      counted: (who, counter) => fight.ledger[abilityRow(fight.combatants[who].member, 0) + counter],
    };
  }
  return { system, yaml, begin, opening, ...rolls };
});

/** An encounter with dice of its own. `play` plays the fight of that number. */
export function seededGame(encounter) {
  const dice = new SeededDice(1);
  const game = createGame(encounter, { dice, sums: new Float64Array(sumsWidth(encounter)) });
  function play(fight) {
    dice.startFight(fight);
    return game.play();
  }
  return { game, play };
}
