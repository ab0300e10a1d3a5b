import type { DiceSource } from '../dice/source.js';
import type { FightAbilities, HitHooks, TurnHooks } from './ability-hooks.js';
import type { FightEvents } from './events.js';
import type { CombinedDefence } from './rules/defences.js';
import type { Tags } from './setup/fight-setup.js';
import type { FightState } from './state/fight-state.js';
import type { Controller } from './turn/choices.js';
import type { Questions } from './turn/questions.js';

/** What a fight is played with. `counters` is laid out as `state/counters.ts` describes. */
export interface FightContext {
  readonly dice: DiceSource;
  readonly counters: Float64Array;
}

/** The part of a `Fight` that the engine's own rules need. They are parts of the fight, so they cannot import it. */
export interface FightCore extends FightContext {
  readonly state: FightState;
  readonly abilities: FightAbilities;
  readonly turnHooks: TurnHooks | null;
  readonly hitHooks: HitHooks | null;
  readonly controller: Controller;
  readonly questions: Questions;
  readonly events: FightEvents | null;
  readonly hasDefences: boolean;
  defenceAgainst(who: number, tags: Tags): CombinedDefence;
  nextForecastId(): number;
}
