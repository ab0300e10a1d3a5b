import { Does, When } from '../../src/abilities/spec.js';
import { Action } from '../../src/engine/actions.js';
import { Status } from '../../src/engine/combatant.js';
import { Fumble, Occasion } from '../../src/systems/arse/events.js';

/**
 * Follows one fight's events, keeps books of its own from the character sheets, and notes each breach of a rule.
 * It asks nothing of the code that lists choices.
 */
export class Umpire {
  readonly breaches = new Set();
  /** The kinds of event that it has heard. */
  readonly heard = new Set();

  constructor(fight, system) {
    this.fight = fight;
    this.isArse = system === 'arse';
    fight.events = new Proxy(
      {},
      {
        get:
          (_, event) =>
          (...details) => {
            this.heard.add(event);
            this[event]?.(...details);
          },
      },
    );
    const [takeTurn, freeAttack] = [fight.takeTurn.bind(fight), fight.freeAttack.bind(fight)];
    fight.takeTurn = (who) => {
      this.turnStarts(who);
      takeTurn(who);
      this.books[who].turns++;
      this.turn = this.using = null;
    };
    fight.freeAttack = (who, target) => {
      const { using } = this;
      this.demand(using?.owner === who && using.attacksLeft-- > 0, 'a free attack that nothing gave');
      this.isFree = true;
      freeAttack(who, target);
      this.isFree = false;
      this.using = using;
    };
  }

  /** Every fight begins with this event. */
  ordered() {
    this.books = this.fight.combatants.map(({ sheet }) => ({
      turns: 0,
      magics: 0,
      weapons: sheet.weapons?.map(() => ({ shots: 0, sinceLoading: 0, isBroken: false })),
      abilities: sheet.abilities.map(() => ({ uses: 0, readyAfter: 0, isCharged: true })),
    }));
    this.turn = this.using = null;
    this.isFree = false;
    this.roundBegins();
  }

  roundBegins() {
    this.crowds = this.fight.combatants.map(() => new Set());
    this.haveActed = new Set();
  }

  turnStarts(who) {
    if (this.haveActed.size === 0) this.statusAtRoundStart = this.fight.status.slice();
    this.demand(!this.haveActed.has(who), 'two turns in a round');
    this.haveActed.add(who);
    const actions = this.isArse ? [Action.Minor, Action.Move, Action.Standard] : [Action.Standard];
    this.turn = { who, actions, attack: null, strikers: new Set() };
    this.using = null;
  }

  lostTurn() {
    this.turn.actions = [];
  }

  lostAction() {
    this.turn.actions.pop();
  }

  attacked(who, target, { index }, occasion) {
    const { fight } = this;
    const weapon = fight.combatants[who].sheet.weapons[index];
    const book = this.books[who].weapons[index];
    this.using = null;
    this.demand(this.gap(who, target) <= weapon.reach, 'a blow out of reach');
    this.demand(weapon.natural || fight.inHand[who] === index, 'a weapon not in hand');
    this.demand(!book.isBroken, 'a broken weapon');
    this.demand(++book.shots <= (weapon.ammo || Infinity), 'no ammunition');
    this.demand(++book.sinceLoading <= (weapon.shotsPerLoad || Infinity), 'not loaded');
    this.demand(fight.status[target] <= Status.Down, 'a target not on the field');
    if (occasion === Occasion.Action) {
      this.payForAttack(who, target, index, weapon.attacks + fight.extraAttacks[who]);
      if (!weapon.ranged) this.crowds[target].add(who);
      this.demand(this.crowds[target].size <= (fight.matchup.frontage || Infinity), 'frontage exceeded');
    } else if (occasion === Occasion.Free && !this.isFree) {
      this.demand(target === this.turn.who && !this.turn.strikers.has(who), 'a free attack that nothing gave');
      this.turn.strikers.add(who);
    }
  }

  struck(who, target) {
    this.using = null;
    this.demand(this.fight.status[target] <= Status.Down, 'a target not on the field');
    if (!this.isFree) this.payForAttack(who, target, 0, this.fight.attacks[who]);
  }

  fumbled(who, fumble, { index }, inFull) {
    if (fumble === Fumble.Breaks && inFull) this.books[who].weapons[index].isBroken = true;
  }

  handled(who, how, { index }) {
    const { attack } = this.turn;
    this.pay(who, Action.Minor);
    if (how !== 'reloads') return;
    this.books[who].weapons[index].sinceLoading = 0;
    this.turn.attack = attack;
  }

  moved(who, metres, defLost) {
    const { fight } = this;
    const { position } = fight.line;
    const { side, sheet } = fight.combatants[who];
    const walk = Math.ceil(fight.spd[who] / sheet.postureDivisor);
    this.pay(who, Action.Move);
    this.demand(Math.abs(metres) <= 2 * walk, 'too fast');
    this.demand(defLost === Math.max(0, Math.abs(metres) - walk), 'a run that cost the wrong DEF');
    fight.combatants.forEach((other, foe) => {
      const isPassed = (position[foe] - position[who]) * (position[foe] - position[who] + metres) < 0;
      this.demand(other.side === side || fight.status[foe] !== Status.Standing || !isPassed, 'past a foe');
    });
  }

  stopped(who) {
    this.pay(who, Action.Move);
  }

  cast({ owner }) {
    this.pay(owner, Action.Standard);
    this.demand(this.books[owner].magics < this.fight.combatants[owner].sheet.magic, 'an ability past its limit');
  }

  used({ owner, index }) {
    const { when, action, uses, cooldown, recharge, range, forms } = this.specOf(owner, index);
    const { turns, abilities } = this.books[owner];
    const book = abilities[index];
    if (forms.length > 1) this.books[owner].magics++;
    else if (when === When.Action) this.pay(owner, this.isArse ? action : Action.Standard);
    const most = when >= When.HpBelow ? 1 : uses || Infinity;
    this.demand(++book.uses <= most && turns >= book.readyAfter && book.isCharged, 'an ability past its limit');
    if (cooldown > 0) book.readyAfter = turns + cooldown + Number(this.turn?.who === owner);
    book.isCharged = recharge === 0;
    const { targets, repeat, effects } = forms.at(-1);
    const attacks = effects.filter(({ does }) => does === Does.Attack);
    const each = attacks.reduce((sum, { amount }) => sum + amount.count * amount.sides + amount.bonus, 0);
    const room = Math.max(1, targets) * repeat;
    this.using = { owner, range, room, reached: new Set(), attacksLeft: room * each };
  }

  rechargeRolled({ owner, index }, roll) {
    if (roll >= this.specOf(owner, index).recharge) this.books[owner].abilities[index].isCharged = true;
  }

  ticks() {
    this.using = null;
  }

  hurt(who) {
    this.affected(who);
  }

  healed(who) {
    this.affected(who);
  }

  stunned(who) {
    this.affected(who);
  }

  afflicted(who) {
    this.affected(who);
  }

  private affected(who) {
    const { using } = this;
    if (using === null || who === using.owner) return;
    this.demand(using.reached.add(who).size <= using.room, 'too many targets');
    this.demand(this.gap(using.owner, who) <= (using.range || Infinity), 'an ability out of range');
  }

  /** One standard action buys as many attacks as one weapon has, if nothing but loading comes between them. */
  private payForAttack(who, target, weapon, attacks) {
    const { combatants } = this.fight;
    const made = this.turn.attack?.weapon === weapon ? this.turn.attack.made : 0;
    if (made === 0 || made >= attacks || who !== this.turn.who) this.pay(who, Action.Standard);
    this.turn.attack = { weapon, made: made + 1 };
    this.demand(combatants[who].side !== combatants[target].side, 'an attack on a friend');
  }

  private pay(who, cost) {
    const { fight, turn } = this;
    const least = turn.actions.findIndex((action) => action >= cost);
    const status = fight.matchup.rules.turnOrder === 'simultaneous' ? this.statusAtRoundStart : fight.status;
    this.demand(who === turn.who && least >= 0, 'an action unpaid');
    this.demand(status[who] === Status.Standing, 'the fallen acting');
    turn.actions.splice(least, 1);
    turn.attack = this.using = null;
  }

  private specOf(owner, index) {
    return this.fight.combatants[owner].sheet.abilities[index];
  }

  private gap(one, other) {
    return this.isArse ? Math.abs(this.fight.line.position[one] - this.fight.line.position[other]) : 0;
  }

  private demand(holds, breach) {
    if (!holds) this.breaches.add(breach);
  }
}
