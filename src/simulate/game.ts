import type { DiceSource } from '../dice/source.js';
import type { Fight, Outcome } from '../engine/fight.js';
import type { Matchup } from '../engine/matchup.js';
import type { Encounter } from '../scenario/encounter.js';
import { SYSTEMS } from '../systems/rule-systems.js';
import { AdventureGame } from './adventure.js';
import { Casualties } from './casualties.js';
import type { CurveRecorder } from './curves.js';
import { Referee } from './referee.js';
import { ledgerStart } from './sums.js';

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
}

export function createFight(encounter: Encounter, matchup: Matchup, { dice, sums, say }: Setup): Fight {
  const system = SYSTEMS[encounter.system];
  const fight = system.createFight(matchup, { dice, ledger: sums.subarray(ledgerStart(encounter)) });
  if (say) system.narrate(fight, say);
  fight.reset();
  return fight;
}

class FightGame implements Game {
  readonly casualties = [new Casualties(), new Casualties()];
  private readonly referee: Referee;
  private readonly sums: Float64Array;

  constructor(
    readonly ending: Fight,
    maxRounds: number,
    setup: Setup,
  ) {
    this.referee = new Referee(maxRounds, setup.curves ?? null);
    this.sums = setup.sums;
  }

  get rounds(): number {
    return this.referee.rounds;
  }

  play(): Outcome {
    const fight = this.ending;
    fight.reset();
    const outcome = this.referee.playOut(fight);
    this.casualties[0].record(fight, 0, this.sums, 1);
    this.casualties[1].record(fight, 1, this.sums, 1);
    return outcome;
  }
}

export function createGame(encounter: Encounter, setup: Setup): Game {
  if (encounter.kind === 'fight')
    return new FightGame(createFight(encounter, encounter.matchup, setup), encounter.maxRounds, setup);
  return new AdventureGame(encounter, setup, (matchup) => createFight(encounter, matchup, setup));
}
