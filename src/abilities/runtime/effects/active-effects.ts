import type { CombinedDefence } from '../../../engine/rules/defences.js';
import type { Tags } from '../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import type { FightState } from '../../../engine/state/fight-state.js';
import { Forbid } from '../../../engine/state/forbid.js';
import type { StateLayout } from '../../../engine/state/state-layout.js';
import { EffectKind, Trigger, WHOLE_FIGHT } from '../../spec/ability-spec.js';
import type { Ability, Effect } from '../ability.js';
import type { EffectSlots } from './effect-slots.js';
import { SharedDoses } from './shared-doses.js';

/** A state with an `until` is assumed to last at most this many turns, when estimating. */
const ASSUMED_STATE_TURNS = 2;

/** It makes no difference which copy of a creature an aura's modifier comes from. */
const areEquivalent = (a: Effect | null, b: Effect | null): boolean =>
  a === b || (a?.ability.when === Trigger.Always && a.state === null && a.ability.counterRow === b?.ability.counterRow);

const isSteadyAura = ({ ability, condition, state }: Effect): boolean =>
  state === null && ability.when === Trigger.Always && ability.condition === null && condition === null;

const affectsStats = (effect: Effect | null): boolean =>
  effect !== null && (effect.kind === EffectKind.Modify || effect.kind === EffectKind.State);

export const forbidsAll = ({ state }: Effect, bits: Forbid): boolean =>
  state !== null && (state.forbids & bits) === bits;

/** A dose that ends with someone's next turn has no `rounds`, but counts as lasting one when it meets another dose. */
const endsWithNextTurn = ({ until }: Effect): boolean =>
  until !== null && (until.turnStarts || until.sourceTurnStarts || until.sourceTurnEnds);

/** Returns true if `current` ends with the next turn, and `dose` would last longer. */
export const outlasts = (dose: Effect, current: Effect): boolean =>
  endsWithNextTurn(current) && !endsWithNextTurn(dose) && dose.rounds > 1;

/** Stores the lasting effects and states on each combatant, and how many of the bearer's turns each has left. */
export class ActiveEffects {
  readonly slotCount: number;
  readonly firstState: number;
  readonly sharedDoses: SharedDoses;
  /** The combatant whose turn has started but who has not acted yet, or `NOBODY`. */
  aboutToAct = NOBODY;
  /** Indexed by slot. Holds 1 once the effect on `aboutToAct` has had its round of damage or healing. */
  readonly hasTicked: Uint8Array;
  /** Counts the states that have taken another's place. Pass it to `effectBefore` as the mark of a moment. */
  successorCount = 0;
  /** Indexed like `effectIds`. Holds the `successorCount` of the slot's last successor. It matters only within one event. */
  private readonly successorNumbers: Float64Array;
  /** Indexed by combatant, then by slot. Holds the effect's id plus 1, or 0 for an empty slot. */
  private readonly effectIds: Int32Array;
  private readonly turnsLeft: Int32Array;
  /** Holds a state's stacks beyond the first. It is empty unless some state stacks. */
  private readonly extraStacks: Int32Array;

  constructor(
    private readonly fightState: FightState,
    private readonly effects: readonly Effect[],
    private readonly slots: EffectSlots,
    testedSources: readonly string[],
    layout: StateLayout,
  ) {
    this.slotCount = slots.count;
    this.firstState = slots.firstState;
    this.effectIds = layout.column(fightState.size * this.slotCount);
    this.turnsLeft = layout.column(fightState.size * this.slotCount);
    const doesAnyStack = effects.some(({ state }) => state !== null && state.maxStacks > 1);
    this.extraStacks = layout.column(doesAnyStack ? fightState.size * this.slotCount : 0);
    this.sharedDoses = new SharedDoses(fightState.size, effects, this.slotCount, testedSources, layout);
    this.successorNumbers = new Float64Array(fightState.size * this.slotCount);
    this.hasTicked = new Uint8Array(this.slotCount);
    fightState.isForbiddenBy = (who, bit, source) => this.hasStateForbidding(who, bit, source, true);
  }

  effectOn(who: number, slot: number): Effect | null {
    const idPlusOne = this.effectIds[who * this.slotCount + slot];
    return idPlusOne === 0 ? null : this.effects[idPlusOne - 1];
  }

  /** Leaves out a successor that began after `mark`, so that one event cannot end both a state and what follows it. */
  effectBefore(mark: number, who: number, slot: number): Effect | null {
    const effect = this.effectOn(who, slot);
    return effect !== null && this.successorNumbers[who * this.slotCount + slot] > mark ? null : effect;
  }

  recordSuccessor(who: number, slot: number): void {
    this.successorNumbers[who * this.slotCount + slot] = ++this.successorCount;
  }

  /** Returns how many more of the bearer's turns the effect lasts, not counting a turn in progress. */
  turnsLeftOn(who: number, slot: number): number {
    return this.turnsLeft[who * this.slotCount + slot];
  }

  /** Returns 0 for an empty slot, and 1 for an effect that does not stack. */
  stacksOn(who: number, slot: number): number {
    const cell = who * this.slotCount + slot;
    if (this.effectIds[cell] === 0) return 0;
    return this.extraStacks.length === 0 ? 1 : 1 + this.extraStacks[cell];
  }

  /** Returns the stacks that `who` would have after a dose of `added` more. */
  stacksAfter(who: number, { slot, state }: Effect, added: number): number {
    return Math.min(state?.maxStacks ?? 1, this.stacksOn(who, slot) + added);
  }

  /** Returns the turns that a new dose would have left. One that comes before `who` acts counts the turn in progress. */
  turnsOfNewDose(who: number, { rounds }: Effect): number {
    return who === this.aboutToAct && rounds < WHOLE_FIGHT ? rounds - 1 : rounds;
  }

  /** Returns true if `dose` would end with the next turn, and the one that `who` has lasts longer. */
  isOutlasted(who: number, dose: Effect): boolean {
    const current = this.effectOn(who, dose.slot);
    return current !== null && !current.isSustained && outlasts(current, dose) && this.turnsLeftOn(who, dose.slot) > 1;
  }

  /** Returns true if this very dose is in force on `who`, alone or beside those of other sources. */
  hasDose(who: number, dose: Effect): boolean {
    return this.effectOn(who, dose.slot) === dose || this.sharedDoses.has(who, dose);
  }

  /** Returns true if the dose would be one more in force of a state that `who` already has. */
  wouldAddSource(who: number, dose: Effect): boolean {
    const { sharedDoses } = this;
    return sharedDoses.wouldJoin(who, dose, this.effectOn(who, dose.slot)) && !sharedDoses.has(who, dose);
  }

  hasAny(who: number): boolean {
    const { effectIds, slotCount } = this;
    for (let cell = who * slotCount; cell < (who + 1) * slotCount; cell++) if (effectIds[cell] !== 0) return true;
    return false;
  }

  areAlike(a: number, b: number): boolean {
    for (let slot = 0; slot < this.slotCount; slot++) {
      if (!areEquivalent(this.effectOn(a, slot), this.effectOn(b, slot))) return false;
      if (this.turnsLeftOn(a, slot) !== this.turnsLeftOn(b, slot)) return false;
      if (this.stacksOn(a, slot) !== this.stacksOn(b, slot)) return false;
    }
    return this.sharedDoses.areAlike(a, b);
  }

  /** Replaces a slot's effect, and updates the bearer's stats and `Forbid` bits. A null effect empties the slot. */
  setSlot(who: number, slot: number, effect: Effect | null, turns: number, stacks: number): void {
    const cell = who * this.slotCount + slot;
    const current = this.effectOn(who, slot);
    if (current !== null) this.applyModifiers(who, current, -this.stacksOn(who, slot));
    this.effectIds[cell] = effect === null ? 0 : effect.id + 1;
    this.turnsLeft[cell] = turns;
    if (this.extraStacks.length > 0) this.extraStacks[cell] = effect === null ? 0 : stacks - 1;
    if (effect !== null) this.applyModifiers(who, effect, stacks);
    if (affectsStats(current) || affectsStats(effect)) this.fightState.markStatsChanged(who);
    if (slot < this.firstState) return;
    let forbidden = 0;
    for (let stateSlot = this.firstState; stateSlot < this.slotCount; stateSlot++)
      forbidden |= this.effectOn(who, stateSlot)?.state?.forbids ?? 0;
    this.fightState.forbidden[who] = forbidden;
  }

  /** Changes the stacks of a state that `who` has, to 1 or more. */
  setStacks(who: number, slot: number, stacks: number): void {
    this.setSlot(who, slot, this.effectOn(who, slot), this.turnsLeftOn(who, slot), stacks);
  }

  countDown(who: number, slot: number): void {
    this.turnsLeft[who * this.slotCount + slot]--;
  }

  /**
   * Removes the lasting effects, other than states, that any ability of this name has left on `who`. Returns true if
   * there were any.
   */
  removeEffectsOf(who: number, { slotRange }: Ability): boolean {
    let hadAny = false;
    for (let slot = slotRange.first; slot < slotRange.end; slot++) {
      hadAny ||= this.effectOn(who, slot) !== null;
      this.setSlot(who, slot, null, 0, 0);
    }
    return hadAny;
  }

  /** Adds an effect's modifiers to the stats of `who`, this many `times`. A negative number removes them. */
  applyModifiers(who: number, { kind, stat, amount, state }: Effect, times: number): void {
    const { statColumns } = this.fightState;
    if (kind === EffectKind.Modify) statColumns[stat][who] += times * amount.bonus;
    for (let index = 0; state !== null && index < state.modifiers.length; index++)
      statColumns[state.modifiers[index].stat][who] += times * state.modifiers[index].amount;
  }

  /** Returns true if the effect's slot already holds an effect of the same kind that is at least as strong. */
  hasAtLeastAsStrong(who: number, { slot, kind, stat, amount }: Effect): boolean {
    const current = this.effectOn(who, slot);
    if (current === null || current.kind !== kind || current.stat !== stat) return false;
    if (kind === EffectKind.State) return true;
    // The ratio is at least 1 only if the current modifier has the same sign and is at least as large.
    if (kind === EffectKind.Modify) return current.amount.bonus / amount.bonus >= 1;
    // Lasting damage or healing with no turns left has already been applied for the last time.
    return this.turnsLeftOn(who, slot) > 0 && current.amount.mean >= amount.mean;
  }

  /** Estimates the turns left on the longest modifier or state on `who`, ignoring states that only forbid turns. */
  turnsModified(who: number): number {
    let turns = 0;
    for (let slot = 0; slot < this.slotCount; slot++) {
      const effect = this.turnsLeftOn(who, slot) > turns ? this.effectOn(who, slot) : null;
      if (effect === null) continue;
      const { kind, state, until, ability } = effect;
      // A friend's aura that always holds is already in the rates that were measured as the fight began.
      if (isSteadyAura(effect) && !this.fightState.areFoes(ability.owner, who)) continue;
      const changesStats = state !== null && (state.forbids !== Forbid.Turns || state.modifiers.length > 0);
      if (kind !== EffectKind.Modify && !changesStats) continue;
      const maxTurns = until === null ? WHOLE_FIGHT : ASSUMED_STATE_TURNS;
      turns = Math.max(turns, Math.min(this.turnsLeftOn(who, slot), maxTurns));
    }
    return turns;
  }

  hasState(who: number, state: string, minStacks = 1): boolean {
    const slot = this.slots.slotOf(state);
    return slot >= 0 && this.stacksOn(who, slot) >= Math.max(1, minStacks);
  }

  hasStateFrom(source: number, who: number, state: string): boolean {
    const slot = this.slots.slotOf(state);
    return slot >= 0 && this.isSource(source, who, slot);
  }

  isSource(source: number, who: number, slot: number): boolean {
    const effect = this.effectOn(who, slot);
    return effect !== null && (effect.ability.owner === source || this.sharedDoses.includeOneFrom(source, who, slot));
  }

  /** Returns true unless a state stops `who` from picking `target`. */
  mayTarget(who: number, target: number): boolean {
    return who === target || !(this.isHiddenFrom(target, who, Forbid.Targeted) || this.isKeptFrom(who, target));
  }

  /** Returns true unless a state stops a blast by `who` from catching `target`. Being unseen is not enough for that. */
  mayCatch(who: number, target: number): boolean {
    const isShutAway = this.isHiddenFrom(target, who, Forbid.Targeted | Forbid.Others);
    return who === target || !(isShutAway || this.isKeptFrom(who, target));
  }

  forbidsAttacking(who: number, target: number): boolean {
    return this.fightState.areFoes(who, target) && this.hasStateForbidding(who, Forbid.AttackSource, target, true);
  }

  /** Returns the combatant who takes `who` along when it moves, or `NOBODY`. */
  carrierOf(who: number): number {
    const { forbidden } = this.fightState;
    for (let slot = this.firstState; slot < this.slotCount && forbidden[who] & Forbid.Move; slot++) {
      const effect = this.effectOn(who, slot);
      if (effect !== null && forbidsAll(effect, Forbid.Others) && effect.ability.owner !== who)
        return effect.ability.owner;
    }
    return NOBODY;
  }

  /** Returns true if `carrier` carries `who`, or carries whoever does. */
  carries(carrier: number, who: number): boolean {
    // Separate states can form a loop of carriers, so the chain is followed no further than there are combatants.
    for (let link = who, steps = 0; link !== NOBODY && steps < this.fightState.size; steps++) {
      link = this.carrierOf(link);
      if (link === carrier) return true;
    }
    return false;
  }

  private isHiddenFrom(who: number, viewer: number, bits: Forbid): boolean {
    return this.hasStateForbidding(who, bits, viewer, false);
  }

  isKeptFrom(who: number, target: number): boolean {
    return this.hasStateForbidding(who, Forbid.Others, target, false);
  }

  /** Returns true if one state on `who` forbids all of `bits`, and `other` is (or is not) among its sources. */
  private hasStateForbidding(who: number, bits: Forbid, other: number, isFromOther: boolean): boolean {
    if ((this.fightState.forbidden[who] & bits) !== bits) return false;
    for (let slot = this.firstState; slot < this.slotCount; slot++) {
      const effect = this.effectOn(who, slot);
      if (effect !== null && forbidsAll(effect, bits) && this.isSource(other, who, slot) === isFromOther) return true;
    }
    return false;
  }

  hasTag(who: number, tag: string): boolean {
    for (let slot = this.firstState; slot < this.slotCount; slot++) {
      if (this.effectOn(who, slot)?.state?.tags.includes(tag)) return true;
    }
    return false;
  }

  addDefences(defence: CombinedDefence, who: number, tags: Tags): void {
    for (let slot = this.firstState; slot < this.slotCount; slot++) {
      const state = this.effectOn(who, slot)?.state;
      if (state) defence.add(state.defences, tags);
    }
  }
}
