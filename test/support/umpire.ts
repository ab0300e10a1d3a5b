import { EffectKind, Trigger } from '../../src/abilities/spec/ability-spec.js';
import { Status } from '../../src/engine/state/combatant.js';
import { Forbid } from '../../src/engine/state/forbid.js';
import { ActionCost } from '../../src/engine/turn/action-cost.js';
import { AttackKind } from '../../src/engine/turn/attack-kind.js';
import { Fumble } from '../../src/systems/arse/fight/events.js';

/**
 * An independent rules checker. It listens to a fight's events, keeps its own records from the character sheets, and
 * notes every violation of a rule. It shares no logic with the code that lists legal choices. Methods that are named
 * after events are called by name, through a proxy.
 */
export class Umpire {
  readonly violations = new Set();
  /** The names of the events that have occurred. */
  readonly seenEvents = new Set();

  constructor(fight, system) {
    this.fight = fight;
    this.isArse = system === 'arse';
    fight.events = new Proxy(
      {},
      {
        get:
          (_, event) =>
          (...details) => {
            this.seenEvents.add(event);
            this[event]?.(...details);
          },
      },
    );
    const [takeTurn, freeAttack] = [fight.takeTurn.bind(fight), fight.attacks.makeForAbility.bind(fight.attacks)];
    fight.takeTurn = (who) => {
      this.turnStarts(who);
      takeTurn(who);
      this.turnIsOver();
      this.refillTurnPools();
      this.turn = this.using = null;
    };
    const [use, performRoutine] = [
      fight.abilities.executor.use.bind(fight.abilities.executor),
      fight.attacks.performRoutine.bind(fight.attacks),
    ];
    // A reaction can interrupt another ability or an attack, so their context is saved and restored.
    fight.abilities.executor.use = (...details) => {
      const { using, isFree } = this;
      this.isFree = false;
      const prevents = use(...details);
      Object.assign(this, { using, isFree });
      return prevents;
    };
    fight.attacks.performRoutine = (who, routine, steps, first) => {
      this.pay(who, ActionCost.Standard);
      this.turn.routine = { steps, made: 0, used: 0 };
      performRoutine(who, routine, steps, first);
      this.turn.routine = null;
    };
    fight.attacks.makeForAbility = (who, ...details) => {
      const { using } = this;
      this.check(using?.owner === who && using.attacksLeft-- > 0, 'a free attack that nothing gave');
      this.isFree = true;
      freeAttack(who, ...details);
      this.isFree = false;
      this.using = using;
    };
  }

  /** Resets the records. Every fight begins with this event. */
  orderDecided() {
    this.books = this.fight.state.combatants.map(({ sheet }) => ({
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
    this.crowds = this.fight.state.combatants.map(() => new Set());
    this.haveActed = new Set();
  }

  turnStarts(who) {
    if (this.haveActed.size === 0) this.statusAtRoundStart = this.fight.state.status.slice();
    this.check(!this.haveActed.has(who), 'two turns in a round');
    this.haveActed.add(who);
    const actions = this.isArse ? [ActionCost.Minor, ActionCost.Move, ActionCost.Standard] : [ActionCost.Standard];
    this.turn = { who, actions, attack: null, routine: null, strikers: new Set(), isOver: false };
    this.using = null;
    this.fight.state.combatants[who].sheet.pools.forEach(({ uses, refills }, poolIndex) => {
      if (refills === 'each_round') this.books[who].pools[poolIndex] = uses;
    });
    this.refillTurnPools();
  }

  private refillTurnPools() {
    this.fight.state.combatants.forEach(({ sheet }, who) => {
      sheet.pools.forEach(({ uses, refills }, poolIndex) => {
        if (refills === 'each_turn') this.books[who].pools[poolIndex] = uses;
      });
    });
  }

  turnIsOver() {
    if (!this.turn.isOver) this.books[this.turn.who].turns++;
    this.turn.isOver = true;
  }

  lostTurn() {
    this.turn.actions = [];
  }

  forcedToAttack(_, target) {
    this.turn.onlyTarget = target;
  }

  triedToSubdue(who, bearer) {
    this.check(who !== bearer && this.forbids(bearer, Forbid.MustAttackAllies), 'an attack on a friend');
    this.turn.onlyTarget = bearer;
  }

  triedToCut(who, bearer, { state }, weapons) {
    const reach = Math.min(...weapons.map((weapon) => weapon.reach));
    this.check(this.books[bearer].states.has(state.name) && this.distance(who, bearer) <= reach, 'an effort in vain');
    this.check(!this.forbids(who, Forbid.Attack), 'what a state forbids');
    this.pay(who, ActionCost.Standard);
  }

  lostAction() {
    this.turn.actions.pop();
  }

  attacked(who, target, { index }, occasion) {
    const { fight } = this;
    const weapon = fight.state.combatants[who].sheet.weapons[index];
    const book = this.books[who].weapons[index];
    this.using = null;
    this.check(this.distance(who, target) <= weapon.reach, 'a blow out of reach');
    this.check(weapon.natural || fight.state.inHand[who] === index, 'a weapon not in hand');
    this.check(!book.isBroken, 'a broken weapon');
    this.check(++book.shots <= (weapon.ammo || Infinity), 'no ammunition');
    this.check(++book.sinceLoading <= (weapon.shotsPerLoad || Infinity), 'not loaded');
    this.checkMayAttack(who, target, weapon.ranged);
    if (occasion === AttackKind.Action) {
      if (!this.isFree) this.payForAttack(who, target, index, weapon.attacks + fight.state.extraAttacks[who]);
      if (!weapon.ranged && fight.state.areFoes(who, target)) this.crowds[target].add(who);
      this.check(this.crowds[target].size <= (fight.state.setup.frontage || Infinity), 'frontage exceeded');
    } else if (occasion === AttackKind.Free) {
      this.check(target === this.turn.who && !this.turn.strikers.has(who), 'a free attack that nothing gave');
      this.check(!this.forbids(who, Forbid.Reactions), 'what a state forbids');
      this.turn.strikers.add(who);
    }
  }

  struck(who, target, { index, ranged }) {
    this.using = null;
    this.checkMayAttack(who, target, ranged);
    if (!this.isFree) this.payForAttack(who, target, index, this.fight.state.attacks[who]);
  }

  fumbled(who, fumble, { index }, inFull) {
    if (fumble === Fumble.Breaks && inFull) this.books[who].weapons[index].isBroken = true;
  }

  corroded(who, { index }, _total, breaks) {
    if (breaks) this.books[who].weapons[index].isBroken = true;
  }

  handled(who, how, { index }) {
    const { attack } = this.turn;
    const { using } = this;
    this.pay(who, ActionCost.Minor);
    if (how !== 'reloads') return;
    this.books[who].weapons[index].sinceLoading = 0;
    // A reload may come between the shots of one action or ability.
    this.turn.attack = attack;
    this.using = using;
  }

  moved(who, metres, defLost) {
    const { fight } = this;
    const { position } = fight.state.line;
    const { side, sheet } = fight.state.combatants[who];
    const walk = Math.ceil(fight.state.spd[who] / sheet.postureDivisor / (this.forbids(who, Forbid.FullSpeed) ? 2 : 1));
    this.pay(who, ActionCost.Move);
    this.check(Math.abs(metres) <= 2 * walk, 'too fast');
    this.check(!this.forbids(who, Forbid.Move), 'what a state forbids');
    this.check(defLost === Math.max(0, Math.abs(metres) - walk), 'a run that cost the wrong DEF');
    fight.state.combatants.forEach((other, foe) => {
      const isPassed = (position[foe] - position[who]) * (position[foe] - position[who] + metres) < 0;
      const blocks =
        fight.state.status[foe] === Status.Standing && this.canMeet(who, foe) && !this.forbids(foe, Forbid.Targeted);
      if (fight.state.isClungToBy(who, foe)) return;
      this.check(other.side === side || !blocks || !isPassed || this.forbids(who, Forbid.Blocked), 'past a foe');
      const isNearer = (position[foe] - position[who] + metres) * metres > 0;
      const isFeared = [...this.books[who].states.values()].some(
        ({ source, forbids }) => forbids & Forbid.Approach && source === foe,
      );
      this.check(other.side === side || !(isNearer && isFeared && fight.state.isStanding(foe)), 'what a state forbids');
    });
  }

  stopped(who) {
    this.pay(who, ActionCost.Move);
  }

  cast({ owner }) {
    this.pay(owner, ActionCost.Standard);
    this.check(this.books[owner].magics < this.fight.state.combatants[owner].sheet.magic, 'an ability past its limit');
  }

  used({ owner, index }) {
    const { when, action, uses, cooldown, recharge, range, area, costs, forms } = this.specOf(owner, index);
    if (when === Trigger.Always) return;
    if (when === Trigger.AfterFoesTurn) this.turnIsOver();
    const { turns, abilities, pools } = this.books[owner];
    const routine = this.turn?.routine;
    const book = abilities[index];
    if (forms.length > 1) this.books[owner].magics++;
    else if (when === Trigger.Action && routine)
      this.check(++routine.used <= routine.steps.filter(({ ability }) => ability >= 0).length, 'an action unpaid');
    else if (when === Trigger.Action) this.pay(owner, this.isArse ? action : ActionCost.Standard);
    const forbiddenBy = { [Trigger.Action]: Forbid.Abilities, [Trigger.AboutToBeHit]: Forbid.Reactions }[when];
    this.check(!this.forbids(owner, forbiddenBy), 'what a state forbids');
    for (const { pool, cost } of costs) pools[pool] -= cost;
    this.check(Math.min(...pools) >= 0, 'an ability past its limit');
    const maxUses = when >= Trigger.HpBelow ? 1 : uses || Infinity;
    this.check(++book.uses <= maxUses && turns >= book.readyAfter && book.isCharged, 'an ability past its limit');
    if (cooldown > 0) book.readyAfter = turns + cooldown + Number(this.turn?.who === owner && !this.turn.isOver);
    book.isCharged = recharge === 0;
    const { targets, repeat, effects } = forms.at(-1);
    const attacks = effects.filter(({ kind }) => kind === EffectKind.Attack);
    const attacksPerTarget = attacks.reduce((sum, { amount }) => sum + amount.count * amount.sides + amount.bonus, 0);
    const room = (area >= 0 ? this.fight.state.size : Math.max(1, targets)) * repeat;
    this.using = {
      owner,
      index,
      range: area >= 0 ? 0 : range,
      room,
      reached: new Set(),
      attacksLeft: room * attacksPerTarget,
    };
  }

  rechargeRolled({ owner, index }, roll) {
    if (roll >= this.specOf(owner, index).recharge) this.books[owner].abilities[index].isCharged = true;
  }

  effectTicked() {
    this.using = null;
  }

  /** The replay does not say what wears off the dead, so their states are forgotten here. */
  hurt(who, _damage, _stopped, _hpBefore, status) {
    if (status === Status.Dead) this.books[who].states.clear();
    this.affected(who);
  }

  healed(who) {
    this.check(!this.forbids(who, Forbid.Healing), 'what a state forbids');
    this.affected(who);
  }

  turnsLost(who) {
    this.affected(who);
  }

  effectApplied(who, { ability: { owner, index }, state, isSustained }) {
    if (state !== null) this.books[who].states.set(state.name, { source: owner, forbids: state.forbids });
    if (!isSustained && this.using?.owner === owner && this.using.index === index) this.affected(who);
  }

  /** An ability's range is measured before it moves anyone, so range is not checked after a forced move. */
  displaced() {
    if (this.using !== null) this.using.range = 0;
  }

  sourceChanged(who, { ability, state }) {
    this.books[who].states.get(state.name).source = ability.owner;
  }

  woreOff(who, { state }) {
    this.books[who].states.delete(state?.name);
  }

  /** A check to end a state costs an action, except for the free one at the end of the bearer's turn. */
  triedToEnd(who, bearer, { until, state }) {
    const effort = who === bearer ? until.escapes : until.helped;
    this.check(this.books[bearer].states.has(state.name) && this.distance(who, bearer) <= 1, 'an effort in vain');
    if (effort !== null) this.pay(who, effort.action);
  }

  private forbids(who, what, exempt = -1) {
    return [...this.books[who].states.values()].some(({ source, forbids }) => forbids & what && source !== exempt);
  }

  private canMeet(a, b) {
    const carries = (who, other) =>
      [...this.books[other].states.values()].some(
        ({ source, forbids }) => source === who && forbids & Forbid.Move && forbids & Forbid.Others,
      );
    const takesAlong = (who, other) => carries(who, other) || this.fight.state.isClungToBy(who, other);
    return this.forbids(a, Forbid.Melee) === this.forbids(b, Forbid.Melee) || takesAlong(a, b) || takesAlong(b, a);
  }

  private checkMayAttack(who, target, ranged) {
    const isHidden = this.forbids(target, Forbid.Targeted, who) || this.forbids(who, Forbid.Others, target);
    this.check(this.fight.state.status[target] <= Status.Down, 'a target not on the field');
    this.check(!this.forbids(who, Forbid.Attack) && !isHidden, 'what a state forbids');
    this.check(ranged || this.canMeet(who, target), 'what a state forbids');
  }

  private affected(who) {
    const { using } = this;
    if (using === null || who === using.owner || using.reached.has(who)) return;
    this.check(using.reached.add(who).size <= using.room, 'too many targets');
    this.check(this.distance(using.owner, who) <= (using.range || Infinity), 'an ability out of range');
  }

  /** One standard action pays for all of one weapon's attacks, provided that only reloading comes between them. */
  private payForAttack(who, target, weapon, attacks) {
    const { combatants } = this.fight.state;
    const { routine } = this.turn;
    if (this.turn.onlyTarget === target) {
      if (this.turn.attack === null) this.pay(who, ActionCost.Standard);
      this.turn.attack = { weapon, made: 1 };
      return;
    }
    this.check(combatants[who].side !== combatants[target].side, 'an attack on a friend');
    if (routine !== null) {
      const { sheet } = combatants[who];
      const extra = attacks - (sheet.attacks ?? sheet.weapons[weapon].attacks);
      const steps = routine.steps.filter(({ ability }) => ability < 0);
      const isListed = steps.some(({ weapons }) => weapons.some(({ index }) => index === weapon));
      const isPaid = who === this.turn.who && ++routine.made <= Math.max(1, steps.length + extra);
      this.check(isListed && isPaid, 'an action unpaid');
      return;
    }
    const made = this.turn.attack?.weapon === weapon ? this.turn.attack.made : 0;
    if (made === 0 || made >= attacks || who !== this.turn.who) this.pay(who, ActionCost.Standard);
    this.turn.attack = { weapon, made: made + 1 };
  }

  private pay(who, cost) {
    const { fight, turn } = this;
    const cheapest = turn.actions.findIndex((action) => action >= cost);
    const status = fight.state.setup.rules.turnOrder === 'simultaneous' ? this.statusAtRoundStart : fight.state.status;
    this.check(who === turn.who && cheapest >= 0, 'an action unpaid');
    this.check(status[who] === Status.Standing, 'the fallen acting');
    turn.actions.splice(cheapest, 1);
    turn.attack = this.using = null;
  }

  private specOf(owner, index) {
    return this.fight.state.combatants[owner].sheet.abilities[index];
  }

  private distance(a, b) {
    return this.isArse ? Math.abs(this.fight.state.line.position[a] - this.fight.state.line.position[b]) : 0;
  }

  private check(isLegal, violation) {
    if (!isLegal) this.violations.add(violation);
  }
}
