import type { AbilityHost } from '../abilities/host.js';
import type { DiceSource } from '../dice/source.js';
import type { Fight, Outcome } from '../engine/fight.js';
import type { Pupil } from '../play/expert.js';
import type { Players } from '../play/players.js';
import type { Casualties } from './casualties.js';
import type { CurveRecorder } from './curves.js';

/** An encounter made ready to be played again and again. */
export interface Game {
  /** Plays it once, and adds the casualties to the sums. */
  play(): Outcome;
  /** These describe the latest play. */
  readonly rounds: number;
  readonly casualties: readonly Casualties[];
  /** The fight whose state shows how it ended. */
  readonly ending: Fight;
}

export interface Setup {
  dice: DiceSource;
  sums: Float64Array;
  curves?: CurveRecorder | null;
  /** For a replay. */
  say?: (line: string) => void;
  /** Whether that gives the reasons for each choice. */
  why?: boolean;
  /** For an expert's drill. */
  drilling?: { side: number; pupil: Pupil };
}

/** A fight with those who play it. */
export type PlayedFight = AbilityHost & { player: Players };
