import { stringify } from 'yaml';
import { load } from '../../support/scenarios.js';
import { scriptedFight } from '../../support/scripted.js';

/** 18 HP, DEF 3, SPD 6, and DC 9 against its like. */
export const BARE = { stats: { alpha: 3 }, skills: { melee: 3 } };
export const GUARD = { ...BARE, weapons: { sword: 'moderate' } };
export const BOW = { damage: 'moderate', skill: 'ranged' };
export const ARCHER = { stats: { beta: 3 }, skills: { ranged: 3 }, weapons: { bow: BOW } };

export const MISS = 11;

/**
 * A scenario from ARSE blocks by name; a block may also hold `tactics` and the keys of a `member`. `rules` are
 * ARSE's switches. Both sides aim at the first foe listed, so that no ties need breaking, and head straight for it.
 */
export function arena({ party, foes, rules = {}, side = {}, creatures = {}, ...rest }) {
  const lineUp = (blocks) => ({
    members: Object.fromEntries(Object.entries(blocks).map(([name, { member = 1 }]) => [name, member])),
    tactics: { target: 'first', charge: true, delay: false, keep_distance: 0 },
  });
  const defined = Object.entries({ ...creatures, ...party, ...foes }).map(([name, { member, tactics, ...arse }]) => [
    name,
    { arse, tactics },
  ]);
  const sides = { party: lineUp(party), foes: foes && { ...lineUp(foes), ...side } };
  const scenario = { system: 'arse', rules: { arse: rules }, creatures: Object.fromEntries(defined), sides, ...rest };
  return stringify(scenario, { aliasDuplicateObjects: false });
}

/** Starts a fight, by default with initiative rolls of 12, 10, 8 and so on down the list. */
export function begin(scenario, opening = undefined) {
  const size = Object.keys({ ...scenario.party, ...scenario.foes }).length;
  const table = scriptedFight(arena(scenario), ...(opening ?? Array.from({ length: size }, (_, who) => 12 - 2 * who)));
  /** Plays the next turn with exactly these rolls, and returns what was said of it. */
  const told = (...rolls) => {
    const from = table.lines.length;
    table.turn(...rolls);
    return table.lines.slice(from).join('\n');
  };
  return { ...table, told };
}

export const duel = (ann, bob = GUARD, rest = {}, opening = undefined) =>
  begin({ party: { ann }, foes: { bob }, ...rest }, opening);

export const caseOf = (scenario) => load(arena(scenario)).cases[0];
