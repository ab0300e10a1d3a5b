import type { Fight, FightContext } from '../fight.js';
import type { Narrator } from '../narrator.js';
import type { CheckOutcome, FightSetup, Sheet } from '../setup/fight-setup.js';
import type { StateLayout } from '../state/state-layout.js';

/**
 * The half of a rule system that plays, and all that a worker loads. Its other half, the `SystemReader`,
 * reads scenario files and produces the plain data that these methods are given.
 */
export interface SystemRules<S extends Sheet = Sheet, Rules = unknown, F extends Fight = Fight, Hazard = unknown> {
  createFight(setup: FightSetup<S, Rules>, layout: StateLayout, context: FightContext): F;
  /** Has the fight tell `say` of every roll from now on. */
  narrate(fight: F, say: (line: string) => void): Narrator;
  /** For a system that has kinds of step of its own. */
  hazards?: {
    /** Who of the party would do best. */
    bestFor(camp: F, hazard: Hazard): number;
    /** Plays the step for those flagged in `faces`, and leaves the result of each in `results`. */
    face(camp: F, hazard: Hazard, faces: Uint8Array, results: CheckOutcome[]): void;
  };
  /** `amount` is null where the step leaves the healing to the system. */
  rest(camp: F, hours: number, amount: number | null): void;
  /** The hours of rest that give back the uses of abilities. */
  hoursToRestore: number;
  /** What each living member gains from an award of `points`. */
  shareAward(rules: Rules, points: number, living: number): number;
}
