/** Schemas and readers for tags, and for defences, which are keyed by tag. */

import { z } from 'zod';
import { ANYTHING, IGNORES_ARMOUR, ONLY_BY_ABILITY } from '../../engine/rules/defences.js';
import type { Defence, Tags } from '../../engine/setup/fight-setup.js';
import type { SourceLocation } from '../../engine/system/system-reader.js';
import {
  flag,
  integer,
  leaf,
  list,
  NUMBER_OR_TEXT,
  namedMap,
  readChoice,
  readInteger,
  type SchemaTraits,
  shorthand,
  text,
  withSuggestions,
  withTraits,
} from '../../schema/fields.js';
import { LIMITS } from '../../schema/limits.js';
import { foldSpelling } from '../../schema/spelling.js';
import { AREA, FLEEING } from '../spec/ability-spec.js';

/** The rules give these tags by themselves, so a scenario can refer to them without giving them to anything. */
export const BUILT_IN_TAGS = [
  'weapon',
  'melee',
  'ranged',
  'spell',
  'nonlethal',
  ANYTHING,
  AREA,
  FLEEING,
  IGNORES_ARMOUR,
  ONLY_BY_ABILITY,
  'fire',
  'smoke',
  'water',
];

export const tagList = () => list(text(BUILT_IN_TAGS)).optional();

/** Builds the schema for tags that something refers to, as a condition does, as opposed to tags that it has. */
export const referencedTags = (traits: SchemaTraits = {}) =>
  list(withTraits(text(BUILT_IN_TAGS), { refersToTag: true, ...traits })).optional();

/** Merges lists of tags into one, with normalised spelling and no duplicates. */
export const readTags = (...lists: (readonly string[] | undefined)[]): Tags => [
  ...new Set(lists.flatMap((tags) => tags ?? []).map(foldSpelling)),
];

export interface TagKeys {
  tags?: string[];
  ignores_armour?: boolean;
  only_by_ability?: boolean;
}

/** Returns the tags that an effect, a weapon or a state gives itself. The rules know the two flags as tags. */
export const writtenTags = ({ tags = [], ignores_armour, only_by_ability }: TagKeys): Tags => [
  ...tags,
  ...(ignores_armour ? [IGNORES_ARMOUR] : []),
  ...(only_by_ability ? [ONLY_BY_ABILITY] : []),
];

/** A defence's `takes` is one of these words, or a number to subtract from the damage. */
const TAKES = ['none', 'half', 'double', 'heals', 'all'] as const;
const TAKES_JSON = withSuggestions(TAKES, NUMBER_OR_TEXT);

const defenceSchema = shorthand(
  z.object({
    takes: leaf(TAKES_JSON, (input) =>
      /\p{Nd}/u.test(input) ? readInteger(input, -LIMITS.hp, LIMITS.hp) : readChoice(input, TAKES),
    )
      .optional()
      .describe('none, half, double, heals, or a number to take off the damage; below 0, to add.'),
    except: referencedTags().describe('It does not hold against what also has one of these tags.'),
    resist: integer(-100, 100).optional().describe('Added to its checks to resist.'),
    to_be_hit: integer(-LIMITS.rank, LIMITS.rank)
      .optional()
      .describe('Added to the to_hit of attacks on it, so that below 0 it is harder to hit.'),
    critical: flag().default(false).describe('Under ARSE, every hit on it is a critical hit.'),
    evades: flag().default(false).describe('A check that would halve the damage stops all of it.'),
  }),
  TAKES_JSON,
  (takes) => ({ takes }),
);

export const defencesSchema = () =>
  namedMap(defenceSchema, { allowsNewNames: true, refersToTag: true })
    .optional()
    .describe('By tag, how it stands up to what has that tag.');

export const readDefences = (
  entries: Iterable<[string, z.infer<typeof defenceSchema>]> = [],
  location: SourceLocation,
): Defence[] =>
  [...entries].map(([tag, { takes, except, resist, evades, to_be_hit: toBeHit, critical }]) => {
    if (takes === undefined && resist === undefined && toBeHit === undefined && !evades && !critical)
      location.at(tag).error('say what it does, with "takes", "resist" or "to_be_hit"');
    return {
      tag: foldSpelling(tag),
      takes: typeof takes === 'string' ? takes : 'all',
      less: typeof takes === 'number' ? takes : 0,
      resist: resist ?? 0,
      evades,
      toBeHit: toBeHit ?? 0,
      isCritical: critical,
      except: readTags(except),
    };
  });
