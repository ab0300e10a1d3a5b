import type { HitHooks } from '../../../engine/ability-hooks.js';
import type { Tags } from '../../../engine/setup/fight-setup.js';
import { NOBODY, Status, type Weapon } from '../../../engine/state/combatant.js';
import { Trigger } from '../../spec/ability-spec.js';
import type { Effect } from '../ability.js';
import type { AbilityExecutor } from '../ability-executor.js';
import type { Abilities, AbilityFight } from '../ability-fight.js';
import { testConcentration } from '../effects/concentration.js';
import { type EndedState, NO_ENDED_STATES } from '../effects/ended-states.js';
import { endStatesOnAttack, endStatesOnHurt } from '../effects/endings.js';
import { EventContext } from '../event-context.js';
import type { Passives } from '../passives.js';
import type { TriggerQueue } from './trigger-queue.js';

/** Follows attacks and damage. It lets the target react, and queues the triggers of hits, wounds, falls and deaths. */
export class HitTriggers implements HitHooks {
  /** The weapon of the hit whose damage is being dealt, or null if there is none. */
  private hitWeapon: Weapon | null = null;
  private isCriticalHit = false;
  /** The current hit's triggers are the queue entries from `hitQueueStart` to `hitQueueEnd`, which is exclusive. */
  private hitQueueStart = 0;
  private hitQueueEnd = 0;
  private readonly hasStatesEndedByHurt: boolean;
  /** Indexed by combatant. Lists the states that it can give which end when it is hurt. */
  private readonly keptUp: readonly Effect[][];

  constructor(
    private readonly fight: AbilityFight,
    private readonly abilities: Abilities,
    private readonly passives: Passives,
    private readonly executor: AbilityExecutor,
    private readonly queue: TriggerQueue,
  ) {
    this.hasStatesEndedByHurt = abilities.effects.some(({ until }) => until?.hurt);
    this.keptUp = abilities.owned.map(() => []);
    for (const effect of abilities.effects)
      if (effect.until?.sourceHurt) this.keptUp[effect.ability.owner].push(effect);
  }

  beginAttack(attacker: number, target: number, isReal: boolean): number {
    return this.passives.beginAttack(attacker, target, isReal);
  }

  endAttack(mark: number): void {
    this.passives.revertTo(mark);
  }

  mayParry(who: number): boolean {
    return this.abilities.hasTrigger(who, Trigger.AboutToBeHit);
  }

  victimOfHit(attacker: number, target: number, weapon: Weapon, roll: number, critical: boolean): number {
    return this.executor.reactions.toHit(attacker, target, weapon, roll, critical);
  }

  hit(attacker: number, target: number, weapon: Weapon, critical: boolean): void {
    const { queue } = this;
    this.hitWeapon = weapon;
    this.isCriticalHit = critical;
    this.hitQueueStart = queue.length;
    if (this.setsOffTriggers(attacker)) {
      queue.addAll(attacker, Trigger.Hit, target, weapon.index);
      if (target !== attacker) queue.addAll(target, Trigger.IsHit, attacker);
    }
    this.hitQueueEnd = queue.length;
  }

  /** A blow that a `Prevent` has stopped was no miss, so that a decoy which took it does not take it twice. */
  missed(attacker: number, target: number, weapon: Weapon): void {
    const { queue } = this;
    if (this.executor.reactions.preventedAttacker === attacker || !this.setsOffTriggers(attacker)) return;
    const first = queue.length;
    queue.addAll(attacker, Trigger.Misses, target, weapon.index);
    queue.addAll(target, Trigger.IsMissed, attacker);
    for (let index = first; index < queue.length; index++)
      queue.entries[index].event.reset(false, 0, weapon.tags, weapon);
  }

  /** By default, an attack that a trigger makes sets off no triggers of hits or misses. A counter-attack against it does. */
  private setsOffTriggers(attacker: number): boolean {
    const { attackEffect, firing } = this.queue;
    const asWritten = attackEffect?.ability.owner === attacker ? attackEffect.setsOffHit : null;
    return asWritten ?? !(firing?.owner === attacker || this.executor.reactions.depth > 0);
  }

  hasAttacked(who: number): void {
    this.hitWeapon = null;
    this.executor.reactions.preventedAttacker = NOBODY;
    endStatesOnAttack(this.fight, who, this.abilities.activeEffects.successorCount);
    this.passives.refresh();
  }

  staysStanding(who: number, source: number, damage: number, tags: Tags): boolean {
    if (!this.abilities.hasTrigger(who, Trigger.AboutToFall)) return false;
    const critical = this.hitWeapon !== null && this.isCriticalHit;
    const weapon = this.weaponWith(tags);
    return this.duringHit(() =>
      this.executor.reactions.prevents(who, Trigger.AboutToFall, source, critical, damage, tags, weapon),
    );
  }

  hasStayedStanding(who: number): void {
    this.duringHit(() => this.executor.reactions.finish(who, Trigger.AboutToFall));
  }

  /** A reaction may make attacks of its own, so the current hit is saved and then restored. */
  private duringHit<T>(react: () => T): T {
    const { hitWeapon, isCriticalHit, hitQueueStart, hitQueueEnd } = this;
    this.hitWeapon = null;
    const result = react();
    this.hitWeapon = hitWeapon;
    this.isCriticalHit = isCriticalHit;
    this.hitQueueStart = hitQueueStart;
    this.hitQueueEnd = hitQueueEnd;
    return result;
  }

  wasHurt(who: number, statusBefore: Status, source: number, damage: number, tags: Tags): void {
    const { queue } = this;
    const { history } = this.abilities;
    const { state } = this.fight;
    const status = state.status[who];
    const isByFoe = source !== NOBODY && state.areFoes(source, who);
    let ended = NO_ENDED_STATES;
    if (damage > 0) {
      history.recordDamage(who, tags);
      history.addDamageThisTurn(who, damage);
      const mark = this.abilities.activeEffects.successorCount;
      if (this.hasStatesEndedByHurt) ended = this.endStatesOnHurt(who, source, damage, tags, mark);
      if (this.keptUp[who].length > 0) ended = ended.concat(this.testConcentration(who, damage, mark));
    }
    const damageQueueStart = queue.length;
    if (damage > 0 && status === Status.Standing) queue.addAll(who, Trigger.IsHurt, isByFoe ? source : NOBODY);
    if (status === Status.Standing) queue.addHpTriggers(who);
    else if (statusBefore === Status.Standing) {
      if (isByFoe) queue.addAll(source, Trigger.Fells, who, this.weaponBehindDamage(source)?.index);
      queue.addAll(who, Trigger.Down);
    }
    if (status === Status.Dead) queue.addAll(who, Trigger.Death);
    this.describeDamage(damageQueueStart, damage, tags, ended);
  }

  /** What a hit sets off, such as a venom, counts as the work of that hit's weapon. */
  private weaponBehindDamage(source: number): Weapon | null {
    const { firing } = this.queue;
    const isFromHitTrigger = firing?.when === Trigger.Hit && firing.owner === source;
    return this.hitWeapon ?? (isFromHitTrigger ? this.executor.context.weapon : null);
  }

  private endStatesOnHurt(
    who: number,
    source: number,
    damage: number,
    tags: Tags,
    mark: number,
  ): readonly EndedState[] {
    const wound = new EventContext().reset(this.weaponWith(tags) !== null && this.isCriticalHit, damage, tags);
    return this.duringHit(() => endStatesOnHurt(this.fight, who, source, wound, mark));
  }

  private testConcentration(who: number, damage: number, mark: number): EndedState[] {
    return this.duringHit(() => testConcentration(this.fight, who, this.keptUp[who], damage, mark));
  }

  /** Returns the weapon of the current hit, if this damage comes from it. Such damage has the weapon's own array of tags. */
  private weaponWith(tags: Tags): Weapon | null {
    return this.hitWeapon?.tags === tags ? this.hitWeapon : null;
  }

  /** Gives the details of some damage to the triggers that it and its hit queued, but not to any queued in between. */
  private describeDamage(damageQueueStart: number, damage: number, tags: Tags, ended: readonly EndedState[]): void {
    const { entries, length } = this.queue;
    const weapon = this.weaponWith(tags);
    const isFromHit = weapon !== null;
    for (let index = isFromHit ? this.hitQueueStart : damageQueueStart; index < length; index++) {
      if (index < this.hitQueueEnd || index >= damageQueueStart)
        entries[index].event.reset(isFromHit && this.isCriticalHit, damage, tags, weapon, ended);
    }
    if (isFromHit) this.hitWeapon = null;
  }
}
