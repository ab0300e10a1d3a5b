import { NOBODY } from '../engine/combatant.js';
import { type Fight, Outcome } from '../engine/fight.js';
import type { CurveRecorder } from './curves.js';

/** Plays fights to their end, and keeps the count of rounds that their state leaves out. */
export class Referee {
  /** Of the latest fight. */
  rounds = 0;

  constructor(
    private readonly maxRounds: number,
    private readonly curves: CurveRecorder | null = null,
  ) {}

  playOut(fight: Fight, ambusher = NOBODY): Outcome {
    fight.start(ambusher);
    for (let round = 1; ; round++) {
      fight.events?.roundBegins(round);
      let outcome = fight.playRound();
      if (outcome === Outcome.Undecided && round === this.maxRounds) outcome = Outcome.Timeout;
      this.curves?.record(fight, round, outcome !== Outcome.Undecided);
      if (outcome === Outcome.Undecided) continue;
      this.rounds = round;
      return outcome;
    }
  }
}
