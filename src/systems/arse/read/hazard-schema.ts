/** The schemas and the reader for ARSE's hazards, which are steps of an adventure such as a climb or a fire. */

import { z } from 'zod';
import { keysOf } from '../../../abilities/read/words.js';
import type { Check } from '../../../engine/setup/fight-setup.js';
import type { SourceLocation } from '../../../engine/system/system-reader.js';
import { decimal, flag, integer, oneOf, text, whoField } from '../../../schema/fields.js';
import { LIMITS } from '../../../schema/limits.js';
import { type ArseHazard, type FallLanding, FIRE_SIZE_NAMES, FIRE_SIZES, NO_AIR_KINDS } from '../hazards.js';
import { DIFFICULTIES, type FireSpec, type NoAirHazard } from '../sheet.js';
import { ROLES } from './example-skills.js';
import { damage, difficulty } from './schema.js';
import type { SkillList } from './skill-list.js';

const EXTRA_FALL_DICE = { ground: 0, spikes: 2, soft_ground: -1, deep_water: -2 };
const GRAB_CHECK = { roles: ['acrobatics'], modifier: DIFFICULTIES.moderate };
const FIREFIGHTING_BONUS = { nothing: 0, blanket: 2, bucket: 3 };

/** If a hazard names no skill, each character rolls its best of these. */
const DEFAULT_SKILLS = {
  climb: ['athletics', 'acrobatics'],
  jump: ['athletics', 'acrobatics'],
  swim: ['athletics'],
  no_air: ['endurance'],
  fire: ['athletics'],
  dodge: ['acrobatics'],
  detect: ['perception'],
};
type RolledHazard = keyof typeof DEFAULT_SKILLS;

const skill = (kind: RolledHazard) =>
  text(ROLES)
    .optional()
    .describe(`The skill that is rolled. Default: ${DEFAULT_SKILLS[kind].join(' or ')}.`);
const metres = (description: string, max = LIMITS.metres) => decimal(0, max).describe(description);
const landingKeys = {
  onto: oneOf(keysOf(EXTRA_FALL_DICE)).default('ground').describe('What a fall ends on.'),
  handholds: flag().default(false).describe('There is something to grab on the way down.'),
};

export const noAirKeys = {
  in: oneOf(keysOf(NO_AIR_KINDS)).describe('What there is in place of air.'),
  difficulty: difficulty().default(DIFFICULTIES.moderate),
  skill: skill('no_air'),
};

export const fireKeys = {
  size: oneOf(FIRE_SIZE_NAMES).describe('Its size to begin with.'),
  fuelled: flag().default(true).describe('It grows; otherwise it shrinks.'),
  closed_space: flag().default(false).describe('It makes dense smoke.'),
  distance: integer(0, LIMITS.metres).default(0).describe('Metres from the flames; at 0 they burn.'),
};

/** Builds the schema of one kind of hazard step, which also says who faces it. */
const hazard = <Keys extends z.ZodRawShape>(what: string, keys: Keys, defaultWho = 'each') =>
  z
    .object({ ...keys, who: whoField(defaultWho) })
    .optional()
    .describe(`ARSE: ${what}.`);

export const hazards = {
  climb: hazard('a climb', {
    metres: metres('The height.', 1000),
    difficulty: difficulty(),
    skill: skill('climb'),
    ...landingKeys,
  }),
  fall: hazard('a fall', { metres: metres('The drop.'), ...landingKeys }),
  jump: hazard('a jump across a gap', {
    metres: integer(1, 100).describe('The width of the gap.'),
    drop: metres('How far someone who lands short falls.').default(0),
    run_up: flag().default(true).describe('There are 3 m to run up.'),
    skill: skill('jump'),
    ...landingKeys,
  }),
  swim: hazard('a swim', {
    metres: metres('The distance.', 10_000),
    through: oneOf(['water', 'mud', 'swamp']).default('water').describe('Mud and swamp are Hard.'),
    skill: skill('swim'),
  }),
  no_air: hazard('lack of air', {
    rounds: integer(1, LIMITS.rounds).describe('Rounds or minutes without air.'),
    ...noAirKeys,
  }),
  fire: hazard('a fire to put out', {
    ...fireKeys,
    with: oneOf(keysOf(FIREFIGHTING_BONUS)).default('nothing').describe('What the party fights it with.'),
    rounds: integer(1, LIMITS.rounds).default(20).describe('The party gives up after this many.'),
    skill: skill('fire'),
  }),
  dodge: hazard('something to dodge', {
    difficulty: difficulty(),
    damage: damage().optional().describe('What a failure costs.'),
    skill: skill('dodge'),
  }),
  detect: hazard('something to notice', { difficulty: difficulty(), skill: skill('detect') }, 'best'),
};

type CriticalKey = 'on_critical_success' | 'on_critical_failure';
type HazardStep = z.infer<z.ZodObject<typeof hazards>> & Partial<Record<CriticalKey, readonly unknown[]>>;

/** A hazard that takes many rolls has no critical outcome, except that falling from a climb is a critical failure. */
function warnOfUnusedCriticals(step: HazardStep, location: SourceLocation): void {
  if (step.jump || step.dodge || step.detect) return;
  const unused: CriticalKey[] = step.climb ? ['on_critical_success'] : ['on_critical_success', 'on_critical_failure'];
  for (const key of unused) {
    if (step[key]?.length)
      location.warn(`${key} never applies to this kind of step; use ${key.replace('critical_', '')}`);
  }
}

/** A jump of 1 m with a run-up would have this modifier, and needs no roll. Each further metre, or no run-up, is -2. */
const FREE_JUMP_MODIFIER = DIFFICULTIES.easy + 2;

/** Returns a check for the skill that the user named, or else one for each of `roles` that the skill list has. */
function readChecks(
  { skill, roles, modifier }: { skill?: string; roles: string[]; modifier: number },
  list: SkillList,
  location: SourceLocation,
): Check[] {
  const skills =
    skill === undefined ? list.skillsFor(roles, location) : [list.requireSkill(skill, location.at('skill'))];
  return skills.map((index) => ({ skill: index, modifier, against: null }));
}

type NoAirEntry = { in: keyof typeof NO_AIR_KINDS; difficulty?: number; skill?: string };
type FireEntry = z.infer<z.ZodObject<typeof fireKeys>>;

export function readNoAir(entry: NoAirEntry, list: SkillList, location: SourceLocation): NoAirHazard {
  const { skill, difficulty: modifier = DIFFICULTIES.moderate } = entry;
  const checks = readChecks({ skill, roles: DEFAULT_SKILLS.no_air, modifier }, list, location);
  return { name: entry.in, checks, ...NO_AIR_KINDS[entry.in] };
}

export const readFire = (entry: FireEntry, list: SkillList, location: SourceLocation): FireSpec => ({
  size: FIRE_SIZE_NAMES.indexOf(entry.size),
  fuelled: entry.fuelled,
  distance: entry.distance,
  smoke: entry.closed_space ? readNoAir({ in: 'dense_smoke' }, list, location) : null,
});

export function readHazard(step: HazardStep, list: SkillList, location: SourceLocation): ArseHazard {
  warnOfUnusedCriticals(step, location);
  const checks = (kind: RolledHazard, modifier: number) =>
    readChecks({ skill: step[kind]?.skill, roles: DEFAULT_SKILLS[kind], modifier }, list, location);
  const landing = (entry: { onto: keyof typeof EXTRA_FALL_DICE; handholds: boolean }): FallLanding => ({
    extraDice: EXTRA_FALL_DICE[entry.onto],
    grabChecks: entry.handholds ? readChecks(GRAB_CHECK, list, location) : [],
  });
  const { climb, fall, jump, swim, no_air, fire, dodge, detect } = step;
  if (climb)
    return { kind: 'climb', metres: climb.metres, checks: checks('climb', climb.difficulty), landing: landing(climb) };
  if (fall) return { kind: 'fall', metres: fall.metres, landing: landing(fall) };
  if (jump) {
    const checksByDistance = Array.from({ length: jump.metres }, (_, extraMetres) => {
      const modifier = FREE_JUMP_MODIFIER - 2 * (extraMetres + (jump.run_up ? 0 : 1));
      return modifier === FREE_JUMP_MODIFIER ? [] : checks('jump', modifier);
    });
    return { kind: 'jump', checksByDistance, drop: jump.drop, landing: landing(jump) };
  }
  if (swim) {
    const modifier = swim.through === 'water' ? DIFFICULTIES.moderate : DIFFICULTIES.hard;
    const swimChecks = checks('swim', modifier);
    return { kind: 'swim', metres: swim.metres, checks: swimChecks, water: readNoAir({ in: 'water' }, list, location) };
  }
  if (no_air) return { kind: 'no_air', rounds: no_air.rounds, air: readNoAir(no_air, list, location) };
  if (fire) {
    const spec = readFire(fire, list, location);
    const bonus = FIREFIGHTING_BONUS[fire.with];
    const checksBySize = FIRE_SIZES.map((size) => checks('fire', size.difficulty + bonus));
    return { kind: 'fire', ...spec, checks: checksBySize, rounds: fire.rounds };
  }
  if (dodge) return { kind: 'dodge', checks: checks('dodge', dodge.difficulty), damage: dodge.damage ?? null };
  // A step is exactly one hazard, so only `detect` is left.
  return { kind: 'detect', checks: checks('detect', detect?.difficulty ?? 0), damage: null };
}
