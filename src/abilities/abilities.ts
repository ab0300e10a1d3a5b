import { D6 } from '../dice/roll.js';
import { NOBODY, Status } from '../engine/combatant.js';
import type { FightHooks } from '../engine/events.js';
import { hpShare } from '../engine/harm.js';
import { AbilityCount } from '../engine/ledger.js';
import type { Store } from '../engine/store.js';
import type { Ability } from './ability.js';
import { applyEffects } from './effects.js';
import type { FightWithEffects } from './fight-with-effects.js';
import { When, Whom } from './spec.js';
import { AbilityState } from './state.js';
import { hasAnyEffect, pickTargets } from './targets.js';

const FIRED = 1;
/** A threshold that was crossed while there was nobody to affect. */
const PENDING = 2;

/** Uses the abilities of one fight, and sets off their triggers. */
export class Abilities extends AbilityState implements FightHooks {
  /** Whom the use that is under way affects. */
  private readonly targets: Int32Array;
  private readonly thresholds: Ability[];
  private readonly fired: Int32Array;
  /** Pairs of an ability and the other party to its trigger. Empty between actions. */
  private readonly queue: number[] = [];
  private queued = 0;
  private resolving = false;
  /** Whose turn it is, from before its first action until after its last. */
  private active = NOBODY;

  constructor(host: FightWithEffects, store: Store) {
    super(host, store);
    this.thresholds = this.all.filter(({ when }) => when === When.HpBelow);
    this.fired = store.column(this.all.length);
    this.targets = new Int32Array(host.size);
    // Where the fallen can rise again, their turns must pass while they lie there.
    const followsTurns = this.all.some(({ when, isLimited, heals }) => when !== When.Action || isLimited || heals);
    if (followsTurns || this.timed.slots > 0) host.hooks = this;
  }

  mayFire(ability: Ability): boolean {
    return this.isReady(ability) && this.fired[ability.id] !== FIRED;
  }

  /** Uses one form of an ability, on `other` or else on those whom its owner picks; one that repeats picks anew. */
  use(ability: Ability, form: number, other = NOBODY): void {
    const { host } = this;
    const { id, uses, cooldown, recharge } = ability;
    if (uses > 0) this.usesSpent[id]++;
    host.meansChanged[ability.owner] = 1;
    if (recharge > 0) this.wait[id] = 1;
    // The turn in which it is used is no part of a cooldown.
    else if (cooldown > 0) this.wait[id] = ability.owner === this.active ? cooldown + 1 : cooldown;
    host.ledger[ability.row + AbilityCount.Uses]++;
    host.events?.used(ability);
    const { targets } = this;
    for (let pass = 0; pass < ability.forms[form].repeat; pass++) {
      targets[0] = other;
      const count = other === NOBODY ? pickTargets(this, ability, form, targets, pass > 0) : 1;
      for (let at = 0; at < count; at++) applyEffects(this, ability, form, targets[at]);
    }
  }

  entered(who: number): void {
    this.queueEntry(who);
    this.settle();
  }

  queueEntry(who: number): void {
    this.triggerAll(who, When.FightStart, NOBODY);
    this.triggerThresholds(who);
    // The newcomer may be the someone that a threshold was waiting for.
    for (const ability of this.thresholds)
      if (this.fired[ability.id] === PENDING) this.triggerThresholds(ability.owner);
  }

  turnStarts(who: number): void {
    this.active = who;
    this.timed.tick(who);
    this.settle();
    if (!this.host.mayAct(who)) return;
    const own = this.owned[who];
    for (let index = 0; index < own.length; index++) {
      const ability = own[index];
      if (ability.recharge > 0 && this.wait[ability.id] > 0 && !this.isExhausted(ability)) this.rollToRecharge(ability);
      if (ability.when === When.TurnStart) this.trigger(ability, NOBODY);
      else if (this.fired[ability.id] === PENDING) this.triggerThresholds(who);
    }
    this.settle();
  }

  turnEnds(who: number): void {
    this.settle();
    this.timed.expire(who);
    const own = this.owned[who];
    for (let index = 0; index < own.length; index++) {
      const { id, cooldown } = own[index];
      if (cooldown > 0 && this.wait[id] > 0) this.wait[id]--;
    }
    this.active = NOBODY;
  }

  hit(attacker: number, target: number, weapon: number): void {
    if (this.resolving) return;
    const own = this.owned[attacker];
    for (let index = 0; index < own.length; index++) {
      const ability = own[index];
      if (ability.when === When.Hit && (ability.weapon < 0 || ability.weapon === weapon)) this.trigger(ability, target);
    }
    this.triggerAll(target, When.IsHit, attacker);
  }

  wasHurt(who: number, statusBefore: Status): void {
    const status = this.host.status[who];
    if (status === Status.Standing) this.triggerThresholds(who);
    else if (statusBefore === Status.Standing) this.triggerAll(who, When.Down, NOBODY);
    if (status === Status.Dead) this.triggerAll(who, When.Death, NOBODY);
  }

  settle(): void {
    if (this.queued === 0 || this.resolving) return;
    this.resolving = true;
    for (let at = 0; at < this.queued; at += 2) this.resolve(this.all[this.queue[at]], this.queue[at + 1]);
    this.queued = 0;
    this.resolving = false;
  }

  private rollToRecharge(ability: Ability): void {
    const roll = this.host.dice.rollAgainst(D6, ability.recharge - 1);
    this.host.events?.rechargeRolled(ability, roll);
    if (roll >= ability.recharge) this.wait[ability.id] = 0;
  }

  private triggerAll(who: number, when: When, other: number): void {
    if (!this.has(who, when)) return;
    const own = this.owned[who];
    for (let index = 0; index < own.length; index++) if (own[index].when === when) this.trigger(own[index], other);
  }

  private triggerThresholds(who: number): void {
    const own = this.owned[who];
    for (let index = 0; index < own.length; index++) {
      const ability = own[index];
      if (ability.when === When.HpBelow && hpShare(this.host, who) < ability.threshold) this.trigger(ability, NOBODY);
    }
  }

  private trigger(ability: Ability, other: number): void {
    if (ability.firesOnce) {
      if (this.fired[ability.id] === FIRED) return;
      this.fired[ability.id] = FIRED;
    }
    this.queue[this.queued++] = ability.id;
    this.queue[this.queued++] = other;
  }

  private resolve(ability: Ability, other: number): void {
    const { host } = this;
    const { when, whom, owner } = ability;
    const evenIfFelled = when === When.Hit || when >= When.Down || (when === When.TurnStart && host.mayAct(owner));
    if (!this.isReady(ability)) return;
    const mayHappen = evenIfFelled || host.isStanding(owner);
    if (mayHappen && whom !== Whom.Other && hasAnyEffect(this, ability, 0)) this.use(ability, 0);
    else if (mayHappen && this.reachesOther(ability, other)) this.use(ability, 0, other);
    else if (when === When.HpBelow) this.fired[ability.id] = PENDING;
  }

  /** What a blow does for its dealer does not wait on a victim being left. */
  private reachesOther({ when, whom, owner, range, affectsUser }: Ability, other: number): boolean {
    const { host } = this;
    if (when !== When.Hit && when !== When.IsHit) return false;
    return (host.isOnField(other) ? whom === Whom.Other : affectsUser) && host.isInRange(owner, other, range, 0);
  }
}
