import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import type { BattlefieldView, StateView } from '../../engine/fight-view.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { movesIn } from '../../engine/turn/action-cost.js';
import { distanceBetween } from '../../engine/turn/battlefield.js';
import type { ActionEvaluator } from '../evaluation/action-evaluator.js';
import type { StalemateBreaker } from '../stalemate-breaker.js';
import { DelayFeature, delayWeightOf } from '../weights/features.js';
import type { PlaceCache } from './place-cache.js';
import { isInMelee } from './surroundings.js';

/** Decides whether to give up a place in the turn order, by the weighted sum of each `DelayFeature`. */
export class DelayPlanner {
  private readonly state: StateView;

  constructor(
    private readonly fight: AbilityFightView,
    private readonly battlefield: BattlefieldView,
    private readonly evaluator: ActionEvaluator,
    private readonly places: PlaceCache,
    private readonly stalemate: StalemateBreaker,
  ) {
    this.state = fight.state;
  }

  wantsToDelay(who: number): boolean {
    if (!this.isWorthWeighing(who)) return false;
    const { places } = this;
    places.look(who);
    places.search(movesIn(this.fight.ruleset.fullTurn), false);
    const score =
      this.weightFor(who, DelayFeature.Always) +
      this.weightFor(who, DelayFeature.GainFromMoving) * Math.min(1, places.turnsGained) +
      this.weightFor(who, DelayFeature.WouldAdvance) * Number(places.wouldAdvance);
    return score + this.scoreThoseWaiting(who) > 0;
  }

  /** Delaying is considered only before the sides meet, and by one who could not attack at a walk. */
  private isWorthWeighing(who: number): boolean {
    const { state, battlefield, evaluator } = this;
    const { side } = state.combatants[who];
    const foe = battlefield.nearestFoe(who);
    if (foe === NOBODY || state.willLoseTurn(foe)) return false;
    for (let friend = state.sideStart[side]; friend < state.sideEnd[side]; friend++)
      if (isInMelee(state, battlefield, friend, foe)) return false;
    if (this.stalemate.mustEngage(side)) return false;
    // A profile can depend on the foes, who may have changed since the AI last looked at the fight.
    evaluator.caches.invalidate();
    return (
      distanceBetween(battlefield, who, foe) > evaluator.model.profileOf(who).longReach + battlefield.walkDistance(who)
    );
  }

  /** Scores letting everyone who has yet to act in this round go before `who`. */
  private scoreThoseWaiting(who: number): number {
    const { state, battlefield } = this;
    const { side } = state.combatants[who];
    const order = state.readOrder();
    let score = 0;
    for (let place = order.length - 1, front = NOBODY; order[place] !== who; place--) {
      const other = order[place];
      if (!state.isStanding(other)) continue;
      if (!state.areFoes(who, other)) {
        score += this.weightFor(who, DelayFeature.WaitingFriends) / state.standing[side];
        continue;
      }
      // The sides have not met, so the friend who is nearest to one foe is the nearest to all.
      if (front === NOBODY) front = battlefield.nearestFoe(other);
      const shortfall = distanceBetween(battlefield, other, front) - this.evaluator.model.profileOf(other).longReach;
      if (shortfall > battlefield.runDistance(other)) continue;
      const mustRun = shortfall > battlefield.walkDistance(other);
      const feature = mustRun ? DelayFeature.WaitingFoesCanRunUp : DelayFeature.WaitingFoesCanAttack;
      score += this.weightFor(who, feature) / state.standing[1 - side];
    }
    return score;
  }

  private weightFor(who: number, feature: DelayFeature): number {
    return this.evaluator.position.weights[this.state.combatants[who].side][delayWeightOf(feature)];
  }
}
