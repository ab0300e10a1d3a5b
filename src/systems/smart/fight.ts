import type { Ability } from '../../abilities/ability.js';
import { D6 } from '../../dice/roll.js';
import { Action } from '../../engine/actions.js';
import type { Forecast } from '../../engine/forecast.js';
import { skillCell } from '../../engine/ledger.js';
import { type Check, CheckResult } from '../../engine/matchup.js';
import { forecastBlow, forecastCarried, hitsOn, lessArmour, strike } from './attack.js';
import type { Blow } from './combatant.js';
import { cast, chanceOfPotency, magicsLeft } from './magic.js';
import { Rolled } from './sheet.js';
import { SmartState } from './state.js';

/** Joins the rules of S.M.A.R.T. into a fight. */
export class SmartFight extends SmartState {
  protected setOut(): void {
    const { order } = this;
    for (let who = 0; who < this.size; who++) {
      const place = this.shuffled && who > 0 ? this.dice.pick(who + 1) : who;
      order[who] = order[place];
      order[place] = who;
    }
  }

  protected override act(who: number): void {
    if (!this.playsRoundsOut || this.standing[1 - this.combatants[who].side] > 0) this.playTurn(who, Action.Standard);
  }

  protected override beginRound(): void {
    super.beginRound();
    if (!this.playsRoundsOut) return;
    for (let who = 0; who < this.size; who++) this.stoodAtRoundStart[who] = this.isStanding(who) ? 1 : 0;
  }

  override mayAct(who: number): boolean {
    return this.playsRoundsOut ? this.stoodAtRoundStart[who] === 1 : this.isStanding(who);
  }

  /** A feat or a trick: a d6 at most the stat. */
  check(who: number, { skill }: Check, _opponent: number, bonus = 0, graded = false): CheckResult {
    const value = this.rolledStat(who, skill) + bonus;
    const roll = graded ? this.dice.roll(D6) : this.dice.rollAgainst(D6, value);
    this.failedBy = roll - value;
    this.ledger[skillCell(this.combatants[who].member, skill)]++;
    this.events?.checked(who, skill, value, roll);
    return roll <= value ? CheckResult.Success : CheckResult.Failure;
  }

  chanceToPass(who: number, { skill }: Check, _opponent: number, bonus = 0): number {
    return D6.probabilityAtMost(this.rolledStat(who, skill) + bonus);
  }

  protected strike(who: number, blow: Blow, target: number): boolean {
    return strike(this, who, blow, target);
  }

  attacksWith(who: number, { extraAttacks }: Blow): number {
    return Math.max(1, this.attacks[who] + extraAttacks);
  }

  protected forecastStrike(who: number, blow: Blow, target: number): Forecast {
    return forecastBlow(this, who, blow, target);
  }

  override forecastCarried(blow: Blow, points: number, target: number): Forecast {
    return forecastCarried(this, blow, points, target);
  }

  override shields(stat: number): boolean {
    return this.modifiables[stat] === this.armour || super.shields(stat);
  }

  override decidesHits(stat: number): boolean {
    return this.modifiables[stat] === this.skill || this.modifiables[stat] === this.bonus;
  }

  override wouldHit(who: number, blow: Blow, _target: number, roll: number): boolean {
    return roll <= hitsOn(this, who, blow);
  }

  override afterArmour({ isSpell }: Ability, target: number, damage: number): number {
    return isSpell && !this.rules.armourStopsSpells ? damage : lessArmour(this, target, damage);
  }

  override chanceOfForm(ability: Ability, form: number): number {
    return ability.isSpell ? chanceOfPotency(this, ability, form + 1) : 1;
  }

  override usesLeft(ability: Ability): number {
    return ability.isSpell ? magicsLeft(this, ability) : super.usesLeft(ability);
  }

  protected override use(ability: Ability): void {
    if (ability.isSpell) cast(this, ability);
    else super.use(ability);
  }

  private rolledStat(who: number, stat: Rolled): number {
    return (stat === Rolled.Skill ? this.skill : this.trickery)[who] + this.checkBonus[who];
  }
}
