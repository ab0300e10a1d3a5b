import type { DiceSource } from '../../dice/source.js';
import { NOBODY, Status } from './combatant.js';

const UNKNOWN = -1;

/**
 * An incrementally maintained index of the standing combatants of one side who have the fewest HP. Under focused fire
 * that is one `victim`, and after it a `tier` of equals. Tracking both makes finding a target take constant time, on
 * average.
 */
export class WeakestIndex {
  /** If it is not `NOBODY`, it has fewer HP than the tier. */
  private victim = NOBODY;
  private readonly tier: Int32Array;
  private tierSize = 0;
  private tierHp = UNKNOWN;
  /** Indexed by combatant. An entry may be stale, so it is checked against `tier`. */
  private readonly indexInTier: Int32Array;

  /** The side is the combatants from `first` up to `end`. */
  constructor(
    private readonly hp: Int32Array,
    private readonly status: Int32Array,
    private readonly first: number,
    private readonly end: number,
  ) {
    this.tier = new Int32Array(end - first);
    this.indexInTier = new Int32Array(end);
  }

  /** Call this after any change of HP or status that `weakened` and `removed` do not cover, such as healing. */
  invalidate(): void {
    this.victim = NOBODY;
    this.tierSize = 0;
    this.tierHp = UNKNOWN;
  }

  /** Picks at random among those who have the fewest HP. Returns `NOBODY` if none is standing. */
  pickOne(dice: Pick<DiceSource, 'pick'>): number {
    if (this.victim !== NOBODY) return this.victim;
    if (this.tierSize === 0) this.rebuild();
    if (this.tierSize === 0) return NOBODY;
    return this.tier[this.tierSize > 1 ? dice.pick(this.tierSize) : 0];
  }

  /** Records that `who` has lost HP and is still standing. */
  weakened(who: number, hp: number): void {
    if (who === this.victim || hp > this.tierHp) return;
    if (hp === this.tierHp) this.join(who);
    else if (this.victim !== NOBODY) this.invalidate();
    else {
      this.removed(who);
      this.victim = who;
    }
  }

  /** Records that `who` is no longer standing. */
  removed(who: number): void {
    if (who === this.victim) this.victim = NOBODY;
    else if (this.indexInTier[who] < this.tierSize && this.tier[this.indexInTier[who]] === who) {
      const last = this.tier[--this.tierSize];
      this.tier[this.indexInTier[who]] = last;
      this.indexInTier[last] = this.indexInTier[who];
    }
  }

  private join(who: number): void {
    this.indexInTier[who] = this.tierSize;
    this.tier[this.tierSize++] = who;
  }

  private rebuild(): void {
    const { hp, status, end } = this;
    this.tierHp = UNKNOWN;
    for (let who = this.first; who < end; who++) {
      if (status[who] !== Status.Standing || (this.tierSize > 0 && hp[who] > this.tierHp)) continue;
      if (hp[who] !== this.tierHp) this.tierSize = 0;
      this.tierHp = hp[who];
      this.join(who);
    }
  }
}
