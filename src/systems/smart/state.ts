import { AbilityHost } from '../../abilities/host.js';
import { roster } from '../../engine/combatant.js';
import type { Table } from '../../engine/fight.js';
import type { Forecasts } from '../../engine/forecast.js';
import type { Matchup } from '../../engine/matchup.js';
import type { Store } from '../../engine/store.js';
import { SmartCombatant } from './combatant.js';
import type { SmartEvents } from './events.js';
import { MODIFIABLE, type SmartRules, type SmartSheet } from './sheet.js';

/** All that the rules of S.M.A.R.T. read and change. */
export abstract class SmartState extends AbilityHost<SmartCombatant, SmartEvents> {
  readonly rules: SmartRules;
  readonly skill: Int32Array;
  readonly bonus: Int32Array;
  readonly armour: Int32Array;
  readonly attacks: Int32Array;
  readonly checkBonus: Int32Array;
  readonly magic: Int32Array;
  readonly trickery: Int32Array;
  readonly magicsSpent: Int32Array;
  readonly modifiables: readonly Int32Array[];
  /** A blow depends on so little that all share these. */
  readonly forecasts: Forecasts = new Map();
  protected readonly shuffled: boolean;
  protected readonly stoodAtRoundStart: Int32Array;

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
    const column = (stat: (typeof MODIFIABLE)[number]): Int32Array => this.statColumn(store, MODIFIABLE.indexOf(stat));
    this.skill = column('skill');
    this.bonus = column('to_hit');
    this.armour = column('armour');
    this.attacks = column('attacks');
    this.checkBonus = column('checks');
    this.magic = column('magic');
    this.trickery = column('trickery');
    this.magicsSpent = store.lastingColumn(size);
    this.stoodAtRoundStart = store.column(this.playsRoundsOut ? size : 0);
    this.combatants.forEach(({ sheet }, who) => {
      this.skill[who] = sheet.skill;
      this.bonus[who] = sheet.bonus;
      this.armour[who] = sheet.armour;
      this.attacks[who] = sheet.attacks;
      this.magic[who] = sheet.magic;
      this.trickery[who] = sheet.trickery;
    });
    this.modifiables = [
      this.skill,
      this.bonus,
      this.armour,
      this.damageReduction,
      this.attacks,
      this.checkBonus,
      this.magic,
      this.trickery,
    ];
  }
}
