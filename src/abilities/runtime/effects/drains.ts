import type { FightState } from '../../../engine/state/fight-state.js';
import type { StateLayout } from '../../../engine/state/state-layout.js';
import { MAX_HP_STAT } from '../../spec/ability-spec.js';

/** Records what has been drained from each combatant's stats. Drains last across fights, until a night's rest. */
export class Drains {
  /** Holds one column for each modifiable stat. The columns are empty in a fight where nothing can be drained. */
  private readonly statsDrained: readonly Int32Array[];
  private readonly hpDrained: Int32Array;

  constructor(
    private readonly state: FightState,
    isNeeded: boolean,
    layout: StateLayout,
  ) {
    this.hpDrained = layout.persistentColumn(isNeeded ? state.size : 0);
    this.statsDrained = state.stats.map(() => layout.persistentColumn(this.hpDrained.length));
  }

  /** A negative `amount` gives points back. */
  drain(who: number, stat: number, amount: number): void {
    const { state } = this;
    (stat === MAX_HP_STAT ? this.hpDrained : this.statsDrained[stat])[who] += amount;
    (stat === MAX_HP_STAT ? state.extraHp : state.statColumns[stat])[who] -= amount;
    state.markStatsChanged(who);
  }

  /** Subtracts the drains from the modifiable stats, which do not carry between fights. A `sign` of -1 undoes that. */
  applyToStats(sign: number): void {
    const { statsDrained, state } = this;
    for (let stat = 0; stat < statsDrained.length; stat++) {
      const drained = statsDrained[stat];
      for (let who = 0; who < drained.length; who++) state.statColumns[stat][who] -= sign * drained[who];
    }
  }

  /** Gives back everything that was drained, as a night's rest does. */
  restore(): void {
    for (let who = 0; who < this.hpDrained.length; who++) this.drain(who, MAX_HP_STAT, -this.hpDrained[who]);
    this.applyToStats(-1);
    for (const drained of this.statsDrained) drained.fill(0);
  }
}
