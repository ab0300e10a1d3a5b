/**
 * The layout of one block's row of sums: the overall sums (`Sum`), then each side's (`SideSum`), then each adventure
 * step's (`StepSum`), then the combatants' counters. Each enum ends with `Size`, its number of cells. Runs are dealt
 * into blocks for the sake of confidence intervals, as `stats/block-ratios.ts` explains.
 */

import { OUTCOME_COUNT, Outcome } from '../../engine/fight.js';
import { SPACE_LIMIT_KEYS } from '../../engine/rules/space-limits.js';
import type { Encounter } from '../../scenario/encounter.js';

export const enum Sum {
  /** The first of four cells, one for each final `Outcome`. */
  Outcomes = 0,
  /** This counts runs, so a whole adventure adds 1. */
  Fights = 4,
  Rounds,
  Score,
  /** The first of three cells, one for each `SpaceLimit`. Each counts the runs in which it held somebody back. */
  HeldBack,
  Size = HeldBack + 3,
}

/** `limitsMet` has a bit for each `SpaceLimit`. */
export function recordLimits(sums: Float64Array, limitsMet: number): void {
  for (let limit = 0; limitsMet >> limit !== 0; limit++) sums[Sum.HeldBack + limit] += (limitsMet >> limit) & 1;
}

/** Reverses `recordLimits`, over rows of sums that each have `width` cells. */
export function limitsIn(rows: Float64Array, width: number): number {
  let limitsMet = 0;
  for (let row = 0; row < rows.length; row += width)
    for (let limit = 0; limit < SPACE_LIMIT_KEYS.length; limit++)
      if (rows[row + Sum.HeldBack + limit] > 0) limitsMet |= 1 << limit;
  return limitsMet;
}

/** These leave out summoned combatants. A wipe is a run that ends with all the rest of the side at 0 HP or below. */
export const enum SideSum {
  AnyDown,
  AnyDeath,
  Wipe,
  DeathOrWipe,
  Deaths,
  HpLost,
  HpAtStart,
  /** The runs that the side did not win, or in which one of it died. */
  Risk,
  Size,
}

/** From `HpLeft` on, these describe the party after the step. Steps that are not played repeat its last state. */
export const enum StepSum {
  Played,
  Passed,
  EndedHere,
  /** The runs among `EndedHere` whose fight timed out. */
  TimedOutHere,
  HpLeft,
  HpFull,
  Standing,
  Dead,
  Score,
  Size,
}

export const winningOutcome = (side: number): Outcome => (side === 0 ? Outcome.FirstWins : Outcome.SecondWins);

export const sideOffset = (side: number): number => Sum.Size + side * SideSum.Size;

export const stepOffset = (step: number): number => sideOffset(2) + step * StepSum.Size;

export const countersStart = (encounter: Encounter): number =>
  stepOffset(encounter.kind === 'adventure' ? encounter.steps.length : 0);

export const sumsWidth = (encounter: Encounter): number => countersStart(encounter) + encounter.counterCount;

/** Returns the most rounds that one run can take, over all of its fights. */
export const maxRunRounds = (encounter: Encounter): number =>
  encounter.maxRounds *
  (encounter.kind === 'fight' ? 1 : encounter.steps.filter(({ task }) => task.kind === 'fight').length);

/** Runs are also counted by their length and outcome, in an array called `lengths`. Returns an index into it. */
export const lengthIndex = (rounds: number, outcome: Outcome): number => rounds * OUTCOME_COUNT + outcome;

export const emptyLengths = (maxRounds: number): Float64Array => new Float64Array((maxRounds + 1) * OUTCOME_COUNT);
