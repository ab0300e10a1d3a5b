import type { Trait } from '../../engine/system/system-reader.js';
import { isFraction } from '../../scenario/metrics.js';
import type { Simulator } from '../../simulate/simulator.js';
import { ratioValue, totalOf } from '../../stats/block-ratios.js';
import { binomialInterval, type Estimate, strictlyContains } from '../../stats/intervals.js';
import { sumOf } from '../../stats/sum-of.js';
import { type Difference, difference, testLinearCombination } from '../metrics/differences.js';
import { estimateOf } from '../metrics/summary.js';
import { averageMetric, averageRatios, type BuildResult, fingerprintOf, type SkillSubject } from './subject.js';

/**
 * Measures the marginal value of each rank of each trait, varying one trait at a time with the rest of the character as
 * written. Every rank is simulated on the same fights, so the differences are paired.
 */

/** A trait with no cap is measured up to this rank, and at least `RANKS_AHEAD` past its written rank. */
const DEFAULT_TOP_RANK = 6;
const RANKS_AHEAD = 3;
/** To matter, a trait's ranks together must move a rate by this much, or a mean by this fraction of itself. */
export const MIN_EFFECT = 0.01;
/** A skill is dominant if its gain per unit of price is significantly more than this many times any other's. */
export const DOMINANCE_FACTOR = 3;

export type TraitVerdict = 'matters' | 'harmful' | 'weak' | 'within noise' | 'never rolled';

interface RankValue {
  rank: number;
  result: Estimate;
  /** The mean rolls per run. Absent for a trait that is not rolled. */
  rolls?: Estimate;
  /** The price of the step up to this rank, and (`worth`) its gain per unit of price. The lowest rank has neither. */
  price?: number;
  worth?: Difference;
}

export interface TraitValue {
  trait: Trait;
  /** Holds only the written rank if the trait is never rolled and changes nothing. */
  byRank: RankValue[];
  /** The gain from the lowest rank to the highest, per unit of price. */
  overall?: Difference;
  /** True if `overall` was measured with the other weapon skills at their minimum. */
  excludesRivalSkills: boolean;
  verdict: TraitVerdict;
  /** True if the gain's interval includes the threshold for `weak`, so more runs could change the verdict. */
  isBorderline: boolean;
  /** True if the trait is rolled at every rank, yet changed no run. */
  isIneffective: boolean;
}

export interface Valuation {
  asWritten: Estimate;
  /** Sorted by overall gain, best first. */
  traits: TraitValue[];
  trees: { name: string; skills: number; mattering: string[]; undecided: number }[];
  /** The dominant skill, if there is one. `runnerUp` is absent if no other skill is ever rolled. */
  dominant?: { name: string; runnerUp?: string };
}

export interface SubjectValuation extends Valuation {
  /** Indexed like the subject's roles. The inherited fields describe the average over all of them. */
  byMatchup: Valuation[];
  timeoutRates: number[];
}

type RankResults = { rank: number; results: readonly BuildResult[] };

/** One trait's results by rank. If it has rivals, `alone` has its lowest and highest ranks `withoutRivalSkills`. */
type TraitResults = { trait: Trait; byRank: RankResults[]; alone: RankResults[] };

/** Lowers the other weapon skills to their minimum, or their weapons would be used and hide this skill's value. */
export const withoutRivalSkills = (traits: readonly Trait[], ranks: readonly number[], skill: Trait): number[] =>
  traits.map((trait, index) => (skill.isArmed && trait.isArmed && trait !== skill ? trait.min : ranks[index]));

/**
 * Returns true if seeing no change in this many runs shows that under 1% of runs change. The trait then counts as weak,
 * even though its interval allows for a large change in those few runs.
 */
export const canRuleOutEffect = (runs: number): boolean => binomialInterval(0, runs).high < MIN_EFFECT;

export const topRank = ({ max, rank }: Trait): number =>
  Number.isFinite(max) ? max : Math.max(DEFAULT_TOP_RANK, rank + RANKS_AHEAD);

export function priceBetween(trait: Trait, from: number, to: number): number {
  let sum = 0;
  for (let rank = from + 1; rank <= to; rank++) sum += trait.price(rank);
  return sum;
}

export const isRolledIn = (results: readonly BuildResult[], { rolledAs }: Trait): boolean =>
  rolledAs !== null && results.some(({ rolls }) => totalOf(rolls[rolledAs].top) > 0);

export async function valueTraits(pool: Simulator, subject: SkillSubject): Promise<SubjectValuation> {
  const { traits } = subject.builds;
  const writtenRanks = traits.map(({ rank }) => rank);
  const simulate = (ranks: readonly number[]) => subject.simulate(pool, (builds) => builds.adjust(ranks), subject.runs);
  const asWritten = await simulate(writtenRanks);

  const traitResults = await pool.map(traits, async (trait, index): Promise<TraitResults> => {
    const simulateRank = async (rank: number) => ({
      rank,
      results: rank === trait.rank ? asWritten : await simulate(writtenRanks.with(index, rank)),
    });
    const top = await simulateRank(topRank(trait));
    const unrivalled = withoutRivalSkills(traits, writtenRanks, trait);
    const ends = unrivalled.some((rank, other) => rank !== writtenRanks[other]) ? [trait.min, top.rank] : [];
    const alone = await pool.map(ends, async (rank) => ({
      rank,
      results: await simulate(unrivalled.with(index, rank)),
    }));
    const isUnrolled =
      trait.rolledAs !== null &&
      !isRolledIn([...asWritten, ...[top, ...alone].flatMap(({ results }) => results)], trait);
    if (isUnrolled && fingerprintOf(top.results) === fingerprintOf(asWritten))
      return { trait, byRank: [await simulateRank(trait.rank)], alone: [] };
    const byRank = [];
    for (let rank = trait.min; rank < top.rank; rank++)
      if (subject.isPlayable(writtenRanks.with(index, rank))) byRank.push(await simulateRank(rank));
    return { trait, byRank: [...byRank, top], alone };
  });

  const valueOver = (pick: (results: readonly BuildResult[]) => readonly BuildResult[]): Valuation => {
    const picked = (all: RankResults[]) => all.map(({ rank, results }) => ({ rank, results: pick(results) }));
    return toValuation(
      subject,
      pick(asWritten),
      traitResults.map(({ trait, byRank, alone }) => ({ trait, byRank: picked(byRank), alone: picked(alone) })),
    );
  };
  return {
    ...valueOver((results) => results),
    byMatchup: subject.roles.map((_, index) => valueOver((results) => [results[index]])),
    timeoutRates: asWritten.map(({ timeoutRate }) => timeoutRate),
  };
}

export const perPrice = (price: number, { value, low, high, beyondNoise }: Difference): Difference => ({
  value: value / price,
  low: low / price,
  high: high / price,
  beyondNoise,
});

function toValuation(
  subject: SkillSubject,
  asWritten: readonly BuildResult[],
  traitResults: readonly TraitResults[],
): Valuation {
  const { direction, metric } = subject;
  // Each trait reports one difference for each step, and one overall.
  const comparisons = sumOf(traitResults, ({ byRank }) => (byRank.length > 1 ? byRank.length : 0));
  const minEffect = MIN_EFFECT * (isFraction(metric.metric) ? 1 : Math.abs(ratioValue(averageMetric(asWritten))));
  const traits = traitResults.map(({ trait, byRank, alone }) => {
    const ratios = byRank.map(({ results }) => averageMetric(results));
    const gain = (from: number, to: number) => difference(ratios[from], ratios[to], comparisons) as Difference;
    const last = byRank.length - 1;
    const price = priceBetween(trait, byRank[0].rank, byRank[last].rank);
    const ends = alone.length > 0 ? alone.map(({ results }) => averageMetric(results)) : [ratios[0], ratios[last]];
    const totalGain = last > 0 ? difference(ends[0], ends[1], comparisons) : undefined;
    const { rolledAs } = trait;
    const isUnrolled = rolledAs !== null && ![...byRank, ...alone].some(({ results }) => isRolledIn(results, trait));
    const isIdentical = [...byRank, ...alone].every(
      ({ results }) => fingerprintOf(results) === fingerprintOf(asWritten),
    );
    const isNegligible = isIdentical && canRuleOutEffect(subject.runs);
    const value: TraitValue = {
      trait,
      byRank: byRank.map(({ rank, results }, index) => ({
        rank,
        result: estimateOf(ratios[index]) as Estimate,
        rolls: rolledAs === null ? undefined : estimateOf(averageRatios(results.map(({ rolls }) => rolls[rolledAs]))),
        ...(index > 0 && { price: trait.price(rank), worth: perPrice(trait.price(rank), gain(index - 1, index)) }),
      })),
      isIneffective: isIdentical && byRank.every(({ results }) => isRolledIn(results, trait)),
      overall: totalGain && perPrice(price, totalGain),
      excludesRivalSkills: alone.length > 0,
      isBorderline:
        totalGain?.beyondNoise === true &&
        [minEffect, -minEffect].some((threshold) => strictlyContains(totalGain, threshold)),
      verdict:
        isUnrolled || totalGain === undefined
          ? 'never rolled'
          : isNegligible
            ? 'weak'
            : verdictOnGain(totalGain, direction, minEffect),
    };
    return { value, ends, price };
  });
  const sortKey = ({ value: { verdict, overall } }: (typeof traits)[number]): number =>
    verdict === 'never rolled' ? -Number.MAX_VALUE : direction * (overall?.value ?? 0);
  traits.sort((a, b) => sortKey(b) - sortKey(a));

  const skills = traits.filter(({ value }) => value.trait.kind === 'skill');
  const [first, ...others] = (skills.length > 0 ? skills : traits).filter(
    ({ value }) => value.verdict !== 'never rolled',
  );
  const dominates = (other: typeof first): boolean => {
    const terms = ({ ends, price }: typeof first, weight: number) => [
      [ends[1], weight / price] as const,
      [ends[0], -weight / price] as const,
    ];
    const lead = testLinearCombination(
      [...terms(first, direction), ...terms(other, -DOMINANCE_FACTOR * direction)],
      comparisons,
    );
    return lead.beyondNoise && lead.value > 0;
  };
  const isDominant = first?.value.verdict === 'matters' && others.every(dominates);
  return {
    asWritten: estimateOf(averageMetric(asWritten)) as Estimate,
    traits: traits.map(({ value }) => value),
    trees: [...new Set(traitResults.flatMap(({ trait }) => trait.tree ?? []))].map((name) => {
      const inTree = skills.map(({ value }) => value).filter(({ trait }) => trait.tree === name);
      const mattering = inTree.filter(({ verdict }) => verdict === 'matters').map(({ trait }) => trait.name);
      return {
        name,
        skills: inTree.length,
        mattering,
        undecided: inTree.filter(({ verdict }) => verdict === 'within noise').length,
      };
    }),
    dominant: isDominant ? { name: first.value.trait.name, runnerUp: others[0]?.value.trait.name } : undefined,
  };
}

/** A gain is `weak` only if it is shown to be small. If the runs are too few to tell, it is `within noise`. */
export function verdictOnGain(
  { value, low, high, beyondNoise }: Difference,
  direction: number,
  minEffect: number,
): TraitVerdict {
  if (beyondNoise && Math.abs(value) >= minEffect) return direction * value > 0 ? 'matters' : 'harmful';
  return beyondNoise || Math.max(-low, high) < minEffect ? 'weak' : 'within noise';
}
