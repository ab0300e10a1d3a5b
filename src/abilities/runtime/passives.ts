import { AbilityCounter } from '../../engine/state/counters.js';
import { Forbid } from '../../engine/state/forbid.js';
import { TargetKind, Trigger } from '../spec/ability-spec.js';
import type { Ability, Effect } from './ability.js';
import type { Abilities, AbilityFight } from './ability-fight.js';
import { isMet } from './conditions.js';
import { removeEffect } from './effects/instant-effects.js';
import { endStatesOn, startEffect } from './effects/lasting-effects.js';
import { isImmuneTo, isValidTarget } from './targets.js';

/**
 * One `Always` ability on its owner, or one aura across all copies of a creature. It can affect the combatants from
 * index `from` up to, but not including, `to`.
 */
interface PassiveGroup {
  copies: Ability[];
  from: number;
  to: number;
}

/**
 * Maintains the effects that depend on something else staying true: `Always` abilities, and states that end when their
 * source falls. It also keeps the stack of temporary modifiers, which last for one attack.
 */
export class Passives {
  /** False if `refresh` has nothing to do in this fight. */
  readonly isNeeded: boolean;
  /** Indexed by combatant. Lists its `Always` abilities that have a per-attack modifier. */
  private readonly perAttack: readonly Ability[][];
  private readonly groups: PassiveGroup[] = [];
  private readonly hasPerAttack: boolean;
  private readonly tracksSources: boolean;
  /** The stack of temporary modifiers. `temporaryBearers` holds the combatant who has each one. */
  private readonly temporaryEffects: Effect[] = [];
  private readonly temporaryBearers: number[] = [];
  private temporaryCount = 0;

  constructor(
    private readonly fight: AbilityFight,
    private readonly abilities: Abilities,
  ) {
    const hasPassiveEffect = ({ when, barred, forms }: Ability, isPerAttack: boolean): boolean =>
      when === Trigger.Always && !barred && forms[0].effects.some((effect) => effect.isPerAttack === isPerAttack);
    this.perAttack = abilities.owned.map((owned) => owned.filter((ability) => hasPassiveEffect(ability, true)));
    for (const ability of abilities.all) if (hasPassiveEffect(ability, false)) this.addToGroups(ability);
    this.hasPerAttack = this.perAttack.some((owned) => owned.length > 0);
    this.tracksSources = abilities.effects.some(({ until }) => until?.sourceFalls);
    this.isNeeded = this.groups.length > 0 || this.tracksSources;
  }

  private addToGroups(ability: Ability): void {
    const { targetKind, owner, counterRow, firstSide, lastSide } = ability;
    if (targetKind === TargetKind.Self) {
      this.groups.push({ copies: [ability], from: owner, to: owner + 1 });
      return;
    }
    const { sideStart, sideEnd } = this.fight.state;
    // Copies of one creature share a counter row, so the row identifies the same aura on each.
    const aura = this.groups.find(({ copies }) => copies[0].counterRow === counterRow);
    if (aura) aura.copies.push(ability);
    else this.groups.push({ copies: [ability], from: sideStart[firstSide], to: sideEnd[lastSide] });
  }

  /** Re-evaluates every passive. Removal comes first, so that one aura can take over from another of the same name. */
  refresh(): void {
    if (this.isNeeded) this.refreshAll();
  }

  private refreshAll(): void {
    const { fight, groups } = this;
    for (let who = 0; who < fight.state.size && this.tracksSources; who++) endStatesOn(fight, who, 'sourceFalls');
    for (let index = 0; index < groups.length; index++) this.removeLapsed(groups[index]);
    for (let index = 0; index < groups.length; index++) this.startMissing(groups[index]);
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

  /** Keeps the captives of `mover` with it. A captive cannot move, and can target only itself and `mover`. */
  moveCaptives(mover: number): void {
    const { battlefield, forbidden, size } = this.fight.state;
    const { activeEffects } = this.abilities;
    for (let who = 0; who < size && battlefield !== null; who++) {
      const isCaptive = forbidden[who] & Forbid.Others && forbidden[who] & Forbid.Move;
      if (isCaptive && !activeEffects.isForbiddenByOther(who, Forbid.Others, mover))
        battlefield.position[who] = battlefield.position[mover];
    }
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

  /** Removes the group's effects from every combatant to whom they no longer apply. */
  private removeLapsed({ copies, from, to }: PassiveGroup): void {
    const { counterRow, forms } = copies[0];
    const { effects } = forms[0];
    for (let who = from; who < to; who++) {
      for (let index = 0; index < effects.length; index++) {
        const current = this.abilities.activeEffects.effectOn(who, effects[index].slot);
        if (current !== null && current.ability.counterRow === counterRow) this.update(current.ability, who, false);
      }
    }
  }

  private startMissing({ copies, from, to }: PassiveGroup): void {
    const { effects } = copies[0].forms[0];
    for (let who = from; who < to; who++) {
      for (let index = 0; index < copies.length && this.hasEmptySlot(who, effects); index++)
        this.update(copies[index], who, true);
    }
  }

  private hasEmptySlot(who: number, effects: readonly Effect[]): boolean {
    const { activeEffects } = this.abilities;
    for (let index = 0; index < effects.length; index++)
      if (activeEffects.effectOn(who, effects[index].slot) === null) return this.fight.state.isOnField(who);
    return false;
  }

  /** Removes the ability's effects that no longer apply to `who` and, if `mayStart`, starts those that now do. */
  private update(ability: Ability, who: number, mayStart: boolean): void {
    const { fight } = this;
    const { state } = fight;
    const { activeEffects } = this.abilities;
    const { owner, targetKind, range, forms } = ability;
    const { effects } = forms[0];
    // An ability on its owner stays in force while the owner is down, but an aura does not.
    const isInForce =
      targetKind === TargetKind.Self
        ? state.isOnField(owner)
        : state.isStanding(owner) && state.isInRange(owner, who, range);
    const applies = isInForce && isValidTarget(fight, ability, who);
    if (mayStart && !applies) return;
    let started = 0;
    for (let index = 0; index < effects.length; index++) {
      const effect = effects[index];
      const current = activeEffects.effectOn(who, effect.slot);
      if (effect.isPerAttack) continue;
      const shouldApply = applies && isMet(fight, effect.condition, owner, who) && !isImmuneTo(fight, effect, who);
      if (!shouldApply && current === effect) removeEffect(fight, who, effect);
      else if (shouldApply && current === null && mayStart) {
        if (started++ === 0) fight.events?.used(ability);
        startEffect(fight, who, effect);
      }
    }
    if (started > 0) fight.counters[ability.counterRow + AbilityCounter.Uses]++;
  }
}
