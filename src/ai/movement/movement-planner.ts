import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import type { BattlefieldView, StateView } from '../../engine/fight-view.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { ActionCost, movesIn } from '../../engine/turn/action-cost.js';
import { distanceBetween } from '../../engine/turn/battlefield.js';
import type { ChoiceList } from '../../engine/turn/choices.js';
import { TranspositionTable } from '../caches/transposition-table.js';
import { type ChoiceExplainer, describeMove, type ScoredOption } from '../choice-explainer.js';
import { EPSILON, isHostile, isMain, REJECTED } from '../choice-queries.js';
import type { ActionEvaluator } from '../evaluation/action-evaluator.js';
import type { Orders } from '../orders/orders.js';
import type { StalemateBreaker } from '../stalemate-breaker.js';
import { DestinationEvaluator, MAX_MELEE_REACH } from './destination-evaluator.js';
import { DestinationSearch } from './destination-search.js';
import type { OrderedMovement } from './ordered-movement.js';

/**
 * Makes the sensible policy's movement decisions: whether to delay, what the move before an action is worth, and where
 * to end a turn. The scores that it returns are in strength, relative to staying put.
 */
export class MovementPlanner {
  private readonly destinations: DestinationEvaluator;
  private readonly search: DestinationSearch;
  /** Caches the decision to delay. That comes up before the sides meet, when there are few distinct positions. */
  private readonly delayTable: TranspositionTable;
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
    this.destinations = new DestinationEvaluator(fight, battlefield, evaluator, orders);
    this.search = new DestinationSearch(fight.state, battlefield, this.destinations, evaluator.model);
    this.delayTable = new TranspositionTable(fight.state, evaluator.caches);
  }

  /** Returns true if the combatant would only wait for the foes to come, and so loses nothing by moving after them. */
  wantsToDelay(orders: Orders): boolean {
    const { state, delayTable } = this;
    const { who } = orders;
    const { side } = state.combatants[who];
    const foe = this.battlefield.nearestFoe(who);
    if (foe === NOBODY || state.willLoseTurn(foe) || this.isEngaged(side, foe) || this.stalemate.mustEngage(side))
      return false;
    if (delayTable.probe(who)) return delayTable.read() === 1;
    const wouldWait = this.wouldWait(orders, side);
    delayTable.store(wouldWait ? 1 : 0);
    return wouldWait;
  }

  private wouldWait({ who, actionKinds }: Orders, side: number): boolean {
    const { fight, destinations, search } = this;
    const choices = fight.decisions.preview(who, actionKinds);
    for (let index = 0; index < choices.count; index++) {
      const choice = choices.at(index);
      if (choice.defenceLost === 0 && isHostile(fight, choice)) return false;
    }
    this.evaluator.position.refresh(side);
    const mustEngage = false;
    destinations.refresh(who, mustEngage);
    if (destinations.urgency > 0) return false;
    search.run(who, movesIn(fight.ruleset.fullTurn), mustEngage);
    return search.metres === 0;
  }

  /** Returns the metres forward that `who` should still go this turn, or null if it is well placed or cannot move. */
  chooseDestination(who: number, explainer: ChoiceExplainer | null): number | null {
    const { state, destinations, search } = this;
    const moves = movesIn(state.actions);
    const mustSearch = !this.shouldReuseSearch || explainer !== null;
    this.shouldReuseSearch = false;
    if (moves === 0 || this.isWellPlaced(who)) return null;
    const { side } = state.combatants[who];
    const hasNotActed = state.actions >= ActionCost.Standard;
    if (mustSearch) {
      const mustEngage = this.stalemate.mustEngage(side);
      this.evaluator.position.refresh(side);
      destinations.refresh(who, mustEngage);
      search.tried = explainer && [];
      search.run(who, moves, mustEngage);
    }
    if (explainer !== null && (search.metres !== 0 || hasNotActed)) {
      const stayScore = destinations.scoreAt(0, 0);
      const options = (search.tried ?? []).map(({ description, score }) => ({ description, score: score - stayScore }));
      explainer.explainOptions(who, options, this.evaluator.position.strengthOf(1 - side));
    }
    search.tried = null;
    return search.metres;
  }

  /** True if, but for a wall, `chooseDestination` would have gone further back. */
  get wasStoppedByWall(): boolean {
    return this.search.scoreBeyondWall > this.search.score + EPSILON;
  }

  /** Adds to each choice the score of where the combatant would end up. Call `position.refreshFoes` first. */
  addDestinationScores(choices: ChoiceList, { who, movesFreely }: Orders, mustEngage: boolean): void {
    const { destinations, search } = this;
    const { actions } = this.state;
    this.evaluator.position.refreshFriends();
    destinations.refresh(who, mustEngage);
    const stayScore = destinations.scoreAt(0, 0);
    // Consecutive choices often begin with the same move, and then share its score.
    let lastMetres = 0;
    let lastMoveScore = 0;
    let laterMoveScore = Number.NaN;
    for (let index = 0; index < choices.count; index++) {
      const choice = choices.at(index);
      if (choice.score === REJECTED) continue;
      if (choice.metres !== 0) {
        if (choice.metres !== lastMetres)
          lastMoveScore = destinations.scoreAt(choice.metres, choice.defenceLost) - stayScore;
        lastMetres = choice.metres;
        choice.score += lastMoveScore;
      } else if (movesFreely && isMain(choice) && movesIn(actions - choice.cost) > 0) {
        if (Number.isNaN(laterMoveScore)) {
          // One move is left after the action, and having acted, it need not engage.
          search.run(who, 1, false);
          laterMoveScore = search.score - stayScore;
        }
        choice.score += laterMoveScore;
      }
    }
  }

  /** Scores spending the whole turn on moving. Call `addDestinationScores` first. */
  scoreMovingOnly({ who, movesFreely }: Orders, mustEngage: boolean): number {
    const { destinations, search } = this;
    const moves = movesIn(this.state.actions);
    if (movesFreely) search.run(who, moves, mustEngage);
    else {
      search.metres = this.orderedMovement.approachDistance(who, moves);
      search.score = destinations.scoreAt(search.metres, search.defenceLostOver(who, search.metres, moves));
    }
    return search.score - destinations.scoreAt(0, 0);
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

  /** Returns true if anyone on `side` is nearer to `foe` than the longest melee reach. */
  private isEngaged(side: number, foe: number): boolean {
    const { state } = this;
    for (let friend = state.sideStart[side]; friend < state.sideEnd[side]; friend++) {
      if (state.isStanding(friend) && distanceBetween(this.battlefield, friend, foe) < MAX_MELEE_REACH) return true;
    }
    return false;
  }

  /** Returns true if `who` is a melee fighter in reach, or a ranged one that is in range and behind a friend. */
  private isWellPlaced(who: number): boolean {
    const { state, battlefield } = this;
    const foe = battlefield.nearestFoe(who);
    if (foe === NOBODY) return true;
    // A profile can depend on the foes, who may have changed since the AI last looked at the fight.
    this.evaluator.caches.invalidate();
    const { bestReach } = this.evaluator.model.profileOf(who);
    const gap = distanceBetween(battlefield, who, foe);
    if (gap > bestReach || bestReach <= MAX_MELEE_REACH) return gap <= bestReach;
    const { side } = state.combatants[who];
    for (let friend = state.sideStart[side]; friend < state.sideEnd[side]; friend++) {
      if (state.isStanding(friend) && distanceBetween(battlefield, friend, foe) + MAX_MELEE_REACH <= gap) return true;
    }
    return false;
  }
}
