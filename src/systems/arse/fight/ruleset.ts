import type { Forecast } from '../../../engine/rules/forecast.js';
import { Ruleset } from '../../../engine/ruleset.js';
import type { Check, CheckOutcome } from '../../../engine/setup/fight-setup.js';
import { NOBODY } from '../../../engine/state/combatant.js';
import { type ActionBudget, ActionCost } from '../../../engine/turn/action-cost.js';
import type { AttackKind } from '../../../engine/turn/attack-kind.js';
import { ActionKind, type Choice, type ChoiceList } from '../../../engine/turn/choices.js';
import { sceneOf } from '../sheet.js';
import type { ArseWeapon } from './arse-weapon.js';
import { attack, attackObject, forecastAttack, forecastOnObject, wouldHit } from './attack.js';
import { chanceToPass, makeCheck } from './checks.js';
import { canFlee, dominantWeaponInReach, listAttacks, listMoves, listWeaponActions } from './choices.js';
import { frontageAllows, hasRoomInMelee, recordMeleeAttacker, reportCrowding } from './frontage.js';
import { applySceneHazards } from './hazards/scene.js';
import { rollInitiative, tryDelay } from './initiative.js';
import { flee, move, walkTo } from './movement.js';
import type { ArseFight } from './state.js';
import { chooseStartingWeapon, corrode, isLoaded, readyWeapon, reload, takeInHand } from './weapons.js';

const WEAPON_HANDLING = ActionKind.Draw | ActionKind.PickUp | ActionKind.Reload;

/** The rules of ARSE. Most are in the other files of this folder, and this class connects them to the engine. */
export class ArseRuleset extends Ruleset<ArseFight> {
  override readonly fullTurn = ActionCost.Standard | ActionCost.Move | ActionCost.Minor;
  override readonly allowsDelay = this.state.allowsDelay;
  override readonly hasHazards = Boolean(sceneOf(this.state.setup)?.fire || sceneOf(this.state.setup)?.noAir);

  rollInitiative(): void {
    rollInitiative(this.fight);
    for (let who = 0; who < this.state.size; who++) chooseStartingWeapon(this.fight, who);
  }

  override clearRound(): void {
    const { state } = this;
    if (this.allowsDelay) state.hasDelayed.fill(0);
    if (state.frontage === 0) return;
    state.meleeAttackers.fill(0);
    state.lastMeleeAttacker.fill(0);
  }

  override beginRound(): void {
    if (this.hasHazards) applySceneHazards(this.fight);
  }

  override tryDelay(position: number): boolean {
    return this.allowsDelay && tryDelay(this.fight, position);
  }

  override beginTurn(who: number): void {
    const { state } = this;
    state.runPenalty[who] = 0;
    state.wasCrowdedOut = false;
    if (state.freeAttackers.length > 0) state.freeAttackers.length = 0;
  }

  /** A lost turn also pays for the standard action that a fumble cost. */
  override turnLost(who: number): void {
    this.state.lostStandardAction[who] = 0;
  }

  override grantActions(who: number): ActionBudget {
    return this.state.lostStandardAction[who] === 0 ? this.fullTurn : this.grantActionsAfterFumble(who);
  }

  private grantActionsAfterFumble(who: number): ActionBudget {
    this.state.lostStandardAction[who] = 0;
    this.fight.events?.lostAction(who);
    return this.fullTurn - ActionCost.Standard;
  }

  override placeArrival(who: number, summoner: number): void {
    const { line } = this.state;
    line.position[who] = summoner === NOBODY ? line.arrivalPoint(who) : line.position[summoner];
  }

  check(who: number, check: Check, opponent: number, bonus = 0, needsMargin = false): CheckOutcome {
    return makeCheck(this.fight, who, check, opponent, bonus, needsMargin);
  }

  chanceToPass(who: number, check: Check, opponent: number, bonus = 0): number {
    return chanceToPass(this.state, who, check, opponent, bonus);
  }

  attackCount(who: number, weapon: ArseWeapon): number {
    return Math.max(1, weapon.attacks + this.state.extraAttacks[who]);
  }

  resolveAttack(who: number, weapon: ArseWeapon, target: number, kind: AttackKind): boolean {
    return attack(this.fight, who, target, weapon, kind);
  }

  forecastAttack(who: number, weapon: ArseWeapon, target: number, defenceLost: number): Forecast {
    return forecastAttack(this.fight, who, weapon, target, defenceLost);
  }

  override attackObject(who: number, weapon: ArseWeapon, defence: number): number {
    return attackObject(this.fight, who, weapon, defence);
  }

  override forecastOnObject(who: number, weapon: ArseWeapon, defence: number): [number, number][] {
    return forecastOnObject(this.state, who, weapon, defence);
  }

  override wouldHit(who: number, weapon: ArseWeapon, target: number, roll: number): boolean {
    return wouldHit(this.fight, who, weapon, target, roll);
  }

  /** Reloads if needed. Further attacks stop if the attacker falls, loses its turn or can no longer use the weapon. */
  override readyForNextAttack(who: number, weapon: ArseWeapon, inRoutine: boolean): boolean {
    const { state } = this;
    const isAvailable = inRoutine ? !state.hasDropped(who, weapon) : state.isInHand(who, weapon);
    if (!state.isStanding(who) || state.lostStandardAction[who] === 1 || !isAvailable) return false;
    reload(this.fight, who, weapon);
    return state.isUsable(weapon) && isLoaded(state, weapon);
  }

  override readyWeapon(who: number, target: number, index = -1): ArseWeapon | null {
    return readyWeapon(this.fight, who, target, false, index);
  }

  override onlyUsefulWeapon(who: number, target: number): ArseWeapon | null {
    const { state } = this;
    if (state.battlefield !== null) return dominantWeaponInReach(state, who, target);
    const { simpleWeapon } = state.combatants[who];
    const weapon =
      simpleWeapon === null || state.isInHand(who, simpleWeapon) ? simpleWeapon : this.backupFor(who, simpleWeapon);
    return state.frontage === 0 || (weapon !== null && frontageAllows(state, who, weapon, target)) ? weapon : null;
  }

  /** A weapon that has only been dropped is worth picking up, which needs a list of choices. */
  private backupFor(who: number, lost: ArseWeapon): ArseWeapon | null {
    return this.state.broken[lost.slot] === 1 ? this.state.combatants[who].backupWeapon : null;
  }

  override listAttacks(
    choices: ChoiceList,
    actions: ActionBudget,
    kinds: ActionKind,
    readied: ArseWeapon | null,
  ): void {
    listAttacks(this.fight, choices, actions, kinds, readied);
  }

  override listOtherChoices(choices: ChoiceList, actions: ActionBudget, kinds: ActionKind): void {
    if (kinds & ActionKind.Move && this.state.battlefield !== null) listMoves(this.state, choices, actions);
    if (kinds & WEAPON_HANDLING) listWeaponActions(this.state, choices, actions, kinds);
  }

  override mayFlee(who: number): boolean {
    return canFlee(this.state, who);
  }

  override runAway(who: number): boolean {
    return flee(this.fight, who);
  }

  override walkTo(who: number, other: number, gap: number): void {
    walkTo(this.fight, who, other, gap);
  }

  override corrode(who: number, weapon: ArseWeapon, points: number, breaksAt: number): void {
    corrode(this.fight, who, weapon, points, breaksAt);
  }

  override hasRoomInMelee(who: number, target: number): boolean {
    return hasRoomInMelee(this.state, who, target);
  }

  override joinMelee(who: number, target: number): void {
    if (this.state.frontage > 0) recordMeleeAttacker(this.state, who, target);
  }

  override reportCrowding(who: number, target: number): void {
    reportCrowding(this.fight, who, target);
  }

  /** Any choice may begin with drawing, loading and moving. */
  override beginChoice(choice: Choice, metres: number): boolean {
    const { fight } = this;
    const { kind, who } = choice;
    if (choice.weapon !== null) {
      const { weapons, allWeapons } = this.state.combatants[who];
      const routine = choice.weapon.steps === null ? undefined : weapons.find((weapon) => weapon === choice.weapon);
      const weapon = allWeapons[(routine ? this.state.weaponToReady(routine) : choice.weapon).index];
      takeInHand(fight, who, weapon);
      if (kind !== ActionKind.Draw && kind !== ActionKind.PickUp) reload(fight, who, weapon);
    }
    if (metres !== 0 && !move(fight, who, metres)) return false;
    return (kind & (WEAPON_HANDLING | ActionKind.Move)) === 0;
  }
}
