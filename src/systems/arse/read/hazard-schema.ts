import { z } from 'zod';
import type { Check } from '../../../engine/setup/fight-setup.js';
import type { SourceLocation } from '../../../engine/system/system-reader.js';
import { decimal, flag, integer, LIMITS, oneOf, text, whoField } from '../../../schema/fields.js';
import type { ArseHazard, FallLanding } from '../hazards.js';
import { FIRE_SIZE_NAMES, FIRE_SIZES, NO_AIR_KINDS } from '../hazards.js';
import { DIFFICULTIES, type FireSpec, type NoAirHazard } from '../sheet.js';
import { ROLES } from './example-skills.js';
import { damage, difficulty, keysOf } from './schema.js';
import type { SkillList } from './skill-list.js';

const EXTRA_FALL_DICE = { ground: 0, spikes: 2, soft_ground: -1, deep_water: -2 };
const FIREFIGHTING_BONUS = { nothing: 0, blanket: 2, bucket: 3 };

const skill = (defaultSkill: string) =>
  text(ROLES).optional().describe(`The skill that is rolled. Default: ${defaultSkill}.`);
const metres = (description: string, max = LIMITS.metres) => decimal(0, max).describe(description);
const landingKeys = {
  onto: oneOf(keysOf(EXTRA_FALL_DICE)).default('ground').describe('What a fall ends on.'),
  handholds: flag().default(false).describe('There is something to grab on the way down.'),
};

export const noAirKeys = {
  in: oneOf(keysOf(NO_AIR_KINDS)).describe('What there is in place of air.'),
  difficulty: difficulty().default(DIFFICULTIES.moderate),
  skill: skill('endurance'),
};

export const fireKeys = {
  size: oneOf(FIRE_SIZE_NAMES).describe('Its size to begin with.'),
  fuelled: flag().default(true).describe('It grows; otherwise it shrinks.'),
  closed_space: flag().default(false).describe('It makes dense smoke.'),
  distance: integer(0, LIMITS.metres).default(0).describe('Metres from the flames; at 0 they burn.'),
};

export const hazards = {
  climb: z
    .object({
      metres: metres('The height.', 1000),
      difficulty: difficulty(),
      skill: skill('athletics or acrobatics'),
      ...landingKeys,
      who: whoField('each'),
    })
    .optional()
    .describe('ARSE: a climb.'),
  fall: z
    .object({ metres: metres('The drop.'), ...landingKeys, who: whoField('each') })
    .optional()
    .describe('ARSE: a fall.'),
  jump: z
    .object({
      metres: integer(1, 100).describe('The width of the gap.'),
      drop: metres('How far someone who lands short falls.').default(0),
      run_up: flag().default(true).describe('There are 3 m to run up.'),
      skill: skill('athletics or acrobatics'),
      ...landingKeys,
      who: whoField('each'),
    })
    .optional()
    .describe('ARSE: a jump across a gap.'),
  swim: z
    .object({
      metres: metres('The distance.', 10_000),
      through: oneOf(['water', 'mud', 'swamp']).default('water').describe('Mud and swamp are Hard.'),
      skill: skill('athletics'),
      who: whoField('each'),
    })
    .optional()
    .describe('ARSE: a swim.'),
  no_air: z
    .object({
      rounds: integer(1, LIMITS.rounds).describe('Rounds or minutes without air.'),
      ...noAirKeys,
      who: whoField('each'),
    })
    .optional()
    .describe('ARSE: lack of air.'),
  fire: z
    .object({
      ...fireKeys,
      with: oneOf(keysOf(FIREFIGHTING_BONUS)).default('nothing').describe('What the party fights it with.'),
      rounds: integer(1, LIMITS.rounds).default(20).describe('The party gives up after this many.'),
      skill: skill('athletics'),
      who: whoField('each'),
    })
    .optional()
    .describe('ARSE: a fire to put out.'),
  dodge: z
    .object({
      difficulty: difficulty(),
      damage: damage().optional().describe('What a failure costs.'),
      skill: skill('acrobatics'),
      who: whoField('each'),
    })
    .optional()
    .describe('ARSE: something to dodge.'),
  detect: z
    .object({ difficulty: difficulty(), skill: skill('perception'), who: whoField('best') })
    .optional()
    .describe('ARSE: something to notice.'),
};

type CriticalKey = 'on_critical_success' | 'on_critical_failure';
export type HazardStep = z.infer<z.ZodObject<typeof hazards>> & Partial<Record<CriticalKey, readonly unknown[]>>;

/** A hazard that takes many rolls has no critical outcome, except that falling from a climb is a critical failure. */
function warnOfUnusedCriticals(step: HazardStep, location: SourceLocation): void {
  if (step.jump || step.dodge || step.detect) return;
  const unused: CriticalKey[] = step.climb ? ['on_critical_success'] : ['on_critical_success', 'on_critical_failure'];
  for (const key of unused) {
    if (step[key]?.length)
      location.warn(`${key} never applies to this kind of step; use ${key.replace('critical_', '')}`);
  }
}

/** A jump this easy (1 m with a run-up) needs no roll. Each further metre is -2. */
const FREE_JUMP_MODIFIER = DIFFICULTIES.easy + 2;

/** Returns a check for the skill that the user named, or else one for each of `roles` that the skill list has. */
function readChecks(
  list: SkillList,
  location: SourceLocation,
  skillName: string | undefined,
  roles: string[],
  modifier: number,
): Check[] {
  const found =
    skillName === undefined
      ? roles.map((role) => list.findRole(role)).filter((index) => index >= 0)
      : [list.requireSkill(skillName, location.at('skill'))];
  const skills = found.length > 0 ? found : list.fallbackSkills(roles[0], location);
  return skills.map((index) => ({ skill: index, modifier, against: null }));
}

export function readNoAir(
  entry: { in: keyof typeof NO_AIR_KINDS; difficulty?: number; skill?: string },
  list: SkillList,
  location: SourceLocation,
): NoAirHazard {
  const checks = readChecks(list, location, entry.skill, ['endurance'], entry.difficulty ?? DIFFICULTIES.moderate);
  return { name: entry.in, checks, ...NO_AIR_KINDS[entry.in] };
}

export const readFire = (
  entry: z.infer<z.ZodObject<typeof fireKeys>>,
  list: SkillList,
  location: SourceLocation,
): FireSpec => ({
  size: FIRE_SIZE_NAMES.indexOf(entry.size),
  fuelled: entry.fuelled,
  distance: entry.distance,
  smoke: entry.closed_space ? readNoAir({ in: 'dense_smoke' }, list, location) : null,
});

export function readHazard(step: HazardStep, list: SkillList, location: SourceLocation): ArseHazard {
  warnOfUnusedCriticals(step, location);
  const checks = readChecks.bind(null, list, location);
  const landing = (entry: { onto: keyof typeof EXTRA_FALL_DICE; handholds: boolean }): FallLanding => ({
    extraDice: EXTRA_FALL_DICE[entry.onto],
    grabChecks: entry.handholds ? checks(undefined, ['acrobatics'], DIFFICULTIES.moderate) : [],
  });
  const agileSkills = ['athletics', 'acrobatics'];
  const { climb, fall, jump, swim, no_air, fire, dodge, detect } = step;
  if (climb)
    return {
      kind: 'climb',
      metres: climb.metres,
      checks: checks(climb.skill, agileSkills, climb.difficulty),
      landing: landing(climb),
    };
  if (fall) return { kind: 'fall', metres: fall.metres, landing: landing(fall) };
  if (jump) {
    const checksByDistance = Array.from({ length: jump.metres }, (_, extraMetres) => {
      const modifier = FREE_JUMP_MODIFIER - 2 * (extraMetres + (jump.run_up ? 0 : 1));
      return modifier === FREE_JUMP_MODIFIER ? [] : checks(jump.skill, agileSkills, modifier);
    });
    return { kind: 'jump', checksByDistance, drop: jump.drop, landing: landing(jump) };
  }
  if (swim) {
    const modifier = swim.through === 'water' ? DIFFICULTIES.moderate : DIFFICULTIES.hard;
    return {
      kind: 'swim',
      metres: swim.metres,
      checks: checks(swim.skill, ['athletics'], modifier),
      water: readNoAir({ in: 'water' }, list, location),
    };
  }
  if (no_air) return { kind: 'no_air', rounds: no_air.rounds, air: readNoAir(no_air, list, location) };
  if (fire) {
    return {
      kind: 'fire',
      ...readFire(fire, list, location),
      checks: FIRE_SIZES.map((size) =>
        checks(fire.skill, ['athletics'], size.difficulty + FIREFIGHTING_BONUS[fire.with]),
      ),
      rounds: fire.rounds,
    };
  }
  if (dodge)
    return {
      kind: 'dodge',
      checks: checks(dodge.skill, ['acrobatics'], dodge.difficulty),
      damage: dodge.damage ?? null,
    };
  return { kind: 'detect', checks: checks(detect?.skill, ['perception'], detect?.difficulty ?? 0), damage: null };
}
