import { type Condition, Test } from '../engine/condition.js';
import type { Tags } from '../engine/matchup.js';
import type { Store } from '../engine/store.js';

const enum Hurt {
  No,
  Lately,
  /** Before the turn that is under way, at whose end it is forgotten. */
  BeforeThisTurn,
}

/** What conditions ask of the past. No more is kept than someone asks, so that the exact solver can merge states. */
export class Memory {
  /** The tags that someone asks about being hurt by. */
  readonly watched: Tags;
  /** By combatant, then by watched tag. */
  readonly hurtBy: Int32Array;
  private readonly rounds: Int32Array;
  private readonly lastRoundAsked: number;

  constructor(size: number, asked: readonly Condition[], store: Store) {
    this.watched = [...new Set(asked.filter(({ test }) => test === Test.HurtBy).map(({ name }) => name))];
    this.hurtBy = store.column(size * this.watched.length);
    this.lastRoundAsked = asked
      .filter(({ test }) => test === Test.RoundAtLeast || test === Test.RoundAtMost)
      .reduce((last, { value }) => Math.max(last, value), 0);
    this.rounds = store.column(this.lastRoundAsked > 0 ? 1 : 0);
  }

  get isNeeded(): boolean {
    return this.watched.length + this.rounds.length > 0;
  }

  /** Good for any comparison that is asked for. */
  get round(): number {
    return Math.max(1, this.rounds[0]);
  }

  roundBegins(): void {
    if (this.rounds.length > 0 && this.rounds[0] <= this.lastRoundAsked) this.rounds[0]++;
  }

  wasHurtBy(who: number, tag: string): boolean {
    return this.hurtBy[who * this.watched.length + this.watched.indexOf(tag)] !== Hurt.No;
  }

  areAlike(one: number, other: number): boolean {
    const { length } = this.watched;
    for (let at = 0; at < length; at++)
      if (this.hurtBy[one * length + at] !== this.hurtBy[other * length + at]) return false;
    return true;
  }

  noteHurt(who: number, tags: Tags): void {
    const { watched } = this;
    for (let at = 0; at < watched.length; at++)
      if (tags.includes(watched[at])) this.hurtBy[who * watched.length + at] = Hurt.Lately;
  }

  turnStarted(who: number): void {
    this.replace(who, Hurt.Lately, Hurt.BeforeThisTurn);
  }

  turnEnded(who: number): void {
    this.replace(who, Hurt.BeforeThisTurn, Hurt.No);
  }

  private replace(who: number, old: Hurt, by: Hurt): void {
    const { hurtBy, watched } = this;
    for (let at = who * watched.length; at < (who + 1) * watched.length; at++) if (hurtBy[at] === old) hurtBy[at] = by;
  }
}
