import { Action, type Actions } from '../../engine/actions.js';
import { type Choice, type Choices, Deed } from '../../engine/choices.js';
import { NOBODY } from '../../engine/combatant.js';
import type { Forecast } from '../../engine/forecast.js';
import type { Check, CheckResult } from '../../engine/matchup.js';
import { attack, forecastAttack, wouldHit } from './attack.js';
import { chanceToPass, makeCheck } from './checks.js';
import { canFlee, listAttacks, listHandling, listMoves, mayAttackAtOnce } from './choices.js';
import type { Weapon } from './combatant.js';
import { Occasion } from './events.js';
import { delay, rollInitiative } from './initiative.js';
import { flee, joinCrowd, move } from './movement.js';
import { endureScene } from './scene.js';
import { ArseState } from './state.js';
import { arm, isAtHand, isLoaded, readyWeapon, reload, takeInHand } from './weapons.js';

const WHOLE_TURN = Action.Standard | Action.Move | Action.Minor;

/** Joins the rules of ARSE into a fight. */
export class ArseFight extends ArseState {
  protected setOut(): void {
    rollInitiative(this);
    for (let who = 0; who < this.size; who++) arm(this, who);
  }

  protected override wholeTurn(): Actions {
    return WHOLE_TURN;
  }

  protected override act(who: number): void {
    this.playTurn(who, this.lostStandard[who] === 0 ? WHOLE_TURN : this.turnLessAction(who));
    if (this.freeAttackers.length > 0) this.freeAttackers.length = 0;
  }

  private turnLessAction(who: number): Actions {
    this.lostStandard[who] = 0;
    this.events?.lostAction(who);
    return WHOLE_TURN - Action.Standard;
  }

  override takeTurn(who: number): void {
    this.exposed[who] = 0;
    super.takeTurn(who);
  }

  protected override loseTurn(who: number): void {
    super.loseTurn(who);
    this.lostStandard[who] = 0;
  }

  protected override beginRound(): void {
    if (this.anyDelays) this.hasDelayed.fill(0);
    if (this.frontage > 0) {
      this.crowd.fill(0);
      this.lastInCrowd.fill(0);
    }
    super.beginRound();
    if (this.hasHazards) endureScene(this);
  }

  protected override delays(place: number): boolean {
    return this.anyDelays && delay(this, place);
  }

  override enter(who: number, summoner: number): void {
    const { line } = this;
    line.position[who] = summoner === NOBODY ? line.arrivalPoint(who) : line.position[summoner];
    super.enter(who, summoner);
  }

  check(who: number, check: Check, opponent: number, bonus = 0, graded = false): CheckResult {
    return makeCheck(this, who, check, opponent, bonus, graded);
  }

  chanceToPass(who: number, check: Check, opponent: number, bonus = 0): number {
    return chanceToPass(this, who, check, opponent, bonus);
  }

  protected forecastStrike(who: number, weapon: Weapon, target: number, guardLost: number): Forecast {
    return forecastAttack(this, who, weapon, target, guardLost);
  }

  override shields(stat: number): boolean {
    return this.modifiables[stat] === this.def || super.shields(stat);
  }

  override decidesHits(stat: number): boolean {
    return this.modifiables[stat] === this.def || this.modifiables[stat] === this.toHit;
  }

  override wouldHit(who: number, weapon: Weapon, target: number, roll: number): boolean {
    return wouldHit(this, who, weapon, target, roll);
  }

  override readyWeapon(who: number, target: number, index = -1): Weapon | null {
    return readyWeapon(this, who, target, false, index);
  }

  protected override soleWeapon(who: number, target: number): Weapon | null {
    const { plainWeapon, lastResort, peerless } = this.combatants[who];
    if (this.ground !== null)
      return peerless !== null && mayAttackAtOnce(this, who, peerless, target) ? peerless : null;
    if (plainWeapon === null) return null;
    return isAtHand(this, who, plainWeapon) ? plainWeapon : this.broken[plainWeapon.cell] === 1 ? lastResort : null;
  }

  protected override list(choices: Choices, actions: Actions, deeds: Deed): void {
    super.list(choices, actions, deeds);
    if (deeds & Deed.Move && this.ground !== null) listMoves(this, choices, actions);
    if (deeds & (Deed.Draw | Deed.PickUp | Deed.Reload)) listHandling(this, choices, actions, deeds);
  }

  protected override listAttacks(choices: Choices, actions: Actions, deeds: Deed, only: Weapon | null): void {
    listAttacks(this, choices, actions, deeds, only);
  }

  protected override mayFlee(who: number): boolean {
    return canFlee(this, who);
  }

  protected override carryOut(choice: Choice, metres: number): void {
    const { deed, who } = choice;
    const weapon = choice.weapon === null ? null : this.combatants[who].arsenal[choice.weapon.index];
    if (weapon !== null) takeInHand(this, who, weapon);
    if (weapon !== null && deed !== Deed.Draw && deed !== Deed.PickUp) reload(this, who, weapon);
    if (deed === Deed.Flee) flee(this, who);
    else if (metres !== 0 && !move(this, who, metres)) return;
    else if (deed & (Deed.Attack | Deed.Finish | Deed.Use | Deed.Escape | Deed.Stop | Deed.Surrender))
      super.carryOut(choice, metres);
  }

  /** A routine or an ability brings each weapon to hand for its own attack, at no cost. */
  protected strike(who: number, weapon: Weapon, target: number, isFree: boolean): boolean {
    if (this.frontage > 0 && !weapon.ranged && !isFree) joinCrowd(this, who, target);
    const held = this.inHand[who];
    const swaps = !weapon.natural && held !== weapon.index;
    if (swaps) this.inHand[who] = weapon.index;
    const hit = attack(this, who, target, weapon, isFree ? Occasion.Free : Occasion.Action);
    if (swaps) this.inHand[who] = held;
    return hit;
  }

  /** Further attacks go on while the weapon and the turn last. */
  protected override readyAgain(who: number, weapon: Weapon, inRoutine: boolean): boolean {
    const isThere = inRoutine ? this.dropped[who] !== weapon.index : isAtHand(this, who, weapon);
    if (!this.isStanding(who) || this.lostStandard[who] === 1 || !isThere) return false;
    reload(this, who, weapon);
    return this.isUsable(weapon) && isLoaded(this, weapon);
  }
}
