import { stringify } from 'yaml';
import { load } from '../../support/scenarios.js';
import { scriptedFight } from '../../support/scripted.js';

/** Has 18 HP, DEF 3 and SPD 6, and attacks a copy of itself at DC 9. */
export const UNARMED = { stats: { alpha: 3 }, skills: { melee: 3 } };
export const GUARD = { ...UNARMED, weapons: { sword: 'moderate' } };
export const BOW = { damage: 'moderate', skill: 'ranged' };
export const ARCHER = { stats: { beta: 3 }, skills: { ranged: 3 }, weapons: { bow: BOW } };

/** A 2d6 roll that misses in these tests without being a critical miss. */
export const MISS = 11;

/**
 * Builds scenario YAML from named ARSE blocks. A block may also hold `tactics` and the keys of a `member`. `rules`
 * holds ARSE's switches. Both sides charge the first foe listed, so that no ties need breaking.
 */
export function arseScenario({ party, foes, rules = {}, side = {}, creatures = {}, ...rest }) {
  const toSide = (blocks) => ({
    members: Object.fromEntries(Object.entries(blocks).map(([name, { member = 1 }]) => [name, member])),
    tactics: { target: 'first', charge: true, delay: false, keep_distance: 0 },
  });
  const definitions = Object.entries({ ...creatures, ...party, ...foes }).map(
    ([name, { member, tactics, ...arse }]) => [name, { arse, tactics }],
  );
  const sides = { party: toSide(party), foes: foes && { ...toSide(foes), ...side } };
  const scenario = {
    system: 'arse',
    rules: { arse: rules },
    creatures: Object.fromEntries(definitions),
    sides,
    ...rest,
  };
  return stringify(scenario, { aliasDuplicateObjects: false });
}

/** Starts a fight, by default with initiative rolls of 12, 10, 8 and so on down the list. */
export function startFight(scenario, initiativeRolls = undefined) {
  const size = Object.keys({ ...scenario.party, ...scenario.foes }).length;
  const scripted = scriptedFight(
    arseScenario(scenario),
    ...(initiativeRolls ?? Array.from({ length: size }, (_, who) => 12 - 2 * who)),
  );
  /** Plays the next turn with exactly these rolls, and returns its narration. */
  const narrateTurn = (...rolls) => {
    const from = scripted.lines.length;
    scripted.turn(...rolls);
    return scripted.lines.slice(from).join('\n');
  };
  return { ...scripted, narrateTurn };
}

export const duel = (ann, bob = GUARD, rest = {}, initiativeRolls = undefined) =>
  startFight({ party: { ann }, foes: { bob }, ...rest }, initiativeRolls);

export const matchupOf = (scenario) => load(arseScenario(scenario)).matchups[0];
