/**
 * Ranks creatures by how many of each the party can face. `findGradeCounts` runs twice for each creature: first with
 * few runs, then in full from that answer. In the full pass, each count is sampled sequentially: its runs double until
 * its interval excludes every grade threshold, or its budget is spent.
 */

import { Outcome } from '../../engine/fight.js';
import type { Character } from '../../engine/system/system-reader.js';
import { sidesOf } from '../../scenario/encounter.js';
import { InputError } from '../../scenario/input-error.js';
import { isFraction, type Metric } from '../../scenario/metrics.js';
import type { Matchup } from '../../scenario/scenario.js';
import { type CrowdBudget, maxFoeCount, QUICK_BUDGET, runsWithin, THOROUGH_BUDGET } from '../../search/crowd-budget.js';
import { roughThenFull, type SearchPass } from '../../search/exponential-search.js';
import type { Sample } from '../../search/sample.js';
import { geometricSchedule, sampleUntil } from '../../search/sequential.js';
import { isStalemate } from '../../search/timeouts.js';
import type { Simulator } from '../../simulate/simulator.js';
import { Sum } from '../../simulate/tally/sum-layout.js';
import type { Tallies } from '../../simulate/tally/tallies.js';
import type { Estimate } from '../../stats/intervals.js';
import { mapSequentially, sumOf } from '../../stats/lists.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { type Arena, samplerByCount, singleFoeMatchups } from '../arena/arena.js';
import { type PartyAndFoes, runsPerMatchup } from '../arena/party-and-foes.js';
import { chooseMetric, metricDirection } from '../metrics/choose-metric.js';
import { cellRatio, metricRatio } from '../metrics/ratios.js';
import { labelOf } from '../metrics/result.js';
import { type Danger, findGradeCounts, type GradeCounts, isClearOfThresholds } from './grade-counts.js';
import type { BoundedFigure, RankedCreatureResult, RankResult } from './result.js';
import { type Threat, threatsOf } from './threat.js';

/** This many fights give each rate to one percentage point, which is enough to choose a number of monsters. */
const DEFAULT_RUNS = 10_000;
/** Progress reports assume that about this many different counts of each creature are simulated in full. */
const COUNTS_PER_CREATURE = 6;

interface RankingEffort {
  maxFoes: number;
  /** A count starts with the runs that `firstLook` allows, and gets up to `lastLook`'s while its grade is uncertain. */
  firstLook: CrowdBudget;
  lastLook: CrowdBudget;
}

const DEFAULT_EFFORT: RankingEffort = { maxFoes: 100, firstLook: QUICK_BUDGET, lastLook: THOROUGH_BUDGET };
/**
 * A book prints counts and no rates, so a fight is sampled only while its grade is uncertain, starting from very few
 * runs. Even a small crowd gets fewer, because being one foe out matters little.
 */
export const BOOK_EFFORT: RankingEffort = {
  // Nobody runs more foes than this at a gaming table.
  maxFoes: 30,
  firstLook: { fullSize: 0, minRuns: 32 },
  lastLook: { fullSize: 8, minRuns: 32, minFraction: 1 / 16 },
};
/** The rough pass uses this fraction of the runs, so that only the counts that matter are simulated in full. */
const ROUGH_FRACTION = 1 / 25;
const MIN_ROUGH_RUNS = 100;
/** Sampling stops early once the danger is this many standard errors from every threshold. */
const STOPPING_Z = 3;
/** A larger count is reported as safer than a smaller one only if their intervals are this far apart. */
const MIN_REVERSAL_GAP = 0.02;

const LOSS_CELLS = [Sum.Outcomes + Outcome.SecondWins, Sum.Outcomes + Outcome.Draw];

/** The fights against one count of a creature. The inherited estimate is of the ranking's metric. */
export interface MeasuredCount extends Estimate {
  count: number;
  runs: number;
  danger: Required<Danger>;
}

export interface RankedCreature extends GradeCounts {
  creature: string;
  description: string;
  price: Character['price'];
  /** The largest count that the search was allowed to try. */
  maxCount: number;
  /** Every count that was simulated in either pass, in rising order. The first is always 1. */
  fights: MeasuredCount[];
  /** The smallest simulated count that was a stalemate, up to the deadly count. */
  stalemate?: number;
  /** Two counts of which the larger was clearly safer, which breaks the search's assumption that danger only rises. */
  reversal?: [fewer: number, more: number];
  /** This is set only if the rulebook's price for a creature is meant to measure its threat. */
  threat?: Threat;
}

export interface Ranking {
  /** The party against one of the most dangerous creature. The report takes its labels and settings from this. */
  matchup: Matchup;
  /** The party against one of each creature. */
  singles: readonly Matchup[];
  metric: Metric;
  /** 1 if a higher value of the metric is better for the party, else -1. */
  direction: number;
  runs: number;
  /** The most dangerous comes first. */
  creatures: RankedCreature[];
  leftOut: string[];
}

function chooseDangerMetric({ encounter }: Matchup, text: string | undefined): Metric {
  const metric = chooseMetric(encounter, text);
  const party = sidesOf(encounter)[0];
  const isParty = metric.scope === 'member' ? party.members.includes(metric.member) : metric.subject === party.name;
  if (isFraction(metric.metric) && (isParty || metric.metric === 'win_rate')) return metric;
  throw new InputError(
    `--metric: ${metric.name} cannot tell an easy fight from a deadly one. ` +
      `Give a rate or share of the party's, such as ${party.name}.death_or_wipe_rate.`,
  );
}

/** Returns a key that is equal for foes that play identically. Names matter only if someone picks targets by name. */
function behaviourKey({ encounter }: Matchup): string {
  const sides = sidesOf(encounter);
  const namesMatter = sides.some(({ members }) => members.some(({ tactics }) => tactics.targetFirst.length > 0));
  const foes = sides[1].members.map((member) => (namesMatter ? member : { ...member, name: '', creature: '' }));
  // JSON would write both infinities as null, so numbers are turned into text.
  return JSON.stringify(foes, (_, value) => (typeof value === 'number' ? String(value) : value));
}

/** What the measurements of all the creatures of one ranking have in common. */
interface RankingPlan extends Pick<Ranking, 'metric' | 'direction' | 'runs'>, RankingEffort {}

/** Samples one count. A rough pass takes one look, and a full pass goes on until the grade is clear. */
async function measureCount(
  { metric, direction, firstLook, lastLook }: RankingPlan,
  sample: Sample,
  { runs, isRough }: SearchPass<GradeCounts>,
): Promise<Omit<MeasuredCount, 'count'>> {
  const { encounter } = sample.tallies;
  const metricOf = (tallies: Tallies) => metricRatio(tallies, chooseMetric(encounter, metric.name));
  // Only the party's win rate has a positive direction. Its danger is not 1 - win rate, as a timeout is no loss.
  const dangerOf = (tallies: Tallies, z?: number) => ({
    ...ratioInterval(direction < 0 ? metricOf(tallies) : cellRatio(tallies, 'rate', LOSS_CELLS), z),
    timeoutRate: tallies.timeoutRate,
  });
  const tallies = await sampleUntil(
    geometricSchedule(runsWithin(firstLook, encounter, runs), runsWithin(lastLook, encounter, runs), 2),
    (total) => sample.growTo(total),
    (played) => isRough || isClearOfThresholds(dangerOf(played, STOPPING_Z)),
  );
  return { runs: tallies.runs, ...ratioInterval(metricOf(tallies)), danger: dangerOf(tallies) };
}

function findReversal(fights: readonly MeasuredCount[]): RankedCreature['reversal'] {
  for (const { count, danger } of fights) {
    const safer = fights.find((more) => more.count > count && more.danger.high + MIN_REVERSAL_GAP < danger.low);
    if (safer) return [count, safer.count];
  }
  return undefined;
}

async function measureCreature(plan: RankingPlan, maxCount: number, sampleAt: (count: number) => Sample) {
  const byCount = new Map<number, MeasuredCount>();
  const roughRuns = Math.max(MIN_ROUGH_RUNS, Math.ceil(plan.runs * ROUGH_FRACTION));
  const gradeCounts = await roughThenFull<GradeCounts>(roughRuns, plan.runs, (pass) => {
    async function dangerAt(count: number) {
      const measured = await measureCount(plan, sampleAt(count), pass);
      byCount.set(count, { count, ...measured });
      return measured.danger;
    }
    return findGradeCounts(maxCount, dangerAt, pass.rough);
  });
  const fights = [...byCount.values()].sort((a, b) => a.count - b.count);
  // The search overshoots by chance, and a stalemate beyond the deadly count has no bearing on any grade.
  const lastGraded = gradeCounts.deadly.count ?? maxCount;
  const stalemate = fights.find(({ count, danger }) => count <= lastGraded && isStalemate(danger.timeoutRate))?.count;
  return { maxCount, fights, reversal: findReversal(fights), stalemate, ...gradeCounts };
}

/** `maxRuns` caps the scenario's runs. */
export async function rankArena(
  simulator: Simulator,
  arena: Arena,
  options: { maxRuns: number; metric?: string; effort?: RankingEffort },
): Promise<Ranking> {
  const { maxRuns, effort = DEFAULT_EFFORT } = options;
  const { creatures, leftOut, bestiary } = arena;
  const singles = singleFoeMatchups(arena);
  const [first] = singles;
  const metric = chooseDangerMetric(first, options.metric);
  const direction = metricDirection(first.encounter, metric, 0);
  const runs = Math.min(first.runs, maxRuns);

  // Creatures that differ only in name have identical fights, so only the first of them is simulated.
  const keys = singles.map(behaviourKey);
  const distinctKeys = [...new Set(keys)];
  const measured = await simulator.map(distinctKeys, (key) => {
    const index = keys.indexOf(key);
    const maxCount = maxFoeCount(singles[index].encounter, effort.maxFoes);
    const sampleAt = samplerByCount(simulator, arena, creatures[index], { counters: metric.scope === 'member' });
    return measureCreature({ metric, direction, runs, ...effort }, maxCount, sampleAt);
  });
  const { pc } = sidesOf(first.encounter)[1];
  const ranked = creatures.map((creature, index): RankedCreature => {
    const { description, price } = bestiary.character(creature, first.system, pc) as Character;
    return { creature, description, price, ...measured[distinctKeys.indexOf(keys[index])] };
  });

  const dangerAlone = ({ fights }: RankedCreature): number => fights[0].danger.value;
  ranked.sort((a, b) => a.breakEven.value - b.breakEven.value || dangerAlone(b) - dangerAlone(a));
  const threats = ranked.every(({ price }) => price.measuresThreat) ? threatsOf(ranked) : undefined;
  return {
    singles,
    matchup: singles[creatures.indexOf(ranked[0].creature)],
    metric,
    direction,
    runs,
    creatures: ranked.map((creature, index) => ({ ...creature, threat: threats?.[index] })),
    leftOut,
  };
}

/** Zero and infinity only mean that a value is outside the searched range. */
const measuredOrNull = (value: number | undefined): number | null => (value && Number.isFinite(value) ? value : null);

const boundedFigure = (value: number | undefined, low: number, high: number): BoundedFigure => ({
  value: measuredOrNull(value),
  low: measuredOrNull(low),
  high: measuredOrNull(high),
});

function creatureResult(ranked: RankedCreature): RankedCreatureResult {
  const { creature, easy, tense, even, deadly, breakEven, threat, price } = ranked;
  return {
    creature,
    easy,
    tense,
    even,
    deadly,
    // An interval that lies wholly outside the searched range still has one known bound: that end of the range.
    breakEven: boundedFigure(breakEven.value, Math.min(breakEven.low, ranked.maxCount), Math.max(breakEven.high, 1)),
    stalemate: ranked.stalemate ?? null,
    printed: price.measuresThreat ? price.value : null,
    threat: threat ? boundedFigure(threat.value, threat.low, threat.high) : null,
    outlier: threat?.outlier ?? null,
    fights: ranked.fights.map(({ danger, ...fight }) => fight),
  };
}

export const rankResults = (rankings: readonly Ranking[]): RankResult[] =>
  rankings.map(({ matchup, metric, runs, creatures, leftOut }) => ({
    ...labelOf(matchup),
    metric: metric.name,
    runs,
    seed: matchup.seed,
    creatures: creatures.map(creatureResult),
    leftOut,
  }));

/** Ranks the creatures in each arena. To rank them for every tier of the party, load `inputs` with `everyTier`. */
export async function analyseRank(simulator: Simulator, inputs: PartyAndFoes, { metric }: { metric?: string }) {
  const { arenas, partyScenario } = inputs;
  const creatureCount = sumOf(arenas, ({ creatures }) => creatures.length);
  simulator.expectFights(creatureCount * COUNTS_PER_CREATURE * runsPerMatchup(inputs, DEFAULT_RUNS));
  const maxRuns = partyScenario.maxRuns(DEFAULT_RUNS);
  const rankings = await mapSequentially(arenas, (arena) => rankArena(simulator, arena, { metric, maxRuns }));
  return { result: rankResults(rankings), rankings };
}
