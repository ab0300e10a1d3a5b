import type { AbilityFight } from '../../../abilities/runtime/ability-fight.js';
import { ForecastCache } from '../../../engine/rules/forecast.js';
import type { FightSetup } from '../../../engine/setup/fight-setup.js';
import { createCombatants } from '../../../engine/state/combatant.js';
import { FightState, type StateContext } from '../../../engine/state/fight-state.js';
import { MODIFIABLE, type SmartRules, type SmartSheet } from '../sheet.js';
import { SmartCombatant, type SmartWeapon } from './combatant.js';
import type { SmartEvents } from './events.js';

export type SmartFight = AbilityFight<SmartState, SmartEvents>;

/** Nobody is left without a blow, so a last weapon that would break is only worn out: it corrodes no further. */
export const enum Breakage {
  Broken = 1,
  WornOut,
}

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
  /** These two are indexed by weapon slot, and are empty unless a weapon may corrode. They hold its lost bonus, and its `Breakage`. */
  readonly corrosion: Int32Array;
  readonly broken: Int32Array;
  /** All combatants share one cache, because a forecast depends on only a few numbers. */
  readonly forecasts = new ForecastCache();

  constructor(setup: FightSetup<SmartSheet, SmartRules>, context: StateContext) {
    let weaponCount = 0;
    const combatants = createCombatants(setup, (side, member, copy) => {
      const firstSlot = weaponCount;
      weaponCount += member.sheet.weapons.length;
      return new SmartCombatant(setup, side, member, copy, firstSlot);
    });
    super(setup, combatants, MODIFIABLE, context);
    this.rules = setup.rules;
    this.finishesRounds = setup.rules.turnOrder === 'simultaneous';
    this.magicsSpent = context.layout.persistentColumn(this.size);
    this.stoodAtRoundStart = context.layout.column(this.finishesRounds ? this.size : 0);
    const slotCount = context.mayChangeStat(MODIFIABLE.findIndex(({ name }) => name === 'to_hit')) ? weaponCount : 0;
    this.corrosion = context.layout.persistentColumn(slotCount);
    this.broken = context.layout.persistentColumn(slotCount);
  }

  bonusOf({ bonus, slot }: SmartWeapon): number {
    return this.corrosion.length === 0 || slot < 0 ? bonus : bonus - this.corrosion[slot];
  }

  override isUsable({ slot, steps }: SmartWeapon): boolean {
    if (this.broken.length === 0) return true;
    if (steps === null) return this.broken[slot] !== Breakage.Broken;
    return steps.some(({ weapons }) => weapons.some((weapon) => this.isUsable(weapon)));
  }

  override mayAct(who: number): boolean {
    return this.finishesRounds ? this.stoodAtRoundStart[who] === 1 : this.isStanding(who);
  }
}
