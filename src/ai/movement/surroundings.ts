/**
 * Sums up the battlefield as one combatant sees it, so that many places can be scored without another look. An offset
 * is in metres forward of where that combatant stands.
 */

import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import type { BattlefieldView, StateView } from '../../engine/fight-view.js';
import { NOBODY } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import { UNLIMITED_DISTANCE } from '../../engine/turn/battlefield.js';
import type { ActionEvaluator } from '../evaluation/action-evaluator.js';
import { MAX_MELEE_REACH, ThreatProfile } from '../evaluation/combat-model.js';
import { OrderMode, type Orders } from '../orders/orders.js';
import { Situation } from '../weights/features.js';
import { desiredGap } from './ordered-movement.js';

/** Allows for overkill: a foe counts as taking at least this many turns of attacks to knock out. */
const OVERKILL_TURNS = 1.5;

/** Foes of one kind who stand in one place, and who will have their next turn. */
class FoeGroup {
  count = 0;
  offset = 0;
  walk = 0;
  run = 0;
  /** Each rate is 0 if these foes have no such attack on the combatant. */
  meleeRate = 0;
  meleeReach = 0;
  rangedRate = 0;
  rangedReach = 0;
  profile = new ThreatProfile();
}

export class Surroundings {
  who = NOBODY;
  profile = new ThreatProfile();
  walk = 0;
  /** The offsets of the nearest foe and of the foremost friend. With none, they are ±`UNLIMITED_DISTANCE`. */
  gap = 0;
  front = 0;
  /** How far the nearest foe is expected to step back in its turn. */
  foeRetreat = 0;
  /** The strength that its side loses for each unit of work done to it, to the front line, and to its softest friend. */
  loss = 0;
  frontLoss = 0;
  maxFriendLoss = 0;
  /** The strength that one turn of its attacks takes from the foes. */
  turnValue = 0;
  /** Indexed by `Situation`. */
  readonly situation = new Float64Array(Situation.Count).fill(1);
  /** Only the first `groupCount` entries are in use. */
  readonly groups: readonly FoeGroup[];
  groupCount = 0;
  private readonly state: StateView;

  constructor(
    private readonly fight: AbilityFightView,
    private readonly battlefield: BattlefieldView,
    private readonly evaluator: ActionEvaluator,
    private readonly orders: readonly Orders[],
  ) {
    this.state = fight.state;
    this.groups = fight.state.combatants.map(() => new FoeGroup());
  }

  /** The `PositionEvaluator` must have been refreshed for both sides. */
  refresh(who: number): void {
    const { battlefield, situation } = this;
    const { model } = this.evaluator;
    const { side, forward } = this.state.combatants[who];
    this.who = who;
    this.profile = model.profileOf(who);
    this.walk = battlefield.walkDistance(who);
    const nearest = battlefield.nearestFoe(who);
    this.gap = nearest === NOBODY ? UNLIMITED_DISTANCE : this.offsetOf(nearest);
    const givesGround =
      nearest !== NOBODY &&
      (desiredGap(this.fight, this.orders[nearest]) > 0 || model.profileOf(nearest).rangedShare > 0.5);
    this.foeRetreat = givesGround ? battlefield.withinWalls(nearest, forward, battlefield.walkDistance(nearest)) : 0;
    this.measureFriends(side);
    this.measureFoes(1 - side);
    const ours = this.shareAbleToAttack(side, this.gap);
    const theirs = this.shareAbleToAttack(1 - side, Math.max(0, this.front));
    situation[Situation.Shooter] = this.profile.rangedShare;
    situation[Situation.Outshooting] = Math.max(0, Math.min(1, 2 * (ours - theirs)));
    situation[Situation.Outshot] = Math.max(0, Math.min(1, 2 * (theirs - ours)));
    situation[Situation.Joined] = Math.min(ours, theirs);
  }

  offsetOf(other: number): number {
    const { position } = this.battlefield;
    return Math.imul(position[other] - position[this.who], this.state.combatants[this.who].forward);
  }

  private measureFriends(side: number): void {
    const { state, who } = this;
    const { position, model } = this.evaluator;
    this.front = -UNLIMITED_DISTANCE;
    for (let friend = state.sideStart[side]; friend < state.sideEnd[side]; friend++)
      if (friend !== who && state.isStanding(friend)) this.front = Math.max(this.front, this.offsetOf(friend));
    const deathPenalty = position.deathPenalty();
    // Nobody can lose more than its life to one attack, however little work that takes.
    const workPerAttack = position.totalThreat[1 - side] / Math.max(1, state.standing[1 - side]);
    this.frontLoss = this.maxFriendLoss = 0;
    for (let friend = state.sideStart[side], loss = 0; friend < state.sideEnd[side]; friend++) {
      if (!state.isStanding(friend)) continue;
      if (!position.matchesPrevious(friend)) {
        const value = position.contribution(friend) + deathPenalty * model.toughness[friend].deathChance;
        loss = value / Math.max(position.work[friend], workPerAttack);
      }
      if (friend === who) this.loss = loss;
      else {
        this.maxFriendLoss = Math.max(this.maxFriendLoss, loss);
        if (this.offsetOf(friend) >= this.front - 1) this.frontLoss = Math.max(this.frontLoss, loss);
      }
    }
  }

  private measureFoes(side: number): void {
    const { state, profile } = this;
    const { position } = this.evaluator;
    this.turnValue = this.groupCount = 0;
    for (let foe = state.sideStart[side]; foe < state.sideEnd[side]; foe++) {
      if (!state.isStanding(foe)) continue;
      if (!position.matchesPrevious(foe)) {
        const work = Math.max(position.work[foe], OVERKILL_TURNS * profile.bestRate);
        this.turnValue = Math.max(this.turnValue, (profile.bestRate * position.contribution(foe)) / work);
      }
      if (!state.willLoseTurn(foe)) this.addToGroup(foe);
    }
  }

  private addToGroup(foe: number): void {
    const { state, battlefield } = this;
    const profile = this.evaluator.model.profileOf(foe);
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
    group.rangedRate = !prefersMelee ? bestRate : longReach > MAX_MELEE_REACH ? longRate : 0;
    group.rangedReach = prefersMelee ? longReach : bestReach;
    group.profile = profile;
    let index = this.groupCount - 1;
    while (index >= 0 && !areAlike(this.groups[index], group)) index--;
    if (index >= 0) this.groups[index].count++;
    else this.groupCount++;
  }

  /** Returns the share of a side's threat that can summon, or attack someone at `offset` after one walk. */
  private shareAbleToAttack(side: number, offset: number): number {
    const { state, battlefield } = this;
    let able = 0;
    let total = 0;
    for (let who = state.sideStart[side]; who < state.sideEnd[side]; who++) {
      if (!state.isStanding(who)) continue;
      const { bestRate, longRate, bestReach, longReach, summonRate } = this.evaluator.model.profileOf(who);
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
