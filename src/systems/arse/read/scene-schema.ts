/** The schema and the reader for what ARSE adds to a fight's `scene`: cover, fire and lack of air. */

import { z } from 'zod';
import type { SideFinder, SourceLocation } from '../../../engine/system/system-reader.js';
import { integer, keywordSchema, list, namedMap, shorthand, text } from '../../../schema/fields.js';
import { FIRE_SIZE_NAMES, NO_AIR_KINDS } from '../hazards.js';
import type { ArseScene } from '../sheet.js';
import { fireKeys, noAirKeys, readFire, readNoAir } from './hazard-schema.js';
import type { SkillList } from './skill-list.js';

const sidesField = () => list(text()).optional().describe('The sides that suffer it. Default: both.');
const fireSchema = z.object({ ...fireKeys, on: sidesField() });
const noAirSchema = z.object({ ...noAirKeys, on: sidesField() });

export const sceneKeys = {
  cover: namedMap(integer(0, 100), { allowsNewNames: true })
    .optional()
    .describe('ARSE: by side, what is taken off the DC of ranged attacks against it.'),
  fire: shorthand(fireSchema, keywordSchema(FIRE_SIZE_NAMES), (size) => ({ size }))
    .optional()
    .describe('ARSE: a fire that burns as each round begins.'),
  no_air: shorthand(noAirSchema, keywordSchema(Object.keys(NO_AIR_KINDS)), (kind) => ({ in: kind }))
    .optional()
    .describe('ARSE: smoke, water or gas, which takes a check as each round begins.'),
};
export type ArseSceneKeys = z.infer<z.ZodObject<typeof sceneKeys>>;

export function readScene(
  { cover, fire, no_air }: ArseSceneKeys,
  skills: SkillList,
  sideOf: SideFinder,
  location: SourceLocation,
): ArseScene {
  const affectedSides = (names: readonly string[] | undefined, key: string): boolean[] => {
    const sides = names?.map((name, index) => sideOf(name, location.at(key, 'on', index)));
    return [0, 1].map((side) => sides?.includes(side) ?? true);
  };
  const coverBySide = new Map(
    [...(cover ?? [])].map(([name, penalty]) => [sideOf(name, location.at('cover', name)), penalty]),
  );
  return {
    cover: [0, 1].map((side) => coverBySide.get(side) ?? 0),
    fire: fire ? { ...readFire(fire, skills, location.at('fire')), on: affectedSides(fire.on, 'fire') } : null,
    noAir: no_air
      ? { air: readNoAir(no_air, skills, location.at('no_air')), on: affectedSides(no_air.on, 'no_air') }
      : null,
  };
}
