import { Does, When } from '../../src/abilities/spec.js';
import { Action } from '../../src/engine/actions.js';
import { Status } from '../../src/engine/combatant.js';
import { Forbid } from '../../src/engine/forbid.js';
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
      this.turnIsOver();
      this.turn = this.using = null;
    };
    const [use, performRoutine] = [fight.abilities.use.bind(fight.abilities), fight.performRoutine.bind(fight)];
    // A reaction comes in the middle of another ability or of an attack.
    fight.abilities.use = (...details) => {
      const { using, isFree } = this;
      this.isFree = false;
      const prevents = use(...details);
      Object.assign(this, { using, isFree });
      return prevents;
    };
    fight.performRoutine = (who, routine, steps, first) => {
      this.pay(who, Action.Standard);
      this.turn.routine = { steps, made: 0, used: 0 };
      performRoutine(who, routine, steps, first);
      this.turn.routine = null;
    };
    fight.freeAttack = (who, target, weapon) => {
      const { using } = this;
      this.demand(using?.owner === who && using.attacksLeft-- > 0, 'a free attack that nothing gave');
      this.isFree = true;
      freeAttack(who, target, weapon);
      this.isFree = false;
      this.using = using;
    };
  }

  /** Every fight begins with this event. */
  ordered() {
    this.books = this.fight.combatants.map(({ sheet }) => ({
      turns: 0,
      magics: 0,
      states: new Map(),
      pools: sheet.pools.map(({ uses }) => uses),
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
    this.turn = { who, actions, attack: null, routine: null, strikers: new Set(), isOver: false };
    this.using = null;
    this.fight.combatants[who].sheet.pools.forEach(({ uses, eachRound }, at) => {
      if (eachRound) this.books[who].pools[at] = uses;
    });
  }

  turnIsOver() {
    if (!this.turn.isOver) this.books[this.turn.who].turns++;
    this.turn.isOver = true;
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
    this.mayStrike(who, target, weapon.ranged);
    if (occasion === Occasion.Action) {
      this.payForAttack(who, target, index, weapon.attacks + fight.extraAttacks[who]);
      if (!weapon.ranged) this.crowds[target].add(who);
      this.demand(this.crowds[target].size <= (fight.matchup.frontage || Infinity), 'frontage exceeded');
    } else if (occasion === Occasion.Free && !this.isFree) {
      this.demand(target === this.turn.who && !this.turn.strikers.has(who), 'a free attack that nothing gave');
      this.demand(!this.forbids(who, Forbid.Reactions), 'what a state forbids');
      this.turn.strikers.add(who);
    }
  }

  struck(who, target, { index, ranged }) {
    this.using = null;
    this.mayStrike(who, target, ranged);
    if (!this.isFree) this.payForAttack(who, target, index, this.fight.attacks[who]);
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
    this.demand(!this.forbids(who, Forbid.Move), 'what a state forbids');
    this.demand(defLost === Math.max(0, Math.abs(metres) - walk), 'a run that cost the wrong DEF');
    fight.combatants.forEach((other, foe) => {
      const isPassed = (position[foe] - position[who]) * (position[foe] - position[who] + metres) < 0;
      const blocks =
        fight.status[foe] === Status.Standing && this.canMeet(who, foe) && !this.forbids(foe, Forbid.Targeted);
      this.demand(other.side === side || !blocks || !isPassed, 'past a foe');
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
    const { when, action, uses, cooldown, recharge, range, area, pool, cost, forms } = this.specOf(owner, index);
    if (when === When.Always) return;
    if (when === When.AfterFoesTurn) this.turnIsOver();
    const { turns, abilities, pools } = this.books[owner];
    const routine = this.turn?.routine;
    const book = abilities[index];
    if (forms.length > 1) this.books[owner].magics++;
    else if (when === When.Action && routine)
      this.demand(++routine.used <= routine.steps.filter(({ ability }) => ability >= 0).length, 'an action unpaid');
    else if (when === When.Action) this.pay(owner, this.isArse ? action : Action.Standard);
    const bar = { [When.Action]: Forbid.Abilities, [When.AboutToBeHit]: Forbid.Reactions }[when];
    this.demand(!this.forbids(owner, bar), 'what a state forbids');
    if (pool >= 0) pools[pool] -= cost;
    this.demand(pool < 0 || pools[pool] >= 0, 'an ability past its limit');
    const most = when >= When.HpBelow ? 1 : uses || Infinity;
    this.demand(++book.uses <= most && turns >= book.readyAfter && book.isCharged, 'an ability past its limit');
    if (cooldown > 0) book.readyAfter = turns + cooldown + Number(this.turn?.who === owner && !this.turn.isOver);
    book.isCharged = recharge === 0;
    const { targets, repeat, effects } = forms.at(-1);
    const attacks = effects.filter(({ does }) => does === Does.Attack);
    const each = attacks.reduce((sum, { amount }) => sum + amount.count * amount.sides + amount.bonus, 0);
    const room = (area >= 0 ? this.fight.size : Math.max(1, targets)) * repeat;
    this.using = { owner, index, range: area >= 0 ? 0 : range, room, reached: new Set(), attacksLeft: room * each };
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
    this.demand(!this.forbids(who, Forbid.Healing), 'what a state forbids');
    this.affected(who);
  }

  stunned(who) {
    this.affected(who);
  }

  afflicted(who, { ability: { owner, index }, state }) {
    if (state !== null) this.books[who].states.set(state.name, { source: owner, forbids: state.forbids });
    if (this.using?.owner === owner && this.using.index === index) this.affected(who);
  }

  /** The range was measured before anyone was moved. */
  shifted() {
    if (this.using !== null) this.using.range = 0;
  }

  woreOff(who, { state }) {
    this.books[who].states.delete(state?.name);
  }

  /** A check at the end of its turn is free. */
  struggles(who, bearer, { until, state }) {
    const effort = who === bearer ? until.escapes : until.helped;
    this.demand(this.books[bearer].states.has(state.name) && this.gap(who, bearer) <= 1, 'an effort in vain');
    if (effort !== null) this.pay(who, effort.action);
  }

  private forbids(who, what, exempt = -1) {
    return [...this.books[who].states.values()].some(({ source, forbids }) => forbids & what && source !== exempt);
  }

  private canMeet(one, other) {
    return this.forbids(one, Forbid.Melee) === this.forbids(other, Forbid.Melee);
  }

  private mayStrike(who, target, ranged) {
    const isHidden = this.forbids(target, Forbid.Targeted, who) || this.forbids(who, Forbid.Others, target);
    this.demand(this.fight.status[target] <= Status.Down, 'a target not on the field');
    this.demand(!this.forbids(who, Forbid.Attack) && !isHidden, 'what a state forbids');
    this.demand(ranged || this.canMeet(who, target), 'what a state forbids');
  }

  private affected(who) {
    const { using } = this;
    if (using === null || who === using.owner || using.reached.has(who)) return;
    this.demand(using.reached.add(who).size <= using.room, 'too many targets');
    this.demand(this.gap(using.owner, who) <= (using.range || Infinity), 'an ability out of range');
  }

  /** One standard action buys as many attacks as one weapon has, if nothing but loading comes between them. */
  private payForAttack(who, target, weapon, attacks) {
    const { combatants } = this.fight;
    const { routine } = this.turn;
    this.demand(combatants[who].side !== combatants[target].side, 'an attack on a friend');
    if (routine !== null) {
      const { sheet } = combatants[who];
      const extra = attacks - (sheet.attacks ?? sheet.weapons[weapon].attacks);
      const steps = routine.steps.filter(({ ability }) => ability < 0);
      const isListed = steps.some(({ weapons }) => weapons.some(({ index }) => index === weapon));
      const isPaid = who === this.turn.who && ++routine.made <= Math.max(1, steps.length + extra);
      this.demand(isListed && isPaid, 'an action unpaid');
      return;
    }
    const made = this.turn.attack?.weapon === weapon ? this.turn.attack.made : 0;
    if (made === 0 || made >= attacks || who !== this.turn.who) this.pay(who, Action.Standard);
    this.turn.attack = { weapon, made: made + 1 };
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
