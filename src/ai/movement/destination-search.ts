import type { BattlefieldView, StateView } from '../../engine/fight-view.js';
import { Caution, UNLIMITED_DISTANCE } from '../../engine/turn/battlefield.js';
import { describeMove, type ScoredOption } from '../choice-explainer.js';
import { EPSILON } from '../choice-queries.js';
import type { CombatModel } from '../evaluation/combat-model.js';
import { type DestinationEvaluator, MAX_MELEE_REACH } from './destination-evaluator.js';

/**
 * Finds the best place to end a turn by scoring a few candidates instead of every metre. They include staying put,
 * coming into reach or one walk short of it, the limit of the longest range, the last safe spot, level with or behind
 * the front line, and a walk backward. Each is clamped to what the combatant can reach.
 */
export class DestinationSearch {
  /** The best destination that the last `run` found, in metres forward, and its score. */
  metres = 0;
  score = 0;
  /** The best score among the candidates that a wall ruled out. */
  scoreBeyondWall = 0;
  /** Collects every candidate for an explanation. It is null when no explanation is wanted. */
  tried: ScoredOption[] | null = null;
  private who = 0;
  private moves = 0;
  private minMetres = 0;
  private maxMetres = 0;
  /** The farthest back that it can go before the wall, in metres forward. */
  private wall = 0;
  /** How far it can retreat without provoking a free attack, in metres. */
  private safeRetreat = 0;
  private readonly seen: number[] = [];
  private seenCount = 0;

  constructor(
    private readonly state: StateView,
    private readonly battlefield: BattlefieldView,
    private readonly destinations: DestinationEvaluator,
    private readonly model: CombatModel,
  ) {}

  /**
   * Searches within `moves` moves. `destinations` must have been refreshed for `who`. With `mustEngage`, `who` must get
   * into reach if that takes one walk, and otherwise come within one walk of it, or as near as it can without running.
   */
  run(who: number, moves: number, mustEngage: boolean): void {
    const { battlefield, destinations, model } = this;
    const { forward } = this.state.combatants[who];
    const { bestReach, longReach } = model.profileOf(who);
    const { gap, front, safeUpTo } = destinations;
    const walkDistance = battlefield.walkDistance(who);
    const maxWalk = moves * walkDistance;
    const maxRun = moves * battlefield.runDistance(who);
    const toReach = gap - Math.max(1, bestReach);
    this.who = who;
    this.moves = moves;
    this.seenCount = 0;
    this.score = this.scoreBeyondWall = Number.NEGATIVE_INFINITY;
    this.metres = 0;
    this.maxMetres =
      gap === UNLIMITED_DISTANCE ? 0 : Math.min(maxRun, battlefield.roomToward(who, forward, Caution.Safe));
    this.safeRetreat = battlefield.roomToward(who, -forward, Caution.Safe);
    const maxRetreat = Math.min(
      moves > 1 && this.safeRetreat < maxRun ? battlefield.runDistance(who) : maxRun,
      battlefield.roomToward(who, -forward, Caution.Reckless),
    );
    if (mustEngage && gap > 0) {
      const requiredAdvance = toReach > walkDistance ? toReach - walkDistance : toReach;
      this.minMetres = Math.max(0, Math.min(this.maxMetres, maxWalk, requiredAdvance));
    } else this.minMetres = gap === UNLIMITED_DISTANCE ? 0 : -maxRetreat;
    this.wall = -battlefield.withinWalls(who, -forward, maxRetreat);
    this.consider(0);
    this.consider(toReach - walkDistance);
    this.consider(Math.min(toReach, maxWalk));
    if (destinations.urgency > 0) this.consider(toReach);
    if (toReach - walkDistance > maxWalk) this.consider(maxWalk + Math.ceil((maxRun - maxWalk) / 2));
    if (longReach > bestReach) this.consider(gap - longReach);
    if (safeUpTo !== UNLIMITED_DISTANCE) this.consider(safeUpTo);
    if (front !== -UNLIMITED_DISTANCE) {
      this.consider(Math.min(front, toReach));
      this.consider(front - MAX_MELEE_REACH);
    }
    if (gap < 0) this.consider(gap + 1);
    if (safeUpTo < 0 || bestReach > MAX_MELEE_REACH) this.consider(-maxWalk);
  }

  /** Returns the defence lost by covering `metres` in `moves` moves, of which only one is a run. */
  defenceLostOver(who: number, metres: number, moves: number): number {
    return this.battlefield.defenceLost(who, Math.abs(metres) - (moves - 1) * this.battlefield.walkDistance(who));
  }

  private consider(wanted: number): void {
    const { seen } = this;
    const withoutWall = Math.max(this.minMetres, Math.min(this.maxMetres, wanted)) | 0;
    const metres = Math.max(this.wall, withoutWall) | 0;
    if (withoutWall < metres) this.scoreBeyondWall = Math.max(this.scoreBeyondWall, this.scoreAt(withoutWall));
    for (let index = 0; index < this.seenCount; index++) if (seen[index] === metres) return;
    seen[this.seenCount++] = metres;
    const score = this.scoreAt(metres);
    this.tried?.push({ description: describeMove(metres, this.defenceLostOver(this.who, metres, this.moves)), score });
    if (score <= this.score + EPSILON) return;
    this.score = score;
    this.metres = metres;
  }

  private scoreAt(metres: number): number {
    const { destinations } = this;
    const score = destinations.scoreAt(metres, this.defenceLostOver(this.who, metres, this.moves));
    if (-metres <= this.safeRetreat) return score;
    const cost = destinations.costOfLeaving(metres);
    return destinations.escapeChance * score + (1 - destinations.escapeChance) * destinations.scoreAt(0, 0) - cost;
  }
}
