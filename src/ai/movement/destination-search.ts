import type { BattlefieldView } from '../../engine/fight-view.js';
import { Caution, UNLIMITED_DISTANCE } from '../../engine/turn/battlefield.js';
import { EPSILON } from '../choice-queries.js';
import { MAX_MELEE_REACH } from '../evaluation/threat-profile.js';
import type { PlaceEvaluator } from './place-evaluator.js';

/** `metres` are in the direction that the combatant faces. */
export interface ScoredPlace {
  metres: number;
  score: number;
}

/**
 * Finds the best place to end a turn. It scores only a few candidates, at which some feature changes, instead of every
 * metre. Each is clamped to what the combatant can reach. Here *forward* is the direction that the combatant faces.
 */
export class DestinationSearch {
  /** The best destination that the last `run` found, in metres forward, and its score. */
  metres = 0;
  score = 0;
  /** The best score among the candidates that a wall ruled out. */
  scoreBeyondWall = 0;
  /** Collects every candidate for an explanation. It is null when no explanation is wanted. */
  private tried: ScoredPlace[] | null = null;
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
    private readonly battlefield: BattlefieldView,
    private readonly places: PlaceEvaluator,
  ) {}

  /**
   * Searches within `moves` moves. `places` must have been refreshed for `who`. With `mustEngage`, `who` must get
   * into reach if that takes one walk, and otherwise come within one walk of it, or as near as it can without running.
   */
  run(who: number, moves: number, mustEngage: boolean, tried: ScoredPlace[] | null = null): void {
    const { battlefield } = this;
    const { around } = this.places;
    const { bestReach, longReach } = around.profile;
    const { gap, gapAhead, front, facing, walk: walkDistance } = around;
    const maxWalk = moves * walkDistance;
    const maxRun = moves * battlefield.runDistance(who);
    const toReach = gapAhead - Math.max(1, bestReach);
    this.who = who;
    this.tried = tried;
    this.moves = moves;
    this.seenCount = 0;
    this.score = this.scoreBeyondWall = Number.NEGATIVE_INFINITY;
    this.metres = 0;
    this.maxMetres =
      gap === UNLIMITED_DISTANCE ? 0 : Math.min(maxRun, battlefield.roomToward(who, facing, Caution.Safe));
    this.safeRetreat = battlefield.roomToward(who, -facing, Caution.Safe);
    const maxRetreat = Math.min(
      around.isClungTo ? 0 : maxRun,
      moves > 1 && this.safeRetreat < maxRun ? battlefield.runDistance(who) : maxRun,
      battlefield.roomToward(who, -facing, Caution.Reckless),
    );
    if (mustEngage && gapAhead > 0) {
      const requiredAdvance = toReach > walkDistance ? toReach + around.foeRetreat - walkDistance : toReach;
      this.minMetres = Math.max(0, Math.min(this.maxMetres, maxWalk, requiredAdvance));
    } else this.minMetres = gap === UNLIMITED_DISTANCE ? 0 : -maxRetreat;
    this.wall = -battlefield.withinWalls(who, -facing, maxRetreat);
    this.consider(0);
    this.consider(toReach - walkDistance);
    this.consider(Math.min(toReach, maxWalk));
    this.consider(toReach);
    if (front !== -UNLIMITED_DISTANCE) this.consider(front - MAX_MELEE_REACH);
    if (gap < 0) this.consider(gap + 1);
    this.considerSafePlaces();
    if (around.zones !== null) for (const edge of around.zones.edgesFor(who)) this.consider(around.offsetOfPlace(edge));
    this.consider(-maxWalk);
    if (longReach > MAX_MELEE_REACH) this.consider(-maxRun);
  }

  /** Tries the foremost places that are out of reach of each kind of threat. */
  private considerSafePlaces(): void {
    const { around } = this.places;
    let walkLimit = UNLIMITED_DISTANCE;
    let runLimit = UNLIMITED_DISTANCE;
    let shotLimit = UNLIMITED_DISTANCE;
    let breathLimit = UNLIMITED_DISTANCE;
    for (let index = 0; index < around.groupCount; index++) {
      const { offset, walk, run, meleeRate, meleeReach, rangedRate, rangedReach, profile } = around.groups[index];
      if (meleeRate > 0) {
        walkLimit = Math.min(walkLimit, offset - meleeReach - walk);
        runLimit = Math.min(runLimit, offset - meleeReach - run);
      }
      // A shot that reaches past any retreat must not hide a shorter one that can be avoided.
      const shot = offset - rangedReach - walk;
      if (rangedRate > 0 && shot > this.minMetres) shotLimit = Math.min(shotLimit, shot);
      if (profile.breathRate > 0)
        breathLimit = Math.min(breathLimit, Math.max(offset - walk, around.front + meleeReach) - profile.breathReach);
    }
    if (walkLimit !== UNLIMITED_DISTANCE) {
      this.consider(walkLimit - 1);
      this.consider(runLimit - 1);
    }
    if (shotLimit !== UNLIMITED_DISTANCE) this.consider(shotLimit - 1);
    if (breathLimit !== UNLIMITED_DISTANCE) this.consider(breathLimit - 1);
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
    this.tried?.push({ metres, score });
    if (score <= this.score + EPSILON) return;
    this.score = score;
    this.metres = metres;
  }

  private scoreAt(metres: number): number {
    const { places } = this;
    if (metres === 0) return places.stayScore;
    const defenceLost = this.defenceLostOver(this.who, metres, this.moves);
    return -metres <= this.safeRetreat ? places.scoreAt(metres, defenceLost) : places.scoreLeaving(metres, defenceLost);
  }
}
