import type { Ability } from '../../abilities/ability.js';
import { Planner } from '../../abilities/planner.js';
import { Action } from '../../abilities/spec.js';
import { NOBODY, Status } from '../../engine/combatant.js';
import { leave } from '../../engine/harm.js';
import { morale } from '../../engine/judgement.js';
import { chooseTarget } from '../../engine/targeting.js';
import { afterPaying, CANNOT, spend } from './actions.js';
import { attack } from './attack.js';
import type { Weapon } from './combatant.js';
import { Occasion } from './events.js';
import type { ArseFight, ArsePlayer } from './fight.js';
import { canFlee, closeIn, flee, keepDistance, stepWithin } from './manoeuvres.js';
import { gap, joinCrowd } from './movement.js';
import { bestWeapon, gatherInReach, pickTarget, turnDamage, weaponToHold } from './weapon-choice.js';
import { attacksWith, EMPTY, isAtHand, isLoaded, isUsable, reload, takeInHand } from './weapons.js';

/** The default AI. */
export class ArseTactics implements ArsePlayer {
  private readonly planner: Planner;

  constructor(private readonly fight: ArseFight) {
    this.planner = new Planner(fight.abilities);
  }

  arm(who: number): void {
    const weapon = weaponToHold(this.fight, who);
    if (weapon !== null && !weapon.natural) this.fight.inHand[who] = weapon.index;
  }

  wantsToDelay(who: number): boolean {
    const { fight } = this;
    if (!fight.combatants[who].delays || !fight.isStanding(who) || fight.lostTurns[who] > 0) return false;
    if (morale(fight, who) !== Status.Standing) return false;
    return gatherInReach(fight, who, Action.Minor, null, Status.Standing) === 0;
  }

  takeTurn(who: number): void {
    const { fight } = this;
    const { obviousWeapon } = fight.combatants[who];
    const isObvious =
      obviousWeapon !== null &&
      fight.toeToToe &&
      fight.actions >= Action.Standard &&
      isAtHand(fight, who, obviousWeapon);
    const target = isObvious ? chooseTarget(fight, who) : NOBODY;
    if (obviousWeapon === null || target === NOBODY) this.deliberate(who);
    else {
      this.strike(who, target, obviousWeapon);
      if (fight.inHand[who] === EMPTY && fight.isStanding(who)) this.rearm(who);
    }
  }

  private deliberate(who: number): void {
    const { fight } = this;
    const me = fight.combatants[who];
    if (me.mayGiveUp && this.givesUp(who)) return;
    if (fight.inHand[who] === EMPTY) this.rearm(who);
    if (me.hasPlans) this.actWithPlans(who);
    else this.actWithWeapons(who, pickTarget(fight, who, this.spare(), null));
    if (!fight.isStanding(who)) return;
    if (fight.inHand[who] === EMPTY) this.rearm(who);
    if (me.keepsDistance > 0 || me.shoots) this.useWhatIsLeft(who);
  }

  /** The actions left beside the standard one. */
  private spare(): number {
    return this.fight.actions & ~Action.Standard;
  }

  private givesUp(who: number): boolean {
    const { fight } = this;
    const wish = morale(fight, who);
    if (wish === Status.Surrendered) leave(fight, who, wish);
    else if (wish === Status.Fled && canFlee(fight, who)) flee(fight, who);
    else return false;
    return true;
  }

  /** Picks up a dropped weapon, or draws the next best once one has broken. */
  private rearm(who: number): void {
    const { fight } = this;
    const { arsenal, weapons } = fight.combatants[who];
    if (this.spare() === 0) return;
    if (fight.dropped[who] !== EMPTY) {
      takeInHand(fight, who, arsenal[fight.dropped[who]]);
      return;
    }
    let hasLostOne = false;
    let hasSpare = false;
    for (let index = 0; index < weapons.length; index++) {
      if (!isUsable(fight, weapons[index])) hasLostOne = true;
      else if (!weapons[index].natural) hasSpare = true;
    }
    const next = hasLostOne && hasSpare ? weaponToHold(fight, who) : null;
    if (next !== null) takeInHand(fight, who, next);
  }

  private actWithWeapons(who: number, target: number): void {
    const { fight } = this;
    const weapon = target === NOBODY ? null : bestWeapon(fight, who, target, this.spare());
    if (weapon === null) this.advance(who);
    else this.attackWith(who, target, weapon);
  }

  /** Closes in, and gets out the weapon that it will want next turn. */
  private advance(who: number): void {
    const { fight } = this;
    closeIn(fight, who);
    const weapon = fight.actions > 0 && fight.isStanding(who) ? weaponToHold(fight, who) : null;
    if (weapon !== null) takeInHand(fight, who, weapon);
  }

  private actWithPlans(who: number): void {
    const { fight } = this;
    this.obeyOrders(who);
    this.useBestOf(who, Action.Minor);
    if (fight.isStanding(who) && fight.actions >= Action.Standard) this.takeBestAction(who);
    this.useBestOf(who, Action.Move);
  }

  private takeBestAction(who: number): void {
    const { fight, planner } = this;
    const target = pickTarget(fight, who, this.spare(), null);
    const weapon = target === NOBODY ? null : bestWeapon(fight, who, target, this.spare());
    const expected = weapon === null ? 0 : turnDamage(fight, who, weapon, target);
    const ability = planner.best(who, Action.Standard, expected, weapon === null ? 0 : weapon.damage.mean);
    if (ability !== null) this.use(who, ability);
    else if (weapon !== null) this.attackWith(who, target, weapon);
    else this.advance(who);
  }

  private useBestOf(who: number, cost: Action): void {
    const { fight } = this;
    if ((fight.actions & cost) === 0 || !fight.isStanding(who)) return;
    const ability = this.planner.best(who, cost, 0, 0);
    if (ability !== null) this.use(who, ability);
  }

  /** Goes down the designer's list, doing each thing that it can still afford. */
  private obeyOrders(who: number): void {
    const { fight, planner } = this;
    const orders = planner.orders[who];
    for (let index = 0; index < orders.length && fight.isStanding(who); index++) {
      const order = orders[index];
      const cost = order.ability?.action ?? Action.Standard;
      if (afterPaying(fight.actions, cost) === CANNOT || !planner.canObey(who, order)) continue;
      if (order.ability !== null) {
        this.use(who, order.ability);
        continue;
      }
      const named = weaponNamed(fight.combatants[who].weapons, order.use);
      const target = pickTarget(fight, who, this.spare(), named);
      const weapon = target === NOBODY ? null : (named ?? bestWeapon(fight, who, target, this.spare()));
      if (weapon !== null) this.attackWith(who, target, weapon);
    }
  }

  /** Walks into range if need be, and uses the ability on those that it then reaches. */
  private use(who: number, ability: Ability): void {
    const { fight } = this;
    const { abilities } = fight;
    const { targets } = abilities;
    if (ability.range > 0) {
      let farthest = targets[0];
      for (let at = 1; at < abilities.targetCount; at++) {
        if (gap(fight, who, targets[at]) > gap(fight, who, farthest)) farthest = targets[at];
      }
      stepWithin(fight, who, farthest, ability.range);
      let kept = 0;
      for (let at = 0; at < abilities.targetCount; at++) {
        if (gap(fight, who, targets[at]) <= ability.range) targets[kept++] = targets[at];
      }
      abilities.targetCount = kept;
    }
    if (abilities.targetCount === 0 || !spend(fight, ability.action)) return;
    abilities.use(ability, 0);
    abilities.settle();
  }

  private attackWith(who: number, target: number, weapon: Weapon): void {
    const { fight } = this;
    if (weapon.shoots || !fight.toeToToe || !isAtHand(fight, who, weapon)) {
      if (!this.getReady(who, target, weapon)) return;
    }
    if (fight.actions >= Action.Standard) this.strike(who, target, weapon);
  }

  private strike(who: number, target: number, weapon: Weapon): void {
    const { fight } = this;
    fight.actions -= Action.Standard;
    attack(fight, who, target, weapon, Occasion.Action);
    if (attacksWith(fight, who, weapon) > 1) this.attackAgain(who, weapon);
    fight.hooks?.settle();
  }

  /** Draws, loads and steps up. With no attack to follow, or held back by its load, it closes in as best it can. */
  private getReady(who: number, target: number, weapon: Weapon): boolean {
    const { fight } = this;
    takeInHand(fight, who, weapon);
    if (weapon.shoots) reload(fight, who, weapon);
    const mayAttack = fight.actions >= Action.Standard;
    if (mayAttack) stepWithin(fight, who, target, weapon.reach);
    if (gap(fight, who, target) > weapon.reach) {
      this.advance(who);
      return false;
    }
    if (!weapon.ranged && mayAttack) joinCrowd(fight, who, target);
    return true;
  }

  /** The further attacks of one action, each at a target chosen anew, while the weapon and the turn last. */
  private attackAgain(who: number, weapon: Weapon): void {
    const { fight } = this;
    for (let made = 1; made < attacksWith(fight, who, weapon); made++) {
      if (!fight.isStanding(who) || fight.lostStandard[who] === 1 || !isAtHand(fight, who, weapon)) return;
      reload(fight, who, weapon);
      if (!isUsable(fight, weapon) || !isLoaded(fight, weapon)) return;
      const target = pickTarget(fight, who, 0, fight.toeToToe ? null : weapon);
      if (target === NOBODY) return;
      if (!weapon.ranged) joinCrowd(fight, who, target);
      attack(fight, who, target, weapon, Occasion.Action);
    }
  }

  private useWhatIsLeft(who: number): void {
    const { fight } = this;
    const { arsenal, keepsDistance } = fight.combatants[who];
    if (keepsDistance > 0) keepDistance(fight, who);
    if (fight.inHand[who] !== EMPTY && fight.isStanding(who)) reload(fight, who, arsenal[fight.inHand[who]]);
  }
}

function weaponNamed(weapons: readonly Weapon[], name: string): Weapon | null {
  for (let index = 0; index < weapons.length; index++) if (weapons[index].name === name) return weapons[index];
  return null;
}
