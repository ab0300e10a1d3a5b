import { type AbilitySpec, Does } from './spec.js';

/** The slots, from `first` up to `end`, that the lasting effects of all abilities of one name share. */
export interface DoseSlots {
  readonly first: number;
  readonly end: number;
}

/**
 * Each combatant has a slot for everything that could last on it. They go by name, so the same poison from two spiders
 * renews and does not stack. The slots of states come last.
 */
export class Slots {
  readonly firstState: number;
  readonly count: number;
  private readonly doses = new Map<string, DoseSlots>();
  private readonly states = new Map<string, number>();

  constructor(specs: readonly AbilitySpec[]) {
    const needed = new Map<string, number>();
    for (const { name, forms } of specs) {
      const lasting = forms[0].effects.filter(({ rounds, does }) => rounds > 0 && does !== Does.State).length;
      needed.set(name, Math.max(lasting, needed.get(name) ?? 0));
    }
    let count = 0;
    for (const [name, slots] of needed) {
      this.doses.set(name, { first: count, end: count + slots });
      count += slots;
    }
    this.firstState = count;
    for (const { state, after } of specs.flatMap(({ forms }) => forms[0].effects)) {
      for (const each of [state, after])
        if (each !== null && !this.states.has(each.name)) this.states.set(each.name, count++);
    }
    this.count = count;
  }

  doseOf(ability: string): DoseSlots {
    return this.doses.get(ability) ?? { first: 0, end: 0 };
  }

  /** -1 for a state that nobody in this fight can cause. */
  slotOf(state: string): number {
    return this.states.get(state) ?? -1;
  }
}
