import type { Builds } from '../../engine/rulebook.js';
import { type Block, STATS, type Stat } from './schema.js';

export type Stats = Record<Stat, number>;

export const MAX_ARMOUR = 3;
/** SKILL 1, RESILIENCE 1 and one free point. */
const STARTING_POINTS = 3;
const STARTING: Stats = { skill: 1, magic: 0, armour: 0, resilience: 1, trickery: 0 };

export const statsBy = (value: (stat: Stat, at: number) => number): Stats =>
  Object.fromEntries(STATS.map((stat, at) => [stat, value(stat, at)])) as Stats;

export const pointsOf = (block: Block): Stats => statsBy((stat) => block.points?.[stat] ?? STARTING[stat]);

/** The stats that points give, once they have taken from each other. */
export function afterInteractions({ skill, magic, armour, resilience, trickery }: Stats): Stats {
  const thirds = (points: number): number => Math.floor(points / 3);
  return {
    skill: Math.max(0, skill - thirds(magic) - thirds(trickery)),
    magic: Math.max(0, magic - thirds(skill) - thirds(trickery) - 3 * armour),
    armour,
    resilience,
    trickery: Math.max(0, trickery - thirds(skill) - thirds(magic) - 2 * armour),
  };
}

const highest = (stats: Stats): number => Math.max(...Object.values(stats));
export const xpWorth = (stats: Stats): number => highest(stats) ** 2;
export const advanceCost = (stats: Stats): number => highest(stats) ** 3;

/** Why points break the rules, if they do. */
export function breach(points: Stats, advances: number): string | null {
  if (points.skill < STARTING.skill) return 'points include the starting point of SKILL, so give at least 1';
  if (points.armour > MAX_ARMOUR) return `ARMOUR goes up to ${MAX_ARMOUR}`;
  const needed = Object.values(points).reduce((sum, each) => sum + each, 0) - STARTING_POINTS;
  return needed > advances
    ? `these points take ${needed} advance${needed === 1 ? '' : 's'}, and it has ${advances}`
    : null;
}

/** A character given as a stat line is rebuilt as points too, taking its stats for the points put in. */
export function buildsOf(block: Block, stats: Stats): Builds {
  const own = block.points ? pointsOf(block) : statsBy((stat) => Math.max(stats[stat], STARTING[stat]));
  const unpack = (ranks: readonly number[]): Stats => statsBy((_, at) => ranks[at]);
  const free = STARTING_POINTS - STARTING.skill - STARTING.resilience;
  const spent = STATS.reduce((sum, stat) => sum + own[stat] - STARTING[stat], 0);
  return {
    unit: 'point',
    budget: block.points ? free + block.advances : Math.max(free, spent),
    traits: STATS.map((stat) => ({
      name: stat.toUpperCase(),
      tree: null,
      rank: own[stat],
      min: STARTING[stat],
      max: stat === 'armour' ? MAX_ARMOUR : Math.max(9, own[stat] + 1),
      price: () => 1,
      feeds: [],
    })),
    isPlayable: () => true,
    isLegal: (ranks, budget) => breach(unpack(ranks), budget - free) === null,
    overrides(ranks) {
      const final = afterInteractions(unpack(ranks));
      return [
        [['points'], null],
        [['plan'], null],
        ...STATS.map((stat): [string[], string] => [[stat], String(final[stat])]),
      ];
    },
  };
}
