import { Outcome } from '../engine/fight.js';
import type { Encounter } from '../scenario/encounter.js';

/** Where each sum of a block is kept: those of the whole, of each side, of each step, then the ledger. */

export const enum Sum {
  /** One cell for each `Outcome`, from here. */
  Outcomes = 0,
  Fights = 4,
  Rounds,
  Score,
  Cells,
}

export const enum SideSum {
  AnyDown,
  AnyDeath,
  Wipe,
  DeathOrWipe,
  Deaths,
  HpLost,
  HpAtStart,
  Cells,
}

/** From `HpLeft` on, these describe the party after the step. A party that has stopped keeps counting as it was. */
export const enum StepSum {
  Played,
  Passed,
  EndedHere,
  HpLeft,
  HpFull,
  Standing,
  Dead,
  Score,
  Cells,
}

export const sideSums = (side: number): number => Sum.Cells + side * SideSum.Cells;

export const stepSums = (step: number): number => sideSums(2) + step * StepSum.Cells;

export const ledgerStart = (encounter: Encounter): number =>
  stepSums(encounter.kind === 'adventure' ? encounter.steps.length : 0);

export const sumsWidth = (encounter: Encounter): number => ledgerStart(encounter) + encounter.ledgerSize;

/** The most rounds that one run can take. */
export const longestRun = (encounter: Encounter): number =>
  encounter.maxRounds *
  (encounter.kind === 'fight' ? 1 : encounter.steps.filter(({ task }) => task.kind === 'fight').length);

/** Where runs of this length and outcome are counted. */
export const lengthCell = (rounds: number, outcome: Outcome): number => rounds * Outcome.Undecided + outcome;
