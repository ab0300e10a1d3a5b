/** The zod schemas of the YAML that is particular to ARSE, apart from hazards and scenes. */

import { z } from 'zod';
import { homebrewKeys, weaponKeys, weaponMap } from '../../../abilities/read/schema.js';
import { keysOf } from '../../../abilities/read/words.js';
import type { Dice } from '../../../dice/notation.js';
import type { SystemVocabulary } from '../../../engine/system/system-reader.js';
import {
  decimal,
  flag,
  hitPoints,
  integer,
  leaf,
  list,
  NUMBER_OR_TEXT,
  namedMap,
  oneOf,
  readBoolean,
  readChoice,
  readDice,
  readInteger,
  shorthand,
  text,
  withSuggestions,
} from '../../../schema/fields.js';
import { LIMITS } from '../../../schema/limits.js';
import { DAMAGE_CLASSES } from '../damage.js';
import { DIFFICULTIES, MODIFIABLE } from '../sheet.js';
import { ROLES, STATS } from './example-skills.js';

/** Tells numbers and dice from keywords, which never contain a digit or a percent sign. */
const looksNumeric = (input: string): boolean => /[\p{Nd}%]/u.test(input);

const readDamage = (input: string): Dice =>
  looksNumeric(input) ? readDice(input) : DAMAGE_CLASSES[readChoice(input, keysOf(DAMAGE_CLASSES))];

const DAMAGE_JSON_SCHEMA = withSuggestions(keysOf(DAMAGE_CLASSES), { ...NUMBER_OR_TEXT, examples: ['1d6+1'] });

export const damage = () => leaf(DAMAGE_JSON_SCHEMA, readDamage);

export const difficulty = () =>
  leaf(withSuggestions(keysOf(DIFFICULTIES), NUMBER_OR_TEXT), (input) =>
    looksNumeric(input) ? readInteger(input, -100, 100) : DIFFICULTIES[readChoice(input, keysOf(DIFFICULTIES))],
  ).describe('easy, moderate, hard, very_hard, impossible, or a number to add to the DC.');

const checkKeys = {
  skill: text(ROLES).optional().describe('ARSE: the skill that is rolled.'),
  difficulty: difficulty().optional(),
  factors: list(integer(-3, 3)).optional().describe('ARSE: help (+1 to +3) and hindrance (-1 to -3), added up.'),
  against: text(ROLES)
    .optional()
    .describe("ARSE: for an opposed check, the opponent's skill, or its stat + skill as a number."),
};
export type ArseCheckKeys = z.infer<z.ZodObject<typeof checkKeys>>;

export const MAX_CRITICAL_MULTIPLIER = 10;

function readShotsPerLoad(input: string): number {
  if (looksNumeric(input)) return readInteger(input, 0, LIMITS.hp);
  return readBoolean(input) ? 1 : 0;
}

const weapon = shorthand(
  z.object({
    damage: damage().describe('A class, a number or dice.'),
    skill: text(ROLES).optional().describe('The skill that it is rolled with. Default: melee.'),
    to_hit: integer(-100, 100).default(0).describe('Added to the DC.'),
    critical: integer(1, MAX_CRITICAL_MULTIPLIER)
      .optional()
      .describe('What a critical hit multiplies its damage by. Default: 2, or the house rule.'),
    natural: flag().default(false).describe('It cannot break or be dropped, and needs no drawing.'),
    improvised: flag().default(false).describe('Rolled untrained, unless it names a skill.'),
    reach: integer(1, LIMITS.metres).optional().describe('Metres, for a melee weapon. Default: 1.'),
    range: integer(1, LIMITS.metres).optional().describe('Metres, for a ranged weapon. Default: 30.'),
    attacks: integer(1, 100).default(1).describe('Attacks for one standard action.'),
    ammo: integer(1, LIMITS.hp).optional().describe('Shots in all. Default: no limit.'),
    reload: leaf({ type: ['integer', 'boolean', 'string'] }, readShotsPerLoad)
      .default(0)
      .describe('Shots between reloads, which take a minor action; true is 1.'),
    ...weaponKeys,
  }),
  DAMAGE_JSON_SCHEMA,
  (input) => ({ damage: input }),
);
export type ArseWeaponEntry = z.infer<typeof weapon>;

export const vocabulary: SystemVocabulary = {
  checkKeys,
  modifiable: MODIFIABLE.map(({ name }) => name),
  drainableToZero: MODIFIABLE.flatMap(({ name, drainLimit }) => (drainLimit ? name : [])),
  usedBeforeAttack: ['attacks', 'spd'],
  hasSpace: true,
  hasCriticalHits: true,
  damageWords: keysOf(DAMAGE_CLASSES),
  readDamage,
};

/** Builds a map of ranks. One stat or skill can have two names, so the latest wins, and `null` sets it to 0. */
const ranks = (max: number) =>
  namedMap(integer(0, max), { allowsNewNames: true, keepsLatestLast: true, removedValue: '0' }).default(new Map());

/** The schema of a creature's `arse:` block. */
export const block = z.object({
  stats: ranks(LIMITS.rank).describe("alpha, beta and gamma, or the skill list's names for them. Left out: 0."),
  skills: ranks(6).describe('Ranks from 0 to 6. Left out: untrained.'),
  def: integer(0, LIMITS.rank).default(3).describe('DEF.'),
  spd: integer(0, LIMITS.rank).default(6).describe('SPD: metres a move.'),
  hp: hitPoints().optional().describe('HP outright or as dice, in place of 6 x the highest stat.'),
  bonus_hp: integer(-LIMITS.hp, LIMITS.hp).default(0).describe('Added to HP.'),
  damage_reduction: integer(0, LIMITS.hp).default(0).describe('Taken off all damage that it suffers.'),
  load: decimal(0, LIMITS.hp).default(0).describe('Kilograms carried.'),
  heavy_armour: flag().default(false).describe('Adds a die to falls.'),
  posture: oneOf(['standing', 'crouching', 'prone']).default('standing').describe('Slows every move.'),
  fist_bonus: integer(0, 2).default(0).describe('Damage added by something worn on the fist.'),
  weapons: weaponMap(weapon).describe(
    'What it carries. It also has fists, unless "fists" here replaces them or is null.',
  ),
  armoury: namedMap(weapon)
    .default(new Map())
    .describe('It takes the melee and the ranged weapon of these that suit it best.'),
  ...homebrewKeys(vocabulary),
  budget: integer(0, LIMITS.hp).optional().describe('SP to build it with; the creation rules are then enforced.'),
  plan: list(text([...ROLES, ...STATS, 'hp']))
    .default([])
    .describe('What awards of SP buy, a rank at a time: skills, stats or hp.'),
});
export type ArseBlock = z.infer<typeof block>;

const tree = z.object({
  name: text().optional().describe("The game's name for this stat."),
  skills: list(text()).optional().describe('The skills of its tree.'),
});

/** The top-level scenario keys that ARSE adds. */
export const sections = {
  skill_list: z
    .object({
      alpha: tree.optional().describe('The first stat.'),
      beta: tree.optional().describe('The second stat.'),
      gamma: tree.optional().describe('The third stat.'),
      specialisations: namedMap(list(text()), { allowsNewNames: true })
        .optional()
        .describe("Further skills, each in its parent's tree."),
      trained_only: list(text(ROLES)).optional().describe('Skills that cannot be used untrained.'),
      burdened: list(text(ROLES)).optional().describe('The skills that load hinders, beside attacks.'),
      roles: namedMap(text(), { allowsNewNames: true })
        .optional()
        .describe('Which of your skills stands in for each of the example list.'),
    })
    .prefault({})
    .describe('ARSE: a skill list of your own.'),
};
export type ArseSections = z.infer<z.ZodObject<typeof sections>>;
