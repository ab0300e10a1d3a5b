import type { StateView } from '../engine/fight-view.js';
import { NOBODY, Status, type Weapon } from '../engine/state/combatant.js';
import { ActionCost } from '../engine/turn/action-cost.js';
import { ActionKind, type Choice } from '../engine/turn/choices.js';
import { EPSILON } from './choice-queries.js';
import type { ActionFilter } from './orders/action-filter.js';
import type { Orders } from './orders/orders.js';
import { pickAmong } from './orders/targeting.js';
import { type PlayableFight, tryAction } from './turn-actions.js';

/** Draws, picks up and reloads weapons between attacks. An attack can do that itself, but may need a move for it. */
export class WeaponHandler {
  private readonly state: StateView;

  constructor(
    private readonly fight: PlayableFight,
    private readonly filter: ActionFilter,
  ) {
    this.state = fight.state;
  }

  /** Returns the attack that the orders would lead to if the combatant had a full turn now, or null. */
  nextAttack(orders: Orders): Choice | null {
    const attacks = this.fight.decisions.preview(orders.who, orders.attackKinds);
    this.filter.keepAttacks(attacks, orders);
    if (attacks.count > 1) this.filter.keepStrongestWeapons(attacks);
    let best: Choice | null = null;
    for (let index = 0; index < attacks.count; index++) {
      if (best === null || attacks.at(index).score > best.score) best = attacks.at(index);
    }
    return best;
  }

  /** Returns the weapon for the next attack or, if no foe is near enough, the one with the longest reach. */
  weaponToHold(orders: Orders): Weapon | null {
    const { fight, state } = this;
    const { who } = orders;
    const { weapons, dominantWeapon } = state.combatants[who];
    if (dominantWeapon !== null && state.isUsable(dominantWeapon)) return dominantWeapon;
    const attack = this.nextAttack(orders);
    if (attack !== null) return attack.weapon;
    let foe = NOBODY;
    let best: Weapon | null = null;
    for (let index = 0; index < weapons.length; index++) {
      const weapon = weapons[index];
      const extraReach = best === null || state.battlefield === null ? 0 : weapon.reach - best.reach;
      if (!state.isUsable(weapon) || extraReach < 0) continue;
      if (best !== null && extraReach === 0) {
        if (foe === NOBODY) foe = this.likelyFoe(orders);
        if (foe === NOBODY) continue;
        const bestDamage = fight.attacks.meanDamagePerTurn(who, best, foe);
        if (fight.attacks.meanDamagePerTurn(who, weapon, foe) <= bestDamage + EPSILON) continue;
      }
      best = weapon;
    }
    return best;
  }

  /** Picks up a dropped weapon, or draws the best remaining one, if that does not use up the standard action. */
  rearm(orders: Orders): void {
    const { fight, state } = this;
    const { who } = orders;
    if (!orders.drawsWeapons || (state.actions & ~ActionCost.Standard) === 0 || state.heldWeapon(who) !== null) return;
    const choices = fight.decisions.offer(ActionKind.PickUp | ActionKind.Draw);
    if (choices.count === 0 || tryAction(this.fight, ActionKind.PickUp)) return;
    const { weapons } = state.combatants[who];
    // A combatant that has lost no weapon has just not drawn yet, which is left to its attack or its approach.
    let hasLostOne = false;
    for (let index = 0; index < weapons.length; index++) hasLostOne ||= !state.isUsable(weapons[index]);
    if (hasLostOne) this.draw(this.weaponToHold(orders));
  }

  draw(weapon: Weapon | null): void {
    if (weapon !== null && weapon !== this.state.heldWeapon(this.state.active))
      tryAction(this.fight, ActionKind.Draw | ActionKind.PickUp, weapon);
  }

  reload(weapon: Weapon | null): void {
    if (weapon !== null) tryAction(this.fight, ActionKind.Reload, weapon);
  }

  private likelyFoe(orders: Orders): number {
    const { fight, state } = this;
    const side = 1 - orders.side;
    const wantedStatus = state.standing[side] > 0 ? Status.Standing : Status.Arriving;
    return pickAmong(fight, orders, wantedStatus);
  }
}
