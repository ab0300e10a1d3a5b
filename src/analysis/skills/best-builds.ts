/** Finds a character's best builds for `--best`: a thorough search, then a fair ranking on fresh fights. */

import type { Trait } from '../../engine/system/system-reader.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Estimate } from '../../stats/intervals.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { budgetTooSmallError, searchBuilds } from './build-search.js';
import { BuildSpace } from './build-space.js';
import { gainBetween } from './gains.js';
import type { BestBuildResult } from './result.js';
import { averageMetric, isRolledIn, type SkillSubject } from './subject.js';
import type { Valuation } from './trait-values.js';
import { type Ranks, topRank } from './traits.js';

/** This many runs are enough to see whether a specialist ever rolls its skill. */
const PROBE_RUNS = 5_000;
const MAX_LISTED = 10;
/** There are more finalists than are listed, because some may turn out to play identically. */
const THOROUGH_SEARCH = {
  minRuns: 64,
  finalists: 16,
  generations: 10,
  localSearch: { eachGeneration: 3, atEnd: MAX_LISTED },
};
/** A generation has one new build for each `runsEach` of the limit on runs, within these bounds. */
const POPULATION = { runsEach: 100, min: 100, max: 800 };

export interface RankedBuild extends Omit<BestBuildResult, 'ranks'> {
  ranks: Ranks;
  /** The build's stats, as text. */
  description: string;
}

export interface BestBuilds {
  allowance: number;
  /** The traits that were searched, each with its index among all traits. */
  searched: { trait: Trait; index: number }[];
  /** The skills that are rolled, but were left out of the search because they change nothing. */
  ineffective: Trait[];
  tried: number;
  triedAll: boolean;
  /** The best comes first. The order and all the results come from fights that the search did not use. */
  builds: RankedBuild[];
  asWritten: Estimate;
  isWrittenLegal: boolean;
}

/** Returns the traits that some build rolls. A skill that this character never rolls may be rolled by a specialist. */
async function rolledTraits(simulator: Simulator, subject: SkillSubject, valuation: Valuation): Promise<Trait[]> {
  const { traits } = subject.rules;
  const unrolled = valuation.traits.filter(({ verdict }) => verdict === 'never rolled').map(({ trait }) => trait);
  const isRollable = await simulator.map(unrolled, async (skill) => {
    const ranks = traits.map((trait) => (trait === skill || trait.name === skill.tree ? topRank(trait) : trait.min));
    if (!subject.isPlayable(ranks)) return false;
    const runs = Math.min(subject.runs, PROBE_RUNS);
    const results = await subject.simulate(simulator, (rules) => rules.create(ranks), runs, { range: 'searching' });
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
  const { rules, runs, direction, writtenRanks } = subject;
  const ineffective = valuation.traits.filter(({ isIneffective }) => isIneffective).map(({ trait }) => trait);
  const rolled = await rolledTraits(simulator, subject.withSensiblePlay(), valuation);
  const isOpen = (trait: Trait) => trait.rolledAs === null || (rolled.includes(trait) && !ineffective.includes(trait));
  const space = new BuildSpace(subject, allowance, isOpen);
  const population = Math.min(POPULATION.max, Math.max(POPULATION.min, subject.maxRuns / POPULATION.runsEach));
  const found = await searchBuilds(simulator, space, { ...THOROUGH_SEARCH, population, runs });
  const best = found.best.slice(0, MAX_LISTED);
  if (best.length === 0) throw budgetTooSmallError(space);

  // Fresh fights remove the search's selection bias. They are the fights that `valuation` used, so the character as
  // written has the same result throughout the report.
  const written = averageMetric(await subject.simulate(simulator, (rules) => rules.adjust(writtenRanks), runs));
  const confirmed = await simulator.map(best, async (ranks) => {
    const ratio = await subject.confirm(simulator, ranks, runs);
    return { ranks, ratio, result: ratioInterval(ratio) };
  });
  confirmed.sort((a, b) => direction * (b.result.value - a.result.value));
  // Any build might have come first, so the test corrects for every pair among these and the written build.
  const pairs = (best.length * (best.length + 1)) / 2;
  return {
    allowance,
    searched: space.openTraits.map((index) => ({ trait: rules.traits[index], index })),
    ineffective,
    tried: found.tried,
    triedAll: found.triedAll,
    builds: confirmed.map(({ ranks, ratio, result }, position) => ({
      ranks,
      cost: space.costOf(ranks),
      description: rules.create(ranks).description,
      result,
      againstBest: position === 0 ? undefined : gainBetween(confirmed[0].ratio, ratio, pairs),
      againstWritten: gainBetween(written, ratio, pairs),
    })),
    asWritten: ratioInterval(written),
    isWrittenLegal: rules.isLegal(writtenRanks, allowance),
  };
}
