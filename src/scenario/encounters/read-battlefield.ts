/** Reads the setting of one fight: its distance, frontage, room, surprise and scene. */

import { DEFAULT_FRONTAGE, DEFAULT_ROOM } from '../../engine/rules/space-limits.js';
import type { FightSetting, Scene, Side } from '../../engine/setup/fight-setup.js';
import type { SideFinder, SourceLocation, SystemReader } from '../../engine/system/system-reader.js';
import { LIMITS } from '../../schema/limits.js';
import { foldSpelling, requireName } from '../../schema/spelling.js';
import { headcount } from '../encounter.js';
import { type BattlefieldEntry, SCENE_KEYS, systemValue } from '../schema/document-schema.js';
import { warnOfClashingEffects } from '../warnings/clashing-effects.js';
import type { SideReader } from './side-reader.js';

type SceneEntry = NonNullable<BattlefieldEntry['scene']>;

/** Runs the checks that need all the sides of a fight. */
export function checkSides(sides: readonly Side[], reader: SideReader, location: SourceLocation): void {
  if (headcount(sides.flatMap(({ members }) => members)) > LIMITS.combatants)
    location.error('the limit is 1,000 combatants in a fight, reserves included');
  warnOfClashingEffects(sides, reader);
}

export function readBattlefield(
  { distance = 0, frontage = DEFAULT_FRONTAGE, room = DEFAULT_ROOM, surprise, scene }: BattlefieldEntry,
  sides: readonly Side[],
  { systemReader, blockReader }: SideReader,
  location: SourceLocation,
): FightSetting {
  const names = sides.map(({ name }) => name);
  const sideOf: SideFinder = (text, sideLocation) =>
    names.indexOf(requireName(text, names, sideLocation, 'there is no side') ?? '');
  const hasOpponent = true;
  const ambush = surprise && {
    by: sideOf(surprise.by, location.at('surprise', 'by')),
    check: surprise.check ? blockReader.check(surprise.check, hasOpponent, location.at('surprise', 'check')) : null,
  };
  const setting = scene && {
    ...readScene(scene, systemReader, location.at('scene')),
    systemData: blockReader.scene?.(scene, sideOf, location.at('scene')),
  };
  return { distance, frontage, room, surprise: ambush ?? null, scene: setting };
}

/** Reads the parts of a `scene` that all systems share, and warns of any part that this system has no rule for. */
function readScene(entry: SceneEntry, reader: SystemReader, location: SourceLocation): Omit<Scene, 'systemData'> {
  const { title, modifiable, sceneKeys = {} } = reader;
  const nonZero = Object.entries(entry.modify ?? {}).flatMap(([name, amount]) => (amount ? { name, amount } : []));
  const modifiers = nonZero
    .map((modifier) => ({ ...modifier, stat: modifiable.indexOf(modifier.name) }))
    .filter(({ stat }) => stat >= 0);
  if (nonZero.length > 0 && modifiers.length === 0)
    location.at('modify').warn(`none of these changes anything under ${title}; add one of ${modifiable.join(', ')}`);
  for (const key of SCENE_KEYS) {
    if (systemValue(entry, key) === undefined || Object.hasOwn(sceneKeys, key)) continue;
    const cause = `${title} has no rule for ${key}, so its fight is played without.`;
    location.at(key).warn(`${cause} To leave that system out, set "system:".`);
  }
  return { tags: entry.tags.map(foldSpelling), modifiers };
}
