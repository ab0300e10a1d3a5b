import type { NeutralProfile } from '../../engine/system/converter.js';
import { headcount, regularMembers, sidesOf } from '../../scenario/encounter.js';
import { metricsOf } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { RawValue } from '../../schema/fields.js';
import type { Simulator } from '../../simulate/simulator.js';
import { Tallies } from '../../simulate/tally/tallies.js';
import type { Estimate } from '../../stats/intervals.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { metricRatio } from '../metrics/ratios.js';
import { exponentialSearch } from '../search/exponential-search.js';
import { race } from '../search/race.js';

/**
 * Searches for stats that give the party the same fight as the original creature did. The profile is scaled along two
 * axes: overall strength, and skew between offence and health. For each skew, exponential search finds the blocks on
 * either side of the target. The first that is near enough wins; if none is, they are raced (see `race`).
 */

/** The metrics that a conversion matches. `foesHpLost` separates creatures that both wipe out the party. */
export type FightMetrics = Record<'winRate' | 'hpLost' | 'foesHpLost', Estimate>;

/** The weight of each metric in the distance. It is positive if a higher value is better for the party. */
const WEIGHTS = { winRate: 1, hpLost: -0.6, foesHpLost: 0.3 };
const METRIC_KEYS = Object.keys(WEIGHTS) as (keyof FightMetrics)[];

/** Strength multipliers from 1/20 to 20, evenly spaced on a log scale. */
const STRENGTHS = Array.from({ length: 121 }, (_, index) => 20 ** (index / 60 - 1));
/** The skews, in the order tried. Each positive step trades health for offence by `SKEW_FACTOR`. */
const SKEWS = [0, 1, -1, 2, -2];
const SKEW_FACTOR = 1.35;
/** Added to a candidate's distance, multiplied by the square of its skew. */
const SKEW_PENALTY = 0.01;
const MAX_HIT_CHANCE = 0.95;
/** A candidate within this distance of the target ends the search. */
const ACCEPTABLE_DISTANCE = 0.06;
const FIRST_RUNS = 120;
const MAX_RUNS = 1920;
/** With more foes than this, the runs shrink in proportion, because each fight takes longer. */
const FULL_BUDGET_FOES = 5;

export const runsWithinBudget = (runs: number, { encounter }: Matchup): number =>
  Math.ceil(runs * Math.min(1, FULL_BUDGET_FOES / headcount(regularMembers(sidesOf(encounter)[1]))));

export function fightMetricsOf(tallies: Tallies): FightMetrics {
  const sideMetric = (side: number, name: string): Estimate => {
    const [metric] = metricsOf(tallies.encounter).filter(
      (candidate) => candidate.scope === 'side' && candidate.side === side && candidate.metric === name,
    );
    return ratioInterval(metricRatio(tallies, metric));
  };
  return {
    winRate: sideMetric(0, 'win_rate'),
    hpLost: sideMetric(0, 'hp_lost_share'),
    foesHpLost: sideMetric(1, 'hp_lost_share'),
  };
}

/** Scales hit chance, damage and health. Armour, the choice of weapons and the number of attacks are unchanged. */
const scaled = (profile: NeutralProfile, offence: number, health: number): NeutralProfile => ({
  ...profile,
  health: profile.health * health,
  weapons: profile.weapons.map((weapon) => ({
    ...weapon,
    hitChance: Math.min(MAX_HIT_CHANCE, weapon.hitChance * Math.sqrt(offence)),
    meanWounds: weapon.meanWounds * offence,
  })),
});

export const weakestProfile = (profile: NeutralProfile): NeutralProfile => scaled(profile, STRENGTHS[0], STRENGTHS[0]);

interface BlockCandidate {
  block: RawValue;
  skew: number;
  /** The multiplier nearest to 1 among the `STRENGTHS` that give this block. */
  strength: number;
}

const logDistance = (strength: number): number => Math.abs(Math.log(strength));

/** Returns the distinct stat blocks that one skew gives, from weakest to strongest. */
function candidatesWithSkew(
  profile: NeutralProfile,
  skew: number,
  toBlock: (profile: NeutralProfile) => RawValue,
): BlockCandidate[] {
  const byBlock = new Map<string, BlockCandidate>();
  for (const strength of STRENGTHS) {
    const block = toBlock(scaled(profile, strength * SKEW_FACTOR ** skew, strength / SKEW_FACTOR ** skew));
    const key = JSON.stringify(block);
    if (logDistance(strength) < logDistance(byBlock.get(key)?.strength ?? 0))
      byBlock.set(key, { block, skew, strength });
  }
  return [...byBlock.values()];
}

/** Keeps a creature near its original strength when the metrics cannot tell stronger from weaker. */
const STRENGTH_PENALTY = 0.005;

export async function calibrateBlock(
  pool: Simulator,
  before: Matchup,
  profile: NeutralProfile,
  toBlock: (profile: NeutralProfile) => RawValue,
  matchupWith: (block: RawValue) => Matchup,
): Promise<RawValue> {
  const maxRuns = runsWithinBudget(MAX_RUNS, before);
  const raceOptions = { firstRuns: FIRST_RUNS, maxRuns, finalists: 1, indifference: 0.01, roundBudget: 2 * maxRuns };
  const goal = fightMetricsOf(await pool.simulate(before, maxRuns, { counters: false }));
  const talliesByBlock = new Map<string, Tallies>();
  async function gapsOf({ block }: BlockCandidate, runs: number): Promise<number[]> {
    const key = JSON.stringify(block);
    const newTallies = ({ encounter, seed }: Matchup) => new Tallies(encounter, seed, { counters: false });
    const tallies = talliesByBlock.get(key) ?? newTallies(matchupWith(block));
    talliesByBlock.set(key, tallies);
    const measured = fightMetricsOf(await pool.extend(tallies, runs));
    return METRIC_KEYS.map((metric) => (measured[metric].value - goal[metric].value) * WEIGHTS[metric]);
  }
  const distanceOf = async (candidate: BlockCandidate, runs: number) => Math.hypot(...(await gapsOf(candidate, runs)));
  const isNearEnough = async (candidate: BlockCandidate): Promise<boolean> =>
    (await distanceOf(candidate, FIRST_RUNS)) < 1.5 * ACCEPTABLE_DISTANCE &&
    (await distanceOf(candidate, Math.ceil(maxRuns / 3))) < ACCEPTABLE_DISTANCE;
  const isTooStrong = async (candidate: BlockCandidate): Promise<boolean> =>
    (await gapsOf(candidate, FIRST_RUNS)).reduce(
      (sum, gap, index) => sum + gap * Math.abs(WEIGHTS[METRIC_KEYS[index]]),
      0,
    ) < 0;

  const finalists = new Map<string, BlockCandidate>();
  let likelyStrength = 1;
  for (const skew of SKEWS) {
    const candidates = candidatesWithSkew(profile, skew, toBlock);
    const guess = candidates.findLastIndex(({ strength }) => strength <= likelyStrength);
    const firstTooStrong = await exponentialSearch(candidates.length, guess, (index) => isTooStrong(candidates[index]));
    if (skew === 0) likelyStrength = candidates[Math.min(firstTooStrong, candidates.length - 1)].strength;
    const neighbours = candidates.slice(Math.max(0, firstTooStrong - 1), firstTooStrong + 1);
    for (const candidate of neighbours.sort((a, b) => logDistance(a.strength) - logDistance(b.strength))) {
      const key = JSON.stringify(candidate.block);
      if (finalists.has(key)) continue;
      if (await isNearEnough(candidate)) return candidate.block;
      finalists.set(key, candidate);
    }
  }
  const [best] = await race(pool, [...finalists.values()], raceOptions, async (candidate, runs) => {
    const penalty = SKEW_PENALTY * candidate.skew ** 2 + STRENGTH_PENALTY * logDistance(candidate.strength);
    const value = (await distanceOf(candidate, runs)) + penalty;
    // This is two standard errors of a rate near 50%.
    const margin = 1 / Math.sqrt(runs);
    return { score: { value, low: value - margin, high: value + margin } };
  });
  return best.candidate.block;
}
