/** Ranks creatures by how many of each the party can face. */

import type { Character } from '../../engine/system/system-reader.js';
import { sidesOf } from '../../scenario/encounter.js';
import type { Matchup } from '../../scenario/scenario.js';
import { maxFoeCount, runsWithin, THOROUGH_BUDGET } from '../../search/crowd-budget.js';
import { ThresholdSearch } from '../../search/threshold-search.js';
import { canonicalText } from '../../simulate/cache/result-cache.js';
import type { Simulator } from '../../simulate/simulator.js';
import { groupBy, sumOf } from '../../stats/lists.js';
import { type Arena, samplerByCount, singleFoeMatchups } from '../arena/arena.js';
import { type PartyAndFoes, readMaxFoes } from '../arena/party-and-foes.js';
import { labelOf } from '../metrics/result.js';
import { dangerWithoutTimeouts, findGradeCounts, type GradeCounts } from './grade-counts.js';
import { chooseRankingMetrics, type MeasuredCount, measureCount, type RankingMetrics } from './measure-count.js';
import type { BoundedFigure, GradeResult, RankedCreatureResult, RankResult } from './result.js';
import { type Threat, threatsOf } from './threat.js';

/** Few game masters run more foes than this. */
const DEFAULT_MAX_FOES = 30;
/** Progress reports assume at first that it takes this many fights to grade a creature for one party. */
const FIGHTS_PER_CREATURE = 3000;
/** A larger count is reported as safer than a smaller one only if their intervals are this far apart. */
const MIN_REVERSAL_GAP = 0.05;

/** What a search found out about one creature, against one party. */
export interface GradedCreature extends GradeCounts {
  /** The largest count that the search was allowed to try. */
  maxCount: number;
  /** Every count that was simulated, in rising order. The first is always 1. */
  fights: MeasuredCount[];
  /** Two counts of which the larger was clearly safer, which breaks the search's assumption that danger only rises. */
  reversal?: [fewer: number, more: number];
}

export interface RankedCreature extends GradedCreature {
  creature: string;
  description: string;
  price: Character['price'];
  /** This is set only if the rulebook's price for a creature is meant to measure its threat. */
  threat?: Threat;
}

export interface Ranking extends RankingMetrics {
  /** The party against one of the most dangerous creature. The report takes its labels and settings from this. */
  matchup: Matchup;
  /** The party against one of each creature. */
  singles: readonly Matchup[];
  /** The limit on the runs of one count. */
  runs: number;
  /** The most dangerous comes first. */
  creatures: readonly RankedCreature[];
  leftOut: string[];
}

export interface RankOptions {
  metric?: string;
  maxFoes?: string | number;
}

/** An arena, with what its ranking needs before any fight. `singles` is indexed like its creatures. */
interface RankingPlan extends RankingMetrics {
  arena: Arena;
  singles: Matchup[];
  graded: Map<string, GradedCreature>;
}

/** One creature in one arena. */
interface Entrant {
  plan: RankingPlan;
  creature: string;
  single: Matchup;
}

/** Returns a key that is equal for foes that play identically. Names matter only if someone picks targets by name. */
function behaviourKey({ plan, single }: Entrant): string {
  const sides = sidesOf(single.encounter);
  const namesMatter = sides.some(({ members }) => members.some(({ tactics }) => tactics.targetFirst.length > 0));
  const foes = sides[1].members.map((member) => (namesMatter ? member : { ...member, name: '', creature: '' }));
  return canonicalText([labelOf(plan.singles[0]), foes]);
}

function findReversal(fights: readonly MeasuredCount[]): GradedCreature['reversal'] {
  for (const { count, danger } of fights) {
    const safer = fights.find((more) => more.count > count && more.danger.high + MIN_REVERSAL_GAP < danger.low);
    if (safer) return [count, safer.count];
  }
  return undefined;
}

function gradeCreature(simulator: Simulator, entrant: Entrant, maxFoes: number, similar?: GradeCounts) {
  const { plan, creature, single } = entrant;
  const { encounter, seed, runs: maxRuns, grades } = single;
  const maxCount = maxFoeCount(encounter, maxFoes);
  const guesses = similar?.crossings;
  const question = { search: 'grades', encounter, seed, maxRuns, grades, metric: plan.metric.name, maxCount, guesses };
  return simulator.remember<GradedCreature>(question, async () => {
    const sampleAt = samplerByCount(simulator, plan.arena, creature, { counters: plan.metric.scope === 'member' });
    let limitsMet = 0;
    const search = new ThresholdSearch(1, maxCount, async (count, runs) => {
      const sample = sampleAt(count);
      const tallies = await sample.growTo(
        Math.min(runs, runsWithin(THOROUGH_BUDGET, sample.tallies.encounter, maxRuns)),
      );
      limitsMet |= tallies.limitsMet;
      return measureCount(plan, count, tallies);
    });
    const counts = await findGradeCounts(search, grades, guesses);
    const fights = [...search.measured.values()].sort((a, b) => a.count - b.count);
    const value = { ...counts, maxCount, fights, reversal: findReversal(fights) };
    return { value, fights: sumOf(fights, ({ runs }) => runs), limitsMet };
  });
}

/** Where the counts are equal, or outside the range that was searched, the fight at that end of the range decides. */
function byDanger(a: GradedCreature, b: GradedCreature): number {
  const decidingFight = ({ deadlyAt, fights }: GradedCreature) => fights[deadlyAt.value === 0 ? 0 : fights.length - 1];
  // Subtracting two infinite counts gives NaN, which counts as a tie.
  return (
    a.deadlyAt.value - b.deadlyAt.value ||
    a.breakEven.value - b.breakEven.value ||
    dangerWithoutTimeouts(decidingFight(b)).value - dangerWithoutTimeouts(decidingFight(a)).value ||
    decidingFight(b).defeats.value - decidingFight(a).defeats.value ||
    decidingFight(b).deathRate.value - decidingFight(a).deathRate.value
  );
}

function toRanking({ arena, singles, graded, ...metrics }: RankingPlan): Ranking {
  const { creatures, leftOut, bestiary, system } = arena;
  const { pc } = sidesOf(singles[0].encounter)[1];
  const ranked = creatures.map((creature): RankedCreature => {
    const { description, price } = bestiary.character(creature, system, pc) as Character;
    return { creature, description, price, ...(graded.get(creature) as GradedCreature) };
  });
  ranked.sort(byDanger);
  const threats = ranked.every(({ price }) => price.measuresThreat) ? threatsOf(ranked) : undefined;
  return {
    ...metrics,
    singles,
    matchup: singles[creatures.indexOf(ranked[0].creature)],
    runs: singles[0].runs,
    creatures: ranked.map((creature, index) => ({ ...creature, threat: threats?.[index] })),
    leftOut,
  };
}

/**
 * Returns a ranking for each arena. A creature's search starts from its counts against the tier before, and never from
 * another creature's, so that editing one creature leaves the fights of all the others in the cache.
 */
export async function rankArenas(simulator: Simulator, arenas: readonly Arena[], options: RankOptions = {}) {
  const maxFoes = readMaxFoes(options.maxFoes ?? DEFAULT_MAX_FOES);
  const plans = arenas.map((arena): RankingPlan => {
    const singles = singleFoeMatchups(arena);
    return { arena, singles, graded: new Map(), ...chooseRankingMetrics(singles[0], options.metric) };
  });
  const entrants = plans.flatMap((plan) =>
    plan.arena.creatures.map((creature, index): Entrant => ({ plan, creature, single: plan.singles[index] })),
  );
  const tiersOfEach = groupBy(entrants, ({ creature, single }) => JSON.stringify([creature, single.system]));
  // Creatures that differ only in name have identical fights, so only the first of them is simulated.
  const lookalikes = groupBy(tiersOfEach, (tiers) => tiers.map(behaviourKey).join());
  simulator.expectFights(FIGHTS_PER_CREATURE * sumOf(lookalikes, ([tiers]) => tiers.length));
  await simulator.mapJob(lookalikes, async (group) => {
    let graded: GradedCreature | undefined;
    for (const [tier, entrant] of group[0].entries()) {
      graded = await gradeCreature(simulator, entrant, maxFoes, graded);
      for (const tiers of group) entrant.plan.graded.set(tiers[tier].creature, graded);
    }
  });
  return plans.map(toRanking);
}

/** Zero and infinity only mean that a value is outside the searched range. */
const measuredOrNull = (value: number | undefined): number | null => (value && Number.isFinite(value) ? value : null);

const boundedFigure = (value: number | undefined, low: number, high: number): BoundedFigure => ({
  value: measuredOrNull(value),
  low: measuredOrNull(low),
  high: measuredOrNull(high),
});

const gradeResult = ({ count, onTheLine, tooFewRuns }: GradeResult): GradeResult => ({ count, onTheLine, tooFewRuns });

function creatureResult(ranked: RankedCreature): RankedCreatureResult {
  const { creature, breakEven, threat, price } = ranked;
  return {
    creature,
    easy: gradeResult(ranked.easy),
    tense: gradeResult(ranked.tense),
    hard: gradeResult(ranked.hard),
    even: gradeResult(ranked.even),
    deadly: gradeResult(ranked.deadly),
    // An interval that lies wholly outside the searched range still has one known bound: that end of the range.
    breakEven: boundedFigure(breakEven.value, Math.min(breakEven.low, ranked.maxCount), Math.max(breakEven.high, 1)),
    stalemate: ranked.stalemate ?? null,
    printed: price.measuresThreat ? price.value : null,
    threat: threat ? boundedFigure(threat.value, threat.low, threat.high) : null,
    outlier: threat?.outlier ?? null,
    fights: ranked.fights.map(
      ({ danger, defeats, timeouts, riskFromTimeouts, runsToShow, evenFigure, ...fight }) => fight,
    ),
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
export async function analyseRank(simulator: Simulator, { arenas }: PartyAndFoes, options: RankOptions) {
  const rankings = await rankArenas(simulator, arenas, options);
  return { result: rankResults(rankings), rankings };
}
