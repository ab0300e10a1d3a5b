import { AbilityCounter } from '../../engine/state/counters.js';
import { sumOf } from '../../stats/lists.js';
import { EffectKind, TargetKind, Trigger } from '../spec/ability-spec.js';
import type { Ability, Effect } from './ability.js';
import type { Abilities, AbilityFight } from './ability-fight.js';
import { AuraGroup } from './aura-group.js';
import { isMet } from './conditions.js';
import { removeEffect, removeSustainedDose } from './effects/instant-effects.js';
import { startEffect } from './effects/lasting-effects.js';
import { candidatesEnd, firstCandidate, isValidTarget } from './targets.js';
import { isImmuneTo, wouldCarryItsCarrier } from './would-change.js';

function sizeOf({ kind, amount, state, eachRound, isPerAttack }: Effect): number {
  if (kind === EffectKind.Modify) return isPerAttack ? 0 : Math.abs(amount.bonus);
  if (kind !== EffectKind.State) return amount.mean;
  return sumOf(state?.modifiers ?? [], (change) => Math.abs(change.amount)) + sumOf(eachRound, sizeOf);
}

/** Returns the total size of an aura's changes to numbers, and of its damage and healing in each round. */
const strengthOf = ({ forms }: Ability): number => sumOf(forms[0].effects, sizeOf);

/**
 * Keeps the lasting effects of `Always` abilities on those to whom they apply. An ability on its owner is treated as an
 * aura with one target. Auras can switch each other off, so they are updated in the turn order of their owners.
 */
export class Auras {
  /** Indexed by combatant. */
  private readonly owned: readonly Ability[][];
  /** Each group is one ability on its owner, or one aura across all copies of a creature. */
  private readonly groups: readonly AuraGroup[];
  /** `survey` sets these. The first is indexed by ability id, and the second lists those who lack an aura that reaches them. */
  private readonly hasLapsed: Uint8Array;
  private readonly uncovered = new Set<number>();
  private isOutOfDate = false;
  /** Indexed by ability id. It is 0 unless another creature has an aura of the same name, and both change numbers. */
  private readonly rivalStrength: Float64Array;

  constructor(
    private readonly fight: AbilityFight,
    private readonly abilities: Abilities,
  ) {
    const isAura = ({ when, barred, forms }: Ability): boolean =>
      when === Trigger.Always && !barred && forms[0].effects.some(({ isPerAttack }) => !isPerAttack);
    this.owned = abilities.owned.map((owned) => owned.filter(isAura));
    const groups: Ability[][] = [];
    for (const aura of this.owned.flat()) {
      // Copies of one creature share a counter row, so the row identifies the same aura on each.
      const isShared = aura.targetKind !== TargetKind.Self;
      const group = isShared && groups.find(([{ counterRow }]) => counterRow === aura.counterRow);
      if (group) group.push(aura);
      else groups.push([aura]);
    }
    this.groups = groups.map((copies) => new AuraGroup(fight, copies));
    this.hasLapsed = new Uint8Array(abilities.all.length);
    this.rivalStrength = Float64Array.from(abilities.all, (aura) => {
      const hasRival =
        isAura(aura) && groups.some(([other]) => other.name === aura.name && other.counterRow !== aura.counterRow);
      return hasRival ? strengthOf(aura) : 0;
    });
  }

  get isNeeded(): boolean {
    return this.groups.length > 0;
  }

  /** Removal comes first, so that one aura can take over from another of the same name. */
  refresh(): void {
    if (!this.survey()) return;
    const auras: Ability[] = [];
    const order = this.fight.state.readOrder();
    for (let position = 0; position < order.length; position++)
      for (const aura of this.owned[order[position]]) auras.push(aura);
    // One change can bring on another, so each is followed by a new survey.
    for (const aura of auras) {
      if (this.hasLapsed[aura.id] === 0) continue;
      for (const who of this.targetsOf(aura)) this.removeLapsed(aura, who);
      this.survey();
    }
    for (const aura of auras) if (this.uncovered.size > 0 && this.cover(aura, auras)) this.survey();
  }

  /** Updates only the abilities that `who` has on itself. Auras wait, so that a blast strikes all its targets at once. */
  refreshOwn(who: number): void {
    if (this.owned[who].length === 0) return;
    const own = this.owned[who].filter(({ targetKind }) => targetKind === TargetKind.Self);
    for (const aura of own) this.removeLapsed(aura, who);
    for (const aura of own) this.start(aura, who, (effect) => this.wouldStart(effect, who));
  }

  /** Starts an aura on those who lack it, unless a stronger one of `all` is about to. Returns true if it did. */
  private cover(aura: Ability, all: readonly Ability[]): boolean {
    if (!this.fight.state.isOnField(aura.owner)) return false;
    let stronger: Effect[] | undefined;
    let hasStarted = false;
    for (const who of this.uncovered) {
      if (!this.reaches(aura, who) || !aura.forms[0].effects.some((effect) => this.wouldStart(effect, who))) continue;
      stronger ??= all.filter((other) => this.outranks(other, aura)).flatMap(({ forms }) => forms[0].effects);
      if (stronger.some((effect) => this.reaches(effect.ability, who) && this.wouldStart(effect, who))) continue;
      this.start(aura, who, (effect) => this.wouldStart(effect, who));
      hasStarted = true;
    }
    return hasStarted;
  }

  /** Starts every aura as if it were the first. This is for estimates that are made before there is a turn order. */
  startAllAtOnce(): void {
    const starts = this.owned.flat().flatMap((aura) =>
      this.targetsOf(aura).map((who) => ({
        aura,
        who,
        effects: aura.forms[0].effects.filter((effect) => this.applies(effect, who)),
      })),
    );
    for (const { aura, who, effects } of starts)
      this.start(aura, who, (effect) => effects.includes(effect) && this.hasRoomFor(effect, who));
  }

  private outranks(aura: Ability, other: Ability): boolean {
    const { rivalStrength } = this;
    return aura.name === other.name && rivalStrength[other.id] > 0 && rivalStrength[aura.id] > rivalStrength[other.id];
  }

  private reaches(aura: Ability, who: number): boolean {
    const { state } = this.fight;
    return (
      who >= firstCandidate(state, aura) &&
      who < candidatesEnd(state, aura) &&
      state.isInRange(aura.owner, who, aura.range)
    );
  }

  private targetsOf(aura: Ability): number[] {
    const { state } = this.fight;
    const first = firstCandidate(state, aura);
    return Array.from({ length: candidatesEnd(state, aura) - first }, (_, index) => first + index);
  }

  /** Finds what is out of date, and returns true if anything is. It runs after nearly every action, so it must be quick. */
  private survey(): boolean {
    const { groups, uncovered } = this;
    if (this.isOutOfDate) {
      this.hasLapsed.fill(0);
      uncovered.clear();
    }
    this.isOutOfDate = false;
    for (let group = 0; group < groups.length; group++) this.surveyGroup(groups[group]);
    return this.isOutOfDate;
  }

  private surveyGroup(group: AuraGroup): void {
    const { fight } = this;
    const { state } = fight;
    const { activeEffects } = this.abilities;
    const [first] = group.copies;
    const { effects } = first.forms[0];
    const end = candidatesEnd(state, first);
    group.update();
    for (let who = firstCandidate(state, first); who < end; who++) {
      for (let index = 0; index < effects.length; index++) {
        const current = activeEffects.effectOn(who, effects[index].slot);
        if (current !== null && activeEffects.sharedDoses.canShare(effects[index]))
          this.surveyEachCopy(group, index, who);
        else if (current !== null && current.ability.counterRow === first.counterRow) {
          if (this.applies(current, who)) continue;
          this.hasLapsed[current.ability.id] = 1;
          this.isOutOfDate = true;
        } else if (
          state.isOnField(who) &&
          this.hasRoomFor(effects[index], who) &&
          this.isInReachOf(who, group, index)
        ) {
          this.uncovered.add(who);
          this.isOutOfDate = true;
        }
      }
    }
  }

  /** Where it matters who gives a state, every copy of the aura that reaches `who` is a source of it. */
  private surveyEachCopy({ copies }: AuraGroup, index: number, who: number): void {
    for (const { id, forms } of copies) {
      const effect = forms[0].effects[index];
      const hasDose = this.abilities.activeEffects.hasDose(who, effect);
      if (hasDose ? this.applies(effect, who) : !this.wouldStart(effect, who)) continue;
      if (hasDose) this.hasLapsed[id] = 1;
      else this.uncovered.add(who);
      this.isOutOfDate = true;
    }
  }

  /** Returns true if some copy of an aura would put its effect with this index on `who`. */
  private isInReachOf(who: number, group: AuraGroup, index: number): boolean {
    const { active, activeCount } = group;
    if (activeCount === 0 || !group.mayAffect(who)) return false;
    const effect = active[0].forms[0].effects[index];
    if (effect.isPerAttack || isImmuneTo(this.fight, effect, who)) return false;
    for (let copy = 0; copy < activeCount; copy++)
      if (this.applies(active[copy].forms[0].effects[index], who)) return true;
    return false;
  }

  private removeLapsed({ forms }: Ability, who: number): void {
    for (const effect of forms[0].effects) {
      const isHeld = this.abilities.activeEffects.hasDose(who, effect);
      if (isHeld && !this.applies(effect, who)) removeSustainedDose(this.fight, who, effect);
    }
  }

  private start(aura: Ability, who: number, shouldStart: (effect: Effect) => boolean): void {
    const { fight } = this;
    let hasStarted = false;
    for (const effect of aura.forms[0].effects) {
      if (!shouldStart(effect)) continue;
      if (!hasStarted) {
        fight.events?.used(aura);
        fight.counters[aura.counterRow + AbilityCounter.Uses]++;
      }
      hasStarted = true;
      for (
        let weaker = this.rivalOn(who, aura);
        weaker && this.outranks(aura, weaker.ability);
        weaker = this.rivalOn(who, aura)
      )
        removeEffect(fight, who, weaker);
      startEffect(fight, who, effect);
    }
  }

  private wouldStart(effect: Effect, who: number): boolean {
    return this.hasRoomFor(effect, who) && this.applies(effect, who);
  }

  /** Of two auras with one name, the stronger holds. If they are equal, the one that is in force stays. */
  private hasRoomFor(effect: Effect, who: number): boolean {
    const { ability, slot } = effect;
    const { activeEffects } = this.abilities;
    const rival = this.rivalOn(who, ability);
    if (activeEffects.wouldAddSource(who, effect)) return rival === null || !this.outranks(rival.ability, ability);
    if (rival !== null && !this.outranks(ability, rival.ability)) return false;
    const current = activeEffects.effectOn(who, slot);
    return current === null || current.ability === rival?.ability;
  }

  /** Returns an effect on `who` from another creature's aura of the same name, or null. */
  private rivalOn(who: number, { id, name, counterRow }: Ability): Effect | null {
    const { activeEffects } = this.abilities;
    for (let slot = 0; slot < activeEffects.slotCount && this.rivalStrength[id] > 0; slot++) {
      const effect = activeEffects.effectOn(who, slot);
      if (effect === null || this.rivalStrength[effect.ability.id] === 0) continue;
      if (effect.ability.name === name && effect.ability.counterRow !== counterRow) return effect;
    }
    return null;
  }

  private applies(effect: Effect, who: number): boolean {
    const { fight } = this;
    const { state } = fight;
    const { ability, condition, isPerAttack } = effect;
    const { owner, targetKind, range } = ability;
    // An ability on its owner stays in force while the owner is down, but an aura does not.
    const isInForce =
      targetKind === TargetKind.Self
        ? state.isOnField(owner)
        : state.isStanding(owner) && state.isInRange(owner, who, range);
    if (!isInForce || isPerAttack || !isValidTarget(fight, ability, who)) return false;
    return (
      isMet(fight, condition, owner, who) &&
      !isImmuneTo(fight, effect, who) &&
      !wouldCarryItsCarrier(fight, effect, who)
    );
  }
}
