/** ARSE character building: skill point (SP) costs, the creation rules, and advancement plans. */

import { typicalHp } from '../../../engine/state/rolled-hp.js';
import type { BuildRules, Character, SourceLocation, Trait } from '../../../engine/system/system-reader.js';
import { foldSpelling, quote, suggestFix } from '../../../schema/spelling.js';
import type { ArseSheet } from '../sheet.js';
import { STATS } from './example-skills.js';
import type { ArseBlock } from './schema.js';
import type { SkillList } from './skill-list.js';

/** What a character has bought with SP. `stats` is indexed like `STATS`, and `skills` like the skill list. */
export interface ArseRanks {
  stats: number[];
  skills: number[];
  bonusHp: number;
}

const CREATION_SP = 24;
const MAX_CREATION_RANK = 3;
export const MAX_RANK = 6;
const HP_PER_SP = 3;
const HP_PER_STAT = 6;
/** The rulebook asks for this many worthwhile skills in each tree. */
const MIN_SKILLS_PER_TREE = 6;

const statPrice = (rank: number): number => 2 * rank;
const skillPrice = (rank: number): number => rank;

/** Returns the price of going from rank `from` to rank `to`, one rank at a time. */
function priceBetween(price: (rank: number) => number, from: number, to: number): number {
  let sum = 0;
  for (let rank = from + 1; rank <= to; rank++) sum += price(rank);
  return sum;
}

/** Returns the SP spent on HP and on ranks above `floor`. */
function spentAbove({ stats, skills, bonusHp }: ArseRanks, floor: number): number {
  const onStats = stats.reduce((sum, rank) => sum + priceBetween(statPrice, floor, rank), 0);
  const onSkills = skills.reduce((sum, rank) => sum + priceBetween(skillPrice, floor, rank), 0);
  return onStats + onSkills + Math.ceil(Math.max(0, bonusHp) / HP_PER_SP);
}

export const costOf = (ranks: ArseRanks): number => spentAbove(ranks, 0);

const hpFromStats = (stats: readonly number[]): number => HP_PER_STAT * Math.max(...stats);

export const hpOf = ({ stats, bonusHp }: ArseRanks): number => hpFromStats(stats) + bonusHp;

/** Returns why a build is illegal, or null. HP and ranks above 3 can be bought only with SP beyond the starting 24. */
export function buildError(ranks: ArseRanks, budget: number): string | null {
  if (costOf(ranks) > budget) return `this build costs ${costOf(ranks)} SP, over its budget of ${budget}`;
  const spentAfterCreation = spentAbove(ranks, MAX_CREATION_RANK);
  if (spentAfterCreation <= Math.max(0, budget - CREATION_SP)) return null;
  const rule = `at creation no stat or skill is above ${MAX_CREATION_RANK} and HP cannot be bought`;
  return `${rule}; this build needs a budget of ${CREATION_SP + spentAfterCreation}`;
}

export function readRanks(block: ArseBlock, list: SkillList, location: SourceLocation): ArseRanks {
  const stats = STATS.map(() => 0);
  const skills = list.skills.map(() => 0);
  fillRanks(stats, block.stats, location.at('stats'), (name, nameLocation) => list.requireStat(name, nameLocation));
  fillRanks(skills, block.skills, location.at('skills'), (name, nameLocation) => {
    // `requireSkill` reports an unknown name, but returns 0 for it where -1 is needed.
    list.requireSkill(name, nameLocation);
    return list.findSkill(name);
  });
  // HP that are given outright are stored as their difference from what the stats give.
  const outrightBonus = block.hp === undefined ? 0 : typicalHp(block.hp) - hpFromStats(stats);
  return { stats, skills, bonusHp: outrightBonus + block.bonus_hp };
}

/** Writes each named rank at its index. Two names can share an index, as `alpha` and `strength` do. The later wins. */
function fillRanks(
  ranks: number[],
  ranksByName: Map<string, number>,
  location: SourceLocation,
  findIndex: (name: string, location: SourceLocation) => number,
): void {
  const nameByIndex = new Map<number, string>();
  for (const [name, rank] of ranksByName) {
    const index = findIndex(name, location.at(name));
    if (index < 0) continue;
    const earlierName = nameByIndex.get(index);
    if (earlierName !== undefined && location.together(earlierName, name))
      location.at(name).error(`this and ${quote(earlierName)} are the same thing; keep one`);
    nameByIndex.set(index, name);
    ranks[index] = rank;
  }
}

/**
 * Adds one purchase to `ranks`, or returns undefined if `name` is nothing that can be bought. A name that is both a
 * skill and a stat means the skill.
 */
function buy(ranks: ArseRanks, name: string, list: SkillList): { price: number; isOverCap: boolean } | undefined {
  const raise = (values: number[], index: number, price: (rank: number) => number) => {
    values[index]++;
    return { price: price(values[index]), isOverCap: values[index] > MAX_RANK };
  };
  if (list.findSkill(name) >= 0) return raise(ranks.skills, list.findSkill(name), skillPrice);
  if (list.findStat(name) >= 0) return raise(ranks.stats, list.findStat(name), statPrice);
  if (foldSpelling(name) !== 'hp') return undefined;
  ranks.bonusHp += HP_PER_SP;
  return { price: 1, isOverCap: false };
}

/** Returns the ranks and the total SP spent after each purchase in a plan. */
export function applyPlan(start: ArseRanks, plan: readonly string[], list: SkillList, location: SourceLocation) {
  const ranks = structuredClone(start);
  let points = 0;
  return plan.map((name, index) => {
    const purchase = buy(ranks, name, list);
    const reject = (message: string) => location.at(index).error(message);
    if (!purchase) reject(`${quote(name)} is no skill or stat. ${suggestFix(name, [...list.names, ...STATS, 'hp'])}`);
    else if (purchase.isOverCap) reject(`this would take ${name} above rank ${MAX_RANK}`);
    points += purchase?.price ?? 0;
    return { points, ranks: structuredClone(ranks) };
  });
}

/** Lists what a character can buy ranks in: the stats, then the skills, then bonus HP. */
function traitsOf({ ranks, weapons }: ArseSheet, hpRank: number, list: SkillList): Trait[] {
  const weaponSkills = weapons.filter(({ isImplicit }) => !isImplicit).map(({ skill }) => skill);
  const combatSkills = ['melee', 'ranged'].map((role) => list.findRole(role));
  const base = { tree: null, min: 0, rolledAs: null };
  const stats = ranks.stats.map(({ name, rank }, stat): Trait => {
    const key = STATS[stat].toUpperCase();
    const label = foldSpelling(name) === STATS[stat] ? key : `${name} (${key})`;
    return { ...base, name: label, kind: 'stat', rank, max: Math.max(MAX_RANK, rank), price: statPrice };
  });
  const skills = list.skills.map(({ name, stat, family }, skill): Trait => {
    const isWeaponSkill = weaponSkills.includes(skill) || combatSkills.includes(family);
    return {
      ...base,
      name,
      kind: 'skill',
      tree: stats[stat].name,
      rank: ranks.skills[skill],
      max: MAX_RANK,
      price: skillPrice,
      rolledAs: skill,
      isArmed: isWeaponSkill ? weaponSkills.includes(skill) : undefined,
    };
  });
  const hp: Trait = { ...base, name: `+${HP_PER_SP} HP`, kind: 'hp', rank: hpRank, max: Infinity, price: () => 1 };
  return [...stats, ...skills, hp];
}

/** Describes how a character could be rebuilt. `readBlock` reads a modified block with the original's settings. */
export function buildRulesOf(
  block: ArseBlock,
  sheet: ArseSheet,
  list: SkillList,
  readBlock: (block: ArseBlock) => Character,
): BuildRules {
  const hpRank = Math.max(0, Math.floor(block.bonus_hp / HP_PER_SP));
  // A flat list of ranks follows the order of `traits`: stats, then skills, then HP.
  const toRanks = (ranks: readonly number[]): ArseRanks => ({
    stats: ranks.slice(0, STATS.length),
    skills: ranks.slice(STATS.length, -1),
    bonusHp: ranks[ranks.length - 1] * HP_PER_SP,
  });
  // Bonus HP that do not amount to a whole SP are kept in every build.
  const leftoverHp = block.bonus_hp - hpRank * HP_PER_SP;
  const adjust = (ranks: readonly number[]): Character => {
    const { stats, skills, bonusHp } = toRanks(ranks);
    // `buy` changes the ranks that it is given, so the plan is tried on a second copy.
    const planned = toRanks(ranks);
    return readBlock({
      ...block,
      stats: new Map(list.statNames.map((name, stat) => [name, stats[stat]])),
      skills: new Map(list.names.flatMap((name, skill) => (skills[skill] > 0 ? [[name, skills[skill]]] : []))),
      bonus_hp: bonusHp + leftoverHp,
      budget: undefined,
      // With the new ranks, some purchases of the plan may go over the cap, and those are dropped.
      plan: block.plan.filter((name) => !buy(planned, name, list)?.isOverCap),
    });
  };
  return {
    unit: 'SP',
    allowance: { key: 'budget', own: block.budget ?? CREATION_SP, words: (sp) => `${sp} SP` },
    traits: traitsOf(sheet, hpRank, list),
    skillsPerTree: MIN_SKILLS_PER_TREE,
    notes: block.hp === undefined ? [] : ['Its HP are given outright, so here a stat adds none.'],
    isPlayable(ranks) {
      const { stats, bonusHp } = toRanks(ranks);
      return typicalHp(block.hp ?? hpFromStats(stats)) + bonusHp + leftoverHp > 0;
    },
    isLegal: (ranks, budget) => buildError(toRanks(ranks), budget) === null,
    adjust,
    create: adjust,
    equivalenceKey(ranks, rolledSkills) {
      const { sheet, stages } = adjust(ranks);
      const relevantFields = ({ hp, highestStat, burden, skills, weapons }: ArseSheet) => [
        [hp, highestStat, burden],
        skills.filter((_, skill) => rolledSkills.has(skill)),
        // An improvised weapon is rolled on a stat alone, so no skill above covers it.
        weapons.filter(({ skill }) => skill < 0).map(({ base }) => base),
      ];
      return JSON.stringify(
        [{ points: 0, sheet }, ...stages].map((stage) => [stage.points, relevantFields(stage.sheet as ArseSheet)]),
      );
    },
  };
}
