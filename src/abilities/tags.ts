import { z } from 'zod';
import type { Defence, Tags } from '../engine/matchup.js';
import type { Place } from '../engine/system-reader.js';
import {
  flag,
  LIMITS,
  leaf,
  list,
  NUMBER_OR_TEXT,
  named,
  offering,
  readChoice,
  readWhole,
  shorthand,
  type Traits,
  text,
  whole,
  withTraits,
} from '../schema/fields.js';
import { fold } from '../schema/spelling.js';

/** Tags, and the defences that go by them. */

export const BUILT_IN_TAGS = ['weapon', 'melee', 'ranged', 'spell', 'nonlethal', 'fire', 'smoke', 'water'];

export const tags = () => list(text(BUILT_IN_TAGS)).optional();

/** Tags that something asks after, and does not have. */
export const askedTags = (traits: Traits = {}) =>
  list(withTraits(text(BUILT_IN_TAGS), { asksTag: true, ...traits })).optional();

export const readTags = (...lists: (readonly string[] | undefined)[]): Tags => [
  ...new Set(lists.flatMap((each) => each ?? []).map(fold)),
];

const TAKES = ['none', 'half', 'double', 'heals', 'all'] as const;
const TAKES_JSON = offering(TAKES, NUMBER_OR_TEXT);

const defence = shorthand(
  z.object({
    takes: leaf(TAKES_JSON, (typed) =>
      /\p{Nd}/u.test(typed) ? readWhole(typed, -LIMITS.hp, LIMITS.hp) : readChoice(typed, TAKES),
    )
      .optional()
      .describe('none, half, double, heals, or a number to take off the damage; below 0, to add.'),
    except: askedTags().describe('It does not hold against what also has one of these tags.'),
    resist: whole(-100, 100).optional().describe('Added to its checks to resist.'),
    evades: flag().default(false).describe('A check that would halve the damage stops all of it.'),
  }),
  TAKES_JSON,
  (takes) => ({ takes }),
);

export const defences = () =>
  named(defence, { open: true, asksTag: true }).optional().describe('By tag, how it stands up to what has that tag.');

export const readDefences = (entries: Iterable<[string, z.infer<typeof defence>]> = [], place: Place): Defence[] =>
  [...entries].map(([tag, { takes, except, resist, evades }]) => {
    if (takes === undefined && resist === undefined && !evades)
      place.at(tag).problem('say what it does, with "takes" or "resist"');
    return {
      tag: fold(tag),
      takes: typeof takes === 'string' ? takes : 'all',
      less: typeof takes === 'number' ? takes : 0,
      resist: resist ?? 0,
      evades,
      except: readTags(except),
    };
  });
