import type { Forecast } from '../../../engine/rules/forecast.js';
import type { Check, CheckOutcome } from '../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import { type ActionBudget, ActionCost } from '../../../engine/turn/action-cost.js';
import { ActionKind, type Choice, type ChoiceList } from '../../../engine/turn/choices.js';
import { attack, forecastAttack, wouldHit } from './attack.js';
import { chanceToPass, makeCheck } from './checks.js';
import { canAttackImmediately, canFlee, listAttacks, listMoves, listWeaponActions } from './choices.js';
import type { ArseWeapon } from './combatant.js';
import { AttackKind } from './events.js';
import { applySceneHazards } from './hazards/scene.js';
import { rollInitiative, tryDelay } from './initiative.js';
import { flee, move, recordMeleeAttacker } from './movement.js';
import { ArseState } from './state.js';
import { chooseStartingWeapon, isInHand, isLoaded, readyWeapon, reload, takeInHand } from './weapons.js';

const FULL_TURN = ActionCost.Standard | ActionCost.Move | ActionCost.Minor;

/** Implements the engine's fight hooks for ARSE, mostly by delegating to the other files in this folder. */
export class ArseFight extends ArseState {
  protected rollInitiative(): void {
    rollInitiative(this);
    for (let who = 0; who < this.size; who++) chooseStartingWeapon(this, who);
  }

  protected override fullTurnBudget(): ActionBudget {
    return FULL_TURN;
  }

  protected override act(who: number): void {
    this.playTurn(who, this.lostStandardAction[who] === 0 ? FULL_TURN : this.consumeLostAction(who));
    if (this.freeAttackers.length > 0) this.freeAttackers.length = 0;
  }

  /** Clears the lost standard action of `who`, and returns the actions that it has this turn. */
  private consumeLostAction(who: number): ActionBudget {
    this.lostStandardAction[who] = 0;
    this.events?.lostAction(who);
    return FULL_TURN - ActionCost.Standard;
  }

  override takeTurn(who: number): void {
    this.runPenalty[who] = 0;
    super.takeTurn(who);
  }

  protected override loseTurn(who: number): void {
    super.loseTurn(who);
    this.lostStandardAction[who] = 0;
  }

  protected override beginRound(): void {
    if (this.anyoneMayDelay) this.hasDelayed.fill(0);
    if (this.frontage > 0) {
      this.meleeAttackers.fill(0);
      this.lastMeleeAttacker.fill(0);
    }
    super.beginRound();
    if (this.hasHazards) applySceneHazards(this);
  }

  protected override delays(orderPosition: number): boolean {
    return this.anyoneMayDelay && tryDelay(this, orderPosition);
  }

  override enter(who: number, summoner: number): void {
    const { line } = this;
    line.position[who] = summoner === NOBODY ? line.arrivalPoint(who) : line.position[summoner];
    super.enter(who, summoner);
  }

  check(who: number, check: Check, opponent: number, bonus = 0, needsMargin = false): CheckOutcome {
    return makeCheck(this, who, check, opponent, bonus, needsMargin);
  }

  chanceToPass(who: number, check: Check, opponent: number, bonus = 0): number {
    return chanceToPass(this, who, check, opponent, bonus);
  }

  protected forecastAttack(who: number, weapon: ArseWeapon, target: number, defenceLost: number): Forecast {
    return forecastAttack(this, who, weapon, target, defenceLost);
  }

  override isDefensiveStat(stat: number): boolean {
    return this.modifiables[stat] === this.def || super.isDefensiveStat(stat);
  }

  override onlyAffectsHitRoll(stat: number): boolean {
    return this.modifiables[stat] === this.def || this.modifiables[stat] === this.toHit;
  }

  override wouldHit(who: number, weapon: ArseWeapon, target: number, roll: number): boolean {
    return wouldHit(this, who, weapon, target, roll);
  }

  override readyWeapon(who: number, target: number, index = -1): ArseWeapon | null {
    return readyWeapon(this, who, target, false, index);
  }

  protected override onlyUsefulWeapon(who: number, target: number): ArseWeapon | null {
    const { simpleWeapon, backupWeapon, dominantWeapon } = this.combatants[who];
    if (this.battlefield !== null)
      return dominantWeapon !== null && canAttackImmediately(this, who, dominantWeapon, target) ? dominantWeapon : null;
    if (simpleWeapon === null) return null;
    return isInHand(this, who, simpleWeapon)
      ? simpleWeapon
      : this.broken[simpleWeapon.slot] === 1
        ? backupWeapon
        : null;
  }

  protected override listChoices(choices: ChoiceList, actions: ActionBudget, kinds: ActionKind): void {
    super.listChoices(choices, actions, kinds);
    if (kinds & ActionKind.Move && this.battlefield !== null) listMoves(this, choices, actions);
    if (kinds & (ActionKind.Draw | ActionKind.PickUp | ActionKind.Reload))
      listWeaponActions(this, choices, actions, kinds);
  }

  protected override listAttacks(
    choices: ChoiceList,
    actions: ActionBudget,
    kinds: ActionKind,
    only: ArseWeapon | null,
  ): void {
    listAttacks(this, choices, actions, kinds, only);
  }

  protected override mayFlee(who: number): boolean {
    return canFlee(this, who);
  }

  protected override execute(choice: Choice, metres: number): void {
    const { kind, who } = choice;
    const weapon = choice.weapon === null ? null : this.combatants[who].allWeapons[choice.weapon.index];
    if (weapon !== null) takeInHand(this, who, weapon);
    if (weapon !== null && kind !== ActionKind.Draw && kind !== ActionKind.PickUp) reload(this, who, weapon);
    if (kind === ActionKind.Flee) flee(this, who);
    else if (metres !== 0 && !move(this, who, metres)) return;
    else if (
      kind &
      (ActionKind.Attack |
        ActionKind.Finish |
        ActionKind.UseAbility |
        ActionKind.Escape |
        ActionKind.Pass |
        ActionKind.Surrender)
    )
      super.execute(choice, metres);
  }

  /** A routine or ability may attack with a weapon that is not in hand. It is swapped in for that attack at no cost. */
  protected resolveAttack(who: number, weapon: ArseWeapon, target: number, isFree: boolean): boolean {
    if (this.frontage > 0 && !weapon.ranged && !isFree) recordMeleeAttacker(this, who, target);
    const held = this.inHand[who];
    const needsSwap = !weapon.natural && held !== weapon.index;
    if (needsSwap) this.inHand[who] = weapon.index;
    const hit = attack(this, who, target, weapon, isFree ? AttackKind.Free : AttackKind.Action);
    if (needsSwap) this.inHand[who] = held;
    return hit;
  }

  /** Reloads if needed. Further attacks stop if the attacker falls, loses its turn or can no longer use the weapon. */
  protected override readyForNextAttack(who: number, weapon: ArseWeapon, inRoutine: boolean): boolean {
    const isAvailable = inRoutine ? this.dropped[who] !== weapon.index : isInHand(this, who, weapon);
    if (!this.isStanding(who) || this.lostStandardAction[who] === 1 || !isAvailable) return false;
    reload(this, who, weapon);
    return this.isUsable(weapon) && isLoaded(this, weapon);
  }
}
