/**
 * The static evaluation function, which defines the units of every score in the AI.
 *
 * - *Work* is a combatant's time to kill: the rounds that the whole opposing side needs to knock it out (`Toughness`).
 * - *Threat* is the work that a combatant does to its foes per round (`CombatModel`).
 * - *Strength* is the work that a side can expect to do before it is wiped out, if its foes keep their opening pace.
 *
 * The foes are assumed to focus fire on the highest threat / work first (Smith's rule in scheduling), which gives
 *
 * strength = sum of threat[i] × work[i] + sum over pairs of min(threat[i] × work[j], threat[j] × work[i])
 *
 * with each term weighted by the chance that those combatants are standing. A choice's *score* is the strength that it
 * takes from the foes plus the strength that it adds to its own side.
 *
 * Callers try out changes in make/unmake style, with `mark`, `setHypothetical` and `undo`. The fight is not modified.
 */

import type { Ability } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { expectedDamage } from '../../abilities/runtime/forecasts.js';
import type { StateView } from '../../engine/fight-view.js';
import { NOBODY, Status } from '../../engine/state/combatant.js';
import { distanceBetween } from '../../engine/turn/battlefield.js';
import { type CacheControl, PositionCache } from '../caches/cache-control.js';
import { Factor, type Weights } from '../weights/features.js';
import { FITTED_WEIGHTS } from '../weights/fitted.js';
import type { CombatModel } from './combat-model.js';
import { expectedTurnsLost } from './durations.js';
import { MAX_MELEE_REACH } from './threat-profile.js';
import type { DamageOutcome } from './toughness.js';

/** Every combatant has at least this much threat, because even a foe that never hits must be defeated. */
export const MIN_THREAT = 1e-3;
/** The `presence` of a reinforcement that has not arrived yet. */
const ARRIVING_PRESENCE = 0.5;
/** The fraction of its strength that a side would give up to keep a friend alive, when the fight is all but won. */
const MAX_DEATH_PENALTY = 0.3;
/** The odds of winning are modelled as the ratio of the sides' strengths, raised to this power. */
const WIN_ODDS_EXPONENT = 1.5;
/** Bosses stay behind their followers, so they last this many times as long as their toughness alone suggests. */
const BOSS_SURVIVAL_FACTOR = 2;
/** Each turn that a combatant will lose adds this much to the divisor of its threat. */
const LOST_TURN_DISCOUNT = 0.3;
/** Counting on death blasts leaves a survivor at least this fraction of its work. */
const MIN_WORK_AFTER_BLASTS = 0.2;
const UNDO_ENTRY_SIZE = 5;
/** This must be a power of 2. */
const TWIN_SLOTS = 64;

/** Returns the extra cost of a friend's death. Winning comes first, so the cost grows as the win becomes surer. */
export function deathPenalty(ourStrength: number, theirStrength: number): number {
  const share = ourStrength / (ourStrength + theirStrength);
  return MAX_DEATH_PENALTY * ourStrength * share * share;
}

export class PositionEvaluator {
  /** The side from whose point of view scores are given. */
  side = 0;
  /** Identifies the current chain of hypotheticals. A new one starts with each first change to the real position. */
  generation = 0;
  /** These four arrays are indexed by combatant, and include hypotheticals. `presence` is the chance of standing. */
  readonly presence: Float64Array;
  readonly threat: Float64Array;
  readonly work: Float64Array;
  readonly hp: Int32Array;
  /** Indexed by side. Hypothetical changes do not affect it. */
  readonly totalThreat = new Float64Array(2);
  /** Indexed by side. */
  readonly weights: readonly Weights[];
  /** Caches `contribution` for the real position, indexed by combatant. */
  private readonly contributions: PositionCache;
  /** For each side, and each HP modulo `TWIN_SLOTS`, this holds a combatant who had that HP when last seen. */
  private readonly twins = new Int32Array(2 * TWIN_SLOTS);
  private readonly totalWork = new Float64Array(2);
  /** Indexed by side. An entry is negative until `strengthOf` has measured it. */
  private readonly strengths = new Float64Array(2);
  private readonly hasBosses: readonly boolean[];
  /** Indexed by side: the blasts that hit every possible target when one of its members falls or dies. */
  private readonly deathBlasts: readonly Ability[][];
  /** Indexed by combatant. It is 0 if the fight can be won without attacking that combatant, and otherwise 1. */
  private readonly mustDefeat: Uint8Array;
  private readonly undoLog: number[] = [];
  private undoSize = 0;
  private areFriendsFresh = false;
  private readonly state: StateView;

  constructor(
    private readonly fight: AbilityFightView,
    private readonly model: CombatModel,
    private readonly caches: CacheControl,
  ) {
    this.state = fight.state;
    const { state } = fight;
    this.weights = state.setup.sides.map(({ weights }) => weights ?? FITTED_WEIGHTS);
    this.presence = new Float64Array(state.size);
    this.threat = new Float64Array(state.size);
    this.work = new Float64Array(state.size);
    this.contributions = new PositionCache(caches, state.size);
    this.hp = new Int32Array(state.size);
    this.mustDefeat = new Uint8Array(state.size);
    this.deathBlasts = [0, 1].map((side) =>
      fight.abilities.all.filter(
        ({ owner, isDeathBlast, forms }) =>
          state.combatants[owner].side === side && isDeathBlast && forms[0].targets >= state.size,
      ),
    );
    this.hasBosses = state.setup.sides.map(({ members }) => members.some(({ boss }) => boss));
  }

  /** Reads the current state of the fight, and takes the point of view of `side`. */
  refresh(side: number): void {
    this.refreshFoes(side);
    this.refreshFriends();
  }

  /** Refreshes the enemy side only, which is enough to score attacks that have no triggers. */
  refreshFoes(side: number): void {
    this.caches.invalidate();
    this.generation = this.caches.version;
    this.side = side;
    this.undoSize = 0;
    this.areFriendsFresh = false;
    this.refreshSide(1 - side);
  }

  refreshFriends(): void {
    if (!this.areFriendsFresh) this.refreshSide(this.side);
    this.areFriendsFresh = true;
  }

  private refreshSide(side: number): void {
    const { state, presence, threat, work, hp } = this;
    const { toughness } = this.model;
    const end = state.sideEnd[side];
    let threatSum = MIN_THREAT;
    let workSum = 0;
    for (let who = state.sideStart[side]; who < end; who++) {
      const status = state.status[who];
      const ownPresence = status === Status.Standing ? 1 : status === Status.Arriving ? ARRIVING_PRESENCE : 0;
      const ownHp = state.hp[who];
      const ownThreat = ownPresence === 0 ? 0 : this.threatOf(who);
      const ownWork = ownPresence === 0 ? 0 : toughness[who].workAt(ownHp);
      presence[who] = ownPresence;
      threat[who] = ownThreat;
      work[who] = ownWork;
      hp[who] = ownHp;
      if (ownPresence > 0) this.twins[side * TWIN_SLOTS + (ownHp & (TWIN_SLOTS - 1))] = who;
      threatSum += ownPresence * ownThreat;
      workSum += ownPresence * ownWork;
    }
    this.totalThreat[side] = threatSum;
    this.totalWork[side] = workSum;
    this.strengths[side] = -1;
    const facesBlasts = side !== this.side && this.deathBlasts[this.side].length > 0;
    if (!(facesBlasts || this.hasBosses[side])) return;
    for (let who = state.sideStart[side]; who < end; who++) this.mustDefeat[who] = state.combatants[who].essential;
    if ((facesBlasts && this.discountDeathBlasts(side)) || this.hasBosses[side]) this.shiftThreatToBoss(side);
  }

  /** Returns a combatant's threat. Support counts only for foes, because a side scores its own when it can use it. */
  threatOf(who: number): number {
    const { model, state } = this;
    const { damageRate, supportRate, bestReach } = model.profileOf(who);
    let threat = damageRate;
    if (state.combatants[who].side !== this.side) {
      if (bestReach > MAX_MELEE_REACH) threat *= this.factor(Factor.FoesShooting);
      if (supportRate > 0) threat += supportRate * this.factor(Factor.FoesSupport);
    }
    return MIN_THREAT + threat / (1 + LOST_TURN_DISCOUNT * expectedTurnsLost(this.fight, who));
  }

  /** Returns the strength that `who` adds to its side if it is standing. */
  contribution(who: number): number {
    const { contributions } = this;
    if (this.undoSize > 0) return this.contributionAt(who, this.work[who]);
    const twin = this.twinOf(who);
    if (contributions.has(twin)) return contributions.values[twin];
    return contributions.store(twin, this.contributionAt(twin, this.work[twin]));
  }

  /** Returns one combatant to stand for all who contribute what `who` does, so that a crowd needs few sums. */
  private twinOf(who: number): number {
    const twin = this.twins[this.state.combatants[who].side * TWIN_SLOTS + (this.hp[who] & (TWIN_SLOTS - 1))];
    return this.contributeEqually(who, twin) ? twin : who;
  }

  /** Returns the strength that `who` would add to its side if its work were `ownWork`. */
  contributionAt(who: number, ownWork: number): number {
    const { state, presence, threat, work } = this;
    const ownThreat = threat[who];
    const { side } = state.combatants[who];
    const end = state.sideEnd[side];
    let value = ownThreat * ownWork;
    for (let other = state.sideStart[side]; other < end; other++) {
      if (other === who || presence[other] === 0) continue;
      value += presence[other] * Math.min(ownThreat * work[other], threat[other] * ownWork);
    }
    return value;
  }

  /**
   * Returns a side's strength, which sets the scale for a whole decision. It is measured once per refresh, in whatever
   * position it is first asked for, even a hypothetical one. That is part of the heuristic, and not a cache.
   */
  strengthOf(side: number): number {
    const { state, presence, threat, work, strengths } = this;
    if (strengths[side] >= 0) return strengths[side];
    let sum = MIN_THREAT;
    let value = 0;
    for (let who = state.sideStart[side]; who < state.sideEnd[side]; who++) {
      if (presence[who] === 0) continue;
      if (!this.matchesPrevious(who)) value = this.contribution(who);
      // Each pair's term is in the contribution of both members, so it is halved.
      sum += (presence[who] * (value + threat[who] * work[who])) / 2;
    }
    strengths[side] = sum;
    return sum;
  }

  /** Returns true if `who` has the same contribution as the combatant before it, so that a result can be reused. */
  matchesPrevious(who: number): boolean {
    return who > 0 && this.contributeEqually(who, who - 1);
  }

  private contributeEqually(a: number, b: number): boolean {
    const { presence, threat, work, state } = this;
    return (
      work[a] === work[b] &&
      threat[a] === threat[b] &&
      presence[a] === presence[b] &&
      state.combatants[a].memberIndex === state.combatants[b].memberIndex
    );
  }

  /** Returns true if two combatants are interchangeable, so that the same action on either has the same score. */
  areAlike(a: number, b: number): boolean {
    const { fight, state, hp } = this;
    return (
      hp[a] === hp[b] &&
      this.contributeEqually(a, b) &&
      state.status[a] === state.status[b] &&
      state.extraHp[a] === state.extraHp[b] &&
      (state.battlefield === null || distanceBetween(state.battlefield, a, b) === 0) &&
      fight.abilities.areAlike(a, b)
    );
  }

  /**
   * Converts `gain`, the strength taken from the foes, to its effect on the chance of winning, rescaled so that a small
   * gain is unchanged. The curve makes a losing side seek risk, and a winning side avoid it.
   */
  riskAdjusted(gain: number): number {
    const theirs = this.strengthOf(1 - this.side);
    const oddsAgainst = (theirs / this.strengthOf(this.side)) ** WIN_ODDS_EXPONENT;
    const oddsAfter = oddsAgainst * Math.max(0, 1 - gain / theirs) ** WIN_ODDS_EXPONENT;
    return gain > 0
      ? (theirs * (oddsAgainst - oddsAfter) * (1 + oddsAgainst)) / (WIN_ODDS_EXPONENT * oddsAgainst * (1 + oddsAfter))
      : gain;
  }

  /** Factors are fitted on fights with movement, and hold only there. A negative one would turn a score upside down. */
  factor(factor: Factor): number {
    return this.state.battlefield === null ? 1 : Math.max(0, this.weights[this.side][factor]);
  }

  /** Returns 1 for a friend and -1 for a foe. */
  signOf(who: number): number {
    return this.state.combatants[who].side === this.side ? 1 : -1;
  }

  /** Returns the total threat of the foes of `who`. It is the exchange rate from work done by `who` to strength. */
  opposingThreat(who: number): number {
    return this.totalThreat[1 - this.state.combatants[who].side];
  }

  /**
   * Returns the rounds that `who` can expect to keep fighting, until it falls or, for a friend, its side wins. A foe is
   * taken to fight until it falls, as it is when damage is scored, since a choice matters only in a fight that can be won.
   */
  expectedLifetime(who: number): number {
    const { state, presence, threat, work, totalThreat, totalWork } = this;
    const { side } = state.combatants[who];
    let workUntilDown = work[who];
    for (let other = state.sideStart[side]; other < state.sideEnd[side]; other++) {
      // A friend with more threat per work falls first, and one with the same does so half of the time.
      const priorityGap = threat[other] * work[who] - threat[who] * work[other];
      if (other !== who && presence[other] > 0 && priorityGap > -1e-12)
        workUntilDown += presence[other] * work[other] * (priorityGap > 1e-12 ? 1 : 0.5);
    }
    const roundsUntilDown = workUntilDown / totalThreat[1 - side];
    return side === this.side ? Math.min(roundsUntilDown, totalWork[1 - side] / totalThreat[side]) : roundsUntilDown;
  }

  /** Scores the outcome of damage to `who`, without applying it. */
  scoreOutcome({ downChance, killChance, hurtChance, workFractionLeft }: DamageOutcome, who: number): number {
    const value = this.contribution(who);
    let lost = (downChance + hurtChance) * value;
    if (hurtChance > 0) lost -= hurtChance * this.contributionAt(who, this.work[who] * workFractionLeft);
    const isFriend = this.state.combatants[who].side === this.side;
    return (
      this.presence[who] *
      (isFriend ? -lost - killChance * deathPenalty(this.strengthOf(this.side), this.strengthOf(1 - this.side)) : lost)
    );
  }

  /** Scores a change in the HP of a standing combatant. `hpChange` may be negative or fractional. */
  scoreHpChange(who: number, hpChange: number): number {
    const hp = this.hp[who];
    const work = (this.work[who] * Math.max(0, Math.min(this.state.maxHp(who), hp + hpChange))) / Math.max(1, hp);
    return this.signOf(who) * this.presence[who] * (this.contributionAt(who, work) - this.contribution(who));
  }

  /** Applies damage hypothetically, with its probabilities multiplied by `scale`. */
  applyOutcome({ downChance, hurtChance, hpLeft, workFractionLeft }: DamageOutcome, who: number, scale: number): void {
    const standChance = Math.max(0, 1 - scale * downChance);
    const hurtIfStanding = standChance > 1e-9 ? Math.min(1, (scale * hurtChance) / standChance) : 0;
    const hp = Math.round(this.hp[who] + hurtIfStanding * (hpLeft - this.hp[who]));
    const work = this.work[who] * (1 - hurtIfStanding + hurtIfStanding * workFractionLeft);
    this.setHypothetical(who, this.presence[who] * standChance, this.threat[who], work, hp);
  }

  /** Makes a hypothetical change, and returns its score. */
  applyAndScore(who: number, presence: number, threat: number, work: number, hp: number): number {
    const before = this.presence[who] === 0 ? 0 : this.presence[who] * this.contribution(who);
    this.setHypothetical(who, presence, threat, work, hp);
    return this.signOf(who) * (presence * this.contribution(who) - before);
  }

  setHypothetical(who: number, presence: number, threat: number, work: number, hp: number): void {
    const { undoLog } = this;
    const offset = this.undoSize;
    if (offset === 0) this.generation = this.caches.newVersion();
    undoLog[offset] = who;
    undoLog[offset + 1] = this.presence[who];
    undoLog[offset + 2] = this.threat[who];
    undoLog[offset + 3] = this.work[who];
    undoLog[offset + 4] = this.hp[who];
    this.undoSize += UNDO_ENTRY_SIZE;
    this.presence[who] = presence;
    this.threat[who] = threat;
    this.work[who] = work;
    this.hp[who] = hp;
  }

  setHypotheticalFall(who: number): void {
    this.setHypothetical(who, 0, this.threat[who], this.work[who], 0);
  }

  setHypotheticalHp(who: number, hp: number, work: number): void {
    this.setHypothetical(who, this.presence[who], this.threat[who], work, hp);
  }

  /** Returns a checkpoint to pass to `undo`. */
  mark(): number {
    return this.undoSize;
  }

  undo(mark: number): void {
    const { undoLog } = this;
    while (this.undoSize > mark) {
      this.undoSize -= UNDO_ENTRY_SIZE;
      const offset = this.undoSize;
      const who = undoLog[offset];
      this.presence[who] = undoLog[offset + 1];
      this.threat[who] = undoLog[offset + 2];
      this.work[who] = undoLog[offset + 3];
      this.hp[who] = undoLog[offset + 4];
    }
  }

  /** Reduces the foes' work by the damage that death blasts will do anyway. Returns true if that alone defeats any. */
  private discountDeathBlasts(side: number): boolean {
    const { fight, state, work } = this;
    const blasts = this.deathBlasts[1 - side];
    let isAnyDoomed = false;
    for (let who = state.sideStart[side]; who < state.sideEnd[side]; who++) {
      let blastDamage = 0;
      for (let index = 0; index < blasts.length && state.isStanding(who); index++) {
        const { owner, range } = blasts[index];
        // `expectedDamage` is the total over all standing foes, so it is divided among them.
        if (state.isStanding(owner) && state.isInRange(owner, who, range))
          blastDamage += expectedDamage(fight, blasts[index], who) / state.standing[side];
      }
      const hpFractionLeft = blastDamage === 0 ? 1 : 1 - blastDamage / state.hp[who];
      if (hpFractionLeft > 0) work[who] *= Math.max(hpFractionLeft, MIN_WORK_AFTER_BLASTS);
      else this.mustDefeat[who] = 0;
      isAnyDoomed ||= hpFractionLeft <= 0;
    }
    return isAnyDoomed;
  }

  /**
   * Followers stop when their last boss falls, so those not worth defeating first pass some threat to a boss. Here a
   * boss is anyone with `mustDefeat`, so a foe that death blasts will finish counts as a follower.
   */
  private shiftThreatToBoss(side: number): void {
    const { state, presence, threat, work } = this;
    let boss = NOBODY;
    let bossWork = 0;
    for (let who = state.sideStart[side]; who < state.sideEnd[side]; who++) {
      if (presence[who] === 0 || this.mustDefeat[who] === 0) continue;
      bossWork += work[who];
      if (boss === NOBODY || work[who] * threat[boss] > work[boss] * threat[who]) boss = who;
    }
    // Defeating a follower still removes its threat for as long as the bosses last, so it keeps that fraction.
    const keptFraction = Math.min(1, (BOSS_SURVIVAL_FACTOR * bossWork) / this.totalWork[side]);
    for (let who = state.sideStart[side]; who < state.sideEnd[side] && boss !== NOBODY; who++) {
      if (presence[who] === 0 || this.mustDefeat[who] === 1) continue;
      // A follower is worth defeating first if it would do more while the bosses last than the rest do while it lasts.
      if (threat[who] * bossWork > (this.totalThreat[side] - threat[who]) * work[who]) continue;
      threat[boss] += presence[who] * threat[who] * (1 - keptFraction);
      threat[who] *= keptFraction;
      this.totalWork[side] -= presence[who] * work[who];
    }
  }
}
