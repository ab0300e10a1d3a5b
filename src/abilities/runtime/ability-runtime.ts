import type { CombinedDefence } from '../../engine/rules/defences.js';
import { ConditionKind, flattenCondition } from '../../engine/setup/condition.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import type { Weapon } from '../../engine/state/combatant.js';
import { Forbid } from '../../engine/state/forbid.js';
import type { StateLayout } from '../../engine/state/state-layout.js';
import type { ActionBudget } from '../../engine/turn/action-cost.js';
import type { ActionKind, Choice, ChoiceList } from '../../engine/turn/choices.js';
import { EffectKind, Trigger } from '../spec/ability-spec.js';
import type { Ability, Effect } from './ability.js';
import { executeAbilityChoice, listAbilityChoices, useInRoutine } from './ability-choices.js';
import { AbilityExecutor } from './ability-executor.js';
import type { Abilities, AbilityFight } from './ability-fight.js';
import { AbilityUses } from './ability-uses.js';
import { compileAbilities } from './compile-abilities.js';
import { ConditionHistory } from './condition-history.js';
import { isMet } from './conditions.js';
import { ActiveEffects } from './effects/active-effects.js';
import { BondDamage } from './effects/bond-damage.js';
import { Drains } from './effects/drains.js';
import { SourceTurns } from './effects/source-turns.js';
import { type EventContext, NO_EVENT } from './event-context.js';
import { Passives } from './passives.js';
import type { Reactions } from './reactions.js';
import { HitTriggers } from './triggers/hit-triggers.js';
import { TriggerQueue } from './triggers/trigger-queue.js';
import { TurnTriggers } from './triggers/turn-triggers.js';
import { WhatIf } from './what-if.js';
import { Zones } from './zones.js';

/** The homebrew abilities of one fight. It compiles them, holds the parts that run them, and answers the engine. */
export class AbilityRuntime implements Abilities {
  readonly all: readonly Ability[];
  readonly effects: readonly Effect[];
  readonly owned: readonly (readonly Ability[])[];
  readonly actions: readonly (readonly Ability[])[];
  readonly givesDefences: boolean;
  readonly restrictsTargets: boolean;
  readonly testedSources: readonly string[];
  readonly testedNames: readonly string[];

  readonly uses: AbilityUses;
  readonly activeEffects: ActiveEffects;
  readonly drains: Drains;
  readonly bonds: BondDamage;
  readonly zones: Zones;
  readonly sourceTurns: SourceTurns;
  readonly history: ConditionHistory;
  readonly passives: Passives;
  readonly executor: AbilityExecutor;
  readonly reactions: Reactions;
  readonly queue: TriggerQueue;
  readonly whatIf: WhatIf;
  readonly turnHooks: TurnTriggers | null;
  readonly hitHooks: HitTriggers | null;
  /** Indexed by combatant. Has one bit for each `Trigger` among its abilities. */
  private readonly triggerBits: Int32Array;

  constructor(
    private readonly fight: AbilityFight,
    layout: StateLayout,
  ) {
    const { state } = fight;
    // Between the fights of an adventure no trigger fires, and nobody stands anywhere.
    const isFight = state.setup.isCamp !== true;
    const { owned, effects, pools, slots } = compileAbilities(state.combatants, state.battlefield !== null && isFight);
    const all = owned.flat();
    this.all = all;
    this.effects = effects;
    this.owned = owned;
    this.actions = owned.map((abilities) => abilities.filter(({ when }) => when === Trigger.Action));
    this.triggerBits = Int32Array.from(owned, (abilities) =>
      abilities.reduce((bits, { when }) => bits | (1 << when), 0),
    );
    const weapons = state.combatants.flatMap(({ nameableWeapons }) => nameableWeapons);
    const orders = state.combatants.flatMap(({ tactics }) => tactics.actions);
    const endings = effects.flatMap(({ until }) =>
      until === null ? [] : [until, ...(until.hurt ? [until.hurt] : [])],
    );
    const conditions = [...all, ...effects, ...weapons, ...orders, ...endings].flatMap(({ condition }) =>
      flattenCondition(condition),
    );
    this.testedSources = conditions.flatMap(({ kind, name }) =>
      kind === ConditionKind.Causes || kind === ConditionKind.CausedByTarget ? name : [],
    );
    this.testedNames = conditions.flatMap(({ name }) => (name === '' ? [] : name));
    this.givesDefences = effects.some((effect) => effect.state?.defences.length);
    this.restrictsTargets =
      effects.some((effect) => effect.state?.forbids) || [...all, ...weapons].some(({ condition }) => condition);

    state.meetsConditionOf = ({ condition }, who, target) => isMet(fight, condition, who, target);

    const mayDrain =
      state.setup.isInAdventure === true || effects.some(({ kind, sharesHp }) => kind === EffectKind.Drain || sharesHp);
    this.uses = new AbilityUses(fight, all, pools, layout);
    this.activeEffects = new ActiveEffects(state, effects, slots, this.testedSources, layout);
    this.drains = new Drains(state, mayDrain, layout);
    this.bonds = new BondDamage(state.size, effects, slots.count, layout);
    this.zones = new Zones(fight, effects, layout);
    this.sourceTurns = new SourceTurns(fight, effects);
    this.history = new ConditionHistory(state.size, conditions, layout);
    // These parts are given `this` before it is complete, so their constructors may read only the fields set above.
    this.passives = new Passives(fight, this, this.zones);
    this.executor = new AbilityExecutor(fight, this, this.passives);
    this.reactions = this.executor.reactions;
    this.queue = new TriggerQueue(fight, this, this.passives, this.executor);
    this.whatIf = new WhatIf(fight, this.activeEffects, this.history, this.passives.auras);
    this.turnHooks =
      isFight && this.needsTurnHooks()
        ? new TurnTriggers(fight, this, this.passives, this.queue, this.zones, this.sourceTurns)
        : null;
    this.hitHooks =
      isFight && this.needsHitHooks() ? new HitTriggers(fight, this, this.passives, this.executor, this.queue) : null;
  }

  get context(): EventContext {
    return this.executor.context;
  }

  hasTrigger(who: number, when: Trigger): boolean {
    return (this.triggerBits[who] & (1 << when)) !== 0;
  }

  areAlike(a: number, b: number): boolean {
    const { owned } = this;
    return (
      this.uses.areAlike(owned[a], owned[b]) &&
      this.activeEffects.areAlike(a, b) &&
      this.history.areAlike(a, b) &&
      this.bonds.areAlike(a, b)
    );
  }

  restore(): void {
    this.uses.restore();
    this.drains.restore();
  }

  addDefences(defence: CombinedDefence, who: number, tags: Tags): void {
    this.activeEffects.addDefences(defence, who, tags);
  }

  allowsAttack(who: number, { ranged, condition }: Weapon, target: number, metres: number): boolean {
    const { state } = this.fight;
    if (state.forbidden[who] & Forbid.Attack || (!ranged && state.isOutOfMelee(who, target))) return false;
    if (this.activeEffects.forbidsAttacking(who, target)) return false;
    return this.activeEffects.mayTarget(who, target) && isMet(this.fight, condition, who, target, NO_EVENT, metres);
  }

  listChoices(choices: ChoiceList, actions: ActionBudget, kinds: ActionKind): void {
    listAbilityChoices(this.fight, choices, actions, kinds);
  }

  execute(choice: Choice, metres: number): void {
    executeAbilityChoice(this.fight, choice, metres);
  }

  useInRoutine(who: number, index: number): void {
    useInRoutine(this.fight, this.owned[who][index]);
    this.passives.refresh();
  }

  carryOver(copyState: () => void): void {
    this.drains.applyToStats(-1);
    copyState();
    this.drains.applyToStats(1);
  }

  private needsTurnHooks(): boolean {
    // Healing needs them too: the fallen can be raised, so their turns must still pass while they are down.
    const followsTurns = ({ trigger, isLimited, isOnceATurn, heals }: Ability): boolean =>
      trigger.hooks !== 'none' || isLimited || isOnceATurn || heals;
    const tracksState = this.activeEffects.slotCount > 0 || this.history.isNeeded;
    return this.all.some(followsTurns) || tracksState || this.restrictsTargets;
  }

  private needsHitHooks(): boolean {
    return (
      this.all.some(({ trigger }) => trigger.hooks === 'hit') ||
      this.effects.some(
        ({ until }) => until?.hurt || until?.attacks || until?.sourceHurt || until?.sourceFalls || until?.condition,
      ) ||
      this.history.followsDamage
    );
  }
}
