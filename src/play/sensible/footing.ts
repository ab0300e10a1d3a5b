import type { AbilityHost } from '../../abilities/host.js';
import { NOBODY } from '../../engine/combatant.js';
import { Forbid } from '../../engine/forbid.js';
import { FAR, type Ground } from '../../engine/ground.js';
import { type Orders, Told } from '../orders.js';
import { TIE } from '../targeting.js';
import type { Appraisal } from './appraisal.js';
import { Output } from './power.js';
import type { Toughness } from './toughness.js';

/** Blows alternate, so one that can be struck next turn is worth half of one that is struck now. */
const NEXT_TURN = 0.5;
/** With nothing else to choose between places it goes forward, and at a walk: the share of a turn that a metre is worth. */
const EAGERNESS = 1e-3;
/** One attack action seldom gets more done than a foe who has this many rounds of it left. */
const OVERKILL = 1.5;
/** A foe who can strike from afar at all is likely to do so with its best: its threat counts this many times. */
const WARINESS = 3;
/** Once a side is bound to close, each round of walking that it is nearer than it need be is worth this share of a turn. */
const SLACK = 0.3;
/** A foe may run in even where that seems unwise: the share of its attack that a shooter fears, who can stay away for free. */
const RASHNESS = 0.1;
/** A means that reaches farther than this is used from behind the line. */
export const ARMS_LENGTH = 3;

/** Standing foes who are alike, as they bear on where to stand. */
class Menace {
  count = 0;
  ahead = 0;
  pace = 0;
  sprint = 0;
  /** What it stands to lose by running in, for each share more of the blows that it would then take. */
  welcome = 0;
  output = new Output();
  /** What it would gain from attacking someone else, with its best means and with its longest. */
  closeOnOthers = 0;
  afarOnOthers = 0;
  constructor(public toughness: Toughness) {}
}

/**
 * What it is worth to end a turn in one place or another: the attacks that foes could then make, those that it could
 * make itself, and the rounds that go by while it cannot. Places are in metres forward of where it stands.
 */
export class Footing {
  /** To the nearest foe, and to the foremost friend; `FAR` and `-FAR` where there is none. */
  gap = 0;
  front = 0;
  /** From 0 to 1: how much the foes gain by each round in which the sides stay as they are. */
  urgency = 0;
  /** The farthest place forward in which no foe could walk up and use its best means. */
  safeUpTo = 0;
  /** After `costOfLeaving`: the chance that no free attack stops it. */
  escapes = 1;
  private who = NOBODY;
  private own = new Output();
  private pace = 0;
  private sprint = 0;
  private meleeReach = 0;
  private nearest = NOBODY;
  private nearestOutput = new Output();
  private nearestPace = 0;
  private nearestSprint = 0;
  /** The worth of staying where it is, once that has been asked for. */
  private staying = Number.NaN;
  private readonly menaces: Menace[];
  private menaceCount = 0;
  /** What a round of a foe's work costs if it goes to this one, and what a round of its own is worth. */
  private ownStake = 0;
  private foeStake = 0;
  /** The part of that cost which waiting only puts off. */
  private inevitable = 0;
  /** Friends who run in too will draw some of the blows, so what it risks by running is shared among so many. */
  private company = 1;
  /** After `incoming`: whether a foe would come to within its reach. */
  private isFollowed = false;

  constructor(
    private readonly fight: AbilityHost,
    private readonly ground: Ground,
    private readonly appraisal: Appraisal,
    private readonly orders: readonly Orders[],
  ) {
    this.menaces = appraisal.power.toughness.map((toughness) => new Menace(toughness));
  }

  /** Takes stock for `who`. The balance must have been surveyed. */
  survey(who: number, presses: boolean): void {
    const { fight, ground } = this;
    const { balance, power } = this.appraisal;
    const { side } = fight.combatants[who];
    this.who = who;
    this.pace = ground.pace(who);
    this.sprint = ground.sprint(who);
    this.meleeReach = ground.meleeReach(who);
    this.staying = Number.NaN;
    this.own = power.outputOf(who);
    this.foeStake = 0;
    for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
      if (fight.isStanding(foe) && !balance.isLikeTheLast(foe))
        this.foeStake = Math.max(
          this.foeStake,
          balance.valueOf(foe) / Math.max(balance.work[foe], OVERKILL * this.own.near),
        );
    }
    this.front = -FAR;
    for (let friend = fight.sideStart[side]; friend < fight.sideStart[side + 1]; friend++) {
      if (friend !== who && fight.isStanding(friend)) this.front = Math.max(this.front, this.ahead(friend));
    }
    const priceOfDeath = balance.priceOfDeath();
    let frontStake = 0;
    let anyStake = 0;
    let stake = 0;
    for (let friend = fight.sideStart[side]; friend < fight.sideStart[side + 1]; friend++) {
      if (!fight.isStanding(friend)) continue;
      if (!balance.isLikeTheLast(friend))
        stake = (balance.valueOf(friend) + priceOfDeath * power.toughness[friend].frailty) / balance.work[friend];
      if (friend === who) this.ownStake = stake;
      else {
        anyStake = Math.max(anyStake, stake);
        if (this.ahead(friend) >= this.front - 1) frontStake = Math.max(frontStake, stake);
      }
    }
    this.findNearest();
    const ours = this.shareActive(side, this.gap, 1);
    const theirs = this.shareActive(1 - side, Math.max(0, this.front), WARINESS);
    const outshoots = ours > theirs + TIE;
    const bides = outshoots && this.gap - Math.max(0, this.front) >= ARMS_LENGTH;
    this.surveyFoes(1 - side, frontStake, anyStake, bides);
    this.urgency = Math.max(0, Math.min(1, (theirs - ours) / Math.max(0.2, 1 - ours)));
    // A side that cannot afford to wait will have to take the foes' first blows some time, whoever steps in first.
    this.inevitable = presses || this.urgency > TIE ? Math.min(this.ownStake, frontStake || FAR) : 0;
    this.company = outshoots || this.own.nearReach > ARMS_LENGTH ? 1 : Math.sqrt(this.closersOn(side));
  }

  /** Of standing `metres` forward, having given up `guardLost` on the way. */
  worthAt(metres: number, guardLost: number): number {
    if (this.nearest === NOBODY) return 0;
    if (metres !== 0) return this.workOut(metres, guardLost);
    if (Number.isNaN(this.staying)) this.staying = this.workOut(0, 0);
    return this.staying;
  }

  private workOut(metres: number, guardLost: number): number {
    const { urgency, pace, nearestOutput: foe } = this;
    const { near, far, nearReach, farReach } = this.own;
    const suffered = this.incoming(metres, guardLost);
    const stride = Math.max(1, 2 * pace);
    const apart = Math.abs(this.gap - metres);
    // A foe who shoots will step back, unless it is pinned.
    const backsOff = apart > this.meleeReach && foe.farReach > ARMS_LENGTH;
    const gap = apart + (backsOff ? this.retreatFrom(apart) : 0);
    const next = Math.max(
      far * this.readiness(apart - farReach),
      near * (this.isFollowed ? 1 : this.readiness(gap - nearReach)),
    );
    const toAny = Math.max(0, (farReach > nearReach ? apart : gap) - farReach - pace) / stride;
    const missed = ((near - far) * Math.max(0, gap - nearReach - pace)) / stride + far * toAny;
    const slack = (SLACK * (near - (farReach > nearReach ? far : 0)) * Math.max(0, apart - nearReach)) / stride;
    const eagerness = EAGERNESS * (missed * stride + near * (2 * guardLost + Math.abs(metres) / 10));
    // With one run it could strike, and with two stand beside the shooter.
    const runs = Math.max(1, Math.ceil((apart - foe.nearReach) / Math.max(1, this.nearestSprint)));
    const risked = nearReach > ARMS_LENGTH && runs <= 2 ? (RASHNESS * foe.near * this.ownStake) / runs : 0;
    return this.foeStake * (NEXT_TURN * next - urgency * (missed + slack) - eagerness) - suffered - risked;
  }

  /** What the free attacks would cost that stepping back to `metres` draws. */
  costOfLeaving(metres: number): number {
    const { fight, ground, who } = this;
    const { side } = fight.combatants[who];
    let cost = 0;
    this.escapes = 1;
    for (let foe = fight.sideStart[1 - side]; foe < fight.sideStart[2 - side]; foe++) {
      const reach = fight.isStanding(foe) && ground.threatens(foe) ? ground.meleeReach(foe) : -1;
      const isLeft = Math.abs(this.ahead(foe)) <= reach && this.ahead(foe) - metres > reach;
      const weapon = isLeft ? fight.readyWeapon(foe, who) : null;
      if (weapon === null) continue;
      cost += (this.ownStake * this.appraisal.power.outputOf(foe).near) / fight.attacksWith(foe, weapon);
      this.escapes *= 1 - fight.forecast(foe, weapon, who, 0).hits;
    }
    return cost;
  }

  /** How far the nearest foe would step back. Running costs it nothing if that takes it out of reach. */
  private retreatFrom(apart: number): number {
    const isSafe = apart + this.nearestSprint > this.sprint + this.own.nearReach;
    return isSafe ? this.nearestSprint : this.nearestPace;
  }

  private findNearest(): void {
    const { ground } = this;
    const { power } = this.appraisal;
    this.nearest = ground.nearestFoe(this.who);
    this.gap = this.nearest === NOBODY ? FAR : this.ahead(this.nearest);
    if (this.nearest !== NOBODY) {
      this.nearestOutput = power.outputOf(this.nearest);
      this.nearestPace = ground.pace(this.nearest);
      this.nearestSprint = ground.sprint(this.nearest);
    }
  }

  /** A side that `bides` outshoots foes who have yet to close. Running at those who lose a turn would throw that away. */
  private surveyFoes(side: number, frontStake: number, anyStake: number, bides: boolean): void {
    const { fight, ground } = this;
    const { balance, power } = this.appraisal;
    let last = NOBODY;
    this.safeUpTo = FAR;
    this.menaceCount = 0;
    // Its side can punish only one of those who run in. All will who are told to, and some of the rest.
    const welcome = (this.foeStake * (this.own.near + balance.totalThreat[1 - side])) / 2;
    const closers = this.closersOn(side);
    for (let foe = fight.sideStart[side]; foe < fight.sideStart[side + 1]; foe++) {
      if (!fight.isStanding(foe)) continue;
      const ahead = this.ahead(foe);
      if (fight.isOut(foe) && !bides) continue;
      if (last !== NOBODY && balance.areAlike(foe, last) && ground.pace(foe) === ground.pace(last)) {
        this.menaces[this.menaceCount - 1].count++;
        continue;
      }
      const { charge } = this.orders[foe];
      const output = power.outputOf(foe);
      const { near, nearReach, far, farReach } = output;
      if (farReach <= ARMS_LENGTH && fight.forbidden[this.who] & ~fight.forbidden[foe] & Forbid.Melee) continue;
      const menace = this.menaces[this.menaceCount++];
      last = foe;
      menace.count = 1;
      menace.ahead = ahead;
      menace.pace = ground.pace(foe);
      menace.sprint = charge === Told.Never ? menace.pace : ground.sprint(foe);
      menace.welcome = welcome / (charge === Told.Always ? closers : Math.sqrt(closers));
      menace.output = output;
      menace.toughness = power.toughness[foe];
      const toFront = Math.abs(ahead - this.front);
      menace.closeOnOthers = this.gainOf(
        menace,
        near * (nearReach > ARMS_LENGTH ? anyStake : frontStake),
        toFront - nearReach,
      );
      menace.afarOnOthers = farReach > nearReach ? this.gainOf(menace, far * anyStake, toFront - farReach) : 0;
      if (nearReach < ahead + this.sprint) this.safeUpTo = Math.min(this.safeUpTo, ahead - nearReach - menace.pace - 1);
    }
  }

  /** How many of a side fight hand to hand; at least 1. */
  private closersOn(side: number): number {
    const { fight } = this;
    let count = 0;
    for (let who = fight.sideStart[side]; who < fight.sideStart[side + 1]; who++)
      if (fight.isStanding(who) && this.appraisal.power.outputOf(who).nearReach <= ARMS_LENGTH) count++;
    return Math.max(1, count);
  }

  private ahead(other: number): number {
    const { position } = this.ground;
    return Math.imul(position[other] - position[this.who], this.fight.combatants[this.who].forward);
  }

  /** How much of an attack next turn is left, if it must first cover `short` metres. */
  private readiness(short: number): number {
    const { ground, who } = this;
    if (short <= this.pace) return 1;
    if (short > this.sprint || this.orders[who].charge === Told.Never) return 0;
    return Math.max(0, 2 - this.appraisal.power.toughness[who].exposure(ground.guardLost(who, short)));
  }

  /** The share of a side's threat that can be brought to bear, at a walk, on someone who stands at `place`. */
  private shareActive(side: number, place: number, weight: number): number {
    const { fight, ground } = this;
    let active = 0;
    let all = 0;
    for (let who = fight.sideStart[side]; who < fight.sideStart[side + 1]; who++) {
      if (!fight.isStanding(who)) continue;
      const { near, far, nearReach, farReach } = this.appraisal.power.outputOf(who);
      const short = Math.abs(place - this.ahead(who)) - ground.pace(who);
      active += short <= nearReach ? near : short <= farReach ? Math.min(near, far * weight) : 0;
      all += near;
    }
    return all > 0 ? active / all : 0;
  }

  /** What the foes' next turns would cost its side. Each goes for whoever it does most against. */
  private incoming(metres: number, guardLost: number): number {
    const { who } = this;
    const { balance, power } = this.appraisal;
    const exposed = (power.toughness[who].exposure(guardLost) - 1) / this.company;
    // Nobody moves past a standing foe, so whoever is in front shields those more than a reach behind.
    const behind = this.front - metres;
    let onOthers = 0;
    let extra = 0;
    let work = 0;
    this.isFollowed = false;
    for (let at = 0; at < this.menaceCount; at++) {
      const menace = this.menaces[at];
      const { near, nearReach, far, farReach, nearByAttack, farByAttack } = menace.output;
      const apart = Math.abs(menace.ahead - metres);
      const close =
        behind > nearReach
          ? 0
          : this.gainOf(menace, near * this.ownStake * (1 + exposed * nearByAttack), apart - nearReach);
      const afar =
        farReach === nearReach || behind > farReach
          ? 0
          : this.gainOf(menace, far * this.ownStake * (1 + exposed * farByAttack), apart - farReach);
      const mine = Math.max(close, afar);
      const other = Math.max(
        -behind > nearReach ? 0 : menace.closeOnOthers,
        -behind > farReach ? 0 : menace.afarOnOthers,
      );
      const anyway = Math.max(other, near * this.inevitable);
      onOthers += menace.count * anyway;
      if (mine <= other) continue;
      this.isFollowed ||= mine === close && nearReach <= ARMS_LENGTH;
      if (mine <= anyway) continue;
      extra += menace.count * (mine - anyway);
      work += menace.count * near * (1 + exposed * nearByAttack);
    }
    // No more can be lost than all that it has.
    return onOthers + extra / (1 + work / (2 * balance.work[who]));
  }

  /** What is left of `gain` to a foe who must first cover `short` metres. */
  private gainOf({ pace, sprint, welcome, toughness }: Menace, gain: number, short: number): number {
    if (short <= pace) return gain;
    if (short > sprint) return 0;
    return Math.max(0, gain - (toughness.exposure(short - pace) - 1) * welcome);
  }
}
