/**
 * Measures the marginal value of each rank of each trait, varying one trait at a time with the rest of the character as
 * written. Every rank is simulated on the same fights, so the differences are paired.
 */

import type { Trait } from '../../engine/system/system-reader.js';
import { geometricSchedule, isSettled } from '../../search/sequential.js';
import type { Simulator } from '../../simulate/simulator.js';
import type { Ratio, WeightedRatio } from '../../stats/block-ratios.js';
import { type Estimate, strictlyContains } from '../../stats/intervals.js';
import { minOfNonEmpty, sumOf } from '../../stats/lists.js';
import { ratioInterval } from '../../stats/ratio-intervals.js';
import { testLinearCombination } from '../metrics/differences.js';
import type { Difference } from '../metrics/result.js';
import { estimateOf } from '../metrics/summary.js';
import { averageRatios, canRuleOutEffect, gainBetween, minGainFor, scaledDown, verdictOnGain } from './gains.js';
import type { RankValue, TraitVerdict, TreeSummary } from './result.js';
import { averageMetric, type BuildMeasurement, fingerprintOf, isRolledIn, type SkillSubject } from './subject.js';
import { type RankResults, type TraitResults, TraitSampler } from './trait-sampler.js';
import { judgedTraits, priceBetween } from './traits.js';

/** A skill is dominant if its gain per unit of price is significantly more than this many times any other's. */
export const DOMINANCE_FACTOR = 3;
const FIRST_RUNS = 6250;
const GROWTH = 4;
/** The margin of indifference, as a fraction of the smallest gain that matters. */
const MARGIN = 1 / 2;

export interface TraitValue {
  trait: Trait;
  runs: number;
  /** This holds only the written rank if the trait is never rolled and changes nothing. */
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
  /** The largest overall gain comes first. */
  traits: TraitValue[];
  trees: TreeSummary[];
  /** The dominant skill, if there is one. `runnerUp` is absent if no other skill is ever rolled. */
  dominant?: { name: string; runnerUp?: string };
}

export interface SubjectValuation extends Valuation {
  /** The runs of the character as written, which are the most that any trait had. */
  runs: number;
  /** These are indexed like the subject's roles. The inherited fields describe the average over all of them. */
  byMatchup: Valuation[];
  timeoutRates: number[];
}

/** Plays each trait until its verdict is settled. Those that are still open all get more runs together. */
export async function valueTraits(simulator: Simulator, subject: SkillSubject): Promise<SubjectValuation> {
  const { traits } = subject.rules;
  const sampler = new TraitSampler(simulator, subject);
  const looks = [...geometricSchedule(FIRST_RUNS, subject.maxRuns, GROWTH)];
  const results: TraitResults[] = [];
  let open = [...traits.keys()];
  for (const runs of looks) {
    const latest = await sampler.sample(open, runs);
    for (const [place, index] of open.entries()) results[index] = latest[place];
    const comparisons = comparisonsIn(results, looks.length);
    open = open.filter((index) => !measureTrait(subject, results[index], comparisons).isSettled);
    if (open.length === 0) break;
  }

  const longest = minOfNonEmpty(results, ({ runs }) => -runs);
  /** Values the traits on the results of some of the matchups. */
  const valueOver = (pick: (results: readonly BuildMeasurement[]) => readonly BuildMeasurement[]): Valuation => {
    const picked = (all: RankResults[]) => all.map(({ rank, results }) => ({ rank, results: pick(results) }));
    const narrowed = results.map((each) => ({
      ...each,
      asWritten: pick(each.asWritten),
      byRank: picked(each.byRank),
      alone: picked(each.alone),
    }));
    return toValuation(subject, pick(longest.asWritten), narrowed, comparisonsIn(results, looks.length));
  };
  return {
    ...valueOver((results) => results),
    runs: longest.runs,
    byMatchup: subject.roles.map((_, index) => valueOver((results) => [results[index]])),
    timeoutRates: longest.asWritten.map(({ timeoutRate }) => timeoutRate),
  };
}

/** Each trait reports one difference for each step, and one overall. Every look is another chance of a false positive. */
const comparisonsIn = (results: readonly TraitResults[], looks: number): number =>
  looks * sumOf(results, ({ byRank }) => (byRank.length > 1 ? byRank.length : 0));

/** A trait's value, with the results at its lowest and highest ranks, and the price of going from one to the other. */
interface MeasuredTrait {
  value: TraitValue;
  ends: Ratio[];
  price: number;
  /** True if more runs could change the verdict only within the margin of indifference. */
  isSettled: boolean;
}

function rankValuesOf({ trait, byRank }: TraitResults, comparisons: number): RankValue[] {
  const { rolledAs } = trait;
  const ratios = byRank.map(({ results }) => averageMetric(results));
  return byRank.map(({ rank, results }, index) => {
    const result = ratioInterval(ratios[index]);
    const rolls = rolledAs === null ? undefined : estimateOf(averageRatios(results.map((one) => one.rolls[rolledAs])));
    if (index === 0) return { rank, rolls, result };
    const gain = gainBetween(ratios[index - 1], ratios[index], comparisons);
    return { rank, rolls, price: trait.price(rank), worth: scaledDown(gain, trait.price(rank)), result };
  });
}

function measureTrait(subject: SkillSubject, traitResults: TraitResults, comparisons: number): MeasuredTrait {
  const { trait, runs, asWritten, byRank, alone } = traitResults;
  const [lowest, highest] = [byRank[0], byRank[byRank.length - 1]];
  const price = priceBetween(trait, lowest.rank, highest.rank);
  const ends = (alone.length > 0 ? alone : [lowest, highest]).map(({ results }) => averageMetric(results));
  const gain = byRank.length > 1 ? gainBetween(ends[0], ends[1], comparisons) : undefined;
  const minGain = minGainFor(averageMetric(asWritten));
  const allResults = [...byRank, ...alone].map(({ results }) => results);
  const isIdentical = allResults.every((results) => fingerprintOf(results) === fingerprintOf(asWritten));
  const verdictOf = (): TraitVerdict => {
    if (gain === undefined || (trait.rolledAs !== null && !isRolledIn(allResults.flat(), trait))) return 'never rolled';
    return isIdentical && canRuleOutEffect(runs) ? 'weak' : verdictOnGain(gain, subject.direction, minGain);
  };
  const value: TraitValue = {
    trait,
    runs,
    byRank: rankValuesOf(traitResults, comparisons),
    isIneffective: isIdentical && byRank.every(({ results }) => isRolledIn(results, trait)),
    overall: gain && scaledDown(gain, price),
    excludesRivalSkills: alone.length > 0,
    isBorderline: gain?.beyondNoise === true && (strictlyContains(gain, minGain) || strictlyContains(gain, -minGain)),
    verdict: verdictOf(),
  };
  const isClear = !gain || isIdentical || [minGain, -minGain].every((edge) => isSettled(gain, edge, MARGIN * minGain));
  return { value, ends, price, isSettled: isClear && value.verdict !== 'within noise' };
}

/** `traits` must be sorted best first. */
function findDominant(
  traits: readonly MeasuredTrait[],
  subject: SkillSubject,
  comparisons: number,
): Valuation['dominant'] {
  const { direction, rules } = subject;
  const judged = judgedTraits(rules.traits);
  const [first, ...others] = traits.filter(
    ({ value }) => judged.includes(value.trait) && value.verdict !== 'never rolled',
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

function summariseTree(name: string, values: readonly TraitValue[]): TreeSummary {
  const skills = values.filter(({ trait }) => trait.kind === 'skill' && trait.tree === name);
  const mattering = skills.filter(({ verdict }) => verdict === 'matters').map(({ trait }) => trait.name);
  const undecided = skills.filter(({ verdict }) => verdict === 'within noise').length;
  return { name, skills: skills.length, mattering, undecided };
}

function toValuation(
  subject: SkillSubject,
  asWritten: readonly BuildMeasurement[],
  traitResults: TraitResults[],
  comparisons: number,
) {
  const sortKey = ({ value: { verdict, overall } }: MeasuredTrait): number =>
    verdict === 'never rolled' ? -Number.MAX_VALUE : subject.direction * (overall?.value ?? 0);
  const measured = traitResults
    .map((results) => measureTrait(subject, results, comparisons))
    .sort((a, b) => sortKey(b) - sortKey(a));
  const traits = measured.map(({ value }) => value);
  const treeNames = new Set(traitResults.flatMap(({ trait }) => trait.tree ?? []));
  return {
    asWritten: ratioInterval(averageMetric(asWritten)),
    traits,
    trees: [...treeNames].map((name) => summariseTree(name, traits)),
    dominant: findDominant(measured, subject, comparisons),
  };
}
