import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { hasAnyEffect } from '../../abilities/runtime/targets.js';
import { TARGET_TRAITS } from '../../abilities/spec/traits.js';
import { ActionCost } from '../../engine/turn/action-cost.js';
import { hardestWeapon } from '../../engine/turn/attack-anyone.js';
import { ActionKind, ATTACK_KINDS, type Choice, type ChoiceList, EscapeKind } from '../../engine/turn/choices.js';
import { minOfNonEmpty } from '../../stats/lists.js';
import { isAttack, isMain } from '../choice-queries.js';
import type { ActionFilter } from '../orders/action-filter.js';
import type { Orders } from '../orders/orders.js';
import { gapAfterMove, isDistraction, onlyMovesUser } from '../withdrawals.js';
import { type Policy, pickHighestScore } from './policy.js';

/**
 * The careless play level: a rule-based policy that evaluates nothing. It uses a random ability among those that would
 * have any effect. Failing that, it tries to escape a state if that costs it no attack, and otherwise attacks. Its
 * random targets and its charging come from its default orders, not from this class.
 */
export class CarelessPolicy implements Policy {
  private canAttack = false;
  private canAttackInPlace = false;
  private lastKeptAbility = -1;

  constructor(
    private readonly fight: AbilityFightView,
    private readonly filter: ActionFilter,
  ) {}

  chooseAction(choices: ChoiceList, _orders: Orders, mustAct: boolean): Choice | null {
    choices.keep(this.sparesAllies);
    if (choices.count === 0) return null;
    const attack = choices.find(ATTACK_KINDS);
    const escapeChoice = choices.find(ActionKind.Escape);
    const first = choices.at(0);
    this.canAttack = attack !== null;
    this.canAttackInPlace = false;
    for (let index = 0; index < choices.count; index++)
      this.canAttackInPlace ||= isAttack(choices.at(index)) && choices.at(index).metres === 0;
    this.lastKeptAbility = -1;
    choices.prefer(this.isUsefulAbility);
    if (this.lastKeptAbility >= 0) return choices.at(choices.count > 1 ? this.fight.dice.pick(choices.count) : 0);
    if (escapeChoice !== null && (attack === null || !isMain(escapeChoice))) return escapeChoice;
    return attack ?? (mustAct ? first : null);
  }

  /** Picks a trigger or a command at random. It teleports as near to the foes as it can, and declines an alternative. */
  chooseTrigger(choices: ChoiceList): Choice {
    if (choices.at(0).kind === ActionKind.Move) return this.nearestToFoes(choices);
    const isRandom = choices.count > 1 && choices.at(0).kind & (ActionKind.UseAbility | ActionKind.Command);
    return choices.find(ActionKind.Pass) ?? choices.at(isRandom ? this.fight.dice.pick(choices.count) : 0);
  }

  private nearestToFoes(choices: ChoiceList): Choice {
    const all = Array.from({ length: choices.count }, (_, index) => choices.at(index));
    return minOfNonEmpty(all, ({ target, metres }) => Math.max(1, gapAfterMove(this.fight, target, metres)));
  }

  /** Picks the target with the lowest fraction of its HP, among those that the filters leave. */
  chooseTarget(choices: ChoiceList, orders: Orders): Choice {
    const { fight, filter } = this;
    const { targetKind } = fight.abilities.all[choices.at(0).ability];
    filter.preferUsefulTargets(choices, orders);
    if (TARGET_TRAITS[targetKind].reaches !== 'allies') filter.keepOrderedTargets(choices, orders);
    for (let index = 0; index < choices.count; index++)
      choices.at(index).score = -fight.state.hpFraction(choices.at(index).target);
    return pickHighestScore(choices, fight.dice);
  }

  /** It attacks an ally who has been turned only when it has no way to attack any foe. */
  private readonly sparesAllies = ({ kind, escapeKind, who }: Choice): boolean => {
    if (kind !== ActionKind.Escape || escapeKind !== EscapeKind.Subdue) return true;
    const { state } = this.fight;
    return !state.combatants.some(
      (_, foe) =>
        state.areFoes(who, foe) && state.isStanding(foe) && hardestWeapon(this.fight, who, foe, true) !== null,
    );
  };

  /**
   * Keeps one choice per ability that would have an effect, relying on each ability's choices being listed together.
   * It never trades an attack for a minor or move ability, never leaves the fight, and keeps to the form that it has taken.
   */
  private readonly isUsefulAbility = (choice: Choice): boolean => {
    if (choice.kind !== ActionKind.UseAbility || choice.ability === this.lastKeptAbility) return false;
    const { abilities } = this.fight;
    const ability = abilities.all[choice.ability];
    if (this.canAttack && ability.action < ActionCost.Standard && isMain(choice)) return false;
    if (isDistraction(this.fight, ability) || (this.canAttackInPlace && onlyMovesUser(ability))) return false;
    if (!hasAnyEffect(this.fight, ability, choice.metres)) return false;
    this.lastKeptAbility = choice.ability;
    return true;
  };
}
