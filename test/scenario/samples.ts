import { sidesOf } from '../../src/scenario/encounter.js';
import { override, splitAssignment } from '../../src/scenario/overrides.js';

export const sides = (party = '{ orc: 2 }', foes = '{ ogre: 1 }') =>
  `sides:\n  party: { members: ${party} }\n  foes: { members: ${foes} }\n`;

/** A scenario whose party is this one creature, which stands on line 2 from column 9. */
export const withHero = (definition) => `creatures:\n  hero: ${definition}\n${sides('{ hero: 1 }')}`;

export const setting = (...assignments) => ({
  overrides: assignments.map((typed) => override(...splitAssignment('--set', typed), `--set ${typed}`)),
});

const caseOf = (scenario, system, variant = 'base') =>
  scenario.cases.find((each) => each.system === system && each.variant === variant);

const membersOf = (played) => sidesOf(played.encounter).map(({ members }) => members);

export const memberOf = (scenario, name, system = 'arse') =>
  membersOf(caseOf(scenario, system))
    .flat()
    .find((member) => member.name === name);

export const weaponsOf = (scenario, name) => memberOf(scenario, name).sheet.weapons.map((weapon) => weapon.name);

/** Such as `2 orc v 1 ogre`. */
export const lineUps = (scenario, variant = 'base', system = 'arse') =>
  membersOf(caseOf(scenario, system, variant))
    .map((members) => members.map(({ count, name }) => `${count} ${name}`).join(', '))
    .join(' v ');
