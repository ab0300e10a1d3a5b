/**
 * Scores a place at which to end a turn, as the sum of each `Feature` that it has times that feature's weight. Places
 * are in metres forward of where the combatant stands. Scores are in strength (see `PositionEvaluator`), and only
 * differences between them are meaningful.
 */

import type { StateView } from '../../engine/fight-view.js';
import { UNLIMITED_DISTANCE } from '../../engine/turn/battlefield.js';
import type { CombatModel } from '../evaluation/combat-model.js';
import { MAX_MELEE_REACH } from '../evaluation/threat-profile.js';
import { Feature, firstWeightOf, Situation, type Weights } from '../weights/features.js';
import type { Surroundings } from './surroundings.js';

/** Breaks ties in favour of short moves. It is the fraction of a turn that one metre costs. */
const TIE_BREAK_PER_METRE = 1e-4;
/** A melee foe counts as near while it is within this many walks. */
const NEAR_WALKS = 6;
/** A distance from a friend or a foe counts no further than this many rounds of walking. */
const MAX_ROUNDS_APART = 2;
/** However fast a foe gives ground, the gap is taken to close at this share of the pursuer's pace. */
const MIN_CLOSING_SHARE = 0.4;
/** An action counts at least this much against a place, whatever weight has been fitted. */
const MIN_ACTION_WEIGHT = 0.5;

/** A zone is sure to affect whoever stays in it, so it counts this many times as much as a breath that may not come. */
const ZONE_WEIGHT = 3;

export class PlaceEvaluator {
  /** Indexed by feature: its weight in the present situation, and how much of it the place last measured has. */
  readonly weights = new Float64Array(Feature.Count);
  private readonly amounts = new Float64Array(Feature.ActsNow);
  stayScore = 0;

  constructor(
    private readonly state: StateView,
    private readonly model: CombatModel,
    private readonly weightsBySide: readonly Weights[],
    readonly around: Surroundings,
  ) {}

  /** Prepares to score places for `who`. */
  refresh(who: number): void {
    const { around, weights } = this;
    around.refresh(who);
    const all = this.weightsBySide[this.state.combatants[who].side];
    for (let feature = 0; feature < Feature.Count; feature++) {
      let weight = 0;
      for (let situation = 0; situation < Situation.Count; situation++)
        weight += around.situation[situation] * all[firstWeightOf(feature) + situation];
      weights[feature] = weight;
    }
    this.stayScore = this.scoreAt(0, 0);
  }

  /** Scores standing `metres` forward, having lost `defenceLost` by running there. */
  scoreAt(metres: number, defenceLost: number): number {
    const { amounts, weights, around } = this;
    if (around.gap === UNLIMITED_DISTANCE) return 0;
    this.measureThreats(metres, defenceLost);
    this.measureOpportunities(metres);
    let score = -TIE_BREAK_PER_METRE * Math.abs(metres) * around.turnValue;
    for (let feature = 0; feature < Feature.ActsNow; feature++) score += weights[feature] * amounts[feature];
    return score;
  }

  /** Scores a retreat that provokes free attacks, any of which may stop it. */
  scoreLeaving(metres: number, defenceLost: number): number {
    const { groups, groupCount, loss } = this.around;
    let work = 0;
    let escapeChance = 1;
    for (let index = 0; index < groupCount; index++) {
      const { count, offset, meleeRate, meleeReach, meleeHitChance } = groups[index];
      if (meleeRate === 0 || Math.abs(offset) > meleeReach || offset - metres <= meleeReach) continue;
      work += count * meleeRate;
      escapeChance *= (1 - meleeHitChance) ** count;
    }
    const gain = escapeChance * (this.scoreAt(metres, defenceLost) - this.stayScore);
    return this.stayScore + gain + this.weights[Feature.FreeAttacks] * loss * work;
  }

  /** Converts the score of a place to a gain over staying put, in the units in which actions are scored. */
  gainOf(score: number): number {
    return (score - this.stayScore) / Math.max(MIN_ACTION_WEIGHT, 1 + this.weights[Feature.ActsNow]);
  }

  /** Returns the feature that does most to make a place better than staying put. */
  mainReasonFor(metres: number, defenceLost: number): Feature {
    this.scoreAt(0, 0);
    const before = this.amounts.slice();
    this.scoreAt(metres, defenceLost);
    const gains = this.amounts.map((amount, feature) => this.weights[feature] * (amount - before[feature]));
    return gains.indexOf(Math.max(...gains));
  }

  private measureThreats(metres: number, defenceLost: number): void {
    const { amounts, around } = this;
    const { front, loss } = around;
    // Nobody can move past a standing foe, so the front line shields anyone more than a reach behind it.
    const behind = front - metres;
    const ownRange = around.profile.longReach + 2 * around.walk;
    // These sum the work that foes could do to this combatant, and the part of it that needs a roll to hit.
    let incoming = 0;
    let rolled = 0;
    for (let feature = 0; feature <= Feature.FreeAttacks; feature++) amounts[feature] = 0;
    for (let index = 0; index < around.groupCount; index++) {
      const { count, offset, walk, run, meleeRate, meleeReach, rangedRate, rangedReach, chaseCost, profile } =
        around.groups[index];
      const distance = Math.abs(offset - metres);
      const toFront = Math.abs(offset - front);
      const nearest = Math.min(distance, toFront);
      const ranged = nearest <= rangedReach + walk ? count * rangedRate : 0;
      amounts[rangedReach + walk < ownRange ? Feature.FoesCanShoot : Feature.FoesOutrange] += ranged * loss;
      if (metres < 0 && rangedReach > around.profile.longReach)
        amounts[Feature.BacksFromShooters] += (count * rangedRate * loss * -metres) / Math.max(1, 2 * around.walk);
      const metresToChase = Math.max(0, Math.min(distance, rangedReach + walk) - around.profile.longReach);
      amounts[Feature.ShotsInChase] += (count * rangedRate * loss * metresToChase * chaseCost) / around.sideSize;
      if (ranged > 0 && distance <= rangedReach + walk && behind <= rangedReach) {
        incoming += ranged;
        rolled += ranged * profile.longAttackShare;
        if (toFront <= rangedReach + walk)
          amounts[Feature.SofterUnderFire] += ranged * Math.max(0, loss - around.maxFriendLoss);
      }
      // A foe who can shoot already gains only the difference by closing in.
      const melee = count * meleeRate - ranged;
      if (melee > 0) {
        const shortfall = Math.max(0, nearest - meleeReach);
        if (shortfall <= walk) amounts[Feature.FoesCanWalkUp] += melee * loss;
        else if (shortfall <= run) amounts[Feature.FoesCanRunUp] += (melee * loss * (run - shortfall)) / walk;
        amounts[Feature.FoesAreNear] += melee * loss * Math.max(0, 1 - shortfall / Math.max(1, NEAR_WALKS * walk));
        if (behind <= meleeReach && distance - meleeReach <= run) {
          const needsRun = distance - meleeReach > walk;
          const likely = needsRun ? melee / 2 : melee;
          incoming += likely;
          rolled += likely * profile.bestAttackShare;
          if (toFront - meleeReach <= (needsRun ? run : walk) && -behind <= meleeReach)
            amounts[Feature.SofterInMelee] += likely * (loss - around.frontLoss);
        }
      }
      if (profile.breathRate > 0 && distance - Math.min(walk, Math.max(0, toFront - meleeReach)) <= profile.breathReach)
        amounts[Feature.InsideBreath] += count * profile.breathRate * loss;
      if (profile.blastRate > 0 && Math.abs(behind) <= profile.blastRadius)
        amounts[Feature.BunchedUp] += count * profile.blastRate * loss;
    }
    amounts[Feature.InsideBreath] += ZONE_WEIGHT * around.lossToZones(metres);
    // A side that is outshot must face the foes' first blows at some point, so putting them off saves little.
    const patience = 1 - around.situation[Situation.Outshot];
    for (let feature = Feature.FoesCanWalkUp; feature <= Feature.FoesAreNear; feature++) amounts[feature] *= patience;
    if (defenceLost === 0) return;
    const extra = rolled * (this.model.toughness[around.who].exposure(defenceLost) - 1);
    // The loss levels off, because the combatant can be knocked out only once.
    amounts[Feature.LowDefence] = (loss * extra) / (1 + (incoming + extra) / (2 * around.work));
  }

  private measureOpportunities(metres: number): void {
    const { amounts } = this;
    const { profile, walk, front, foeRetreat, turnValue } = this.around;
    const { bestRate, longRate, bestReach, longReach } = profile;
    const distance = this.distanceToFoe(metres);
    const beyondMelee = Math.max(0, distance - Math.min(bestReach, MAX_MELEE_REACH));
    // A foe who is pinned in melee will not step back.
    const shortfall = distance + (beyondMelee > 0 ? foeRetreat : 0) - bestReach;
    const walkPerRound = Math.max(1, 2 * walk);
    // Its longest attack gives this part of a turn's value, and its best attack adds the rest.
    const longValue = longReach > bestReach ? (turnValue * longRate) / bestRate : 0;
    const longShortfall = Math.max(0, distance - longReach - walk);
    const shotValue = longShortfall === 0 ? longValue : 0;
    amounts[Feature.CanShoot] = shotValue;
    amounts[Feature.PinsShooter] = bestReach > MAX_MELEE_REACH ? 0 : turnValue * this.rangedShareInReach(metres);
    amounts[Feature.CanAttackAtWalk] = shortfall <= walk ? turnValue - shotValue : 0;
    amounts[Feature.CanAttackInPlace] = shortfall <= 0 ? turnValue - shotValue : 0;
    // Each metre counts for more in a chase, where the gap closes slowly.
    const closingPerRound = Math.max(MIN_CLOSING_SHARE * walkPerRound, walkPerRound - foeRetreat);
    amounts[Feature.RoundsFromAttacking] =
      ((turnValue - longValue) * Math.max(0, shortfall - walk) + longValue * longShortfall) / closingPerRound;
    amounts[Feature.DistanceFromFoe] = turnValue * Math.min(MAX_ROUNDS_APART, beyondMelee / walkPerRound);
    const ahead = front === -UNLIMITED_DISTANCE ? 0 : (metres - front) / walkPerRound;
    amounts[Feature.AheadOfFriends] = ahead > 0 ? (turnValue * (1 + Math.min(MAX_ROUNDS_APART, 3 * ahead))) / 3 : 0;
    amounts[Feature.BehindFriends] = ahead < 0 ? turnValue * Math.min(MAX_ROUNDS_APART, -ahead) : 0;
  }

  private distanceToFoe(metres: number): number {
    const { gap, gapAhead } = this.around;
    return Math.min(Math.abs(gap - metres), Math.abs(gapAhead - metres));
  }

  /** Returns the highest `rangedShare` among the foes whom it could strike from there. */
  private rangedShareInReach(metres: number): number {
    const { groups, groupCount, profile } = this.around;
    let share = 0;
    for (let index = 0; index < groupCount && this.distanceToFoe(metres) <= profile.bestReach; index++) {
      const group = groups[index];
      if (Math.abs(group.offset - metres) <= profile.bestReach) share = Math.max(share, group.profile.rangedShare);
    }
    return share;
  }
}
