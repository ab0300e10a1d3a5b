import { D6 } from '../../dice/roll.js';
import type { Fight } from '../../engine/fight.js';
import { NOBODY, Status } from '../../engine/state/combatant.js';
import type { FightState } from '../../engine/state/fight-state.js';
import { Forbid } from '../../engine/state/forbid.js';
import type { StateLayout } from '../../engine/state/state-layout.js';
import type { PoolSpec } from '../spec/ability-spec.js';
import type { Ability, Effect } from './ability.js';
import type { AbilityEvents } from './events.js';

/** Tracks abilities' uses, cooldowns, recharges, pools and reserves. Columns are indexed by ability id. */
export class AbilityUses {
  /** The combatant whose turn it is. Unlike `state.active`, it also covers the effects that open and close the turn. */
  turnOwner = NOBODY;
  /** Counts the creatures that the ability has summoned. */
  readonly summoned: Int32Array;
  /** Holds 1 once a trigger that fires once a fight has been queued. */
  readonly hasFired: Int32Array;
  private readonly usesSpent: Int32Array;
  /** Indexed like `pools`. */
  private readonly poolSpent: Int32Array;
  /** The indexes of the pools that refill for every turn. */
  private readonly turnPools: readonly number[];
  /** An ability with a recharge holds 1 until its recharge roll succeeds. */
  private readonly turnsUntilReady: Int32Array;

  constructor(
    private readonly fight: Fight<FightState, AbilityEvents>,
    abilities: readonly Ability[],
    private readonly pools: readonly PoolSpec[],
    layout: StateLayout,
  ) {
    this.usesSpent = layout.persistentColumn(abilities.length);
    this.summoned = layout.persistentColumn(abilities.length);
    this.poolSpent = layout.persistentColumn(pools.length);
    this.turnPools = pools.flatMap(({ refills }, pool) => (refills === 'each_turn' ? pool : []));
    this.turnsUntilReady = layout.column(abilities.length);
    this.hasFired = layout.column(abilities.some(({ firesOnce }) => firesOnce) ? abilities.length : 0);
  }

  /** Returns true if none of the ability's own limits stops it now. */
  isReady(ability: Ability): boolean {
    const { id, costs } = ability;
    for (let index = 0; index < costs.length; index++)
      if (this.leftInPool(costs[index].pool) < costs[index].cost) return false;
    return this.turnsUntilReady[id] === 0 && !this.isExhausted(ability);
  }

  /** Returns true if the ability is ready, and is not a once-per-fight trigger that has already fired. */
  isAvailable(ability: Ability): boolean {
    return this.isReady(ability) && !(ability.firesOnce && this.hasFired[ability.id] === 1);
  }

  /** Returns true if the ability could be used now, given an action to pay with and someone to affect. */
  mayUse(ability: Ability): boolean {
    return !this.isForbidden(ability) && this.isReady(ability) && this.usesLeft(ability) > 0;
  }

  /** Returns true if a pool that these two share cannot pay for both. */
  competeForPool(a: Ability, b: Ability): boolean {
    return a.costs.some(({ pool, cost }) =>
      b.costs.some((other) => other.pool === pool && cost + other.cost > this.leftInPool(pool)),
    );
  }

  /** Returns true if a state keeps its owner from taking this action. */
  isForbidden({ owner, countsAsAttack }: Ability): boolean {
    return (this.fight.state.forbidden[owner] & (Forbid.Abilities | (countsAsAttack ? Forbid.Attack : 0))) !== 0;
  }

  /** Returns true if the ability is barred, has no uses left, or only summons and has emptied its reserve. */
  isExhausted(ability: Ability): boolean {
    const { id, summonLimit, barred, isLimited } = ability;
    return (
      barred || (isLimited && this.ownUsesLeft(ability) === 0) || (summonLimit > 0 && this.summoned[id] >= summonLimit)
    );
  }

  /** Returns how many more times the ability can be used before a night's rest, which may be infinity. */
  usesLeft(ability: Ability): number {
    const { spellcasting } = this.fight.ruleset;
    return ability.isSpell && spellcasting !== null ? spellcasting.castsLeft(ability) : this.ownUsesLeft(ability);
  }

  /** Returns the probability that using the ability now produces this form. Only a spell has several. */
  chanceOfForm(ability: Ability, form: number): number {
    const { spellcasting } = this.fight.ruleset;
    return ability.isSpell && spellcasting !== null ? spellcasting.chanceOfPotency(ability, form + 1) : 1;
  }

  /** Returns how many uses a round the ability's pools allow, or infinity if none of them refills each round. */
  usesPerRound({ costs }: Ability): number {
    let uses = Number.POSITIVE_INFINITY;
    for (const { pool, cost } of costs)
      if (this.pools[pool].refills === 'each_round') uses = Math.min(uses, this.pools[pool].uses / cost);
    return uses;
  }

  /** Returns the combatant that a `Summon` effect would bring in next, or `NOBODY` if none is left. */
  nextInReserve({ ability: { id, owner }, creature, reserve, sharesHp }: Effect): number {
    const { combatants, sideStart, sideEnd, status, hp } = this.fight.state;
    const { side, member: summoner } = combatants[owner];
    if (this.summoned[id] >= reserve || (sharesHp && hp[owner] < 2)) return NOBODY;
    for (let who = sideStart[side]; who < sideEnd[side]; who++) {
      const { member } = combatants[who];
      if (status[who] === Status.Reserve && member.summonedAs === creature && member.summoner === summoner.name)
        return who;
    }
    return NOBODY;
  }

  /** Compares the abilities of two copies of one creature. */
  areAlike(a: readonly Ability[], b: readonly Ability[]): boolean {
    for (let index = 0; index < a.length; index++) {
      if (this.isAvailable(a[index]) !== this.isAvailable(b[index])) return false;
      if (this.ownUsesLeft(a[index]) !== this.ownUsesLeft(b[index])) return false;
    }
    return true;
  }

  spend({ id, uses, costs, owner, cooldown, recharge, isOnceATurn }: Ability): void {
    if (uses > 0) this.usesSpent[id]++;
    for (let index = 0; index < costs.length; index++) this.poolSpent[costs[index].pool] += costs[index].cost;
    if (recharge > 0 || isOnceATurn) this.turnsUntilReady[id] = 1;
    // The turn in which the ability is used does not count toward its cooldown.
    else if (cooldown > 0) this.turnsUntilReady[id] = owner === this.turnOwner ? cooldown + 1 : cooldown;
    this.fight.state.markStatsChanged(owner);
  }

  refillPools({ costs }: Ability): void {
    for (let index = 0; index < costs.length; index++)
      if (this.pools[costs[index].pool].refills === 'each_round') this.poolSpent[costs[index].pool] = 0;
  }

  refillTurnPools(): void {
    for (let index = 0; index < this.turnPools.length; index++) this.poolSpent[this.turnPools[index]] = 0;
  }

  rollToRecharge(ability: Ability): void {
    const { id, recharge } = ability;
    if (recharge === 0 || this.turnsUntilReady[id] === 0 || this.isExhausted(ability)) return;
    const roll = this.fight.dice.rollAgainst(D6, recharge - 1);
    this.fight.events?.rechargeRolled(ability, roll);
    if (roll >= recharge) this.turnsUntilReady[id] = 0;
  }

  countDownCooldown({ id, recharge }: Ability): void {
    if (recharge === 0 && this.turnsUntilReady[id] > 0) this.turnsUntilReady[id]--;
  }

  restore(): void {
    this.usesSpent.fill(0);
    this.summoned.fill(0);
    this.poolSpent.fill(0);
  }

  /** Returns the uses that the ability's own `uses` and `pool` leave. A system's limit on spells is not included. */
  private ownUsesLeft({ id, uses, costs }: Ability): number {
    let left = uses > 0 ? uses - this.usesSpent[id] : Number.POSITIVE_INFINITY;
    for (let index = 0; index < costs.length; index++) {
      const { pool, cost } = costs[index];
      if (this.pools[pool].refills === 'each_night') left = Math.min(left, Math.floor(this.leftInPool(pool) / cost));
    }
    return left;
  }

  private leftInPool(pool: number): number {
    return this.pools[pool].uses - this.poolSpent[pool];
  }
}
