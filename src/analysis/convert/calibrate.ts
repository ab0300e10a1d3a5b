/**
 * Calibrates a stat block by exponential search and racing, so that the party has the same fight as against the
 * original creature. The profile is scaled along two axes: overall strength, and skew between offence and health. For
 * each skew, the search finds the blocks on either side of the target. The first that is near enough wins. If none is,
 * they are raced.
 */

import type { NeutralProfile } from '../../engine/system/converter.js';
import type { Matchup } from '../../scenario/scenario.js';
import type { RawValue } from '../../schema/fields.js';
import { type CrowdBudget, runsWithin } from '../../search/crowd-budget.js';
import { ExponentialSearch } from '../../search/exponential-search.js';
import { race } from '../../search/race.js';
import { Sample, SampleCache } from '../../search/sample.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import type { Estimate } from '../../stats/intervals.js';
import { sumOf } from '../../stats/lists.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { sideRatio } from '../metrics/ratios.js';

/** The metrics that a conversion matches. `foesHpLost` separates creatures that both wipe out the party. */
type FightMetrics = Record<'winRate' | 'riskRate' | 'hpLostShare' | 'foesHpLost', Estimate>;

/** The weight of each metric in the distance. It is positive if a higher value is better for the party. */
const WEIGHTS = { winRate: 0.8, riskRate: -0.8, hpLostShare: -0.5, foesHpLost: 0.3 };
const METRIC_KEYS = Object.keys(WEIGHTS) as (keyof FightMetrics)[];

/** Strength multipliers from 1/20 to 20, evenly spaced on a log scale. */
const STRENGTHS = Array.from({ length: 121 }, (_, index) => 20 ** (index / 60 - 1));
/** The skews, in the order tried. Each positive step trades health for offence by `SKEW_FACTOR`. */
const SKEWS = [0, 1, -1, 2, -2];
const SKEW_FACTOR = 1.35;
/** This is added to a candidate's distance, multiplied by the square of its skew. */
const SKEW_PENALTY = 0.01;
/** This keeps a creature near its original strength when the metrics cannot tell stronger from weaker. */
const STRENGTH_PENALTY = 0.005;
const MAX_HIT_CHANCE = 0.95;
/** A candidate within this distance of the target ends the search. */
const ACCEPTABLE_DISTANCE = 0.06;
/** The first look is rough, so it rules a candidate out only beyond this distance. */
const PROMISING_DISTANCE = 0.09;
const FIRST_RUNS = 120;
const MAX_RUNS = 1920;
const BUDGET: CrowdBudget = { fullSize: 10, minRuns: 32, minFraction: 1 / 4 };

export const fightMetricsOf = (tallies: Tallies): FightMetrics => ({
  winRate: ratioInterval(sideRatio(tallies, 0, 'win_rate')),
  riskRate: ratioInterval(sideRatio(tallies, 0, 'risk_rate')),
  hpLostShare: ratioInterval(sideRatio(tallies, 0, 'hp_lost_share')),
  foesHpLost: ratioInterval(sideRatio(tallies, 1, 'hp_lost_share')),
});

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
  /** The block as JSON. */
  key: string;
  skew: number;
  /** The multiplier nearest to 1 among the `STRENGTHS` that give this block. */
  strength: number;
}

/** Returns how far a multiplier is from 1, so that halving and doubling count the same. */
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
    const known = byBlock.get(key);
    if (known === undefined || logDistance(strength) < logDistance(known.strength))
      byBlock.set(key, { block, key, skew, strength });
  }
  return [...byBlock.values()];
}

/** Returns how much better each of `METRIC_KEYS` is for the party than in the original fight, times its weight. */
type MeasureGaps = (candidate: BlockCandidate, runs: number) => Promise<number[]>;

const isTooStrong = (gaps: readonly number[]): boolean =>
  sumOf(gaps, (gap, metric) => gap * Math.abs(WEIGHTS[METRIC_KEYS[metric]])) < 0;

async function isNearEnough(gapsOf: MeasureGaps, candidate: BlockCandidate, maxRuns: number): Promise<boolean> {
  const distanceAfter = async (runs: number): Promise<number> => Math.hypot(...(await gapsOf(candidate, runs)));
  if ((await distanceAfter(FIRST_RUNS)) >= PROMISING_DISTANCE) return false;
  return (await distanceAfter(Math.ceil(maxRuns / 3))) < ACCEPTABLE_DISTANCE;
}

async function raceBlocks(simulator: Simulator, gapsOf: MeasureGaps, finalists: BlockCandidate[], maxRuns: number) {
  const options = { firstRuns: FIRST_RUNS, maxRuns, finalists: 1, indifference: 0.01, roundBudget: 2 * maxRuns };
  const [best] = await race(simulator, finalists, options, async (candidate, runs) => {
    const penalty = SKEW_PENALTY * candidate.skew ** 2 + STRENGTH_PENALTY * logDistance(candidate.strength);
    const value = Math.hypot(...(await gapsOf(candidate, runs))) + penalty;
    // This is two standard errors of a rate near 50%.
    const margin = 1 / Math.sqrt(runs);
    return { score: { value, low: value - margin, high: value + margin } };
  });
  return best.candidate.block;
}

/** `before` is the fight to match. `matchupWith` gives that fight under the new system, with a block for the foe. */
export async function calibrateBlock(
  simulator: Simulator,
  before: Matchup,
  profile: NeutralProfile,
  toBlock: (profile: NeutralProfile) => RawValue,
  matchupWith: (block: RawValue) => Matchup,
): Promise<RawValue> {
  const maxRuns = Math.min(before.runs, runsWithin(BUDGET, before.encounter, MAX_RUNS));
  const newSample = (matchup: Matchup) => new Sample(simulator, matchup, { range: 'searching', counters: false });
  const goal = fightMetricsOf(await newSample(before).growTo(maxRuns));
  const samples = new SampleCache<string>();
  const gapsOf: MeasureGaps = async ({ block, key }, runs) => {
    const sample = samples.getOrCreate(key, () => newSample(matchupWith(block)));
    const measured = fightMetricsOf(await sample.growTo(Math.min(runs, maxRuns)));
    return METRIC_KEYS.map((metric) => (measured[metric].value - goal[metric].value) * WEIGHTS[metric]);
  };

  const finalists = new Map<string, BlockCandidate>();
  let likelyStrength = 1;
  for (const skew of SKEWS) {
    const candidates = candidatesWithSkew(profile, skew, toBlock);
    const search = new ExponentialSearch(0, candidates.length - 1, (index) => gapsOf(candidates[index], FIRST_RUNS));
    const guess = candidates.findLastIndex(({ strength }) => strength <= likelyStrength);
    const neighbours = (await search.findCrossing(isTooStrong, guess)).flatMap((index) => candidates[index] ?? []);
    if (skew === 0) likelyStrength = neighbours[neighbours.length - 1].strength;
    for (const candidate of neighbours.sort((a, b) => logDistance(a.strength) - logDistance(b.strength))) {
      if (finalists.has(candidate.key)) continue;
      if (await isNearEnough(gapsOf, candidate, maxRuns)) return candidate.block;
      finalists.set(candidate.key, candidate);
    }
  }
  return raceBlocks(simulator, gapsOf, [...finalists.values()], maxRuns);
}
