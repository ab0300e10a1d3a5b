import type { FightState } from '../../../engine/state/fight-state.js';
import type { StateLayout } from '../../../engine/state/state-layout.js';
import { type EffectSpec, MAX_HP_STAT } from '../../spec/ability-spec.js';

/** Records what has been drained from each combatant. Drains last across fights, and most end with a night's rest. */
export class Drains {
  /** Each list has a column for maximum HP, then one for each stat. They are empty if nothing can be drained. */
  private readonly temporary: readonly Int32Array[];
  private readonly permanent: readonly Int32Array[];

  constructor(
    private readonly state: FightState,
    isNeeded: boolean,
    layout: StateLayout,
  ) {
    const columns = () =>
      Array.from({ length: 1 + state.stats.length }, () => layout.persistentColumn(isNeeded ? state.size : 0));
    this.temporary = columns();
    this.permanent = columns();
  }

  /** Returns how much more of a stat, or of maximum HP, this effect can drain from `who`. */
  left(who: number, { stat, floor }: Pick<EffectSpec, 'stat' | 'floor'>): number {
    const { state } = this;
    if (stat === MAX_HP_STAT) return Math.max(0, state.maxHp(who) - floor);
    const limit = state.stats[stat].drainLimit?.(state.combatants[who].sheet) ?? Number.POSITIVE_INFINITY;
    return Math.max(
      0,
      limit - floor - this.temporary[stat - MAX_HP_STAT][who] - this.permanent[stat - MAX_HP_STAT][who],
    );
  }

  /** A negative `amount` gives points back. */
  drain(who: number, stat: number, amount: number, isPermanent: boolean): void {
    const { state } = this;
    (isPermanent ? this.permanent : this.temporary)[stat - MAX_HP_STAT][who] += amount;
    (stat === MAX_HP_STAT ? state.extraHp : state.statColumns[stat])[who] -= amount;
    state.markStatsChanged(who);
  }

  /** Subtracts the drains from the modifiable stats, which do not carry between fights. A `sign` of -1 undoes that. */
  applyToStats(sign: number): void {
    const { statColumns } = this.state;
    for (let stat = 0; stat < statColumns.length; stat++) {
      const temporary = this.temporary[stat - MAX_HP_STAT];
      const permanent = this.permanent[stat - MAX_HP_STAT];
      for (let who = 0; who < temporary.length; who++)
        statColumns[stat][who] -= sign * (temporary[who] + permanent[who]);
    }
  }

  /** Gives back everything that was not drained for good, as a night's rest does. */
  restore(): void {
    for (const [column, drained] of this.temporary.entries())
      for (let who = 0; who < drained.length; who++) this.drain(who, column + MAX_HP_STAT, -drained[who], false);
  }
}
