/** S.M.A.R.T. character building: points, the penalties between stats, and XP. */

import { plural } from '../../../engine/narrator.js';
import { hpDiceOf, typicalHp } from '../../../engine/state/rolled-hp.js';
import type { BuildRules, Character, SourceLocation } from '../../../engine/system/system-reader.js';
import { ROLLED_STATS, type SmartSheet } from '../sheet.js';
import { type SmartBlock, type SmartStat, STATS } from './schema.js';

export type SmartStats = Record<SmartStat, number>;

export const MAX_ARMOUR = 3;
/** A new character has SKILL 1, RESILIENCE 1 and one free point. */
const STARTING_POINTS = 3;
const STARTING_STATS: SmartStats = { skill: 1, magic: 0, armour: 0, resilience: 1, trickery: 0 };

const mapStats = (value: (stat: SmartStat, index: number) => number): SmartStats =>
  Object.fromEntries(STATS.map((stat, index) => [stat, value(stat, index)])) as SmartStats;

export const pointsOf = (block: SmartBlock): SmartStats =>
  mapStats((stat) => block.points?.[stat] ?? STARTING_STATS[stat]);

/**
 * Applies the rulebook's penalties. Every 3 points in SKILL, MAGIC or TRICKERY take 1 from the other two, and each
 * point of ARMOUR takes 3 from MAGIC and 2 from TRICKERY.
 */
function statsFromPoints({ skill, magic, armour, resilience, trickery }: SmartStats): SmartStats {
  const thirds = (points: number): number => Math.floor(points / 3);
  return {
    skill: Math.max(0, skill - thirds(magic) - thirds(trickery)),
    magic: Math.max(0, magic - thirds(skill) - thirds(trickery) - 3 * armour),
    armour,
    resilience,
    trickery: Math.max(0, trickery - thirds(skill) - thirds(magic) - 2 * armour),
  };
}

/** Returns a block's stats, after any advances in `gained`. A stat that is given outright overrides the points. */
export function statsOf(block: SmartBlock, gained = mapStats(() => 0)): SmartStats {
  const points = pointsOf(block);
  const fromPoints = statsFromPoints(mapStats((stat) => points[stat] + gained[stat]));
  // RESILIENCE may be written as dice, and `typicalHp` leaves a plain number as it is.
  return mapStats((stat) =>
    block.points && block[stat] === undefined ? fromPoints[stat] : typicalHp(block[stat] ?? 0) + gained[stat],
  );
}

const highest = (stats: SmartStats): number => Math.max(...Object.values(stats));
export const xpValue = (stats: SmartStats): number => highest(stats) ** 2;
const advanceCost = (stats: SmartStats): number => highest(stats) ** 3;

/** Returns the stats and the total XP spent after each advance in the block's `plan`. */
export function applyPlan(block: SmartBlock, armourCap: number, location: SourceLocation) {
  const gained = mapStats(() => 0);
  let xpSpent = 0;
  return block.plan.map((stat, index) => {
    xpSpent += advanceCost(statsOf(block, gained));
    gained[stat]++;
    const stats = statsOf(block, gained);
    if (stat === 'armour' && stats.armour > armourCap) location.at(index).error(`ARMOUR goes up to ${armourCap}`);
    return { points: xpSpent, stats };
  });
}

const advancesNeeded = (points: SmartStats): number =>
  Object.values(points).reduce((sum, value) => sum + value, 0) - STARTING_POINTS;
const formatAdvances = (advances: number): string => plural(advances, 'advance');

/** Returns why a spread of points is illegal, or null. */
export function buildError(points: SmartStats, advances: number, armourCap: number): string | null {
  if (points.skill < STARTING_STATS.skill) return 'points include the starting point of SKILL, so give at least 1';
  if (points.armour > armourCap) return `ARMOUR goes up to ${armourCap}`;
  const needed = advancesNeeded(points);
  return needed > advances ? `these points take ${formatAdvances(needed)}, and it has ${advances}` : null;
}

/**
 * Describes how a character could be rebuilt. `adjust` edits a stat line directly, without penalties between stats, but
 * `create` always builds from points.
 */
export function buildRulesOf(
  block: SmartBlock,
  armourCap: number,
  readBlock: (block: SmartBlock) => Character,
): BuildRules {
  const usesPoints = block.points !== undefined && STATS.every((stat) => block[stat] === undefined);
  const current = usesPoints ? pointsOf(block) : statsOf(block);
  const toStats = (ranks: readonly number[]): SmartStats => mapStats((_, index) => ranks[index]);
  // Advances that would take ARMOUR above the cap are dropped from the plan.
  const trimPlan = ({ armour }: SmartStats): SmartStat[] => {
    let plannedArmour = armour;
    return block.plan.filter((stat) => stat !== 'armour' || ++plannedArmour <= armourCap);
  };
  const create = (ranks: readonly number[]): Character => {
    const points = toStats(ranks);
    const clearedStats = Object.fromEntries(STATS.map((stat) => [stat, undefined]));
    return readBlock({ ...block, ...clearedStats, points, advances: advancesNeeded(points), plan: trimPlan(points) });
  };
  const adjustStatLine = (ranks: readonly number[]): Character => {
    const line = toStats(ranks);
    // RESILIENCE that was written as dice stays as dice, with its bonus changed to give the new value.
    const resilience = hpDiceOf(block.resilience, line.resilience).hpDice ?? line.resilience;
    return readBlock({ ...block, ...line, resilience, points: undefined, plan: trimPlan(line) });
  };
  return {
    unit: 'point',
    allowance: {
      key: 'advances',
      own: usesPoints ? block.advances : Math.max(0, advancesNeeded(current)),
      words: formatAdvances,
    },
    traits: STATS.map((stat) => {
      const rolledAs = (ROLLED_STATS as readonly string[]).indexOf(stat);
      return {
        name: stat.toUpperCase(),
        kind: 'stat',
        tree: null,
        rank: current[stat],
        min: Math.min(STARTING_STATS[stat], current[stat]),
        max: stat === 'armour' ? Math.max(armourCap, current[stat]) : Number.POSITIVE_INFINITY,
        price: () => 1,
        rolledAs: rolledAs < 0 ? null : rolledAs,
      };
    }),
    skillsPerTree: 0,
    notes: [
      usesPoints
        ? 'A rank is a point put in, and its worth is net of what it takes from the other stats.'
        : 'It is given as a stat line, which is final: a rank here takes nothing from the other stats. Give it as points to count that.',
    ],
    isPlayable: () => true,
    isLegal: (ranks, advances) => buildError(toStats(ranks), advances, armourCap) === null,
    adjust: usesPoints ? create : adjustStatLine,
    create,
    equivalenceKey(ranks, rolledStats) {
      const { sheet, stages } = create(ranks);
      const relevantFields = (stageSheet: SmartSheet) => [
        stageSheet.hp,
        stageSheet.armour,
        ROLLED_STATS.map((stat, index) => (rolledStats.has(index) ? stageSheet[stat] : 0)),
      ];
      return JSON.stringify(
        [{ points: 0, sheet }, ...stages].map((stage) => [stage.points, relevantFields(stage.sheet as SmartSheet)]),
      );
    },
  };
}
