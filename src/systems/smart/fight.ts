import { Abilities } from '../../abilities/abilities.js';
import type { Ability } from '../../abilities/ability.js';
import { abilityThreat } from '../../abilities/appraisal.js';
import type { AbilityHost, Modifiable } from '../../abilities/host.js';
import { D6 } from '../../dice/roll.js';
import { roster } from '../../engine/combatant.js';
import { Fight, type Table } from '../../engine/fight.js';
import { skillCell } from '../../engine/ledger.js';
import { type Check, CheckResult, type Matchup } from '../../engine/matchup.js';
import type { Store } from '../../engine/store.js';
import { blow, blowsOf, expectedBlow, lessArmour } from './attack.js';
import { SmartCombatant } from './combatant.js';
import type { SmartEvents } from './events.js';
import { chanceOfPotency } from './magic.js';
import { Rolled, type SmartRules, type SmartSheet } from './sheet.js';

/** The choices that the rules leave to whoever plays a combatant. */
export interface SmartPlayer {
  takeTurn(who: number): void;
  /** Whom the points left over from a blow go on to. */
  nextTarget(who: number): number;
}

export class SmartFight extends Fight<SmartCombatant, SmartEvents> implements AbilityHost {
  readonly rules: SmartRules;
  readonly skill: Int32Array;
  readonly bonus: Int32Array;
  readonly armour: Int32Array;
  readonly attacks: Int32Array;
  readonly magicsSpent: Int32Array;
  readonly abilities: Abilities;
  readonly modifiables: readonly Modifiable[];
  readonly player: SmartPlayer;
  private readonly simultaneous: boolean;
  private readonly shuffled: boolean;
  private readonly stoodAtRoundStart: Int32Array;

  constructor(
    matchup: Matchup<SmartSheet, SmartRules>,
    store: Store,
    table: Table,
    seat: (fight: SmartFight) => SmartPlayer,
  ) {
    super(
      matchup,
      roster(matchup, (side, member, copy) => new SmartCombatant(matchup, side, member, copy)),
      store,
      table,
    );
    const { size } = this;
    this.rules = matchup.rules;
    this.simultaneous = matchup.rules.turnOrder === 'simultaneous';
    this.playsRoundsOut = this.simultaneous;
    this.shuffled = matchup.rules.turnOrder !== 'listed';
    this.skill = store.column(size);
    this.bonus = store.column(size);
    this.armour = store.column(size);
    this.attacks = store.column(size);
    this.magicsSpent = store.lastingColumn(size);
    this.stoodAtRoundStart = store.column(this.simultaneous ? size : 0);
    this.combatants.forEach(({ sheet }, who) => {
      this.skill[who] = sheet.skill;
      this.bonus[who] = sheet.bonus;
      this.armour[who] = sheet.armour;
      this.attacks[who] = sheet.attacks;
    });
    this.modifiables = [
      { column: this.skill, worth: 0.5 },
      { column: this.bonus, worth: 0.5 },
      { column: this.armour, worth: 0.3 },
      { column: this.damageReduction, worth: 0.5 },
      { column: this.attacks, worth: 0.8 },
    ];
    this.abilities = new Abilities(this, store);
    this.player = seat(this);
  }

  protected setOut(): void {
    const { order } = this;
    for (let who = 0; who < this.size; who++) {
      const place = this.shuffled && who > 0 ? this.dice.pick(who + 1) : who;
      order[who] = order[place];
      order[place] = who;
    }
  }

  protected act(who: number): void {
    if (!this.simultaneous || this.standing[1 - this.combatants[who].side] > 0) this.player.takeTurn(who);
  }

  protected override beginRound(): void {
    super.beginRound();
    if (!this.simultaneous) return;
    for (let who = 0; who < this.size; who++) this.stoodAtRoundStart[who] = this.isStanding(who) ? 1 : 0;
  }

  override mayAct(who: number): boolean {
    return this.simultaneous ? this.stoodAtRoundStart[who] === 1 : this.isStanding(who);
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

  threat(who: number, target: number): number {
    const blows = blowsOf(this, who) * expectedBlow(this, who, target);
    return this.combatants[who].hasPlans ? Math.max(blows, abilityThreat(this.abilities, who, target)) : blows;
  }

  inRange(): boolean {
    return true;
  }

  afterArmour({ isSpell }: Ability, target: number, damage: number): number {
    return damage === 0 || (isSpell && !this.rules.armourStopsSpells) ? damage : lessArmour(this, target, damage);
  }

  freeAttack(who: number, target: number): void {
    blow(this, who, target);
  }

  expectedAttack(who: number, target: number): number {
    return expectedBlow(this, who, target);
  }

  chanceOfForm(ability: Ability, form: number): number {
    return ability.isSpell ? chanceOfPotency(this, ability, form + 1) : 1;
  }

  private rolledStat(who: number, stat: Rolled): number {
    return stat === Rolled.Skill ? this.skill[who] : this.combatants[who].sheet.trickery;
  }
}
