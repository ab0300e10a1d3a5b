/**
 * The sensible play level: a greedy, one-ply utility policy. It takes the choice with the highest
 *
 * score = bias × factor × action score − resource cost + destination score
 *
 * The terms come from `Orders`, the fitted weights, `ActionEvaluator`, `ResourceCost` and `MovementPlanner`. Scores are
 * in strength, which `PositionEvaluator` defines. Unless it is obliged to act, the policy passes when moving or waiting
 * scores at least as much as its best main choice.
 */

import type { Ability } from '../../abilities/runtime/ability.js';
import type { AbilityFightView } from '../../abilities/runtime/ability-fight.js';
import { hasAnyEffect } from '../../abilities/runtime/targets.js';
import { TargetKind, Trigger } from '../../abilities/spec/ability-spec.js';
import type { StateView } from '../../engine/fight-view.js';
import type { StateLayout } from '../../engine/state/state-layout.js';
import { ActionKind, type Choice, type ChoiceList, movesLess } from '../../engine/turn/choices.js';
import type { CacheControl } from '../caches/cache-control.js';
import { ScoreTable } from '../caches/score-table.js';
import type { ChoiceExplainer } from '../choice-explainer.js';
import { EPSILON, isAttack, isMain, REJECTED } from '../choice-queries.js';
import { ActionEvaluator } from '../evaluation/action-evaluator.js';
import { scoreEscape } from '../evaluation/escape-evaluator.js';
import { ResourceCost } from '../evaluation/resource-cost.js';
import { MovementPlanner } from '../movement/movement-planner.js';
import type { OrderedMovement } from '../movement/ordered-movement.js';
import type { ActionFilter } from '../orders/action-filter.js';
import { OrderMode, type Orders } from '../orders/orders.js';
import { StalemateBreaker } from '../stalemate-breaker.js';
import { Factor } from '../weights/features.js';
import { bringsUserBack, gapAfterMove, gapToFoes, movesUserByTrigger, sidelinesUser } from '../withdrawals.js';
import { type Policy, pickHighestScore } from './policy.js';

const DO_NOTHING = { description: 'do nothing', score: 0 };

export class SensiblePolicy implements Policy {
  explainer: ChoiceExplainer | null = null;
  /** `prepare` sets this field and the next two, unless everyone in the fight is careless. */
  movement: MovementPlanner | null = null;
  private resourceCost!: ResourceCost;
  private evaluator!: ActionEvaluator;
  readonly stalemate: StalemateBreaker;
  private readonly isInUse: boolean;
  /** These tables cache the scores of optional actions, and the scores of an ability's targets. */
  private readonly actionTable: ScoreTable;
  private readonly targetTable: ScoreTable;
  private readonly state: StateView;

  constructor(
    private readonly fight: AbilityFightView,
    private readonly orders: readonly Orders[],
    private readonly filter: ActionFilter,
    private readonly orderedMovement: OrderedMovement | null,
    layout: StateLayout,
    private readonly caches: CacheControl,
  ) {
    this.state = fight.state;
    const nonCareless = orders.filter(({ tactics }) => tactics.play !== 'careless');
    this.isInUse = nonCareless.length > 0;
    const mayStall = ({ movesFreely, who }: Orders): boolean =>
      movesFreely ||
      fight.abilities.actions[who].some(({ harms, uses, isSpell }) => !harms && uses === 0 && !isSpell) ||
      fight.abilities.owned[who].some((ability) => sidelinesUser(ability) || movesUserByTrigger(ability));
    this.stalemate = new StalemateBreaker(fight, layout, nonCareless.some(mayStall));
    this.actionTable = new ScoreTable(fight.state, caches);
    this.targetTable = new ScoreTable(fight.state, caches);
  }

  /** Builds the evaluators, which serve every fight of the matchup. The fight must be in its initial state. */
  prepare(): void {
    // Passive abilities count toward threat and toughness.
    if (this.isInUse) this.fight.abilities.whatIf.withOpeningPassives(() => this.buildEvaluators());
  }

  private buildEvaluators(): void {
    const { fight, state, orders, orderedMovement, stalemate } = this;
    const { battlefield } = state;
    this.evaluator = new ActionEvaluator(fight, orders, this.caches);
    this.resourceCost = new ResourceCost(fight, this.evaluator);
    if (battlefield !== null && orderedMovement !== null)
      this.movement = new MovementPlanner(fight, battlefield, this.evaluator, orderedMovement, stalemate, orders);
  }

  /** Tells the policy that, in an adventure, `laterFight` comes before the party's limited uses are restored. */
  reserveFor(laterFight: SensiblePolicy): void {
    if (this.isInUse && laterFight.isInUse) this.resourceCost.reserveFor(laterFight.resourceCost);
  }

  chooseTarget(choices: ChoiceList, orders: Orders): Choice {
    const { fight, evaluator, filter } = this;
    const { side } = orders;
    const ability = fight.abilities.all[choices.at(0).ability];
    // A trigger's score can depend on the hit that set it off. That is not in the fight's cells, so it is not cached.
    const table = ability.when === Trigger.Action ? this.tableIfUsable(this.targetTable) : null;
    filter.preferUsefulTargets(choices, orders);
    if (choices.count === 1) return choices.at(0);
    if (!areAllScored(choices) && !table?.probe(choices)) {
      evaluator.refresh(side);
      for (let index = 0; index < choices.count; index++) {
        const choice = choices.at(index);
        choice.score = orders.applyBias(choice, evaluator.scoreTarget(ability, choice.form, choice.target));
      }
      table?.store(choices);
    }
    choices.prefer(hasPositiveScore);
    const isUsefulOnAnyone = ability.targetKind === TargetKind.Everyone && hasPositiveScore(choices.at(0));
    if (ability.targetKind === TargetKind.Foes || isUsefulOnAnyone) filter.keepOrderedTargets(choices, orders);
    this.explainer?.explainChoices(choices, [], evaluator.position.strengthOf(1 - side));
    return pickHighestScore(choices, fight.dice);
  }

  chooseTrigger(choices: ChoiceList): Choice {
    const { fight, state, evaluator } = this;
    const { side } = state.combatants[choices.who];
    evaluator.refresh(side);
    if (choices.at(0).kind === ActionKind.Move && this.stalemate.mustEngage(side)) choices.prefer(this.givesNoGround);
    for (let index = 0; index < choices.count; index++) {
      const choice = choices.at(index);
      const ability = fight.abilities.all[choice.ability];
      if (choice.kind === ActionKind.Move) choice.score = evaluator.scoreMove(choice.target, choice.metres);
      else if (choice.kind === ActionKind.Command) choice.score = evaluator.scoreCommand(choice);
      else if (choice.kind === ActionKind.UseAbility)
        choice.score =
          evaluator.scoreTrigger(ability, choice.target) / Math.max(...ability.costs.map(({ cost }) => cost));
      else
        choice.score = evaluator.scoreSuffering(ability, choice.form, choice.target, choice.kind === ActionKind.Accept);
    }
    this.explainer?.explainChoices(choices, [], evaluator.position.strengthOf(1 - side));
    return pickHighestScore(choices, fight.dice);
  }

  private readonly givesNoGround = ({ who, target, metres }: Choice): boolean =>
    target !== who || gapAfterMove(this.fight, who, metres) <= gapToFoes(this.state, who);

  /** Leaves a combatant who could not attack from any distance only its ways back into the fight, if it has any. */
  private preferRejoining(choices: ChoiceList): boolean {
    const { fight } = this;
    const { who } = choices;
    const { actions, uses } = fight.abilities;
    const rejoins = (ability: Ability): boolean => bringsUserBack(fight, ability);
    if (!actions[who].some(rejoins)) return false;
    this.caches.invalidate();
    const mayHarm = (ability: Ability): boolean => ability.harms && !ability.isMeleeAction && uses.mayUse(ability);
    if (this.evaluator.model.attackRate(who) > 0 || actions[who].some(mayHarm)) return false;
    return choices.prefer(
      ({ kind, ability }) => kind === ActionKind.UseAbility && rejoins(fight.abilities.all[ability]),
    );
  }

  chooseAction(choices: ChoiceList, orders: Orders, mustAct: boolean): Choice | null {
    let attackCount = 0;
    let hasBindingAttack = false;
    let canAttackAtWalk = false;
    for (let index = 0; index < choices.count; index++) {
      const choice = choices.at(index);
      if (!isAttack(choice)) continue;
      attackCount++;
      // A poor shot may be worth less than closing in. Finishing a fallen foe has no score, and is done under orders.
      const isOptionalShot = orders.movesFreely && choice.weapon?.ranged === true;
      hasBindingAttack ||= choice.kind === ActionKind.Finish || (choice.metres === 0 && !isOptionalShot);
      canAttackAtWalk ||= choice.defenceLost === 0;
    }
    const canAttack = attackCount > 0;
    const mustAttack =
      hasBindingAttack || (canAttack && orders.charge === OrderMode.Always) || (canAttackAtWalk && !orders.movesFreely);
    if (choices.count === 1 && (mustAct || mustAttack)) return choices.at(0);
    const mustEngage = this.stalemate.mustEngage(orders.side);
    if (mustEngage && !mustAct && this.preferRejoining(choices)) {
      this.explainer?.explainPressingOn(choices.who);
      return this.chooseAction(choices, orders, true);
    }
    // Only an optional choice is sure to come between actions, when the fight's cells hold all that affects it.
    const table = mustAct ? null : this.tableIfUsable(this.actionTable);
    if (!table?.probe(choices)) {
      this.evaluator.refresh(orders.side, attackCount === choices.count);
      this.scoreChoices(choices, orders, mustAct, mustEngage, canAttack);
      table?.store(choices);
    }
    const mayPass = !(mustAct || mustAttack || (canAttackAtWalk && mustEngage && !this.movement?.mustCloseIn(orders)));
    return this.pickScored(choices, orders, mustAct, mayPass, mustEngage);
  }

  /** Picks from a scored list. It compares the best main choice with the best lesser one, and with only moving. */
  private pickScored(choices: ChoiceList, orders: Orders, mustAct: boolean, mayPass: boolean, mustEngage: boolean) {
    const lesser = mustAct || !orders.hasLesserActions ? null : bestOf(choices, false);
    let main = bestOf(choices, true);
    const movement = main !== null && this.movement?.dependsOnDestination(main, mayPass) ? this.movement : null;
    if (movement !== null) {
      movement.addDestinationScores(choices, orders);
      main = bestOf(choices, true);
    }
    const considersMoving = movement !== null && mayPass;
    const passScore = considersMoving ? movement.scoreMovingOnly(orders, mustEngage) : 0;
    // A side that has to engage must not put that off by preparing.
    if (considersMoving && mustEngage && movement.wouldAdvance && main !== null && this.isPreparation(main)) {
      main.score = REJECTED;
      main = null;
    }
    // A further attack costs no action, so `bestOf` finds no main choice. This stand-in keeps the policy from passing.
    if (mustAct) main = choices.at(0);
    if (main !== null && mayPass && main.score <= passScore) {
      const tempo = considersMoving ? this.evaluator.scoreTempo(main) : 0;
      if (main.score + tempo <= passScore) main = null;
    }
    if (this.explainer !== null) {
      const passing = considersMoving ? movement.lastSearchAsOption(orders.who, passScore) : DO_NOTHING;
      const others = considersMoving || (mayPass && main === null) ? [passing] : [];
      this.explainer.explainChoices(choices, others, this.evaluator.position.strengthOf(1 - orders.side));
    }
    // A lesser choice goes first. If it would rule out the main one, it does so only if it scores more.
    if (lesser !== null && (main === null || !this.rulesOut(lesser, main) || lesser.score > main.score)) return lesser;
    if (main === null) {
      if (considersMoving && orders.movesFreely) movement.reuseLastSearch();
      return null;
    }
    if (lesser !== null) choices.keep(isMain);
    return pickHighestScore(choices, this.fight.dice);
  }

  /** Returns true if the two choices need the same action, or the last of the same pool. */
  private rulesOut(a: Choice, b: Choice): boolean {
    if ((a.cost & b.cost) !== 0) return true;
    const { all, uses } = this.fight.abilities;
    const areAbilities = a.kind === ActionKind.UseAbility && b.kind === ActionKind.UseAbility;
    return areAbilities && uses.competeForPool(all[a.ability], all[b.ability]);
  }

  private isPreparation({ kind, ability }: Choice): boolean {
    if (kind !== ActionKind.UseAbility) return false;
    const { harms, heals } = this.fight.abilities.all[ability];
    return !harms && !heals;
  }

  /** Returns null on a battlefield, where positions seldom repeat, and for explanations, which need a refresh. */
  private tableIfUsable(table: ScoreTable): ScoreTable | null {
    return this.state.battlefield === null && this.explainer === null ? table : null;
  }

  /**
   * Sets the score of each choice. Unless `mustAct` is set, it rejects an ability or escape that does no good. One who
   * has to engage also rejects what would sideline it from a fight that it could join. If it can attack now, it rejects
   * any main ability that deals no damage.
   */
  private scoreChoices(
    choices: ChoiceList,
    orders: Orders,
    mustAct: boolean,
    mustEngage: boolean,
    canAttack: boolean,
  ): void {
    const { evaluator, fight, state } = this;
    let adjustForRisk = false;
    for (let index = choices.count - 1; index >= 0; index--) {
      const choice = choices.at(index);
      if (choice.kind === ActionKind.Escape) {
        choice.score = scoreEscape(fight, evaluator, choice) * evaluator.position.factor(Factor.Escape);
        if (!mustAct && choice.score <= EPSILON) choice.score = REJECTED;
        continue;
      }
      if (choice.kind !== ActionKind.UseAbility) {
        // Ties go to the weapon that is cheapest to ready and, among fallen foes, to the one nearest to death.
        const tieBreak = choice.cost + (choice.kind === ActionKind.Finish ? 8 * state.hp[choice.target] : 0);
        let score = evaluator.scoreAttack(choice, adjustForRisk);
        if (choice.kind === ActionKind.Attack) score += evaluator.routines.scoreEnabledBy(choices, choice);
        choice.score = orders.applyBias(choice, score) - 4 * EPSILON * tieBreak;
        continue;
      }
      // Abilities are listed last and the loop runs backward, so this is known before any attack is scored.
      const ability = fight.abilities.all[choice.ability];
      adjustForRisk ||= ability.isSpell && ability.harms;
      const isStalling =
        mustEngage &&
        ((canAttack && !ability.harms && isMain(choice)) ||
          (sidelinesUser(ability) && evaluator.model.attackRate(choice.who) > 0));
      const isRejected = !mustAct && (isStalling || (ability.heals && !hasAnyEffect(fight, ability, choice.metres)));
      choice.score = isRejected ? REJECTED : orders.applyBias(choice, evaluator.scoreAbility(ability, choice.metres));
      if (ability.heals && !ability.harms && !isRejected) choice.score *= evaluator.position.factor(Factor.Healing);
      if (choice.score > 0) choice.score -= this.resourceCost.costOf(ability, choice.score);
      if (!mustAct && choice.score <= EPSILON) choice.score = REJECTED;
    }
  }
}

const hasPositiveScore = ({ score }: Choice): boolean => score > EPSILON;

/** Returns true if the list already has scores, as it does when one use of an ability asks for a further target. */
function areAllScored(choices: ChoiceList): boolean {
  for (let index = 0; index < choices.count; index++) if (Number.isNaN(choices.at(index).score)) return false;
  return true;
}

/** Returns the best main choice or the best lesser one, or null if all were rejected. The shorter move wins a tie. */
function bestOf(choices: ChoiceList, wantMain: boolean): Choice | null {
  let best: Choice | null = null;
  for (let index = 0; index < choices.count; index++) {
    const choice = choices.at(index);
    if (isMain(choice) !== wantMain || !(choice.score > REJECTED)) continue;
    if (best === null || choice.score > best.score || (choice.score === best.score && movesLess(choice, best)))
      best = choice;
  }
  return best;
}
