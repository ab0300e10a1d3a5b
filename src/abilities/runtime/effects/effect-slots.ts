import { type AbilitySpec, EffectKind, type EffectSpec } from '../../spec/ability-spec.js';
import { statesGivenBy } from '../../spec/sheet-queries.js';

/** The slots that all abilities of one name share for their lasting effects. `end` is exclusive. */
export interface SlotRange {
  readonly first: number;
  readonly end: number;
}

/** Returns true for a lasting effect that is kept in its ability's `slotRange`. A state has its own slot instead. */
export const usesAbilitySlot = ({ kind, rounds }: Pick<EffectSpec, 'kind' | 'rounds'>): boolean =>
  rounds > 0 && kind !== EffectKind.State;

/**
 * Numbers the slots that hold lasting effects. Every combatant has a slot for each effect that could be put on it.
 * Slots are assigned by ability or state name, so the same poison from two spiders renews and does not stack. The slots
 * of states come last.
 */
export class EffectSlots {
  readonly firstState: number;
  readonly count: number;
  private readonly ranges = new Map<string, SlotRange>();
  private readonly states = new Map<string, number>();

  constructor(specs: readonly AbilitySpec[]) {
    // The first form stands for all, because an effect that lasts at one potency lasts at every potency.
    const needed = new Map<string, number>();
    for (const { name, forms } of specs) {
      const lastingCount = forms[0].effects.filter(usesAbilitySlot).length;
      needed.set(name, Math.max(lastingCount, needed.get(name) ?? 0));
    }
    let count = 0;
    for (const [name, slots] of needed) {
      this.ranges.set(name, { first: count, end: count + slots });
      count += slots;
    }
    this.firstState = count;
    for (const { name } of specs.flatMap(({ forms }) => forms[0].effects.flatMap(statesGivenBy)))
      if (!this.states.has(name)) this.states.set(name, count++);
    this.count = count;
  }

  rangeOf(ability: string): SlotRange {
    return this.ranges.get(ability) ?? { first: 0, end: 0 };
  }

  /** Returns -1 for a state that nobody in this fight can cause. */
  slotOf(state: string): number {
    return this.states.get(state) ?? -1;
  }
}
