import type { FightAbilities } from '../../engine/ability-hooks.js';
import type { Fight } from '../../engine/fight.js';
import type { FightView } from '../../engine/fight-view.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import type { Combatant } from '../../engine/state/combatant.js';
import type { FightState } from '../../engine/state/fight-state.js';
import type { ReadonlyColumn } from '../../engine/state/state-layout.js';
import type { Controller } from '../../engine/turn/choices.js';
import type { SheetWithAbilities, Trigger } from '../spec/ability-spec.js';
import type { Ability, Effect, ZoneEffect } from './ability.js';
import type { AbilityUses } from './ability-uses.js';
import type { ConditionHistory } from './condition-history.js';
import type { ActiveEffects } from './effects/active-effects.js';
import type { BondDamage } from './effects/bond-damage.js';
import type { Drains } from './effects/drains.js';
import type { EndedState } from './effects/ended-states.js';
import type { SharedDoses } from './effects/shared-doses.js';
import type { Defended, EventContext, PostponedEffects } from './event-context.js';
import type { AbilityEvents } from './events.js';
import type { WhatIf } from './what-if.js';

interface ZoneView {
  readonly all: readonly ZoneEffect[];
  centreOf(effect: ZoneEffect): number;
  roundsLeft(effect: ZoneEffect): number;
  affects(effect: ZoneEffect, who: number): boolean;
  wouldCover(effect: ZoneEffect, centre: number, who: number): boolean;
}

/** The abilities of a fight, as rules and effects see them. `AbilityRuntime` implements this. */
export interface Abilities extends FightAbilities {
  /** These two lists are indexed by id. */
  readonly all: readonly Ability[];
  readonly effects: readonly Effect[];
  /** Indexed by combatant. `owned` lists all of its abilities, and `actions` lists those that it uses as an action. */
  readonly owned: readonly (readonly Ability[])[];
  readonly actions: readonly (readonly Ability[])[];
  /** The names of the states whose source some condition asks about. */
  readonly testedSources: readonly string[];
  /** The names of all the states and tags that any condition tests. */
  readonly testedNames: readonly string[];
  /** Describes the event that the ability in progress is responding to. */
  readonly context: EventContext;
  readonly uses: AbilityUses;
  readonly activeEffects: ActiveEffects;
  readonly drains: Drains;
  readonly bonds: BondDamage;
  readonly history: ConditionHistory;
  readonly whatIf: WhatIf;
  /** The next five parts apply effects, and effects call back into them. Only those calls are listed here. */
  readonly zones: ZoneView & { lay(effect: ZoneEffect, centre: number): void; end(effect: ZoneEffect): void };
  readonly sourceTurns: { recordDose(bearer: number, dose: Effect): void };
  readonly passives: {
    addTemporary(who: number, effect: Effect): boolean;
    displaced(who: number, from: number): void;
    readonly auras: { refreshOwn(who: number): void };
  };
  readonly queue: {
    addEntryTriggers(who: number): void;
    closeAttack(attacker: number, ended: readonly EndedState[]): void;
    attackEffect: Effect | null;
    firing: Ability | null;
    isCauseOfFiring(ability: Ability): boolean;
  };
  readonly executor: {
    useAction(ability: Ability): void;
  };
  readonly reactions: {
    postpone(effects: PostponedEffects): void;
    finish(who: number, when: Trigger): void;
    toAbility(ability: Ability, target: number, isHarmless: boolean): Defended;
    toFailure(who: number, other: number, tags: Tags): boolean;
  };
  hasTrigger(who: number, when: Trigger): boolean;
  /** Returns true if two copies of one creature have the same uses left, active effects and damage history. */
  areAlike(a: number, b: number): boolean;
  /** Restores all uses, pools, reserves and drained stats, as a night's rest does. */
  restore(): void;
}

/** A fight with homebrew abilities, as every real fight is. */
export type AbilityFight<
  S extends FightState<Combatant<SheetWithAbilities>> = FightState<Combatant<SheetWithAbilities>>,
  E extends AbilityEvents = AbilityEvents,
  C extends Controller = Controller,
> = Fight<S, E, Abilities, C>;

type RuntimeQuery =
  | 'all'
  | 'effects'
  | 'owned'
  | 'actions'
  | 'hasTrigger'
  | 'areAlike'
  | 'restrictsTargets'
  | 'testedSources'
  | 'testedNames'
  | 'whatIf';
type UsesQuery = 'isReady' | 'isAvailable' | 'isExhausted' | 'mayUse' | 'usesLeft' | 'usesPerRound' | 'chanceOfForm';
type SlotQuery = 'firstState' | 'slotCount' | 'effectOn' | 'turnsLeftOn' | 'turnsModified' | 'hasAtLeastAsStrong';

type StateQuery =
  | 'hasState'
  | 'hasStateFrom'
  | 'isSource'
  | 'hasDose'
  | 'wouldAddSource'
  | 'hasTag'
  | 'mayTarget'
  | 'mayCatch'
  | 'isKeptFrom'
  | 'forbidsAttacking'
  | 'carries';

export interface AbilitiesView extends Readonly<Pick<Abilities, RuntimeQuery>> {
  readonly context: Readonly<EventContext>;
  readonly uses: Readonly<Pick<AbilityUses, UsesQuery | 'nextInReserve' | 'turnOwner' | 'competeForPool'>> & {
    readonly summoned: ReadonlyColumn;
  };
  readonly activeEffects: Pick<
    ActiveEffects,
    SlotQuery | StateQuery | 'turnsOfNewDose' | 'isOutlasted' | 'stacksOn' | 'stacksAfter'
  > & {
    readonly sharedDoses: Pick<SharedDoses, 'inForce' | 'wouldJoin' | 'turnsLeft'>;
  };
  readonly drains: Pick<Drains, 'left'>;
  readonly bonds: Pick<BondDamage, 'hpLeft'>;
  readonly zones: ZoneView;
  readonly history: Pick<ConditionHistory, 'trackedTags' | 'round' | 'wasHurtBy' | 'damageThisTurn' | 'runUp'>;
}

/** The read-only view of an `AbilityFight`. */
export interface AbilityFightView extends FightView {
  readonly abilities: AbilitiesView;
}
