import { D6 } from '../dice/roll.js';
import { NOBODY, Status, type Weapon } from '../engine/combatant.js';
import { NO_TAGS } from '../engine/defences.js';
import type { BlowHooks, FightHooks } from '../engine/events.js';
import { Forbid } from '../engine/forbid.js';
import { hpShare } from '../engine/harm.js';
import type { Tags } from '../engine/matchup.js';
import type { Store } from '../engine/store.js';
import type { Ability } from './ability.js';
import type { FightWithEffects } from './fight-with-effects.js';
import { endOn, expire, tick } from './lasting-effects.js';
import { Does, When, Whom } from './spec.js';
import { AbilityUses } from './uses.js';

const FIRED = 1;
/** A threshold that was crossed while there was nobody to affect. */
const PENDING = 2;

/** A trigger that waits for the action to end, with the blow that set it off. */
class Queued {
  other = NOBODY;
  critical = false;
  damage = 0;
  tags = NO_TAGS;
  constructor(public ability: Ability) {}
}

/** Follows a fight, and sets off the triggers of its abilities. */
export class Abilities extends AbilityUses implements FightHooks, BlowHooks {
  private readonly thresholds: Ability[];
  /** By side, those who have something to do after a foe's turn. */
  private readonly watchers: readonly number[][];
  /** By combatant: whether nothing happens as its turn starts or ends, but for what others have put on it. */
  private readonly isUneventful: readonly boolean[];
  private readonly fired: Int32Array;
  /** Empty between actions. */
  private readonly queue: Queued[] = [];
  private queued = 0;
  private resolving = false;
  /** The attack whose damage is being dealt, and the place in the queue from which its triggers stand. */
  private weapon: Weapon | null = null;
  private critical = false;
  private firstOfBlow = 0;
  private endOfBlow = 0;
  /** The attack that its target is reacting to, and the roll with which it would hit. */
  private incoming: Weapon | null = null;
  private incomingRoll = 0;

  constructor(host: FightWithEffects, store: Store) {
    super(host, store);
    const { all, effects } = this;
    this.thresholds = all.filter(({ when }) => when === When.HpBelow);
    this.watchers = [0, 1].map((side) =>
      [...host.combatants.keys()].filter(
        (who) => host.combatants[who].side === side && this.has(who, When.AfterFoesTurn),
      ),
    );
    this.fired = store.column(all.some(({ firesOnce }) => firesOnce) ? all.length : 0);
    host.hasDefences ||= effects.some(({ state }) => state !== null && state.defences.length > 0);
    host.restricts =
      effects.some(({ state }) => state !== null && state.forbids !== 0) ||
      [...all, ...host.combatants.flatMap(({ weapons }) => weapons)].some(({ condition }) => condition !== null);
    // Where the fallen can rise again, their turns must pass while they lie there.
    const followsTurns = all.some(
      ({ when, isLimited, isOnceATurn, heals }) => when !== When.Action || isLimited || isOnceATurn || heals,
    );
    const remembers = this.timed.slots > 0 || this.memory.isNeeded || this.countsRunUp;
    if (followsTurns || remembers || host.restricts) host.hooks = this;
    const followsBlows =
      all.some(({ when }) => when >= When.Hit || when === When.Always) ||
      effects.some(({ until }) => until?.hurt || until?.attacks || until?.sourceFalls);
    const remembersBlows = this.memory.watched.length > 0;
    if (followsBlows || remembersBlows) host.blowHooks = this;
    this.isUneventful = host.combatants.map(
      ({ side }, who) =>
        !(this.passives.isNeeded || remembersBlows) && this.owned[who].length + this.watchers[1 - side].length === 0,
    );
  }

  mayFire(ability: Ability): boolean {
    return this.isReady(ability) && !(ability.firesOnce && this.fired[ability.id] === FIRED);
  }

  /** Whether two of a kind have as much left of each ability, and the same in force on them. */
  areAlike(one: number, other: number): boolean {
    const own = this.owned[one];
    for (let index = 0; index < own.length; index++) {
      const twin = this.owned[other][index];
      if (this.mayFire(own[index]) !== this.mayFire(twin) || this.usesLeft(own[index]) !== this.usesLeft(twin))
        return false;
    }
    return this.timed.areAlike(one, other) && this.memory.areAlike(one, other);
  }

  entered(who: number): void {
    this.queueEntry(who);
    this.settle();
  }

  queueEntry(who: number): void {
    const own = this.owned[who];
    for (let index = 0; index < own.length; index++) this.refillPool(own[index]);
    this.triggerAll(who, When.FightStart, NOBODY);
    this.triggerThresholds(who);
    // The newcomer may be the someone that a threshold was waiting for.
    for (const ability of this.thresholds)
      if (this.fired[ability.id] === PENDING) this.triggerThresholds(ability.owner);
  }

  roundBegins(): void {
    this.memory.roundBegins();
    if (this.passives.isNeeded) this.passives.refresh();
  }

  turnStarts(who: number): void {
    this.active = who;
    if (this.isEventful(who)) this.openTurn(who);
  }

  turnEnds(who: number): void {
    if (this.isEventful(who)) this.closeTurn(who);
    this.active = NOBODY;
  }

  private isEventful(who: number): boolean {
    return !this.isUneventful[who] || this.queued > 0 || this.timed.bearsAny(who);
  }

  private openTurn(who: number): void {
    tick(this, who);
    this.settle();
    const own = this.owned[who];
    for (let index = 0; index < own.length && this.host.mayAct(who); index++) {
      const ability = own[index];
      this.refillPool(ability);
      if (ability.recharge > 0 && this.wait[ability.id] > 0 && !this.isExhausted(ability)) this.rollToRecharge(ability);
      if (ability.when === When.TurnStart) this.trigger(ability, NOBODY);
      else if (ability.when === When.HpBelow && this.fired[ability.id] === PENDING) this.triggerThresholds(who);
    }
    if (this.queued > 0) this.settle();
    this.memory.turnStarted(who);
  }

  private closeTurn(who: number): void {
    const { host } = this;
    this.settle();
    if (host.isStanding(who)) this.triggerAll(who, When.TurnEnd, NOBODY);
    if (this.queued > 0) this.settle();
    expire(this, who);
    const own = this.owned[who];
    for (let index = 0; index < own.length; index++) {
      const { id, recharge } = own[index];
      if (recharge === 0 && this.wait[id] > 0) this.wait[id]--;
    }
    this.memory.turnEnded(who);
    this.active = NOBODY;
    const watchers = this.watchers[1 - host.combatants[who].side];
    for (let at = 0; at < watchers.length && host.isStanding(who); at++) {
      const watcher = watchers[at];
      if (!host.isOut(watcher) && (host.forbidden[watcher] & Forbid.Reactions) === 0)
        this.triggerAll(watcher, When.AfterFoesTurn, who);
    }
    this.settle();
  }

  engage(attacker: number, target: number, isReal: boolean): number {
    return this.passives.engage(attacker, target, isReal);
  }

  disengage(mark: number): void {
    this.passives.release(mark);
  }

  hasAttacked(who: number): void {
    this.weapon = null;
    endOn(this, who, 'attacks');
    if (this.passives.isNeeded) this.passives.refresh();
  }

  mayParry(who: number): boolean {
    return this.has(who, When.AboutToBeHit);
  }

  parries(attacker: number, target: number, weapon: Weapon, roll: number, critical: boolean): boolean {
    const { host } = this;
    if (this.isReacting || !this.mayParry(target)) return false;
    const couldAct = host.mayAct(attacker);
    this.incoming = weapon;
    this.incomingRoll = roll;
    const prevents = this.react(target, When.AboutToBeHit, attacker, critical, 0, weapon.tags);
    this.incoming = null;
    if (prevents || !host.isOnField(target)) return true;
    const misses = (couldAct && !host.mayAct(attacker)) || !host.wouldHit(attacker, weapon, target, roll);
    if (misses) host.events?.prevented(target, When.AboutToBeHit);
    return misses;
  }

  protected isInVain({ when, isLimited, owner, whom, forms }: Ability, attacker: number): boolean {
    const { host, passives, incoming } = this;
    if (when !== When.AboutToBeHit || !isLimited || incoming === null) return false;
    const { effects } = forms[0];
    const mark = passives.mark();
    let onlyParries = true;
    for (let at = 0; at < effects.length && onlyParries; at++) {
      const { does, rounds, stat, onSelf } = effects[at];
      onlyParries = does === Does.Modify && rounds === 0 && host.decidesHits(stat);
      if (onlyParries) passives.lend(onSelf || whom === Whom.Self ? owner : attacker, effects[at]);
    }
    const isInVain = onlyParries && host.wouldHit(attacker, incoming, owner, this.incomingRoll);
    passives.release(mark);
    return isInVain;
  }

  staysStanding(who: number, source: number, damage: number, tags: Tags): boolean {
    // The reaction may deal blows of its own before this one lands.
    const { weapon, critical, firstOfBlow, endOfBlow } = this;
    this.weapon = null;
    const stays = this.react(who, When.AboutToFall, source, weapon !== null && critical, damage, tags);
    this.weapon = weapon;
    this.critical = critical;
    this.firstOfBlow = firstOfBlow;
    this.endOfBlow = endOfBlow;
    return stays;
  }

  moved(who: number): void {
    if (this.host.restricts) this.passives.carryAlong(who);
    if (this.passives.isNeeded) this.passives.refresh();
  }

  hit(attacker: number, target: number, weapon: Weapon, critical: boolean): void {
    this.weapon = weapon;
    this.critical = critical;
    this.firstOfBlow = this.queued;
    if (!this.resolving && !this.isReacting) {
      this.triggerAll(attacker, When.Hit, target);
      this.triggerAll(target, When.IsHit, attacker);
    }
    this.endOfBlow = this.queued;
  }

  wasHurt(who: number, statusBefore: Status, source: number, damage: number, tags: Tags): void {
    const { host, queue } = this;
    const status = host.status[who];
    const first = this.queued;
    if (damage > 0) {
      this.memory.noteHurt(who, tags);
      endOn(this, who, 'hurt');
    }
    if (status === Status.Standing) this.triggerThresholds(who);
    else if (statusBefore === Status.Standing) {
      if (source !== NOBODY && host.combatants[source].side !== host.combatants[who].side)
        this.triggerAll(source, When.Fells, who);
      this.triggerAll(who, When.Down, NOBODY);
    }
    if (status === Status.Dead) this.triggerAll(who, When.Death, NOBODY);
    const isOfBlow = this.weapon?.tags === tags;
    for (let at = isOfBlow ? this.firstOfBlow : first; at < this.queued; at++) {
      if (at >= this.endOfBlow && at < first) continue;
      queue[at].critical = isOfBlow && this.critical;
      queue[at].damage = damage;
      queue[at].tags = tags;
    }
    if (isOfBlow) this.weapon = null;
  }

  settle(): void {
    if (this.resolving) return;
    if (this.passives.isNeeded) this.passives.refresh();
    if (this.queued > 0) this.resolveQueue();
  }

  private resolveQueue(): void {
    const { passives } = this;
    this.resolving = true;
    for (let at = 0; at < this.queued; at++) {
      this.resolve(this.queue[at]);
      if (passives.isNeeded) passives.refresh();
    }
    this.situation.ofBlow(false, 0, NO_TAGS);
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
    for (let index = 0; index < own.length; index++) {
      const ability = own[index];
      if (ability.when === when && (ability.weapon < 0 || ability.weapon === this.weapon?.index))
        this.trigger(ability, other);
    }
  }

  private triggerThresholds(who: number): void {
    if (!this.has(who, When.HpBelow)) return;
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
    if (!this.leads(ability) || (ability.when === When.Fells && this.isQueued(ability, other))) return;
    if (this.queued === this.queue.length) this.queue.push(new Queued(ability));
    const queued = this.queue[this.queued++];
    queued.ability = ability;
    queued.other = other;
    queued.critical = false;
    queued.damage = 0;
    queued.tags = NO_TAGS;
  }

  /** One who is raised and felled again within a chain of triggers counts once, so that every chain ends. */
  private isQueued(ability: Ability, other: number): boolean {
    const { queue } = this;
    for (let at = 0; at < this.queued; at++)
      if (queue[at].ability === ability && queue[at].other === other) return true;
    return false;
  }

  private resolve({ ability, other, critical, damage, tags }: Queued): void {
    const { host } = this;
    const { when, owner } = ability;
    const evenIfFelled =
      when === When.Hit || when === When.Fells || when >= When.Down || (when === When.TurnStart && host.mayAct(owner));
    this.situation.ofBlow(critical, damage, tags);
    const wentOff = (evenIfFelled || host.isStanding(owner)) && this.goOff(ability, other) >= 0;
    if (!wentOff && when === When.HpBelow && this.isAnyReady(ability)) this.fired[ability.id] = PENDING;
  }
}
