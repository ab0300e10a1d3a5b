import { Status } from '../engine/combatant.js';
import { abilityRow } from '../engine/ledger.js';
import type { Store } from '../engine/store.js';
import { Ability, type Effect } from './ability.js';
import type { FightWithEffects } from './fight-with-effects.js';
import { When } from './spec.js';
import { slotsByName, TimedEffects } from './timed-effects.js';

/** The abilities of everyone in one fight: what is left of each, and what each has left in force. */
export abstract class AbilityState {
  readonly host: FightWithEffects;
  readonly all: Ability[] = [];
  /** By combatant. */
  readonly actions: Ability[][];
  readonly timed: TimedEffects;
  /** By ability, how many creatures it has summoned. */
  readonly summoned: Int32Array;
  readonly owned: Ability[][];
  /** By combatant, a bit for each `When` at which it has an ability. */
  private readonly moments: Int32Array;
  protected readonly usesSpent: Int32Array;
  /** By ability: turns until it is ready, or 1 while it waits for a recharge roll. */
  protected readonly wait: Int32Array;

  constructor(host: FightWithEffects, store: Store) {
    this.host = host;
    const { doses, slots } = slotsByName(host.combatants.flatMap(({ sheet }) => sheet.abilities));
    this.owned = host.combatants.map(({ member, sheet, side }, who) =>
      sheet.abilities.map((spec, index) => {
        const ability = new Ability(spec, index, this.all.length, who, side, abilityRow(member, index), doses);
        this.all.push(ability);
        return ability;
      }),
    );
    this.actions = this.owned.map((own) => own.filter(({ when }) => when === When.Action));
    this.moments = Int32Array.from(this.owned, (own) => own.reduce((bits, { when }) => bits | (1 << when), 0));
    this.usesSpent = store.lastingColumn(this.all.length);
    this.summoned = store.lastingColumn(this.all.length);
    this.wait = store.column(this.all.length);
    this.timed = new TimedEffects(host, this.all, slots, store);
  }

  /** Someone has joined the fight in the middle of an action. */
  abstract queueEntry(who: number): void;

  isReady(ability: Ability): boolean {
    return this.wait[ability.id] === 0 && !this.isExhausted(ability);
  }

  has(who: number, when: When): boolean {
    return (this.moments[who] & (1 << when)) !== 0;
  }

  /** Whether it has no uses to begin with or none left, or the reserve that is all it draws on is gone. */
  isExhausted({ id, uses, soleReserve, barred }: Ability): boolean {
    return barred || (uses > 0 && this.usesSpent[id] >= uses) || (soleReserve > 0 && this.summoned[id] >= soleReserve);
  }

  /** Gives back all uses and reserves, as a night's rest does. */
  restore(): void {
    this.usesSpent.fill(0);
    this.summoned.fill(0);
  }

  /** How many more times it can be used before a night's rest. */
  usesLeft({ id, uses }: Ability): number {
    return uses > 0 ? uses - this.usesSpent[id] : Number.POSITIVE_INFINITY;
  }

  /** The next of its side's reserve that a summoning would bring, or -1. */
  nextInReserve({ id, owner }: Ability, { creature, reserve }: Effect): number {
    const { host } = this;
    const { side } = host.combatants[owner];
    if (this.summoned[id] >= reserve) return -1;
    for (let who = host.sideStart[side]; who < host.sideStart[side + 1]; who++) {
      if (host.status[who] === Status.Reserve && host.combatants[who].member.summonedAs === creature) return who;
    }
    return -1;
  }
}
