/**
 * Scores a place at which to end a turn, by looking one enemy turn ahead:
 *
 * score = gainPerWork × (0.5 × next turn's attack − urgency × work missed while out of reach − tie-break)
 * − expected loss to the foes' next turns − risk of a reckless charge
 *
 * Each foe is assumed to attack whoever gives it the largest gain, so standing in its reach costs only the excess over
 * what it would do to a friend anyway. Destinations are in metres forward of where the combatant stands. Scores are in
 * strength (see `PositionEvaluator`), and only differences between them are meaningful.
 */

import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import type { BattlefieldView, StateView } from '../../engine/fight-view.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import { UNLIMITED_DISTANCE } from '../../engine/turn/battlefield.js';
import { EPSILON } from '../choice-queries.js';
import type { ActionEvaluator } from '../evaluation/action-evaluator.js';
import { ThreatProfile } from '../evaluation/combat-model.js';
import type { Toughness } from '../evaluation/toughness.js';
import { OrderMode, type Orders } from '../orders/orders.js';

/** The sides take turns to attack, so an attack next turn is worth half of one now. */
const NEXT_TURN_DISCOUNT = 0.5;
/** Breaks ties in favour of advancing, and of walking. It is the fraction of a turn that one metre is worth. */
const TIE_BREAK_PER_METRE = 1e-3;
/** Allows for overkill: a foe counts as taking at least this many turns of attacks to knock out. */
const OVERKILL_TURNS = 1.5;
/** A foe with any ranged attack is likely to use it, so its rate is multiplied by this, up to the foe's best rate. */
const FOE_RANGED_WEIGHT = 3;
/** When a side has to close in, each round of walking that is still needed costs this fraction of a turn. */
const DISTANCE_PENALTY = 0.3;
/** A foe may charge even when that looks unwise. A ranged fighter allows for this fraction of its attack. */
const RECKLESS_CHARGE_WEIGHT = 0.1;
/** An attack that reaches farther than this many metres counts as ranged, and is made from behind the front line. */
export const MAX_MELEE_REACH = 3;

/** A group of interchangeable standing foes, with what the evaluator needs to know about each of them. */
class FoeGroup {
  count = 0;
  /** The group's distance forward of the combatant being evaluated, in metres. */
  offset = 0;
  walkDistance = 0;
  runDistance = 0;
  /** The score that a foe loses by running in, for each unit by which its `exposure` rises above 1. */
  runningRisk = 0;
  profile = new ThreatProfile();
  /** What a foe would gain by attacking someone else, with its best attack and with its longest-ranged one. */
  bestGainOnOthers = 0;
  longGainOnOthers = 0;
  constructor(public toughness: Toughness) {}
}

export class DestinationEvaluator {
  /** Metres forward to the nearest foe and to the foremost friend. With none, they are ±`UNLIMITED_DISTANCE`. */
  gap = 0;
  front = 0;
  /** How much the foes gain from each round in which neither side closes in, from 0 to 1. */
  urgency = 0;
  /** The farthest destination at which no foe could walk up and use its best attack. */
  safeUpTo = 0;
  /** The chance that no free attack stops the move. `costOfLeaving` sets it. */
  escapeChance = 1;
  private who = NOBODY;
  private ownProfile = new ThreatProfile();
  private walkDistance = 0;
  private runDistance = 0;
  private meleeReach = 0;
  private nearest = NOBODY;
  private nearestProfile = new ThreatProfile();
  private nearestWalk = 0;
  private nearestRun = 0;
  /** How far the nearest foe can run back before it meets a wall. */
  private nearestRetreat = 0;
  /** The score of staying put, which every other is compared with. It is NaN until it is first needed. */
  private stayScore = Number.NaN;
  private readonly foeGroups: FoeGroup[];
  private foeGroupCount = 0;
  /** The score lost per unit of work that foes do to this combatant, and gained per unit that it does to them. */
  private lossPerWork = 0;
  private gainPerWork = 0;
  /** The part of `lossPerWork` that waiting would only postpone. */
  private unavoidableLoss = 0;
  /** Divides the risk of running in, because friends who run in too will draw some of the attacks. */
  private riskSharing = 1;
  /** True if a foe would close to melee with this combatant. `expectedLoss` sets it. */
  private willBeEngaged = false;
  private readonly state: StateView;

  constructor(
    private readonly fight: AbilityFightView,
    private readonly battlefield: BattlefieldView,
    private readonly evaluator: ActionEvaluator,
    private readonly orders: readonly Orders[],
  ) {
    this.state = fight.state;
    this.foeGroups = evaluator.model.toughness.map((toughness) => new FoeGroup(toughness));
  }

  /** Prepares to score destinations for `who`. The `PositionEvaluator` must have been refreshed. */
  refresh(who: number, mustEngage: boolean): void {
    const { state, battlefield } = this;
    const { position, model } = this.evaluator;
    const { side } = state.combatants[who];
    this.who = who;
    this.walkDistance = battlefield.walkDistance(who);
    this.runDistance = battlefield.runDistance(who);
    this.meleeReach = battlefield.meleeReach(who);
    this.stayScore = Number.NaN;
    this.ownProfile = model.profileOf(who);
    this.findGainPerWork(side);
    this.findFront(side);
    // Foes have other targets: melee can reach the friends in the front line, and a ranged attack any friend.
    const deathPenalty = position.deathPenalty();
    let frontLoss = 0;
    let maxFriendLoss = 0;
    let loss = 0;
    for (let friend = state.sideStart[side]; friend < state.sideEnd[side]; friend++) {
      if (!state.isStanding(friend)) continue;
      // A friend that is like the previous one keeps its `loss`.
      if (!position.matchesPrevious(friend))
        loss =
          (position.contribution(friend) + deathPenalty * model.toughness[friend].deathChance) / position.work[friend];
      if (friend === who) this.lossPerWork = loss;
      else {
        maxFriendLoss = Math.max(maxFriendLoss, loss);
        if (this.offsetOf(friend) >= this.front - 1) frontLoss = Math.max(frontLoss, loss);
      }
    }
    this.findNearest();
    // The side that can bring less of its threat to bear from here is the one that needs to close in.
    const ourActiveShare = this.activeShare(side, this.gap, 1);
    const theirActiveShare = this.activeShare(1 - side, Math.max(0, this.front), FOE_RANGED_WEIGHT);
    const outshoots = ourActiveShare > theirActiveShare + EPSILON;
    const prefersToWait = outshoots && this.gap - Math.max(0, this.front) >= MAX_MELEE_REACH;
    this.groupFoes(1 - side, frontLoss, maxFriendLoss, prefersToWait);
    this.urgency = Math.max(0, Math.min(1, (theirActiveShare - ourActiveShare) / Math.max(0.2, 1 - ourActiveShare)));
    // A side that cannot afford to wait must take the foes' first attacks at some point, whoever steps in first.
    this.unavoidableLoss =
      mustEngage || this.urgency > EPSILON ? Math.min(this.lossPerWork, frontLoss || UNLIMITED_DISTANCE) : 0;
    this.riskSharing =
      outshoots || this.ownProfile.bestReach > MAX_MELEE_REACH ? 1 : Math.sqrt(this.countMeleeFighters(side));
  }

  /** Scores standing `metres` forward, having lost `defenceLost` by running there. */
  scoreAt(metres: number, defenceLost: number): number {
    if (this.nearest === NOBODY) return 0;
    if (metres !== 0) return this.computeScore(metres, defenceLost);
    if (Number.isNaN(this.stayScore)) this.stayScore = this.computeScore(0, 0);
    return this.stayScore;
  }

  private computeScore(metres: number, defenceLost: number): number {
    const { urgency, walkDistance, nearestProfile: foe } = this;
    const { bestRate, longRate, bestReach, longReach } = this.ownProfile;
    const incomingLoss = this.expectedLoss(metres, defenceLost);
    const walkPerRound = Math.max(1, 2 * walkDistance);
    const distance = Math.abs(this.gap - metres);
    // A ranged foe will step back, unless it is pinned in melee.
    const backsOff = distance > this.meleeReach && foe.longReach > MAX_MELEE_REACH;
    const laterDistance = distance + (backsOff ? this.foeRetreat(distance) : 0);
    const nextAttack = Math.max(
      longRate * this.nextAttackFraction(distance - longReach),
      bestRate * (this.willBeEngaged ? 1 : this.nextAttackFraction(laterDistance - bestReach)),
    );
    const roundsToAnyAttack =
      Math.max(0, (longReach > bestReach ? distance : laterDistance) - longReach - walkDistance) / walkPerRound;
    const missedWork =
      ((bestRate - longRate) * Math.max(0, laterDistance - bestReach - walkDistance)) / walkPerRound +
      longRate * roundsToAnyAttack;
    const distancePenalty =
      (DISTANCE_PENALTY * (bestRate - (longReach > bestReach ? longRate : 0)) * Math.max(0, distance - bestReach)) /
      walkPerRound;
    const tieBreak =
      TIE_BREAK_PER_METRE * (missedWork * walkPerRound + bestRate * (2 * defenceLost + Math.abs(metres) / 10));
    // The foe could attack after one run, or be adjacent to this ranged fighter after two.
    const runs = Math.max(1, Math.ceil((distance - foe.bestReach) / Math.max(1, this.nearestRun)));
    const chargeRisk =
      bestReach > MAX_MELEE_REACH && runs <= 2 ? (RECKLESS_CHARGE_WEIGHT * foe.bestRate * this.lossPerWork) / runs : 0;
    return (
      this.gainPerWork * (NEXT_TURN_DISCOUNT * nextAttack - urgency * (missedWork + distancePenalty) - tieBreak) -
      incomingLoss -
      chargeRisk
    );
  }

  /** Returns the score lost to the free attacks that retreating to `metres` provokes, and sets `escapeChance`. */
  costOfLeaving(metres: number): number {
    const { fight, state, battlefield, who } = this;
    const { side } = state.combatants[who];
    let cost = 0;
    this.escapeChance = 1;
    for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
      const reach = state.isStanding(foe) && battlefield.threatens(foe) ? battlefield.meleeReach(foe) : -1;
      const leavesReach = Math.abs(this.offsetOf(foe)) <= reach && this.offsetOf(foe) - metres > reach;
      const weapon = leavesReach ? fight.ruleset.readyWeapon(foe, who) : null;
      if (weapon === null) continue;
      cost +=
        (this.lossPerWork * this.evaluator.model.profileOf(foe).bestRate) / fight.ruleset.attackCount(foe, weapon);
      this.escapeChance *= 1 - fight.attacks.forecast(foe, weapon, who).hitChance;
    }
    return cost;
  }

  /** Returns how far the nearest foe would retreat. It runs if that takes it out of reach, as running is then free. */
  private foeRetreat(distance: number): number {
    const isSafe = distance + this.nearestRetreat > this.runDistance + this.ownProfile.bestReach;
    return isSafe ? this.nearestRetreat : Math.min(this.nearestWalk, this.nearestRetreat);
  }

  /** Values this combatant's damage by the foe against whom it is worth most. */
  private findGainPerWork(side: number): void {
    const { state } = this;
    const { position } = this.evaluator;
    this.gainPerWork = 0;
    for (let foe = state.sideStart[1 - side]; foe < state.sideEnd[1 - side]; foe++) {
      if (!state.isStanding(foe) || position.matchesPrevious(foe)) continue;
      const work = Math.max(position.work[foe], OVERKILL_TURNS * this.ownProfile.bestRate);
      this.gainPerWork = Math.max(this.gainPerWork, position.contribution(foe) / work);
    }
  }

  private findFront(side: number): void {
    const { state, who } = this;
    this.front = -UNLIMITED_DISTANCE;
    for (let friend = state.sideStart[side]; friend < state.sideEnd[side]; friend++) {
      if (friend !== who && state.isStanding(friend)) this.front = Math.max(this.front, this.offsetOf(friend));
    }
  }

  private findNearest(): void {
    const { battlefield } = this;
    const { model } = this.evaluator;
    this.nearest = battlefield.nearestFoe(this.who);
    this.gap = this.nearest === NOBODY ? UNLIMITED_DISTANCE : this.offsetOf(this.nearest);
    if (this.nearest !== NOBODY) {
      this.nearestProfile = model.profileOf(this.nearest);
      this.nearestWalk = battlefield.walkDistance(this.nearest);
      this.nearestRun = battlefield.runDistance(this.nearest);
      const back = -this.state.combatants[this.nearest].forward;
      this.nearestRetreat = battlefield.withinWalls(this.nearest, back, this.nearestRun);
    }
  }

  /**
   * Fills `foeGroups` and sets `safeUpTo`. Foes who will lose their turn are left out, unless `prefersToWait` is set: a
   * side that outshoots distant foes would throw that advantage away by running at them.
   */
  private groupFoes(side: number, frontLoss: number, maxFriendLoss: number, prefersToWait: boolean): void {
    const { state, battlefield } = this;
    const { position, model } = this.evaluator;
    let last = NOBODY;
    this.safeUpTo = UNLIMITED_DISTANCE;
    this.foeGroupCount = 0;
    // Only one charging foe can be punished, so they share the risk. All charge if ordered to, and otherwise some.
    const runningRisk = (this.gainPerWork * (this.ownProfile.bestRate + position.totalThreat[1 - side])) / 2;
    const meleeCount = this.countMeleeFighters(side);
    for (let foe = state.sideStart[side]; foe < state.sideEnd[side]; foe++) {
      if (!state.isStanding(foe)) continue;
      const offset = this.offsetOf(foe);
      if (state.willLoseTurn(foe) && !prefersToWait) continue;
      const isLikeLast = last !== NOBODY && position.areAlike(foe, last);
      if (isLikeLast && battlefield.walkDistance(foe) === battlefield.walkDistance(last)) {
        this.foeGroups[this.foeGroupCount - 1].count++;
        continue;
      }
      const { charge } = this.orders[foe];
      const profile = model.profileOf(foe);
      const { bestRate, bestReach, longRate, longReach } = profile;
      // A foe that has only melee attacks cannot threaten someone who is out of its melee, as by flying.
      if (longReach <= MAX_MELEE_REACH && state.forbidden[this.who] & ~state.forbidden[foe] & Forbid.Melee) continue;
      const group = this.foeGroups[this.foeGroupCount++];
      last = foe;
      group.count = 1;
      group.offset = offset;
      group.walkDistance = battlefield.walkDistance(foe);
      group.runDistance = charge === OrderMode.Never ? group.walkDistance : battlefield.runDistance(foe);
      group.runningRisk = runningRisk / (charge === OrderMode.Always ? meleeCount : Math.sqrt(meleeCount));
      group.profile = profile;
      group.toughness = model.toughness[foe];
      const toFront = Math.abs(offset - this.front);
      const friendLoss = bestReach > MAX_MELEE_REACH ? maxFriendLoss : frontLoss;
      group.bestGainOnOthers = netGain(group, bestRate * friendLoss, toFront - bestReach);
      group.longGainOnOthers =
        longReach > bestReach ? netGain(group, longRate * maxFriendLoss, toFront - longReach) : 0;
      // A foe whose reach covers even a full run back cannot be avoided, so it does not limit `safeUpTo`.
      if (bestReach < offset + this.runDistance)
        this.safeUpTo = Math.min(this.safeUpTo, offset - bestReach - group.walkDistance - 1);
    }
  }

  /** Counts a side's standing melee fighters. It returns at least 1, because the result is used as a divisor. */
  private countMeleeFighters(side: number): number {
    const { state } = this;
    let count = 0;
    for (let who = state.sideStart[side]; who < state.sideEnd[side]; who++)
      if (state.isStanding(who) && this.evaluator.model.profileOf(who).bestReach <= MAX_MELEE_REACH) count++;
    return Math.max(1, count);
  }

  private offsetOf(other: number): number {
    const { position } = this.battlefield;
    return Math.imul(position[other] - position[this.who], this.state.combatants[this.who].forward);
  }

  /** Returns the fraction of next turn's attack that is left if the combatant must first cover `shortfall` metres. */
  private nextAttackFraction(shortfall: number): number {
    const { battlefield, who } = this;
    if (shortfall <= this.walkDistance) return 1;
    if (shortfall > this.runDistance || this.orders[who].charge === OrderMode.Never) return 0;
    // Running is charged for its risk: taking 30% more damage, an exposure of 1.3, leaves 70% of the attack.
    return Math.max(0, 2 - this.evaluator.model.toughness[who].exposure(battlefield.defenceLost(who, shortfall)));
  }

  /** Returns the fraction of a side's threat that can reach someone at `targetOffset` after one walk. */
  private activeShare(side: number, targetOffset: number, rangedWeight: number): number {
    const { state, battlefield } = this;
    let active = 0;
    let total = 0;
    for (let who = state.sideStart[side]; who < state.sideEnd[side]; who++) {
      if (!state.isStanding(who)) continue;
      const { bestRate, longRate, bestReach, longReach } = this.evaluator.model.profileOf(who);
      const shortfall = Math.abs(targetOffset - this.offsetOf(who)) - battlefield.walkDistance(who);
      if (shortfall <= bestReach) active += bestRate;
      else if (shortfall <= longReach) active += Math.min(bestRate, longRate * rangedWeight);
      total += bestRate;
    }
    return total > 0 ? active / total : 0;
  }

  /** Returns the score that the foes' next turns would cost this side. Each foe attacks whoever it gains most from. */
  private expectedLoss(metres: number, defenceLost: number): number {
    const { who } = this;
    const { position, model } = this.evaluator;
    const extraExposure = (model.toughness[who].exposure(defenceLost) - 1) / this.riskSharing;
    // Nobody can move past a standing foe, so the front line shields anyone more than a reach behind it.
    const behind = this.front - metres;
    let baseLoss = 0;
    let extraLoss = 0;
    let incomingWork = 0;
    this.willBeEngaged = false;
    for (let index = 0; index < this.foeGroupCount; index++) {
      const group = this.foeGroups[index];
      const { bestRate, bestReach, longRate, longReach, bestAttackShare, longAttackShare } = group.profile;
      const distance = Math.abs(group.offset - metres);
      const bestLoss = bestRate * this.lossPerWork * (1 + extraExposure * bestAttackShare);
      const longLoss = longRate * this.lossPerWork * (1 + extraExposure * longAttackShare);
      const bestGain = behind > bestReach ? 0 : netGain(group, bestLoss, distance - bestReach);
      const usesLongRange = longReach !== bestReach && behind <= longReach;
      const longGain = usesLongRange ? netGain(group, longLoss, distance - longReach) : 0;
      const gainOnSelf = Math.max(bestGain, longGain);
      const gainOnOthers = Math.max(
        -behind > bestReach ? 0 : group.bestGainOnOthers,
        -behind > longReach ? 0 : group.longGainOnOthers,
      );
      const baseGain = Math.max(gainOnOthers, bestRate * this.unavoidableLoss);
      baseLoss += group.count * baseGain;
      if (gainOnSelf <= gainOnOthers) continue;
      this.willBeEngaged ||= gainOnSelf === bestGain && bestReach <= MAX_MELEE_REACH;
      if (gainOnSelf <= baseGain) continue;
      extraLoss += group.count * (gainOnSelf - baseGain);
      incomingWork += group.count * bestRate * (1 + extraExposure * bestAttackShare);
    }
    // The extra loss saturates, because the combatant can be knocked out only once.
    return baseLoss + extraLoss / (1 + incomingWork / (2 * position.work[who]));
  }
}

/** Returns what is left of `gain` for a foe who must first cover `shortfall` metres. */
function netGain({ walkDistance, runDistance, runningRisk, toughness }: FoeGroup, gain: number, shortfall: number) {
  if (shortfall <= walkDistance) return gain;
  if (shortfall > runDistance) return 0;
  return Math.max(0, gain - (toughness.exposure(shortfall - walkDistance) - 1) * runningRisk);
}
