import { lookUp } from '../schema/spelling.js';
import type { Bestiary } from './bestiary.js';
import { sideEntriesOf } from './sides.js';

/** Of every creature, since a bestiary's take no part until it is ranked. Any order that names the weapon will do. */
export function warnOfIdleWeapons(bestiary: Bestiary, system: string): void {
  const { document, root } = bestiary.parsed;
  const inLineUps = [
    ...sideEntriesOf(document).flatMap((side) => [side, ...side.members.values()]),
    ...[...document.groups.values()].flatMap((members) => [...members.values()]),
  ];
  for (const name of bestiary.ownNames) {
    for (const { weapon, cause } of bestiary.character(name, system, false)?.outclassed ?? []) {
      const orders = [document.creatures.get(name), ...inLineUps].flatMap((entry) => entry?.tactics?.actions ?? []);
      if (orders.some(({ use }) => lookUp(use, [weapon]) !== undefined)) continue;
      root
        .at('creatures', name, system, 'weapons', weapon)
        .warn(`${cause}. To keep to it, give the creature "tactics: { actions: [${weapon}] }".`);
    }
  }
}
