import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import type { BattlefieldView, StateView } from '../../engine/fight-view.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { ActionCost, movesIn } from '../../engine/turn/action-cost.js';
import { distanceBetween } from '../../engine/turn/battlefield.js';
import type { Choice, ChoiceList } from '../../engine/turn/choices.js';
import { type ChoiceExplainer, describeMove, type ScoredOption } from '../choice-explainer.js';
import { isHostile, isMain, REJECTED } from '../choice-queries.js';
import type { ActionEvaluator } from '../evaluation/action-evaluator.js';
import { MAX_MELEE_REACH } from '../evaluation/threat-profile.js';
import type { Orders } from '../orders/orders.js';
import type { StalemateBreaker } from '../stalemate-breaker.js';
import { DelayPlanner } from './delay-planner.js';
import { DestinationSearch, type ScoredPlace } from './destination-search.js';
import type { OrderedMovement } from './ordered-movement.js';
import { PlaceCache } from './place-cache.js';
import { PlaceEvaluator } from './place-evaluator.js';
import { isInMelee, Surroundings } from './surroundings.js';
import { ZoneMap } from './zone-map.js';

/**
 * An action that is worth less than this share of a turn of attacks is discounted in proportion, when it is weighed against
 * a place. Otherwise any trifle would be enough to keep a combatant from where it should be.
 */
const TRIFLING_SHARE = 0.7;
/** A fighter scores its place before joining a melee if every friend in it is over this many times as tough. */
const FRAILTY_RATIO = 1.5;

/**
 * Makes the sensible policy's movement decisions: what the move before an action is worth, and where to end a turn.
 * The scores that it returns are in strength, relative to staying put.
 */
export class MovementPlanner {
  readonly delays: DelayPlanner;
  private readonly searcher: DestinationSearch;
  private readonly cache: PlaceCache;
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
    const { state } = fight;
    const { model, position, caches } = evaluator;
    const zones = fight.abilities.zones.all.length > 0 ? new ZoneMap(fight, evaluator) : null;
    const places = new PlaceEvaluator(
      state,
      model,
      position.weights,
      new Surroundings(state, battlefield, model, orders, zones),
    );
    this.searcher = new DestinationSearch(battlefield, places);
    this.cache = new PlaceCache(state, battlefield, model, places, this.searcher, caches.isEnabled);
    this.delays = new DelayPlanner(fight, battlefield, evaluator, this.cache, stalemate);
  }

  /** Returns the metres forward that `who` should still go this turn, or null if it is well placed or cannot move. */
  chooseDestination(who: number, explainer: ChoiceExplainer | null): number | null {
    const { state, cache } = this;
    const moves = movesIn(state.actions);
    const mustSearch = !this.shouldReuseSearch || explainer !== null;
    this.shouldReuseSearch = false;
    if (moves === 0 || this.isWellPlaced(who)) return null;
    if (mustSearch) {
      const mustEngage = this.stalemate.mustEngage(state.combatants[who].side);
      cache.look(who);
      cache.search(moves, mustEngage);
      if (explainer !== null && (cache.metres !== 0 || state.actions >= ActionCost.Standard))
        this.explainSearch(who, moves, mustEngage, explainer);
    }
    return cache.metres;
  }

  private explainSearch(who: number, moves: number, mustEngage: boolean, explainer: ChoiceExplainer): void {
    const { searcher } = this;
    const { position } = this.evaluator;
    const places = this.cache.readyPlaces();
    const tried: ScoredPlace[] = [];
    searcher.run(who, moves, mustEngage, tried);
    position.refresh(this.state.combatants[who].side);
    const options = tried.map(({ metres, score }) =>
      this.moveAsOption(who, this.cache.mirrored(metres), places.gainOf(score)),
    );
    explainer.explainOptions(who, options, position.strengthOf(1 - position.side));
    const { metres, score } = searcher;
    // One who has to engage may move to a worse place.
    if (score > places.stayScore)
      explainer.explainPlace(who, places.mainReasonFor(metres, searcher.defenceLostOver(who, metres, moves)));
  }

  /** Returns true if having to engage would take it nearer, so that it need not settle for a poor shot instead. */
  mustCloseIn({ who, movesFreely }: Orders): boolean {
    this.evaluator.caches.invalidate();
    if (!movesFreely || this.isInBestReach(who)) return false;
    this.cache.look(who);
    this.cache.search(movesIn(this.state.actions), true);
    return this.wouldAdvance;
  }

  /** True if, but for a wall, `chooseDestination` would have gone further back. */
  get wasStoppedByWall(): boolean {
    return this.cache.isStoppedByWall && !this.wouldAdvance;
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
      this.hasPeerInMelee(who, foe);
    return defenceLost > 0 || !joinsMelee;
  }

  /** Discounts each trifling choice, and adds to all the score of where the combatant would end up. */
  addDestinationScores(choices: ChoiceList, { who, movesFreely }: Orders): void {
    const { cache } = this;
    const { actions } = this.state;
    cache.look(who);
    // Consecutive choices often begin with the same move, and then share its score.
    let lastMetres = 0;
    let lastMoveScore = 0;
    let laterMoveScore = Number.NaN;
    const { position, model } = this.evaluator;
    const fullScore = TRIFLING_SHARE * model.profileOf(who).bestRate * position.opposingThreat(who);
    for (let index = 0; index < choices.count; index++) {
      const choice = choices.at(index);
      if (choice.score === REJECTED) continue;
      if (choice.score < fullScore && choice.score > 0) choice.score *= choice.score / fullScore;
      if (choice.metres !== 0) {
        if (choice.metres !== lastMetres) lastMoveScore = cache.gainFromMove(choice.metres, choice.defenceLost);
        lastMetres = choice.metres;
        choice.score += lastMoveScore;
      } else if (movesFreely && isMain(choice) && movesIn(actions - choice.cost) > 0) {
        if (Number.isNaN(laterMoveScore)) {
          // One move is left after the action, and having acted, it need not engage.
          cache.search(1, false);
          laterMoveScore = cache.gain;
        }
        choice.score += laterMoveScore;
      }
    }
  }

  /** Scores spending the whole turn on moving. Call `addDestinationScores` first. */
  scoreMovingOnly({ who, movesFreely }: Orders, mustEngage: boolean): number {
    const { cache } = this;
    const moves = movesIn(this.state.actions);
    if (movesFreely) cache.search(moves, mustEngage);
    else {
      cache.metres = this.orderedMovement.approachDistance(who, moves);
      cache.gain = cache.gainFromMove(cache.metres, this.searcher.defenceLostOver(who, cache.metres, moves));
    }
    return cache.gain;
  }

  /** True if the move that `scoreMovingOnly` found is toward the foes. */
  get wouldAdvance(): boolean {
    return this.cache.wouldAdvance;
  }

  /** Commits to the move that `scoreMovingOnly` found, so that `chooseDestination` need not search again. */
  reuseLastSearch(): void {
    this.shouldReuseSearch = true;
  }

  /** Describes the move that `scoreMovingOnly` found, for an explanation. */
  lastSearchAsOption(who: number, score: number): ScoredOption {
    return this.moveAsOption(who, this.cache.metres, score);
  }

  private moveAsOption(who: number, metres: number, score: number): ScoredOption {
    return {
      description: describeMove(metres, this.searcher.defenceLostOver(who, metres, movesIn(this.state.actions))),
      score,
    };
  }

  /** Returns true if a friend who is not much tougher than `who` is already in melee with `foe`. */
  private hasPeerInMelee(who: number, foe: number): boolean {
    const { state } = this;
    const { side } = state.combatants[who];
    const maxWork = FRAILTY_RATIO * this.workOf(who);
    for (let friend = state.sideStart[side]; friend < state.sideEnd[side]; friend++)
      if (isInMelee(state, this.battlefield, friend, foe) && this.workOf(friend) <= maxWork) return true;
    return false;
  }

  private workOf(who: number): number {
    return this.evaluator.model.toughness[who].workAt(this.state.hp[who]);
  }

  /** Saves the search for a melee fighter who has a foe in reach. The arena shows no gain from letting it leave. */
  private isWellPlaced(who: number): boolean {
    // A profile can depend on the foes, who may have changed since the AI last looked at the fight.
    this.evaluator.caches.invalidate();
    const isFighter = this.evaluator.model.profileOf(who).bestReach <= MAX_MELEE_REACH;
    return isFighter ? this.isInBestReach(who) : this.battlefield.nearestFoe(who) === NOBODY;
  }

  /** Returns true if `who` need not move to use its best attack on the nearest foe. */
  private isInBestReach(who: number): boolean {
    const { battlefield, evaluator } = this;
    const foe = battlefield.nearestFoe(who);
    if (foe === NOBODY) return true;
    return distanceBetween(battlefield, who, foe) <= evaluator.model.profileOf(who).bestReach;
  }
}
