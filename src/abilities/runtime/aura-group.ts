import { type Condition, ConditionKind, dependsOnTarget } from '../../engine/setup/condition.js';
import type { Ability } from './ability.js';
import type { AbilityFightView } from './ability-fight.js';
import { isMet } from './conditions.js';
import { hasValidStatus } from './targets.js';

/**
 * One aura, across all copies of a creature. Asking every copy about every combatant would be too slow in a crowd, so
 * this first rules out the copies that can affect nobody, and the combatants that no copy can affect.
 */
export class AuraGroup {
  /** Only the first `activeCount` entries are in use. `update` sets them, and the span that they reach. */
  readonly active: Ability[];
  activeCount = 0;
  private low = 0;
  private high = 0;
  /** These are the parts of the aura's condition that concern only its owner, and only its target. */
  private readonly aboutOwner: readonly Condition[];
  private readonly aboutTarget: readonly Condition[];

  constructor(
    private readonly fight: AbilityFightView,
    readonly copies: readonly Ability[],
  ) {
    const parts = copies[0].condition?.parts ?? [];
    this.active = [...copies];
    this.activeCount = copies.length;
    this.aboutOwner = parts.filter((part) => !dependsOnTarget(part));
    this.aboutTarget = parts.filter((part) => part.kind === ConditionKind.Target && !part.parts.some(dependsOnTarget));
  }

  update(): void {
    const { copies } = this;
    const { state } = this.fight;
    if (copies.length === 1) return;
    this.activeCount = 0;
    for (let copy = 0; copy < copies.length; copy++) {
      const { owner } = copies[copy];
      if (!state.isStanding(owner) || !this.areAllMet(this.aboutOwner, owner, owner)) continue;
      const position = state.battlefield?.position[owner] ?? 0;
      this.low = this.activeCount === 0 ? position : Math.min(this.low, position);
      this.high = this.activeCount === 0 ? position : Math.max(this.high, position);
      this.active[this.activeCount++] = copies[copy];
    }
  }

  /** Returns false only if no copy could affect `who`. */
  mayAffect(who: number): boolean {
    const { copies } = this;
    const { state } = this.fight;
    if (copies.length === 1) return true;
    // A copy cannot always be its own target, so another one is asked.
    const aura = copies[copies[0].owner === who ? 1 : 0];
    const position = state.battlefield?.position[who] ?? 0;
    if (aura.range > 0 && (position < this.low - aura.range || position > this.high + aura.range)) return false;
    return hasValidStatus(aura, who, state.status[who]) && this.areAllMet(this.aboutTarget, aura.owner, who);
  }

  private areAllMet(parts: readonly Condition[], user: number, target: number): boolean {
    for (let index = 0; index < parts.length; index++) if (!isMet(this.fight, parts[index], user, target)) return false;
    return true;
  }
}
