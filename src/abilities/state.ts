import { Status } from '../engine/combatant.js';
import { type Condition, partsOf, Test } from '../engine/condition.js';
import { NO_TAGS } from '../engine/defences.js';
import { Forbid } from '../engine/forbid.js';
import { abilityRow } from '../engine/ledger.js';
import type { Tags } from '../engine/matchup.js';
import type { Store } from '../engine/store.js';
import { Ability, type Effect } from './ability.js';
import { Drains } from './drains.js';
import type { FightWithEffects } from './fight-with-effects.js';
import { Memory } from './memory.js';
import { Slots } from './slots.js';
import { Does, type PoolSpec, When } from './spec.js';
import { TimedEffects } from './timed-effects.js';

/** What conditions can ask about the moment: the blow that set a trigger off, and the check to resist it. */
export class Situation {
  critical = false;
  damage = 0;
  tags: Tags = NO_TAGS;
  resisted = false;
  failedBy = 0;
  /** For one who is thinking ahead: the metres forward that it would first move. */
  step = 0;

  ofBlow(critical: boolean, damage: number, tags: Tags): this {
    this.critical = critical;
    this.damage = damage;
    this.tags = tags;
    this.resisted = false;
    this.failedBy = this.step = 0;
    return this;
  }
}

/** The abilities of everyone in one fight: what is left of each, and what each has left in force. */
export abstract class AbilityState {
  readonly host: FightWithEffects;
  readonly all: Ability[] = [];
  readonly effects: Effect[] = [];
  /** These two are by combatant. */
  readonly owned: Ability[][];
  readonly actions: Ability[][];
  readonly timed: TimedEffects;
  readonly drains: Drains;
  readonly memory: Memory;
  /** By ability, how many creatures it has summoned. */
  readonly summoned: Int32Array;
  /** Every part of every condition that anyone has. */
  readonly asked: readonly Condition[];
  readonly countsRunUp: boolean;
  /** That of the use which is under way. */
  situation = new Situation();
  /** By combatant, a bit for each `When` at which it has an ability. */
  private readonly moments: Int32Array;
  private readonly usesSpent: Int32Array;
  private readonly pools: PoolSpec[] = [];
  private readonly poolSpent: Int32Array;
  /** By ability: turns until it is ready, or 1 while it waits for a recharge roll. */
  protected readonly wait: Int32Array;

  constructor(host: FightWithEffects, store: Store) {
    const { combatants } = host;
    const { effects, all } = this;
    this.host = host;
    const slots = new Slots(combatants.flatMap(({ sheet }) => sheet.abilities));
    this.owned = combatants.map(({ member, sheet, side }, owner) => {
      const pools = this.pools.push(...sheet.pools) - sheet.pools.length;
      return sheet.abilities.map((spec, index) => {
        all.push(
          new Ability(spec, {
            index,
            id: all.length,
            row: abilityRow(member, index),
            owner,
            side,
            pools,
            slots,
            effects,
          }),
        );
        return all[all.length - 1];
      });
    });
    this.actions = this.owned.map((own) => own.filter(({ when }) => when === When.Action));
    this.moments = Int32Array.from(this.owned, (own) => own.reduce((bits, { when }) => bits | (1 << when), 0));
    this.asked = [
      ...all,
      ...effects,
      ...combatants.flatMap(({ weapons, tactics }) => [...weapons, ...tactics.actions]),
    ].flatMap(({ condition }) => partsOf(condition));
    this.countsRunUp = this.asked.some(({ test }) => test === Test.RunUp);
    this.usesSpent = store.lastingColumn(all.length);
    this.summoned = store.lastingColumn(all.length);
    this.poolSpent = store.lastingColumn(this.pools.length);
    this.wait = store.column(all.length);
    this.timed = new TimedEffects(host, effects, slots, store);
    this.drains = new Drains(
      host,
      host.matchup.isInAdventure === true || effects.some(({ does }) => does === Does.Drain),
      store,
    );
    this.memory = new Memory(host.size, this.asked, store);
  }

  /** Someone has joined the fight in the middle of an action. */
  abstract queueEntry(who: number): void;
  /** Has `who` do at once whatever it does at such a moment. Returns whether that prevents what was about to happen. */
  abstract react(who: number, when: When, other: number, critical: boolean, damage: number, tags: Tags): boolean;

  /** Whether anything in this fight can change the modifiable number at `stat`. */
  mayChange(stat: number): boolean {
    return (
      this.host.matchup.isInAdventure === true ||
      this.effects.some((effect) => effect.stat === stat || effect.state?.modifiers.some((each) => each.stat === stat))
    );
  }

  has(who: number, when: When): boolean {
    return (this.moments[who] & (1 << when)) !== 0;
  }

  isReady(ability: Ability): boolean {
    const { id, pool, cost } = ability;
    return this.wait[id] === 0 && !this.isExhausted(ability) && (pool < 0 || this.leftInPool(pool) >= cost);
  }

  /** Whether it has no uses to begin with or none left, or the reserve that is all it draws on is gone. */
  isExhausted(ability: Ability): boolean {
    const { id, soleReserve, barred, isLimited } = ability;
    return (
      barred || (isLimited && this.usesLeft(ability) === 0) || (soleReserve > 0 && this.summoned[id] >= soleReserve)
    );
  }

  /** How many more times it can be used before a night's rest. */
  usesLeft({ id, uses, pool, cost }: Ability): number {
    const own = uses > 0 ? uses - this.usesSpent[id] : Number.POSITIVE_INFINITY;
    return pool < 0 || this.pools[pool].eachRound ? own : Math.min(own, Math.floor(this.leftInPool(pool) / cost));
  }

  /** How many times a round its pool lets it be used. */
  usesInARound({ pool, cost }: Ability): number {
    return pool >= 0 && this.pools[pool].eachRound ? this.pools[pool].uses / cost : Number.POSITIVE_INFINITY;
  }

  /** Gives back all uses, reserves and what was drained, as a night's rest does. */
  restore(): void {
    this.usesSpent.fill(0);
    this.summoned.fill(0);
    this.poolSpent.fill(0);
    this.drains.restore();
  }

  /** Whether `who` may single out `target`, or catch it with an ability. */
  mayTarget(who: number, target: number): boolean {
    const { timed } = this;
    return (
      who === target ||
      !(timed.forbidsBut(target, Forbid.Targeted, who) || timed.forbidsBut(who, Forbid.Others, target))
    );
  }

  /** The next of its side's reserve that a summoning would bring, or -1. */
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
    this.host.meansChanged[owner] = 1;
  }

  protected refillPool({ pool }: Ability): void {
    if (pool >= 0 && this.pools[pool].eachRound) this.poolSpent[pool] = 0;
  }

  private leftInPool(pool: number): number {
    return this.pools[pool].uses - this.poolSpent[pool];
  }
}
