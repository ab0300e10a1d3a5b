import type { DiceSource } from '../dice/source.js';
import { type Combatant, NOBODY, Status } from './combatant.js';
import { Guard } from './defences.js';
import type { BlowHooks, FightEvents, FightHooks } from './events.js';
import { Forbid } from './forbid.js';
import type { Check, CheckResult, Matchup, Tags } from './matchup.js';
import { RolledHp } from './rolled-hp.js';
import type { Store } from './store.js';
import { WeakestIndex } from './weakest-index.js';

export const enum Outcome {
  FirstWins,
  SecondWins,
  Draw,
  Timeout,
  /** Also the number of ways to end. */
  Undecided,
}

/** What a fight is played with. */
export interface Table {
  dice: DiceSource;
  ledger: Float64Array;
}

/**
 * The state of a fight and its sequence of turns; a system adds what happens in one.
 * All that play changes is in `cells`, but for counters and indexes, which no rule reads.
 */
export abstract class Fight<C extends Combatant = Combatant, E extends FightEvents = FightEvents> {
  readonly matchup: Matchup;
  readonly combatants: readonly C[];
  readonly size: number;
  /** Side `s` is the combatants from `sideStart[s]` up to `sideStart[s + 1]`. */
  readonly sideStart: Int32Array;
  readonly dice: DiceSource;
  readonly ledger: Float64Array;
  events: E | null = null;
  hooks: FightHooks | null = null;
  blowHooks: BlowHooks | null = null;

  readonly cells: Int32Array;
  readonly hp: Int32Array;
  readonly status: Int32Array;
  readonly wasDown: Int32Array;
  /** What its maximum HP are above those on its sheet. */
  readonly extraHp: Int32Array;
  readonly rolledHp: RolledHp;
  /** The `order` of play, and the place in it that has been reached. */
  readonly schedule: Int32Array;
  readonly order: Int32Array;
  readonly lostTurns: Int32Array;
  readonly damageReduction: Int32Array;
  /** `Forbid` bits. It is part of the state only where something can set one. */
  forbidden: Int32Array;
  /** By side, how many stand on the field. */
  readonly standing: Int32Array;
  /** By side, how many keep it in the fight. */
  readonly mainstays: Int32Array;
  private readonly place: Int32Array;
  private readonly arrivesIn: Int32Array;

  /** By side. */
  readonly weakest: readonly [WeakestIndex, WeakestIndex];
  /** By combatant: set whenever its weapons, uses or modifiers may have changed, for players who keep what they know. */
  readonly meansChanged: Uint8Array;
  /** Working space, by combatant. */
  readonly candidates: Int32Array;
  /** By side, damage dealt to the other side in this fight. */
  readonly damageDealt = new Float64Array(2);
  /** Whether anyone has defences, or can come by some. */
  hasDefences: boolean;
  /** By how much the last `graded` check failed. */
  failedBy = 0;
  /** Whether the outcome waits for the end of the round. */
  protected playsRoundsOut = false;
  /** Whether anyone might ask for a later place in the order. */
  protected anyDelays = false;
  /** Whether the scene does harm as a round begins. */
  protected hasHazards = false;
  private readonly lasting: readonly Int32Array[];
  private readonly hasLatecomers: boolean;
  private readonly guard = new Guard();
  private opening: Int32Array | null = null;

  constructor(matchup: Matchup, combatants: readonly C[], store: Store, table: Table) {
    const size = combatants.length;
    this.matchup = matchup;
    this.combatants = combatants;
    this.size = size;
    this.sideStart = Int32Array.of(0, combatants.filter(({ side }) => side === 0).length, size);
    this.dice = table.dice;
    this.ledger = table.ledger;
    this.cells = store.cells;
    this.lasting = store.lasting;
    this.hp = store.lastingColumn(size);
    this.status = store.lastingColumn(size);
    this.wasDown = store.lastingColumn(size);
    this.extraHp = store.lastingColumn(size);
    this.rolledHp = new RolledHp(combatants, store);
    this.schedule = store.column(size + 1);
    this.order = this.schedule.subarray(0, size);
    this.place = this.schedule.subarray(size);
    this.lostTurns = store.column(size);
    this.damageReduction = store.column(size);
    this.forbidden = new Int32Array(size);
    this.hasDefences = combatants.some(({ sheet }) => sheet.defences.length > 0);
    this.standing = store.column(2);
    this.mainstays = store.column(2);
    this.hasLatecomers = combatants.some(({ member }) => member.arrives > 1);
    this.arrivesIn = store.column(this.hasLatecomers ? size : 0);
    const [, middle] = this.sideStart;
    this.weakest = [
      new WeakestIndex(this.hp, this.status, 0, middle),
      new WeakestIndex(this.hp, this.status, middle, size),
    ];
    this.meansChanged = new Uint8Array(size);
    this.candidates = new Int32Array(size);
    combatants.forEach(({ member }, who) => {
      this.hp[who] = member.startHp;
      this.damageReduction[who] = member.sheet.damageReduction;
      this.status[who] =
        member.summonedAs !== null ? Status.Reserve : member.arrives > 1 ? Status.Awaited : Status.Standing;
      if (member.arrives > 1) this.arrivesIn[who] = member.arrives;
    });
    this.recount();
  }

  /** All that comes before the first turn. `ambusher` is a side that has already won surprise, as a step may decide. */
  abstract start(ambusher?: number): void;
  protected abstract act(who: number): void;
  abstract check(who: number, check: Check, opponent: number, bonus?: number, graded?: boolean): CheckResult;
  abstract chanceToPass(who: number, check: Check, opponent: number, bonus?: number): number;

  /** Puts everyone back as the scenario describes them. */
  reset(): void {
    this.opening ??= this.cells.slice();
    this.load(this.opening);
    this.damageDealt[0] = 0;
    this.damageDealt[1] = 0;
  }

  load(cells: Int32Array): void {
    this.cells.set(cells);
    for (let who = 0; who < this.size; who++) this.meansChanged[who] = 1;
    this.forgetWeakest();
  }

  /** Takes over what lasts of the first side's members, from a fight that has the same party. */
  carryFrom(other: Fight): void {
    this.lasting.forEach((column, index) => {
      const from = other.lasting[index];
      for (let cell = Math.min(column.length, from.length) - 1; cell >= 0; cell--) column[cell] = from[cell];
    });
    this.recount();
  }

  recount(): void {
    this.meansChanged.fill(1);
    this.standing.fill(0);
    this.mainstays.fill(0);
    for (let who = 0; who < this.size; who++) {
      const { side, mainstay } = this.combatants[who];
      if (this.isStanding(who)) this.standing[side]++;
      if (this.isStanding(who) || this.status[who] === Status.Awaited) this.mainstays[side] += mainstay;
    }
    this.forgetWeakest();
  }

  /** Plays turns until the round is over or the fight is decided. */
  playRound(): Outcome {
    if (!this.opensRound()) return this.outcome();
    const { order, status, mainstays, size } = this;
    const onlyStandingAct = this.hooks === null && !this.playsRoundsOut && !this.anyDelays;
    for (let place = 0; place < size; place++) {
      if (onlyStandingAct) {
        if (status[order[place]] !== Status.Standing) continue;
      } else {
        place = this.nextPlace(place);
        if (place === size) break;
      }
      this.takeTurn(order[place]);
      if (!(mainstays[0] > 0 && mainstays[1] > 0) && !this.playsRoundsOut) break;
    }
    return this.outcome();
  }

  /**
   * The same, a turn at a time, for the exact solver: moves the schedule past whoever has the next turn, and
   * returns them. `NOBODY`, if this round has no more.
   */
  callNext(): number {
    if (this.isBetweenRounds() && !this.opensRound()) return NOBODY;
    const place = this.nextPlace(this.place[0]);
    this.place[0] = place + 1 < this.size ? place + 1 : 0;
    return place < this.size ? this.order[place] : NOBODY;
  }

  isBetweenRounds(): boolean {
    return this.place[0] === 0;
  }

  outcome(): Outcome {
    if (this.playsRoundsOut && !this.isBetweenRounds()) return Outcome.Undecided;
    const first = this.mainstays[0] > 0;
    if (this.mainstays[1] > 0) return first ? Outcome.Undecided : Outcome.SecondWins;
    return first ? Outcome.FirstWins : Outcome.Draw;
  }

  maxHp(who: number): number {
    return this.combatants[who].maxHp + this.extraHp[who];
  }

  isStanding(who: number): boolean {
    return this.status[who] === Status.Standing;
  }

  /** Whether `who` can be hurt or healed. */
  isOnField(who: number): boolean {
    return this.status[who] <= Status.Down;
  }

  mayAct(who: number): boolean {
    return this.isStanding(who);
  }

  /** Whether one of them is where the other cannot follow, as in the air. */
  isOutOfMelee(one: number, other: number): boolean {
    return ((this.forbidden[one] ^ this.forbidden[other]) & Forbid.Melee) !== 0;
  }

  /** Whether it will lose its next turn, as things stand. */
  isOut(who: number): boolean {
    return this.lostTurns[who] > 0 || (this.forbidden[who] & Forbid.Turns) !== 0;
  }

  /** How `who` stands up to what has these tags. It is good until the next is asked for. */
  guardAgainst(who: number, tags: Tags): Guard {
    if (this.hasDefences) this.addDefences(this.guard.clear(), who, tags);
    return this.guard;
  }

  protected addDefences(guard: Guard, who: number, tags: Tags): void {
    guard.add(this.combatants[who].sheet.defences, tags);
  }

  /** Brings on a reinforcement, or a summoned creature beside its `summoner`. */
  enter(who: number, summoner: number): void {
    const { side, mainstay } = this.combatants[who];
    if (summoner !== NOBODY) this.mainstays[side] += mainstay;
    this.status[who] = Status.Standing;
    this.standing[side]++;
    this.forgetWeakest();
    this.events?.arrived(who);
  }

  protected beginRound(): void {
    if (!this.hasLatecomers) return;
    for (let who = 0; who < this.size; who++) {
      if (this.status[who] !== Status.Awaited || --this.arrivesIn[who] > 0) continue;
      this.enter(who, NOBODY);
      this.hooks?.entered(who);
    }
  }

  /** Whether whoever is at `place` gives it up for a later one. */
  protected delays(_place: number): boolean {
    return false;
  }

  /** Neither reads nor changes the schedule, so the exact solver works a turn out once for every order of play. */
  takeTurn(who: number): void {
    if (this.hooks !== null) this.takeTurnWithHooks(who, this.hooks);
    else if (this.lostTurns[who] > 0) this.loseTurn(who);
    else this.act(who);
  }

  private takeTurnWithHooks(who: number, hooks: FightHooks): void {
    hooks.turnStarts(who);
    if (this.isOut(who)) this.loseTurn(who);
    else if (this.mayAct(who)) this.act(who);
    hooks.turnEnds(who);
  }

  protected loseTurn(who: number): void {
    if (this.lostTurns[who] > 0) this.lostTurns[who]--;
    if (this.mayAct(who)) this.events?.lostTurn(who);
  }

  private forgetWeakest(): void {
    this.weakest[0].forget();
    this.weakest[1].forget();
  }

  /** What is set off by entering the fight, or the scene, may end it before anyone acts. */
  private opensRound(): boolean {
    this.hooks?.roundBegins();
    this.beginRound();
    return (this.hooks === null && !this.hasHazards) || this.outcome() === Outcome.Undecided;
  }

  /** The first place from `from` on whose holder has a turn, or `size`. For the fallen, lasting effects go on. */
  private nextPlace(from: number): number {
    let place = from;
    while (place < this.size) {
      const who = this.order[place];
      if (!this.mayAct(who) && (this.hooks === null || !this.isOnField(who))) place++;
      else if (!this.delays(place)) break;
    }
    return place;
  }
}
