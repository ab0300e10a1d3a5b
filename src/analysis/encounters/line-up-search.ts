/**
 * A greedy, surrogate-guided search among the line-ups of one kind. It screens the candidate whose predicted pressure
 * is nearest to the target, and corrects later predictions by what it measures. Distances are in log pressure.
 */

import { median, sum } from 'simple-statistics';
import { groupBy, minBy } from '../../stats/lists.js';
import type { LineUpGoal } from './goal.js';
import type { LineUpCandidate } from './line-ups.js';
import { distanceFromTarget, pressureAt } from './pressure.js';

/** A candidate with its results on a few fights. */
export interface ScreenedLineUp {
  candidate: LineUpCandidate;
  pressure: number;
  timesOutTooOften: boolean;
}

/** A search may screen this many line-ups for each confirmation that it attempts. */
const MAX_SCREENED = 14;
const MAX_CONFIRMATIONS = 3;
/** A line-up this near to the target is confirmed without screening any others. */
const CONFIRM_DISTANCE = 0.06;
/** A line-up predicted to be this far from the target is not screened. */
const MAX_DISTANCE = 0.6;
/** These add to the distance: for an untried set of creatures, each creature in another proposal, and each foe. */
const UNTRIED_PENALTY = 0.1;
const REPEAT_PENALTY = 0.1;
const FOE_PENALTY = 0.004;

/** Returns the factor by which a prediction turned out to be wrong. */
const correctionOf = ({ candidate, pressure }: ScreenedLineUp): number => pressure / candidate.predictedPressure;

/** Interpolates a correction from the nearest screened line-up on each side, by inverse distance. */
function interpolateCorrection(predicted: number, sameCreatures: readonly ScreenedLineUp[]): number {
  const distance = ({ candidate }: ScreenedLineUp): number =>
    Math.abs(Math.log(candidate.predictedPressure / predicted)) + Number.EPSILON;
  const below = sameCreatures.filter(({ candidate }) => candidate.predictedPressure < predicted);
  const above = sameCreatures.filter((result) => !below.includes(result));
  const neighbours = [below, above].flatMap((results) => minBy(results, distance) ?? []);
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
    private readonly goal: LineUpGoal,
  ) {}

  /** Returns the expected distance from the target of a line-up that had this pressure in screening. */
  distance(pressure: number): number {
    return distanceFromTarget(pressure * this.trainingFactor, this.goal);
  }

  /** The screened line-up nearest to the target, among those that could still be proposed. */
  get nearest(): ScreenedLineUp | undefined {
    return this.nearestOf(this.screened);
  }

  /** Returns the next step, or undefined to give up. `taken` holds the creatures of the other proposals. */
  next(taken: ReadonlySet<string>): { screen: LineUpCandidate } | { confirm: ScreenedLineUp } | undefined {
    if (this.rejected.size >= MAX_CONFIRMATIONS) return undefined;
    const { nearest } = this;
    if (nearest && this.distance(nearest.pressure) <= CONFIRM_DISTANCE) return { confirm: nearest };
    const screen =
      this.screened.length < MAX_SCREENED * (1 + this.rejected.size) ? this.mostPromising(taken) : undefined;
    if (screen) return { screen };
    const inGrade = this.screened.filter(({ pressure }) => this.hasGrade(pressure * this.trainingFactor));
    const confirm = this.nearestOf(inGrade);
    return confirm && { confirm };
  }

  /** Records a screening. If its fights ran out of rounds, no other counts of those creatures are tried. */
  record(result: ScreenedLineUp): void {
    this.screened.push(result);
    const { candidate, timesOutTooOften } = result;
    this.candidates = this.candidates.filter(
      (option) => option !== candidate && !(timesOutTooOften && option.creatureKey === candidate.creatureKey),
    );
  }

  /** Records a failed confirmation. If experts trained for it, pass the pressure that it then had. */
  reject(screened: ScreenedLineUp, trainedPressure = screened.pressure): void {
    this.rejected.add(screened);
    this.trainingFactor = trainedPressure / screened.pressure;
  }

  private nearestOf(screened: readonly ScreenedLineUp[]): ScreenedLineUp | undefined {
    const eligible = screened.filter((result) => !result.timesOutTooOften && !this.rejected.has(result));
    return minBy(eligible, ({ pressure }) => this.distance(pressure));
  }

  private hasGrade(pressure: number): boolean {
    const { low, high } = this.goal;
    return (low === 0 || pressure >= pressureAt(low)) && (high === 1 || pressure <= pressureAt(high));
  }

  /** For creatures that have not been screened together, the prediction gets the median correction so far. */
  private mostPromising(taken: ReadonlySet<string>): LineUpCandidate | undefined {
    const decided = this.screened.filter(({ timesOutTooOften }) => !timesOutTooOften);
    const groups = groupBy(decided, ({ candidate }) => candidate.creatureKey);
    const tried = new Map(groups.map((group) => [group[0].candidate.creatureKey, group]));
    const medianCorrection = median([1, ...decided.map(correctionOf)]);
    const correctedPressure = ({ creatureKey, predictedPressure: pressure }: LineUpCandidate): number => {
      const sameCreatures = tried.get(creatureKey);
      return pressure * (sameCreatures ? interpolateCorrection(pressure, sameCreatures) : medianCorrection);
    };
    const inRange = this.candidates.filter(
      (option) => tried.size === 0 || this.distance(correctedPressure(option)) < MAX_DISTANCE,
    );
    const cost = (option: LineUpCandidate): number =>
      this.distance(correctedPressure(option)) +
      (tried.has(option.creatureKey) ? 0 : UNTRIED_PENALTY) +
      REPEAT_PENALTY * option.lineUp.filter(([creature]) => taken.has(creature)).length +
      FOE_PENALTY * option.foeCount;
    return minBy(inRange, cost);
  }
}
