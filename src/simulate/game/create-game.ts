import { AbilityRuntime } from '../../abilities/runtime/ability-runtime.js';
import { AiController } from '../../ai/ai-controller.js';
import { CacheControl } from '../../ai/caches/cache-control.js';
import { ChoiceExplainer } from '../../ai/choice-explainer.js';
import { Fight, type Outcome } from '../../engine/fight.js';
import type { FightSetup } from '../../engine/setup/fight-setup.js';
import { StateLayout } from '../../engine/state/state-layout.js';
import type { Encounter } from '../../scenario/encounter.js';
import { RULES } from '../../systems/all-rules.js';
import { Casualties } from '../tally/casualties.js';
import { countersStart, recordLimits } from '../tally/sum-layout.js';
import { needsTraining } from '../training/plan.js';
import { AdventureGame } from './adventure-game.js';
import { createState } from './create-state.js';
import { FightRunner } from './fight-runner.js';
import type { ControlledFight, Game, GameOptions } from './game.js';

/** Builds one fight of an encounter: its state, rules, abilities and AI and, for a replay, its narrator. */
export function createFight(
  encounter: Encounter,
  setup: FightSetup,
  { dice, sums, log, why, training, caches = true }: GameOptions,
): ControlledFight {
  if (needsTraining(encounter)) throw new Error('an expert cannot play before it has been trained');
  const system = RULES[encounter.system];
  const context = { dice, counters: sums.subarray(countersStart(encounter)) };
  const fight = StateLayout.build(
    (layout): ControlledFight =>
      new Fight(createState(encounter.system, setup, layout), context, {
        createRuleset: (fight) => system.createRuleset(fight),
        createAbilities: (fight) => new AbilityRuntime(fight, layout),
        createController: (fight) => new AiController(fight, layout, new CacheControl(caches)),
      }),
  );
  fight.state.reset();
  fight.controller.sensible.prepare();
  const expert = training && fight.controller.experts[training.side];
  if (expert) expert.learner = training.learner;
  if (log) {
    const narrator = system.createNarrator(fight, log);
    fight.events = narrator;
    if (why) fight.controller.setExplainer(new ChoiceExplainer(fight, (who) => narrator.name(who), log));
  }
  return fight;
}

class FightGame implements Game {
  readonly casualties = [new Casualties(), new Casualties()];
  private readonly runner: FightRunner;
  private readonly sums: Float64Array;

  constructor(
    readonly finalFight: Fight,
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
    const fight = this.finalFight;
    fight.state.reset();
    const outcome = this.runner.playToEnd(fight);
    this.casualties[0].record(fight, 0, outcome, this.sums, 1);
    this.casualties[1].record(fight, 1, outcome, this.sums, 1);
    if (fight.state.limitsMet !== 0) recordLimits(this.sums, fight.state.limitsMet);
    return outcome;
  }
}

export function createGame(encounter: Encounter, options: GameOptions): Game {
  if (encounter.kind === 'fight')
    return new FightGame(createFight(encounter, encounter.setup, options), encounter.maxRounds, options);
  return new AdventureGame(encounter, options, (setup) => createFight(encounter, setup, options));
}
