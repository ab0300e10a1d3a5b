import { everyoneIn } from '../../scenario/encounter.js';
import type { Scenario } from '../../scenario/scenario.js';
import { child } from '../../scenario/tree.js';

export interface UnusedCreature {
  creature: string;
  /** Where it is defined. */
  file: string;
}

/** Those that these files define or include, and that no case plays, summons or builds on. */
export function unusedCreatures(scenarios: readonly Scenario[]): UnusedCreature[] {
  const defined = new Map<string, UnusedCreature>();
  const used = new Set<string>();
  for (const scenario of scenarios) {
    const bestiary = scenario.bestiary();
    const creatures = child(bestiary.parsed.tree, 'creatures');
    const playing = new Set(
      scenario.cases.flatMap(({ encounter }) => everyoneIn(encounter)).map(({ creature }) => creature),
    );
    // A set's loop also visits what is added on the way, and so climbs each line of descent.
    for (const creature of playing) {
      const parent = scenario.parentOf(creature);
      if (parent !== undefined) playing.add(bestiary.find(parent) ?? parent);
    }
    for (const [creature, { keyAt }] of creatures?.kind === 'map' ? creatures.entries : []) {
      if (!bestiary.names.includes(creature) || bestiary.isBuiltIn(creature) || keyAt.line === 0) continue;
      const key = JSON.stringify([scenario.fileSystem.fullPath(keyAt.source), creature]);
      defined.set(key, { creature, file: scenario.fileSystem.publicName(keyAt.source) });
      if (playing.has(creature)) used.add(key);
    }
  }
  return [...defined].filter(([key]) => !used.has(key)).map(([, unused]) => unused);
}
