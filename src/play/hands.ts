import type { AbilityHost } from '../abilities/host.js';
import { Action } from '../engine/actions.js';
import { type Choice, Deed } from '../engine/choices.js';
import { NOBODY, Status, type Weapon } from '../engine/combatant.js';
import type { Narrowing } from './narrowing.js';
import type { Orders } from './orders.js';
import { pickByRule, TIE } from './targeting.js';

/** What someone holds between attacks. An attack draws and loads for itself, but may need a move to do it. */
export class Hands {
  constructor(
    private readonly fight: AbilityHost,
    private readonly narrowing: Narrowing,
  ) {}

  /** The attack that its orders would have it make, if it had a whole turn now. */
  nextAttack(orders: Orders): Choice | null {
    const attacks = this.fight.foresee(orders.who, orders.attacks);
    this.narrowing.toAttacks(attacks, orders);
    if (attacks.count > 1) this.narrowing.toHardest(attacks);
    let best: Choice | null = null;
    for (let at = 0; at < attacks.count; at++) {
      if (best === null || attacks.at(at).worth > best.worth) best = attacks.at(at);
    }
    return best;
  }

  /** The weapon of that attack or, with no foe that near, the one that reaches farthest. */
  weaponToHold(orders: Orders): Weapon | null {
    const { fight } = this;
    const { who } = orders;
    const { weapons, peerless } = fight.combatants[who];
    if (peerless !== null && fight.isUsable(peerless)) return peerless;
    const attack = this.nextAttack(orders);
    if (attack !== null) return attack.weapon;
    let foe = NOBODY;
    let best: Weapon | null = null;
    for (let index = 0; index < weapons.length; index++) {
      const weapon = weapons[index];
      const longerBy = best === null || fight.ground === null ? 0 : weapon.reach - best.reach;
      if (!fight.isUsable(weapon) || longerBy < 0) continue;
      if (best !== null && longerBy === 0) {
        if (foe === NOBODY) foe = this.likelyFoe(orders);
        if (foe === NOBODY || this.damageOf(who, weapon, foe) <= this.damageOf(who, best, foe) + TIE) continue;
      }
      best = weapon;
    }
    return best;
  }

  /** Picks up a dropped weapon, or draws the next best once one is lost, if that leaves its standard action. */
  rearm(orders: Orders): void {
    const { fight } = this;
    const { who } = orders;
    if (!orders.draws || (fight.actions & ~Action.Standard) === 0 || fight.heldWeapon(who) !== null) return;
    const choices = fight.offer(Deed.PickUp | Deed.Draw);
    if (choices.count === 0 || this.handle(Deed.PickUp, null)) return;
    const { weapons } = fight.combatants[who];
    let hasLostOne = false;
    for (let index = 0; index < weapons.length; index++) hasLostOne ||= !fight.isUsable(weapons[index]);
    if (hasLostOne) this.draw(this.weaponToHold(orders));
  }

  draw(weapon: Weapon | null): void {
    if (weapon !== null && weapon !== this.fight.heldWeapon(this.fight.active))
      this.handle(Deed.Draw | Deed.PickUp, weapon);
  }

  reload(weapon: Weapon | null): void {
    if (weapon !== null) this.handle(Deed.Reload, weapon);
  }

  private handle(deeds: Deed, weapon: Weapon | null): boolean {
    const choice = this.fight.offer(deeds).find(deeds, weapon);
    if (choice !== null) this.fight.apply(choice);
    return choice !== null;
  }

  private damageOf(who: number, weapon: Weapon, foe: number): number {
    return this.fight.attacksWith(who, weapon) * this.fight.forecast(who, weapon, foe, 0).mean;
  }

  private likelyFoe(orders: Orders): number {
    const { fight } = this;
    const side = 1 - orders.side;
    const wanted = fight.standing[side] > 0 ? Status.Standing : Status.Awaited;
    let count = 0;
    for (let foe = fight.sideStart[side]; foe < fight.sideStart[side + 1]; foe++) {
      if (fight.status[foe] === wanted) fight.candidates[count++] = foe;
    }
    return pickByRule(fight, orders, fight.candidates, count);
  }
}
