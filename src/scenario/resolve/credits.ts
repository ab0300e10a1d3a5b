/** Tracks author and licence lines, so that any output that shows a creature can credit it. */

import type { ScenarioDocument } from '../schema/document-schema.js';
import { child, type MapNode, mapValues, merge, pickKeys, withEntry } from '../tree/tree.js';

/** An author and licence line, with the creatures that it covers. A file's own line may cover none. */
export interface Credit {
  text: string;
  creatures: string[];
}

/** Gives a file's credit to each creature that it defines, so that the credit goes wherever the creature does. */
export function withFileCredit(file: MapNode): MapNode {
  const creatures = child(file, 'creatures');
  if (creatures?.kind !== 'map' || child(file, 'credit') === undefined) return file;
  const credited = mapValues(creatures, (creature) =>
    creature.kind === 'map' ? merge(pickKeys(file, ['credit']), creature) : creature,
  );
  return withEntry(file, 'creatures', credited);
}

/** Lists each line once, with all of the creatures that it covers. */
export function mergeCredits(credits: readonly Credit[]): Credit[] {
  const byText = new Map<string, Set<string>>();
  for (const { text, creatures } of credits) byText.set(text, new Set([...(byText.get(text) ?? []), ...creatures]));
  return [...byText].map(([text, creatures]) => ({ text, creatures: [...creatures] }));
}

/** Returns the file's own credit lines and those of the named creatures. */
export const creditsOf = ({ credit = [], creatures }: ScenarioDocument, names: readonly string[]): Credit[] =>
  mergeCredits([
    ...credit.map((text) => ({ text, creatures: [] })),
    ...names.flatMap((name) => (creatures.get(name)?.credit ?? []).map((text) => ({ text, creatures: [name] }))),
  ]);

/** A credit has no effect on a fight, so comparisons between scenarios skip these paths. */
export const isCreditPath = (path: string): boolean => /^(creatures\..+\.)?credit$/.test(path);
