import type { HitHooks, TurnHooks } from '../ability-hooks.js';
import type { FightCore } from '../fight-core.js';
import type { Forecast } from '../rules/forecast.js';
import type { Ruleset } from '../ruleset.js';
import { NOBODY, type RoutineAction, Status, type Weapon } from '../state/combatant.js';
import type { FightState } from '../state/fight-state.js';
import { ActionCost } from './action-cost.js';
import { AttackKind } from './attack-kind.js';
import { ActionKind, ATTACK_KINDS, type Choice } from './choices.js';
import type { Questions } from './questions.js';
import { dependsOnEarlierSteps, RoutineForecast } from './routines.js';

/**
 * The parts of attacking that all systems share: several attacks in one action, routines, free attacks, and the
 * abilities that bear on each. The `Ruleset` resolves each single attack roll.
 */
export class Attacks {
  private readonly state: FightState;
  private readonly turnHooks: TurnHooks | null;
  private readonly hitHooks: HitHooks | null;
  private readonly isRestricted: boolean;
  private readonly routineForecasts = new RoutineForecast();
  private intendedTarget = NOBODY;

  constructor(
    private readonly fight: FightCore,
    private readonly ruleset: Ruleset,
    private readonly questions: Questions,
  ) {
    this.state = fight.state;
    this.turnHooks = fight.turnHooks;
    this.hitHooks = fight.hitHooks;
    this.isRestricted = fight.abilities.restrictsTargets;
  }

  /** Returns the odds of one attack. For a routine, that is the average of its attacks. */
  forecast(who: number, weapon: Weapon, target: number, defenceLost = 0): Forecast {
    const { hitHooks } = this;
    const mark = hitHooks === null ? 0 : hitHooks.beginAttack(who, target, false);
    const forecast =
      weapon.steps === null
        ? this.ruleset.forecastAttack(who, weapon, target, defenceLost)
        : this.forecastRoutine(who, weapon.steps, target, defenceLost);
    hitHooks?.endAttack(mark);
    return forecast;
  }

  meanDamagePerTurn(who: number, weapon: Weapon, target: number): number {
    return this.ruleset.attackCount(who, weapon) * this.forecast(who, weapon, target).mean;
  }

  /** Returns true if abilities allow the attack, after a move of `metres`. A routine needs one allowed attack. */
  isAllowed(who: number, weapon: Weapon, target: number, metres = 0): boolean {
    if (!this.isRestricted) return true;
    const { abilities } = this.fight;
    const { steps } = weapon;
    if (steps === null) return abilities.allowsAttack(who, weapon, target, metres);
    for (let step = 0; step < steps.length; step++) {
      const { weapons, isOutOfReach } = steps[step];
      for (let option = 0; option < weapons.length && !isOutOfReach; option++)
        if (abilities.allowsAttack(who, weapons[option], target, metres)) return true;
    }
    return false;
  }

  /** Returns true if the weapon is in working order, and nothing forbids using it on the target. */
  mayUse(who: number, weapon: Weapon, target: number): boolean {
    return this.state.isUsable(weapon) && this.isAllowed(who, weapon, target);
  }

  /** Returns `Attack` for a standing foe, `Finish` for a fallen one, and 0 for one that cannot be attacked. */
  kindAgainst(foe: number): ActionKind | 0 {
    const status = this.state.status[foe];
    return status === Status.Standing ? ActionKind.Attack : status === Status.Down ? ActionKind.Finish : 0;
  }

  /** Spends the standard action on a routine, or on all the attacks that a weapon gives. */
  takeAction(who: number, weapon: Weapon, target: number): void {
    if (weapon.steps === null) this.attackWith(who, weapon, target);
    else this.performRoutine(who, weapon, weapon.steps, target);
  }

  /** Makes one attack roll, with the modifiers that hold between these two. Returns true if it hit. */
  make(who: number, weapon: Weapon, target: number, kind: AttackKind): boolean {
    const { hitHooks } = this;
    if (hitHooks === null) return this.ruleset.resolveAttack(who, weapon, target, kind);
    return this.makeWithHooks(who, weapon, target, kind, hitHooks);
  }

  private makeWithHooks(who: number, weapon: Weapon, target: number, kind: AttackKind, hitHooks: HitHooks): boolean {
    const mark = hitHooks.beginAttack(who, target, true);
    const hit = this.ruleset.resolveAttack(who, weapon, target, kind);
    if (!hit) hitHooks.missed(who, target, weapon);
    hitHooks.endAttack(mark);
    hitHooks.hasAttacked(who);
    return hit;
  }

  /** Makes an attack that an ability gives. */
  makeForAbility(who: number, weapon: Weapon, target: number, isAction: boolean): void {
    this.make(who, weapon, target, isAction ? AttackKind.Action : AttackKind.Triggered);
  }

  /** Asks for the target of an action's next attack, or of `carriedDamage` from the last. `NOBODY` ends the action. */
  nextTarget(who: number, weapon: Weapon, carriedDamage: number): number {
    const { fight, questions } = this;
    const isEveryFoeLegal = this.state.battlefield === null && !this.isRestricted;
    const target = isEveryFoeLegal ? fight.controller.fastPathTarget(who) : NOBODY;
    if (this.isStandingFoe(who, target) && (weapon.ranged || this.ruleset.hasRoomInMelee(who, target))) return target;
    const choices = questions.open(who);
    this.ruleset.listAttacks(choices, 0, carriedDamage > 0 ? ActionKind.Attack : ATTACK_KINDS, weapon);
    for (let index = 0; index < choices.count; index++) choices.at(index).carriedDamage = carriedDamage;
    // A further attack may be declined, but carried damage must go to a foe if there is one.
    if (carriedDamage === 0 || choices.count === 0) choices.add(ActionKind.Pass, 0);
    return questions.ask(choices).target;
  }

  /** Returns the weapon that `takeFastPath` would use, or null if a list of choices is needed. */
  fastPathWeapon(who: number, target: number): Weapon | null {
    return this.isRestricted || !this.isStandingFoe(who, target) ? null : this.ruleset.onlyUsefulWeapon(who, target);
  }

  /**
   * The fast path: attacks `target` just as `Decisions.apply` would, but without building a list of choices, when
   * there is only one sensible way to do it. Returns the weapon used, or null if nothing was done.
   */
  takeFastPath(target: number): Weapon | null {
    const { active, actions } = this.state;
    const weapon = actions < ActionCost.Standard ? null : this.fastPathWeapon(active, target);
    if (weapon === null) return null;
    this.attackWith(active, weapon, target);
    this.turnHooks?.resolveTriggers();
    return weapon;
  }

  private attackWith(who: number, weapon: Weapon, target: number): void {
    this.state.actions -= ActionCost.Standard;
    this.make(who, weapon, target, AttackKind.Action);
    if (this.ruleset.attackCount(who, weapon) > 1) this.attackAgain(who, weapon);
  }

  private attackAgain(who: number, weapon: Weapon): void {
    const { ruleset } = this;
    for (let made = 1; made < ruleset.attackCount(who, weapon) && this.state.mayContinueTurn(who); made++) {
      const target = ruleset.readyForNextAttack(who, weapon, false) ? this.nextTarget(who, weapon, 0) : NOBODY;
      if (target === NOBODY) return;
      this.make(who, weapon, target, AttackKind.Action);
    }
  }

  /** A step that is impossible is skipped. Extra attacks repeat the last one, and lost attacks come off the end. */
  private performRoutine(who: number, routine: Weapon, steps: readonly RoutineAction[], firstTarget: number): void {
    const { fight, state, ruleset } = this;
    state.actions -= ActionCost.Standard;
    const initialKind = this.kindAgainst(firstTarget);
    let target = firstTarget;
    let attacksSpent = 0;
    let lastAttack = 0;
    for (let index = 0; index < steps.length || attacksSpent < ruleset.attackCount(who, routine); index++) {
      const step = index < steps.length ? steps[index] : null;
      if (index > 0 && step !== null && dependsOnEarlierSteps(step)) this.turnHooks?.resolveTriggers();
      if (!state.mayContinueTurn(who)) return;
      if (step !== null && step.ability >= 0) fight.abilities.useInRoutine(who, step.ability);
      else if (attacksSpent++ < ruleset.attackCount(who, routine)) {
        if (step !== null) lastAttack = index;
        // The chosen target gets the first attack that can be made, unless it has fallen since.
        const intended = this.kindAgainst(firstTarget) === initialKind ? target : NOBODY;
        if (this.attackInRoutine(who, steps, lastAttack, intended)) target = NOBODY;
      }
    }
  }

  /** Attacks `intended` if that is legal, and otherwise asks for a target. Returns true if an attack was made. */
  private attackInRoutine(who: number, routine: readonly RoutineAction[], step: number, intended: number): boolean {
    const { questions, ruleset } = this;
    const { weapons } = routine[step];
    const choices = questions.open(who);
    choices.routine = routine;
    choices.step = step;
    for (let option = 0; option < weapons.length; option++) {
      if (ruleset.readyForNextAttack(who, weapons[option], true))
        ruleset.listAttacks(choices, 0, ATTACK_KINDS, weapons[option]);
    }
    this.intendedTarget = intended;
    choices.prefer(this.isOnIntendedTarget);
    // The attack on the intended target has been decided on, so it can be declined only if it would heal that foe.
    const mayDecline = choices.count === 0 || choices.at(0).target !== intended || this.wouldHeal(choices.at(0));
    if (mayDecline) choices.add(ActionKind.Pass, 0);
    const { weapon, target } = questions.ask(choices);
    if (weapon !== null) this.make(who, weapon, target, AttackKind.Action);
    return weapon !== null;
  }

  wouldHeal({ who, weapon, target }: Choice): boolean {
    const forecast = this.fight.hasDefences && weapon !== null ? this.forecast(who, weapon, target) : null;
    return forecast !== null && forecast.meanHealing > forecast.mean;
  }

  private readonly isOnIntendedTarget = ({ target }: Choice): boolean => target === this.intendedTarget;

  /** Each step is assumed to use the best of its weapons. */
  private forecastRoutine(who: number, steps: readonly RoutineAction[], target: number, defenceLost: number): Forecast {
    let routine = this.routineForecasts;
    for (let step = 0; step < steps.length; step++) {
      const { weapons, isOutOfReach } = steps[step];
      let best: Forecast | null = null;
      for (let option = 0; option < weapons.length && !isOutOfReach; option++) {
        if (!this.mayUse(who, weapons[option], target)) continue;
        const forecast = this.ruleset.forecastAttack(who, weapons[option], target, defenceLost);
        if (best === null || forecast.mean > best.mean) best = forecast;
      }
      if (weapons.length > 0) routine = routine.with(best);
    }
    return routine.forecast(this.fight);
  }

  private isStandingFoe(who: number, target: number): boolean {
    return target >= 0 && this.state.isStanding(target) && this.state.areFoes(who, target);
  }
}
