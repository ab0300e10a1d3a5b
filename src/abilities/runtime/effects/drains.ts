import type { StateLayout } from '../../../engine/state/state-layout.js';
import type { FightWithEffects } from '../fight-with-effects.js';

/** Each combatant has one cell for maximum HP, followed by enough for any system's modifiable stats. */
const STRIDE = 16;

/** Records what has been drained from each combatant's stats. Drains last across fights, until a night's rest. */
export class Drains {
  private readonly drained: Int32Array;

  constructor(
    private readonly host: FightWithEffects,
    isNeeded: boolean,
    layout: StateLayout,
  ) {
    this.drained = layout.persistentColumn(isNeeded ? host.size * STRIDE : 0);
  }

  /** A `stat` of -1 means maximum HP. A negative `amount` gives points back. */
  drain(who: number, stat: number, amount: number): void {
    const { host } = this;
    this.drained[who * STRIDE + stat + 1] += amount;
    (stat < 0 ? host.extraHp : host.modifiables[stat])[who] -= amount;
    host.statsDirty[who] = 1;
  }

  /** Subtracts the drains from the modifiable stats, which do not carry between fights. A `sign` of -1 undoes that. */
  applyToStats(sign: number): void {
    const { drained, host } = this;
    for (let cell = 0; cell < drained.length; cell++) {
      if (drained[cell] !== 0 && cell % STRIDE > 0)
        host.modifiables[(cell % STRIDE) - 1][Math.floor(cell / STRIDE)] -= sign * drained[cell];
    }
  }

  restore(): void {
    const { drained } = this;
    for (let cell = 0; cell < drained.length; cell++) {
      if (drained[cell] !== 0) this.drain(Math.floor(cell / STRIDE), (cell % STRIDE) - 1, -drained[cell]);
    }
  }
}
