import { Action } from './actions.js';
import { type Choice, type Choices, Deed } from './choices.js';
import { type Combatant, NOBODY, Status, type Step, type Weapon } from './combatant.js';
import type { FightEvents } from './events.js';
import type { Forecast } from './forecast.js';
import { looksBack, Mixture } from './routines.js';
import { FightInTurns } from './turns.js';

/** A fight in which the standard action can be spent on attacks: one, several alike, or a routine. */
export abstract class FightWithAttacks<
  C extends Combatant = Combatant,
  E extends FightEvents = FightEvents,
> extends FightInTurns<C, E> {
  /** Whether any state or condition can keep someone from a target. */
  restricts = false;
  private readonly mixtures = new Mixture();
  private forecastsMade = 0;
  private wanted = NOBODY;

  /** One attack roll, and all that follows from it. Returns whether it hit. */
  protected abstract strike(who: number, weapon: Weapon, target: number, isFree: boolean): boolean;
  /** What that would do, had `target` given up `guardLost` more of its defence. */
  protected abstract forecastStrike(who: number, weapon: Weapon, target: number, guardLost: number): Forecast;
  abstract attacksWith(who: number, weapon: Weapon): number;
  /** What `mayStrike` asks where there are restrictions. */
  protected abstract allows(who: number, weapon: Weapon, target: number, step: number): boolean;
  protected abstract useInRoutine(who: number, ability: number): void;

  /** For a system whose blows carry over: what the `points` of damage that one victim did not need would do to another. */
  forecastCarried?(weapon: Weapon, points: number, target: number): Forecast;

  /** What one attack would do. For a routine, it is the average of its attacks. */
  forecast(who: number, weapon: Weapon, target: number, guardLost: number): Forecast {
    const { blowHooks } = this;
    const mark = blowHooks === null ? 0 : blowHooks.engage(who, target, false);
    const forecast =
      weapon.steps === null
        ? this.forecastStrike(who, weapon, target, guardLost)
        : this.forecastRoutine(who, weapon.steps, target, guardLost);
    blowHooks?.disengage(mark);
    return forecast;
  }

  /** One attack, with all that holds between the two. Returns whether it hit. */
  makeAttack(who: number, weapon: Weapon, target: number, isFree: boolean): boolean {
    const { blowHooks } = this;
    if (blowHooks === null) return this.strike(who, weapon, target, isFree);
    const mark = blowHooks.engage(who, target, true);
    const hit = this.strike(who, weapon, target, isFree);
    blowHooks.disengage(mark);
    blowHooks.hasAttacked(who);
    return hit;
  }

  nextForecastId(): number {
    return this.forecastsMade++;
  }

  /** Whether it is neither broken nor out of shots. */
  isUsable(_weapon: Weapon): boolean {
    return true;
  }

  /** Whether states and the weapon's own condition allow the attack, after a `step` forward. */
  mayStrike(who: number, weapon: Weapon, target: number, step = 0): boolean {
    if (!this.restricts) return true;
    const { steps } = weapon;
    if (steps === null) return this.allows(who, weapon, target, step);
    for (let at = 0; at < steps.length; at++) {
      const { weapons } = steps[at];
      for (let each = 0; each < weapons.length; each++) if (this.allows(who, weapons[each], target, step)) return true;
    }
    return false;
  }

  /** What `who` has drawn. Fists and the like need no drawing. */
  heldWeapon(_who: number): Weapon | null {
    return null;
  }

  /** What `who` could attack `target` with outside its own action: the weapon at `index`, or by default its best. */
  readyWeapon(who: number, target: number, index = -1): Weapon | null {
    const { weapons } = this.combatants[who];
    let best: Weapon | null = null;
    for (let at = 0; at < weapons.length; at++) {
      const weapon = weapons[at];
      if (weapon.steps !== null || (index >= 0 && weapon.index !== index) || !this.mayStrike(who, weapon, target))
        continue;
      if (best === null || this.forecast(who, weapon, target, 0).mean > this.forecast(who, best, target, 0).mean)
        best = weapon;
    }
    return best;
  }

  deedAgainst(foe: number): Deed | 0 {
    const status = this.status[foe];
    return status === Status.Standing ? Deed.Attack : status === Status.Down ? Deed.Finish : 0;
  }

  /** Whom the next attack of an action goes to or, with `points`, what is left of a blow. `NOBODY` ends the action. */
  nextTarget(who: number, weapon: Weapon, points: number): number {
    const plain = this.ground === null && !this.restricts ? this.player.plainTarget(who) : NOBODY;
    if (this.isFoeOf(who, plain)) return plain;
    const choices = this.question(who);
    this.listAttacks(choices, 0, points > 0 ? Deed.Attack : Deed.Attack | Deed.Finish, weapon);
    for (let at = 0; at < choices.count; at++) choices.at(at).points = points;
    if (points === 0 || choices.count === 0) choices.add(Deed.Stop, 0);
    return this.ask(choices).target;
  }

  /** The weapon with which `who` can attack `target` from where it stands, if it has no other worth listing. */
  plainWeapon(who: number, target: number): Weapon | null {
    return this.restricts || !this.isFoeOf(who, target) ? null : this.soleWeapon(who, target);
  }

  /** The one fast path: what `apply` does with an attack that takes the plain weapon. Returns that, if there is one. */
  attackPlainly(target: number): Weapon | null {
    const who = this.active;
    const weapon = this.actions < Action.Standard ? null : this.plainWeapon(who, target);
    if (weapon === null) return null;
    this.attack(who, weapon, target);
    this.hooks?.settle();
    return weapon;
  }

  protected soleWeapon(who: number, _target: number): Weapon | null {
    const { weapons } = this.combatants[who];
    return weapons.length === 1 ? weapons[0] : null;
  }

  protected override list(choices: Choices, actions: number, deeds: Deed): void {
    if (deeds & (Deed.Attack | Deed.Finish) && actions >= Action.Standard)
      this.listAttacks(choices, actions, deeds, null);
    super.list(choices, actions, deeds);
  }

  /** Foe by foe. With `only`, they are further attacks of an action that has been paid for. */
  protected listAttacks(choices: Choices, actions: number, deeds: Deed, only: Weapon | null): void {
    const { who } = choices;
    const { side, weapons } = this.combatants[who];
    for (let foe = this.sideStart[1 - side]; foe < this.sideStart[2 - side]; foe++) {
      const deed = this.deedAgainst(foe) & deeds;
      for (let index = 0; deed !== 0 && index < (only === null ? weapons.length : 1); index++) {
        const weapon = only ?? weapons[index];
        if (this.mayStrike(who, weapon, foe)) choices.add(deed, actions, foe, weapon);
      }
    }
  }

  protected override carryOut(choice: Choice, metres: number): void {
    const { who, weapon, target } = choice;
    if (weapon === null) super.carryOut(choice, metres);
    // The step may have taken it into an aura that forbids the attack.
    else if (metres !== 0 && !this.mayStrike(who, weapon, target)) return;
    else if (weapon.steps === null) this.attack(who, weapon, target);
    else this.performRoutine(who, weapon, weapon.steps, target);
  }

  /** Whether an action can go on with this weapon. In a routine it need not be the one that was last used. */
  protected readyAgain(_who: number, _weapon: Weapon, _inRoutine: boolean): boolean {
    return true;
  }

  /** As many attacks as the weapon has, each at a target picked anew. */
  private attack(who: number, weapon: Weapon, target: number): void {
    this.actions -= Action.Standard;
    this.makeAttack(who, weapon, target, false);
    if (this.attacksWith(who, weapon) > 1) this.attackAgain(who, weapon);
  }

  private attackAgain(who: number, weapon: Weapon): void {
    for (let made = 1; made < this.attacksWith(who, weapon) && this.readyAgain(who, weapon, false); made++) {
      const target = this.nextTarget(who, weapon, 0);
      if (target === NOBODY) return;
      this.makeAttack(who, weapon, target, false);
    }
  }

  /** A step that cannot be taken is passed over. Extra attacks repeat the last, and missing ones come off the end. */
  private performRoutine(who: number, routine: Weapon, steps: readonly Step[], first: number): void {
    this.actions -= Action.Standard;
    const deed = this.deedAgainst(first);
    let target = first;
    let made = 0;
    let last = steps[0];
    for (let at = 0; at < steps.length || made < this.attacksWith(who, routine); at++) {
      if (at > 0 && at < steps.length && looksBack(steps[at])) this.hooks?.settle();
      if (!this.mayAct(who)) return;
      if (at < steps.length && steps[at].ability >= 0) this.useInRoutine(who, steps[at].ability);
      else if (made++ < this.attacksWith(who, routine)) {
        last = steps[at] ?? last;
        if (this.takeStep(who, last, this.deedAgainst(first) === deed ? target : NOBODY)) target = NOBODY;
      }
    }
  }

  /** One attack of a routine: on `target` if it can be, and otherwise on one picked now. Returns whether one was made. */
  private takeStep(who: number, { weapons }: Step, target: number): boolean {
    const choices = this.question(who);
    for (let at = 0; at < weapons.length; at++) {
      if (this.readyAgain(who, weapons[at], true)) this.listAttacks(choices, 0, Deed.Attack | Deed.Finish, weapons[at]);
    }
    this.wanted = target;
    choices.prefer(this.isOnWanted);
    if (choices.count === 0 || choices.at(0).target !== target) choices.add(Deed.Stop, 0);
    const { weapon, target: picked } = this.ask(choices);
    if (weapon !== null) this.makeAttack(who, weapon, picked, false);
    return weapon !== null;
  }

  private readonly isOnWanted = ({ target }: Choice): boolean => target === this.wanted;

  private forecastRoutine(who: number, steps: readonly Step[], target: number, guardLost: number): Forecast {
    let mixture = this.mixtures;
    for (let at = 0; at < steps.length; at++) {
      const { weapons } = steps[at];
      let best: Forecast | null = null;
      for (let each = 0; each < weapons.length; each++) {
        if (!this.isUsable(weapons[each]) || !this.mayStrike(who, weapons[each], target)) continue;
        const forecast = this.forecastStrike(who, weapons[each], target, guardLost);
        if (best === null || forecast.mean > best.mean) best = forecast;
      }
      if (weapons.length > 0) mixture = mixture.with(best);
    }
    return mixture.forecast(this);
  }

  private isFoeOf(who: number, target: number): boolean {
    return target >= 0 && this.isStanding(target) && this.combatants[target].side !== this.combatants[who].side;
  }
}
