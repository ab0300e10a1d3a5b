/**
 * Measures the marginal value of each rank of each trait, varying one trait at a time with the rest of the character as
 * written. Every rank is simulated on the same fights, so the differences are paired.
 */

import type { Trait } from '../../engine/system/system-reader.js';
import type { Simulator } from '../../simulate/simulator.js';
import { type Ratio, ratioValue, totalOf, type WeightedRatio } from '../../stats/block-ratios.js';
import { binomialInterval, type Estimate, strictlyContains } from '../../stats/intervals.js';
import { sumOf } from '../../stats/lists.js';
import { difference, testLinearCombination } from '../metrics/differences.js';
import type { Difference } from '../metrics/result.js';
import { estimateOf } from '../metrics/summary.js';
import { averageMetric, averageRatios, type BuildResult, fingerprintOf, type SkillSubject } from './subject.js';

/** A trait with no cap is measured up to this rank, and at least `RANKS_AHEAD` past its written rank. */
const DEFAULT_TOP_RANK = 6;
const RANKS_AHEAD = 3;
/** To matter, a trait's ranks together must move a rate by this much, or a mean by this fraction of itself. */
const MIN_EFFECT = 0.01;
/** A skill is dominant if its gain per unit of price is significantly more than this many times any other's. */
export const DOMINANCE_FACTOR = 3;

export type TraitVerdict = 'matters' | 'harmful' | 'weak' | 'within noise' | 'never rolled';

/** `--json` prints this as it is. */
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
  /** `--json` prints these as they are. */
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

/** Returns the smallest gain in this metric that matters. */
export const minGainFor = (ratio: Ratio): number =>
  MIN_EFFECT * (ratio.kind === 'mean' ? Math.abs(ratioValue(ratio)) : 1);

export const topRank = ({ max, rank }: Trait): number =>
  Number.isFinite(max) ? max : Math.max(DEFAULT_TOP_RANK, rank + RANKS_AHEAD);

export function priceBetween(trait: Trait, from: number, to: number): number {
  let sum = 0;
  for (let rank = from + 1; rank <= to; rank++) sum += trait.price(rank);
  return sum;
}

export const isRolledIn = (results: readonly BuildResult[], { rolledAs }: Trait): boolean =>
  rolledAs !== null && results.some(({ rolls }) => totalOf(rolls[rolledAs].numerator) > 0);

export async function valueTraits(simulator: Simulator, subject: SkillSubject): Promise<SubjectValuation> {
  const { traits } = subject.builds;
  const { writtenRanks } = subject;
  const simulate = (ranks: readonly number[]) =>
    subject.simulate(simulator, (builds) => builds.adjust(ranks), subject.runs);
  const asWritten = await simulate(writtenRanks);

  const traitResults = await simulator.map(traits, async (trait, index): Promise<TraitResults> => {
    const simulateRank = async (rank: number) => ({
      rank,
      results: rank === trait.rank ? asWritten : await simulate(writtenRanks.with(index, rank)),
    });
    const top = await simulateRank(topRank(trait));
    const unrivalled = withoutRivalSkills(traits, writtenRanks, trait);
    const ends = unrivalled.some((rank, other) => rank !== writtenRanks[other]) ? [trait.min, top.rank] : [];
    const alone = await simulator.map(ends, async (rank) => ({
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

/** A trait's value, with the results at its lowest and highest ranks, and the price of going from one to the other. */
interface MeasuredTrait {
  value: TraitValue;
  ends: Ratio[];
  price: number;
}

function rankValuesOf({ trait, byRank }: TraitResults, comparisons: number): RankValue[] {
  const { rolledAs } = trait;
  const ratios = byRank.map(({ results }) => averageMetric(results));
  return byRank.map(({ rank, results }, index) => {
    const result = estimateOf(ratios[index]) as Estimate;
    const rolls = rolledAs === null ? undefined : estimateOf(averageRatios(results.map((one) => one.rolls[rolledAs])));
    if (index === 0) return { rank, rolls, result };
    const gain = difference(ratios[index - 1], ratios[index], comparisons) as Difference;
    return { rank, rolls, price: trait.price(rank), worth: perPrice(trait.price(rank), gain), result };
  });
}

function measureTrait(
  subject: SkillSubject,
  asWritten: readonly BuildResult[],
  traitResults: TraitResults,
  comparisons: number,
): MeasuredTrait {
  const { trait, byRank, alone } = traitResults;
  const [lowest, highest] = [byRank[0], byRank[byRank.length - 1]];
  const price = priceBetween(trait, lowest.rank, highest.rank);
  const ends = (alone.length > 0 ? alone : [lowest, highest]).map(({ results }) => averageMetric(results));
  const gain = byRank.length > 1 ? difference(ends[0], ends[1], comparisons) : undefined;
  const minGain = minGainFor(averageMetric(asWritten));
  const allResults = [...byRank, ...alone].map(({ results }) => results);
  const isIdentical = allResults.every((results) => fingerprintOf(results) === fingerprintOf(asWritten));
  const verdictOf = (): TraitVerdict => {
    if (gain === undefined || (trait.rolledAs !== null && !isRolledIn(allResults.flat(), trait))) return 'never rolled';
    return isIdentical && canRuleOutEffect(subject.runs) ? 'weak' : verdictOnGain(gain, subject.direction, minGain);
  };
  const value: TraitValue = {
    trait,
    byRank: rankValuesOf(traitResults, comparisons),
    isIneffective: isIdentical && byRank.every(({ results }) => isRolledIn(results, trait)),
    overall: gain && perPrice(price, gain),
    excludesRivalSkills: alone.length > 0,
    isBorderline: gain?.beyondNoise === true && (strictlyContains(gain, minGain) || strictlyContains(gain, -minGain)),
    verdict: verdictOf(),
  };
  return { value, ends, price };
}

/** `traits` must be sorted best first. If the system has no skills, its stats are compared instead. */
function findDominant(traits: readonly MeasuredTrait[], direction: number, comparisons: number): Valuation['dominant'] {
  const skills = traits.filter(({ value }) => value.trait.kind === 'skill');
  const [first, ...others] = (skills.length > 0 ? skills : traits).filter(
    ({ value }) => value.verdict !== 'never rolled',
  );
  const gainPerPrice = ({ ends, price }: MeasuredTrait, weight: number): WeightedRatio[] => [
    [ends[1], weight / price],
    [ends[0], -weight / price],
  ];
  const isDominated = (other: MeasuredTrait): boolean => {
    const terms = [...gainPerPrice(first, direction), ...gainPerPrice(other, -DOMINANCE_FACTOR * direction)];
    const lead = testLinearCombination(terms, comparisons);
    return lead.beyondNoise && lead.value > 0;
  };
  if (first?.value.verdict !== 'matters' || !others.every(isDominated)) return undefined;
  return { name: first.value.trait.name, runnerUp: others[0]?.value.trait.name };
}

function summariseTree(name: string, values: readonly TraitValue[]): Valuation['trees'][number] {
  const skills = values.filter(({ trait }) => trait.kind === 'skill' && trait.tree === name);
  const mattering = skills.filter(({ verdict }) => verdict === 'matters').map(({ trait }) => trait.name);
  const undecided = skills.filter(({ verdict }) => verdict === 'within noise').length;
  return { name, skills: skills.length, mattering, undecided };
}

function toValuation(subject: SkillSubject, asWritten: readonly BuildResult[], traitResults: TraitResults[]) {
  // Each trait reports one difference for each step, and one overall.
  const comparisons = sumOf(traitResults, ({ byRank }) => (byRank.length > 1 ? byRank.length : 0));
  const sortKey = ({ value: { verdict, overall } }: MeasuredTrait): number =>
    verdict === 'never rolled' ? -Number.MAX_VALUE : subject.direction * (overall?.value ?? 0);
  const measured = traitResults
    .map((results) => measureTrait(subject, asWritten, results, comparisons))
    .sort((a, b) => sortKey(b) - sortKey(a));
  const traits = measured.map(({ value }) => value);
  const treeNames = new Set(traitResults.flatMap(({ trait }) => trait.tree ?? []));
  return {
    asWritten: estimateOf(averageMetric(asWritten)) as Estimate,
    traits,
    trees: [...treeNames].map((name) => summariseTree(name, traits)),
    dominant: findDominant(measured, subject.direction, comparisons),
  };
}

/** A gain is `weak` only if it is shown to be small. If the runs are too few to tell, it is `within noise`. */
export function verdictOnGain(gain: Difference, direction: number, minEffect: number): TraitVerdict {
  const { value, low, high, beyondNoise } = gain;
  if (beyondNoise && Math.abs(value) >= minEffect) return direction * value > 0 ? 'matters' : 'harmful';
  return beyondNoise || Math.max(-low, high) < minEffect ? 'weak' : 'within noise';
}
