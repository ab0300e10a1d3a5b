import { readCondition } from '../../abilities/read-condition.js';
import { homebrewOf, readHomebrew } from '../../abilities/read-homebrew.js';
import type { StateBook } from '../../abilities/read-state.js';
import { type AbilitySpec, hardestEffect } from '../../abilities/spec.js';
import { readTags } from '../../abilities/tags.js';
import { formatDice, mostOf } from '../../dice/notation.js';
import { hpDiceOf } from '../../engine/rolled-hp.js';
import type { Character, Place } from '../../engine/system-reader.js';
import { LIMITS } from '../../schema/fields.js';
import { fold, quote } from '../../schema/spelling.js';
import { breach, buildsOf, costOf, followPlan, hpOf, MAX_RANK, type Ranks, readRanks } from './builds.js';
import { DAMAGE_CLASSES, damageDice } from './damage.js';
import { outclassedByFists } from './fists.js';
import type { Block, CheckKeys, WeaponEntry } from './schema.js';
import { type ArseRules, type ArseSheet, Burden, type Competence, type WeaponSheet } from './sheet.js';
import type { SkillList } from './skill-list.js';

/** What all of a scenario's characters are read under. */
export interface Setting {
  rules: ArseRules;
  list: SkillList;
  untrainedDoubled: boolean;
  untrainedPenalty: number;
  criticalMultiplier: number;
  book: StateBook<CheckKeys>;
}

const KG_PER_STAT = 20;
const DEFAULT_RANGE = 30;
const POSTURE_DIVISORS = { standing: 1, crouching: 2, prone: 4 };

export function readCharacter(block: Block, pc: boolean, setting: Setting, place: Place): Character {
  const { list } = setting;
  const ranks = readRanks(block, list, place);
  if (Math.max(...ranks.stats) > MAX_RANK) {
    if (pc) place.at('stats').problem(`a player character's stats go up to ${MAX_RANK}`);
    else place.at('stats').warn(`the book's stats go up to ${MAX_RANK}; this one is played as written`);
  }
  const broken = block.budget === undefined ? null : breach(ranks, block.budget);
  if (broken !== null) place.at('budget').problem(broken);
  const sheet = sheetOf(block, ranks, setting, place);
  if (sheet.hp < 1) place.problem('it has no HP: give it a stat above 0, or hp');
  if (sheet.hp > LIMITS.hp) place.problem('the limit is 1,000,000 HP');
  const unused = (skill: number, what: string): string =>
    `${list.names[skill]} cannot be used untrained, so this ${what} stays unused. Add a rank in it.`;
  for (const { name, skill, barred, inArmoury } of sheet.weapons) {
    if (barred && !inArmoury) place.at('weapons', name).warn(unused(skill, 'weapon'));
  }
  for (const ability of sheet.abilities) {
    if (ability.barred) place.at('abilities', ability.name).warn(unused(usersSkill(ability), 'ability'));
  }
  const stats = ranks.stats.map((rank, stat) => `${list.statNames[stat]} ${rank}`).join(', ');
  return {
    sheet,
    stages: followPlan(ranks, block.plan, list, place.at('plan')).map((stage) => ({
      points: stage.points,
      sheet: sheetOf(block, stage.ranks, setting, place, true),
    })),
    ...homebrewOf(
      sheet,
      sheet.weapons.map(({ name }) => name),
    ),
    outclassed: outclassedByFists(sheet),
    price: { value: costOf(ranks), unit: 'SP', measuresThreat: false },
    description: `${stats}; HP ${sheet.hpDice ? formatDice(sheet.hpDice) : sheet.hp}, DEF ${sheet.def}, SPD ${sheet.spd}`,
    builds: () => buildsOf(block, ranks, sheet, list, (changed) => readCharacter(changed, pc, setting, place)),
  };
}

/** The skill of its user that an ability's targets roll against, or -1. */
function usersSkill({ resist }: AbilitySpec): number {
  const against = resist?.check.against;
  return against && 'skill' in against ? against.skill : -1;
}

function burdenOf(load: number, alpha: number): Burden {
  const capacity = KG_PER_STAT * Math.max(1, alpha);
  return load > capacity ? Burden.Overburdened : load >= capacity / 2 ? Burden.Encumbered : Burden.None;
}

function competence(
  setting: Setting,
  { stats }: Ranks,
  stat: number,
  rank: number,
  others: Competence['modifiers'],
  trainedOnly: boolean,
): Competence {
  const untrained = rank === 0 ? setting.untrainedPenalty : 0;
  const modifiers = { untrained: setting.untrainedDoubled ? 0 : untrained, ...others };
  return {
    stat,
    total: stats[stat] + rank,
    own: stats[stat] + rank + (setting.untrainedDoubled ? untrained : 0),
    modifier: Object.values(modifiers).reduce((sum, each) => sum + each, 0),
    modifiers,
    barred: trainedOnly && rank === 0,
  };
}

function sheetOf(block: Block, ranks: Ranks, setting: Setting, place: Place, isAdvanced = false): ArseSheet {
  const { list } = setting;
  // Each step of burden is -1 on the checks that it affects, and on SPD.
  const burden = burdenOf(block.load, ranks.stats[0]);
  const fists: WeaponEntry = {
    damage: { ...DAMAGE_CLASSES.low, bonus: block.fist_bonus },
    to_hit: 0,
    natural: true,
    improvised: false,
    attacks: 1,
    reload: 0,
  };
  const carried = (key: 'weapons' | 'armoury') =>
    [...block[key]].map(([name, entry]) => ({
      ...readWeapon(name, entry, ranks, burden, setting, place.at(key, name)),
      inArmoury: key === 'armoury',
    }));
  const weapons = [
    ...carried('weapons'),
    ...carried('armoury'),
    { ...readWeapon('fists', fists, ranks, burden, setting, place), barred: false },
  ];
  const homebrew = readHomebrew(
    block,
    weapons.map(({ name }) => name),
    setting.book,
    place,
  );
  homebrew.routines.forEach((steps, at) => {
    const spare = steps.flatMap((step) => step.weapons).find((weapon) => weapons[weapon]?.inArmoury);
    if (spare !== undefined)
      place
        .at('routine', at)
        .problem(`it may not take ${quote(weapons[spare].name)} from its armoury; put that under "weapons:"`);
  });
  const skills = list.skills.map(({ stat, burdened, trainedOnly }, skill) =>
    competence(setting, ranks, stat, ranks.skills[skill], { load: burdened ? -burden : 0 }, trainedOnly),
  );
  const abilities = homebrew.abilities.map((ability) => ({
    ...ability,
    barred: skills[usersSkill(ability)]?.barred ?? false,
  }));
  return {
    hp: hpOf(ranks),
    ...hpDiceOf(block.hp, hpOf(ranks)),
    damageReduction: block.damage_reduction,
    ...homebrew,
    hardestBlow: Math.max(
      hardestEffect(abilities),
      ...weapons.map(({ damage, critical }) => critical * mostOf(damage)),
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
    },
    strengthSkill: burden === Burden.Overburdened ? list.role('strength', place.at('load')) : -1,
    weapons,
  };
}

function readWeapon(
  name: string,
  entry: WeaponEntry,
  ranks: Ranks,
  burden: Burden,
  setting: Setting,
  place: Place,
): WeaponSheet {
  const { list } = setting;
  const skill = weaponSkill(name, entry, list, place);
  const { stat = 0, family = -1, trainedOnly = false } = list.skills[skill] ?? {};
  const ranged = entry.range !== undefined || (entry.reach === undefined && family === list.findRole('ranged'));
  const untrained = entry.improvised && entry.skill === undefined;
  if (entry.range !== undefined && entry.reach !== undefined) place.problem('give a reach or a range, not both');
  const rolled = competence(
    setting,
    ranks,
    stat,
    untrained ? 0 : ranks.skills[skill],
    { load: -burden, weapon: entry.to_hit },
    trainedOnly && !untrained,
  );
  return {
    ...rolled,
    name,
    damage: damageDice(setting.rules, entry.damage),
    critical: entry.critical ?? setting.criticalMultiplier,
    skill: untrained ? -1 : skill,
    natural: entry.natural,
    ranged,
    reach: ranged ? (entry.range ?? DEFAULT_RANGE) : (entry.reach ?? 1),
    attacks: entry.attacks,
    ammo: entry.ammo ?? 0,
    shotsPerLoad: entry.reload,
    inArmoury: false,
    tags: readTags(['weapon', ranged ? 'ranged' : 'melee'], entry.tags),
    condition: readCondition(entry.if, { states: setting.book.names }, place.at('if')),
  };
}

/** The skill that it names, else the specialisation that has its name, else melee. */
function weaponSkill(name: string, entry: WeaponEntry, list: SkillList, place: Place): number {
  if (entry.skill !== undefined) return list.skill(entry.skill, place.at('skill'));
  const special = list.skills.findIndex((skill, index) => skill.family !== index && fold(skill.name) === fold(name));
  if (special >= 0) return special;
  if (entry.range !== undefined && entry.improvised) return list.role('ranged', place);
  if (entry.range !== undefined)
    place.warn('it has a range but no skill, so it is rolled with melee. Add "skill: ranged" or "skill: melee".');
  return list.role('melee', place);
}
