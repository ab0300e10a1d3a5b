import type { DiceSource } from '../dice/source.js';
import type { FightEvents, HitHooks, TurnHooks } from './events.js';
import { CombinedDefence } from './rules/defences.js';
import type { Check, CheckOutcome, FightSetup, Tags } from './setup/fight-setup.js';
import { type Combatant, NOBODY, Status } from './state/combatant.js';
import { Forbid } from './state/forbid.js';
import { RolledHp } from './state/rolled-hp.js';
import type { StateLayout } from './state/state-layout.js';
import { WeakestIndex } from './state/weakest-index.js';

export const enum Outcome {
  FirstWins,
  SecondWins,
  Draw,
  Timeout,
  /** Also the number of ways to end. */
  Undecided,
}

/** What a fight is played with. */
export interface FightContext {
  dice: DiceSource;
  counters: Float64Array;
}

/**
 * The state of a fight and its sequence of turns; a system adds what happens in one.
 * All that play changes is in `cells`, but for counters and indexes, which no rule reads.
 */
export abstract class Fight<C extends Combatant = Combatant, E extends FightEvents = FightEvents> {
  readonly setup: FightSetup;
  readonly combatants: readonly C[];
  readonly size: number;
  /** Side `s` is the combatants from `sideStart[s]` up to `sideStart[s + 1]`. */
  readonly sideStart: Int32Array;
  readonly dice: DiceSource;
  readonly counters: Float64Array;
  events: E | null = null;
  hooks: TurnHooks | null = null;
  hitHooks: HitHooks | null = null;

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
  readonly essentialAlive: Int32Array;
  private readonly orderPosition: Int32Array;
  private readonly arrivesIn: Int32Array;

  /** By side. */
  readonly weakest: readonly [WeakestIndex, WeakestIndex];
  /** By combatant: set whenever its weapons, uses or modifiers may have changed, for players who keep what they know. */
  readonly statsDirty: Uint8Array;
  /** Working space, by combatant. */
  readonly candidates: Int32Array;
  /** By side, damage dealt to the other side in this fight. */
  readonly damageDealt = new Float64Array(2);
  /** Whether anyone has defences, or can come by some. */
  hasDefences: boolean;
  /** By how much the last `graded` check failed. */
  failedBy = 0;
  /** Whether the outcome waits for the end of the round. */
  protected finishesRounds = false;
  /** Whether anyone might ask for a later place in the order. */
  protected anyoneMayDelay = false;
  /** Whether the scene does harm as a round begins. */
  protected hasHazards = false;
  private readonly persistentColumns: readonly Int32Array[];
  private readonly hasReinforcements: boolean;
  private readonly combinedDefence = new CombinedDefence();
  private initialCells: Int32Array | null = null;

  constructor(setup: FightSetup, combatants: readonly C[], layout: StateLayout, context: FightContext) {
    const size = combatants.length;
    this.setup = setup;
    this.combatants = combatants;
    this.size = size;
    this.sideStart = Int32Array.of(0, combatants.filter(({ side }) => side === 0).length, size);
    this.dice = context.dice;
    this.counters = context.counters;
    this.cells = layout.cells;
    this.persistentColumns = layout.persistentColumns;
    this.hp = layout.persistentColumn(size);
    this.status = layout.persistentColumn(size);
    this.wasDown = layout.persistentColumn(size);
    this.extraHp = layout.persistentColumn(size);
    this.rolledHp = new RolledHp(combatants, layout);
    this.schedule = layout.column(size + 1);
    this.order = this.schedule.subarray(0, size);
    this.orderPosition = this.schedule.subarray(size);
    this.lostTurns = layout.column(size);
    this.damageReduction = layout.column(size);
    this.forbidden = new Int32Array(size);
    this.hasDefences = combatants.some(({ sheet }) => sheet.defences.length > 0);
    this.standing = layout.column(2);
    this.essentialAlive = layout.column(2);
    this.hasReinforcements = combatants.some(({ member }) => member.arrives > 1);
    this.arrivesIn = layout.column(this.hasReinforcements ? size : 0);
    const [, middle] = this.sideStart;
    this.weakest = [
      new WeakestIndex(this.hp, this.status, 0, middle),
      new WeakestIndex(this.hp, this.status, middle, size),
    ];
    this.statsDirty = new Uint8Array(size);
    this.candidates = new Int32Array(size);
    combatants.forEach(({ member }, who) => {
      this.hp[who] = member.startHp;
      this.damageReduction[who] = member.sheet.damageReduction;
      this.status[who] =
        member.summonedAs !== null ? Status.Reserve : member.arrives > 1 ? Status.Arriving : Status.Standing;
      if (member.arrives > 1) this.arrivesIn[who] = member.arrives;
    });
    this.rebuildIndexes();
  }

  /** All that comes before the first turn. `ambusher` is a side that has already won surprise, as a step may decide. */
  abstract start(ambusher?: number): void;
  protected abstract act(who: number): void;
  abstract check(who: number, check: Check, opponent: number, bonus?: number, graded?: boolean): CheckOutcome;
  abstract chanceToPass(who: number, check: Check, opponent: number, bonus?: number): number;

  /** Puts everyone back as the scenario describes them. */
  reset(): void {
    this.initialCells ??= this.cells.slice();
    this.load(this.initialCells);
    this.damageDealt[0] = 0;
    this.damageDealt[1] = 0;
  }

  load(cells: Int32Array): void {
    this.cells.set(cells);
    for (let who = 0; who < this.size; who++) this.statsDirty[who] = 1;
    this.invalidateWeakest();
  }

  /** Takes over what lasts of the first side's members, from a fight that has the same party. */
  carryFrom(other: Fight): void {
    this.persistentColumns.forEach((column, index) => {
      const from = other.persistentColumns[index];
      for (let cell = Math.min(column.length, from.length) - 1; cell >= 0; cell--) column[cell] = from[cell];
    });
    this.rebuildIndexes();
  }

  rebuildIndexes(): void {
    this.statsDirty.fill(1);
    this.standing.fill(0);
    this.essentialAlive.fill(0);
    for (let who = 0; who < this.size; who++) {
      const { side, essential } = this.combatants[who];
      if (this.isStanding(who)) this.standing[side]++;
      if (this.isStanding(who) || this.status[who] === Status.Arriving) this.essentialAlive[side] += essential;
    }
    this.invalidateWeakest();
  }

  /** Plays turns until the round is over or the fight is decided. */
  playRound(): Outcome {
    if (!this.startRound()) return this.outcome();
    const { order, status, essentialAlive, size } = this;
    const onlyStandingAct = this.hooks === null && !this.finishesRounds && !this.anyoneMayDelay;
    for (let place = 0; place < size; place++) {
      if (onlyStandingAct) {
        if (status[order[place]] !== Status.Standing) continue;
      } else {
        place = this.nextPlace(place);
        if (place === size) break;
      }
      this.takeTurn(order[place]);
      if (!(essentialAlive[0] > 0 && essentialAlive[1] > 0) && !this.finishesRounds) break;
    }
    return this.outcome();
  }

  /**
   * The same, a turn at a time, for the exact solver: moves the schedule past whoever has the next turn, and
   * returns them. `NOBODY`, if this round has no more.
   */
  nextTurn(): number {
    if (this.isBetweenRounds() && !this.startRound()) return NOBODY;
    const place = this.nextPlace(this.orderPosition[0]);
    this.orderPosition[0] = place + 1 < this.size ? place + 1 : 0;
    return place < this.size ? this.order[place] : NOBODY;
  }

  isBetweenRounds(): boolean {
    return this.orderPosition[0] === 0;
  }

  outcome(): Outcome {
    if (this.finishesRounds && !this.isBetweenRounds()) return Outcome.Undecided;
    const first = this.essentialAlive[0] > 0;
    if (this.essentialAlive[1] > 0) return first ? Outcome.Undecided : Outcome.SecondWins;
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
  willLoseTurn(who: number): boolean {
    return this.lostTurns[who] > 0 || (this.forbidden[who] & Forbid.Turns) !== 0;
  }

  /** How `who` stands up to what has these tags. It is good until the next is asked for. */
  defenceAgainst(who: number, tags: Tags): CombinedDefence {
    if (this.hasDefences) this.addDefences(this.combinedDefence.clear(), who, tags);
    return this.combinedDefence;
  }

  protected addDefences(combinedDefence: CombinedDefence, who: number, tags: Tags): void {
    combinedDefence.add(this.combatants[who].sheet.defences, tags);
  }

  /** Brings on a reinforcement, or a summoned creature beside its `summoner`. */
  enter(who: number, summoner: number): void {
    const { side, essential } = this.combatants[who];
    if (summoner !== NOBODY) this.essentialAlive[side] += essential;
    this.status[who] = Status.Standing;
    this.standing[side]++;
    this.invalidateWeakest();
    this.events?.arrived(who);
  }

  protected beginRound(): void {
    if (!this.hasReinforcements) return;
    for (let who = 0; who < this.size; who++) {
      if (this.status[who] !== Status.Arriving || --this.arrivesIn[who] > 0) continue;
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

  private takeTurnWithHooks(who: number, hooks: TurnHooks): void {
    hooks.turnStarts(who);
    if (this.willLoseTurn(who)) this.loseTurn(who);
    else if (this.mayAct(who)) this.act(who);
    hooks.turnEnds(who);
  }

  protected loseTurn(who: number): void {
    if (this.lostTurns[who] > 0) this.lostTurns[who]--;
    if (this.mayAct(who)) this.events?.lostTurn(who);
  }

  private invalidateWeakest(): void {
    this.weakest[0].invalidate();
    this.weakest[1].invalidate();
  }

  /** What is set off by entering the fight, or the scene, may end it before anyone acts. */
  private startRound(): boolean {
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
