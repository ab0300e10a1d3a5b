import type { Scene } from '../engine/matchup.js';
import type { Place, SideFinder } from '../engine/system-reader.js';
import { fold } from '../schema/spelling.js';
import { READERS } from '../systems/all-readers.js';
import type { Bestiary } from './bestiary.js';
import { type FieldEntry, SCENE_KEYS, systemKey } from './schema.js';

type SceneEntry = NonNullable<FieldEntry['scene']>;

export function readScene(
  entry: SceneEntry,
  bestiary: Bestiary,
  system: string,
  sideOf: SideFinder,
  place: Place,
): Scene {
  const { title, modifiable = [], sceneKeys = {} } = READERS[system];
  const given = Object.entries(entry.modify ?? {}).flatMap(([name, amount]) => (amount ? { name, amount } : []));
  const modifiers = given
    .map((each) => ({ ...each, stat: modifiable.indexOf(each.name) }))
    .filter(({ stat }) => stat >= 0);
  if (given.length > 0 && modifiers.length === 0) {
    place.at('modify').warn(`none of these changes anything under ${title}; add one of ${modifiable.join(', ')}`);
  }
  for (const key of SCENE_KEYS.filter((key) => systemKey(entry, key) !== undefined && !Object.hasOwn(sceneKeys, key))) {
    place
      .at(key)
      .warn(
        `${title} has no rule for ${key}, so its fight is played without. To leave that system out, set "system:".`,
      );
  }
  return { tags: entry.tags.map(fold), modifiers, own: bestiary.reader(system).scene?.(entry, sideOf, place) };
}
