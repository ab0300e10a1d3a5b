/** Text shared by the reports that test a party against a bestiary. */

import { DEFAULT_FRONTAGE, DEFAULT_ROOM } from '../../engine/rules/space-limits.js';
import { sidesOf } from '../../scenario/encounter.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import type { Matchup } from '../../scenario/scenario.js';
import { capitalise } from '../../schema/spelling.js';
import { formatList, present, sentences, systemTitle } from '../text/format.js';
import { describeSide } from './assumptions.js';

/** Returns a sentence on the battlefield, or an empty string if the scenario sets nothing about it. */
function describeBattlefield({ encounter }: Matchup): string {
  if (encounter.kind !== 'fight') return '';
  const { distance, frontage, room, surprise, sides } = encounter.setup;
  const details = present(
    distance > 0 && `a distance of ${distance} m`,
    frontage !== DEFAULT_FRONTAGE && `a frontage of ${frontage}`,
    room !== DEFAULT_ROOM && `${room} m of room to give ground`,
    surprise && `the surprise by ${sides[surprise.by].name}`,
  );
  return details.length > 0 ? `From the scenario, as far as the system uses it: ${formatList(details)}.` : '';
}

export const describeParty = (matchup: Matchup): string =>
  sentences(`The party: ${describeSide(sidesOf(matchup.encounter)[0])}.`, describeBattlefield(matchup));

export const leftOutNotes = (leftOut: readonly string[]): string[] =>
  leftOut.length > 0 ? [`Left out, for having no stats under this system: ${formatList(leftOut)}.`] : [];

/** Returns a sentence opener such as "For veterans under ARSE, ", or nothing if the matchup needs no name. */
export function matchupPrefix({ variant, system }: Matchup, matchups: readonly Matchup[]): string {
  const hasVariants = matchups.some((matchup) => matchup.variant !== BASE_VARIANT);
  const parts = present(
    hasVariants && `for ${variant === BASE_VARIANT ? 'the party as written' : variant}`,
    matchups.some((matchup) => matchup.system !== system) && `under ${systemTitle(system)}`,
  );
  return parts.length > 0 ? `${capitalise(parts.join(' '))}, ` : '';
}
