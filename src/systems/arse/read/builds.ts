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

export const hpOf = ({ stats, bonusHp }: ArseRanks): number => HP_PER_STAT * Math.max(...stats) + bonusHp;

/** Returns why a build is illegal, or null. HP and ranks above 3 can be bought only with SP beyond the starting 24. */
export function buildError(ranks: ArseRanks, budget: number): string | null {
  if (costOf(ranks) > budget) return `this build costs ${costOf(ranks)} SP, over its budget of ${budget}`;
  const spentAfterCreation = spentAbove(ranks, MAX_CREATION_RANK);
  if (spentAfterCreation <= Math.max(0, budget - CREATION_SP)) return null;
  const rule = `at creation no stat or skill is above ${MAX_CREATION_RANK} and HP cannot be bought`;
  return `${rule}; this build needs a budget of ${CREATION_SP + spentAfterCreation}`;
}

export function readRanks(block: ArseBlock, list: SkillList, location: SourceLocation): ArseRanks {
  const stats = ranksToArray(block.stats, STATS.length, location.at('stats'), (name, entryLocation) => {
    const stat = list.findStat(name);
    if (stat < 0)
      entryLocation.error(`there is no stat ${quote(name)}. ${suggestFix(name, [...STATS, ...list.statNames])}`);
    return stat;
  });
  const skills = ranksToArray(block.skills, list.skills.length, location.at('skills'), (name, entryLocation) => {
    list.requireSkill(name, entryLocation);
    return list.findSkill(name);
  });
  const fromStats = HP_PER_STAT * Math.max(...stats);
  return { stats, skills, bonusHp: typicalHp(block.hp ?? fromStats) - fromStats + block.bonus_hp };
}

function ranksToArray(
  ranksByName: Map<string, number>,
  length: number,
  location: SourceLocation,
  findIndex: (name: string, location: SourceLocation) => number,
): number[] {
  const ranks = new Array<number>(length).fill(0);
  const nameByIndex = new Map<number, string>();
  for (const [name, rank] of ranksByName) {
    const index = findIndex(name, location.at(name));
    const earlierName = nameByIndex.get(index);
    if (index < 0) continue;
    if (earlierName !== undefined && location.together(earlierName, name))
      location.at(name).error(`this and ${quote(earlierName)} are the same thing; keep one`);
    nameByIndex.set(index, name);
    ranks[index] = rank;
  }
  return ranks;
}

/** Returns the ranks and total SP spent after each purchase. A name that is both a skill and a stat means the skill. */
export function applyPlan(start: ArseRanks, plan: readonly string[], list: SkillList, location: SourceLocation) {
  const ranks = structuredClone(start);
  let points = 0;
  return plan.map((name, index) => {
    const skill = list.findSkill(name);
    const stat = list.findStat(name);
    const reject = (message: string) => location.at(index).error(message);
    if (skill >= 0) points += skillPrice(++ranks.skills[skill]);
    else if (stat >= 0) points += statPrice(++ranks.stats[stat]);
    else if (foldSpelling(name) === 'hp') {
      ranks.bonusHp += HP_PER_SP;
      points++;
    } else reject(`${quote(name)} is no skill or stat. ${suggestFix(name, [...list.names, ...STATS, 'hp'])}`);
    const rank = skill >= 0 ? ranks.skills[skill] : ranks.stats[stat];
    if (rank > MAX_RANK) reject(`this would take ${name} above rank ${MAX_RANK}`);
    return { points, ranks: structuredClone(ranks) };
  });
}

/** Drops the purchases that would take a rank above `MAX_RANK`. */
function trimPlan(start: ArseRanks, plan: readonly string[], list: SkillList): string[] {
  const { stats, skills } = structuredClone(start);
  return plan.filter((name) => {
    const [skill, stat] = [list.findSkill(name), list.findStat(name)];
    return skill >= 0 ? ++skills[skill] <= MAX_RANK : stat < 0 || ++stats[stat] <= MAX_RANK;
  });
}

/** Describes how a character could be rebuilt. `readBlock` reads a modified block with the original's settings. */
export function buildsOf(
  block: ArseBlock,
  current: ArseRanks,
  sheet: ArseSheet,
  list: SkillList,
  readBlock: (block: ArseBlock) => Character,
): BuildRules {
  // The last weapon is fists, which do not count as being armed.
  const weaponSkills = sheet.weapons.slice(0, -1).map(({ skill }) => skill);
  const combatSkills = ['melee', 'ranged'].map((role) => list.findRole(role));
  const statNames = STATS.map((key, stat) =>
    foldSpelling(list.statNames[stat]) === key ? key.toUpperCase() : `${list.statNames[stat]} (${key.toUpperCase()})`,
  );
  const hpRank = Math.max(0, Math.floor(block.bonus_hp / HP_PER_SP));
  const traits: Trait[] = [
    ...statNames.map((name, stat) => ({
      name,
      kind: 'stat' as const,
      tree: null,
      rank: current.stats[stat],
      min: 0,
      max: Math.max(MAX_RANK, current.stats[stat]),
      price: statPrice,
      rolledAs: null,
    })),
    ...list.skills.map(({ name, stat, family }, skill) => ({
      name,
      kind: 'skill' as const,
      tree: statNames[stat],
      rank: current.skills[skill],
      min: 0,
      max: MAX_RANK,
      price: skillPrice,
      rolledAs: skill,
      isArmed: weaponSkills.includes(skill) || (combatSkills.includes(family) ? false : undefined),
    })),
    {
      name: `+${HP_PER_SP} HP`,
      kind: 'hp',
      tree: null,
      rank: hpRank,
      min: 0,
      max: Number.POSITIVE_INFINITY,
      price: () => 1,
      rolledAs: null,
    },
  ];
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
    return readBlock({
      ...block,
      stats: new Map(list.statNames.map((name, stat) => [name, stats[stat]])),
      skills: new Map(list.names.flatMap((name, skill) => (skills[skill] > 0 ? [[name, skills[skill]]] : []))),
      bonus_hp: bonusHp + leftoverHp,
      budget: undefined,
      plan: block.plan.length > 0 ? trimPlan(toRanks(ranks), block.plan, list) : block.plan,
    });
  };
  return {
    unit: 'SP',
    allowance: { key: 'budget', own: block.budget ?? CREATION_SP, words: (sp) => `${sp} SP` },
    traits,
    skillsPerTree: MIN_SKILLS_PER_TREE,
    notes: block.hp === undefined ? [] : ['Its HP are given outright, so here a stat adds none.'],
    isPlayable(ranks) {
      const { stats, bonusHp } = toRanks(ranks);
      return typicalHp(block.hp ?? HP_PER_STAT * Math.max(...stats)) + bonusHp + leftoverHp > 0;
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
