import type { AbilityHost } from '../abilities/runtime/host.js';
import { NOBODY, Status, type Weapon } from '../engine/state/combatant.js';
import { ActionCost } from '../engine/turn/action-cost.js';
import { ActionKind, type Choice } from '../engine/turn/choices.js';
import type { ActionFilter } from './orders/action-filter.js';
import type { Orders } from './orders/orders.js';
import { EPSILON, pickByRule } from './orders/targeting.js';

/** Draws, picks up and reloads weapons between attacks. An attack can do that itself, but may need a move for it. */
export class WeaponHandler {
  constructor(
    private readonly fight: AbilityHost,
    private readonly filter: ActionFilter,
  ) {}

  /** Returns the attack that the orders would lead to if the combatant had a full turn now, or null. */
  nextAttack(orders: Orders): Choice | null {
    const attacks = this.fight.previewChoices(orders.who, orders.attackKinds);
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
    const { fight } = this;
    const { who } = orders;
    const { weapons, dominantWeapon } = fight.combatants[who];
    if (dominantWeapon !== null && fight.isUsable(dominantWeapon)) return dominantWeapon;
    const attack = this.nextAttack(orders);
    if (attack !== null) return attack.weapon;
    let foe = NOBODY;
    let best: Weapon | null = null;
    for (let index = 0; index < weapons.length; index++) {
      const weapon = weapons[index];
      const extraReach = best === null || fight.battlefield === null ? 0 : weapon.reach - best.reach;
      if (!fight.isUsable(weapon) || extraReach < 0) continue;
      if (best !== null && extraReach === 0) {
        if (foe === NOBODY) foe = this.likelyFoe(orders);
        if (foe === NOBODY || this.damagePerTurn(who, weapon, foe) <= this.damagePerTurn(who, best, foe) + EPSILON)
          continue;
      }
      best = weapon;
    }
    return best;
  }

  /** Picks up a dropped weapon, or draws the best remaining one, if that does not use up the standard action. */
  rearm(orders: Orders): void {
    const { fight } = this;
    const { who } = orders;
    if (!orders.drawsWeapons || (fight.actions & ~ActionCost.Standard) === 0 || fight.heldWeapon(who) !== null) return;
    const choices = fight.offer(ActionKind.PickUp | ActionKind.Draw);
    if (choices.count === 0 || this.tryAction(ActionKind.PickUp, null)) return;
    const { weapons } = fight.combatants[who];
    let hasLostOne = false;
    for (let index = 0; index < weapons.length; index++) hasLostOne ||= !fight.isUsable(weapons[index]);
    if (hasLostOne) this.draw(this.weaponToHold(orders));
  }

  draw(weapon: Weapon | null): void {
    if (weapon !== null && weapon !== this.fight.heldWeapon(this.fight.active))
      this.tryAction(ActionKind.Draw | ActionKind.PickUp, weapon);
  }

  reload(weapon: Weapon | null): void {
    if (weapon !== null) this.tryAction(ActionKind.Reload, weapon);
  }

  private tryAction(kinds: ActionKind, weapon: Weapon | null): boolean {
    const choice = this.fight.offer(kinds).find(kinds, weapon);
    if (choice !== null) this.fight.apply(choice);
    return choice !== null;
  }

  private damagePerTurn(who: number, weapon: Weapon, foe: number): number {
    return this.fight.attackCount(who, weapon) * this.fight.forecast(who, weapon, foe, 0).mean;
  }

  private likelyFoe(orders: Orders): number {
    const { fight } = this;
    const side = 1 - orders.side;
    const wantedStatus = fight.standing[side] > 0 ? Status.Standing : Status.Arriving;
    let count = 0;
    for (let foe = fight.sideStart[side]; foe < fight.sideStart[side + 1]; foe++) {
      if (fight.status[foe] === wantedStatus) fight.candidates[count++] = foe;
    }
    return pickByRule(fight, orders, fight.candidates, count);
  }
}
