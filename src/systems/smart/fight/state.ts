import type { AbilityFight } from '../../../abilities/runtime/ability-fight.js';
import { ForecastCache } from '../../../engine/rules/forecast.js';
import type { FightSetup } from '../../../engine/setup/fight-setup.js';
import { createCombatants } from '../../../engine/state/combatant.js';
import { FightState, type StateContext } from '../../../engine/state/fight-state.js';
import { MODIFIABLE, type SmartRules, type SmartSheet } from '../sheet.js';
import { SmartCombatant } from './combatant.js';
import type { SmartEvents } from './events.js';

export type SmartFight = AbilityFight<SmartState, SmartEvents>;

/** The state of a S.M.A.R.T. fight. Columns are indexed by combatant. */
export class SmartState extends FightState<SmartCombatant> {
  readonly rules: SmartRules;
  override readonly finishesRounds: boolean;
  readonly skill = this.statColumn('skill');
  readonly toHit = this.statColumn('to_hit');
  readonly armour = this.statColumn('armour');
  readonly attacks = this.statColumn('attacks');
  readonly checkBonus = this.statColumn('checks');
  readonly magic = this.statColumn('magic');
  readonly trickery = this.statColumn('trickery');
  /** The number of successful casts since the last night's rest. */
  readonly magicsSpent: Int32Array;
  /** Under `turn_order: simultaneous`, this is 1 for those who get a turn this round. Otherwise it is empty. */
  readonly stoodAtRoundStart: Int32Array;
  /** All combatants share one cache, because a forecast depends on only a few numbers. */
  readonly forecasts = new ForecastCache();

  constructor(setup: FightSetup<SmartSheet, SmartRules>, context: StateContext) {
    const combatants = createCombatants(setup, (side, member, copy) => new SmartCombatant(setup, side, member, copy));
    super(setup, combatants, MODIFIABLE, context);
    this.rules = setup.rules;
    this.finishesRounds = setup.rules.turnOrder === 'simultaneous';
    this.magicsSpent = context.layout.persistentColumn(this.size);
    this.stoodAtRoundStart = context.layout.column(this.finishesRounds ? this.size : 0);
  }

  override mayAct(who: number): boolean {
    return this.finishesRounds ? this.stoodAtRoundStart[who] === 1 : this.isStanding(who);
  }
}
