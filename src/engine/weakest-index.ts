import type { DiceSource } from '../dice/source.js';
import { NOBODY, Status } from './combatant.js';

/**
 * By side, the standing combatants with the fewest HP. Focused fire changes that set far less often than it
 * asks for it, so a turn costs about the same in a battle as in a brawl.
 */
export class WeakestIndex {
  /** Side `s` keeps its list from `sideStart[s]` on. */
  private readonly lists: Int32Array;
  /** By side, the length of its list; 0 when it must be looked for anew. */
  private readonly lengths = new Int32Array(2);
  private readonly fewest = new Int32Array(2);

  constructor(
    private readonly hp: Int32Array,
    private readonly status: Int32Array,
    private readonly sideStart: Int32Array,
  ) {
    this.lists = new Int32Array(hp.length);
  }

  forget(): void {
    this.lengths[0] = 0;
    this.lengths[1] = 0;
  }

  /** One of those who share the fewest HP, or `NOBODY`. */
  any(side: number, dice: DiceSource): number {
    const length = this.lengths[side] || this.search(side);
    if (length === 0) return NOBODY;
    return this.lists[this.sideStart[side] + (length > 1 ? dice.pick(length) : 0)];
  }

  /** `who` has lost HP and still stands. */
  weakened(who: number, side: number, hp: number): void {
    const length = this.lengths[side];
    if (length === 0 || hp > this.fewest[side]) return;
    const at = hp < this.fewest[side] ? 0 : length;
    this.lists[this.sideStart[side] + at] = who;
    this.lengths[side] = at + 1;
    this.fewest[side] = hp;
  }

  /** `who` no longer stands. */
  removed(who: number, side: number): void {
    const first = this.sideStart[side];
    const last = first + this.lengths[side] - 1;
    for (let at = first; at <= last; at++) {
      if (this.lists[at] !== who) continue;
      this.lists[at] = this.lists[last];
      this.lengths[side]--;
      return;
    }
  }

  private search(side: number): number {
    const { hp, status, lists } = this;
    const first = this.sideStart[side];
    const end = this.sideStart[side + 1];
    let length = 0;
    let fewest = 0x7fffffff;
    for (let who = first; who < end; who++) {
      if (status[who] !== Status.Standing || hp[who] > fewest) continue;
      if (hp[who] < fewest) length = 0;
      fewest = hp[who];
      lists[first + length++] = who;
    }
    this.lengths[side] = length;
    this.fewest[side] = fewest;
    return length;
  }
}
