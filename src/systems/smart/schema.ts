import { z } from 'zod';
import { effectKeys, homebrewKeys, weaponKeys } from '../../abilities/schema.js';
import type { Vocabulary } from '../../engine/system-reader.js';
import {
  hitPoints,
  LIMITS,
  list,
  NUMBER_OR_TEXT,
  named,
  oneOf,
  reference,
  shorthand,
  type Typed,
  Unreadable,
  whole,
  withTraits,
} from '../../schema/fields.js';
import { MODIFIABLE } from './sheet.js';

export const STATS = ['skill', 'magic', 'armour', 'resilience', 'trickery'] as const;
export type Stat = (typeof STATS)[number];

const checkKeys = {
  roll: oneOf(['feat', 'trick']).optional().describe('S.M.A.R.T.: a feat (SKILL) or a trick (TRICKERY).'),
};
export type CheckKeys = z.infer<z.ZodObject<typeof checkKeys>>;

export const vocabulary: Vocabulary = {
  checkKeys,
  modifiable: MODIFIABLE,
  usedBeforeAttack: ['attacks'],
  hasSpace: false,
};

const blow = shorthand(
  z.object({
    bonus: whole(-LIMITS.rank, LIMITS.rank)
      .default(0)
      .describe("Added to the attack roll, beside the creature's bonus."),
    ...weaponKeys,
  }),
  NUMBER_OR_TEXT,
  (bonus) => ({ bonus }),
);

const statKeys = {
  skill: whole(0, LIMITS.rank).optional().describe('SKILL.'),
  magic: whole(0, LIMITS.rank).optional().describe('MAGIC.'),
  armour: whole(0, LIMITS.rank).optional().describe('ARMOUR.'),
  resilience: whole(1, LIMITS.hp).optional().describe('RESILIENCE.'),
  trickery: whole(0, LIMITS.rank).optional().describe('TRICKERY.'),
};

const outrightKeys = { ...statKeys, resilience: hitPoints().optional().describe('RESILIENCE: a number, or dice.') };

const statLine = {
  json: { type: ['string', 'array'], examples: ['2 0 1 2 0'] },
  expand(value: string | string[]): Typed {
    const parts = [value]
      .flat()
      .join(' ')
      .split(/[\s,;/]+/)
      .filter(Boolean);
    if (parts.length !== STATS.length)
      throw new Unreadable(`a stat line has five numbers (S M A R T), such as 2 0 1 2 0; this has ${parts.length}`);
    return Object.fromEntries(STATS.map((stat, at) => [stat, parts[at]]));
  },
};

export const block = withTraits(
  z.object({
    stats: withTraits(z.object(outrightKeys), { shorthand: statLine, spreads: true })
      .optional()
      .describe('All five stats: S M A R T.'),
    ...outrightKeys,
    points: z
      .object(statKeys)
      .optional()
      .describe("Points put in, the starting SKILL and RESILIENCE included. The book's interactions apply."),
    advances: whole(0, LIMITS.rank).default(0).describe('With points: advances earned, each worth one more point.'),
    bonus: whole(-LIMITS.rank, LIMITS.rank).default(0).describe('Added to SKILL for the attack roll.'),
    attacks: whole(1, 100).default(1).describe('Blows a turn.'),
    damage_reduction: whole(0, LIMITS.hp).default(0).describe('Taken off all damage after ARMOUR, down to 0.'),
    spells: list(reference('spells', ['magic_missiles', 'stinking_cloud', 'healing']))
      .optional()
      .describe('The spells that it knows. Default: magic_missiles.'),
    weapons: named(blow).default(new Map()).describe('Named blows, for tags and routines. Default: one plain blow.'),
    ...homebrewKeys(vocabulary),
    plan: list(oneOf(STATS)).default([]).describe('The stat that each advance goes into.'),
  }),
  { shorthand: statLine },
);
export type Block = z.infer<typeof block>;

export const sections = {
  spells: named(
    z.object({
      syllables: whole(1, 100).optional().describe('The syllables of its name, for syllable_limit.'),
      ...effectKeys(vocabulary),
    }),
  )
    .default(new Map())
    .describe('S.M.A.R.T.: spells. Each number may be a constant, the word potency, or a list of six.'),
};
export type Sections = z.infer<z.ZodObject<typeof sections>>;
