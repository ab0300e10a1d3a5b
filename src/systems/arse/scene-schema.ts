import { z } from 'zod';
import type { Place, SideFinder } from '../../engine/system-reader.js';
import { keywords, list, named, shorthand, text, whole } from '../../schema/fields.js';
import { FIRE_NAMES } from './flames.js';
import { airKeys, fireKeys, readAirless, readBlaze } from './hazard-schema.js';
import { AIRLESS } from './no-air.js';
import type { ArseScene } from './sheet.js';
import type { SkillList } from './skill-list.js';

const on = () => list(text()).optional().describe('The sides that suffer it. Default: both.');

export const sceneKeys = {
  cover: named(whole(0, 100), { open: true })
    .optional()
    .describe('ARSE: by side, what is taken off the DC of ranged attacks against it.'),
  fire: shorthand(z.object({ ...fireKeys, on: on() }), keywords(FIRE_NAMES), (size) => ({ size }))
    .optional()
    .describe('ARSE: a fire that burns as each round begins.'),
  no_air: shorthand(z.object({ ...airKeys, on: on() }), keywords(Object.keys(AIRLESS)), (kind) => ({ in: kind }))
    .optional()
    .describe('ARSE: smoke, water or gas, which takes a check as each round begins.'),
};
export type SceneKeys = z.infer<z.ZodObject<typeof sceneKeys>>;

export function readScene(
  { cover, fire, no_air }: SceneKeys,
  list: SkillList,
  sideOf: SideFinder,
  place: Place,
): ArseScene {
  const suffering = (names: readonly string[] | undefined, key: string): boolean[] => {
    const sides = names?.map((name, at) => sideOf(name, place.at(key, 'on', at)));
    return [0, 1].map((side) => sides?.includes(side) ?? true);
  };
  const covers = new Map([...(cover ?? [])].map(([name, penalty]) => [sideOf(name, place.at('cover', name)), penalty]));
  return {
    cover: [0, 1].map((side) => covers.get(side) ?? 0),
    fire: fire ? { ...readBlaze(fire, list, place.at('fire')), on: suffering(fire.on, 'fire') } : null,
    noAir: no_air ? { air: readAirless(no_air, list, place.at('no_air')), on: suffering(no_air.on, 'no_air') } : null,
  };
}
