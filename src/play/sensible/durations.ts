import type { Effect } from '../../abilities/ability.js';
import type { AbilityHost } from '../../abilities/host.js';
import { resistanceTo } from '../../abilities/lasting-effects.js';
import { Action } from '../../engine/actions.js';
import { Forbid } from '../../engine/forbid.js';
import type { Check } from '../../engine/matchup.js';

/** The chance, a turn, that a state ends in each of the ways that hang on what somebody chooses. */
const TRIES_TO_ESCAPE = 0.4;
const IS_HURT = 0.3;
const ATTACKS = 0.9;
const SOURCE_FALLS = 0.15;
/** The share of a turn that is lost with a lesser action. */
const LESSER_ACTION = 0.2;

/** The chance that `who` passes a check to end a state on `bearer`. */
export function chanceToEnd(
  fight: AbilityHost,
  effect: Effect,
  check: Check | null,
  who: number,
  bearer: number,
): number {
  if (check === null) return 1;
  return fight.chanceToPass(
    who,
    check,
    effect.ability.owner,
    who === bearer ? resistanceTo(fight.abilities, who, effect) : 0,
  );
}

/** How many of at most so many `turns` an effect can be expected to last. */
export function expectedTurns(
  fight: AbilityHost,
  effect: Effect,
  bearer: number,
  turns: number,
  mayEscape = true,
): number {
  const { until } = effect;
  if (until === null) return turns;
  let stays = until.passes === null ? 1 : 1 - chanceToEnd(fight, effect, until.passes, bearer, bearer);
  const escapes = mayEscape ? until.escapes : null;
  // What a lesser action can end is always tried, and before the turn's attack.
  const isCheap = escapes !== null && escapes.action < Action.Standard;
  const escaped = escapes === null ? 0 : chanceToEnd(fight, effect, escapes.check, bearer, bearer);
  stays *= 1 - (isCheap ? 1 : TRIES_TO_ESCAPE) * escaped;
  if (until.hurt) stays *= 1 - IS_HURT;
  if (until.attacks) stays *= 1 - ATTACKS;
  if (until.sourceFalls) stays *= 1 - SOURCE_FALLS;
  const begun = stays === 1 ? turns : (1 - stays ** turns) / (1 - stays);
  return isCheap ? begun * (1 - escaped * (1 - LESSER_ACTION)) : begun;
}

/** How many turns `who` can be expected to lose. */
export function turnsOut(fight: AbilityHost, who: number): number {
  let turns = fight.lostTurns[who];
  if ((fight.forbidden[who] & Forbid.Turns) === 0) return turns;
  const { timed } = fight.abilities;
  for (let slot = timed.firstState; slot < timed.slots; slot++) {
    const effect = timed.effectOn(who, slot);
    if (effect?.state && effect.state.forbids & Forbid.Turns)
      turns = Math.max(turns, expectedTurns(fight, effect, who, timed.turnsLeftOn(who, slot)));
  }
  return turns;
}
