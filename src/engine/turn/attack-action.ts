import type { FightEvents } from '../events.js';
import type { Forecast } from '../rules/forecast.js';
import { type Combatant, NOBODY, type RoutineAction, Status, type Weapon } from '../state/combatant.js';
import { ActionCost } from './action-cost.js';
import { ActionKind, type Choice, type ChoiceList } from './choices.js';
import { dependsOnEarlierSteps, RoutineForecast } from './routines.js';
import { FightInTurns } from './turns.js';

/** A fight in which the standard action can be spent on attacks: one, several alike, or a routine. */
export abstract class FightWithAttacks<
  C extends Combatant = Combatant,
  E extends FightEvents = FightEvents,
> extends FightInTurns<C, E> {
  /** Whether any state or condition can keep someone from a target. */
  hasAttackRestrictions = false;
  private readonly routineForecasts = new RoutineForecast();
  private forecastsMade = 0;
  private intendedTarget = NOBODY;

  /** One attack roll, and all that follows from it. Returns whether it hit. */
  protected abstract resolveAttack(who: number, weapon: Weapon, target: number, isFree: boolean): boolean;
  /** What that would do, had `target` given up `guardLost` more of its defence. */
  protected abstract forecastAttack(who: number, weapon: Weapon, target: number, defenceLost: number): Forecast;
  abstract attackCount(who: number, weapon: Weapon): number;
  /** What `mayStrike` asks where there are restrictions. */
  protected abstract allowsAttack(who: number, weapon: Weapon, target: number, step: number): boolean;
  protected abstract useInRoutine(who: number, ability: number): void;

  /** For a system whose blows carry over: what the `points` of damage that one victim did not need would do to another. */
  forecastCarryOver?(weapon: Weapon, points: number, target: number): Forecast;

  /** What one attack would do. For a routine, it is the average of its attacks. */
  forecast(who: number, weapon: Weapon, target: number, defenceLost: number): Forecast {
    const { hitHooks } = this;
    const mark = hitHooks === null ? 0 : hitHooks.beginAttack(who, target, false);
    const forecast =
      weapon.steps === null
        ? this.forecastAttack(who, weapon, target, defenceLost)
        : this.forecastRoutine(who, weapon.steps, target, defenceLost);
    hitHooks?.endAttack(mark);
    return forecast;
  }

  /** One attack, with all that holds between the two. Returns whether it hit. */
  makeAttack(who: number, weapon: Weapon, target: number, isFree: boolean): boolean {
    const { hitHooks } = this;
    if (hitHooks === null) return this.resolveAttack(who, weapon, target, isFree);
    const mark = hitHooks.beginAttack(who, target, true);
    const hit = this.resolveAttack(who, weapon, target, isFree);
    hitHooks.endAttack(mark);
    hitHooks.hasAttacked(who);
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
  mayAttack(who: number, weapon: Weapon, target: number, step = 0): boolean {
    if (!this.hasAttackRestrictions) return true;
    const { steps } = weapon;
    if (steps === null) return this.allowsAttack(who, weapon, target, step);
    for (let index = 0; index < steps.length; index++) {
      const { weapons } = steps[index];
      for (let option = 0; option < weapons.length; option++)
        if (this.allowsAttack(who, weapons[option], target, step)) return true;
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
    for (let slot = 0; slot < weapons.length; slot++) {
      const weapon = weapons[slot];
      if (weapon.steps !== null || (index >= 0 && weapon.index !== index) || !this.mayAttack(who, weapon, target))
        continue;
      if (best === null || this.forecast(who, weapon, target, 0).mean > this.forecast(who, best, target, 0).mean)
        best = weapon;
    }
    return best;
  }

  attackKindAgainst(foe: number): ActionKind | 0 {
    const status = this.status[foe];
    return status === Status.Standing ? ActionKind.Attack : status === Status.Down ? ActionKind.Finish : 0;
  }

  /** Whom the next attack of an action goes to or, with `points`, what is left of a blow. `NOBODY` ends the action. */
  nextTarget(who: number, weapon: Weapon, points: number): number {
    const target =
      this.battlefield === null && !this.hasAttackRestrictions ? this.controller.fastPathTarget(who) : NOBODY;
    if (this.isFoeOf(who, target)) return target;
    const choices = this.newQuestion(who);
    this.listAttacks(choices, 0, points > 0 ? ActionKind.Attack : ActionKind.Attack | ActionKind.Finish, weapon);
    for (let index = 0; index < choices.count; index++) choices.at(index).carriedDamage = points;
    if (points === 0 || choices.count === 0) choices.add(ActionKind.Pass, 0);
    return this.ask(choices).target;
  }

  /** The weapon with which `who` can attack `target` from where it stands, if it has no other worth listing. */
  fastPathWeapon(who: number, target: number): Weapon | null {
    return this.hasAttackRestrictions || !this.isFoeOf(who, target) ? null : this.onlyUsefulWeapon(who, target);
  }

  /** The one fast path: what `apply` does with an attack that takes the plain weapon. Returns that, if there is one. */
  attackOnFastPath(target: number): Weapon | null {
    const who = this.active;
    const weapon = this.actions < ActionCost.Standard ? null : this.fastPathWeapon(who, target);
    if (weapon === null) return null;
    this.attack(who, weapon, target);
    this.hooks?.resolveTriggers();
    return weapon;
  }

  protected onlyUsefulWeapon(who: number, _target: number): Weapon | null {
    const { weapons } = this.combatants[who];
    return weapons.length === 1 ? weapons[0] : null;
  }

  protected override listChoices(choices: ChoiceList, actions: number, kinds: ActionKind): void {
    if (kinds & (ActionKind.Attack | ActionKind.Finish) && actions >= ActionCost.Standard)
      this.listAttacks(choices, actions, kinds, null);
    super.listChoices(choices, actions, kinds);
  }

  /** Foe by foe. With `only`, they are further attacks of an action that has been paid for. */
  protected listAttacks(choices: ChoiceList, actions: number, kinds: ActionKind, only: Weapon | null): void {
    const { who } = choices;
    const { side, weapons } = this.combatants[who];
    for (let foe = this.sideStart[1 - side]; foe < this.sideStart[2 - side]; foe++) {
      const kind = this.attackKindAgainst(foe) & kinds;
      for (let index = 0; kind !== 0 && index < (only === null ? weapons.length : 1); index++) {
        const weapon = only ?? weapons[index];
        if (this.mayAttack(who, weapon, foe)) choices.add(kind, actions, foe, weapon);
      }
    }
  }

  protected override execute(choice: Choice, metres: number): void {
    const { who, weapon, target } = choice;
    if (weapon === null) super.execute(choice, metres);
    // The step may have taken it into an aura that forbids the attack.
    else if (metres !== 0 && !this.mayAttack(who, weapon, target)) return;
    else if (weapon.steps === null) this.attack(who, weapon, target);
    else this.performRoutine(who, weapon, weapon.steps, target);
  }

  /** Whether an action can go on with this weapon. In a routine it need not be the one that was last used. */
  protected readyForNextAttack(_who: number, _weapon: Weapon, _inRoutine: boolean): boolean {
    return true;
  }

  /** As many attacks as the weapon has, each at a target picked anew. */
  private attack(who: number, weapon: Weapon, target: number): void {
    this.actions -= ActionCost.Standard;
    this.makeAttack(who, weapon, target, false);
    if (this.attackCount(who, weapon) > 1) this.attackAgain(who, weapon);
  }

  private attackAgain(who: number, weapon: Weapon): void {
    for (let made = 1; made < this.attackCount(who, weapon) && this.readyForNextAttack(who, weapon, false); made++) {
      const target = this.nextTarget(who, weapon, 0);
      if (target === NOBODY) return;
      this.makeAttack(who, weapon, target, false);
    }
  }

  /** A step that cannot be taken is passed over. Extra attacks repeat the last, and missing ones come off the end. */
  private performRoutine(who: number, routine: Weapon, steps: readonly RoutineAction[], first: number): void {
    this.actions -= ActionCost.Standard;
    const kind = this.attackKindAgainst(first);
    let target = first;
    let made = 0;
    let last = steps[0];
    for (let index = 0; index < steps.length || made < this.attackCount(who, routine); index++) {
      if (index > 0 && index < steps.length && dependsOnEarlierSteps(steps[index])) this.hooks?.resolveTriggers();
      if (!this.mayAct(who)) return;
      if (index < steps.length && steps[index].ability >= 0) this.useInRoutine(who, steps[index].ability);
      else if (made++ < this.attackCount(who, routine)) {
        last = steps[index] ?? last;
        if (this.attackInRoutine(who, last, this.attackKindAgainst(first) === kind ? target : NOBODY)) target = NOBODY;
      }
    }
  }

  /** One attack of a routine: on `target` if it can be, and otherwise on one picked now. Returns whether one was made. */
  private attackInRoutine(who: number, { weapons }: RoutineAction, target: number): boolean {
    const choices = this.newQuestion(who);
    for (let index = 0; index < weapons.length; index++) {
      if (this.readyForNextAttack(who, weapons[index], true))
        this.listAttacks(choices, 0, ActionKind.Attack | ActionKind.Finish, weapons[index]);
    }
    this.intendedTarget = target;
    choices.prefer(this.isOnIntendedTarget);
    if (choices.count === 0 || choices.at(0).target !== target) choices.add(ActionKind.Pass, 0);
    const { weapon, target: picked } = this.ask(choices);
    if (weapon !== null) this.makeAttack(who, weapon, picked, false);
    return weapon !== null;
  }

  private readonly isOnIntendedTarget = ({ target }: Choice): boolean => target === this.intendedTarget;

  private forecastRoutine(who: number, steps: readonly RoutineAction[], target: number, defenceLost: number): Forecast {
    let mixture = this.routineForecasts;
    for (let index = 0; index < steps.length; index++) {
      const { weapons } = steps[index];
      let best: Forecast | null = null;
      for (let option = 0; option < weapons.length; option++) {
        if (!this.isUsable(weapons[option]) || !this.mayAttack(who, weapons[option], target)) continue;
        const forecast = this.forecastAttack(who, weapons[option], target, defenceLost);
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
