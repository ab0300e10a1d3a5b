import type { FightCore } from '../../engine/fight-core.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import type { Effect } from './ability.js';
import type { ConditionHistory } from './condition-history.js';
import type { ActiveEffects } from './effects/active-effects.js';

/**
 * Lets code that has only a read-only view measure a fight as it would be after some change. Each method makes its
 * change, calls `measure`, undoes the change and returns the measurement, so the caller cannot leave the fight altered.
 * This is the make/unmake technique of chess engines, and is far cheaper than copying the fight.
 */
export class WhatIf {
  constructor(
    private readonly fight: FightCore,
    private readonly activeEffects: ActiveEffects,
    private readonly history: ConditionHistory,
    private readonly auras: { startAllAtOnce(): void },
  ) {}

  /** Adds (`sign` 1) or removes (-1) the stat changes of some `Modify` effects. */
  withModifiers<T>(bearer: number, effects: readonly Effect[], sign: 1 | -1, measure: () => T): T {
    this.applyModifiers(bearer, effects, sign);
    const result = measure();
    this.applyModifiers(bearer, effects, -sign);
    return result;
  }

  withStatChange<T>(bearer: number, stat: number, change: number, measure: () => T): T {
    const { state } = this.fight;
    state.statColumns[stat][bearer] += change;
    state.markStatsChanged(bearer);
    const result = measure();
    state.statColumns[stat][bearer] -= change;
    state.markStatsChanged(bearer);
    return result;
  }

  /** Gives the bearer exactly this many stacks of a state, for one turn. With 0, it takes the state away. */
  withState<T>(bearer: number, effect: Effect, stacks: number, measure: () => T): T {
    const { activeEffects } = this;
    const { slot } = effect;
    const held = activeEffects.effectOn(bearer, slot);
    const turnsLeft = activeEffects.turnsLeftOn(bearer, slot);
    const heldStacks = activeEffects.stacksOn(bearer, slot);
    activeEffects.setSlot(bearer, slot, stacks === 0 ? null : effect, Math.min(1, stacks), stacks);
    const result = measure();
    activeEffects.setSlot(bearer, slot, held, turnsLeft, heldStacks);
    return result;
  }

  /** Supposes that `who` had just lost HP to damage with these tags, as a `hurt_by` condition would see it. */
  withRecentDamage<T>(who: number, tags: Tags, measure: () => T): T {
    const { history } = this;
    const saved = [...history.hurtBy];
    history.recordDamage(who, tags);
    const result = measure();
    history.hurtBy.set(saved);
    return result;
  }

  withMove<T>(who: number, metresForward: number, measure: () => T): T {
    const { battlefield, combatants } = this.fight.state;
    if (battlefield === null) return measure();
    const start = battlefield.position[who];
    battlefield.position[who] += metresForward * combatants[who].forward;
    const result = measure();
    battlefield.position[who] = start;
    return result;
  }

  /** Puts the `Always` abilities in force, as they will be once the fight starts. Call it before the first fight. */
  withOpeningPassives<T>(measure: () => T): T {
    const { state, counters } = this.fight;
    const [savedCells, savedCounters] = [state.cells.slice(), counters.slice()];
    this.auras.startAllAtOnce();
    const result = measure();
    state.load(savedCells);
    counters.set(savedCounters);
    return result;
  }

  private applyModifiers(bearer: number, effects: readonly Effect[], sign: number): void {
    for (const effect of effects) this.activeEffects.applyModifiers(bearer, effect, sign);
    if (effects.length > 0) this.fight.state.markStatsChanged(bearer);
  }
}
