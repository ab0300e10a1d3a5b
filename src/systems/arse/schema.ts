import { z } from 'zod';
import { homebrewKeys, weaponKeys } from '../../abilities/schema.js';
import type { Dice } from '../../dice/notation.js';
import type { Vocabulary } from '../../engine/system-reader.js';
import {
  decimal,
  flag,
  hitPoints,
  LIMITS,
  leaf,
  list,
  NUMBER_OR_TEXT,
  named,
  offering,
  oneOf,
  readChoice,
  readDice,
  readWhole,
  readYesOrNo,
  shorthand,
  text,
  whole,
} from '../../schema/fields.js';
import { DAMAGE_CLASSES } from './damage.js';
import { ROLES, STATS } from './example-skills.js';
import { DIFFICULTIES, MODIFIABLE } from './sheet.js';

export const keysOf = <T extends object>(table: T) => Object.keys(table) as (keyof T & string)[];

/** No word of ours has a figure or a sign in it. */
const isFigures = (typed: string): boolean => /[\p{Nd}%]/u.test(typed);

function readDamage(typed: string): Dice {
  return isFigures(typed) ? readDice(typed) : DAMAGE_CLASSES[readChoice(typed, keysOf(DAMAGE_CLASSES))];
}

const DAMAGE = offering(keysOf(DAMAGE_CLASSES), { ...NUMBER_OR_TEXT, examples: ['1d6+1'] });

export const damage = () => leaf(DAMAGE, readDamage);

export const difficulty = () =>
  leaf(offering(keysOf(DIFFICULTIES), NUMBER_OR_TEXT), (typed) =>
    isFigures(typed) ? readWhole(typed, -100, 100) : DIFFICULTIES[readChoice(typed, keysOf(DIFFICULTIES))],
  ).describe('easy, moderate, hard, very_hard, impossible, or a number to add to the DC.');

const checkKeys = {
  skill: text(ROLES).optional().describe('ARSE: the skill that is rolled.'),
  difficulty: difficulty().optional(),
  factors: list(whole(-3, 3)).optional().describe('ARSE: help (+1 to +3) and hindrance (-1 to -3), added up.'),
  against: text(ROLES)
    .optional()
    .describe("ARSE: for an opposed check, the opponent's skill, or its stat + skill as a number."),
};
export type CheckKeys = z.infer<z.ZodObject<typeof checkKeys>>;

export const MOST_CRITICAL = 10;

const weapon = shorthand(
  z.object({
    damage: damage().describe('A class, a number or dice.'),
    skill: text(ROLES).optional().describe('The skill that it is rolled with. Default: melee.'),
    to_hit: whole(-100, 100).default(0).describe('Added to the DC.'),
    critical: whole(1, MOST_CRITICAL)
      .optional()
      .describe('What a critical hit multiplies its damage by. Default: 2, or the house rule.'),
    natural: flag().default(false).describe('It cannot break or be dropped, and needs no drawing.'),
    improvised: flag().default(false).describe('Rolled untrained, unless it names a skill.'),
    reach: whole(1, LIMITS.metres).optional().describe('Metres, for a melee weapon. Default: 1.'),
    range: whole(1, LIMITS.metres).optional().describe('Metres, for a ranged weapon. Default: 30.'),
    attacks: whole(1, 100).default(1).describe('Attacks for one standard action.'),
    ammo: whole(1, LIMITS.hp).optional().describe('Shots in all. Default: no limit.'),
    reload: leaf({ type: ['integer', 'boolean', 'string'] }, (typed) =>
      isFigures(typed) ? readWhole(typed, 0, LIMITS.hp) : Number(readYesOrNo(typed)),
    )
      .default(0)
      .describe('Shots between reloads, which take a minor action; true is 1.'),
    ...weaponKeys,
  }),
  DAMAGE,
  (typed) => ({ damage: typed }),
);
export type WeaponEntry = z.infer<typeof weapon>;

export const vocabulary: Vocabulary = {
  checkKeys,
  modifiable: MODIFIABLE,
  usedBeforeAttack: ['attacks', 'spd'],
  hasSpace: true,
  damageWords: keysOf(DAMAGE_CLASSES),
  readDamage,
};

const ranks = (max: number) => named(whole(0, max), { open: true, latestLast: true, removed: '0' }).default(new Map());

export const block = z.object({
  stats: ranks(LIMITS.rank).describe("alpha, beta and gamma, or the skill list's names for them. Left out: 0."),
  skills: ranks(6).describe('Ranks from 0 to 6. Left out: untrained.'),
  def: whole(0, LIMITS.rank).default(3).describe('DEF.'),
  spd: whole(0, LIMITS.rank).default(6).describe('SPD: metres a move.'),
  hp: hitPoints().optional().describe('HP outright or as dice, in place of 6 x the highest stat.'),
  bonus_hp: whole(-LIMITS.hp, LIMITS.hp).default(0).describe('Added to HP.'),
  damage_reduction: whole(0, LIMITS.hp).default(0).describe('Taken off all damage that it suffers.'),
  load: decimal(0, LIMITS.hp).default(0).describe('Kilograms carried.'),
  heavy_armour: flag().default(false).describe('Adds a die to falls.'),
  posture: oneOf(['standing', 'crouching', 'prone']).default('standing').describe('Slows every move.'),
  fist_bonus: whole(0, 2).default(0).describe('Damage added by something worn on the fist.'),
  weapons: named(weapon).default(new Map()).describe('What it carries. Everyone also has fists.'),
  armoury: named(weapon)
    .default(new Map())
    .describe('It takes the melee and the ranged weapon of these that suit it best.'),
  ...homebrewKeys(vocabulary),
  budget: whole(0, LIMITS.hp).optional().describe('SP to build it with; the creation rules are then enforced.'),
  plan: list(text([...ROLES, ...STATS, 'hp']))
    .default([])
    .describe('What awards of SP buy, a rank at a time: skills, stats or hp.'),
});
export type Block = z.infer<typeof block>;

const tree = z.object({
  name: text().optional().describe("The game's name for this stat."),
  skills: list(text()).optional().describe('The skills of its tree.'),
});

export const sections = {
  skill_list: z
    .object({
      alpha: tree.optional().describe('The first stat.'),
      beta: tree.optional().describe('The second stat.'),
      gamma: tree.optional().describe('The third stat.'),
      specialisations: named(list(text()), { open: true })
        .optional()
        .describe("Further skills, each in its parent's tree."),
      trained_only: list(text(ROLES)).optional().describe('Skills that cannot be used untrained.'),
      burdened: list(text(ROLES)).optional().describe('The skills that load hinders, beside attacks.'),
      roles: named(text(), { open: true })
        .optional()
        .describe('Which of your skills stands in for each of the example list.'),
    })
    .prefault({})
    .describe('ARSE: a skill list of your own.'),
};
export type Sections = z.infer<z.ZodObject<typeof sections>>;
