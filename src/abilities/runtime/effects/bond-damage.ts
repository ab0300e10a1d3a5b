import type { StateLayout } from '../../../engine/state/state-layout.js';
import type { Bonds } from '../../spec/ability-spec.js';
import type { Effect } from '../ability.js';

/** Records the damage that each combatant's bonds have taken. */
export class BondDamage {
  /** Indexed by combatant, then by slot. It is empty unless some state can be cut. */
  private readonly damage: Int32Array;

  constructor(
    size: number,
    effects: readonly Effect[],
    private readonly slotCount: number,
    layout: StateLayout,
  ) {
    this.damage = layout.column(effects.some(({ until }) => until?.cut) ? size * slotCount : 0);
  }

  hpLeft(bearer: number, slot: number, { hp }: Bonds): number {
    return hp - this.damage[bearer * this.slotCount + slot];
  }

  add(bearer: number, slot: number, damage: number): void {
    this.damage[bearer * this.slotCount + slot] += damage;
  }

  reset(bearer: number, slot: number): void {
    if (this.damage.length > 0) this.damage[bearer * this.slotCount + slot] = 0;
  }

  areAlike(a: number, b: number): boolean {
    const { damage, slotCount } = this;
    for (let slot = 0; slot < slotCount && damage.length > 0; slot++)
      if (damage[a * slotCount + slot] !== damage[b * slotCount + slot]) return false;
    return true;
  }
}
