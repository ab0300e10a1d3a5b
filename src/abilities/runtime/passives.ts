import { AbilityCounter } from '../../engine/state/counters.js';
import { Forbid } from '../../engine/state/forbid.js';
import type { Ability, Effect } from './ability.js';
import type { Abilities, AbilityFight } from './ability-fight.js';
import { Auras } from './auras.js';
import { isMet } from './conditions.js';
import { forbidsAll } from './effects/active-effects.js';
import { breakHolds, dropLooseClingers, isHold } from './effects/holds.js';
import { releaseByCondition, releaseFromFallenSources } from './effects/release.js';
import type { Zones } from './zones.js';

/**
 * Maintains the effects that depend on something else staying true: `Always` abilities, zones, and states that end when
 * their source falls or a condition is met. It also keeps the stack of temporary modifiers, which last for one attack.
 */
export class Passives {
  /** False if `refresh` has nothing to do in this fight. */
  readonly isNeeded: boolean;
  readonly auras: Auras;
  /** Indexed by combatant. Lists its `Always` abilities that have a per-attack modifier. */
  private readonly perAttack: readonly Ability[][];
  private readonly hasPerAttack: boolean;
  private readonly tracksSources: boolean;
  private readonly hasEndConditions: boolean;
  private readonly hasHolds: boolean;
  private readonly mayCling: boolean;
  /** The stack of temporary modifiers. `temporaryBearers` holds the combatant who has each one. */
  private readonly temporaryEffects: Effect[] = [];
  private readonly temporaryBearers: number[] = [];
  private temporaryCount = 0;

  constructor(
    private readonly fight: AbilityFight,
    private readonly abilities: Abilities,
    private readonly zones: Zones,
  ) {
    this.auras = new Auras(fight, abilities);
    this.perAttack = abilities.owned.map((owned) =>
      owned.filter(({ barred, forms }) => !barred && forms[0].effects.some(({ isPerAttack }) => isPerAttack)),
    );
    this.hasPerAttack = this.perAttack.some((owned) => owned.length > 0);
    this.tracksSources = abilities.effects.some(({ until }) => until?.sourceFalls);
    this.hasEndConditions = abilities.effects.some(({ until }) => until?.condition);
    this.hasHolds = abilities.effects.some(isHold);
    this.mayCling = abilities.effects.some((effect) => forbidsAll(effect, Forbid.LeaveSource));
    this.isNeeded = this.auras.isNeeded || zones.all.length > 0 || this.tracksSources || this.hasEndConditions;
  }

  refresh(): void {
    if (this.isNeeded) this.refreshAll();
  }

  /** Call this when a push, a pull or a teleport has taken `who` away from the position `from`. */
  displaced(who: number, from: number): void {
    if (this.hasHolds) breakHolds(this.fight, who, from);
  }

  private refreshAll(): void {
    if (this.tracksSources) releaseFromFallenSources(this.fight);
    if (this.mayCling) dropLooseClingers(this.fight);
    if (this.zones.all.length > 0) this.zones.refresh();
    this.auras.refresh();
    if (!this.hasEndConditions) return;
    // An aura's state can meet an end condition, and a state that has ended can switch an aura on or off.
    releaseByCondition(this.fight);
    this.auras.refresh();
  }

  /** Applies both parties' per-attack modifiers, and returns a mark for `revertTo`. Only a real attack is counted. */
  beginAttack(attacker: number, target: number, isReal: boolean): number {
    const mark = this.temporaryCount;
    if (!this.hasPerAttack) return mark;
    this.applyPerAttack(attacker, target, isReal, false);
    this.applyPerAttack(target, attacker, isReal, true);
    return mark;
  }

  /** Returns the height of the stack of temporary modifiers, to pass to `revertTo` later. */
  mark(): number {
    return this.temporaryCount;
  }

  /** Pushes a temporary modifier. Returns false if `who` already has it, as in an attack within an attack. */
  addTemporary(who: number, effect: Effect): boolean {
    for (let index = 0; index < this.temporaryCount; index++)
      if (this.temporaryEffects[index] === effect && this.temporaryBearers[index] === who) return false;
    this.abilities.activeEffects.applyModifiers(who, effect, 1);
    this.temporaryEffects[this.temporaryCount] = effect;
    this.temporaryBearers[this.temporaryCount++] = who;
    return true;
  }

  revertTo(mark: number): void {
    while (this.temporaryCount > mark) {
      const top = --this.temporaryCount;
      this.abilities.activeEffects.applyModifiers(this.temporaryBearers[top], this.temporaryEffects[top], -1);
    }
  }

  /** Like `revertTo`, except that the modifiers of one ability stay on the stack. */
  revertAllBut(ability: Ability, mark: number): void {
    const effects = this.temporaryEffects.slice(mark, this.temporaryCount);
    const bearers = this.temporaryBearers.slice(mark, this.temporaryCount);
    this.revertTo(mark);
    for (const [index, effect] of effects.entries())
      if (effect.ability === ability) this.addTemporary(bearers[index], effect);
  }

  /**
   * These modifiers stand for what their owner does in an attack, so one who cannot act has none. Only those that
   * matter in this role are counted and narrated: a defensive one only for the target.
   */
  private applyPerAttack(who: number, other: number, isReal: boolean, isTarget: boolean): void {
    const { fight } = this;
    const owned = this.perAttack[who];
    for (let index = 0; index < owned.length && fight.state.mayAct(who); index++) {
      const { condition, forms, counterRow } = owned[index];
      if (!isMet(fight, condition, who, other)) continue;
      const { effects } = forms[0];
      let wasCounted = false;
      for (let effectIndex = 0; effectIndex < effects.length; effectIndex++) {
        const effect = effects[effectIndex];
        const applies = effect.isPerAttack && isMet(fight, effect.condition, who, other);
        if (!applies || !this.addTemporary(who, effect) || !isReal) continue;
        const isDefensive = fight.state.stats[effect.stat].isDefensive === true;
        if (isDefensive !== isTarget) continue;
        wasCounted = true;
        fight.counters[counterRow + AbilityCounter.Modifiers]++;
        fight.events?.attackModified(who, other, effect);
      }
      if (wasCounted) fight.counters[counterRow + AbilityCounter.Uses]++;
    }
  }
}
