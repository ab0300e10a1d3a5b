import type { Trait } from '../../engine/system/system-reader.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Estimate } from '../../stats/intervals.js';
import { difference } from '../metrics/differences.js';
import type { Difference } from '../metrics/result.js';
import { estimateOf } from '../metrics/summary.js';
import { budgetTooSmallError, searchBuilds } from './build-search.js';
import { BuildSpace, type Ranks } from './build-space.js';
import { averageMetric, type SkillSubject } from './subject.js';
import { isRolledIn, topRank, type Valuation } from './trait-values.js';

/** This many runs are enough to see whether a specialist ever rolls its skill. */
const PROBE_RUNS = 5_000;
const MAX_LISTED = 10;
/** There are more finalists than are listed, because some may turn out to play identically. */
const THOROUGH_SEARCH = { minRuns: 64, finalists: 16, generations: 10, localSearchCounts: [3, MAX_LISTED] } as const;

export interface RankedBuild {
  ranks: Ranks;
  cost: number;
  /** The build's stats, as text. */
  description: string;
  result: Estimate;
  /** Absent for the best build itself. */
  againstBest?: Difference;
  againstWritten: Difference;
}

export interface BestBuilds {
  allowance: number;
  /** The traits that were searched, each with its index among all traits. */
  searched: { trait: Trait; index: number }[];
  /** The skills that are rolled, but were left out of the search because they change nothing. */
  ineffective: Trait[];
  tried: number;
  triedAll: boolean;
  /** Sorted best first. The order and all the results come from fights that the search did not use. */
  builds: RankedBuild[];
  asWritten: Estimate;
  isWrittenLegal: boolean;
}

/** Returns the traits that some build rolls. A skill that this character never rolls may be rolled by a specialist. */
async function rolledTraits(simulator: Simulator, subject: SkillSubject, valuation: Valuation): Promise<Trait[]> {
  const { traits } = subject.builds;
  const unrolled = valuation.traits.filter(({ verdict }) => verdict === 'never rolled').map(({ trait }) => trait);
  const isRollable = await simulator.map(unrolled, async (skill) => {
    const ranks = traits.map((trait) => (trait === skill || trait.name === skill.tree ? topRank(trait) : trait.min));
    if (!subject.isPlayable(ranks)) return false;
    const runs = Math.min(subject.runs, PROBE_RUNS);
    const results = await subject.simulate(simulator, (builds) => builds.create(ranks), runs, { range: 'searching' });
    return isRolledIn(results, skill);
  });
  return traits.filter(
    (trait) => trait.rolledAs !== null && (!unrolled.includes(trait) || isRollable[unrolled.indexOf(trait)]),
  );
}

export async function findBestBuilds(
  simulator: Simulator,
  subject: SkillSubject,
  valuation: Valuation,
  allowance: number,
): Promise<BestBuilds> {
  const { builds, runs, direction, writtenRanks } = subject;
  const { traits } = builds;
  const ineffective = valuation.traits.filter(({ isIneffective }) => isIneffective).map(({ trait }) => trait);
  const rolled = await rolledTraits(simulator, subject.withSensiblePlay(), valuation);
  const isOpen = (trait: Trait) => trait.rolledAs === null || (rolled.includes(trait) && !ineffective.includes(trait));
  const space = new BuildSpace(subject, allowance, isOpen);
  const population = Math.min(800, Math.max(100, runs / 100));
  const found = await searchBuilds(simulator, space, { ...THOROUGH_SEARCH, population, runs });
  const best = found.best.slice(0, MAX_LISTED);
  if (best.length === 0) throw budgetTooSmallError(subject, allowance);

  // Fresh fights remove the search's selection bias. They are the fights that `valuation` used, so the character as
  // written has the same result throughout the report.
  const written = averageMetric(await subject.simulate(simulator, (builder) => builder.adjust(writtenRanks), runs));
  const confirmed = await simulator.map(best, async (ranks) => {
    const ratio = averageMetric(await subject.simulate(simulator, (builder) => builder.create(ranks), runs));
    return { ranks, ratio, result: estimateOf(ratio) as Estimate };
  });
  confirmed.sort((a, b) => direction * (b.result.value - a.result.value));
  // Any build might have come first, so the significance test corrects for every pair.
  const pairs = (best.length * (best.length + 1)) / 2;
  return {
    allowance,
    searched: space.openTraits.map((index) => ({ trait: traits[index], index })),
    ineffective,
    tried: found.tried,
    triedAll: found.triedAll,
    builds: confirmed.map(({ ranks, ratio, result }, position) => ({
      ranks,
      cost: space.costOf(ranks),
      description: builds.create(ranks).description,
      result,
      againstBest: position === 0 ? undefined : difference(confirmed[0].ratio, ratio, pairs),
      againstWritten: difference(written, ratio, pairs) as Difference,
    })),
    asWritten: estimateOf(written) as Estimate,
    isWrittenLegal: builds.isLegal(writtenRanks, allowance),
  };
}
