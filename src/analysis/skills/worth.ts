import type { Trait } from '../../engine/system-reader.js';
import { isShare } from '../../scenario/metrics.js';
import type { Simulator } from '../../simulate/simulator.js';
import { ratioValue, total } from '../../stats/blocks.js';
import { chance, type Estimate, holds } from '../../stats/intervals.js';
import { sumOf } from '../../stats/sum-of.js';
import { type Difference, difference, judged } from '../differences.js';
import { estimate } from '../summary.js';
import { averaged, fingerprintOf, metricOf, type Showing, type Subject } from './subject.js';

/** What each rank of each trait is worth, with the rest of the character as written. */

/** A trait with no cap is followed this far, and at least a few ranks past its own. */
const USUAL_TOP = 6;
const RANKS_AHEAD = 3;
/** All of a trait's ranks must move a rate by a point, or a mean by this share of itself, to matter. */
export const LEAST_THAT_MATTERS = 0.01;
/** A skill dwarfs the rest when it is surely worth this many times any other, for its price. */
export const DWARFS = 3;

export type Verdict = 'matters' | 'harmful' | 'weak' | 'within noise' | 'never rolled';

interface Rung {
  rank: number;
  level: Estimate;
  /** In a run; absent for what is not rolled. */
  rolls?: Estimate;
  /** These are of the step up from the rank below, which the lowest rank has not. `worth` is for each unit of price. */
  price?: number;
  worth?: Difference;
}

export interface TraitWorth {
  trait: Trait;
  /** Only the rank as written, if the trait changes nothing. */
  rungs: Rung[];
  /** From the lowest rank to the highest, for each unit of price. */
  overall?: Difference;
  /** Whether that was measured with the ranks in other weapon skills taken away. */
  isWithoutRivals: boolean;
  verdict: Verdict;
  /** Its interval reaches across the line between weak and not, so more runs could change the verdict. */
  isOnTheLine: boolean;
  /** It is rolled at every rank, yet no run went any differently for it. */
  isInert: boolean;
}

export interface Worth {
  asWritten: Estimate;
  /** The most worthwhile first. */
  traits: TraitWorth[];
  trees: { name: string; skills: number; mattering: string[]; undecided: number }[];
  /** A skill that dwarfs the rest; with no `runnerUp`, no other is of any use. */
  giant?: { name: string; runnerUp?: string };
}

export interface Weighing extends Worth {
  /** In the order of the subject's roles; the rest is of their average. */
  byCase: Worth[];
  timeoutRates: number[];
}

type Played = { rank: number; showings: readonly Showing[] };

/** By rank, what one trait gave in each case. `alone` has its lowest and highest rank `withoutRivals`. */
type Ladder = { trait: Trait; rungs: Played[]; alone: Played[] };

/** Ranks in one weapon skill hide the worth of another, whose weapon is then left unused. */
export const withoutRivals = (traits: readonly Trait[], ranks: readonly number[], skill: Trait): number[] =>
  traits.map((each, at) => (skill.isArmed && each.isArmed && each !== skill ? each.min : ranks[at]));

/** What changes under 1 run in 100 is weak, although the interval leaves room for a great change in those. */
export const isEnoughToSeeNothing = (runs: number): boolean => chance(0, runs).high < LEAST_THAT_MATTERS;

export const topRank = ({ max, rank }: Trait): number =>
  Number.isFinite(max) ? max : Math.max(USUAL_TOP, rank + RANKS_AHEAD);

export function priceBetween(trait: Trait, from: number, to: number): number {
  let sum = 0;
  for (let rank = from + 1; rank <= to; rank++) sum += trait.price(rank);
  return sum;
}

export const isRolledIn = (showings: readonly Showing[], { rolledAs }: Trait): boolean =>
  rolledAs !== null && showings.some(({ rolls }) => total(rolls[rolledAs].top) > 0);

export async function weigh(pool: Simulator, subject: Subject): Promise<Weighing> {
  const { traits } = subject.builds;
  const own = traits.map(({ rank }) => rank);
  const play = (ranks: readonly number[]) => subject.play(pool, (builds) => builds.adjust(ranks), subject.runs);
  const asWritten = await play(own);

  const ladders = await pool.map(traits, async (trait, at): Promise<Ladder> => {
    const playAt = async (rank: number) => ({
      rank,
      showings: rank === trait.rank ? asWritten : await play(own.with(at, rank)),
    });
    const top = await playAt(topRank(trait));
    const bare = withoutRivals(traits, own, trait);
    const ends = bare.some((rank, other) => rank !== own[other]) ? [trait.min, top.rank] : [];
    const alone = await pool.map(ends, async (rank) => ({ rank, showings: await play(bare.with(at, rank)) }));
    const isIdle =
      trait.rolledAs !== null &&
      !isRolledIn([...asWritten, ...[top, ...alone].flatMap(({ showings }) => showings)], trait);
    if (isIdle && fingerprintOf(top.showings) === fingerprintOf(asWritten))
      return { trait, rungs: [await playAt(trait.rank)], alone: [] };
    const rungs = [];
    for (let rank = trait.min; rank < top.rank; rank++)
      if (subject.isPlayable(own.with(at, rank))) rungs.push(await playAt(rank));
    return { trait, rungs: [...rungs, top], alone };
  });

  const over = (pick: (showings: readonly Showing[]) => readonly Showing[]): Worth => {
    const picked = (all: Played[]) => all.map(({ rank, showings }) => ({ rank, showings: pick(showings) }));
    return appraise(
      subject,
      pick(asWritten),
      ladders.map(({ trait, rungs, alone }) => ({ trait, rungs: picked(rungs), alone: picked(alone) })),
    );
  };
  return {
    ...over((showings) => showings),
    byCase: subject.roles.map((_, at) => over((showings) => [showings[at]])),
    timeoutRates: asWritten.map(({ timeoutRate }) => timeoutRate),
  };
}

export const per = (price: number, { value, low, high, beyondNoise }: Difference): Difference => ({
  value: value / price,
  low: low / price,
  high: high / price,
  beyondNoise,
});

function appraise(subject: Subject, asWritten: readonly Showing[], ladders: readonly Ladder[]): Worth {
  const { direction, metric } = subject;
  // Each ladder shows a difference for each step, and one for them all.
  const shown = sumOf(ladders, ({ rungs }) => (rungs.length > 1 ? rungs.length : 0));
  const least = LEAST_THAT_MATTERS * (isShare(metric.metric) ? 1 : Math.abs(ratioValue(metricOf(asWritten))));
  const traits = ladders.map(({ trait, rungs, alone }) => {
    const levels = rungs.map(({ showings }) => metricOf(showings));
    const gain = (from: number, to: number) => difference(levels[from], levels[to], shown) as Difference;
    const last = rungs.length - 1;
    const price = priceBetween(trait, rungs[0].rank, rungs[last].rank);
    const ends = alone.length > 0 ? alone.map(({ showings }) => metricOf(showings)) : [levels[0], levels[last]];
    const whole = last > 0 ? difference(ends[0], ends[1], shown) : undefined;
    const { rolledAs } = trait;
    const isIdle = rolledAs !== null && ![...rungs, ...alone].some(({ showings }) => isRolledIn(showings, trait));
    const isIdentical = [...rungs, ...alone].every(
      ({ showings }) => fingerprintOf(showings) === fingerprintOf(asWritten),
    );
    const isNegligible = isIdentical && isEnoughToSeeNothing(subject.runs);
    const worth: TraitWorth = {
      trait,
      rungs: rungs.map(({ rank, showings }, at) => ({
        rank,
        level: estimate(levels[at]) as Estimate,
        rolls: rolledAs === null ? undefined : estimate(averaged(showings.map(({ rolls }) => rolls[rolledAs]))),
        ...(at > 0 && { price: trait.price(rank), worth: per(trait.price(rank), gain(at - 1, at)) }),
      })),
      isInert: isIdentical && rungs.every(({ showings }) => isRolledIn(showings, trait)),
      overall: whole && per(price, whole),
      isWithoutRivals: alone.length > 0,
      isOnTheLine: whole?.beyondNoise === true && [least, -least].some((line) => holds(whole, line)),
      verdict:
        isIdle || whole === undefined ? 'never rolled' : isNegligible ? 'weak' : verdictOn(whole, direction, least),
    };
    return { worth, ends, price };
  });
  const merit = ({ worth: { verdict, overall } }: (typeof traits)[number]): number =>
    verdict === 'never rolled' ? -Number.MAX_VALUE : direction * (overall?.value ?? 0);
  traits.sort((a, b) => merit(b) - merit(a));

  const skills = traits.filter(({ worth }) => worth.trait.kind === 'skill');
  const [first, ...others] = (skills.length > 0 ? skills : traits).filter(
    ({ worth }) => worth.verdict !== 'never rolled',
  );
  const dwarfs = (other: typeof first): boolean => {
    const terms = ({ ends, price }: typeof first, weight: number) => [
      [ends[1], weight / price] as const,
      [ends[0], -weight / price] as const,
    ];
    const lead = judged([...terms(first, direction), ...terms(other, -DWARFS * direction)], shown);
    return lead.beyondNoise && lead.value > 0;
  };
  const isGiant = first?.worth.verdict === 'matters' && others.every(dwarfs);
  return {
    asWritten: estimate(metricOf(asWritten)) as Estimate,
    traits: traits.map(({ worth }) => worth),
    trees: [...new Set(ladders.flatMap(({ trait }) => trait.tree ?? []))].map((name) => {
      const own = skills.map(({ worth }) => worth).filter(({ trait }) => trait.tree === name);
      const mattering = own.filter(({ verdict }) => verdict === 'matters').map(({ trait }) => trait.name);
      return {
        name,
        skills: own.length,
        mattering,
        undecided: own.filter(({ verdict }) => verdict === 'within noise').length,
      };
    }),
    giant: isGiant ? { name: first.worth.trait.name, runnerUp: others[0]?.worth.trait.name } : undefined,
  };
}

/** What too few runs cannot tell from nothing is not called weak. */
export function verdictOn({ value, low, high, beyondNoise }: Difference, direction: number, least: number): Verdict {
  if (beyondNoise && Math.abs(value) >= least) return direction * value > 0 ? 'matters' : 'harmful';
  return beyondNoise || Math.max(-low, high) < least ? 'weak' : 'within noise';
}
