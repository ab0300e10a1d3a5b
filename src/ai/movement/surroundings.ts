/**
 * Sums up the battlefield as one combatant sees it, so that many places can be scored without another look. An offset
 * is in metres from where that combatant stands, in the direction that it faces. It leaves out wounds, which the arena
 * shows to matter little here, so that the same surroundings come up often. Whatever it reads must be in the key of
 * `PlaceCache`.
 */

import type { BattlefieldView, StateView } from '../../engine/fight-view.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import { distanceBetween, UNLIMITED_DISTANCE } from '../../engine/turn/battlefield.js';
import type { CombatModel } from '../evaluation/combat-model.js';
import { deathPenalty, MIN_THREAT } from '../evaluation/position-evaluator.js';
import { MAX_MELEE_REACH, ThreatProfile } from '../evaluation/threat-profile.js';
import type { Toughness } from '../evaluation/toughness.js';
import { OrderMode, type Orders } from '../orders/orders.js';
import { Situation } from '../weights/features.js';
import type { ZoneMap } from './zone-map.js';

/** Allows for overkill: a foe counts as taking at least this many turns of attacks to knock out. */
const OVERKILL_TURNS = 1.5;

/** However fast a shooter retreats, a pursuer is taken to gain on it at this share of its own pace. */
const MIN_GAIN_IN_CHASE = 0.25;

/** Returns the chance of death for each unit of work that is done to a combatant. */
const riskOfDeath = ({ deathChance, fullWork }: Toughness): number => deathChance / fullWork;

/** Foes of one kind who stand in one place, and who will have their next turn. */
class FoeGroup {
  count = 0;
  offset = 0;
  walk = 0;
  run = 0;
  /** Each rate is 0 if these foes have no such attack on the combatant. */
  meleeRate = 0;
  meleeReach = 0;
  meleeHitChance = 0;
  rangedRate = 0;
  rangedReach = 0;
  /** The further rounds of their fire that each metre between them and the combatant will cost, because they retreat. */
  chaseCost = 0;
  profile = new ThreatProfile();
}

export class Surroundings {
  who = NOBODY;
  profile = new ThreatProfile();
  facing = 1;
  walk = 0;
  /** The offsets of the nearest foe and of the foremost friend. With none, they are ±`UNLIMITED_DISTANCE`. */
  gap = 0;
  front = 0;
  /** For one who has got past the nearest foe, the offset of the next foe ahead. Otherwise it is `gap`. */
  gapAhead = 0;
  /** How far the nearest foes are all expected to step back in their turns. */
  foeRetreat = 0;
  /** The strength that its side loses for each unit of work done to it, to the front line, and to its softest friend. */
  loss = 0;
  frontLoss = 0;
  maxFriendLoss = 0;
  /** The strength that one turn of its attacks takes from the foes. */
  turnValue = 0;
  /** Counts those of its side who stand, itself included. */
  sideSize = 0;
  /** Its work when it is unhurt. */
  work = 0;
  /** Indexed by `Situation`. */
  readonly situation = new Float64Array(Situation.Count).fill(1);
  /** Only the first `groupCount` entries are in use. */
  readonly groups: readonly FoeGroup[];
  groupCount = 0;

  constructor(
    private readonly state: StateView,
    private readonly battlefield: BattlefieldView,
    private readonly model: CombatModel,
    private readonly orders: readonly Orders[],
    /** It is null in a fight that has no zones. */
    readonly zones: ZoneMap | null,
  ) {
    this.groups = state.combatants.map(() => new FoeGroup());
  }

  refresh(who: number): void {
    const { battlefield, situation, model } = this;
    const { side } = this.state.combatants[who];
    this.who = who;
    this.sideSize = this.state.standing[side];
    this.facing = battlefield.facing(who);
    this.profile = model.profileOf(who);
    this.walk = battlefield.walkDistance(who);
    this.work = model.toughness[who].fullWork;
    const nearest = battlefield.nearestFoe(who);
    this.gap = nearest === NOBODY ? UNLIMITED_DISTANCE : this.offsetOf(nearest);
    this.measureFoes(1 - side);
    this.measureFriends(side);
    const ours = this.shareAbleToAttack(side, this.gap);
    const theirs = this.shareAbleToAttack(1 - side, Math.max(0, this.front));
    situation[Situation.Shooter] = this.profile.rangedShare;
    const lead = 2 * (ours - theirs);
    situation[Situation.Outshooting] = Math.max(0, Math.min(1, lead));
    situation[Situation.Outshot] = Math.max(0, Math.min(1, -lead));
    situation[Situation.Joined] = Math.min(ours, theirs);
  }

  /** There is no getting away from a foe who clings, so it does not try. */
  get isClungTo(): boolean {
    return (this.state.forbidden[this.who] & Forbid.LeaveSource) !== 0;
  }

  offsetOf(other: number): number {
    return this.offsetOfPlace(this.battlefield.position[other]);
  }

  offsetOfPlace(place: number): number {
    return Math.imul(place - this.battlefield.position[this.who], this.facing);
  }

  /** Returns the strength that a turn in any zones at this offset would cost its side. */
  lossToZones(offset: number): number {
    const { zones, who } = this;
    return zones === null ? 0 : this.loss * zones.workAt(who, this.battlefield.position[who] + offset * this.facing);
  }

  private measureFriends(side: number): void {
    const { state, who, model } = this;
    this.front = -UNLIMITED_DISTANCE;
    for (let friend = state.sideStart[side]; friend < state.sideEnd[side]; friend++)
      if (friend !== who && state.isStanding(friend)) this.front = Math.max(this.front, this.offsetOf(friend));
    const penalty = deathPenalty(this.strengthOf(side), this.strengthOf(1 - side));
    const minRisk = this.lowestRiskOfDeath(side);
    this.frontLoss = this.maxFriendLoss = 0;
    for (let friend = state.sideStart[side], last = NOBODY, loss = 0; friend < state.sideEnd[side]; friend++) {
      if (!state.isStanding(friend)) continue;
      const toughness = model.toughness[friend];
      // Copies of a member are listed together, and mostly have the same loss.
      if (last === NOBODY || toughness !== model.toughness[last] || this.threatOf(friend) !== this.threatOf(last))
        loss = this.strengthPerWork(friend) + penalty * (riskOfDeath(toughness) - minRisk);
      last = friend;
      if (friend === who) this.loss = loss;
      else {
        this.maxFriendLoss = Math.max(this.maxFriendLoss, loss);
        if (this.offsetOf(friend) >= this.front - 1) this.frontLoss = Math.max(this.frontLoss, loss);
      }
    }
  }

  /** Someone has to take the blows, so only the risk beyond this is a reason to hang back. */
  private lowestRiskOfDeath(side: number): number {
    const { state, model } = this;
    let lowest = Number.POSITIVE_INFINITY;
    for (let who = state.sideStart[side]; who < state.sideEnd[side]; who++)
      if (state.isStanding(who)) lowest = Math.min(lowest, riskOfDeath(model.toughness[who]));
    return lowest;
  }

  private threatOf(who: number): number {
    const { bestRate, summonRate } = this.model.profileOf(who);
    return MIN_THREAT + bestRate + summonRate;
  }

  /** Estimates a side's strength (see `PositionEvaluator`) as if its members fell in no particular order. */
  private strengthOf(side: number): number {
    const { state, model } = this;
    let threat = MIN_THREAT;
    let work = MIN_THREAT;
    for (let who = state.sideStart[side]; who < state.sideEnd[side]; who++) {
      if (!state.isStanding(who)) continue;
      threat += this.threatOf(who);
      work += model.toughness[who].fullWork;
    }
    return (threat * work * (1 + 1 / Math.max(1, state.standing[side]))) / 2;
  }

  /** Returns the strength that `who` adds to its side, for each unit of its work. */
  private strengthPerWork(who: number): number {
    const { state, model } = this;
    const { side } = state.combatants[who];
    const threatPerWork = this.threatOf(who) / model.toughness[who].fullWork;
    let sum = 0;
    for (let friend = state.sideStart[side]; friend < state.sideEnd[side]; friend++)
      if (state.isStanding(friend))
        sum += Math.min(this.threatOf(friend), threatPerWork * model.toughness[friend].fullWork);
    return sum;
  }

  private measureFoes(side: number): void {
    const { state, battlefield, model } = this;
    let maxWork = 0;
    let foeThreat = MIN_THREAT;
    this.groupCount = 0;
    this.gapAhead = this.gap;
    this.foeRetreat = UNLIMITED_DISTANCE;
    for (let foe = state.sideStart[side]; foe < state.sideEnd[side]; foe++) {
      if (!state.isStanding(foe)) continue;
      foeThreat += this.threatOf(foe);
      maxWork = Math.max(maxWork, model.toughness[foe].fullWork);
      if (!state.willLoseTurn(foe)) this.addToGroup(foe);
      const offset = this.offsetOf(foe);
      if (this.gap < 0 && offset > 0 && (this.gapAhead < 0 || offset < this.gapAhead)) this.gapAhead = offset;
      if (offset !== this.gap) continue;
      const retreat = this.givesGround(foe)
        ? battlefield.withinWalls(foe, this.facing, battlefield.walkDistance(foe))
        : 0;
      this.foeRetreat = Math.min(this.foeRetreat, retreat);
    }
    this.turnValue = foeThreat * Math.min(this.profile.bestRate, maxWork / OVERKILL_TURNS);
  }

  private givesGround(foe: number): boolean {
    const { movesFreely, keepDistance } = this.orders[foe];
    const { rangedShare } = this.model.profileOf(foe);
    return movesFreely ? rangedShare > 0.5 : keepDistance > 0 && rangedShare > 0;
  }

  private addToGroup(foe: number): void {
    const { state, battlefield } = this;
    const profile = this.model.profileOf(foe);
    const { bestRate, bestReach, longRate, longReach } = profile;
    const group = this.groups[this.groupCount];
    const prefersMelee = bestReach <= MAX_MELEE_REACH;
    const isOutOfMelee = (state.forbidden[this.who] & ~state.forbidden[foe] & Forbid.Melee) !== 0;
    group.count = 1;
    group.offset = this.offsetOf(foe);
    group.walk = battlefield.walkDistance(foe);
    group.run = this.orders[foe].charge === OrderMode.Never ? group.walk : battlefield.runDistance(foe);
    group.meleeRate = prefersMelee && !isOutOfMelee ? bestRate : 0;
    group.meleeReach = prefersMelee ? bestReach : 1;
    group.meleeHitChance = this.model.meleeHitChance(foe);
    group.rangedRate = !prefersMelee ? bestRate : longReach > MAX_MELEE_REACH ? longRate : 0;
    group.rangedReach = prefersMelee ? longReach : bestReach;
    group.chaseCost = group.rangedRate > 0 && group.rangedReach > this.profile.longReach ? this.chaseCostOf(foe) : 0;
    group.profile = profile;
    let index = this.groupCount - 1;
    while (index >= 0 && !areAlike(this.groups[index], group)) index--;
    if (index >= 0) this.groups[index].count++;
    else this.groupCount++;
  }

  /** Returns how much a shooter's retreat adds to `roundsUnderFire`. It adds nothing if a wall will soon end it. */
  private chaseCostOf(foe: number): number {
    const retreat = this.battlefield.runDistance(foe);
    const hasRoom = this.battlefield.withinWalls(foe, this.facing, 2 * retreat) === 2 * retreat;
    return hasRoom && this.givesGround(foe) ? this.roundsUnderFire(retreat) - this.roundsUnderFire(0) : 0;
  }

  /** Returns the rounds of fire that gaining one metre costs, at a walk or else at a run, in which each round hurts more. */
  private roundsUnderFire(retreat: number): number {
    const { walk } = this;
    const roundsAt = (pace: number): number => 1 / Math.max(1, MIN_GAIN_IN_CHASE * pace, pace - retreat);
    return Math.min(roundsAt(2 * walk), this.model.toughness[this.who].exposure(2 * walk) * roundsAt(4 * walk));
  }

  /** Returns the share of a side's threat that can summon, or attack someone at `offset` after one walk. */
  private shareAbleToAttack(side: number, offset: number): number {
    const { state, battlefield } = this;
    let able = 0;
    let total = 0;
    for (let who = state.sideStart[side]; who < state.sideEnd[side]; who++) {
      if (!state.isStanding(who)) continue;
      const { bestRate, longRate, bestReach, longReach, summonRate } = this.model.profileOf(who);
      const shortfall = Math.abs(offset - this.offsetOf(who)) - battlefield.walkDistance(who);
      if (shortfall <= longReach) able += shortfall <= bestReach ? bestRate : longRate;
      able += summonRate;
      total += bestRate + summonRate;
    }
    return total > 0 ? able / total : 0;
  }
}

const areAlike = (a: FoeGroup, b: FoeGroup): boolean =>
  a.offset === b.offset &&
  a.chaseCost === b.chaseCost &&
  a.walk === b.walk &&
  a.run === b.run &&
  a.meleeRate === b.meleeRate &&
  a.meleeReach === b.meleeReach &&
  a.rangedRate === b.rangedRate &&
  a.rangedReach === b.rangedReach &&
  a.profile.breathRate === b.profile.breathRate &&
  a.profile.breathReach === b.profile.breathReach &&
  a.profile.blastRate === b.profile.blastRate &&
  a.profile.blastRadius === b.profile.blastRadius;

export const isInMelee = (state: StateView, battlefield: BattlefieldView, who: number, foe: number): boolean =>
  state.isStanding(who) && distanceBetween(battlefield, who, foe) < MAX_MELEE_REACH;
