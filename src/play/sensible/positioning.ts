import type { AbilityHost } from '../../abilities/host.js';
import { Action, movesIn } from '../../engine/actions.js';
import type { Choices } from '../../engine/choices.js';
import { NOBODY } from '../../engine/combatant.js';
import { type Ground, gapOn } from '../../engine/ground.js';
import { type Marching, travel } from '../marching.js';
import { isHostile } from '../narrowing.js';
import type { Orders } from '../orders.js';
import { type Option, type Reasons, stepInWords } from '../reasons.js';
import type { Appraisal } from './appraisal.js';
import { ARMS_LENGTH, Footing } from './footing.js';
import { Footwork } from './footwork.js';
import type { Patience } from './patience.js';
import { Recollection } from './recollection.js';

/** What the sensible player does about ground: whether to delay, what a step costs, and where to end a turn. */
export class Positioning {
  private readonly footing: Footing;
  private readonly footwork: Footwork;
  /** Delaying comes up before the sides meet, when positions are few. */
  private readonly delayed: Recollection;
  private hasSearched = false;

  constructor(
    private readonly fight: AbilityHost,
    private readonly ground: Ground,
    private readonly appraisal: Appraisal,
    private readonly marching: Marching,
    private readonly patience: Patience,
    orders: readonly Orders[],
  ) {
    this.footing = new Footing(fight, ground, appraisal, orders);
    this.footwork = new Footwork(fight, ground, this.footing, appraisal.power);
    this.delayed = new Recollection(fight);
  }

  /** One who would only wait for the foes to come loses nothing by letting them move first. */
  delays(orders: Orders): boolean {
    const { fight, delayed } = this;
    const { who } = orders;
    const { side } = fight.combatants[who];
    const foe = this.ground.nearestFoe(who);
    if (foe === NOBODY || fight.isOut(foe) || this.isJoined(side, foe) || this.patience.isSpent(side)) return false;
    return (delayed.hasAnswered(who) ? delayed.take() : delayed.note(Number(this.wouldWait(orders, side)))) === 1;
  }

  private wouldWait({ who, deeds }: Orders, side: number): boolean {
    const { fight, footing, footwork } = this;
    const choices = fight.foresee(who, deeds);
    for (let at = 0; at < choices.count; at++) {
      const choice = choices.at(at);
      if (choice.guardLost === 0 && isHostile(fight, choice)) return false;
    }
    this.appraisal.balance.survey(side);
    footing.survey(who, false);
    if (footing.urgency > 0) return false;
    footwork.search(who, 2, false);
    return footwork.metres === 0;
  }

  /** Spends what is left of its turn on getting to the best place. */
  reposition(who: number, reasons: Reasons | null): void {
    const { fight, footing, footwork } = this;
    const moves = movesIn(fight.actions);
    const mustSearch = !this.hasSearched || reasons !== null;
    this.hasSearched = false;
    if (moves === 0 || this.isWellPlaced(who)) return;
    const { side } = fight.combatants[who];
    const isIdle = fight.actions >= Action.Standard;
    if (mustSearch) {
      const presses = this.patience.isSpent(side);
      this.appraisal.balance.survey(side);
      footing.survey(who, presses);
      footwork.tried = reasons && [];
      footwork.search(who, moves, presses);
    }
    if (reasons !== null && (footwork.metres !== 0 || isIdle)) {
      const staying = footing.worthAt(0, 0);
      const options = (footwork.tried ?? []).map(({ words, worth }) => ({ words, worth: worth - staying }));
      reasons.compared(who, options, this.appraisal.balance.strengthOf(1 - side));
    }
    footwork.tried = null;
    if (isIdle && footwork.metres <= 0) this.patience.holdBack(side);
    travel(fight, this.ground, who, footwork.metres);
  }

  /** Adds to each choice the worth of where it leaves its maker. The foes must have been surveyed. */
  addFooting(choices: Choices, { who, picksGround }: Orders, presses: boolean): void {
    const { footing, footwork } = this;
    const { actions } = this.fight;
    this.appraisal.balance.surveyFriends();
    footing.survey(who, presses);
    const staying = footing.worthAt(0, 0);
    let metres = 0;
    let worth = 0;
    let afterwards = Number.NaN;
    for (let at = 0; at < choices.count; at++) {
      const choice = choices.at(at);
      if (choice.worth === Number.NEGATIVE_INFINITY) continue;
      if (choice.metres !== 0) {
        if (choice.metres !== metres) worth = footing.worthAt(choice.metres, choice.guardLost) - staying;
        metres = choice.metres;
        choice.worth += worth;
      } else if (picksGround && choice.cost >= Action.Standard && movesIn(actions - choice.cost) > 0) {
        if (Number.isNaN(afterwards)) {
          footwork.search(who, 1, false);
          afterwards = footwork.worth - staying;
        }
        choice.worth += afterwards;
      }
    }
  }

  /** After `addFooting`: the worth of spending the whole turn on moving. */
  worthOfMoving({ who, picksGround }: Orders, presses: boolean): number {
    const { footing, footwork } = this;
    const moves = movesIn(this.fight.actions);
    if (picksGround) footwork.search(who, moves, presses);
    else {
      footwork.metres = this.marching.approach(who, moves);
      footwork.worth = footing.worthAt(footwork.metres, footwork.guardLostOver(who, footwork.metres, moves));
    }
    return footwork.worth - footing.worthAt(0, 0);
  }

  /** That move is what it has settled on, so `reposition` need not search again. */
  keepToSearch(): void {
    this.hasSearched = true;
  }

  /** That move, for a replay. */
  asOption(who: number, worth: number): Option {
    const { metres } = this.footwork;
    return { words: stepInWords(metres, this.footwork.guardLostOver(who, metres, movesIn(this.fight.actions))), worth };
  }

  /** Whether anyone of the side is already at grips with `foe`. */
  private isJoined(side: number, foe: number): boolean {
    const { fight } = this;
    for (let friend = fight.sideStart[side]; friend < fight.sideStart[side + 1]; friend++) {
      if (fight.isStanding(friend) && gapOn(this.ground, friend, foe) < ARMS_LENGTH) return true;
    }
    return false;
  }

  /** Whether it is where it should be: at grips and best so, or using its best means from behind a friend. */
  private isWellPlaced(who: number): boolean {
    const { fight, ground } = this;
    const foe = ground.nearestFoe(who);
    if (foe === NOBODY) return true;
    this.appraisal.power.lookAgain();
    const { nearReach } = this.appraisal.power.outputOf(who);
    const gap = gapOn(ground, who, foe);
    if (gap > nearReach || nearReach <= ARMS_LENGTH) return gap <= nearReach;
    const { side } = fight.combatants[who];
    for (let friend = fight.sideStart[side]; friend < fight.sideStart[side + 1]; friend++) {
      if (fight.isStanding(friend) && gapOn(ground, friend, foe) + ARMS_LENGTH <= gap) return true;
    }
    return false;
  }
}
