import { D6 } from '../../../dice/roll.js';
import type { Forecast } from '../../../engine/rules/forecast.js';
import { Ruleset } from '../../../engine/ruleset.js';
import { type Check, CheckOutcome, type Tags } from '../../../engine/setup/fight-setup.js';
import { skillCell } from '../../../engine/state/counters.js';
import { type ActionBudget, ActionCost } from '../../../engine/turn/action-cost.js';
import { RolledStat } from '../sheet.js';
import { applyArmour, armourOf, attack, attackSkill, forecastAttack, forecastCarryOver, skillWith } from './attack.js';
import type { SmartWeapon } from './combatant.js';
import { corrode, weaponToCorrode } from './corrosion.js';
import { SmartMagic } from './magic.js';
import type { SmartFight } from './state.js';

/** The rules of S.M.A.R.T. Attacks and magic are in the other files of this folder. */
export class SmartRuleset extends Ruleset<SmartFight> {
  override readonly spellcasting = new SmartMagic(this.fight);
  private readonly shufflesOrder = this.state.rules.turnOrder !== 'listed';

  /** Sets the turn order: as listed, or by an inside-out Fisher-Yates shuffle. */
  rollInitiative(): void {
    const { order, size } = this.state;
    for (let who = 0; who < size; who++) {
      const position = this.shufflesOrder && who > 0 ? this.fight.dice.pick(who + 1) : who;
      order[who] = order[position];
      order[position] = who;
    }
  }

  override beginRound(): void {
    const { state } = this;
    if (!state.finishesRounds) return;
    for (let who = 0; who < state.size; who++) state.stoodAtRoundStart[who] = state.isStanding(who) ? 1 : 0;
  }

  /** When turns are simultaneous, a turn can come after the last foe has fallen. */
  override grantActions(who: number): ActionBudget {
    const { state } = this;
    return state.finishesRounds && state.standing[1 - state.combatants[who].side] === 0 ? 0 : ActionCost.Standard;
  }

  /** Rolls a feat (SKILL) or a trick (TRICKERY), which succeeds on a d6 of at most the stat. */
  check(who: number, { skill }: Check, _opponent: number, bonus = 0, needsMargin = false): CheckOutcome {
    const { dice, counters, events, state } = this.fight;
    const value = this.checkValue(who, skill) + bonus;
    const roll = needsMargin ? dice.roll(D6) : dice.rollAgainst(D6, value);
    state.failedBy = roll - value;
    counters[skillCell(state.combatants[who].member, skill)]++;
    events?.checked(who, skill, value, roll);
    return roll <= value ? CheckOutcome.Success : CheckOutcome.Failure;
  }

  chanceToPass(who: number, { skill }: Check, _opponent: number, bonus = 0): number {
    return D6.probabilityAtMost(this.checkValue(who, skill) + bonus);
  }

  attackCount(who: number, { extraAttacks }: SmartWeapon): number {
    return Math.max(1, this.state.attacks[who] + extraAttacks);
  }

  resolveAttack(who: number, weapon: SmartWeapon, target: number): boolean {
    return attack(this.fight, who, weapon, target);
  }

  forecastAttack(who: number, weapon: SmartWeapon, target: number): Forecast {
    return forecastAttack(this.fight, who, weapon, target);
  }

  override forecastCarryOver(weapon: SmartWeapon, points: number, target: number): Forecast {
    return forecastCarryOver(this.fight, weapon, points, target);
  }

  override attackObject(who: number, weapon: SmartWeapon): number {
    const skill = skillWith(this.state, who, weapon);
    const roll = this.fight.dice.roll(D6);
    this.fight.events?.attackedObject(skill, roll, roll <= skill);
    return roll <= skill ? roll : 0;
  }

  override forecastOnObject(who: number, weapon: SmartWeapon): [number, number][] {
    const highestHit = weapon.isHarmless ? 0 : Math.min(D6.max, skillWith(this.state, who, weapon));
    return Array.from({ length: Math.max(0, highestHit) }, (_, index) => [index + 1, 1 / D6.sides]);
  }

  override wouldHit(who: number, weapon: SmartWeapon, target: number, roll: number): boolean {
    return roll <= attackSkill(this.fight, who, weapon, target);
  }

  override weaponToCorrode(who: number, struck: SmartWeapon | null, heldTags: Tags): SmartWeapon | null {
    return weaponToCorrode(this.fight, who, struck, heldTags);
  }

  override corrode(who: number, weapon: SmartWeapon, points: number, breaksAt: number): void {
    corrode(this.fight, who, weapon, points, breaksAt);
  }

  override afterArmour(target: number, damage: number, isSpell: boolean): number {
    return isSpell && !this.state.rules.armourStopsSpells
      ? damage
      : applyArmour(this.state, armourOf(this.state, target), damage);
  }

  private checkValue(who: number, stat: RolledStat): number {
    const { skill, trickery, checkBonus } = this.state;
    return (stat === RolledStat.Skill ? skill : trickery)[who] + checkBonus[who];
  }
}
