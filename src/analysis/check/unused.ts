import { allMembersOf } from '../../scenario/encounter.js';
import type { Scenario } from '../../scenario/scenario.js';
import { child } from '../../scenario/tree/tree.js';

export interface UnusedCreature {
  creature: string;
  /** The file that defines the creature. */
  file: string;
}

/** Lists the creatures that these files define or include, but that no matchup plays, summons or extends. */
export function unusedCreatures(scenarios: readonly Scenario[]): UnusedCreature[] {
  const defined = new Map<string, UnusedCreature>();
  const used = new Set<string>();
  for (const scenario of scenarios) {
    const bestiary = scenario.bestiary();
    const creatures = child(bestiary.parsed.tree, 'creatures');
    const inUse = new Set(
      scenario.matchups.flatMap(({ encounter }) => allMembersOf(encounter)).map(({ creature }) => creature),
    );
    // Iterating a Set also visits the items added during the loop, so this reaches every ancestor.
    for (const creature of inUse) {
      const parent = scenario.parentOf(creature);
      if (parent !== undefined) inUse.add(bestiary.find(parent) ?? parent);
    }
    for (const [creature, { keyOrigin }] of creatures?.kind === 'map' ? creatures.entries : []) {
      if (!bestiary.names.includes(creature) || bestiary.isBuiltIn(creature) || keyOrigin.line === 0) continue;
      const key = JSON.stringify([scenario.fileSystem.fullPath(keyOrigin.source), creature]);
      defined.set(key, { creature, file: scenario.fileSystem.publicName(keyOrigin.source) });
      if (inUse.has(creature)) used.add(key);
    }
  }
  return [...defined].filter(([key]) => !used.has(key)).map(([, unused]) => unused);
}
