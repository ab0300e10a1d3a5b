import { sidesOf } from '../../src/scenario/encounter.js';
import { parseOverride, splitAssignment } from '../../src/scenario/resolve/overrides.js';

export const sides = (party = '{ orc: 2 }', foes = '{ ogre: 1 }') =>
  `sides:\n  party: { members: ${party} }\n  foes: { members: ${foes} }\n`;

/** Returns a scenario whose party is this one creature. The definition starts at line 2, column 9. */
export const withHero = (definition) => `creatures:\n  hero: ${definition}\n${sides('{ hero: 1 }')}`;

export const withSetFlags = (...assignments) => ({
  overrides: assignments.map((raw) => parseOverride(...splitAssignment('--set', raw), `--set ${raw}`)),
});

const findMatchup = (scenario, system, variant = 'base') =>
  scenario.matchups.find((matchup) => matchup.system === system && matchup.variant === variant);

const membersOf = (matchup) => sidesOf(matchup.encounter).map(({ members }) => members);

export const memberOf = (scenario, name, system = 'arse') =>
  membersOf(findMatchup(scenario, system))
    .flat()
    .find((member) => member.name === name);

export const weaponsOf = (scenario, name) => memberOf(scenario, name).sheet.weapons.map((weapon) => weapon.name);

/** Describes the sides of a matchup, such as `2 orc v 1 ogre`. */
export const lineUps = (scenario, variant = 'base', system = 'arse') =>
  membersOf(findMatchup(scenario, system, variant))
    .map((members) => members.map(({ count, name }) => `${count} ${name}`).join(', '))
    .join(' v ');
