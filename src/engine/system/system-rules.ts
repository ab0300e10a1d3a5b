import type { Fight } from '../fight.js';
import type { Narrator } from '../narrator.js';
import type { Ruleset } from '../ruleset.js';
import type { CheckOutcome, FightSetup, Sheet } from '../setup/fight-setup.js';
import type { StateContext } from '../state/fight-state.js';

/**
 * The half of a rule system that plays fights, and the only half that a worker loads. The other half, `SystemReader`,
 * reads scenario files into the plain data that these methods are given. Between the fights of an adventure, the
 * party's state is held in `camp`, a fight with no foes.
 */
export interface SystemRules<S extends Sheet = Sheet, Rules = unknown, F extends Fight = Fight, Hazard = unknown> {
  createState(setup: FightSetup<S, Rules>, context: StateContext): F['state'];
  createRuleset(fight: F): Ruleset;
  /** The narrator passes each line of a replay to `say`. */
  createNarrator(fight: F, say: (line: string) => void): Narrator & NonNullable<F['events']>;
  /** A system has this only if it adds kinds of adventure step, such as a fall. */
  hazards?: {
    /** Returns the party member who would do best. */
    bestFor(camp: F, hazard: Hazard): number;
    /** Plays the step for each combatant that is flagged in `isRolling`, and writes its result to `outcomes`. */
    face(camp: F, hazard: Hazard, isRolling: Uint8Array, outcomes: CheckOutcome[]): void;
  };
  /** `amount` is the HP to heal, or null if the step leaves that to the system. */
  rest(camp: F, hours: number, amount: number | null): void;
  /** The hours of rest that restore the uses of abilities. */
  hoursToRestore: number;
  /** Returns what each living member gains from an award of `points`. */
  shareAward(rules: Rules, points: number, living: number): number;
}
