import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import type { BattlefieldView, StateView } from '../../engine/fight-view.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { ActionCost, movesIn } from '../../engine/turn/action-cost.js';
import { distanceBetween } from '../../engine/turn/battlefield.js';
import type { Choice, ChoiceList } from '../../engine/turn/choices.js';
import { type ChoiceExplainer, describeMove, type ScoredOption } from '../choice-explainer.js';
import { EPSILON, isHostile, isMain, REJECTED } from '../choice-queries.js';
import type { ActionEvaluator } from '../evaluation/action-evaluator.js';
import { MAX_MELEE_REACH } from '../evaluation/combat-model.js';
import type { Orders } from '../orders/orders.js';
import type { StalemateBreaker } from '../stalemate-breaker.js';
import { Feature } from '../weights/features.js';
import { DestinationSearch } from './destination-search.js';
import type { OrderedMovement } from './ordered-movement.js';
import { PlaceEvaluator } from './place-evaluator.js';
import { Surroundings } from './surroundings.js';

/** An action counts at least this much against a place, whatever weight has been fitted. */
const MIN_ACTION_WEIGHT = 0.5;
/** A fighter scores its place before joining a melee if every friend in it is over this many times as tough. */
const FRAILTY_RATIO = 1.5;

/**
 * Makes the sensible policy's movement decisions: whether to delay, what the move before an action is worth, and where
 * to end a turn. The scores that it returns are in strength, relative to staying put.
 */
export class MovementPlanner {
  private readonly places: PlaceEvaluator;
  private readonly search: DestinationSearch;
  private shouldReuseSearch = false;
  private readonly state: StateView;

  constructor(
    private readonly fight: AbilityFightView,
    private readonly battlefield: BattlefieldView,
    private readonly evaluator: ActionEvaluator,
    private readonly orderedMovement: OrderedMovement,
    private readonly stalemate: StalemateBreaker,
    orders: readonly Orders[],
  ) {
    this.state = fight.state;
    const around = new Surroundings(fight, battlefield, evaluator, orders);
    this.places = new PlaceEvaluator(fight, battlefield, evaluator, around);
    this.search = new DestinationSearch(fight.state, battlefield, this.places);
  }

  /** Delaying is considered only before the sides meet, and by one who could not attack at a walk. */
  wantsToDelay({ who, side, actionKinds }: Orders): boolean {
    const { fight, state, places, search } = this;
    const foe = this.battlefield.nearestFoe(who);
    if (foe === NOBODY || state.willLoseTurn(foe) || this.isEngaged(side, foe) || this.stalemate.mustEngage(side))
      return false;
    const choices = fight.decisions.preview(who, actionKinds);
    for (let index = 0; index < choices.count; index++) {
      const choice = choices.at(index);
      if (choice.defenceLost === 0 && isHostile(fight, choice)) return false;
    }
    this.evaluator.position.refresh(side);
    places.refresh(who);
    search.run(who, movesIn(fight.ruleset.fullTurn), false);
    const { weights, around } = places;
    const gain = Math.min(1, (search.score - places.stayScore) / (around.turnValue + EPSILON));
    const advances = search.metres > 0 ? weights[Feature.WouldAdvance] : 0;
    return (
      weights[Feature.Delays] + weights[Feature.GainFromMoving] * gain + advances + this.scoreThoseWaiting(who) > 0
    );
  }

  /** Scores letting everyone who has yet to act in this round go before `who`. */
  private scoreThoseWaiting(who: number): number {
    const { state, battlefield } = this;
    const { weights, around } = this.places;
    const { position, model } = this.evaluator;
    const order = state.readOrder();
    let score = 0;
    for (let place = order.length - 1; order[place] !== who; place--) {
      const other = order[place];
      if (!state.isStanding(other)) continue;
      const { side } = state.combatants[other];
      if (!state.areFoes(who, other)) score += weights[Feature.WaitingFriends] / state.standing[side];
      else {
        const shortfall =
          Math.abs(around.offsetOf(other) - Math.max(0, around.front)) - model.profileOf(other).longReach;
        if (shortfall > battlefield.runDistance(other)) continue;
        const feature =
          shortfall > battlefield.walkDistance(other) ? Feature.WaitingFoesCanRunUp : Feature.WaitingFoesCanAttack;
        score += (weights[feature] * position.threat[other]) / position.totalThreat[side];
      }
    }
    return score;
  }

  /** Returns the metres forward that `who` should still go this turn, or null if it is well placed or cannot move. */
  chooseDestination(who: number, explainer: ChoiceExplainer | null): number | null {
    const { state, places, search } = this;
    const moves = movesIn(state.actions);
    const mustSearch = !this.shouldReuseSearch || explainer !== null;
    this.shouldReuseSearch = false;
    if (moves === 0 || this.isWellPlaced(who)) return null;
    const { side } = state.combatants[who];
    const hasNotActed = state.actions >= ActionCost.Standard;
    if (mustSearch) {
      const mustEngage = this.stalemate.mustEngage(side);
      this.evaluator.position.refresh(side);
      places.refresh(who);
      search.tried = explainer && [];
      search.run(who, moves, mustEngage);
    }
    if (explainer !== null && (search.metres !== 0 || hasNotActed)) {
      const options = (search.tried ?? []).map(({ description, score }) => ({
        description,
        score: this.gainOf(score),
      }));
      explainer.explainOptions(who, options, this.evaluator.position.strengthOf(1 - side));
      this.explainReason(who, explainer);
    }
    search.tried = null;
    return search.metres;
  }

  private explainReason(who: number, explainer: ChoiceExplainer): void {
    const { places, search } = this;
    const { metres } = search;
    const defenceLost = search.defenceLostOver(who, metres, movesIn(this.state.actions));
    // One who has to engage may move to a worse place.
    if (search.score > places.stayScore) explainer.explainPlace(who, places.mainReasonFor(metres, defenceLost));
  }

  /** True if, but for a wall, `chooseDestination` would have gone further back. */
  get wasStoppedByWall(): boolean {
    return this.search.scoreBeyondWall > this.search.score + EPSILON;
  }

  /** Returns false where the costly scoring of places would seldom change the choice, as on walking into a melee. */
  dependsOnDestination(best: Choice, mayPass: boolean): boolean {
    const { who, metres, defenceLost } = best;
    if (!isHostile(this.fight, best)) return metres !== 0 || mayPass;
    if (metres === 0) return mayPass && !this.isInBestReach(who);
    const foe = this.battlefield.nearestFoe(who);
    const joinsMelee =
      foe !== NOBODY &&
      this.evaluator.model.profileOf(who).bestReach <= MAX_MELEE_REACH &&
      this.isEngaged(this.state.combatants[who].side, foe, FRAILTY_RATIO * this.workOf(who));
    return defenceLost > 0 || !joinsMelee;
  }

  /** Converts the score of a place to a gain over staying put, in the units in which actions are scored. */
  private gainOf(placeScore: number): number {
    const { stayScore, weights } = this.places;
    return (placeScore - stayScore) / Math.max(MIN_ACTION_WEIGHT, 1 + weights[Feature.ActsNow]);
  }

  /** Adds to each choice the score of where the combatant would end up. Call `position.refreshFoes` first. */
  addDestinationScores(choices: ChoiceList, { who, movesFreely }: Orders): void {
    const { places, search } = this;
    const { actions } = this.state;
    this.evaluator.position.refreshFriends();
    places.refresh(who);
    // Consecutive choices often begin with the same move, and then share its score.
    let lastMetres = 0;
    let lastMoveScore = 0;
    let laterMoveScore = Number.NaN;
    for (let index = 0; index < choices.count; index++) {
      const choice = choices.at(index);
      if (choice.score === REJECTED) continue;
      if (choice.metres !== 0) {
        if (choice.metres !== lastMetres)
          lastMoveScore = this.gainOf(places.scoreAt(choice.metres, choice.defenceLost));
        lastMetres = choice.metres;
        choice.score += lastMoveScore;
      } else if (movesFreely && isMain(choice) && movesIn(actions - choice.cost) > 0) {
        if (Number.isNaN(laterMoveScore)) {
          // One move is left after the action, and having acted, it need not engage.
          search.run(who, 1, false);
          laterMoveScore = this.gainOf(search.score);
        }
        choice.score += laterMoveScore;
      }
    }
  }

  /** Scores spending the whole turn on moving. Call `addDestinationScores` first. */
  scoreMovingOnly({ who, movesFreely }: Orders, mustEngage: boolean): number {
    const { places, search } = this;
    const moves = movesIn(this.state.actions);
    if (movesFreely) search.run(who, moves, mustEngage);
    else {
      search.metres = this.orderedMovement.approachDistance(who, moves);
      search.score = places.scoreAt(search.metres, search.defenceLostOver(who, search.metres, moves));
    }
    return this.gainOf(search.score);
  }

  /** True if the move that `scoreMovingOnly` found is forward. */
  get wouldAdvance(): boolean {
    return this.search.metres > 0;
  }

  /** Commits to the move that `scoreMovingOnly` found, so that `chooseDestination` need not search again. */
  reuseLastSearch(): void {
    this.shouldReuseSearch = true;
  }

  /** Describes the move that `scoreMovingOnly` found, for an explanation. */
  lastSearchAsOption(who: number, score: number): ScoredOption {
    const { metres } = this.search;
    return {
      description: describeMove(metres, this.search.defenceLostOver(who, metres, movesIn(this.state.actions))),
      score,
    };
  }

  /** Returns true if anyone on `side`, with at most `maxWork`, is nearer to `foe` than the longest melee reach. */
  private isEngaged(side: number, foe: number, maxWork = Number.POSITIVE_INFINITY): boolean {
    const { state } = this;
    for (let friend = state.sideStart[side]; friend < state.sideEnd[side]; friend++) {
      const isInMelee = state.isStanding(friend) && distanceBetween(this.battlefield, friend, foe) < MAX_MELEE_REACH;
      if (isInMelee && this.workOf(friend) <= maxWork) return true;
    }
    return false;
  }

  private workOf(who: number): number {
    return this.evaluator.model.toughness[who].workAt(this.state.hp[who]);
  }

  /** Saves the search for a melee fighter who has a foe in reach. The arena shows no gain from letting it leave. */
  private isWellPlaced(who: number): boolean {
    // A profile can depend on the foes, who may have changed since the AI last looked at the fight.
    this.evaluator.caches.invalidate();
    if (this.battlefield.nearestFoe(who) === NOBODY) return true;
    return this.evaluator.model.profileOf(who).bestReach <= MAX_MELEE_REACH && this.isInBestReach(who);
  }

  /** Returns true if `who` need not move to use its best attack on the nearest foe. */
  private isInBestReach(who: number): boolean {
    const { battlefield, evaluator } = this;
    const foe = battlefield.nearestFoe(who);
    if (foe === NOBODY) return true;
    return distanceBetween(battlefield, who, foe) <= evaluator.model.profileOf(who).bestReach;
  }
}
