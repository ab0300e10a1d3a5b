import { type Fight, Outcome } from '../../engine/fight.js';
import { NOBODY } from '../../engine/state/combatant.js';
import type { CurveRecorder } from '../tally/curves.js';

/** Plays a fight round by round to its end. It counts the rounds itself, since the fight's state leaves them out. */
export class FightRunner {
  /** The number of rounds that the latest fight lasted. */
  rounds = 0;

  constructor(
    private readonly maxRounds: number,
    private readonly curves: CurveRecorder | null = null,
  ) {}

  /** `ambusher` is the side that an earlier step of an adventure has given surprise, if any. */
  playToEnd(fight: Fight, ambusher = NOBODY): Outcome {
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
