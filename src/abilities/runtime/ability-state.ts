import { NO_TAGS } from '../../engine/rules/defences.js';
import { type Condition, ConditionKind, flattenCondition } from '../../engine/setup/condition.js';
import type { Tags } from '../../engine/setup/fight-setup.js';
import { Status } from '../../engine/state/combatant.js';
import { abilityRow } from '../../engine/state/counters.js';
import { Forbid } from '../../engine/state/forbid.js';
import type { StateLayout } from '../../engine/state/state-layout.js';
import { EffectKind, type PoolSpec, Trigger } from '../spec/ability-spec.js';
import { Ability, type Effect } from './ability.js';
import { ConditionHistory } from './condition-history.js';
import { ActiveEffects } from './effects/active-effects.js';
import { Drains } from './effects/drains.js';
import { EffectSlots } from './effects/effect-slots.js';
import type { FightWithEffects } from './fight-with-effects.js';

/** The short-lived facts that conditions can test: the hit or damage that fired a trigger, and the check to resist. */
export class ConditionContext {
  critical = false;
  damage = 0;
  tags: Tags = NO_TAGS;
  resisted = false;
  failedBy = 0;
  /** The metres forward that the user would move first, when an action is being considered and not yet taken. */
  plannedMove = 0;

  reset(critical: boolean, damage: number, tags: Tags): this {
    this.critical = critical;
    this.damage = damage;
    this.tags = tags;
    this.resisted = false;
    this.failedBy = this.plannedMove = 0;
    return this;
  }
}

/** The state of all the abilities in one fight: uses left, cooldowns, pools, and the effects in force. */
export abstract class AbilityState {
  readonly host: FightWithEffects;
  /** Indexed by ability id. */
  readonly all: Ability[] = [];
  readonly effects: Effect[] = [];
  /** Indexed by combatant. `owned` lists all of its abilities, and `actions` lists those that it uses as an action. */
  readonly owned: Ability[][];
  readonly actions: Ability[][];
  readonly activeEffects: ActiveEffects;
  readonly drains: Drains;
  readonly history: ConditionHistory;
  /** Indexed by ability id. Counts the creatures that the ability has summoned. */
  readonly summoned: Int32Array;
  /** Every condition of the fight's abilities, effects, weapons and orders, with nested conditions flattened. */
  readonly allConditions: readonly Condition[];
  readonly tracksRunUp: boolean;
  /** The context of the ability that is being resolved. */
  context = new ConditionContext();
  /** Indexed by combatant. Has one bit for each `Trigger` among its abilities. */
  private readonly triggerBits: Int32Array;
  private readonly usesSpent: Int32Array;
  private readonly pools: PoolSpec[] = [];
  private readonly poolSpent: Int32Array;
  /** Indexed by ability id. An ability with a recharge holds 1 until its recharge roll succeeds. */
  protected readonly turnsUntilReady: Int32Array;

  constructor(host: FightWithEffects, layout: StateLayout) {
    const { combatants } = host;
    const { effects, all } = this;
    this.host = host;
    const slots = new EffectSlots(combatants.flatMap(({ sheet }) => sheet.abilities));
    this.owned = combatants.map(({ member, sheet, side }, owner) => {
      const firstPool = this.pools.push(...sheet.pools) - sheet.pools.length;
      return sheet.abilities.map((spec, index) => {
        all.push(
          new Ability(spec, {
            index,
            id: all.length,
            counterRow: abilityRow(member, index),
            owner,
            side,
            firstPool,
            slots,
            effects,
          }),
        );
        return all[all.length - 1];
      });
    });
    this.actions = this.owned.map((abilities) => abilities.filter(({ when }) => when === Trigger.Action));
    this.triggerBits = Int32Array.from(this.owned, (abilities) =>
      abilities.reduce((bits, { when }) => bits | (1 << when), 0),
    );
    this.allConditions = [
      ...all,
      ...effects,
      ...combatants.flatMap(({ weapons, tactics }) => [...weapons, ...tactics.actions]),
    ].flatMap(({ condition }) => flattenCondition(condition));
    this.tracksRunUp = this.allConditions.some(({ kind }) => kind === ConditionKind.RunUp);
    this.usesSpent = layout.persistentColumn(all.length);
    this.summoned = layout.persistentColumn(all.length);
    this.poolSpent = layout.persistentColumn(this.pools.length);
    this.turnsUntilReady = layout.column(all.length);
    this.activeEffects = new ActiveEffects(host, effects, slots, layout);
    this.drains = new Drains(
      host,
      host.setup.isInAdventure === true || effects.some(({ kind }) => kind === EffectKind.Drain),
      layout,
    );
    this.history = new ConditionHistory(host.size, this.allConditions, layout);
  }

  /** Queues the triggers of a combatant who has just joined the fight, possibly in the middle of an action. */
  abstract queueEntry(who: number): void;
  /** Resolves the reactions of `who` to an event immediately. Returns true if one of them prevents the event. */
  abstract react(who: number, when: Trigger, other: number, critical: boolean, damage: number, tags: Tags): boolean;

  /** Returns true if anything in this fight can change the modifiable stat at index `stat`. */
  mayChangeStat(stat: number): boolean {
    return (
      this.host.setup.isInAdventure === true ||
      this.effects.some(
        (effect) => effect.stat === stat || effect.state?.modifiers.some((modifier) => modifier.stat === stat),
      )
    );
  }

  hasTrigger(who: number, when: Trigger): boolean {
    return (this.triggerBits[who] & (1 << when)) !== 0;
  }

  isReady(ability: Ability): boolean {
    const { id, pool, cost } = ability;
    return this.turnsUntilReady[id] === 0 && !this.isExhausted(ability) && (pool < 0 || this.leftInPool(pool) >= cost);
  }

  /** Returns true if the ability is barred, has no uses left, or only summons and has emptied its reserve. */
  isExhausted(ability: Ability): boolean {
    const { id, summonLimit, barred, isLimited } = ability;
    return (
      barred || (isLimited && this.usesLeft(ability) === 0) || (summonLimit > 0 && this.summoned[id] >= summonLimit)
    );
  }

  /** Returns how many more times the ability can be used before a night's rest, which may be infinity. */
  usesLeft({ id, uses, pool, cost }: Ability): number {
    const ownUses = uses > 0 ? uses - this.usesSpent[id] : Number.POSITIVE_INFINITY;
    return pool < 0 || this.pools[pool].eachRound
      ? ownUses
      : Math.min(ownUses, Math.floor(this.leftInPool(pool) / cost));
  }

  /** Returns how many uses a round the ability's pool allows, or infinity if it has no pool that refills each round. */
  usesPerRound({ pool, cost }: Ability): number {
    return pool >= 0 && this.pools[pool].eachRound ? this.pools[pool].uses / cost : Number.POSITIVE_INFINITY;
  }

  /** Restores all uses, pools, reserves and drained stats, as a night's rest does. */
  restore(): void {
    this.usesSpent.fill(0);
    this.summoned.fill(0);
    this.poolSpent.fill(0);
    this.drains.restore();
  }

  /** Returns true unless a state stops `who` from targeting `target`, directly or with an area. */
  mayTarget(who: number, target: number): boolean {
    const { activeEffects } = this;
    return (
      who === target ||
      !(
        activeEffects.isForbiddenByOther(target, Forbid.Targeted, who) ||
        activeEffects.isForbiddenByOther(who, Forbid.Others, target)
      )
    );
  }

  /** Returns the combatant that a `Summon` effect would bring in next, or -1 if none is left. */
  nextInReserve({ ability: { id, owner }, creature, reserve }: Effect): number {
    const { host } = this;
    const { side } = host.combatants[owner];
    if (this.summoned[id] >= reserve) return -1;
    for (let who = host.sideStart[side]; who < host.sideStart[side + 1]; who++) {
      if (host.status[who] === Status.Reserve && host.combatants[who].member.summonedAs === creature) return who;
    }
    return -1;
  }

  protected spendUse({ id, uses, pool, cost, owner }: Ability): void {
    if (uses > 0) this.usesSpent[id]++;
    if (pool >= 0) this.poolSpent[pool] += cost;
    this.host.statsDirty[owner] = 1;
  }

  protected refillPool({ pool }: Ability): void {
    if (pool >= 0 && this.pools[pool].eachRound) this.poolSpent[pool] = 0;
  }

  private leftInPool(pool: number): number {
    return this.pools[pool].uses - this.poolSpent[pool];
  }
}
