import { Combatant, PLAIN_BLOW, type Weapon } from '../../engine/combatant.js';
import { skillCell } from '../../engine/ledger.js';
import type { Matchup, Member } from '../../engine/matchup.js';
import { routineAsWeapon, stepsOf } from '../../engine/routines.js';
import { Rolled, type SmartRules, type SmartSheet } from './sheet.js';

export interface Blow extends Weapon {
  readonly bonus: number;
  /** How many more a turn than the sheet says, as a routine has. */
  readonly extraAttacks: number;
}

function blowsOf({ weapons, routines, attacks }: SmartSheet): Blow[] {
  const singles = weapons.map(
    ({ name, tags, condition, bonus }, index): Blow => ({
      ...PLAIN_BLOW,
      name,
      index,
      ranged: tags.includes('ranged'),
      tags,
      condition,
      bonus,
      extraAttacks: 0,
    }),
  );
  const combined = routines.flatMap((routine): Blow[] => {
    const steps = stepsOf(routine, singles);
    if (steps === null) return [];
    const { name, tags, attacks: made } = routineAsWeapon(steps);
    return [{ ...singles[0], name, tags, condition: null, steps, extraAttacks: made - attacks }];
  });
  return [...combined, ...singles];
}

export class SmartCombatant extends Combatant<SmartSheet> {
  override readonly weapons: readonly Blow[];
  override readonly carriesOver: boolean;
  /** Where the ledger counts its SKILL rolls. */
  readonly skillCell: number;

  constructor(matchup: Matchup<SmartSheet, SmartRules>, side: number, member: Member<SmartSheet>, copy: number) {
    super(matchup, side, member, copy, matchup.rules.deathThreshold);
    const { carryOver } = matchup.rules;
    this.carriesOver = carryOver === 'all' || (carryOver === 'pcs' && this.pc);
    this.weapons = blowsOf(member.sheet);
    this.skillCell = skillCell(member, Rolled.Skill);
  }
}
