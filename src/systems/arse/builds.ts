import { typicalHp } from '../../engine/rolled-hp.js';
import type { Builds, Character, Place, Trait } from '../../engine/system-reader.js';
import { fold, quote, remedy } from '../../schema/spelling.js';
import { STATS } from './example-skills.js';
import type { Block } from './schema.js';
import type { ArseSheet } from './sheet.js';
import type { SkillList } from './skill-list.js';

/** What a character has bought, and what that costs. */
export interface Ranks {
  stats: number[];
  skills: number[];
  bonusHp: number;
}

const CREATION_SP = 24;
const CREATION_RANK = 3;
export const MAX_RANK = 6;
const HP_PER_SP = 3;
const HP_PER_STAT = 6;
const WORTHWHILE_SKILLS = 6;

const statPrice = (rank: number): number => 2 * rank;
const skillPrice = (rank: number): number => rank;

function priceBetween(price: (rank: number) => number, from: number, to: number): number {
  let sum = 0;
  for (let rank = from + 1; rank <= to; rank++) sum += price(rank);
  return sum;
}

/** The SP spent on ranks above `floor`, and on HP. */
function spentAbove({ stats, skills, bonusHp }: Ranks, floor: number): number {
  const onStats = stats.reduce((sum, rank) => sum + priceBetween(statPrice, floor, rank), 0);
  const onSkills = skills.reduce((sum, rank) => sum + priceBetween(skillPrice, floor, rank), 0);
  return onStats + onSkills + Math.ceil(Math.max(0, bonusHp) / HP_PER_SP);
}

export const costOf = (ranks: Ranks): number => spentAbove(ranks, 0);

export const hpOf = ({ stats, bonusHp }: Ranks): number => HP_PER_STAT * Math.max(...stats) + bonusHp;

/** Why a build breaks the rules, if it does. Only SP beyond a new character's buy HP, or ranks above 3. */
export function breach(ranks: Ranks, budget: number): string | null {
  if (costOf(ranks) > budget) return `this build costs ${costOf(ranks)} SP, over its budget of ${budget}`;
  const advanced = spentAbove(ranks, CREATION_RANK);
  if (advanced <= Math.max(0, budget - CREATION_SP)) return null;
  const rule = `at creation no stat or skill is above ${CREATION_RANK} and HP cannot be bought`;
  return `${rule}; this build needs a budget of ${CREATION_SP + advanced}`;
}

export function readRanks(block: Block, list: SkillList, place: Place): Ranks {
  const stats = ranksBy(block.stats, STATS.length, place.at('stats'), (name, here) => {
    const stat = list.findStat(name);
    if (stat < 0) here.problem(`there is no stat ${quote(name)}. ${remedy(name, [...STATS, ...list.statNames])}`);
    return stat;
  });
  const skills = ranksBy(block.skills, list.skills.length, place.at('skills'), (name, here) => {
    list.skill(name, here);
    return list.find(name);
  });
  const fromStats = HP_PER_STAT * Math.max(...stats);
  return { stats, skills, bonusHp: typicalHp(block.hp ?? fromStats) - fromStats + block.bonus_hp };
}

function ranksBy(
  given: Map<string, number>,
  length: number,
  place: Place,
  find: (name: string, place: Place) => number,
): number[] {
  const ranks = new Array<number>(length).fill(0);
  const namedAs = new Map<number, string>();
  for (const [name, rank] of given) {
    const index = find(name, place.at(name));
    const before = namedAs.get(index);
    if (index < 0) continue;
    if (before !== undefined && place.together(before, name))
      place.at(name).problem(`this and ${quote(before)} are the same thing; keep one`);
    namedAs.set(index, name);
    ranks[index] = rank;
  }
  return ranks;
}

/** The ranks after each purchase of a plan, with the SP spent so far. A skill comes before a stat of its name. */
export function followPlan(
  start: Ranks,
  plan: readonly string[],
  list: SkillList,
  place: Place,
): { points: number; ranks: Ranks }[] {
  const ranks = structuredClone(start);
  let points = 0;
  return plan.map((name, at) => {
    const skill = list.find(name);
    const stat = list.findStat(name);
    if (skill >= 0) points += skillPrice(++ranks.skills[skill]);
    else if (stat >= 0) points += statPrice(++ranks.stats[stat]);
    else if (fold(name) === 'hp') {
      ranks.bonusHp += HP_PER_SP;
      points++;
    } else place.at(at).problem(`${quote(name)} is no skill or stat. ${remedy(name, [...list.names, ...STATS, 'hp'])}`);
    if ((skill >= 0 ? ranks.skills[skill] : ranks.stats[stat]) > MAX_RANK)
      place.at(at).problem(`this would take ${name} above rank ${MAX_RANK}`);
    return { points, ranks: structuredClone(ranks) };
  });
}

/** A plan less the purchases that these ranks leave no room for. */
function planFrom(start: Ranks, plan: readonly string[], list: SkillList): string[] {
  const { stats, skills } = structuredClone(start);
  return plan.filter((name) => {
    const [skill, stat] = [list.find(name), list.findStat(name)];
    return skill >= 0 ? ++skills[skill] <= MAX_RANK : stat < 0 || ++stats[stat] <= MAX_RANK;
  });
}

/** `read` reads a changed block as the character's own was read. */
export function buildsOf(
  block: Block,
  own: Ranks,
  sheet: ArseSheet,
  list: SkillList,
  read: (block: Block) => Character,
): Builds {
  // Fists come last.
  const armed = sheet.weapons.slice(0, -1).map(({ skill }) => skill);
  const fighting = ['melee', 'ranged'].map((role) => list.findRole(role));
  const statNames = STATS.map((key, stat) =>
    fold(list.statNames[stat]) === key ? key.toUpperCase() : `${list.statNames[stat]} (${key.toUpperCase()})`,
  );
  const hpRank = Math.max(0, Math.floor(block.bonus_hp / HP_PER_SP));
  const traits: Trait[] = [
    ...statNames.map((name, stat) => ({
      name,
      kind: 'stat' as const,
      tree: null,
      rank: own.stats[stat],
      min: 0,
      max: Math.max(MAX_RANK, own.stats[stat]),
      price: statPrice,
      rolledAs: null,
    })),
    ...list.skills.map(({ name, stat, family }, skill) => ({
      name,
      kind: 'skill' as const,
      tree: statNames[stat],
      rank: own.skills[skill],
      min: 0,
      max: MAX_RANK,
      price: skillPrice,
      rolledAs: skill,
      isArmed: armed.includes(skill) || (fighting.includes(family) ? false : undefined),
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
  const bought = (ranks: readonly number[]): Ranks => ({
    stats: ranks.slice(0, STATS.length),
    skills: ranks.slice(STATS.length, -1),
    bonusHp: ranks[ranks.length - 1] * HP_PER_SP,
  });
  // What no whole number of SP accounts for stays with every build.
  const unboughtHp = block.bonus_hp - hpRank * HP_PER_SP;
  const adjust = (ranks: readonly number[]): Character => {
    const { stats, skills, bonusHp } = bought(ranks);
    return read({
      ...block,
      stats: new Map(list.statNames.map((name, stat) => [name, stats[stat]])),
      skills: new Map(list.names.flatMap((name, skill) => (skills[skill] > 0 ? [[name, skills[skill]]] : []))),
      bonus_hp: bonusHp + unboughtHp,
      budget: undefined,
      plan: block.plan.length > 0 ? planFrom(bought(ranks), block.plan, list) : block.plan,
    });
  };
  return {
    unit: 'SP',
    allowance: { key: 'budget', own: block.budget ?? CREATION_SP, words: (sp) => `${sp} SP` },
    traits,
    skillsPerTree: WORTHWHILE_SKILLS,
    notes: block.hp === undefined ? [] : ['Its HP are given outright, so here a stat adds none.'],
    isPlayable(ranks) {
      const { stats, bonusHp } = bought(ranks);
      return typicalHp(block.hp ?? HP_PER_STAT * Math.max(...stats)) + bonusHp + unboughtHp > 0;
    },
    isLegal: (ranks, budget) => breach(bought(ranks), budget) === null,
    adjust,
    create: adjust,
    playsAs(ranks, rolled) {
      const { sheet, stages } = adjust(ranks);
      const essence = ({ hp, highestStat, burden, skills, weapons }: ArseSheet) => [
        [hp, highestStat, burden],
        skills.filter((_, skill) => rolled.has(skill)),
        // An improvised weapon is rolled on a stat alone.
        weapons.filter(({ skill }) => skill < 0).map(({ own }) => own),
      ];
      return JSON.stringify([{ points: 0, sheet }, ...stages].map((at) => [at.points, essence(at.sheet as ArseSheet)]));
    },
  };
}
