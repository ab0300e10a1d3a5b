import type { StateLayout } from '../../../engine/state/state-layout.js';
import type { Effect } from '../ability.js';

/**
 * A state that ends when its source falls, and that several have given, lasts until all of them have fallen. Its slot
 * holds only the latest dose, so this bit set records the earlier ones that are still in force.
 */
export class EarlierDoses {
  /** Indexed by slot. Lists the effects that could be an earlier dose there. */
  readonly candidates: readonly (readonly Effect[])[];
  /** Indexed by effect id. Holds the effect's bit in a combatant's row, or -1 if it has none. */
  private readonly bitOf: Int32Array;
  private readonly wordsPerRow: number;
  private readonly words: Int32Array;

  constructor(size: number, effects: readonly Effect[], slotCount: number, layout: StateLayout) {
    const bound = effects.filter(({ until }) => until?.sourceFalls);
    this.candidates = Array.from({ length: slotCount }, (_, slot) => {
      const doses = bound.filter((effect) => effect.slot === slot);
      return doses.some(({ ability }) => ability.owner !== doses[0].ability.owner) ? doses : [];
    });
    const all = this.candidates.flat();
    this.bitOf = new Int32Array(effects.length).fill(-1);
    for (const [bit, { id }] of all.entries()) this.bitOf[id] = bit;
    this.wordsPerRow = Math.ceil(all.length / 32);
    this.words = layout.column(size * this.wordsPerRow);
  }

  has(who: number, { id }: Effect): boolean {
    const bit = this.bitOf[id];
    return bit >= 0 && (this.words[who * this.wordsPerRow + (bit >> 5)] & (1 << bit)) !== 0;
  }

  set(who: number, dose: Effect, isInForce: boolean): void {
    const bit = this.bitOf[dose.id];
    if (bit >= 0 && this.has(who, dose) !== isInForce) this.words[who * this.wordsPerRow + (bit >> 5)] ^= 1 << bit;
  }

  clear(who: number, slot: number): void {
    const candidates = this.candidates[slot];
    for (let index = 0; index < candidates.length; index++) this.set(who, candidates[index], false);
  }

  includeOneFrom(source: number, who: number, slot: number): boolean {
    const candidates = this.candidates[slot];
    for (let index = 0; index < candidates.length; index++)
      if (candidates[index].ability.owner === source && this.has(who, candidates[index])) return true;
    return false;
  }

  areAlike(a: number, b: number): boolean {
    const { words, wordsPerRow } = this;
    for (let word = 0; word < wordsPerRow; word++)
      if (words[a * wordsPerRow + word] !== words[b * wordsPerRow + word]) return false;
    return true;
  }
}
