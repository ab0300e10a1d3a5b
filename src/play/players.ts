import type { AbilityHost } from '../abilities/host.js';
import { Action, movesIn } from '../engine/actions.js';
import { type Choice, type Choices, Deed, type Player } from '../engine/choices.js';
import { NOBODY, Status } from '../engine/combatant.js';
import type { Store } from '../engine/store.js';
import { Careless } from './careless.js';
import { Expert } from './expert.js';
import { Hands } from './hands.js';
import { Marching, travel } from './marching.js';
import type { Mind } from './mind.js';
import { isHostile, Narrowing } from './narrowing.js';
import { Orders, Told } from './orders.js';
import type { Reasons } from './reasons.js';
import { Sensible } from './sensible/sensible.js';
import { favourite } from './targeting.js';

/** Plays everyone in a fight. The shape of a turn and obeying orders are the same for all; minds differ. */
export class Players implements Player {
  readonly sensible: Sensible;
  /** By side, where it has drills. */
  readonly experts: readonly (Expert | null)[];
  private reasons: Reasons | null = null;
  /** These two are by combatant. */
  private readonly orders: readonly Orders[];
  private readonly minds: readonly Mind[];
  private readonly narrowing: Narrowing;
  private readonly hands: Hands;
  private readonly marching: Marching | null;

  constructor(
    private readonly fight: AbilityHost,
    store: Store,
  ) {
    this.orders = fight.combatants.map((_, who) => new Orders(fight, who));
    this.narrowing = new Narrowing(fight);
    this.hands = new Hands(fight, this.narrowing);
    this.marching = fight.ground && new Marching(fight, fight.ground, this.orders);
    this.sensible = new Sensible(fight, this.orders, this.narrowing, this.marching, store);
    const careless = new Careless(fight, this.narrowing);
    this.experts = fight.matchup.sides.map(({ drills }) => (drills ? new Expert(fight, this.sensible, drills) : null));
    this.minds = fight.combatants.map(({ tactics: { play }, side }) =>
      play === 'careless' ? careless : (play === 'expert' && this.experts[side]) || this.sensible,
    );
  }

  /** Has each choice explained from now on. */
  explainTo(reasons: Reasons | null): void {
    this.reasons = this.sensible.reasons = reasons;
    for (const expert of this.experts) if (expert !== null) expert.reasons = reasons;
  }

  plainTarget(who: number): number {
    const orders = this.orders[who];
    const target = favourite(this.fight, orders);
    if (this.reasons !== null) this.reasons.aimedByRule(orders, target);
    return target;
  }

  pick(choices: Choices): Choice {
    const { who } = choices;
    const orders = this.orders[who];
    const { deed } = choices.at(0);
    const stop = choices.at(choices.count - 1);
    if (deed === Deed.Use || deed === Deed.Move) return this.minds[who].prefer(choices);
    this.narrowing.toLineUnderWay(choices);
    if (deed === Deed.Aim) return this.minds[who].aim(choices, orders);
    if (deed === Deed.Draw) {
      const weapon = this.hands.weaponToHold(orders);
      return (weapon && choices.find(Deed.Draw, weapon)) ?? stop;
    }
    const first = choices.at(0);
    this.narrowing.toAttacks(choices, orders);
    return this.decide(choices, orders, true) ?? (stop.deed === Deed.Stop ? stop : first);
  }

  private decide(choices: Choices, orders: Orders, must: boolean): Choice | null {
    const choice = choices.count === 0 ? null : this.minds[orders.who].decide(choices, orders, must);
    if (choice === null) return null;
    if (choices.count === 1) this.reasons?.hadNoOther(orders, choice);
    if (isHostile(this.fight, choice)) this.sensible.patience.strike(orders.side);
    return choice;
  }

  delays(who: number): boolean {
    const { fight } = this;
    const orders = this.orders[who];
    const { delay } = orders;
    if (delay === Told.Never || fight.isOut(who) || orders.morale() !== Status.Standing) return false;
    if (delay === Told.Nothing) return this.sensible.positioning?.delays(orders) === true;
    const attacks = fight.foresee(who, Deed.Attack);
    for (let at = 0; at < attacks.count; at++) if ((attacks.at(at).cost & Action.Move) === 0) return false;
    return true;
  }

  takeTurn(who: number): void {
    const { fight } = this;
    const orders = this.orders[who];
    if (orders.mayGiveUp && this.givesUp(orders)) return;
    const hadAction = fight.actions >= Action.Standard;
    const mayUse = (orders.deeds & Deed.Use) !== 0 && this.narrowing.mayWantAbility(orders);
    const aim = !hadAction || orders.needsList || mayUse ? NOBODY : favourite(fight, orders);
    if (this.reasons !== null && fight.plainWeapon(who, aim) !== null) this.reasons.aimedByRule(orders, aim);
    // Most of a turn's time would go to making a list.
    const weapon = fight.attackPlainly(aim);
    if (weapon === null) this.takeWholeTurn(orders, aim, hadAction);
    else {
      this.sensible.patience.strike(orders.side);
      const hasLostIt = orders.draws && fight.heldWeapon(who) !== weapon && !weapon.natural;
      if (orders.movesOn || hasLostIt) this.roundOff(orders, true);
    }
  }

  /** `aim` is whom its rule has picked already, if anyone. */
  private takeWholeTurn(orders: Orders, aim: number, hadAction: boolean): void {
    const { fight } = this;
    const from = fight.ground?.position[orders.who];
    this.hands.rearm(orders);
    this.obey(orders);
    this.act(orders, aim);
    this.roundOff(orders, hadAction);
    if (fight.actions >= Action.Standard && fight.ground?.position[orders.who] === from) this.take(Deed.Stop);
  }

  /** Spends what is left on getting ready for the next turn. */
  private roundOff(orders: Orders, hadAction: boolean): void {
    const { fight, hands } = this;
    const { who } = orders;
    if (fight.actions === 0 || !fight.mayAct(who)) return;
    if (orders.picksGround) this.sensible.positioning?.reposition(who, this.reasons);
    if (!hadAction || fight.actions >= Action.Standard) this.getReady(orders, hadAction);
    hands.rearm(orders);
    if (orders.keepsDistance > 0) this.marching?.keepDistance(who);
    if (orders.reloads) hands.reload(fight.heldWeapon(who));
  }

  private take(deed: Deed): boolean {
    const choice = this.fight.offer(deed).find(deed);
    if (choice !== null) this.fight.apply(choice);
    return choice !== null;
  }

  private givesUp(orders: Orders): boolean {
    const wish = orders.morale();
    return wish !== Status.Standing && this.take(wish === Status.Fled ? Deed.Flee : Deed.Surrender);
  }

  /** Goes down the designer's list, doing each thing that it can still afford. */
  private obey(orders: Orders): void {
    const { fight } = this;
    for (let index = 0; index < orders.listed.length; index++) {
      const line = orders.listed[index];
      const choices = fight.offer(line.deeds);
      this.narrowing.toLine(choices, orders, line);
      const choice = this.decide(choices, orders, true);
      if (choice === null) continue;
      this.narrowing.underWay = line.condition;
      fight.apply(choice);
      this.narrowing.underWay = null;
    }
  }

  /** Attacks and uses abilities, until it has had its main action or wants nothing more. */
  private act(orders: Orders, aim: number): void {
    const { fight, narrowing } = this;
    for (;;) {
      const choices = fight.offer(narrowing.mayWantAbility(orders) ? orders.deeds : orders.deeds & ~Deed.Use);
      narrowing.toFreeChoices(choices, orders, aim);
      const isOrdered = orders.cast === Told.Always && choices.find(Deed.Attack) === null;
      const choice = this.decide(choices, orders, isOrdered && this.isSpell(choices));
      if (choice === null) return;
      const isMain = choice.cost >= Action.Standard;
      fight.apply(choice);
      // A step that fails leaves the standard action unspent.
      if (isMain && (!orders.hasLesserActions || fight.actions >= Action.Standard)) return;
    }
  }

  private isSpell(choices: Choices): boolean {
    const use = choices.find(Deed.Use);
    return use !== null && this.fight.abilities.all[use.ability].isSpell;
  }

  /** With no attack this turn: closes in if it is told to, and gets out the weapon that it will want for the next. */
  private getReady(orders: Orders, hadAction: boolean): void {
    const { fight, hands, marching } = this;
    const attack = hadAction ? null : hands.nextAttack(orders);
    if (attack !== null) {
      const { weapon, metres } = attack;
      hands.draw(weapon);
      hands.reload(weapon);
      if (metres === 0) return;
    }
    if (marching !== null && fight.ground !== null && !orders.picksGround)
      travel(fight, fight.ground, orders.who, marching.approach(orders.who, movesIn(fight.actions)));
    if (fight.actions > 0 && fight.mayAct(orders.who)) hands.draw(hands.weaponToHold(orders));
  }
}
