/**
 * The entry point of the AI, which makes every decision that the engine asks for. A decision has three steps: the rules
 * list the legal choices, `ActionFilter` removes those that the combatant's orders forbid, and the combatant's `Policy`
 * (careless, sensible or expert) picks one of the rest. The sequence of a turn is the same at every play level.
 *
 * There are three shortcuts. The fast path attacks the target that the orders name, with no list and no policy. A
 * choice between triggers is not filtered. Weapons are drawn and loaded by the fixed rules of `WeaponHandler`.
 */

import type { StateView } from '../engine/fight-view.js';
import { SpaceLimit } from '../engine/rules/space-limits.js';
import type { PlayLevel } from '../engine/setup/fight-setup.js';
import type { Weapon } from '../engine/state/combatant.js';
import { NOBODY, Status } from '../engine/state/combatant.js';
import { COMPELLING_BITS } from '../engine/state/forbid.js';
import type { StateLayout } from '../engine/state/state-layout.js';
import { ActionCost, movesIn } from '../engine/turn/action-cost.js';
import { ActionKind, type Choice, type ChoiceList, type Controller } from '../engine/turn/choices.js';
import type { CacheControl } from './caches/cache-control.js';
import type { ChoiceExplainer } from './choice-explainer.js';
import { isHostile, isMain } from './choice-queries.js';
import { OrderedMovement } from './movement/ordered-movement.js';
import { ActionFilter } from './orders/action-filter.js';
import { OrderMode, Orders } from './orders/orders.js';
import { pickOrderedTarget, pickUncrowded } from './orders/targeting.js';
import { CarelessPolicy } from './policies/careless.js';
import { ExpertPolicy } from './policies/expert.js';
import type { Policy } from './policies/policy.js';
import { SensiblePolicy } from './policies/sensible.js';
import type { StalemateBreaker } from './stalemate-breaker.js';
import { moveOnce, moveOverTurn, type PlayableFight, tryAction } from './turn-actions.js';
import { WeaponHandler } from './weapon-handler.js';
import { bringsUserBack, fightsThroughThrall, gapAfterMove, gapToFoes } from './withdrawals.js';

export class AiController implements Controller {
  readonly sensible: SensiblePolicy;
  /** Indexed by side. An entry is null if that side has no policy table. */
  readonly experts: readonly (ExpertPolicy | null)[];
  private explainer: ChoiceExplainer | null = null;
  /** True once the combatant whose full turn it is has tried to hurt a foe. */
  private hasAttacked = false;
  /** `orders` and `policies` are indexed by combatant. */
  private readonly orders: readonly Orders[];
  private readonly policies: readonly Policy[];
  private readonly filter: ActionFilter;
  private readonly stalemate: StalemateBreaker;
  private readonly weaponHandler: WeaponHandler;
  private readonly orderedMovement: OrderedMovement | null;
  private readonly state: StateView;

  constructor(
    private readonly fight: PlayableFight,
    layout: StateLayout,
    caches: CacheControl,
  ) {
    this.state = fight.state;
    const { state } = fight;
    const candidates = new Int32Array(state.size);
    this.orders = state.combatants.map((_, who) => new Orders(fight, who, candidates));
    this.filter = new ActionFilter(fight);
    this.weaponHandler = new WeaponHandler(fight, this.filter);
    this.orderedMovement = state.battlefield && new OrderedMovement(fight, state.battlefield, this.orders);
    this.sensible = new SensiblePolicy(fight, this.orders, this.filter, this.orderedMovement, layout, caches);
    this.stalemate = this.sensible.stalemate;
    const careless = new CarelessPolicy(fight, this.filter);
    this.experts = state.setup.sides.map(({ policyTable }) =>
      policyTable ? new ExpertPolicy(fight.state, this.sensible, policyTable) : null,
    );
    this.policies = state.combatants.map(({ tactics, side }) => {
      const byLevel: Record<PlayLevel, Policy> = {
        careless,
        sensible: this.sensible,
        expert: this.experts[side] ?? this.sensible,
      };
      return byLevel[tactics.play];
    });
  }

  /** Reports every later choice to `explainer`. Null turns explanations off. */
  setExplainer(explainer: ChoiceExplainer | null): void {
    this.explainer = this.sensible.explainer = explainer;
    for (const expert of this.experts) if (expert !== null) expert.explainer = explainer;
  }

  fastPathTarget(who: number): number {
    const orders = this.orders[who];
    const target = pickOrderedTarget(this.fight, orders);
    if (this.explainer !== null) this.explainer.explainOrderedTarget(orders, target);
    return target;
  }

  /** The kind of the first choice says what the rules are asking. If declining is allowed, `Pass` is the last. */
  choose(choices: ChoiceList): Choice {
    const { who } = choices;
    const orders = this.orders[who];
    const { kind } = choices.at(0);
    const last = choices.at(choices.count - 1);
    if (kind === ActionKind.Command) this.filter.keepOrderedTargets(choices, orders);
    // These ask which trigger fires, where a teleport ends, whether to accept an alternative, and what a turned foe does.
    if (kind & (ActionKind.UseAbility | ActionKind.Move | ActionKind.Accept | ActionKind.Command))
      return this.policies[who].chooseTrigger(choices);
    this.filter.preferActiveCondition(choices);
    if (kind === ActionKind.PickTarget) return this.policies[who].chooseTarget(choices, orders);
    if (kind === ActionKind.Draw) {
      const weapon = this.weaponHandler.weaponToHold(orders);
      return (weapon && choices.find(ActionKind.Draw, weapon)) ?? last;
    }
    // Anything else asks for the target of a further attack.
    const first = choices.at(0);
    this.filter.keepAttacks(choices, orders);
    return this.chooseAction(choices, orders, true) ?? (last.kind === ActionKind.Pass ? last : first);
  }

  private chooseAction(choices: ChoiceList, orders: Orders, mustAct: boolean): Choice | null {
    const choice = choices.count === 0 ? null : this.policies[orders.who].chooseAction(choices, orders, mustAct);
    if (choice === null) return null;
    if (choices.count === 1) this.explainer?.explainOnlyChoice(orders, choice);
    if (isHostile(this.fight, choice)) {
      this.stalemate.recordAttack(orders.side);
      this.hasAttacked ||= orders.who === this.state.active;
    }
    return choice;
  }

  wantsToDelay(who: number): boolean {
    const { fight, state } = this;
    const orders = this.orders[who];
    const { delay } = orders;
    const hasNoChoice = state.willLoseTurn(who) || (state.forbidden[who] & COMPELLING_BITS) !== 0;
    if (delay === OrderMode.Never || hasNoChoice || orders.moraleStatus() !== Status.Standing) return false;
    if (delay === OrderMode.Unset)
      return this.sensible.movement?.delays.wantsToDelay(who) === true && !this.canFollowActionList(orders);
    // With orders to delay, it does so unless it can attack without moving.
    const attacks = fight.decisions.preview(who, ActionKind.Attack);
    for (let index = 0; index < attacks.count; index++)
      if ((attacks.at(index).cost & ActionCost.Move) === 0) return false;
    return true;
  }

  private canFollowActionList(orders: Orders): boolean {
    return orders.actionList.some((listed) => {
      const choices = this.fight.decisions.preview(orders.who, listed.actionKinds);
      this.filter.keepListedAction(choices, orders, listed);
      return choices.count > 0;
    });
  }

  takeTurn(who: number): void {
    const orders = this.orders[who];
    if (orders.mayGiveUp && this.tryToGiveUp(orders)) return;
    const hadStandardAction = this.state.actions >= ActionCost.Standard;
    const onlyAttacks = hadStandardAction && !orders.needsChoiceList && !this.filter.mayWantAbility(orders);
    const orderedTarget = onlyAttacks ? pickOrderedTarget(this.fight, orders) : NOBODY;
    this.explainer?.explainFastPath(orders, orderedTarget);
    // Try the fast path first, because building a list of choices would take most of the turn's running time.
    const weapon = this.fight.attacks.takeFastPath(orderedTarget) ?? this.attackOutsideCrowd(orders, orderedTarget);
    if (weapon === null) this.takeFullTurn(orders, orderedTarget, hadStandardAction);
    else {
      this.stalemate.recordAttack(orders.side);
      // A critical miss may have cost it the weapon.
      if (orders.actsAfterAttack || !this.state.isInHand(who, weapon)) this.finishTurn(orders, true);
    }
  }

  /** If there is no room beside the `wanted` foe, and no way to shoot it, this takes the fast path against another. */
  private attackOutsideCrowd(orders: Orders, wanted: number): Weapon | null {
    const { fight, state } = this;
    const { who } = orders;
    if (wanted === NOBODY || state.battlefield !== null || fight.ruleset.hasRoomInMelee(who, wanted)) return null;
    if (state.combatants[who].weapons.some(isRanged)) return null;
    const target = pickUncrowded(fight, orders);
    if (target === NOBODY) return null;
    fight.ruleset.reportCrowding(who, wanted);
    this.explainer?.explainFastPath(orders, target);
    return fight.attacks.takeFastPath(target);
  }

  /** Plays a turn from choice lists. `orderedTarget` is the targeting rule's earlier pick, or `NOBODY`. */
  private takeFullTurn(orders: Orders, orderedTarget: number, hadStandardAction: boolean): void {
    const { fight, state } = this;
    const { who } = orders;
    const startPosition = state.battlefield?.position[who] ?? 0;
    this.hasAttacked = false;
    this.weaponHandler.rearm(orders);
    this.followActionList(orders);
    this.actByPolicy(orders, orderedTarget);
    const hadChoice =
      orders.movesFreely ||
      state.actions < ActionCost.Standard ||
      fight.abilities.actions[who].some((ability) => bringsUserBack(fight, ability));
    this.finishTurn(orders, hadStandardAction);
    const metres = ((state.battlefield?.position[who] ?? 0) - startPosition) * state.combatants[who].forward;
    if (
      hadStandardAction &&
      hadChoice &&
      !this.hasAttacked &&
      (orders.movesByTrigger || gapToFoes(state, who) >= gapAfterMove(fight, who, -metres)) &&
      orders.tactics.play !== 'careless' &&
      !fightsThroughThrall(state, who)
    )
      this.stalemate.recordPassiveTurn(orders.side);
    // Passing makes the replay say that the combatant waits.
    if (state.actions >= ActionCost.Standard && metres === 0) tryAction(fight, ActionKind.Pass);
  }

  /** Spends the remaining actions on moving, drawing and reloading for the next turn. */
  private finishTurn(orders: Orders, hadStandardAction: boolean): void {
    const { state, weaponHandler } = this;
    const { who } = orders;
    if (state.actions === 0 || !state.mayContinueTurn(who)) return;
    const hasActed = hadStandardAction && state.actions < ActionCost.Standard;
    if (orders.movesFreely) this.reposition(orders);
    if (!hasActed) this.prepareNextTurn(orders, hadStandardAction);
    weaponHandler.rearm(orders);
    if (orders.keepDistance > 0) this.keepDistance(who);
    if (orders.reloads) weaponHandler.reload(state.heldWeapon(who));
  }

  private reposition({ who }: Orders): void {
    const { movement } = this.sensible;
    const metres = movement?.chooseDestination(who, this.explainer) ?? null;
    if (movement === null || metres === null) return;
    moveOverTurn(this.fight, who, metres);
    if (movement.wasStoppedByWall) this.fight.holdBack(SpaceLimit.Room, who);
  }

  private keepDistance(who: number): void {
    const { fight, orderedMovement } = this;
    if (orderedMovement === null || movesIn(this.state.actions) === 0) return;
    const metres = orderedMovement.retreat(who, true);
    const isStoppedByWall = Math.abs(orderedMovement.retreat(who, false)) > Math.abs(metres);
    moveOnce(fight, metres);
    if (isStoppedByWall) fight.holdBack(SpaceLimit.Room, who);
  }

  private tryToGiveUp(orders: Orders): boolean {
    const status = orders.moraleStatus();
    if (status === Status.Standing) return false;
    return tryAction(this.fight, status === Status.Fled ? ActionKind.Flee : ActionKind.Surrender);
  }

  /** Goes down `tactics.actions` in order, and carries out each entry that the combatant can still afford. */
  private followActionList(orders: Orders): void {
    const { fight } = this;
    for (let index = 0; index < orders.actionList.length; index++) {
      const listed = orders.actionList[index];
      const choices = fight.decisions.offer(listed.actionKinds);
      this.filter.keepListedAction(choices, orders, listed);
      const choice = this.chooseAction(choices, orders, true);
      if (choice === null) continue;
      this.explainer?.explainListedAction(choice);
      this.filter.activeCondition = listed.condition;
      fight.decisions.apply(choice);
      this.filter.activeCondition = null;
    }
  }

  /** Lets the policy attack and use abilities, until it has taken its main action or passes. */
  private actByPolicy(orders: Orders, orderedTarget: number): void {
    const { fight, state, filter } = this;
    for (;;) {
      const kinds = filter.mayWantAbility(orders) ? orders.actionKinds : orders.actionKinds & ~ActionKind.UseAbility;
      const choices = fight.decisions.offer(kinds);
      filter.keepFreeChoices(choices, orders, orderedTarget);
      // Under `cast: always`, the filter leaves attacks in the list only if no spell is useful.
      const mustCast = orders.cast === OrderMode.Always && choices.find(ActionKind.Attack) === null;
      const choice = this.chooseAction(choices, orders, mustCast && this.offersSpell(choices));
      if (choice === null) return;
      const wasMain = isMain(choice);
      fight.decisions.apply(choice);
      // A failed move leaves the standard action unspent. Stop then too, instead of trying again.
      if (wasMain && (!orders.hasLesserActions || state.actions >= ActionCost.Standard)) return;
    }
  }

  private offersSpell(choices: ChoiceList): boolean {
    const use = choices.find(ActionKind.UseAbility);
    return use !== null && this.fight.abilities.all[use.ability].isSpell;
  }

  /** After a turn with no attack, closes in if the orders say so, and readies the weapon for the next turn. */
  private prepareNextTurn(orders: Orders, hadStandardAction: boolean): void {
    const { fight, state, weaponHandler, orderedMovement } = this;
    // A combatant that had no standard action may already have a foe in reach, and then need not close in.
    const attack = hadStandardAction ? null : weaponHandler.nextAttack(orders);
    if (attack !== null) {
      const { weapon, metres } = attack;
      weaponHandler.draw(weapon);
      weaponHandler.reload(weapon);
      if (metres === 0) return;
    }
    if (orderedMovement !== null && !orders.movesFreely)
      moveOverTurn(fight, orders.who, orderedMovement.approachDistance(orders.who, movesIn(state.actions)));
    if (state.actions > 0 && state.mayContinueTurn(orders.who)) weaponHandler.draw(weaponHandler.weaponToHold(orders));
  }
}

const isRanged = ({ ranged }: Weapon): boolean => ranged;
