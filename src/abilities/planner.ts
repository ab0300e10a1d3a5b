import { conditionsHold } from '../engine/judgement.js';
import type { Conditions } from '../engine/matchup.js';
import { TIE } from '../engine/targeting.js';
import type { Abilities } from './abilities.js';
import type { Ability } from './ability.js';
import { appraise, expectedDamage } from './appraisal.js';
import { Action, Does, Whom } from './spec.js';
import { pickTargets } from './targets.js';

/** A line of a creature's `actions`, resolved. With no ability it means an ordinary attack. */
export interface Order {
  readonly use: string;
  readonly ability: Ability | null;
  readonly conditions: Conditions;
}

/** Chooses abilities for the AI. Whatever it returns, `abilities.targets` is ready for. */
export class Planner {
  /** By combatant. */
  readonly orders: readonly (readonly Order[])[];
  private readonly bestTargets: Int32Array;
  /** By ability: for one that only hinders foes, and could be used every turn, how many turns it lasts. Otherwise 0. */
  private readonly hindersFor: readonly number[];
  /** By combatant, whether it has such an ability. */
  private readonly hinders: readonly boolean[];

  constructor(private readonly abilities: Abilities) {
    this.orders = abilities.host.combatants.map(({ tactics }, who) =>
      tactics.actions.map(({ use, conditions }) => ({
        use,
        ability: abilities.actions[who].find(({ name }) => name === use) ?? null,
        conditions,
      })),
    );
    this.hindersFor = abilities.all.map(hindrance);
    this.hinders = abilities.actions.map((own) => own.some(({ id }) => this.hindersFor[id] > 0));
    this.bestTargets = new Int32Array(abilities.host.size);
  }

  /** Whether an order's conditions hold and its ability, if it has one, is ready and has someone to affect. */
  canObey(who: number, { ability, conditions }: Order): boolean {
    if (!conditionsHold(this.abilities.host, who, conditions)) return false;
    return ability === null || this.aim(ability);
  }

  /**
   * The ability worth most, if that is more than `toBeat`. `actions` has the bits of the actions that it may
   * cost. A limited ability is not spent on foes who together have no more HP than `oneHit`.
   */
  best(who: number, actions: number, toBeat: number, oneHit: number, spellsOnly = false): Ability | null {
    const { abilities, bestTargets } = this;
    const own = abilities.actions[who];
    let best: Ability | null = null;
    let bestWorth = toBeat;
    let bestCount = 0;
    for (let index = 0; index < own.length; index++) {
      const ability = own[index];
      if ((ability.action & actions) === 0 || (spellsOnly && !ability.isSpell) || !this.allows(ability)) continue;
      if (!this.aim(ability) || !this.aimThriftily(ability, oneHit) || this.wouldStall(ability)) continue;
      const worth = appraise(abilities, ability);
      if (worth <= bestWorth + TIE) continue;
      best = ability;
      bestWorth = worth;
      bestCount = abilities.targetCount;
      for (let at = 0; at < bestCount; at++) bestTargets[at] = abilities.targets[at];
    }
    for (let at = 0; at < bestCount; at++) abilities.targets[at] = bestTargets[at];
    abilities.targetCount = bestCount;
    return best;
  }

  /** The best spell; failing one that would change anything, the first that can be cast at a foe. */
  anySpell(who: number): Ability | null {
    const best = this.best(who, Action.Standard, Number.NEGATIVE_INFINITY, 0, true);
    if (best !== null) return best;
    const { abilities } = this;
    const own = abilities.actions[who];
    for (let index = 0; index < own.length; index++) {
      const spell = own[index];
      if (spell.isSpell && spell.whom === Whom.Foes && this.allows(spell) && this.aim(spell, true)) return spell;
    }
    return null;
  }

  /** An ability that has orders is used by those orders alone. */
  private allows(ability: Ability): boolean {
    const orders = this.orders[ability.owner];
    for (let index = 0; index < orders.length; index++) if (orders[index].ability === ability) return false;
    return true;
  }

  private aim(ability: Ability, regardless = false): boolean {
    const { abilities } = this;
    if (!abilities.isReady(ability) || abilities.host.chanceOfForm(ability, 0) === 0) return false;
    pickTargets(abilities, ability, ability.mostTargets, true, Number.NEGATIVE_INFINITY, regardless);
    return abilities.targetCount > 0;
  }

  /** Turns a limited ability away from foes on whom it would be wasted. Returns whether it still has a target. */
  private aimThriftily(ability: Ability, oneHit: number): boolean {
    if (!ability.isLimited || ability.whom !== Whom.Foes) return true;
    const { abilities } = this;
    const { host, targets } = abilities;
    const chosen = targets[0];
    const hasFavourites = host.combatants[ability.owner].hasFavourites;
    let hp = 0;
    for (let at = 0; at < abilities.targetCount; at++) hp += host.hp[targets[at]];
    if (hp <= oneHit) {
      if (hasFavourites) return false;
      pickTargets(abilities, ability, ability.mostTargets, true, oneHit);
      return abilities.targetCount > 0;
    }
    const half = ability.mostTargets === 1 && !hasFavourites ? expectedDamage(host, ability, chosen) / 2 : 0;
    if (hp > half) return true;
    // Half or more would be overkill, so a tougher foe is better, if there is one.
    pickTargets(abilities, ability, 1, true, half);
    if (abilities.targetCount === 0) targets[0] = chosen;
    abilities.targetCount = 1;
    return true;
  }

  /** Whether keeping the foes hindered would take up every turn, with no ally to do the fighting. */
  private wouldStall({ id, owner }: Ability): boolean {
    if (this.hindersFor[id] === 0) return false;
    const { host, targetCount } = this.abilities;
    const { side } = host.combatants[owner];
    if (this.hindersFor[id] > Math.ceil(host.standing[1 - side] / targetCount)) return false;
    for (let ally = host.sideStart[side]; ally < host.sideStart[side + 1]; ally++) {
      if (host.isStanding(ally) && !this.hinders[ally]) return false;
    }
    return true;
  }
}

function hindrance({ isLimited, isSpell, action, whom, purpose }: Ability): number {
  const isFree = !isLimited && !isSpell && action === Action.Standard && whom === Whom.Foes;
  if (!isFree || purpose.some(({ does }) => does !== Does.LoseTurns && does !== Does.Modify)) return 0;
  return Math.max(...purpose.map(({ rounds, amount }) => rounds || amount.max));
}
