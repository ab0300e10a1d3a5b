/** Turns a creature's `arse:` block into its sheet, and into one more sheet for each purchase in its plan. */

import {
  listedWeapons,
  readHomebrew,
  readWeaponHomebrew,
  summariseHomebrew,
} from '../../../abilities/read/read-homebrew.js';
import type { StateRegistry } from '../../../abilities/read/read-state.js';
import { FISTS } from '../../../abilities/read/schema.js';
import type { AbilitySpec } from '../../../abilities/spec/ability-spec.js';
import { maxEffectDamage } from '../../../abilities/spec/sheet-queries.js';
import { formatDice, maxTotal, meanTotal } from '../../../dice/notation.js';
import type { RoutineStep } from '../../../engine/setup/fight-setup.js';
import { hpDiceOf } from '../../../engine/state/rolled-hp.js';
import { ownTags } from '../../../engine/system/converter.js';
import type { Character, SourceLocation } from '../../../engine/system/system-reader.js';
import { LIMITS } from '../../../schema/limits.js';
import { foldSpelling, quote } from '../../../schema/spelling.js';
import { DAMAGE_CLASSES, damageDice } from '../damage.js';
import { type ArseRules, type ArseSheet, type ArseWeaponSheet, Burden, type SkillRating } from '../sheet.js';
import { type ArseRanks, applyPlan, buildError, buildRulesOf, costOf, hpOf, MAX_RANK, readRanks } from './builds.js';
import { hitChanceOnSoldier } from './converter.js';
import type { ArseBlock, ArseCheckKeys, ArseWeaponEntry } from './schema.js';
import type { SkillList } from './skill-list.js';

/** The scenario-wide settings needed to read a character. */
interface ReadContext {
  rules: ArseRules;
  list: SkillList;
  untrainedDoubled: boolean;
  untrainedPenalty: number;
  criticalMultiplier: number;
  registry: StateRegistry<ArseCheckKeys>;
}

/** Adds the character whose sheet is being built. `isAdvanced` is true if `ranks` are from a stage of its plan. */
interface SheetContext extends ReadContext {
  block: ArseBlock;
  ranks: ArseRanks;
  isAdvanced: boolean;
}

const KG_PER_STAT = 20;
const DEFAULT_RANGE = 30;
const POSTURE_DIVISORS = { standing: 1, crouching: 2, prone: 4 };

export function readCharacter(
  block: ArseBlock,
  pc: boolean,
  context: ReadContext,
  location: SourceLocation,
): Character {
  const { list } = context;
  const ranks = readRanks(block, list, location);
  if (Math.max(...ranks.stats) > MAX_RANK) {
    if (pc) location.at('stats').error(`a player character's stats go up to ${MAX_RANK}`);
    else location.at('stats').warn(`the book's stats go up to ${MAX_RANK}; this one is played as written`);
  }
  const budgetError = block.budget === undefined ? null : buildError(ranks, block.budget);
  if (budgetError !== null) location.at('budget').error(budgetError);
  const sheet = buildSheet({ ...context, block, ranks, isAdvanced: false }, location);
  if (sheet.hp < 1) location.error('it has no HP: give it a stat above 0, or hp');
  if (sheet.hp > LIMITS.hp) location.error('the limit is 1,000,000 HP');
  const untrainedWarning = (skill: number, kind: string): string =>
    `${list.names[skill]} cannot be used untrained, so this ${kind} stays unused. Add a rank in it.`;
  for (const { name, skill, barred, inArmoury } of sheet.weapons) {
    if (barred && !inArmoury) location.at('weapons', name).warn(untrainedWarning(skill, 'weapon'));
  }
  for (const ability of sheet.abilities) {
    if (ability.barred) location.at('abilities', ability.name).warn(untrainedWarning(opposedSkill(ability), 'ability'));
  }
  const carried = sheet.weapons.filter(({ isImplicit }) => !isImplicit);
  if (
    carried.length > 0 &&
    carried.length < sheet.weapons.length &&
    carried.every(({ condition }) => condition !== null)
  )
    location
      .at('weapons')
      .warn(
        'whenever no weapon\'s "if" holds, it attacks with the fists that everyone has. Add "fists: null" to take them away, or "fists: low" to keep them.',
      );
  const stats = ranks.stats.map((rank, stat) => `${list.statNames[stat]} ${rank}`).join(', ');
  const hp = sheet.hpDice ? formatDice(sheet.hpDice) : sheet.hp;
  return {
    sheet,
    stages: applyPlan(ranks, block.plan, list, location.at('plan')).map((stage) => ({
      points: stage.points,
      sheet: buildSheet({ ...context, block, ranks: stage.ranks, isAdvanced: true }, location),
    })),
    ...summariseHomebrew(sheet, sheet.weapons),
    dominatedWeapons: weaponsWeakerThanFists(sheet),
    price: { value: costOf(ranks), unit: 'SP', measuresThreat: false },
    description: `${stats}; HP ${hp}, DEF ${sheet.def}, SPD ${sheet.spd}`,
    buildRules: () => buildRulesOf(block, sheet, list, (changed) => readCharacter(changed, pc, context, location)),
  };
}

/** Returns the user's skill that an ability's targets roll against to resist it, or -1 if there is none. */
function opposedSkill({ resist }: AbilitySpec): number {
  const against = resist?.check.against;
  return against && 'skill' in against ? against.skill : -1;
}

/** Each level of burden gives -1 to SPD, to attacks, and to the checks that load hinders. */
function burdenOf({ block, ranks }: SheetContext): Burden {
  const [alpha] = ranks.stats;
  const capacity = KG_PER_STAT * Math.max(1, alpha);
  if (block.load > capacity) return Burden.Overburdened;
  return block.load >= capacity / 2 ? Burden.Encumbered : Burden.None;
}

/** Works out the numbers for rolling a skill or a weapon. A `rank` of 0 means that the character is untrained. */
function skillRating(
  { stat, rank, trainedOnly }: { stat: number; rank: number; trainedOnly: boolean },
  otherModifiers: SkillRating['modifiers'],
  { ranks, untrainedPenalty, untrainedDoubled }: SheetContext,
): SkillRating {
  const statPlusSkill = ranks.stats[stat] + rank;
  const penalty = rank === 0 ? untrainedPenalty : 0;
  // Attacks and opposed checks double `base` but not `modifier`, so the rule switch decides which takes the penalty.
  const modifiers = { untrained: untrainedDoubled ? 0 : penalty, ...otherModifiers };
  return {
    stat,
    statPlusSkill,
    base: untrainedDoubled ? statPlusSkill + penalty : statPlusSkill,
    modifier: Object.values(modifiers).reduce((sum, value) => sum + value, 0),
    modifiers,
    barred: trainedOnly && rank === 0,
  };
}

function buildSheet(context: SheetContext, location: SourceLocation): ArseSheet {
  const { block, ranks, isAdvanced, list } = context;
  const burden = burdenOf(context);
  const weapons = readWeapons(context, location);
  const homebrew = readHomebrew(block, weapons, context.registry, location);
  homebrew.routines.forEach((steps, index) => {
    warnOfUncountedAttacks(steps, weapons, location.at('routine', index));
    const armouryWeapon = steps.flatMap((step) => step.weapons).find((weapon) => weapons[weapon]?.inArmoury);
    if (armouryWeapon !== undefined)
      location
        .at('routine', index)
        .error(`it may not take ${quote(weapons[armouryWeapon].name)} from its armoury; put that under "weapons:"`);
  });
  const skills = list.skills.map(({ stat, burdened, trainedOnly }, skill) =>
    skillRating({ stat, rank: ranks.skills[skill], trainedOnly }, { load: burdened ? -burden : 0 }, context),
  );
  const abilities = homebrew.abilities.map((ability) => ({
    ...ability,
    barred: skills[opposedSkill(ability)]?.barred ?? false,
  }));
  return {
    hp: hpOf(ranks),
    ...hpDiceOf(block.hp, hpOf(ranks)),
    damageReduction: block.damage_reduction,
    ...homebrew,
    maxDamage: Math.max(
      maxEffectDamage(abilities),
      ...weapons.map(({ damage, criticalMultiplier }) => criticalMultiplier * maxTotal(damage)),
    ),
    skillNames: list.names,
    abilities,
    def: block.def,
    spd: Math.max(0, block.spd - burden),
    postureDivisor: POSTURE_DIVISORS[block.posture],
    burden,
    heavyArmour: block.heavy_armour,
    highestStat: Math.max(...ranks.stats),
    skills,
    ranks: {
      stats: ranks.stats.map((rank, stat) => ({ name: list.statNames[stat], rank })),
      skills: ranks.skills,
      isAdvanced,
      hasBonusHp: block.bonus_hp !== 0,
      hasFistBonus: block.fist_bonus !== 0,
    },
    strengthSkill: burden === Burden.Overburdened ? list.requireRole('strength', location.at('load')) : -1,
    weapons,
  };
}

const USUAL_FISTS: ArseWeaponEntry = {
  damage: DAMAGE_CLASSES.low,
  to_hit: 0,
  natural: true,
  improvised: false,
  attacks: 1,
  reload: 0,
};

/** Reads what it carries, then its armoury, and last the usual fists if it has them. */
function readWeapons(context: SheetContext, location: SourceLocation): ArseWeaponSheet[] {
  const { block } = context;
  const { weapons, hasUsualFists } = listedWeapons(block.weapons);
  // However they are written, fists cannot be broken or dropped, and need no training.
  const readFists = (name: string, entry: ArseWeaponEntry, fistsLocation: SourceLocation): ArseWeaponSheet => {
    const damage = { ...entry.damage, bonus: entry.damage.bonus + block.fist_bonus };
    return { ...readWeapon(name, { ...entry, damage, natural: true }, context, fistsLocation), barred: false };
  };
  return [
    ...weapons.map(({ name, entry }) =>
      foldSpelling(name) === FISTS
        ? readFists(name, entry, location.at('weapons', name))
        : readWeapon(name, entry, context, location.at('weapons', name)),
    ),
    ...[...block.armoury].map(([name, entry]) => ({
      ...readWeapon(name, entry, context, location.at('armoury', name)),
      inArmoury: true,
    })),
    ...(hasUsualFists ? [{ ...readFists(FISTS, USUAL_FISTS, location), isImplicit: true }] : []),
  ];
}

function readWeapon(
  name: string,
  entry: ArseWeaponEntry,
  context: SheetContext,
  location: SourceLocation,
): ArseWeaponSheet {
  const { list, ranks } = context;
  const skill = weaponSkill(name, entry, list, location);
  // The defaults are needed only if the skill list is empty, which has been reported.
  const { stat = 0, family = -1, trainedOnly = false } = list.skills[skill] ?? {};
  const ranged = entry.range !== undefined || (entry.reach === undefined && family === list.findRole('ranged'));
  if (entry.range !== undefined && entry.reach !== undefined) location.error('give a reach or a range, not both');
  // Anyone can use an improvised weapon that names no skill, but nobody is trained in it.
  const usesSkill = !entry.improvised || entry.skill !== undefined;
  const training = usesSkill ? { stat, rank: ranks.skills[skill], trainedOnly } : { stat, rank: 0, trainedOnly: false };
  return {
    ...skillRating(training, { load: -burdenOf(context), weapon: entry.to_hit }, context),
    name,
    damage: damageDice(context.rules, entry.damage),
    criticalMultiplier: entry.critical ?? context.criticalMultiplier,
    skill: usesSkill ? skill : -1,
    natural: entry.natural,
    ranged,
    reach: ranged ? (entry.range ?? DEFAULT_RANGE) : (entry.reach ?? 1),
    attacks: entry.attacks,
    ammo: entry.ammo ?? 0,
    shotsPerLoad: entry.reload,
    inArmoury: false,
    isImplicit: false,
    ...readWeaponHomebrew(entry, [ranged ? 'ranged' : 'melee'], context.registry, location),
  };
}

/**
 * Returns the skill that a weapon names, or else the specialisation with the weapon's name. The fallback is melee, or
 * ranged for a thrown improvised weapon.
 */
function weaponSkill(name: string, entry: ArseWeaponEntry, list: SkillList, location: SourceLocation): number {
  if (entry.skill !== undefined) return list.requireSkill(entry.skill, location.at('skill'));
  const specialisation = list.skills.findIndex(
    (skill, index) => skill.family !== index && foldSpelling(skill.name) === foldSpelling(name),
  );
  if (specialisation >= 0) return specialisation;
  if (entry.range !== undefined && entry.improvised) return list.requireRole('ranged', location);
  if (entry.range !== undefined)
    location.warn('it has a range but no skill, so it is rolled with melee. Add "skill: ranged" or "skill: melee".');
  return list.requireRole('melee', location);
}

/**
 * Lists a creature's weapons if all are weaker than the fists that everyone has, so that the user can be warned: a rat
 * with a bite of 1 would punch for 1d3. A weapon with range, tags or abilities never counts as weaker.
 */
function weaponsWeakerThanFists({ weapons, routines, abilities }: ArseSheet): Character['dominatedWeapons'] {
  const meanDamage = (weapon: ArseWeaponSheet) =>
    weapon.attacks * hitChanceOnSoldier(weapon) * meanTotal(weapon.damage);
  const fists = weapons.find(({ isImplicit }) => isImplicit);
  if (fists === undefined) return [];
  const isWeaker = (weapon: ArseWeaponSheet, index: number): boolean =>
    !weapon.ranged &&
    ownTags(weapon.tags).length === 0 &&
    !abilities.some((ability) => ability.weapons.includes(index)) &&
    meanDamage(weapon) < meanDamage(fists);
  const carried = weapons.filter((weapon) => weapon !== fists);
  if (routines.length > 0 || !carried.every(isWeaker)) return [];
  const cause = 'this is weaker than the fists that everyone has, so it fights with those instead';
  return carried.filter(({ barred, inArmoury }) => !barred && !inArmoury).map(({ name }) => ({ weapon: name, cause }));
}

/** Each step of a routine is one attack, so a weapon with several has to be listed that often. */
function warnOfUncountedAttacks(
  steps: readonly RoutineStep[],
  weapons: readonly { name: string; attacks: number }[],
  location: SourceLocation,
): void {
  for (const [index, { name, attacks }] of weapons.entries()) {
    const listed = steps.filter((step) => step.weapons.includes(index)).length;
    if (steps.some((step) => step.weapons.length === 1 && step.weapons[0] === index) && listed < attacks)
      location.warn(
        `each step is one attack, so the "attacks: ${attacks}" of ${quote(name)} counts only outside the routine. For several attacks here, list it once for each.`,
      );
  }
}
