import { plural } from '../../engine/narrator.js';
import { table, verdict } from '../../report/model/build.js';
import { formatList, systemTitle, withFullStop } from '../../report/text/format.js';
import { allSidesOf } from '../../scenario/encounter.js';
import type { Scenario } from '../../scenario/scenario.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import type { Session } from '../session.js';

const TEXT_COLUMN_COUNT = 3;

/** Lists the stats and price of each creature that the file defines or includes, and of each built-in one it uses. */
function pricedCreatures(scenario: Scenario, systems: readonly string[]) {
  const bestiary = scenario.bestiary();
  const sides = scenario.matchups.flatMap(({ encounter }) => allSidesOf(encounter));
  const used = new Set(sides.flatMap(({ members }) => members.map(({ creature }) => creature)));
  const listed = bestiary.names.filter((creature) => used.has(creature) || !bestiary.isBuiltIn(creature));
  return systems.flatMap((system) =>
    listed
      .filter((creature) => bestiary.isCompatible(creature, system))
      .flatMap((creature) => {
        const character = bestiary.character(creature, system, false);
        if (character === undefined) return [];
        const { description: stats, price } = character;
        return { creature, system, stats, price: price.value, unit: price.unit };
      }),
  );
}

export function handle(session: Session): void {
  const results = session.loadAll().map(({ scenario }) => {
    const systems = [...new Set(scenario.matchups.map(({ system }) => system))];
    const variants = [...new Set(scenario.matchups.map(({ variant }) => variant))];
    const creatures = pricedCreatures(scenario, systems.length > 0 ? systems : SYSTEM_NAMES);
    return { file: scenario.file, systems, variants, creatures, warnings: scenario.warnings };
  });
  for (const { file, systems, variants, creatures } of results) {
    const summary =
      systems.length === 0
        ? 'it can be included, but has nothing to run: that takes two sides, or one side and steps'
        : `${plural(variants.length, 'variant')} under ${formatList(systems.map(systemTitle))}`;
    const rows = creatures.map((row) => [row.creature, systemTitle(row.system), row.stats, `${row.price} ${row.unit}`]);
    session.print([
      verdict(withFullStop(`${file} is valid: ${summary}`)),
      rows.length > 0 && table(['Creature', 'System', 'Stats', 'Cost or worth'], rows, TEXT_COLUMN_COUNT),
    ]);
  }
  session.printJson(results);
}
