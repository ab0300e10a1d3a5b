import { isAmong } from '../../schema/spelling.js';
import type { Bestiary } from '../encounters/bestiary.js';
import { sideEntriesOf } from '../encounters/side-reader.js';

/**
 * Warns of a weapon that is never chosen because a better attack is available, unless some order names it. Every custom
 * creature is checked, because those in a bestiary are in no fight until it is ranked.
 */
export function warnOfDominatedWeapons(bestiary: Bestiary, system: string): void {
  const { document, root } = bestiary.parsed;
  const sidesAndMembers = [
    ...sideEntriesOf(document).flatMap((side) => [side, ...side.members.values()]),
    ...[...document.groups.values()].flatMap((members) => [...members.values()]),
  ];
  for (const name of bestiary.customNames) {
    for (const { weapon, cause } of bestiary.character(name, system, false)?.dominatedWeapons ?? []) {
      const owners = [document.creatures.get(name), ...sidesAndMembers];
      if (owners.some((owner) => owner?.tactics?.actions?.some(({ use }) => isAmong(use, [weapon])))) continue;
      const advice = `To keep to it, give the creature "tactics: { actions: [${weapon}] }".`;
      root.at('creatures', name, system, 'weapons', weapon).warn(`${cause}. ${advice}`);
    }
  }
}
