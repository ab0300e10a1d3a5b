import { median, sum } from 'simple-statistics';
import type { LineUpCandidate } from './line-ups.js';

/**
 * A greedy, surrogate-guided search among the line-ups of one kind. It screens the candidate whose predicted pressure
 * is nearest to the target, and corrects later predictions by what it measures. Distances are in log pressure.
 */

export interface ScreenedLineUp {
  candidate: LineUpCandidate;
  /** The measured pressure. `candidate.pressure` is the predicted one. */
  pressure: number;
  isStalemate: boolean;
}

const MAX_SCREENED = 14;
const MAX_CONFIRMATIONS = 3;
/** A line-up this near to the target is confirmed without screening any others. */
const CONFIRM_DISTANCE = 0.06;
/** A line-up predicted to be this far from the target is not screened. */
const MAX_DISTANCE = 0.6;
/** Penalties on the distance: for an untried set of creatures, each creature in another proposal, and each foe. */
const UNTRIED_PENALTY = 0.1;
const REPEAT_PENALTY = 0.1;
const FOE_PENALTY = 0.004;

const correctionOf = ({ candidate, pressure }: ScreenedLineUp): number => pressure / candidate.pressure;

const minBy = <T>(items: readonly T[], cost: (item: T) => number): T | undefined =>
  items.reduce<T | undefined>((best, item) => (best === undefined || cost(item) < cost(best) ? item : best), undefined);

/** Interpolates measured / predicted pressure from the nearest screened line-up on each side, by inverse distance. */
function interpolateCorrection(
  { pressure: predicted }: LineUpCandidate,
  sameCreatures: readonly ScreenedLineUp[],
): number {
  const distance = ({ candidate }: ScreenedLineUp): number =>
    Math.abs(Math.log(candidate.pressure / predicted)) + Number.EPSILON;
  const neighbours = [true, false].flatMap(
    (isBelow) =>
      minBy(
        sameCreatures.filter(({ candidate }) => candidate.pressure < predicted === isBelow),
        distance,
      ) ?? [],
  );
  const weighted = sum(neighbours.map((result) => correctionOf(result) / distance(result)));
  return weighted / sum(neighbours.map((result) => 1 / distance(result)));
}

export class LineUpSearch {
  private readonly screened: ScreenedLineUp[] = [];
  private readonly rejected = new Set<ScreenedLineUp>();
  /** The ratio of confirmed to screened pressure. It differs from 1 when experts train for the confirmation. */
  private trainingFactor = 1;

  constructor(
    private candidates: readonly LineUpCandidate[],
    private readonly target: number,
    /** Returns true if this pressure gives a fight of the requested grade. */
    private readonly fits: (pressure: number) => boolean,
  ) {}

  /** Returns the expected distance from the target of a line-up that had this pressure in screening. */
  distance(pressure: number): number {
    return Math.abs(Math.log((pressure * this.trainingFactor) / this.target));
  }

  /** The screened line-up nearest to the target, ignoring stalemates and rejected ones. */
  get nearest(): ScreenedLineUp | undefined {
    const unconfirmed = this.screened.filter((result) => !result.isStalemate && !this.rejected.has(result));
    return minBy(unconfirmed, ({ pressure }) => this.distance(pressure));
  }

  /** Returns the next step, or undefined to give up. `taken` holds the creatures of the other proposals. */
  next(taken: ReadonlySet<string>): { screen: LineUpCandidate } | { confirm: ScreenedLineUp } | undefined {
    if (this.rejected.size >= MAX_CONFIRMATIONS) return undefined;
    const { nearest } = this;
    if (nearest && this.distance(nearest.pressure) <= CONFIRM_DISTANCE) return { confirm: nearest };
    const screen =
      this.screened.length < MAX_SCREENED * (1 + this.rejected.size) ? this.mostPromising(taken) : undefined;
    if (screen) return { screen };
    const fitting = this.screened.filter(
      (result) => !result.isStalemate && !this.rejected.has(result) && this.fits(result.pressure * this.trainingFactor),
    );
    const confirm = minBy(fitting, ({ pressure }) => this.distance(pressure));
    return confirm && { confirm };
  }

  record(result: ScreenedLineUp): void {
    this.screened.push(result);
    const { candidate, isStalemate } = result;
    this.candidates = this.candidates.filter(
      (option) => option !== candidate && !(isStalemate && option.creatureKey === candidate.creatureKey),
    );
  }

  /** Records a failed confirmation. Pass its `pressure` if it was played differently from the screening, by experts. */
  reject(rough: ScreenedLineUp, pressure = rough.pressure): void {
    this.rejected.add(rough);
    this.trainingFactor = pressure / rough.pressure;
  }

  /** For creatures that have not been screened together, the prediction gets the median correction so far. */
  private mostPromising(taken: ReadonlySet<string>): LineUpCandidate | undefined {
    const decided = this.screened.filter(({ isStalemate }) => !isStalemate);
    const tried = new Map(
      decided.map(({ candidate: { creatureKey } }) => [
        creatureKey,
        decided.filter(({ candidate }) => candidate.creatureKey === creatureKey),
      ]),
    );
    const medianCorrection = median([1, ...decided.map(correctionOf)]);
    const correctedPressure = (option: LineUpCandidate): number => {
      const sameCreatures = tried.get(option.creatureKey);
      return option.pressure * (sameCreatures ? interpolateCorrection(option, sameCreatures) : medianCorrection);
    };
    const inRange = this.candidates.filter(
      (option) => tried.size === 0 || this.distance(correctedPressure(option)) < MAX_DISTANCE,
    );
    return minBy(
      inRange,
      (option) =>
        this.distance(correctedPressure(option)) +
        (tried.has(option.creatureKey) ? 0 : UNTRIED_PENALTY) +
        REPEAT_PENALTY * option.lineUp.filter(([creature]) => taken.has(creature)).length +
        FOE_PENALTY * option.foeCount,
    );
  }
}
