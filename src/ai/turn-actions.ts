/** The AI's means of acting on a fight. Only the controller and `WeaponHandler` have them, and policies do not. */

import type { AbilityFightView } from '../abilities/runtime/ability-fight.js';
import type { SpaceLimit } from '../engine/rules/space-limits.js';
import type { Ruleset } from '../engine/ruleset.js';
import type { Weapon } from '../engine/state/combatant.js';
import { movesIn } from '../engine/turn/action-cost.js';
import type { Attacks } from '../engine/turn/attacks.js';
import { ActionKind } from '../engine/turn/choices.js';
import type { Decisions } from '../engine/turn/decisions.js';

export interface PlayableFight extends AbilityFightView {
  readonly decisions: Pick<Decisions, 'preview' | 'offer' | 'apply'>;
  readonly ruleset: AbilityFightView['ruleset'] & Pick<Ruleset, 'reportCrowding'>;
  readonly attacks: AbilityFightView['attacks'] & Pick<Attacks, 'takeFastPath'>;
  holdBack(limit: SpaceLimit.Room, who: number): void;
}

/** Takes the first offered choice of these kinds, with `weapon` if given. Returns false if there is none. */
export function tryAction({ decisions }: PlayableFight, kinds: ActionKind, weapon: Weapon | null = null): boolean {
  const choice = decisions.offer(kinds).find(kinds, weapon);
  if (choice !== null) decisions.apply(choice);
  return choice !== null;
}

/** Makes one move of up to `metres`, if the rules offer one. A negative distance is backward. */
export function moveOnce({ decisions }: PlayableFight, metres: number): void {
  if (metres === 0) return;
  const moves = decisions.offer(ActionKind.Move);
  for (let index = 0; index < moves.count; index++) {
    const move = moves.at(index);
    if (move.metres * metres <= 0) continue;
    decisions.apply(move, Math.abs(metres) < Math.abs(move.metres) ? metres : move.metres);
    return;
  }
}

/** Moves up to `metres` with all of the turn's remaining moves, and runs no more than it must. */
export function moveOverTurn(fight: PlayableFight, who: number, metres: number): void {
  const { battlefield, actions } = fight.state;
  if (battlefield === null) return;
  const walk = battlefield.walkDistance(who);
  let remaining = Math.abs(metres);
  for (let laterMoves = movesIn(actions) - 1; laterMoves >= 0 && remaining > 0; laterMoves--) {
    const step = Math.min(remaining, battlefield.runDistance(who), Math.max(walk, remaining - laterMoves * walk));
    moveOnce(fight, Math.sign(metres) * step);
    remaining -= step;
  }
}
