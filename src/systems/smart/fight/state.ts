import { AbilityHost } from '../../../abilities/runtime/host.js';
import type { FightContext } from '../../../engine/fight.js';
import type { ForecastCache } from '../../../engine/rules/forecast.js';
import type { FightSetup } from '../../../engine/setup/fight-setup.js';
import { createCombatants } from '../../../engine/state/combatant.js';
import type { StateLayout } from '../../../engine/state/state-layout.js';
import { MODIFIABLE, type SmartRules, type SmartSheet } from '../sheet.js';
import { SmartCombatant } from './combatant.js';
import type { SmartEvents } from './events.js';

/** The state of a S.M.A.R.T. fight. Columns are indexed by combatant. */
export abstract class SmartState extends AbilityHost<SmartCombatant, SmartEvents> {
  readonly rules: SmartRules;
  readonly skill: Int32Array;
  readonly bonus: Int32Array;
  readonly armour: Int32Array;
  readonly attacks: Int32Array;
  readonly checkBonus: Int32Array;
  readonly magic: Int32Array;
  readonly trickery: Int32Array;
  /** The number of successful casts since the last night's rest. */
  readonly magicsSpent: Int32Array;
  readonly modifiables: readonly Int32Array[];
  /** All combatants share one cache, because a forecast depends on only a few numbers. */
  readonly forecasts: ForecastCache = new Map();
  protected readonly shufflesOrder: boolean;
  /** Under `turn_order: simultaneous`, this is 1 for those who get a turn this round. Otherwise it is empty. */
  protected readonly stoodAtRoundStart: Int32Array;

  constructor(setup: FightSetup<SmartSheet, SmartRules>, layout: StateLayout, context: FightContext) {
    super(
      setup,
      createCombatants(setup, (side, member, copy) => new SmartCombatant(setup, side, member, copy)),
      layout,
      context,
    );
    const { size } = this;
    this.rules = setup.rules;
    this.finishesRounds = setup.rules.turnOrder === 'simultaneous';
    this.shufflesOrder = setup.rules.turnOrder !== 'listed';
    const column = (stat: (typeof MODIFIABLE)[number]): Int32Array => this.statColumn(layout, MODIFIABLE.indexOf(stat));
    this.skill = column('skill');
    this.bonus = column('to_hit');
    this.armour = column('armour');
    this.attacks = column('attacks');
    this.checkBonus = column('checks');
    this.magic = column('magic');
    this.trickery = column('trickery');
    this.magicsSpent = layout.persistentColumn(size);
    this.stoodAtRoundStart = layout.column(this.finishesRounds ? size : 0);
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
