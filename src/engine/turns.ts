import { Action, type Actions, afterPaying, CANNOT } from './actions.js';
import { type Choice, Choices, Deed, type Player } from './choices.js';
import { type Combatant, NOBODY, Status, type Weapon } from './combatant.js';
import type { FightEvents } from './events.js';
import { Fight, type Table } from './fight.js';
import type { Forecast } from './forecast.js';
import type { Ground } from './ground.js';
import { leave } from './harm.js';
import type { Matchup } from './matchup.js';
import type { Store } from './store.js';
import { springSurprise } from './surprise.js';

/**
 * A fight whose turns are made of choices: the rules list them, a player picks, and the rules carry it out.
 * As it stands here, a turn is one action and everyone is in reach. A system adds what its book has beyond that.
 */
export abstract class FightInTurns<C extends Combatant = Combatant, E extends FightEvents = FightEvents> extends Fight<
  C,
  E
> {
  player!: Player;
  /** Null where nobody moves. */
  ground: Ground | null = null;
  /** By combatant, 1 if everyone is in reach and its player has nothing to decide in a turn but whom to attack. */
  readonly onlyAims: Uint8Array;
  /** Whose turn it is, plus 1, and what is left of it. */
  private readonly turn: Int32Array;
  private readonly offered = new Choices();
  private readonly foreseen = new Choices();
  private readonly asked = new Choices();
  private forecastsMade = 0;

  constructor(matchup: Matchup, combatants: readonly C[], store: Store, table: Table) {
    super(matchup, combatants, store, table);
    this.onlyAims = new Uint8Array(this.size);
    this.turn = store.column(2);
  }

  /** Fills `order`, and does whatever else the system does before the first turn. */
  protected abstract setOut(): void;
  /** One attack roll of an attack action, and all that follows from it. */
  protected abstract strike(who: number, weapon: Weapon, target: number): void;
  /** What that would do, had `target` given up `guardLost` more of its defence. */
  abstract forecast(who: number, weapon: Weapon, target: number, guardLost: number): Forecast;
  abstract attacksWith(who: number, weapon: Weapon): number;

  /** For a system whose blows carry over: what the `points` of damage that one victim did not need would do to another. */
  forecastCarried?(points: number, target: number): Forecast;

  start(ambusher = NOBODY): void {
    this.rolledHp.roll(this);
    this.setOut();
    this.events?.ordered();
    springSurprise(this, ambusher);
    if (this.hooks === null) return;
    for (let place = 0; place < this.size; place++) {
      if (this.isStanding(this.order[place])) this.hooks.entered(this.order[place]);
    }
  }

  /** Whether it is neither broken nor out of shots. */
  isUsable(_weapon: Weapon): boolean {
    return true;
  }

  /** What `who` has drawn. Fists and the like need no drawing. */
  heldWeapon(_who: number): Weapon | null {
    return null;
  }

  /** What `who` could attack `target` with outside its own action. */
  readyWeapon(who: number, _target: number): Weapon | null {
    return this.combatants[who].weapons[0];
  }

  nextForecastId(): number {
    return this.forecastsMade++;
  }

  get active(): number {
    return this.turn[0] - 1;
  }

  get actions(): Actions {
    return this.turn[1];
  }

  set actions(left: Actions) {
    this.turn[1] = left;
  }

  /** Pays `cost` out of the turn under way, if it can. */
  spend(cost: Action): boolean {
    const left = afterPaying(this.actions, cost);
    if (left !== CANNOT) this.actions = left;
    return left !== CANNOT;
  }

  /** Those of `deeds` that whoever has the turn may do next. */
  offer(deeds: Deed): Choices {
    const { active, actions } = this;
    const choices = this.offered.open(active);
    if (actions === 0 || !this.mayAct(active)) return choices;
    this.list(choices, actions, deeds);
    if (deeds & Deed.Surrender && this.isStanding(active)) choices.add(Deed.Surrender, actions);
    if (deeds & Deed.Stop) choices.add(Deed.Stop, actions);
    return choices;
  }

  /** What `who` could do if it had a whole turn now. These are for thinking ahead, and cannot be applied. */
  foresee(who: number, deeds: Deed): Choices {
    this.list(this.foreseen.open(who), this.wholeTurn(), deeds);
    return this.foreseen;
  }

  /** Carries out one of the choices last offered. A move may be cut short to whole `metres`. */
  apply(choice: Choice, metres = choice.metres): void {
    const share = metres === choice.metres ? 1 : metres / choice.metres;
    const isCutShort = choice.deed === Deed.Move && share > 0 && share < 1 && Number.isInteger(metres);
    if (!this.offered.has(choice) || !(share === 1 || isCutShort))
      throw new Error('a player picked what the rules did not offer');
    this.offered.count = 0;
    this.carryOut(choice, metres | 0);
    this.hooks?.settle();
  }

  /** The weapon with which `who` can attack any foe, where it has no other worth listing. */
  protected plainWeapon(who: number): Weapon | null {
    return this.combatants[who].weapons[0];
  }

  /** A list for the rules to fill, and then to `ask` about. */
  question(who: number): Choices {
    return this.asked.open(who);
  }

  ask(choices: Choices): Choice {
    const choice = choices.count === 1 ? choices.at(0) : this.player.pick(choices);
    if (!choices.has(choice)) throw new Error('a player picked what the rules did not offer');
    return choice;
  }

  protected wholeTurn(): Actions {
    return Action.Standard;
  }

  protected act(who: number): void {
    this.playTurn(who, this.wholeTurn());
  }

  protected playTurn(who: number, actions: Actions): void {
    const { turn } = this;
    turn[0] = who + 1;
    turn[1] = actions;
    if (!(this.onlyAims[who] === 1 && this.attackPlainly(who))) this.player.takeTurn(who);
    turn[0] = turn[1] = 0;
  }

  /** The one fast path: what `apply` does with an attack, with no list. Returns whether that settles the turn. */
  private attackPlainly(who: number): boolean {
    const weapon = this.plainWeapon(who);
    if (weapon === null || this.turn[1] < Action.Standard) return weapon !== null;
    const target = this.player.plainTarget(who);
    if (!this.isFoeOf(who, target)) return false;
    this.attack(who, weapon, target);
    return weapon.natural || this.heldWeapon(who) !== null;
  }

  protected list(choices: Choices, actions: Actions, deeds: Deed): void {
    if (deeds & (Deed.Attack | Deed.Finish) && actions >= Action.Standard)
      this.listAttacks(choices, actions, deeds, null);
    if (deeds & Deed.Flee && this.mayFlee(choices.who)) choices.add(Deed.Flee, actions);
  }

  /** Foe by foe. With `only`, they are further attacks of an action that has been paid for. */
  protected listAttacks(choices: Choices, actions: Actions, deeds: Deed, only: Weapon | null): void {
    const { side, weapons } = this.combatants[choices.who];
    for (let foe = this.sideStart[1 - side]; foe < this.sideStart[2 - side]; foe++) {
      const deed = this.deedAgainst(foe) & deeds;
      if (deed === 0) continue;
      if (only !== null) choices.add(deed, 0, foe, only);
      else for (let index = 0; index < weapons.length; index++) choices.add(deed, actions, foe, weapons[index]);
    }
  }

  deedAgainst(foe: number): Deed | 0 {
    const status = this.status[foe];
    return status === Status.Standing ? Deed.Attack : status === Status.Down ? Deed.Finish : 0;
  }

  protected mayFlee(who: number): boolean {
    return this.isStanding(who);
  }

  protected carryOut({ deed, who, weapon, target }: Choice, _metres: number): void {
    if (weapon !== null) this.attack(who, weapon, target);
    else {
      if (deed === Deed.Stop && this.actions >= Action.Standard) this.events?.waited(who);
      else if (deed !== Deed.Stop) leave(this, who, deed === Deed.Flee ? Status.Fled : Status.Surrendered);
      this.actions = 0;
    }
  }

  /** The attack action: as many attacks as the weapon has, each at a target picked anew. */
  protected attack(who: number, weapon: Weapon, target: number): void {
    this.turn[1] -= Action.Standard;
    this.strike(who, weapon, target);
    if (this.attacksWith(who, weapon) > 1) this.attackAgain(who, weapon);
  }

  /** Whether the action goes on after an attack. */
  protected readyAgain(_who: number, _weapon: Weapon): boolean {
    return true;
  }

  private attackAgain(who: number, weapon: Weapon): void {
    for (let made = 1; made < this.attacksWith(who, weapon) && this.readyAgain(who, weapon); made++) {
      const target = this.nextTarget(who, weapon, 0);
      if (target === NOBODY) return;
      this.strike(who, weapon, target);
    }
  }

  /** Whom the next attack of an action goes to or, with `points`, what is left of a blow. `NOBODY` ends the action. */
  nextTarget(who: number, weapon: Weapon, points: number): number {
    const plain = this.ground === null ? this.player.plainTarget(who) : NOBODY;
    if (plain !== NOBODY && this.isFoeOf(who, plain)) return plain;
    const choices = this.question(who);
    this.listAttacks(choices, 0, points > 0 ? Deed.Attack : Deed.Attack | Deed.Finish, weapon);
    for (let at = 0; at < choices.count; at++) choices.at(at).points = points;
    if (points === 0) choices.add(Deed.Stop, 0);
    return this.ask(choices).target;
  }

  private isFoeOf(who: number, target: number): boolean {
    return target >= 0 && this.isStanding(target) && this.combatants[target].side !== this.combatants[who].side;
  }
}
