import { type Dice, meanTotal } from '../../dice/notation.js';
import { type Roll, rollOf } from '../../dice/roll.js';
import type { DiceSource } from '../../dice/source.js';
import type { FightEvents } from '../events.js';
import type { Member, Sheet, StartingWounds } from '../setup/fight-setup.js';
import type { Combatant } from './combatant.js';
import type { StateLayout } from './state-layout.js';

/** HP as a file gives them. */
export type WrittenHp = number | Dice;

/** What stands for rolled HP wherever one number is needed. */
export const typicalHp = (hp: WrittenHp): number =>
  typeof hp === 'number' ? hp : Math.max(1, Math.floor(meanTotal(hp)));

/** The part of a sheet that says how its `hp` are rolled, if they are. */
export const hpDiceOf = (written: WrittenHp | undefined, hp: number): Pick<Sheet, 'hpDice'> =>
  typeof written === 'object' ? { hpDice: { ...written, bonus: written.bonus + hp - typicalHp(written) } } : {};

export function startHpOf(full: number, wounds: StartingWounds | undefined): number {
  if (wounds === undefined) return full;
  return 'hp' in wounds ? Math.min(wounds.hp, full) : Math.max(1, Math.ceil(wounds.share * full - 1e-9));
}

export function meanStartHp({ sheet, wounds, startHp }: Member): number {
  if (sheet.hpDice === undefined) return startHp;
  const { probabilities, min } = rollOf(sheet.hpDice);
  return probabilities.reduce((sum, chance, index) => sum + chance * startHpOf(Math.max(1, min + index), wounds), 0);
}

interface FightWithHp {
  readonly dice: DiceSource;
  readonly events: FightEvents | null;
  readonly hp: Int32Array;
  readonly extraHp: Int32Array;
  rebuildIndexes(): void;
}

/** Rolls HP, and remembers what they came to: `Fight.extraHp` cannot, since drains change it too. */
export class RolledHp {
  private readonly rolls: readonly (Roll | undefined)[];
  /** These are by combatant, and empty where nobody rolls. An adventure's party brings them to each fight. */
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

  /** For all who have yet to. */
  roll(fight: FightWithHp): void {
    for (let who = 0; who < this.rolls.length; who++) {
      const roll = this.rolls[who];
      if (roll === undefined || this.hasRolled[who] === 1) continue;
      const { member, maxHp } = this.combatants[who];
      const full = Math.max(1, fight.dice.roll(roll));
      this.hasRolled[who] = 1;
      fight.extraHp[who] = this.fullAboveTypical[who] = full - maxHp;
      fight.hp[who] = startHpOf(full, member.wounds);
      this.startAboveTypical[who] = fight.hp[who] - member.startHp;
      fight.events?.rolledHp(who, roll, full);
    }
    if (this.rolls.length > 0) fight.rebuildIndexes();
  }

  /** Before any drain. */
  fullHp(who: number): number {
    return this.combatants[who].maxHp + (this.rolls.length > 0 ? this.fullAboveTypical[who] : 0);
  }

  startHp(who: number): number {
    return this.combatants[who].member.startHp + (this.rolls.length > 0 ? this.startAboveTypical[who] : 0);
  }
}
