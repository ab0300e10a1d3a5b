import type { DiceSource } from '../../dice/source.js';
import type { FightEvents } from '../events.js';
import { IGNORES_ARMOUR } from '../rules/defences.js';
import type { FightSetup, Sheet, Tags } from '../setup/fight-setup.js';
import { type ActionBudget, type ActionCost, afterPaying, UNAFFORDABLE } from '../turn/action-cost.js';
import type { Battlefield } from '../turn/battlefield.js';
import { type Combatant, NOBODY, Status, type Weapon } from './combatant.js';
import { Forbid } from './forbid.js';
import { RolledHp } from './rolled-hp.js';
import type { ReadonlyColumn, StateLayout } from './state-layout.js';
import { WeakestIndex } from './weakest-index.js';

/** A number of a system that abilities can modify. Effects refer to it by its index in the system's list. */
export interface ModifiableStat<S extends Sheet = Sheet> {
  /** The key under `modify` in YAML. */
  readonly name: string;
  /** What follows a change such as "+1" in a replay. */
  readonly label: string;
  /** Returns the starting value. Without this the stat starts at 0, and holds only the changes. */
  base?(sheet: S): number;
  /** Returns the most that drains can take, which leaves nothing. Without this, they have no limit. */
  drainLimit?(sheet: S): number;
  /** True if the stat helps the target of an attack, and not the attacker. */
  readonly isDefensive?: boolean;
  /** True if the stat's only part in an attack is to decide whether it hits. */
  readonly onlyAffectsHitRoll?: boolean;
}

/** Gives a stat its starting value, which is also all that can be drained of it. */
export const drainableStat = <S extends Sheet>(rank: (sheet: S) => number) => ({ base: rank, drainLimit: rank });

/** The engine applies damage reduction itself. A system lists this stat to let abilities modify it. */
export const DAMAGE_REDUCTION: ModifiableStat = {
  name: 'damage_reduction',
  label: 'damage reduction',
  ...drainableStat((sheet) => sheet.damageReduction),
  isDefensive: true,
};

/** Says where a state keeps its columns, and which of them abilities can change. The rest stay out of `cells`. */
export interface StateContext {
  layout: StateLayout;
  mayChangeStat(stat: number): boolean;
  mayForbid: boolean;
}

/**
 * The state of a fight, with no rules. A system extends it with columns of its own. A *column* is an integer array that
 * is indexed by combatant unless noted. Everything that outlasts a turn and that a rule reads must be a view of
 * `cells`, so that copying that one array saves or restores the fight, and the exact solver can merge equal states.
 */
export class FightState<C extends Combatant = Combatant> {
  readonly size: number;
  /** Side `s` is the combatants from `sideStart[s]` up to `sideEnd[s]`, exclusive. Its foes are side `1 - s`. */
  readonly sideStart: Int32Array;
  readonly sideEnd: Int32Array;
  /** It is null in a fight where positions do not matter. */
  readonly battlefield: Battlefield | null = null;
  /** True if every round is played to its end, even when a side is beaten part-way through it. */
  readonly finishesRounds: boolean = false;
  readonly hasReinforcements: boolean;

  readonly cells: Int32Array;
  readonly hp: Int32Array;
  readonly status: Int32Array;
  /** Holds 1 once the combatant has fallen, even if it has been raised since. */
  readonly wasDown: Int32Array;
  /** The difference between the combatant's maximum HP and those on its sheet, from rolling or draining. */
  readonly extraHp: Int32Array;
  readonly rolledHp: RolledHp;
  /** Holds the turn `order`, and then `orderPosition`, the one cell that says how far `nextTurn` has got in it. */
  readonly schedule: Int32Array;
  readonly order: Int32Array;
  readonly orderPosition: Int32Array;
  /** The range of `cells` that the schedule occupies. */
  readonly scheduleCells: { readonly start: number; readonly end: number };
  readonly lostTurns: Int32Array;
  /** The rounds until a reinforcement arrives. */
  readonly arrivesIn: Int32Array;
  /** Holds the `Forbid` bits of the combatant's states. */
  readonly forbidden: Int32Array;
  readonly damageReduction: Int32Array;
  /** Holds one column for each of `stats`. */
  readonly statColumns: readonly Int32Array[];
  /** Indexed by side: how many are standing, and how many of those who keep it in the fight are standing or due. */
  readonly standing: Int32Array;
  readonly essentialAlive: Int32Array;

  /** The combatant whose turn it is, and the actions that it has left. A turn's own data is not in `cells`. */
  active = NOBODY;
  actions: ActionBudget = 0;
  /** The margin by which the last check failed. It means nothing after a success. */
  failedBy = 0;
  /** `readOrder` sets this, which tells the exact solver that a turn's results hold only for this order. */
  wasOrderRead = false;

  /** Returns true if `source` has given `who` a state with this bit. The abilities set it, since they know the sources. */
  isForbiddenBy = (_who: number, _bit: Forbid, _source: number): boolean => false;
  /** Returns true if the weapon's own condition lets `who` use it on `target`. The abilities set this too. */
  meetsConditionOf = (_weapon: Weapon, _who: number, _target: number): boolean => true;

  /** Indexed by side. */
  readonly weakest: readonly [WeakestIndex, WeakestIndex];
  /** Indexed by side. Counts the damage dealt to the other side in this run. */
  readonly damageDealt = new Float64Array(2);
  /** Has a bit for each `SpaceLimit` that has held somebody back in this run. */
  limitsMet = 0;
  private readonly firstSideSize: number;
  private readonly isBeingSorted: Uint8Array;
  private readonly statChangeCounts: Float64Array;
  private loadCount = 0;
  private readonly persistentColumns: readonly Int32Array[];
  private initialCells: Int32Array | null = null;

  constructor(
    readonly setup: FightSetup,
    readonly combatants: readonly C[],
    readonly stats: readonly ModifiableStat<C['sheet']>[],
    { layout, mayChangeStat, mayForbid }: StateContext,
  ) {
    const size = combatants.length;
    const firstSideSize = combatants.filter(({ side }) => side === 0).length;
    this.size = size;
    this.firstSideSize = firstSideSize;
    this.sideStart = Int32Array.of(0, firstSideSize);
    this.sideEnd = Int32Array.of(firstSideSize, size);
    this.hasReinforcements = combatants.some(({ member }) => member.arrives > 1);
    this.cells = layout.cells;
    this.persistentColumns = layout.persistentColumns;
    this.hp = layout.persistentColumn(size);
    this.status = layout.persistentColumn(size);
    this.wasDown = layout.persistentColumn(size);
    this.extraHp = layout.persistentColumn(size);
    this.rolledHp = new RolledHp(combatants, layout);
    this.scheduleCells = { start: layout.used, end: layout.used + size + 1 };
    this.schedule = layout.column(size + 1);
    this.order = this.schedule.subarray(0, size);
    this.orderPosition = this.schedule.subarray(size);
    this.lostTurns = layout.column(size);
    this.arrivesIn = layout.column(this.hasReinforcements ? size : 0);
    this.forbidden = layout.columnIf(mayForbid, size);
    this.statColumns = stats.map((_, stat) => layout.columnIf(mayChangeStat(stat), size));
    this.damageReduction = this.statColumns[stats.indexOf(DAMAGE_REDUCTION)] ?? new Int32Array(size);
    this.standing = layout.column(2);
    this.essentialAlive = layout.column(2);
    this.weakest = [
      new WeakestIndex(this.hp, this.status, 0, firstSideSize),
      new WeakestIndex(this.hp, this.status, firstSideSize, size),
    ];
    this.statChangeCounts = new Float64Array(size);
    this.isBeingSorted = new Uint8Array(size);
    combatants.forEach(({ member, sheet }, who) => {
      this.hp[who] = member.startHp;
      if (member.summonedAs !== null) this.status[who] = Status.Reserve;
      else this.status[who] = member.arrives > 1 ? Status.Arriving : Status.Standing;
      if (member.arrives > 1) this.arrivesIn[who] = member.arrives;
      this.damageReduction[who] = sheet.damageReduction;
      for (const [stat, { base }] of stats.entries()) this.statColumns[stat][who] = base?.(sheet) ?? 0;
      for (const { stat, amount } of setup.scene?.modifiers ?? []) this.statColumns[stat][who] += amount;
    });
    this.rebuildIndexes();
  }

  /** Puts everyone back as the scenario describes them. The first call records that state. */
  reset(): void {
    this.initialCells ??= this.cells.slice();
    this.load(this.initialCells);
    this.damageDealt[0] = 0;
    this.damageDealt[1] = 0;
    this.limitsMet = 0;
  }

  load(cells: Int32Array): void {
    this.cells.set(cells);
    this.loadCount++;
    this.invalidateWeakest();
  }

  /**
   * Copies the party's cells of the persistent columns from another fight that has the same party. One of the two must
   * be a camp, because copying stops only at the end of the shorter column.
   */
  carryFrom(other: FightState): void {
    this.persistentColumns.forEach((column, index) => {
      const source = other.persistentColumns[index];
      for (let cell = Math.min(column.length, source.length) - 1; cell >= 0; cell--) column[cell] = source[cell];
    });
    this.rebuildIndexes();
  }

  /** Recomputes all that is derived from `hp` and `status`. Call it after writing to those columns directly. */
  rebuildIndexes(): void {
    this.loadCount++;
    this.standing.fill(0);
    this.essentialAlive.fill(0);
    for (let who = 0; who < this.size; who++) {
      const { side, essential } = this.combatants[who];
      if (this.isStanding(who)) this.standing[side]++;
      if (this.isStanding(who) || this.status[who] === Status.Arriving) this.essentialAlive[side] += essential;
    }
    this.invalidateWeakest();
  }

  rollHp(dice: DiceSource, events: FightEvents | null): void {
    if (this.rolledHp.roll(this.hp, this.extraHp, dice, events)) this.rebuildIndexes();
  }

  addToField(who: number): void {
    const { side, essential } = this.combatants[who];
    if (this.status[who] === Status.Reserve) this.essentialAlive[side] += essential;
    this.status[who] = Status.Standing;
    this.standing[side]++;
    this.invalidateWeakest();
  }

  /** Pays `cost` out of the current turn. Returns false, and pays nothing, if the turn cannot afford it. */
  spend(cost: ActionCost): boolean {
    const left = afterPaying(this.actions, cost);
    if (left !== UNAFFORDABLE) this.actions = left;
    return left !== UNAFFORDABLE;
  }

  /** A rule must call this when it changes a combatant's modifiers, uses left or usable weapons. */
  markStatsChanged(who: number): void {
    this.statChangeCounts[who]++;
  }

  /** Returns a number that rises whenever those may have changed, so that a cache can tell if it is out of date. */
  statsVersion(who: number): number {
    return this.loadCount + this.statChangeCounts[who];
  }

  /** Things that happen at the same moment go in turn order. During a turn, a rule must read it through this method. */
  readOrder(): ReadonlyColumn {
    this.wasOrderRead = true;
    return this.order;
  }

  placeInOrder(who: number): number {
    return Array.prototype.indexOf.call(this.readOrder(), who);
  }

  /** Puts the first `count` combatants of `list` in turn order, unless they are all copies of one member. */
  sortByTurnOrder(list: Int32Array, count: number): void {
    const { combatants, isBeingSorted } = this;
    let copies = 1;
    while (copies < count && combatants[list[copies]].member === combatants[list[0]].member) copies++;
    if (copies >= count) return;
    for (let index = 0; index < count; index++) isBeingSorted[list[index]] = 1;
    const order = this.readOrder();
    for (let position = 0, sorted = 0; sorted < count && position < order.length; position++) {
      if (isBeingSorted[order[position]] === 1) list[sorted++] = order[position];
      isBeingSorted[order[position]] = 0;
    }
  }

  isBetweenRounds(): boolean {
    return this.orderPosition[0] === 0;
  }

  maxHp(who: number): number {
    return this.combatants[who].maxHp + this.extraHp[who];
  }

  hpFraction(who: number): number {
    return this.hp[who] / Math.max(1, this.maxHp(who));
  }

  isStanding(who: number): boolean {
    return this.status[who] === Status.Standing;
  }

  areFoes(a: number, b: number): boolean {
    return a < this.firstSideSize ? b >= this.firstSideSize : b < this.firstSideSize;
  }

  /** Returns true if `who` can be hurt or healed. */
  isOnField(who: number): boolean {
    const status = this.status[who];
    return status === Status.Standing || status === Status.Down;
  }

  mayAct(who: number): boolean {
    return this.isStanding(who);
  }

  /** A fall, or a state that forbids turns, ends the turn in progress. */
  mayContinueTurn(who: number): boolean {
    return this.mayAct(who) && (this.forbidden[who] & Forbid.Turns) === 0;
  }

  willLoseTurn(who: number): boolean {
    return this.lostTurns[who] > 0 || (this.forbidden[who] & Forbid.Turns) !== 0;
  }

  /** Returns true if one of the two is where the other cannot follow, as in the air. One who is carried goes along. */
  isOutOfMelee(a: number, b: number): boolean {
    return (
      ((this.forbidden[a] ^ this.forbidden[b]) & Forbid.Melee) !== 0 && !this.takesAlong(a, b) && !this.takesAlong(b, a)
    );
  }

  /** Returns another who stands and has given `who` this bit: the first in turn order, or `NOBODY`. */
  standingSourceOf(who: number, bit: Forbid): number {
    if ((this.forbidden[who] & bit) === 0) return NOBODY;
    const isSource = (other: number) => other !== who && this.isStanding(other) && this.isForbiddenBy(who, bit, other);
    return Array.from(this.readOrder()).find(isSource) ?? NOBODY;
  }

  /** Returns the standing foe who has turned `who` against its own side, or `NOBODY`. */
  masterOf(who: number): number {
    const source = this.standingSourceOf(who, Forbid.MustAttackAllies);
    return source !== NOBODY && this.areFoes(source, who) ? source : NOBODY;
  }

  isClungToBy(who: number, other: number): boolean {
    return (this.forbidden[who] & Forbid.LeaveSource) !== 0 && this.isForbiddenBy(who, Forbid.LeaveSource, other);
  }

  /** Returns true if `other` goes wherever `who` goes. */
  takesAlong(who: number, other: number): boolean {
    return this.carriesDirectly(who, other) || this.isClungToBy(who, other);
  }

  private carriesDirectly(who: number, other: number): boolean {
    return (this.forbidden[other] & Forbid.Others) !== 0 && this.isForbiddenBy(other, Forbid.Move | Forbid.Others, who);
  }

  /** Returns true if `target` would be within `range` after `who` moved `metres` forward. A range of 0 is unlimited. */
  isInRange(who: number, target: number, range: number, metres = 0): boolean {
    const { battlefield } = this;
    if (battlefield === null || range === 0 || who === target) return true;
    const { position } = battlefield;
    return Math.abs(position[target] - position[who] - metres * this.combatants[who].forward) <= range;
  }

  /** Returns the damage reduction of `who` against damage with these tags. It is never below 0. */
  reductionAgainst(who: number, tags: Tags): number {
    return this.damageReduction[who] > 0 && !tags.includes(IGNORES_ARMOUR) ? this.damageReduction[who] : 0;
  }

  /** Returns false for a weapon that is broken or out of ammunition. */
  isUsable(_weapon: Weapon): boolean {
    return true;
  }

  /** Returns true if the weapon need not be drawn or picked up. A natural weapon never does. */
  isInHand(_who: number, _weapon: Weapon): boolean {
    return true;
  }

  hasDropped(_who: number, _weapon: Weapon): boolean {
    return false;
  }

  /** Returns the weapon that `who` has drawn, if any. Natural weapons are never drawn. */
  heldWeapon(_who: number): Weapon | null {
    return null;
  }

  /** Returns true if `who` holds a weapon with this tag. In a system that draws no weapons, it holds them all. */
  isHolding(who: number, tag: string): boolean {
    return this.combatants[who].weapons.some(
      (weapon) => weapon.steps === null && weapon.tags.includes(tag) && this.isUsable(weapon),
    );
  }

  protected statColumn(name: string): Int32Array {
    return this.statColumns[this.stats.findIndex((stat) => stat.name === name)];
  }

  private invalidateWeakest(): void {
    this.weakest[0].invalidate();
    this.weakest[1].invalidate();
  }
}
