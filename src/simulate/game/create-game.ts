import { AiController } from '../../ai/ai-controller.js';
import { ChoiceExplainer } from '../../ai/choice-explainer.js';
import type { Fight, Outcome } from '../../engine/fight.js';
import type { FightSetup } from '../../engine/setup/fight-setup.js';
import { StateLayout } from '../../engine/state/state-layout.js';
import type { Encounter } from '../../scenario/encounter.js';
import { RULES } from '../../systems/all-rules.js';
import { Casualties } from '../tally/casualties.js';
import { countersStart } from '../tally/sum-layout.js';
import { needsTraining } from '../training/plan.js';
import { AdventureGame } from './adventure-game.js';
import { FightRunner } from './fight-runner.js';
import type { ControlledFight, Game, GameOptions } from './game.js';

/** Builds one fight of an encounter: its state, the scene's modifiers, its players and, for a replay, its narrator. */
export function createFight(
  encounter: Encounter,
  setup: FightSetup,
  { dice, sums, log, why, training }: GameOptions,
): ControlledFight {
  if (needsTraining(encounter)) throw new Error('an expert cannot play before it has practised');
  const system = RULES[encounter.system];
  const context = { dice, counters: sums.subarray(countersStart(encounter)) };
  const fight = StateLayout.build((layout) => {
    const built = system.createFight(setup, layout, context);
    for (const { stat, amount } of setup.scene?.modifiers ?? [])
      for (let who = 0; who < built.size; who++) built.modifiables[stat][who] += amount;
    return Object.assign(built, { controller: new AiController(built, layout) });
  });
  fight.reset();
  fight.controller.sensible.prepare();
  const expert = training && fight.controller.experts[training.side];
  if (expert) expert.learner = training.learner;
  if (log) {
    const narrator = system.narrate(fight, log);
    if (why) fight.controller.setExplainer(new ChoiceExplainer(fight, (who) => narrator.name(who), log));
  }
  return fight;
}

class FightGame implements Game {
  readonly casualties = [new Casualties(), new Casualties()];
  private readonly runner: FightRunner;
  private readonly sums: Float64Array;

  constructor(
    readonly finalState: Fight,
    maxRounds: number,
    options: GameOptions,
  ) {
    this.runner = new FightRunner(maxRounds, options.curves ?? null);
    this.sums = options.sums;
  }

  get rounds(): number {
    return this.runner.rounds;
  }

  play(): Outcome {
    const fight = this.finalState;
    fight.reset();
    const outcome = this.runner.playToEnd(fight);
    this.casualties[0].record(fight, 0, this.sums, 1);
    this.casualties[1].record(fight, 1, this.sums, 1);
    return outcome;
  }
}

export function createGame(encounter: Encounter, options: GameOptions): Game {
  if (encounter.kind === 'fight')
    return new FightGame(createFight(encounter, encounter.setup, options), encounter.maxRounds, options);
  return new AdventureGame(encounter, options, (setup) => createFight(encounter, setup, options));
}
