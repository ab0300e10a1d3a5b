import { type Dice, meanTotal } from '../../dice/notation.js';
import { type Roll, rollOf } from '../../dice/roll.js';
import type { DiceSource } from '../../dice/source.js';
import type { FightEvents } from '../events.js';
import type { Member, Sheet, StartingWounds } from '../setup/fight-setup.js';
import type { Combatant } from './combatant.js';
import type { StateLayout } from './state-layout.js';

/** HP as a scenario file gives them. */
export type WrittenHp = number | Dice;

/** Returns the number that stands for rolled HP wherever a single number is needed. */
export const typicalHp = (hp: WrittenHp): number =>
  typeof hp === 'number' ? hp : Math.max(1, Math.floor(meanTotal(hp)));

/** Returns a sheet's HP dice, if any were written. What its typical `hp` has gained over them goes into the bonus. */
export const hpDiceOf = (written: WrittenHp | undefined, hp: number): Pick<Sheet, 'hpDice'> =>
  typeof written === 'object' ? { hpDice: { ...written, bonus: written.bonus + hp - typicalHp(written) } } : {};

/** Returns the HP left of `full` after a member's starting wounds. A fraction is rounded up. */
export function startHpOf(full: number, wounds: StartingWounds | undefined): number {
  if (wounds === undefined) return full;
  return 'hp' in wounds ? Math.min(wounds.hp, full) : Math.max(1, Math.ceil(wounds.share * full - 1e-9));
}

export function meanStartHp({ sheet, wounds, startHp }: Member): number {
  if (sheet.hpDice === undefined) return startHp;
  const { probabilities, min } = rollOf(sheet.hpDice);
  return probabilities.reduce((sum, chance, index) => sum + chance * startHpOf(Math.max(1, min + index), wounds), 0);
}

/** Rolls HP and remembers the results. `FightState.extraHp` cannot hold them, because drains change it too. */
export class RolledHp {
  private readonly rolls: readonly (Roll | undefined)[];
  /** These columns are empty if nobody rolls. They persist through an adventure, so the party rolls only once. */
  private readonly hasRolled: Int32Array;
  private readonly fullAboveTypical: Int32Array;
  private readonly startAboveTypical: Int32Array;

  constructor(
    private readonly combatants: readonly Combatant[],
    layout: StateLayout,
  ) {
    const rolls = combatants.map(({ sheet }) => sheet.hpDice && rollOf(sheet.hpDice));
    this.rolls = rolls.some(Boolean) ? rolls : [];
    this.hasRolled = layout.persistentColumn(this.rolls.length);
    this.fullAboveTypical = layout.persistentColumn(this.rolls.length);
    this.startAboveTypical = layout.persistentColumn(this.rolls.length);
  }

  /** Rolls for every combatant that has not rolled yet, and writes the results. Returns false if nobody ever rolls. */
  roll(hp: Int32Array, extraHp: Int32Array, dice: DiceSource, events: FightEvents | null): boolean {
    for (let who = 0; who < this.rolls.length; who++) {
      const roll = this.rolls[who];
      if (roll === undefined || this.hasRolled[who] === 1) continue;
      const { member, maxHp } = this.combatants[who];
      const full = Math.max(1, dice.roll(roll));
      this.hasRolled[who] = 1;
      extraHp[who] = this.fullAboveTypical[who] = full - maxHp;
      hp[who] = startHpOf(full, member.wounds);
      this.startAboveTypical[who] = hp[who] - member.startHp;
      events?.rolledHp(who, roll, full);
    }
    return this.rolls.length > 0;
  }

  /** Returns the maximum HP before any drain. */
  fullHp(who: number): number {
    return this.combatants[who].maxHp + (this.rolls.length > 0 ? this.fullAboveTypical[who] : 0);
  }

  /** Returns what the roll added to its member's `startHp`. */
  extraStartHp(who: number): number {
    return this.rolls.length > 0 ? this.startAboveTypical[who] : 0;
  }
}
