import type { Scene } from '../../engine/setup/fight-setup.js';
import type { SideFinder, SourceLocation } from '../../engine/system/system-reader.js';
import { foldSpelling } from '../../schema/spelling.js';
import { READERS } from '../../systems/all-readers.js';
import { type BattlefieldEntry, SCENE_KEYS, systemValue } from '../schema/document-schema.js';
import type { Bestiary } from './bestiary.js';

type SceneEntry = NonNullable<BattlefieldEntry['scene']>;

/** Reads a fight's `scene` for one system, and warns of any part that the system has no rule for. */
export function readScene(
  entry: SceneEntry,
  bestiary: Bestiary,
  system: string,
  sideOf: SideFinder,
  location: SourceLocation,
): Scene {
  const { title, modifiable = [], sceneKeys = {} } = READERS[system];
  const nonZero = Object.entries(entry.modify ?? {}).flatMap(([name, amount]) => (amount ? { name, amount } : []));
  const modifiers = nonZero
    .map((modifier) => ({ ...modifier, stat: modifiable.indexOf(modifier.name) }))
    .filter(({ stat }) => stat >= 0);
  if (nonZero.length > 0 && modifiers.length === 0) {
    location.at('modify').warn(`none of these changes anything under ${title}; add one of ${modifiable.join(', ')}`);
  }
  for (const key of SCENE_KEYS.filter(
    (key) => systemValue(entry, key) !== undefined && !Object.hasOwn(sceneKeys, key),
  )) {
    location
      .at(key)
      .warn(
        `${title} has no rule for ${key}, so its fight is played without. To leave that system out, set "system:".`,
      );
  }
  return {
    tags: entry.tags.map(foldSpelling),
    modifiers,
    systemData: bestiary.reader(system).scene?.(entry, sideOf, location),
  };
}
