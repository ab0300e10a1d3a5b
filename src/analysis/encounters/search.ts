import { median, sum } from 'simple-statistics';
import type { Candidate } from './line-ups.js';

/** Which line-up of one kind to play next. Distances are in the logarithm of pressure. */

export interface Screened {
  candidate: Candidate;
  /** As measured. */
  pressure: number;
  isStalemate: boolean;
}

const MOST_SCREENED = 14;
const MOST_CONFIRMED = 3;
/** So near to the aim, a line-up is confirmed without looking further. */
const NEAR = 0.06;
/** So far from it, one is not worth playing, even roughly. */
const HOPELESS = 0.6;
/** What counts against a line-up: a guess that has not been tried, each creature that another proposal has, each foe. */
const UNTRIED = 0.1;
const REPEATED = 0.1;
const PER_FOE = 0.004;

const errorOf = ({ candidate, pressure }: Screened): number => pressure / candidate.pressure;

const leastBy = <T>(items: readonly T[], cost: (item: T) => number): T | undefined =>
  items.reduce<T | undefined>((best, item) => (best === undefined || cost(item) < cost(best) ? item : best), undefined);

/** How wrong a guess is likely to be, by those about the same creatures that lie next to it on either side. */
function likelyError({ pressure: guess }: Candidate, sameCast: readonly Screened[]): number {
  const distance = ({ candidate }: Screened): number => Math.abs(Math.log(candidate.pressure / guess)) + Number.EPSILON;
  const neighbours = [true, false].flatMap(
    (isBelow) =>
      leastBy(
        sameCast.filter(({ candidate }) => candidate.pressure < guess === isBelow),
        distance,
      ) ?? [],
  );
  const weighted = sum(neighbours.map((each) => errorOf(each) / distance(each)));
  return weighted / sum(neighbours.map((each) => 1 / distance(each)));
}

export class KindSearch {
  private readonly screened: Screened[] = [];
  private readonly confirmed = new Set<Screened>();
  /** By how much the real fight differs from the rough one, as it does when experts have practised it. */
  private shift = 1;

  constructor(
    private candidates: readonly Candidate[],
    private readonly aim: number,
    /** Whether so much pressure makes a fight of the grade. */
    private readonly fits: (pressure: number) => boolean,
  ) {}

  /** How far a line-up that had this pressure in rough fights is likely to be from the aim. */
  miss(pressure: number): number {
    return Math.abs(Math.log((pressure * this.shift) / this.aim));
  }

  /** Of those that were played only roughly. */
  get nearest(): Screened | undefined {
    const open = this.screened.filter((each) => !each.isStalemate && !this.confirmed.has(each));
    return leastBy(open, ({ pressure }) => this.miss(pressure));
  }

  /** Nothing, once it has given up. `taken` are the creatures of other proposals. */
  next(taken: ReadonlySet<string>): { screen: Candidate } | { confirm: Screened } | undefined {
    if (this.confirmed.size >= MOST_CONFIRMED) return undefined;
    const { nearest } = this;
    if (nearest && this.miss(nearest.pressure) <= NEAR) return { confirm: nearest };
    const screen =
      this.screened.length < MOST_SCREENED * (1 + this.confirmed.size) ? this.mostPromising(taken) : undefined;
    if (screen) return { screen };
    const fitting = this.screened.filter(
      (each) => !each.isStalemate && !this.confirmed.has(each) && this.fits(each.pressure * this.shift),
    );
    const confirm = leastBy(fitting, ({ pressure }) => this.miss(pressure));
    return confirm && { confirm };
  }

  learn(result: Screened): void {
    this.screened.push(result);
    const { candidate, isStalemate } = result;
    this.candidates = this.candidates.filter(
      (each) => each !== candidate && !(isStalemate && each.cast === candidate.cast),
    );
  }

  /** Tells it of a confirmation that failed, and of its pressure if it was played otherwise than in rough. */
  reject(rough: Screened, pressure = rough.pressure): void {
    this.confirmed.add(rough);
    this.shift = pressure / rough.pressure;
  }

  /** A guess about creatures that have not been tried together is taken to be as wrong as is usual for this kind. */
  private mostPromising(taken: ReadonlySet<string>): Candidate | undefined {
    const decided = this.screened.filter(({ isStalemate }) => !isStalemate);
    const tried = new Map(
      decided.map(({ candidate: { cast } }) => [cast, decided.filter(({ candidate }) => candidate.cast === cast)]),
    );
    const usual = median([1, ...decided.map(errorOf)]);
    const likely = (each: Candidate): number => {
      const sameCast = tried.get(each.cast);
      return each.pressure * (sameCast ? likelyError(each, sameCast) : usual);
    };
    const hopeful = this.candidates.filter((each) => tried.size === 0 || this.miss(likely(each)) < HOPELESS);
    return leastBy(
      hopeful,
      (each) =>
        this.miss(likely(each)) +
        (tried.has(each.cast) ? 0 : UNTRIED) +
        REPEATED * each.lineUp.filter(([creature]) => taken.has(creature)).length +
        PER_FOE * each.foes,
    );
  }
}
