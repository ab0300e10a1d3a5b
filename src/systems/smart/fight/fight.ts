import type { Ability } from '../../../abilities/runtime/ability.js';
import { D6 } from '../../../dice/roll.js';
import type { Forecast } from '../../../engine/rules/forecast.js';
import { type Check, CheckOutcome } from '../../../engine/setup/fight-setup.js';
import { skillCell } from '../../../engine/state/counters.js';
import { ActionCost } from '../../../engine/turn/action-cost.js';
import { RolledStat } from '../sheet.js';
import { applyArmour, attack, attackSkill, forecastAttack, forecastCarryOver } from './attack.js';
import type { SmartWeapon } from './combatant.js';
import { cast, castsLeft, chanceOfPotency } from './magic.js';
import { SmartState } from './state.js';

/** Implements the engine's fight hooks for S.M.A.R.T., mostly by delegating to the other files in this folder. */
export class SmartFight extends SmartState {
  /** Sets the turn order: as listed, or an inside-out Fisher-Yates shuffle. */
  protected rollInitiative(): void {
    const { order } = this;
    for (let who = 0; who < this.size; who++) {
      const position = this.shufflesOrder && who > 0 ? this.dice.pick(who + 1) : who;
      order[who] = order[position];
      order[position] = who;
    }
  }

  protected override act(who: number): void {
    if (!this.finishesRounds || this.standing[1 - this.combatants[who].side] > 0)
      this.playTurn(who, ActionCost.Standard);
  }

  protected override beginRound(): void {
    super.beginRound();
    if (!this.finishesRounds) return;
    for (let who = 0; who < this.size; who++) this.stoodAtRoundStart[who] = this.isStanding(who) ? 1 : 0;
  }

  override mayAct(who: number): boolean {
    return this.finishesRounds ? this.stoodAtRoundStart[who] === 1 : this.isStanding(who);
  }

  /** Rolls a feat (SKILL) or a trick (TRICKERY), which succeeds on a d6 of at most the stat. */
  check(who: number, { skill }: Check, _opponent: number, bonus = 0, needsMargin = false): CheckOutcome {
    const value = this.checkValue(who, skill) + bonus;
    const roll = needsMargin ? this.dice.roll(D6) : this.dice.rollAgainst(D6, value);
    this.failedBy = roll - value;
    this.counters[skillCell(this.combatants[who].member, skill)]++;
    this.events?.checked(who, skill, value, roll);
    return roll <= value ? CheckOutcome.Success : CheckOutcome.Failure;
  }

  chanceToPass(who: number, { skill }: Check, _opponent: number, bonus = 0): number {
    return D6.probabilityAtMost(this.checkValue(who, skill) + bonus);
  }

  protected resolveAttack(who: number, weapon: SmartWeapon, target: number): boolean {
    return attack(this, who, weapon, target);
  }

  attackCount(who: number, { extraAttacks }: SmartWeapon): number {
    return Math.max(1, this.attacks[who] + extraAttacks);
  }

  protected forecastAttack(who: number, weapon: SmartWeapon, target: number): Forecast {
    return forecastAttack(this, who, weapon, target);
  }

  override forecastCarryOver(weapon: SmartWeapon, points: number, target: number): Forecast {
    return forecastCarryOver(this, weapon, points, target);
  }

  override isDefensiveStat(stat: number): boolean {
    return this.modifiables[stat] === this.armour || super.isDefensiveStat(stat);
  }

  override onlyAffectsHitRoll(stat: number): boolean {
    return this.modifiables[stat] === this.skill || this.modifiables[stat] === this.bonus;
  }

  override wouldHit(who: number, weapon: SmartWeapon, _target: number, roll: number): boolean {
    return roll <= attackSkill(this, who, weapon);
  }

  override afterArmour({ isSpell }: Ability, target: number, damage: number): number {
    return isSpell && !this.rules.armourStopsSpells ? damage : applyArmour(this, target, damage);
  }

  override chanceOfForm(ability: Ability, form: number): number {
    return ability.isSpell ? chanceOfPotency(this, ability, form + 1) : 1;
  }

  override usesLeft(ability: Ability): number {
    return ability.isSpell ? castsLeft(this, ability) : super.usesLeft(ability);
  }

  protected override use(ability: Ability): void {
    if (ability.isSpell) cast(this, ability);
    else super.use(ability);
  }

  private checkValue(who: number, stat: RolledStat): number {
    return (stat === RolledStat.Skill ? this.skill : this.trickery)[who] + this.checkBonus[who];
  }
}
