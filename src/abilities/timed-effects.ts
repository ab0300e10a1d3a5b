import { AbilityCount } from '../engine/ledger.js';
import type { Store } from '../engine/store.js';
import type { Ability, DoseSlots, Effect } from './ability.js';
import type { FightWithEffects } from './fight-with-effects.js';
import { applyNow } from './instant-effects.js';
import { type AbilitySpec, Does, WHOLE_FIGHT } from './spec.js';

/** A slot's `cause` packs the ability, its form and the place of the effect; 0 is an empty slot. */
const ABILITY_SHIFT = 11;
const FORM_SHIFT = 8;

/** Abilities of one name share their slots, so the same poison from two spiders renews and does not stack. */
export function slotsByName(specs: readonly AbilitySpec[]): { doses: Map<string, DoseSlots>; slots: number } {
  const needed = new Map<string, number>();
  for (const { name, forms } of specs) {
    const lasting = forms[0].effects.filter(({ rounds }) => rounds > 0).length;
    needed.set(name, Math.max(lasting, needed.get(name) ?? 0));
  }
  const doses = new Map<string, DoseSlots>();
  let slots = 0;
  for (const [name, count] of needed) {
    doses.set(name, { first: slots, end: slots + count });
    slots += count;
  }
  return { doses, slots };
}

/** Effects that last. Their rounds are counted in the turns of whoever bears them. */
export class TimedEffects {
  private readonly cause: Int32Array;
  private readonly turnsLeft: Int32Array;

  constructor(
    private readonly host: FightWithEffects,
    private readonly abilities: readonly Ability[],
    readonly slots: number,
    store: Store,
  ) {
    this.cause = store.column(host.size * slots);
    this.turnsLeft = store.column(host.size * slots);
  }

  /** Whether one at least as strong is in force in its place. */
  isOutdone(who: number, { slot, does, stat, amount }: Effect): boolean {
    const held = this.effectOn(who, slot);
    if (held === null || held.does !== does || held.stat !== stat) return false;
    if (does === Does.Modify) return held.amount.bonus / amount.bonus >= 1;
    return this.turnsLeftOn(who, slot) > 0 && held.amount.mean >= amount.mean;
  }

  effectOn(who: number, slot: number): Effect | null {
    const at = who * this.slots + slot;
    return this.cause[at] === 0 ? null : this.effectAt(at);
  }

  /** In how many more of its turns it will be in force, beside one that is under way. */
  turnsLeftOn(who: number, slot: number): number {
    return this.turnsLeft[who * this.slots + slot];
  }

  /** The same for whichever of its modifiers lasts longest. */
  turnsModified(who: number): number {
    let turns = 0;
    for (let at = who * this.slots; at < (who + 1) * this.slots; at++) {
      if (this.turnsLeft[at] > turns && this.effectAt(at).does === Does.Modify) turns = this.turnsLeft[at];
    }
    return turns;
  }

  /** Makes way for a second dose: all that an ability of this name left on `who` goes. */
  endDose(who: number, { dose }: Ability): void {
    for (let at = who * this.slots + dose.first; at < who * this.slots + dose.end; at++) {
      if (this.cause[at] !== 0) this.modify(who, this.effectAt(at), -1);
      this.cause[at] = this.turnsLeft[at] = 0;
    }
  }

  begin(who: number, ability: Ability, form: number, index: number): void {
    const effect = ability.forms[form].effects[index];
    const at = who * this.slots + effect.slot;
    this.cause[at] = ((ability.id + 1) << ABILITY_SHIFT) | (form << FORM_SHIFT) | index;
    this.turnsLeft[at] = effect.rounds;
    this.modify(who, effect, 1);
    this.host.meansChanged[who] = 1;
    if (effect.does === Does.Modify) this.host.ledger[ability.row + AbilityCount.Modifiers]++;
    this.host.events?.afflicted(who, effect);
  }

  /** At the start of its bearer's turn, lasting damage and healing happen. */
  tick(who: number): void {
    for (let at = who * this.slots; at < (who + 1) * this.slots; at++) {
      if (this.cause[at] === 0) continue;
      const effect = this.effectAt(at);
      if (effect.rounds !== WHOLE_FIGHT) this.turnsLeft[at]--;
      if (effect.does === Does.Modify || !this.host.isOnField(who)) continue;
      this.host.events?.ticks(who, this.abilityAt(at));
      applyNow(this.host, this.abilityAt(at), effect, who, false);
    }
  }

  /** At the end of its bearer's turn, what has run out goes. */
  expire(who: number): void {
    let announced: Ability | null = null;
    for (let at = who * this.slots; at < (who + 1) * this.slots; at++) {
      if (this.cause[at] === 0 || this.turnsLeft[at] > 0) continue;
      this.modify(who, this.effectAt(at), -1);
      const ability = this.abilityAt(at);
      if (ability !== announced && this.host.isOnField(who)) this.host.events?.woreOff(who, ability);
      announced = ability;
      this.cause[at] = 0;
    }
  }

  /** Adds a modifier to the numbers of `who`, or with a `sign` of -1 takes it off. */
  modify(who: number, { does, stat, amount }: Effect, sign: number): void {
    if (does === Does.Modify) this.host.modifiables[stat][who] += sign * amount.bonus;
  }

  private abilityAt(at: number): Ability {
    return this.abilities[(this.cause[at] >> ABILITY_SHIFT) - 1];
  }

  private effectAt(at: number): Effect {
    const cause = this.cause[at];
    return this.abilityAt(at).forms[(cause >> FORM_SHIFT) & 7].effects[cause & 255];
  }
}
