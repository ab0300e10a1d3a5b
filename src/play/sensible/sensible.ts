import type { AbilityHost } from '../../abilities/host.js';
import { Whom } from '../../abilities/spec.js';
import { hasAnyEffect } from '../../abilities/targets.js';
import { Action, type Actions, movesIn } from '../../engine/actions.js';
import { type Choice, type Choices, Deed } from '../../engine/choices.js';
import { NOBODY } from '../../engine/combatant.js';
import { type Ground, gapOn } from '../../engine/ground.js';
import type { Store } from '../../engine/store.js';
import { type Marching, travel } from '../marching.js';
import { type Mind, worthiest } from '../mind.js';
import { isAttack, type Narrowing } from '../narrowing.js';
import type { Orders } from '../orders.js';
import { type Option, type Reasons, stepInWords } from '../reasons.js';
import { TIE } from '../targeting.js';
import { Appraisal } from './appraisal.js';
import { ARMS_LENGTH, Footing } from './footing.js';
import { Footwork } from './footwork.js';
import { Patience } from './patience.js';
import { Thrift } from './thrift.js';

const NEVER = Number.NEGATIVE_INFINITY;

/** Takes the choice that does most for its side now. */
export class Sensible implements Mind {
  reasons: Reasons | null = null;
  /** These are there once it has studied the fight, if anyone has anything to weigh. */
  thrift!: Thrift;
  private appraisal!: Appraisal;
  private footing: Footing | null = null;
  private footwork: Footwork | null = null;
  private readonly patience: Patience;
  private readonly hasAnythingToWeigh: boolean;

  constructor(
    private readonly fight: AbilityHost,
    private readonly orders: readonly Orders[],
    private readonly narrowing: Narrowing,
    private readonly marching: Marching | null,
    store: Store,
  ) {
    const own = orders.filter(({ tactics }) => tactics.play === 'sensible');
    const weighsSteps = ({ tactics }: Orders): boolean =>
      fight.ground !== null && [tactics.charge, tactics.delay, tactics.keepDistance].includes('best');
    this.hasAnythingToWeigh = own.some(
      (each) => each.target === 'best' || each.tactics.weapon === 'best' || weighsSteps(each),
    );
    const mayStall = ({ picksGround, who }: Orders): boolean =>
      picksGround || fight.abilities.actions[who].some(({ harms, uses, isSpell }) => !harms && uses === 0 && !isSpell);
    this.patience = new Patience(fight, store, own.some(mayStall));
  }

  /** Works out what no fight changes. The fight must be as it opens. */
  study(): void {
    const { fight, orders } = this;
    if (!this.hasAnythingToWeigh) return;
    this.appraisal = new Appraisal(fight, orders);
    this.thrift = new Thrift(fight, this.appraisal);
    if (fight.ground === null) return;
    this.footing = new Footing(fight, fight.ground, this.appraisal, orders);
    this.footwork = new Footwork(fight, fight.ground, this.footing, this.appraisal.power);
  }

  /** In an adventure: `later` is a fight that comes before the party's uses come back. */
  saveFor(later: Sensible): void {
    if (this.hasAnythingToWeigh && later.hasAnythingToWeigh) this.thrift.saveFor(later.thrift);
  }

  decide(choices: Choices, orders: Orders, must: boolean): Choice | null {
    const { side } = this.fight.combatants[orders.who];
    const choice = this.weigh(choices, orders, must, this.fight.actions);
    if (choice === null) return null;
    if (isAttack(choice) || this.fight.abilities.all[choice.ability].harms) this.patience.strike(side);
    else if (choice.cost >= Action.Standard) this.patience.holdBack(side);
    return choice;
  }

  aim(choices: Choices, orders: Orders): Choice {
    const { fight, appraisal, narrowing } = this;
    const ability = fight.abilities.all[choices.at(0).ability];
    this.survey(orders.who);
    for (let at = 0; at < choices.count; at++) {
      const choice = choices.at(at);
      choice.worth = appraisal.ofAim(ability, choice.form, choice.target);
    }
    choices.prefer(isOfWorth);
    narrowing.toUsefulAims(choices, orders);
    if (ability.whom === Whom.Foes || (ability.whom === Whom.Everyone && isOfWorth(choices.at(0))))
      narrowing.toOrderedTargets(choices, orders);
    this.reasons?.weighed(choices, [], this.whole());
    return worthiest(choices, fight.dice);
  }

  /** One who would only wait for the foes to come loses nothing by letting them move first. */
  delays(orders: Orders): boolean {
    const { fight, footing, footwork } = this;
    const { who } = orders;
    if (footing === null || footwork === null || this.patience.isSpent(fight.combatants[who].side)) return false;
    const choices = fight.foresee(who, orders.deeds);
    for (let at = 0; at < choices.count; at++) {
      const choice = choices.at(at);
      if (choice.guardLost === 0 && (isAttack(choice) || fight.abilities.all[choice.ability].harms)) return false;
    }
    this.survey(who);
    footing.survey(who, false);
    if (footing.urgency > 0) return false;
    footwork.search(who, 2, false);
    return footwork.metres === 0;
  }

  /** Spends what is left of its turn on getting to the best place. */
  reposition({ who }: Orders): void {
    const { fight, footing, footwork, reasons } = this;
    const { ground } = fight;
    const moves = movesIn(fight.actions);
    if (ground === null || footing === null || footwork === null || moves === 0 || this.isWellPlaced(who, ground))
      return;
    const { side } = fight.combatants[who];
    const isIdle = fight.actions >= Action.Standard;
    this.survey(who);
    const presses = this.patience.isSpent(side);
    footing.survey(who, presses);
    footwork.tried = reasons && [];
    footwork.search(who, moves, presses);
    if (footwork.metres !== 0 || isIdle)
      reasons?.compared(who, this.againstStaying(footwork.tried ?? []), this.whole());
    footwork.tried = null;
    if (isIdle && footwork.metres <= 0 && footing.gap > 0) this.patience.holdBack(side);
    travel(fight, ground, who, footwork.metres);
  }

  /** Whether it is where it should be: at grips and best so, or using its best means from behind a friend. */
  private isWellPlaced(who: number, ground: Ground): boolean {
    const { fight } = this;
    const foe = ground.nearestFoe(who);
    if (foe === NOBODY) return true;
    const { nearReach } = this.appraisal.power.outputOf(who);
    const gap = gapOn(ground, who, foe);
    if (gap > nearReach || nearReach <= ARMS_LENGTH) return gap <= nearReach;
    const { side } = fight.combatants[who];
    for (let friend = fight.sideStart[side]; friend < fight.sideStart[side + 1]; friend++) {
      if (fight.isStanding(friend) && gapOn(ground, friend, foe) + ARMS_LENGTH <= gap) return true;
    }
    return false;
  }

  private survey(who: number): void {
    this.appraisal.balance.survey(this.fight.combatants[who].side);
  }

  private whole(): number {
    const { balance } = this.appraisal;
    return balance.strengthOf(1 - balance.side);
  }

  private againstStaying(options: readonly Option[]): Option[] {
    const staying = this.footing?.worthAt(0, 0) ?? 0;
    return options.map(({ words, worth }) => ({ words, worth: worth - staying }));
  }

  private weigh(choices: Choices, orders: Orders, must: boolean, actions: Actions): Choice | null {
    const { fight } = this;
    const { who, tactics } = orders;
    let mayAttack = false;
    let mayAttackHere = false;
    let mayWalkUp = false;
    for (let at = 0; at < choices.count; at++) {
      const choice = choices.at(at);
      mayAttack ||= isAttack(choice);
      mayAttackHere ||= isAttack(choice) && choice.metres === 0;
      mayWalkUp ||= isAttack(choice) && choice.guardLost === 0;
    }
    const isBound = mayAttackHere || tactics.charge === true || (mayWalkUp && !orders.picksGround);
    const presses = choices.count > 1 || !isBound ? this.patience.isSpent(fight.combatants[who].side) : false;
    const mayPass = !must && !(mayAttack && isBound) && !(mayWalkUp && presses);
    if (choices.count === 1 && !mayPass) return choices.at(0);

    this.survey(who);
    this.appraise(choices, must, presses && mayAttack);
    const lesser = must ? null : bestOf(choices, false);
    const hasMain = this.footing !== null && this.hangsOnFooting(choices, mayPass);
    const passing = hasMain ? this.addFooting(choices, orders, actions, presses) : 0;
    let main = must ? choices.at(0) : bestOf(choices, true);
    if (main !== null && mayPass && main.worth <= passing) main = null;
    const others = mayPass && hasMain && this.reasons ? [{ words: this.passingInWords(orders), worth: passing }] : [];
    this.reasons?.weighed(choices, others, this.whole());
    if (lesser !== null && (main === null || (lesser.cost & main.cost) === 0 || lesser.worth > main.worth))
      return lesser;
    if (main === null) return null;
    if (!must) choices.keep(isMain);
    return worthiest(choices, fight.dice);
  }

  /** Whether where it ends up could decide its main action. One that does most without a step needs no more thought. */
  private hangsOnFooting(choices: Choices, mayPass: boolean): boolean {
    const best = bestOf(choices, true);
    if (best === null) return false;
    return best.metres !== 0 || (mayPass && !(best.deed === Deed.Use && this.fight.abilities.all[best.ability].harms));
  }

  /** An ability that does no good is never picked freely, and nor is one that hurts nobody once patience is spent. */
  private appraise(choices: Choices, must: boolean, mustHurt: boolean): void {
    const { appraisal, fight } = this;
    let mayGamble = false;
    for (let at = 0; at < choices.count; at++) {
      const spell = choices.at(at).deed === Deed.Use ? fight.abilities.all[choices.at(at).ability] : null;
      mayGamble ||= spell !== null && spell.isSpell && spell.harms;
    }
    for (let at = 0; at < choices.count; at++) {
      const choice = choices.at(at);
      if (choice.deed !== Deed.Use) {
        choice.worth = appraisal.ofAttack(choice);
        if (mayGamble && choice.weapon !== null) {
          const { hits } = fight.forecast(choice.who, choice.weapon, choice.target, 0);
          const hitsInAll = Math.min(1, hits * fight.attacksWith(choice.who, choice.weapon));
          if (hits > 0) choice.worth = hitsInAll * appraisal.balance.gamble(choice.worth / hitsInAll);
        }
        // Of equals it takes the weapon that costs least to get ready, and of the fallen the nearest to death.
        choice.worth -= 4 * TIE * (choice.cost + (choice.deed === Deed.Finish ? 8 * fight.hp[choice.target] : 0));
        continue;
      }
      const ability = fight.abilities.all[choice.ability];
      const isIdle = mustHurt && !ability.harms && choice.cost >= Action.Standard;
      const isFutile = !must && (isIdle || (ability.heals && !hasAnyEffect(fight.abilities, ability, choice.metres)));
      choice.worth = isFutile ? NEVER : appraisal.ofUse(ability, choice.metres);
      if (choice.worth > 0) choice.worth -= this.thrift.priceOf(ability);
      if (!must && choice.worth <= TIE) choice.worth = NEVER;
    }
  }

  /** Adds to each choice the worth of where it leaves its maker. Returns the worth of only moving. */
  private addFooting(choices: Choices, orders: Orders, actions: Actions, presses: boolean): number {
    const { footing, footwork, marching } = this;
    const { who } = orders;
    if (footing === null || footwork === null || marching === null) return 0;
    footing.survey(who, presses);
    const staying = footing.worthAt(0, 0);
    let metres = 0;
    let worth = 0;
    let afterwards = Number.NaN;
    for (let at = 0; at < choices.count; at++) {
      const choice = choices.at(at);
      if (choice.worth === NEVER) continue;
      if (choice.metres !== 0) {
        if (choice.metres !== metres) worth = footing.worthAt(choice.metres, choice.guardLost) - staying;
        metres = choice.metres;
        choice.worth += worth;
      } else if (orders.picksGround && isMain(choice) && movesIn(actions - choice.cost) > 0) {
        if (Number.isNaN(afterwards)) {
          footwork.search(who, 1, false);
          afterwards = footwork.worth - staying;
        }
        choice.worth += afterwards;
      }
    }
    const moves = movesIn(actions);
    if (orders.picksGround) footwork.search(who, moves, presses);
    else {
      footwork.metres = marching.approach(who, moves);
      footwork.worth = footing.worthAt(footwork.metres, footwork.guardLostOver(who, footwork.metres, moves));
    }
    return footwork.worth - staying;
  }

  private passingInWords({ who }: Orders): string {
    const metres = this.footwork?.metres ?? 0;
    return stepInWords(metres, this.footwork?.guardLostOver(who, metres, movesIn(this.fight.actions)) ?? 0);
  }
}

const isOfWorth = ({ worth }: Choice): boolean => worth > TIE;
const isMain = ({ cost }: Choice): boolean => cost >= Action.Standard;

/** Among those that take the standard action, or among those that leave it. */
function bestOf(choices: Choices, main: boolean): Choice | null {
  let best: Choice | null = null;
  for (let at = 0; at < choices.count; at++) {
    const choice = choices.at(at);
    if (isMain(choice) === main && choice.worth > (best?.worth ?? NEVER)) best = choice;
  }
  return best;
}
