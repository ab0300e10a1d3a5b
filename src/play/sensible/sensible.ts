import type { AbilityHost } from '../../abilities/host.js';
import { When, Whom } from '../../abilities/spec.js';
import { hasAnyEffect } from '../../abilities/targets.js';
import { Action } from '../../engine/actions.js';
import { type Choice, type Choices, Deed } from '../../engine/choices.js';
import type { Store } from '../../engine/store.js';
import type { Marching } from '../marching.js';
import { type Mind, worthiest } from '../mind.js';
import { isAttack, isHostile, type Narrowing } from '../narrowing.js';
import { type Orders, Told } from '../orders.js';
import type { Reasons } from '../reasons.js';
import { TIE } from '../targeting.js';
import { Appraisal } from './appraisal.js';
import { Patience } from './patience.js';
import { Positioning } from './positioning.js';
import { Recollection } from './recollection.js';
import { Thrift } from './thrift.js';

const NEVER = Number.NEGATIVE_INFINITY;

/** Takes the choice that does most for its side now. */
export class Sensible implements Mind {
  reasons: Reasons | null = null;
  /** `study` sets these three, unless everyone in the fight is careless. */
  positioning: Positioning | null = null;
  private thrift!: Thrift;
  private appraisal!: Appraisal;
  readonly patience: Patience;
  private readonly isInUse: boolean;
  /** The worths of free choices, and those of an action's targets. */
  private readonly worths: Recollection;
  private readonly aims: Recollection;

  constructor(
    private readonly fight: AbilityHost,
    private readonly orders: readonly Orders[],
    private readonly narrowing: Narrowing,
    private readonly marching: Marching | null,
    store: Store,
  ) {
    const own = orders.filter(({ tactics }) => tactics.play !== 'careless');
    this.isInUse = own.length > 0;
    const mayStall = ({ picksGround, who }: Orders): boolean =>
      picksGround || fight.abilities.actions[who].some(({ harms, uses, isSpell }) => !harms && uses === 0 && !isSpell);
    this.patience = new Patience(fight, store, own.some(mayStall));
    this.worths = new Recollection(fight);
    this.aims = new Recollection(fight);
  }

  /** Works out what no fight changes. The fight must be as it opens. */
  study(): void {
    const { fight, orders, marching } = this;
    if (!this.isInUse) return;
    // What always holds is part of how dangerous and how tough someone is.
    const counted = fight.ledger.slice();
    fight.abilities.passives.refresh();
    fight.ledger.set(counted);
    this.appraisal = new Appraisal(fight, orders);
    this.thrift = new Thrift(fight, this.appraisal);
    if (fight.ground !== null && marching !== null)
      this.positioning = new Positioning(fight, fight.ground, this.appraisal, marching, this.patience, orders);
    fight.reset();
  }

  /** In an adventure: `later` is a fight that comes before the party's uses come back. */
  saveFor(later: Sensible): void {
    if (this.isInUse && later.isInUse) this.thrift.saveFor(later.thrift);
  }

  decide(choices: Choices, orders: Orders, must: boolean): Choice | null {
    const { side } = orders;
    const choice = this.weigh(choices, orders, side, must);
    if (choice === null) return null;
    if (isMain(choice) && !isHostile(this.fight, choice)) this.patience.holdBack(side);
    return choice;
  }

  aim(choices: Choices, orders: Orders): Choice {
    const { fight, appraisal, narrowing } = this;
    const { side } = orders;
    const ability = fight.abilities.all[choices.at(0).ability];
    // What a trigger is worth can hang on the blow that set it off, which is in no cell.
    const aims = ability.when === When.Action ? this.recalling(this.aims) : null;
    narrowing.toUsefulAims(choices, orders);
    if (choices.count === 1) return choices.at(0);
    if (!areWeighed(choices) && !aims?.hasWeighed(choices)) {
      appraisal.survey(side);
      for (let at = 0; at < choices.count; at++) {
        const choice = choices.at(at);
        choice.worth = orders.leaning(choice, appraisal.ofAim(ability, choice.form, choice.target));
      }
      aims?.noteWorths(choices);
    }
    choices.prefer(isOfWorth);
    if (ability.whom === Whom.Foes || (ability.whom === Whom.Everyone && isOfWorth(choices.at(0))))
      narrowing.toOrderedTargets(choices, orders);
    this.reasons?.weighed(choices, [], appraisal.balance.strengthOf(1 - side));
    return worthiest(choices, fight.dice);
  }

  prefer(choices: Choices): Choice {
    const { fight, appraisal } = this;
    const { side } = fight.combatants[choices.who];
    appraisal.survey(side);
    for (let at = 0; at < choices.count; at++) {
      const choice = choices.at(at);
      const ability = fight.abilities.all[choice.ability];
      choice.worth =
        choice.deed === Deed.Move
          ? appraisal.lasting.worthOfShift(choice.target, choice.metres)
          : appraisal.ofTrigger(ability, choice.target) / ability.cost;
    }
    this.reasons?.weighed(choices, [], appraisal.balance.strengthOf(1 - side));
    return worthiest(choices, fight.dice);
  }

  private weigh(choices: Choices, orders: Orders, side: number, must: boolean): Choice | null {
    const { positioning } = this;
    let attacks = 0;
    let mayAttackHere = false;
    let mayWalkUp = false;
    for (let at = 0; at < choices.count; at++) {
      const choice = choices.at(at);
      if (!isAttack(choice)) continue;
      attacks++;
      mayAttackHere ||= choice.metres === 0;
      mayWalkUp ||= choice.guardLost === 0;
    }
    const mayAttack = attacks > 0;
    const isBound = mayAttackHere || (mayAttack && orders.charge === Told.Always) || (mayWalkUp && !orders.picksGround);
    if (choices.count === 1 && (must || isBound)) return choices.at(0);
    const presses = this.patience.isSpent(side);
    const mayPass = !(must || isBound || (mayWalkUp && presses));
    // Only a free choice is sure to come between actions, when all that bears on it is in the cells.
    const worths = must ? null : this.recalling(this.worths);
    if (!worths?.hasWeighed(choices)) {
      this.appraisal.survey(side, attacks === choices.count);
      this.appraise(choices, orders, must, presses && mayAttack);
      worths?.noteWorths(choices);
    }
    const lesser = must || !orders.hasLesserActions ? null : bestOf(choices, false);
    let main = bestOf(choices, true);
    const weighsGround = positioning !== null && main !== null && this.hangsOnFooting(main, mayPass);
    if (weighsGround) {
      positioning.addFooting(choices, orders, presses);
      main = bestOf(choices, true);
    }
    const moving = weighsGround && mayPass ? positioning.worthOfMoving(orders, presses) : 0;
    if (must) main = choices.at(0);
    if (main !== null && mayPass && main.worth <= moving) main = null;
    this.reasons?.weighed(
      choices,
      weighsGround && mayPass ? [positioning.asOption(orders.who, moving)] : [],
      this.appraisal.balance.strengthOf(1 - side),
    );
    // What leaves the standard action comes first, unless it takes an action that the main one needs.
    if (lesser !== null && (main === null || (lesser.cost & main.cost) === 0 || lesser.worth > main.worth))
      return lesser;
    if (main === null) {
      if (weighsGround && mayPass && orders.picksGround) positioning.keepToSearch();
      return null;
    }
    if (lesser !== null) choices.keep(isMain);
    return worthiest(choices, this.fight.dice);
  }

  /** On ground a position seldom comes up twice, and reasons need the survey. */
  private recalling(recollection: Recollection): Recollection | null {
    return this.fight.ground === null && this.reasons === null ? recollection : null;
  }

  /** Whether where it ends up could decide its main action. One that does most without a step needs no more thought. */
  private hangsOnFooting(best: Choice, mayPass: boolean): boolean {
    return best.metres !== 0 || (mayPass && (isAttack(best) || !isHostile(this.fight, best)));
  }

  /** An ability that does no good is never picked freely, and nor is one that hurts nobody once patience is spent. */
  private appraise(choices: Choices, orders: Orders, must: boolean, mustHurt: boolean): void {
    const { appraisal, fight } = this;
    let mayGamble = false;
    for (let at = choices.count - 1; at >= 0; at--) {
      const choice = choices.at(at);
      if (choice.deed === Deed.Escape) {
        choice.worth = appraisal.ofEscape(choice);
        if (!must && choice.worth <= TIE) choice.worth = NEVER;
        continue;
      }
      if (choice.deed !== Deed.Use) {
        // Of equals it takes the weapon that costs least to get ready, and of the fallen the nearest to death.
        const effort = choice.cost + (choice.deed === Deed.Finish ? 8 * fight.hp[choice.target] : 0);
        choice.worth = orders.leaning(choice, appraisal.ofAttack(choice, mayGamble)) - 4 * TIE * effort;
        continue;
      }
      // Abilities are listed last, so this is known before any attack is weighed.
      const ability = fight.abilities.all[choice.ability];
      mayGamble ||= ability.isSpell && ability.harms;
      const isIdle = mustHurt && !ability.harms && isMain(choice);
      const isFutile = !must && (isIdle || (ability.heals && !hasAnyEffect(fight.abilities, ability, choice.metres)));
      choice.worth = isFutile ? NEVER : orders.leaning(choice, appraisal.ofUse(ability, choice.metres));
      if (choice.worth > 0) choice.worth -= this.thrift.priceOf(ability);
      if (!must && choice.worth <= TIE) choice.worth = NEVER;
    }
  }
}

const isOfWorth = ({ worth }: Choice): boolean => worth > TIE;
const isMain = ({ cost }: Choice): boolean => cost >= Action.Standard;

/** As they are when the next target of the same use is asked for. */
function areWeighed(choices: Choices): boolean {
  for (let at = 0; at < choices.count; at++) if (Number.isNaN(choices.at(at).worth)) return false;
  return true;
}

/** Among those that take the standard action, or among those that leave it. */
function bestOf(choices: Choices, main: boolean): Choice | null {
  let best: Choice | null = null;
  for (let at = 0; at < choices.count; at++) {
    const choice = choices.at(at);
    if (isMain(choice) === main && choice.worth > (best === null ? NEVER : best.worth)) best = choice;
  }
  return best;
}
