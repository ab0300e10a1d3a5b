import type { Store } from '../engine/store.js';
import type { FightWithEffects } from './fight-with-effects.js';

/** For each combatant: maximum HP, then as many modifiable numbers as any system has. */
const CELLS = 16;

/** What has been drained from whom. It lasts from fight to fight, until a night's rest. */
export class Drains {
  private readonly drained: Int32Array;

  constructor(
    private readonly host: FightWithEffects,
    isNeeded: boolean,
    store: Store,
  ) {
    this.drained = store.lastingColumn(isNeeded ? host.size * CELLS : 0);
  }

  /** A `stat` of -1 is maximum HP. Below 0, `amount` is given back. */
  take(who: number, stat: number, amount: number): void {
    const { host } = this;
    this.drained[who * CELLS + stat + 1] += amount;
    (stat < 0 ? host.extraHp : host.modifiables[stat])[who] -= amount;
    host.meansChanged[who] = 1;
  }

  /** Takes what was drained off the modifiable numbers, which do not carry over, or with a `sign` of -1 puts it back. */
  applyToStats(sign: number): void {
    const { drained, host } = this;
    for (let at = 0; at < drained.length; at++) {
      if (drained[at] !== 0 && at % CELLS > 0)
        host.modifiables[(at % CELLS) - 1][Math.floor(at / CELLS)] -= sign * drained[at];
    }
  }

  restore(): void {
    const { drained } = this;
    for (let at = 0; at < drained.length; at++) {
      if (drained[at] !== 0) this.take(Math.floor(at / CELLS), (at % CELLS) - 1, -drained[at]);
    }
  }
}
