import type { Grade } from '../analysis/grades.js';
import { sidesOf } from '../scenario/encounter.js';
import type { Case } from '../scenario/scenario.js';
import { BASE } from '../scenario/variants.js';
import { lineUp } from './assumptions.js';
import { capitalised, listed, systemTitle } from './words.js';

/** What the reports that set a party against a bestiary say alike. */

export const aFight = (grade: Grade): string => `${/^[aeiou]/.test(grade) ? 'an' : 'a'} ${grade} fight`;

function ground({ encounter }: Case): string {
  if (encounter.kind !== 'fight') return '';
  const { distance, frontage, surprise, sides } = encounter.matchup;
  const terms = [
    ...(distance > 0 ? [`a distance of ${distance} m`] : []),
    ...(frontage > 0 ? [`a frontage of ${frontage}`] : []),
    ...(surprise ? [`the surprise by ${sides[surprise.by].name}`] : []),
  ];
  return terms.length > 0 ? ` From the scenario, as far as the system uses it: ${listed(terms)}.` : '';
}

export const partyWords = (played: Case): string =>
  `The party: ${lineUp(sidesOf(played.encounter)[0])}.${ground(played)}`;

export const leftOutWords = (leftOut: readonly string[]): string[] =>
  leftOut.length > 0 ? [`Left out, for having no stats under this system: ${listed(leftOut)}.`] : [];

/** Such as "For veterans under ARSE, ", to open the answer for one of these cases; nothing if it needs no name. */
export function forWhom({ variant, system }: Case, all: readonly Case[]): string {
  const words = [
    ...(all.some((each) => each.variant !== BASE)
      ? [`for ${variant === BASE ? 'the party as written' : variant}`]
      : []),
    ...(all.some((each) => each.system !== system) ? [`under ${systemTitle(system)}`] : []),
  ];
  return words.length > 0 ? `${capitalised(words.join(' '))}, ` : '';
}
