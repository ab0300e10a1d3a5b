import { type Condition, ConditionKind } from '../../engine/setup/condition.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import type { StateLayout } from '../../engine/state/state-layout.js';

const enum HurtMark {
  None,
  Recent,
  /** The damage came before the current turn, and is cleared when that turn ends. */
  BeforeThisTurn,
  /** The damage came in its own last turn, and is cleared once the next one has started. */
  InLastTurn,
}

/**
 * The past events that conditions can test: recent damage and movement, and the round number. Only what some condition tests
 * is stored, so that the exact solver can merge more states.
 */
export class ConditionHistory {
  /** The tags that appear in any `hurt_by` condition. */
  readonly trackedTags: Tags;
  /** Holds a `HurtMark`. Indexed by combatant, then by tracked tag. */
  readonly hurtBy: Int32Array;
  /** Indexed by combatant. It stops at the most that a condition tests, and is empty if none does. */
  readonly damageThisTurn: Int32Array;
  private readonly maxDamageTested: number;
  /** Holds the metres that each has gone straight toward its foes in this turn. It is limited as `damageThisTurn` is. */
  readonly runUp: Int32Array;
  private readonly maxRunUpTested: number;
  private readonly roundCell: Int32Array;
  private readonly maxRoundTested: number;

  constructor(size: number, conditions: readonly Condition[], layout: StateLayout) {
    this.trackedTags = [
      ...new Set(conditions.filter(({ kind }) => kind === ConditionKind.HurtBy).map(({ name }) => name)),
    ];
    this.hurtBy = layout.column(size * this.trackedTags.length);
    const maxTested = (...kinds: ConditionKind[]): number =>
      conditions.reduce((max, { kind, value }) => (kinds.includes(kind) ? Math.max(max, value) : max), 0);
    this.maxDamageTested = maxTested(ConditionKind.HurtThisTurn);
    this.damageThisTurn = layout.column(this.maxDamageTested > 0 ? size : 0);
    this.maxRunUpTested = maxTested(ConditionKind.RunUp);
    this.runUp = layout.column(this.maxRunUpTested > 0 ? size : 0);
    this.maxRoundTested = maxTested(ConditionKind.RoundAtLeast, ConditionKind.RoundAtMost);
    this.roundCell = layout.column(this.maxRoundTested > 0 ? 1 : 0);
  }

  get isNeeded(): boolean {
    return this.followsDamage || this.followsRunUp || this.roundCell.length > 0;
  }

  get followsDamage(): boolean {
    return this.trackedTags.length + this.maxDamageTested > 0;
  }

  /** True if there is anything for `forgetTurn` to clear. */
  get tracksCurrentTurn(): boolean {
    return this.maxDamageTested + this.maxRunUpTested > 0;
  }

  get followsRunUp(): boolean {
    return this.maxRunUpTested > 0;
  }

  /** The current round. It stops at one past `maxRoundTested`, which is enough for every condition in the fight. */
  get round(): number {
    return Math.max(1, this.roundCell[0]);
  }

  roundBegins(): void {
    if (this.roundCell.length > 0 && this.roundCell[0] <= this.maxRoundTested) this.roundCell[0]++;
  }

  wasHurtBy(who: number, tag: string): boolean {
    return this.hurtBy[who * this.trackedTags.length + this.trackedTags.indexOf(tag)] !== HurtMark.None;
  }

  areAlike(a: number, b: number): boolean {
    const { length } = this.trackedTags;
    for (let index = 0; index < length; index++)
      if (this.hurtBy[a * length + index] !== this.hurtBy[b * length + index]) return false;
    if (this.followsRunUp && this.runUp[a] !== this.runUp[b]) return false;
    return this.maxDamageTested === 0 || this.damageThisTurn[a] === this.damageThisTurn[b];
  }

  addDamageThisTurn(who: number, damage: number): void {
    const { damageThisTurn, maxDamageTested } = this;
    if (maxDamageTested > 0) damageThisTurn[who] = Math.min(maxDamageTested, damageThisTurn[who] + damage);
  }

  /** A move in any other direction than toward the foes ends the run-up. */
  recordWalk(who: number, metres: number, isTowardFoe: boolean): void {
    this.runUp[who] = isTowardFoe ? Math.min(this.maxRunUpTested, this.runUp[who] + metres) : 0;
  }

  forgetTurn(): void {
    if (this.maxDamageTested > 0) this.damageThisTurn.fill(0);
    if (this.followsRunUp) this.runUp.fill(0);
  }

  recordDamage(who: number, tags: Tags): void {
    const { trackedTags } = this;
    for (let index = 0; index < trackedTags.length; index++)
      if (tags.includes(trackedTags[index])) this.hurtBy[who * trackedTags.length + index] = HurtMark.Recent;
  }

  /** Damage from here on may come too late for this turn's `turn_start` triggers, so the next turn's must see it. */
  beforeTurnStartTriggers(who: number): void {
    this.replaceMarks(who, HurtMark.Recent, HurtMark.BeforeThisTurn);
  }

  turnStarted(who: number): void {
    this.replaceMarks(who, HurtMark.InLastTurn, HurtMark.None);
  }

  turnEnded(who: number): void {
    this.replaceMarks(who, HurtMark.BeforeThisTurn, HurtMark.None);
    this.replaceMarks(who, HurtMark.Recent, HurtMark.InLastTurn);
  }

  private replaceMarks(who: number, from: HurtMark, to: HurtMark): void {
    const { hurtBy, trackedTags } = this;
    for (let cell = who * trackedTags.length; cell < (who + 1) * trackedTags.length; cell++)
      if (hurtBy[cell] === from) hurtBy[cell] = to;
  }
}
