import type { AbilityFight } from '../../abilities/runtime/ability-fight.js';
import type { AbilityEvents } from '../../abilities/runtime/events.js';
import type { AiController } from '../../ai/ai-controller.js';
import type { Learner } from '../../ai/policies/expert.js';
import type { DiceSource } from '../../dice/source.js';
import type { Fight, Outcome } from '../../engine/fight.js';
import type { Casualties } from '../tally/casualties.js';
import type { CurveRecorder } from '../tally/curves.js';

/** A fight or an adventure that is built once and then played many times. */
export interface Game {
  /** Plays one run, and adds its casualties to the sums. */
  play(): Outcome;
  /** `rounds` and `casualties` describe the latest run. `casualties` is indexed by side. */
  readonly rounds: number;
  readonly casualties: readonly Casualties[];
  /** The `Fight` that holds the state at the end of the latest run. */
  readonly finalFight: Fight;
}

export interface GameOptions {
  dice: DiceSource;
  /** The row that each run adds its counts to. `sum-layout.ts` gives its layout. */
  sums: Float64Array;
  curves?: CurveRecorder | null;
  /** Receives each line of narration, for a replay. */
  log?: (line: string) => void;
  /** If true, the narration includes the reason for each choice. */
  why?: boolean;
  /** False turns the AI's caches off, which must change nothing but the speed. */
  caches?: boolean;
  /** Lets `learner` make the choices of one side's experts, while a policy table is being learnt. */
  training?: { side: number; learner: Learner };
}

/** A fight with its players attached. */
export type ControlledFight = AbilityFight<AbilityFight['state'], AbilityEvents, AiController>;
