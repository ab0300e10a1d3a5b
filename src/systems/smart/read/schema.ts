/** The zod schemas of the YAML that is particular to S.M.A.R.T. */

import { z } from 'zod';
import { effectKeys, homebrewKeys, weaponKeys, weaponMap } from '../../../abilities/read/schema.js';
import type { SystemVocabulary } from '../../../engine/system/system-reader.js';
import {
  FieldError,
  hitPoints,
  integer,
  leaf,
  list,
  NUMBER_OR_TEXT,
  namedMap,
  oneOf,
  type RawValue,
  reference,
  shorthand,
  withTraits,
} from '../../../schema/fields.js';
import { LIMITS } from '../../../schema/limits.js';
import { MODIFIABLE } from '../sheet.js';

export const STATS = ['skill', 'magic', 'armour', 'resilience', 'trickery'] as const;
export type SmartStat = (typeof STATS)[number];

const checkKeys = {
  roll: oneOf(['feat', 'trick']).optional().describe('S.M.A.R.T.: a feat (SKILL) or a trick (TRICKERY).'),
};
export type SmartCheckKeys = z.infer<z.ZodObject<typeof checkKeys>>;

export const vocabulary: SystemVocabulary = {
  checkKeys,
  modifiable: MODIFIABLE.map(({ name }) => name),
  drainableToZero: MODIFIABLE.flatMap(({ name, drainLimit }) => (drainLimit ? name : [])),
  usedBeforeAttack: ['attacks'],
  hasSpace: false,
};

const weapon = shorthand(
  z.object({
    bonus: integer(-LIMITS.rank, LIMITS.rank)
      .default(0)
      .describe("Added to the attack roll, beside the creature's bonus."),
    damage: leaf({ enum: [0, '0'] }, (input) => {
      if (input !== '0') throw new FieldError('a blow deals its roll, so the only other damage is 0; take this out');
      return 0;
    })
      .optional()
      .describe('0 for an attack that does no harm by itself, such as a net. Default: the roll.'),
    ...weaponKeys,
  }),
  NUMBER_OR_TEXT,
  (bonus) => ({ bonus }),
);

const statKeys = {
  skill: integer(0, LIMITS.rank).optional().describe('SKILL.'),
  magic: integer(0, LIMITS.rank).optional().describe('MAGIC.'),
  armour: integer(0, LIMITS.rank).optional().describe('ARMOUR.'),
  resilience: integer(1, LIMITS.hp).optional().describe('RESILIENCE.'),
  trickery: integer(0, LIMITS.rank).optional().describe('TRICKERY.'),
};

/** A stat that is given outright is like a number of points, except that RESILIENCE may also be dice. */
const outrightStatKeys = { ...statKeys, resilience: hitPoints().optional().describe('RESILIENCE: a number, or dice.') };

/** A stat line such as `2 0 1 2 0` is short for all five stats, in the order of `STATS`. */
const statLine = {
  json: { type: ['string', 'array'], examples: ['2 0 1 2 0'] },
  expand(value: string | string[]): RawValue {
    const parts = [value].flat().flatMap((text) => text.match(/[^\s,;/]+/g) ?? []);
    if (parts.length !== STATS.length)
      throw new FieldError(`a stat line has five numbers (S M A R T), such as 2 0 1 2 0; this has ${parts.length}`);
    return Object.fromEntries(STATS.map((stat, index) => [stat, parts[index]]));
  },
};

/** The schema of a creature's `smart:` block. */
export const block = withTraits(
  z.object({
    stats: withTraits(z.object(outrightStatKeys), { shorthand: statLine, isInlined: true })
      .optional()
      .describe('All five stats: S M A R T.'),
    ...outrightStatKeys,
    points: z
      .object(statKeys)
      .optional()
      .describe("Points put in, the starting SKILL and RESILIENCE included. The book's interactions apply."),
    advances: integer(0, LIMITS.rank).default(0).describe('With points: advances earned, each worth one more point.'),
    bonus: integer(-LIMITS.rank, LIMITS.rank).default(0).describe('Added to SKILL for the attack roll.'),
    attacks: integer(1, 100).default(1).describe('Blows a turn.'),
    damage_reduction: integer(0, LIMITS.hp).default(0).describe('Taken off all damage after ARMOUR, down to 0.'),
    spells: list(reference('spells', ['magic_missiles', 'stinking_cloud', 'healing']))
      .optional()
      .describe('The spells that it knows. Default: magic_missiles.'),
    weapons: weaponMap(weapon).describe(
      'Named blows, for tags and routines. Default: one plain blow, which "fists: null" takes away.',
    ),
    ...homebrewKeys(vocabulary),
    plan: list(oneOf(STATS)).default([]).describe('The stat that each advance goes into.'),
  }),
  { shorthand: statLine },
);
export type SmartBlock = z.infer<typeof block>;

/** The top-level scenario keys that S.M.A.R.T. adds. */
export const sections = {
  spells: namedMap(
    z.object({
      syllables: integer(1, 100).optional().describe('The syllables of its name, for syllable_limit.'),
      ...effectKeys(vocabulary),
    }),
  )
    .default(new Map())
    .describe('S.M.A.R.T.: spells. Each number may be a constant, the word potency, or a list of six.'),
};
export type SmartSections = z.infer<z.ZodObject<typeof sections>>;
