import { NOBODY } from '../engine/combatant.js';
import type { Guard } from '../engine/defences.js';
import { Forbid } from '../engine/forbid.js';
import type { Tags } from '../engine/matchup.js';
import type { Store } from '../engine/store.js';
import type { Ability, Effect } from './ability.js';
import type { FightWithEffects } from './fight-with-effects.js';
import type { Slots } from './slots.js';
import { Does, WHOLE_FIGHT } from './spec.js';

/** How long a state that something can end is taken to last. */
const TURNS_UNTIL = 2;

const bearsOnMeans = (effect: Effect | null): boolean =>
  effect !== null && (effect.does === Does.Modify || effect.does === Does.State);

/** What is in force on whom, and for how many of its bearer's turns. */
export class TimedEffects {
  readonly slots: number;
  readonly firstState: number;
  /** An effect's number plus 1; 0 is an empty slot. */
  private readonly cause: Int32Array;
  private readonly turnsLeft: Int32Array;

  constructor(
    private readonly host: FightWithEffects,
    private readonly effects: readonly Effect[],
    private readonly layout: Slots,
    store: Store,
  ) {
    this.slots = layout.count;
    this.firstState = layout.firstState;
    this.cause = store.column(host.size * this.slots);
    this.turnsLeft = store.column(host.size * this.slots);
    if (effects.some(({ state }) => state !== null && state.forbids !== 0)) host.forbidden = store.column(host.size);
  }

  effectOn(who: number, slot: number): Effect | null {
    const cause = this.cause[who * this.slots + slot];
    return cause === 0 ? null : this.effects[cause - 1];
  }

  /** In how many more of its turns it will be in force, beside one that is under way. */
  turnsLeftOn(who: number, slot: number): number {
    return this.turnsLeft[who * this.slots + slot];
  }

  bearsAny(who: number): boolean {
    const { cause, slots } = this;
    for (let at = who * slots; at < (who + 1) * slots; at++) if (cause[at] !== 0) return true;
    return false;
  }

  areAlike(one: number, other: number): boolean {
    for (let slot = 0; slot < this.slots; slot++) {
      if (this.effectOn(one, slot) !== this.effectOn(other, slot)) return false;
      if (this.turnsLeftOn(one, slot) !== this.turnsLeftOn(other, slot)) return false;
    }
    return true;
  }

  /** Puts an effect in place of what a slot held. Null empties it. */
  put(who: number, slot: number, effect: Effect | null, turns: number): void {
    const at = who * this.slots + slot;
    const held = this.effectOn(who, slot);
    if (held !== null) this.modify(who, held, -1);
    this.cause[at] = effect === null ? 0 : effect.id + 1;
    this.turnsLeft[at] = turns;
    if (effect !== null) this.modify(who, effect, 1);
    if (bearsOnMeans(held) || bearsOnMeans(effect)) this.host.meansChanged[who] = 1;
    if (slot < this.firstState) return;
    let forbidden = 0;
    for (let each = this.firstState; each < this.slots; each++)
      forbidden |= this.effectOn(who, each)?.state?.forbids ?? 0;
    this.host.forbidden[who] = forbidden;
  }

  countDown(who: number, slot: number): void {
    this.turnsLeft[who * this.slots + slot]--;
  }

  /** Makes way for a second dose: all that an ability of this name left on `who` goes. */
  endDose(who: number, { dose }: Ability): void {
    for (let slot = dose.first; slot < dose.end; slot++) this.put(who, slot, null, 0);
  }

  /** Adds an effect's modifiers to the numbers of `who`, or with a `sign` of -1 takes them off. */
  modify(who: number, { does, stat, amount, state }: Effect, sign: number): void {
    const { modifiables } = this.host;
    if (does === Does.Modify) modifiables[stat][who] += sign * amount.bonus;
    for (let at = 0; state !== null && at < state.modifiers.length; at++)
      modifiables[state.modifiers[at].stat][who] += sign * state.modifiers[at].amount;
  }

  /** Whether one at least as strong is in force in its place. */
  isOutdone(who: number, { slot, does, stat, amount }: Effect): boolean {
    const held = this.effectOn(who, slot);
    if (held === null || held.does !== does || held.stat !== stat) return false;
    if (does === Does.State) return true;
    if (does === Does.Modify) return held.amount.bonus / amount.bonus >= 1;
    return this.turnsLeftOn(who, slot) > 0 && held.amount.mean >= amount.mean;
  }

  /** The turns left to whichever of its modifiers lasts longest. A state that only costs it turns is not counted. */
  turnsModified(who: number): number {
    let turns = 0;
    for (let slot = 0; slot < this.slots; slot++) {
      const effect = this.turnsLeftOn(who, slot) > turns ? this.effectOn(who, slot) : null;
      if (effect === null) continue;
      const { does, state } = effect;
      if (does === Does.Modify || (state !== null && (state.forbids !== Forbid.Turns || state.modifiers.length > 0)))
        turns = Math.max(
          turns,
          Math.min(this.turnsLeftOn(who, slot), effect.until === null ? WHOLE_FIGHT : TURNS_UNTIL),
        );
    }
    return turns;
  }

  /** Who caused a state that `who` has; otherwise `NOBODY`. */
  sourceOf(who: number, state: string): number {
    const slot = this.layout.slotOf(state);
    return slot < 0 ? NOBODY : (this.effectOn(who, slot)?.ability.owner ?? NOBODY);
  }

  /** Whether a state forbids this to `who`, and was not caused by `exempt`. */
  forbidsBut(who: number, what: Forbid, exempt: number): boolean {
    if ((this.host.forbidden[who] & what) === 0) return false;
    for (let slot = this.firstState; slot < this.slots; slot++) {
      const effect = this.effectOn(who, slot);
      if (effect !== null && (effect.state?.forbids ?? 0) & what && effect.ability.owner !== exempt) return true;
    }
    return false;
  }

  hasTag(who: number, tag: string): boolean {
    for (let slot = this.firstState; slot < this.slots; slot++) {
      if (this.effectOn(who, slot)?.state?.tags.includes(tag)) return true;
    }
    return false;
  }

  addDefences(guard: Guard, who: number, tags: Tags): void {
    for (let slot = this.firstState; slot < this.slots; slot++) {
      const state = this.effectOn(who, slot)?.state;
      if (state) guard.add(state.defences, tags);
    }
  }
}
