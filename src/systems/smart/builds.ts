import { plural } from '../../engine/narrator.js';
import { hpDiceOf } from '../../engine/rolled-hp.js';
import type { Builds, Character } from '../../engine/system-reader.js';
import { type Block, STATS, type Stat } from './schema.js';
import { ROLLED, type SmartSheet } from './sheet.js';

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

const advancesFor = (points: Stats): number =>
  Object.values(points).reduce((sum, each) => sum + each, 0) - STARTING_POINTS;
const advancesInWords = (advances: number): string => plural(advances, 'advance');

/** Why points break the rules, if they do. */
export function breach(points: Stats, advances: number, armourCap: number): string | null {
  if (points.skill < STARTING.skill) return 'points include the starting point of SKILL, so give at least 1';
  if (points.armour > armourCap) return `ARMOUR goes up to ${armourCap}`;
  const needed = advancesFor(points);
  return needed > advances ? `these points take ${advancesInWords(needed)}, and it has ${advances}` : null;
}

/** A stat line is final, so its stats are adjusted outright; but whatever is created is created from points. */
export function buildsOf(block: Block, stats: Stats, armourCap: number, read: (block: Block) => Character): Builds {
  const isPoints = block.points !== undefined && STATS.every((stat) => block[stat] === undefined);
  const own = isPoints ? pointsOf(block) : stats;
  const unpack = (ranks: readonly number[]): Stats => statsBy((_, at) => ranks[at]);
  const planFrom = ({ armour }: Stats): Stat[] => {
    let reached = armour;
    return block.plan.filter((stat) => stat !== 'armour' || ++reached <= armourCap);
  };
  const create = (ranks: readonly number[]): Character => {
    const points = unpack(ranks);
    const outright = Object.fromEntries(STATS.map((stat) => [stat, undefined]));
    return read({ ...block, ...outright, points, advances: advancesFor(points), plan: planFrom(points) });
  };
  const adjustLine = (ranks: readonly number[]): Character => {
    const line = unpack(ranks);
    const resilience = hpDiceOf(block.resilience, line.resilience).hpDice ?? line.resilience;
    return read({ ...block, ...line, resilience, points: undefined, plan: planFrom(line) });
  };
  return {
    unit: 'point',
    allowance: {
      key: 'advances',
      own: isPoints ? block.advances : Math.max(0, advancesFor(own)),
      words: advancesInWords,
    },
    traits: STATS.map((stat) => {
      const rolledAs = (ROLLED as readonly string[]).indexOf(stat);
      return {
        name: stat.toUpperCase(),
        kind: 'stat',
        tree: null,
        rank: own[stat],
        min: Math.min(STARTING[stat], own[stat]),
        max: stat === 'armour' ? Math.max(armourCap, own[stat]) : Number.POSITIVE_INFINITY,
        price: () => 1,
        rolledAs: rolledAs < 0 ? null : rolledAs,
      };
    }),
    skillsPerTree: 0,
    notes: [
      isPoints
        ? 'A rank is a point put in, and its worth is net of what it takes from the other stats.'
        : 'It is given as a stat line, which is final: a rank here takes nothing from the other stats. Give it as points to count that.',
    ],
    isPlayable: () => true,
    isLegal: (ranks, advances) => breach(unpack(ranks), advances, armourCap) === null,
    adjust: isPoints ? create : adjustLine,
    create,
    playsAs(ranks, rolled) {
      const { sheet, stages } = create(ranks);
      const essence = (each: SmartSheet) => [
        each.hp,
        each.armour,
        ROLLED.map((stat, at) => (rolled.has(at) ? each[stat] : 0)),
      ];
      return JSON.stringify(
        [{ points: 0, sheet }, ...stages].map((at) => [at.points, essence(at.sheet as SmartSheet)]),
      );
    },
  };
}
