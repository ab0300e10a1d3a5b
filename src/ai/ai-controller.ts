/**
 * The entry point of the AI, which makes every decision that the engine asks for. A decision has three steps: the rules
 * list the legal choices, `ActionFilter` removes those that the combatant's orders forbid, and the combatant's `Policy`
 * (careless, sensible or expert) picks one of the rest. The sequence of a turn is the same at every play level.
 */

import type { AbilityHost } from '../abilities/runtime/host.js';
import { NOBODY, Status } from '../engine/state/combatant.js';
import type { StateLayout } from '../engine/state/state-layout.js';
import { ActionCost, movesIn } from '../engine/turn/action-cost.js';
import { ActionKind, type Choice, type ChoiceList, type Controller } from '../engine/turn/choices.js';
import type { ChoiceExplainer } from './choice-explainer.js';
import { moveOverTurn, OrderedMovement } from './movement/ordered-movement.js';
import { ActionFilter, isHostile } from './orders/action-filter.js';
import { OrderMode, Orders } from './orders/orders.js';
import { pickRuleTarget } from './orders/targeting.js';
import { CarelessPolicy } from './policies/careless.js';
import { ExpertPolicy } from './policies/expert.js';
import type { Policy } from './policies/policy.js';
import { SensiblePolicy } from './policies/sensible.js';
import { WeaponHandler } from './weapon-handler.js';

export class AiController implements Controller {
  readonly sensible: SensiblePolicy;
  /** Indexed by side. An entry is null if that side has no policy table. */
  readonly experts: readonly (ExpertPolicy | null)[];
  private explainer: ChoiceExplainer | null = null;
  /** `orders` and `policies` are indexed by combatant. */
  private readonly orders: readonly Orders[];
  private readonly policies: readonly Policy[];
  private readonly filter: ActionFilter;
  private readonly weaponHandler: WeaponHandler;
  private readonly orderedMovement: OrderedMovement | null;

  constructor(
    private readonly fight: AbilityHost,
    layout: StateLayout,
  ) {
    this.orders = fight.combatants.map((_, who) => new Orders(fight, who));
    this.filter = new ActionFilter(fight);
    this.weaponHandler = new WeaponHandler(fight, this.filter);
    this.orderedMovement = fight.battlefield && new OrderedMovement(fight, fight.battlefield, this.orders);
    this.sensible = new SensiblePolicy(fight, this.orders, this.filter, this.orderedMovement, layout);
    const careless = new CarelessPolicy(fight, this.filter);
    this.experts = fight.setup.sides.map(({ policyTable }) =>
      policyTable ? new ExpertPolicy(fight, this.sensible, policyTable) : null,
    );
    this.policies = fight.combatants.map(({ tactics: { play }, side }) =>
      play === 'careless' ? careless : (play === 'expert' && this.experts[side]) || this.sensible,
    );
  }

  /** Reports every later choice to `explainer`. Null turns explanations off. */
  setExplainer(explainer: ChoiceExplainer | null): void {
    this.explainer = this.sensible.explainer = explainer;
    for (const expert of this.experts) if (expert !== null) expert.explainer = explainer;
  }

  fastPathTarget(who: number): number {
    const orders = this.orders[who];
    const target = pickRuleTarget(this.fight, orders);
    if (this.explainer !== null) this.explainer.explainRuleTarget(orders, target);
    return target;
  }

  choose(choices: ChoiceList): Choice {
    const { who } = choices;
    const orders = this.orders[who];
    const { kind } = choices.at(0);
    const last = choices.at(choices.count - 1);
    if (kind === ActionKind.UseAbility || kind === ActionKind.Move) return this.policies[who].chooseTrigger(choices);
    this.filter.preferActiveCondition(choices);
    if (kind === ActionKind.PickTarget) return this.policies[who].chooseTarget(choices, orders);
    if (kind === ActionKind.Draw) {
      const weapon = this.weaponHandler.weaponToHold(orders);
      return (weapon && choices.find(ActionKind.Draw, weapon)) ?? last;
    }
    const first = choices.at(0);
    this.filter.keepAttacks(choices, orders);
    return this.chooseAction(choices, orders, true) ?? (last.kind === ActionKind.Pass ? last : first);
  }

  private chooseAction(choices: ChoiceList, orders: Orders, mustAct: boolean): Choice | null {
    const choice = choices.count === 0 ? null : this.policies[orders.who].chooseAction(choices, orders, mustAct);
    if (choice === null) return null;
    if (choices.count === 1) this.explainer?.explainOnlyChoice(orders, choice);
    if (isHostile(this.fight, choice)) this.sensible.stalemate.recordAttack(orders.side);
    return choice;
  }

  wantsToDelay(who: number): boolean {
    const { fight } = this;
    const orders = this.orders[who];
    const { delay } = orders;
    if (delay === OrderMode.Never || fight.willLoseTurn(who) || orders.moraleStatus() !== Status.Standing) return false;
    if (delay === OrderMode.Unset) return this.sensible.movement?.wantsToDelay(orders) === true;
    const attacks = fight.previewChoices(who, ActionKind.Attack);
    for (let index = 0; index < attacks.count; index++)
      if ((attacks.at(index).cost & ActionCost.Move) === 0) return false;
    return true;
  }

  takeTurn(who: number): void {
    const { fight } = this;
    const orders = this.orders[who];
    if (orders.mayGiveUp && this.tryToGiveUp(orders)) return;
    const hadStandardAction = fight.actions >= ActionCost.Standard;
    const wantsAbility = (orders.actionKinds & ActionKind.UseAbility) !== 0 && this.filter.mayWantAbility(orders);
    const ruleTarget =
      !hadStandardAction || orders.needsChoiceList || wantsAbility ? NOBODY : pickRuleTarget(fight, orders);
    if (this.explainer !== null && fight.fastPathWeapon(who, ruleTarget) !== null)
      this.explainer.explainRuleTarget(orders, ruleTarget);
    // Try the fast path first, because building a list of choices would take most of the turn's running time.
    const weapon = fight.attackOnFastPath(ruleTarget);
    if (weapon === null) this.takeFullTurn(orders, ruleTarget, hadStandardAction);
    else {
      this.sensible.stalemate.recordAttack(orders.side);
      const hasLostWeapon = orders.drawsWeapons && fight.heldWeapon(who) !== weapon && !weapon.natural;
      if (orders.actsAfterAttack || hasLostWeapon) this.finishTurn(orders, true);
    }
  }

  /** Plays a turn from choice lists. `ruleTarget` is the targeting rule's earlier pick, or `NOBODY`. */
  private takeFullTurn(orders: Orders, ruleTarget: number, hadStandardAction: boolean): void {
    const { fight } = this;
    const startPosition = fight.battlefield?.position[orders.who];
    this.weaponHandler.rearm(orders);
    this.followActionList(orders);
    this.actFreely(orders, ruleTarget);
    this.finishTurn(orders, hadStandardAction);
    if (fight.actions >= ActionCost.Standard && fight.battlefield?.position[orders.who] === startPosition)
      this.tryAction(ActionKind.Pass);
  }

  /** Spends the remaining actions on moving, drawing and reloading for the next turn. */
  private finishTurn(orders: Orders, hadStandardAction: boolean): void {
    const { fight, weaponHandler } = this;
    const { who } = orders;
    if (fight.actions === 0 || !fight.mayAct(who)) return;
    if (orders.movesFreely) this.sensible.movement?.reposition(who, this.explainer);
    if (!hadStandardAction || fight.actions >= ActionCost.Standard) this.prepareNextTurn(orders, hadStandardAction);
    weaponHandler.rearm(orders);
    if (orders.keepDistance > 0) this.orderedMovement?.keepDistance(who);
    if (orders.reloads) weaponHandler.reload(fight.heldWeapon(who));
  }

  private tryAction(kind: ActionKind): boolean {
    const choice = this.fight.offer(kind).find(kind);
    if (choice !== null) this.fight.apply(choice);
    return choice !== null;
  }

  private tryToGiveUp(orders: Orders): boolean {
    const status = orders.moraleStatus();
    return (
      status !== Status.Standing && this.tryAction(status === Status.Fled ? ActionKind.Flee : ActionKind.Surrender)
    );
  }

  /** Goes down `tactics.actions` in order, and carries out each entry that the combatant can still afford. */
  private followActionList(orders: Orders): void {
    const { fight } = this;
    for (let index = 0; index < orders.actionList.length; index++) {
      const listed = orders.actionList[index];
      const choices = fight.offer(listed.actionKinds);
      this.filter.keepListedAction(choices, orders, listed);
      const choice = this.chooseAction(choices, orders, true);
      if (choice === null) continue;
      this.filter.activeCondition = listed.condition;
      fight.apply(choice);
      this.filter.activeCondition = null;
    }
  }

  /** Lets the policy attack and use abilities, until it has taken its main action or passes. */
  private actFreely(orders: Orders, ruleTarget: number): void {
    const { fight, filter } = this;
    for (;;) {
      const choices = fight.offer(
        filter.mayWantAbility(orders) ? orders.actionKinds : orders.actionKinds & ~ActionKind.UseAbility,
      );
      filter.keepFreeChoices(choices, orders, ruleTarget);
      const mustCast = orders.cast === OrderMode.Always && choices.find(ActionKind.Attack) === null;
      const choice = this.chooseAction(choices, orders, mustCast && this.offersSpell(choices));
      if (choice === null) return;
      const isMain = choice.cost >= ActionCost.Standard;
      fight.apply(choice);
      // A failed move leaves the standard action unspent. Stop then too, instead of trying again.
      if (isMain && (!orders.hasLesserActions || fight.actions >= ActionCost.Standard)) return;
    }
  }

  private offersSpell(choices: ChoiceList): boolean {
    const use = choices.find(ActionKind.UseAbility);
    return use !== null && this.fight.abilities.all[use.ability].isSpell;
  }

  /** After a turn with no attack, closes in if the orders say so, and readies the weapon for the next turn. */
  private prepareNextTurn(orders: Orders, hadStandardAction: boolean): void {
    const { fight, weaponHandler, orderedMovement } = this;
    const attack = hadStandardAction ? null : weaponHandler.nextAttack(orders);
    if (attack !== null) {
      const { weapon, metres } = attack;
      weaponHandler.draw(weapon);
      weaponHandler.reload(weapon);
      if (metres === 0) return;
    }
    if (orderedMovement !== null && fight.battlefield !== null && !orders.movesFreely)
      moveOverTurn(
        fight,
        fight.battlefield,
        orders.who,
        orderedMovement.approachDistance(orders.who, movesIn(fight.actions)),
      );
    if (fight.actions > 0 && fight.mayAct(orders.who)) weaponHandler.draw(weaponHandler.weaponToHold(orders));
  }
}
