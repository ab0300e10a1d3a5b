import type { Fight, Outcome } from '../engine/fight.js';
import type { Matchup } from '../engine/matchup.js';
import { Store } from '../engine/store.js';
import { Players } from '../play/players.js';
import { Reasons } from '../play/reasons.js';
import type { Encounter } from '../scenario/encounter.js';
import { RULES } from '../systems/all-rules.js';
import { AdventureGame } from './adventure.js';
import { Casualties } from './casualties.js';
import { isUnpractised } from './expert/plan.js';
import type { Game, PlayedFight, Setup } from './game-contract.js';
import { Referee } from './referee.js';
import { ledgerStart } from './sums.js';

export function createFight(
  encounter: Encounter,
  matchup: Matchup,
  { dice, sums, say, why, drilling }: Setup,
): PlayedFight {
  if (isUnpractised(encounter)) throw new Error('an expert cannot play before it has practised');
  const system = RULES[encounter.system];
  const table = { dice, ledger: sums.subarray(ledgerStart(encounter)) };
  const fight = Store.build((store) => {
    const built = system.createFight(matchup, store, table);
    for (const { stat, amount } of matchup.scene?.modifiers ?? [])
      for (let who = 0; who < built.size; who++) built.modifiables[stat][who] += amount;
    return Object.assign(built, { player: new Players(built, store) });
  });
  fight.reset();
  fight.player.sensible.study();
  const expert = drilling && fight.player.experts[drilling.side];
  if (expert) expert.pupil = drilling.pupil;
  if (say) {
    const narrator = system.narrate(fight, say);
    if (why) fight.player.explainTo(new Reasons(fight, (who) => narrator.name(who), say));
  }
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
