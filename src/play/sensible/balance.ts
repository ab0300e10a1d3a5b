import type { Ability } from '../../abilities/ability.js';
import { expectedDamage } from '../../abilities/forecasts.js';
import type { AbilityHost } from '../../abilities/host.js';
import { When } from '../../abilities/spec.js';
import { NOBODY, Status } from '../../engine/combatant.js';
import { gapOn } from '../../engine/ground.js';
import { turnsOut } from './durations.js';
import type { Power } from './power.js';
import type { Outlook } from './toughness.js';

/** Nobody is quite harmless: a foe must be felled even if it never hits. */
const LEAST_THREAT = 1e-3;
/** How much one who has yet to arrive counts. */
const AWAITED = 0.5;
/** In a fight that is all but won, the share of its strength that a side would give to keep a friend alive. */
const PRICE_OF_A_DEATH = 0.3;
/** The odds of winning go as this power of the ratio of the sides' strengths. */
const STEEPNESS = 1.5;
/** Masters keep behind their followers, and so last this many times as long as their own toughness says. */
const SHELTER = 2;
const CELLS_OF_A_CHANGE = 5;

/**
 * The one currency. Each combatant has a *threat*, the work that it does in a round, and is itself so much *work* to
 * fell. If its foes always go for the most threat for the least work, then before it is wiped out a side gets done
 * its *strength*: each member's threat times its own work, and for each pair the threat of the one who falls later
 * times the work of the other. A choice is worth what it takes from their strength and adds to ours.
 */
export class Balance {
  /** Whose point of view it is. */
  side = 0;
  /** Counts the lines of thought: one begins with each survey, and with the first thing that is supposed. */
  line = 0;
  /** These four are by combatant. `presence` is the chance that it stands, in what is being supposed. */
  readonly presence: Float64Array;
  readonly threat: Float64Array;
  readonly work: Float64Array;
  readonly hp: Int32Array;
  /** By side, as the fight stands. */
  readonly totalThreat = new Float64Array(2);
  /** By combatant, with nothing supposed. Below 0 until it is asked for. */
  private readonly values: Float64Array;
  private readonly totalWork = new Float64Array(2);
  private readonly strengths = new Float64Array(2);
  private readonly hasBosses: readonly boolean[];
  /** By side: the blasts that its members set off as they fall. */
  private readonly lastWords: readonly Ability[][];
  /** By combatant: 1 unless the fight can be won without attacking it. */
  private readonly mustFall: Uint8Array;
  private readonly changes: number[] = [];
  private changed = 0;
  private knowsFriends = false;

  constructor(
    private readonly fight: AbilityHost,
    private readonly power: Power,
  ) {
    this.presence = new Float64Array(fight.size);
    this.threat = new Float64Array(fight.size);
    this.work = new Float64Array(fight.size);
    this.values = new Float64Array(fight.size);
    this.hp = new Int32Array(fight.size);
    this.mustFall = new Uint8Array(fight.size);
    this.lastWords = [0, 1].map((side) =>
      fight.abilities.all.filter(
        ({ owner, when, harms, forms }) =>
          fight.combatants[owner].side === side && when >= When.Down && harms && forms[0].targets >= fight.size,
      ),
    );
    this.hasBosses = fight.matchup.sides.map(({ members }) => members.some(({ boss }) => boss));
  }

  /** Takes stock of the fight for `side`. */
  survey(side: number): void {
    this.surveyFoes(side);
    this.surveyFriends();
  }

  /** That is all that harm to a foe hangs on, where it sets nothing off. */
  surveyFoes(side: number): void {
    this.power.lookAgain();
    this.line++;
    this.side = side;
    this.changed = 0;
    this.knowsFriends = false;
    this.takeStock(1 - side);
  }

  surveyFriends(): void {
    if (!this.knowsFriends) this.takeStock(this.side);
    this.knowsFriends = true;
  }

  private takeStock(side: number): void {
    const { fight, presence, threat, work, values, hp } = this;
    const { toughness } = this.power;
    const end = fight.sideStart[side + 1];
    let threats = LEAST_THREAT;
    let works = 0;
    for (let who = fight.sideStart[side]; who < end; who++) {
      const status = fight.status[who];
      const share = status === Status.Standing ? 1 : status === Status.Awaited ? AWAITED : 0;
      const left = fight.hp[who];
      const ownThreat = share === 0 ? 0 : this.threatOf(who);
      const ownWork = share === 0 ? 0 : toughness[who].workAt(left);
      presence[who] = share;
      threat[who] = ownThreat;
      work[who] = ownWork;
      hp[who] = left;
      values[who] = -1;
      threats += share * ownThreat;
      works += share * ownWork;
    }
    this.totalThreat[side] = threats;
    this.totalWork[side] = works;
    this.strengths[side] = -1;
    const faceBlasts = side !== this.side && this.lastWords[this.side].length > 0;
    if (!(faceBlasts || this.hasBosses[side])) return;
    for (let who = fight.sideStart[side]; who < end; who++) this.mustFall[who] = fight.combatants[who].mainstay;
    if ((faceBlasts && this.allowForLastWords(side)) || this.hasBosses[side]) this.poolOnBoss(side);
  }

  /** A foe's healing and hindering are threats too. One's own are weighed when there is a chance to use them. */
  threatOf(who: number): number {
    const { power, fight } = this;
    const { harm, support } = power.outputOf(who);
    const threat = fight.combatants[who].side === this.side ? harm : harm + support;
    const lost = turnsOut(fight, who);
    return LEAST_THREAT + (lost === 0 ? threat : threat / (1 + 0.3 * lost));
  }

  /** What `who` adds to its side's strength, if it stands. */
  valueOf(who: number): number {
    const { values } = this;
    if (this.changed > 0) return this.valueWith(who, this.work[who]);
    if (values[who] < 0) values[who] = this.valueWith(who, this.work[who]);
    return values[who];
  }

  /** The same, were it so much work to fell. */
  valueWith(who: number, ownWork: number): number {
    const { fight, presence, threat, work } = this;
    const ownThreat = threat[who];
    const { side } = fight.combatants[who];
    const end = fight.sideStart[side + 1];
    let value = ownThreat * ownWork;
    for (let other = fight.sideStart[side]; other < end; other++) {
      if (other === who || presence[other] === 0) continue;
      const ifLater = ownThreat * work[other];
      const ifSooner = threat[other] * ownWork;
      value += presence[other] * Math.min(ifLater, ifSooner);
    }
    return value;
  }

  /** It is worked out when first asked for, and then kept until the next survey. */
  strengthOf(side: number): number {
    const { fight, presence, threat, work, strengths } = this;
    if (strengths[side] >= 0) return strengths[side];
    let sum = LEAST_THREAT;
    let value = 0;
    for (let who = fight.sideStart[side]; who < fight.sideStart[side + 1]; who++) {
      if (presence[who] === 0) continue;
      if (!this.isLikeTheLast(who)) value = this.valueOf(who);
      // Each pair is in the value of both.
      sum += (presence[who] * (value + threat[who] * work[who])) / 2;
    }
    strengths[side] = sum;
    return sum;
  }

  /** Whether `who` is worth the same as the one listed before it. */
  isLikeTheLast(who: number): boolean {
    return who > 0 && this.weighAlike(who, who - 1);
  }

  private weighAlike(one: number, other: number): boolean {
    const { presence, threat, work, fight } = this;
    return (
      work[one] === work[other] &&
      threat[one] === threat[other] &&
      presence[one] === presence[other] &&
      fight.combatants[one].kind === fight.combatants[other].kind
    );
  }

  /** Whether the same thing done to either would be worth the same. */
  areAlike(one: number, other: number): boolean {
    const { fight, hp } = this;
    return (
      hp[one] === hp[other] &&
      this.weighAlike(one, other) &&
      fight.status[one] === fight.status[other] &&
      fight.extraHp[one] === fight.extraHp[other] &&
      (fight.ground === null || gapOn(fight.ground, one, other) === 0) &&
      fight.abilities.areAlike(one, other)
    );
  }

  /** A side plays to win first, so a death weighs more the surer the win. */
  priceOfDeath(): number {
    const ours = this.strengthOf(this.side);
    const share = ours / (ours + this.strengthOf(1 - this.side));
    return PRICE_OF_A_DEATH * ours * share * share;
  }

  /** What taking `gain` from the foes does for the chance to win: a side that is losing does well to gamble. */
  gamble(gain: number): number {
    const theirs = this.strengthOf(1 - this.side);
    const odds = (theirs / this.strengthOf(this.side)) ** STEEPNESS;
    const left = odds * Math.max(0, 1 - gain / theirs) ** STEEPNESS;
    return gain > 0 ? (theirs * (odds - left) * (1 + odds)) / (STEEPNESS * odds * (1 + left)) : gain;
  }

  /** 1 for a friend, -1 for a foe. */
  favour(who: number): number {
    return this.fight.combatants[who].side === this.side ? 1 : -1;
  }

  /** The threat of those whom `who` fights: what a round of its own work saves or costs in strength. */
  opposing(who: number): number {
    return this.totalThreat[1 - this.fight.combatants[who].side];
  }

  /** How many rounds `who` can expect to go on fighting. */
  lifeOf(who: number): number {
    const { fight, presence, threat, work, totalThreat, totalWork } = this;
    const { side } = fight.combatants[who];
    let before = work[who];
    for (let other = fight.sideStart[side]; other < fight.sideStart[side + 1]; other++) {
      const lead = threat[other] * work[who] - threat[who] * work[other];
      if (other !== who && presence[other] > 0 && lead > -1e-12)
        before += presence[other] * work[other] * (lead > 1e-12 ? 1 : 0.5);
    }
    return Math.min(before / totalThreat[1 - side], totalWork[1 - side] / totalThreat[side]);
  }

  worthOfHarm({ fells, kills, wounds, workLeft }: Outlook, who: number): number {
    const value = this.valueOf(who);
    let lost = (fells + wounds) * value;
    if (wounds > 0) lost -= wounds * this.valueWith(who, this.work[who] * workLeft);
    const isFriend = this.fight.combatants[who].side === this.side;
    return this.presence[who] * (isFriend ? -lost - kills * this.priceOfDeath() : lost);
  }

  /** Of so many HP more for one who stands or, below 0, fewer. They need not be whole. */
  worthOfHp(who: number, more: number): number {
    const hp = this.hp[who];
    const work = (this.work[who] * Math.max(0, Math.min(this.fight.maxHp(who), hp + more))) / Math.max(1, hp);
    return this.favour(who) * this.presence[who] * (this.valueWith(who, work) - this.valueOf(who));
  }

  /** Supposes the harm done, with its chances scaled by `scale`. */
  suffer({ fells, wounds, hpLeft, workLeft }: Outlook, who: number, scale: number): void {
    const stands = Math.max(0, 1 - scale * fells);
    const hurt = stands > 1e-9 ? Math.min(1, (scale * wounds) / stands) : 0;
    const hp = Math.round(this.hp[who] + hurt * (hpLeft - this.hp[who]));
    this.suppose(who, this.presence[who] * stands, this.threat[who], this.work[who] * (1 - hurt + hurt * workLeft), hp);
  }

  /** Supposes a change, and returns its worth. */
  change(who: number, presence: number, threat: number, work: number, hp: number): number {
    const before = this.presence[who] === 0 ? 0 : this.presence[who] * this.valueOf(who);
    this.suppose(who, presence, threat, work, hp);
    return this.favour(who) * (presence * this.valueOf(who) - before);
  }

  suppose(who: number, presence: number, threat: number, work: number, hp: number): void {
    const { changes } = this;
    const at = this.changed;
    if (at === 0) this.line++;
    changes[at] = who;
    changes[at + 1] = this.presence[who];
    changes[at + 2] = this.threat[who];
    changes[at + 3] = this.work[who];
    changes[at + 4] = this.hp[who];
    this.changed += CELLS_OF_A_CHANGE;
    this.presence[who] = presence;
    this.threat[who] = threat;
    this.work[who] = work;
    this.hp[who] = hp;
  }

  /** What to `undo` back to. */
  mark(): number {
    return this.changed;
  }

  undo(mark: number): void {
    const { changes } = this;
    while (this.changed > mark) {
      this.changed -= CELLS_OF_A_CHANGE;
      const at = this.changed;
      const who = changes[at];
      this.presence[who] = changes[at + 1];
      this.threat[who] = changes[at + 2];
      this.work[who] = changes[at + 3];
      this.hp[who] = changes[at + 4];
    }
  }

  /** What blasts will do to the foes in the end need not be done by attacks. Returns whether they will fell anyone. */
  private allowForLastWords(side: number): boolean {
    const { fight, work } = this;
    const blasts = this.lastWords[1 - side];
    let isAnyDoomed = false;
    for (let who = fight.sideStart[side]; who < fight.sideStart[side + 1]; who++) {
      let due = 0;
      for (let at = 0; at < blasts.length && fight.isStanding(who); at++) {
        const { owner, range } = blasts[at];
        if (fight.isStanding(owner) && fight.isInRange(owner, who, range, 0))
          due += expectedDamage(fight, blasts[at], who) / fight.standing[side];
      }
      const left = due === 0 ? 1 : 1 - due / fight.hp[who];
      if (left > 0) work[who] *= Math.max(left, 0.2);
      else this.mustFall[who] = 0;
      isAnyDoomed ||= left <= 0;
    }
    return isAnyDoomed;
  }

  /** Followers stop when their last master falls, so those not worth felling first count as part of its threat. */
  private poolOnBoss(side: number): void {
    const { fight, presence, threat, work } = this;
    let boss = NOBODY;
    let bossWork = 0;
    for (let who = fight.sideStart[side]; who < fight.sideStart[side + 1]; who++) {
      if (presence[who] === 0 || this.mustFall[who] === 0) continue;
      bossWork += work[who];
      if (boss === NOBODY || work[who] * threat[boss] > work[boss] * threat[who]) boss = who;
    }
    // Felling one all the same saves its threat for as long as the masters last.
    const left = Math.min(1, (SHELTER * bossWork) / this.totalWork[side]);
    for (let who = fight.sideStart[side]; who < fight.sideStart[side + 1] && boss !== NOBODY; who++) {
      if (presence[who] === 0 || this.mustFall[who] === 1) continue;
      if (threat[who] * bossWork > (this.totalThreat[side] - threat[who]) * work[who]) continue;
      threat[boss] += presence[who] * threat[who] * (1 - left);
      threat[who] *= left;
      this.totalWork[side] -= presence[who] * work[who];
    }
  }
}
