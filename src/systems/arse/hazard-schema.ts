import { z } from 'zod';
import type { Check } from '../../engine/matchup.js';
import type { Place } from '../../engine/system-reader.js';
import { decimal, flag, LIMITS, oneOf, text, who, whole } from '../../schema/fields.js';
import { ROLES } from './example-skills.js';
import { FIRE_NAMES, FIRE_SIZES } from './flames.js';
import type { Hazard, Landing } from './hazards.js';
import { AIRLESS } from './no-air.js';
import { damage, difficulty, keysOf } from './schema.js';
import { type Airless, type Blaze, DIFFICULTIES } from './sheet.js';
import type { SkillList } from './skill-list.js';

const LANDINGS = { ground: 0, spikes: 2, soft_ground: -1, deep_water: -2 };
const AIDS = { nothing: 0, blanket: 2, bucket: 3 };

const skill = (byDefault: string) =>
  text(ROLES).optional().describe(`The skill that is rolled. Default: ${byDefault}.`);
const metres = (what: string, most = LIMITS.metres) => decimal(0, most).describe(what);
const landingKeys = {
  onto: oneOf(keysOf(LANDINGS)).default('ground').describe('What a fall ends on.'),
  handholds: flag().default(false).describe('There is something to grab on the way down.'),
};

export const airKeys = {
  in: oneOf(keysOf(AIRLESS)).describe('What there is in place of air.'),
  difficulty: difficulty().default(DIFFICULTIES.moderate),
  skill: skill('endurance'),
};

export const fireKeys = {
  size: oneOf(FIRE_NAMES).describe('Its size to begin with.'),
  fuelled: flag().default(true).describe('It grows; otherwise it shrinks.'),
  closed_space: flag().default(false).describe('It makes dense smoke.'),
  distance: whole(0, LIMITS.metres).default(0).describe('Metres from the flames; at 0 they burn.'),
};

export const hazards = {
  climb: z
    .object({
      metres: metres('The height.', 1000),
      difficulty: difficulty(),
      skill: skill('athletics or acrobatics'),
      ...landingKeys,
      who: who('each'),
    })
    .optional()
    .describe('ARSE: a climb.'),
  fall: z
    .object({ metres: metres('The drop.'), ...landingKeys, who: who('each') })
    .optional()
    .describe('ARSE: a fall.'),
  jump: z
    .object({
      metres: whole(1, 100).describe('The width of the gap.'),
      drop: metres('How far someone who lands short falls.').default(0),
      run_up: flag().default(true).describe('There are 3 m to run up.'),
      skill: skill('athletics or acrobatics'),
      ...landingKeys,
      who: who('each'),
    })
    .optional()
    .describe('ARSE: a jump across a gap.'),
  swim: z
    .object({
      metres: metres('The distance.', 10_000),
      through: oneOf(['water', 'mud', 'swamp']).default('water').describe('Mud and swamp are Hard.'),
      skill: skill('athletics'),
      who: who('each'),
    })
    .optional()
    .describe('ARSE: a swim.'),
  no_air: z
    .object({
      rounds: whole(1, LIMITS.rounds).describe('Rounds or minutes without air.'),
      ...airKeys,
      who: who('each'),
    })
    .optional()
    .describe('ARSE: lack of air.'),
  fire: z
    .object({
      ...fireKeys,
      with: oneOf(keysOf(AIDS)).default('nothing').describe('What the party fights it with.'),
      rounds: whole(1, LIMITS.rounds).default(20).describe('The party gives up after this many.'),
      skill: skill('athletics'),
      who: who('each'),
    })
    .optional()
    .describe('ARSE: a fire to put out.'),
  dodge: z
    .object({
      difficulty: difficulty(),
      damage: damage().optional().describe('What a failure costs.'),
      skill: skill('acrobatics'),
      who: who('each'),
    })
    .optional()
    .describe('ARSE: something to dodge.'),
  detect: z
    .object({ difficulty: difficulty(), skill: skill('perception'), who: who('best') })
    .optional()
    .describe('ARSE: something to notice.'),
};

type Critical = 'on_critical_success' | 'on_critical_failure';
export type HazardStep = z.infer<z.ZodObject<typeof hazards>> & Partial<Record<Critical, readonly unknown[]>>;

/** A hazard of many rolls has no one roll to be critical, though a climb's fall is a critical failure. */
function warnOfIdleCriticals(step: HazardStep, place: Place): void {
  if (step.jump || step.dodge || step.detect) return;
  const idle: Critical[] = step.climb ? ['on_critical_success'] : ['on_critical_success', 'on_critical_failure'];
  for (const key of idle) {
    if (step[key]?.length) place.warn(`${key} never applies to this kind of step; use ${key.replace('critical_', '')}`);
  }
}

const FREE_JUMP = DIFFICULTIES.easy + 2;

/** A check of the skill that is `typed`, or one for each of the roles that the list has. */
function checksOf(
  list: SkillList,
  place: Place,
  typed: string | undefined,
  roles: string[],
  modifier: number,
): Check[] {
  const present =
    typed === undefined
      ? roles.map((role) => list.findRole(role)).filter((index) => index >= 0)
      : [list.skill(typed, place.at('skill'))];
  const skills = present.length > 0 ? present : list.standIns(roles[0], place);
  return skills.map((index) => ({ skill: index, modifier, against: null }));
}

export function readAirless(
  entry: { in: keyof typeof AIRLESS; difficulty?: number; skill?: string },
  list: SkillList,
  place: Place,
): Airless {
  const checks = checksOf(list, place, entry.skill, ['endurance'], entry.difficulty ?? DIFFICULTIES.moderate);
  return { name: entry.in, checks, ...AIRLESS[entry.in] };
}

export const readBlaze = (entry: z.infer<z.ZodObject<typeof fireKeys>>, list: SkillList, place: Place): Blaze => ({
  size: FIRE_NAMES.indexOf(entry.size),
  fuelled: entry.fuelled,
  distance: entry.distance,
  smoke: entry.closed_space ? readAirless({ in: 'dense_smoke' }, list, place) : null,
});

export function readHazard(step: HazardStep, list: SkillList, place: Place): Hazard {
  warnOfIdleCriticals(step, place);
  const checks = checksOf.bind(null, list, place);
  const landing = (entry: { onto: keyof typeof LANDINGS; handholds: boolean }): Landing => ({
    extraDice: LANDINGS[entry.onto],
    grab: entry.handholds ? checks(undefined, ['acrobatics'], DIFFICULTIES.moderate) : [],
  });
  const nimble = ['athletics', 'acrobatics'];
  const { climb, fall, jump, swim, no_air, fire, dodge, detect } = step;
  if (climb)
    return {
      kind: 'climb',
      metres: climb.metres,
      checks: checks(climb.skill, nimble, climb.difficulty),
      landing: landing(climb),
    };
  if (fall) return { kind: 'fall', metres: fall.metres, landing: landing(fall) };
  if (jump) {
    const tries = Array.from({ length: jump.metres }, (_, beyondFirst) => {
      const modifier = FREE_JUMP - 2 * (beyondFirst + (jump.run_up ? 0 : 1));
      return modifier === FREE_JUMP ? [] : checks(jump.skill, nimble, modifier);
    });
    return { kind: 'jump', tries, drop: jump.drop, landing: landing(jump) };
  }
  if (swim) {
    const modifier = swim.through === 'water' ? DIFFICULTIES.moderate : DIFFICULTIES.hard;
    return {
      kind: 'swim',
      metres: swim.metres,
      checks: checks(swim.skill, ['athletics'], modifier),
      water: readAirless({ in: 'water' }, list, place),
    };
  }
  if (no_air) return { kind: 'no_air', rounds: no_air.rounds, air: readAirless(no_air, list, place) };
  if (fire) {
    return {
      kind: 'fire',
      ...readBlaze(fire, list, place),
      checks: FIRE_SIZES.map((size) => checks(fire.skill, ['athletics'], size.difficulty + AIDS[fire.with])),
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
