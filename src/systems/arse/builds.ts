import type { Builds, Place, Trait } from '../../engine/rulebook.js';
import { fold, quote, remedy } from '../../engine/spelling.js';
import type { Block } from './schema.js';
import { type SkillList, STATS } from './skill-list.js';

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
  return { stats, skills, bonusHp: (block.hp ?? fromStats) - fromStats + block.bonus_hp };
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

export function buildsOf(block: Block, own: Ranks, list: SkillList): Builds {
  const ranked = { min: 0, max: MAX_RANK };
  const hpRank = Math.max(0, Math.floor(block.bonus_hp / HP_PER_SP));
  const traits: Trait[] = [
    ...STATS.map((key, stat) => ({
      ...ranked,
      name: `${list.statNames[stat]} (${key.toUpperCase()})`,
      tree: null,
      rank: own.stats[stat],
      price: statPrice,
      feeds: [],
    })),
    ...list.skills.map(({ name, stat }, skill) => ({
      ...ranked,
      name,
      tree: list.statNames[stat],
      rank: own.skills[skill],
      price: skillPrice,
      feeds: [skill],
    })),
    { name: `HP (+${HP_PER_SP})`, tree: null, rank: hpRank, min: 0, max: hpRank + MAX_RANK, price: () => 1, feeds: [] },
  ];
  const unpack = (ranks: readonly number[]): Ranks => ({
    stats: ranks.slice(0, STATS.length),
    skills: ranks.slice(STATS.length, -1),
    bonusHp: block.bonus_hp + (ranks[ranks.length - 1] - hpRank) * HP_PER_SP,
  });
  return {
    unit: 'SP',
    budget: block.budget ?? CREATION_SP,
    traits,
    isPlayable: (ranks) => block.hp !== undefined || hpOf(unpack(ranks)) > 0,
    isLegal: (ranks, budget) => breach(unpack(ranks), budget) === null,
    overrides(ranks) {
      const { stats, skills, bonusHp } = unpack(ranks);
      return [
        [['budget'], null],
        [['plan'], null],
        [['bonus_hp'], String(bonusHp)],
        ...stats.flatMap((rank, stat): [string[], string][] =>
          rank === own.stats[stat] ? [] : [[['stats', STATS[stat]], String(rank)]],
        ),
        ...skills.flatMap((rank, skill): [string[], string][] =>
          rank === own.skills[skill] ? [] : [[['skills', list.names[skill]], String(rank)]],
        ),
      ];
    },
  };
}
