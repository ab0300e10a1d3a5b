import type { Ability } from '../../abilities/ability.js';
import { AbilityHost } from '../../abilities/host.js';
import { D6 } from '../../dice/roll.js';
import { roster, type Weapon } from '../../engine/combatant.js';
import type { Table } from '../../engine/fight.js';
import type { Forecast } from '../../engine/forecast.js';
import { skillCell } from '../../engine/ledger.js';
import { type Check, CheckResult, type Matchup } from '../../engine/matchup.js';
import type { Store } from '../../engine/store.js';
import { blow, forecastBlow, forecastCarried, lessArmour } from './attack.js';
import { SmartCombatant } from './combatant.js';
import type { SmartEvents } from './events.js';
import { cast, chanceOfPotency, magicsLeft } from './magic.js';
import { Rolled, type SmartRules, type SmartSheet } from './sheet.js';

export class SmartFight extends AbilityHost<SmartCombatant, SmartEvents> {
  readonly rules: SmartRules;
  readonly skill: Int32Array;
  readonly bonus: Int32Array;
  readonly armour: Int32Array;
  readonly attacks: Int32Array;
  readonly magicsSpent: Int32Array;
  readonly modifiables: readonly Int32Array[];
  /** A blow depends on so little that all share these. */
  readonly forecasts: Forecast[] = new Array(1024);
  private readonly shuffled: boolean;
  private readonly stoodAtRoundStart: Int32Array;

  constructor(matchup: Matchup<SmartSheet, SmartRules>, store: Store, table: Table) {
    super(
      matchup,
      roster(matchup, (side, member, copy) => new SmartCombatant(matchup, side, member, copy)),
      store,
      table,
    );
    const { size } = this;
    this.rules = matchup.rules;
    this.playsRoundsOut = matchup.rules.turnOrder === 'simultaneous';
    this.shuffled = matchup.rules.turnOrder !== 'listed';
    this.skill = store.column(size);
    this.bonus = store.column(size);
    this.armour = store.column(size);
    this.attacks = store.column(size);
    this.magicsSpent = store.lastingColumn(size);
    this.stoodAtRoundStart = store.column(this.playsRoundsOut ? size : 0);
    this.combatants.forEach(({ sheet }, who) => {
      this.skill[who] = sheet.skill;
      this.bonus[who] = sheet.bonus;
      this.armour[who] = sheet.armour;
      this.attacks[who] = sheet.attacks;
    });
    this.modifiables = [this.skill, this.bonus, this.armour, this.damageReduction, this.attacks];
  }

  protected setOut(): void {
    const { order } = this;
    for (let who = 0; who < this.size; who++) {
      const place = this.shuffled && who > 0 ? this.dice.pick(who + 1) : who;
      order[who] = order[place];
      order[place] = who;
    }
  }

  protected override act(who: number): void {
    if (!this.playsRoundsOut || this.standing[1 - this.combatants[who].side] > 0) super.act(who);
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
  check(who: number, { skill }: Check): CheckResult {
    const value = this.rolledStat(who, skill);
    const roll = this.dice.rollAgainst(D6, value);
    this.ledger[skillCell(this.combatants[who].member, skill)]++;
    this.events?.checked(who, skill, value, roll);
    return roll <= value ? CheckResult.Success : CheckResult.Failure;
  }

  chanceToPass(who: number, { skill }: Check): number {
    return D6.probabilityAtMost(this.rolledStat(who, skill));
  }

  protected strike(who: number, _weapon: Weapon, target: number): void {
    blow(this, who, target);
  }

  attacksWith(who: number): number {
    return Math.max(1, this.attacks[who]);
  }

  forecast(who: number, _weapon: Weapon, target: number): Forecast {
    return forecastBlow(this, who, target);
  }

  override forecastCarried(points: number, target: number): Forecast {
    return forecastCarried(this, points, target);
  }

  override afterArmour({ isSpell }: Ability, target: number, damage: number): number {
    return damage === 0 || (isSpell && !this.rules.armourStopsSpells) ? damage : lessArmour(this, target, damage);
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
    return stat === Rolled.Skill ? this.skill[who] : this.combatants[who].sheet.trickery;
  }
}
