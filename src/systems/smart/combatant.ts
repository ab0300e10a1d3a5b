import { Combatant } from '../../engine/combatant.js';
import { skillCell } from '../../engine/ledger.js';
import type { Matchup, Member } from '../../engine/matchup.js';
import { Rolled, type SmartRules, type SmartSheet } from './sheet.js';

export class SmartCombatant extends Combatant<SmartSheet> {
  override readonly carriesOver: boolean;
  /** Where the ledger counts its SKILL rolls. */
  readonly skillCell: number;

  constructor(matchup: Matchup<SmartSheet, SmartRules>, side: number, member: Member<SmartSheet>, copy: number) {
    super(matchup, side, member, copy, matchup.rules.deathThreshold);
    const { carryOver } = matchup.rules;
    this.carriesOver = carryOver === 'all' || (carryOver === 'pcs' && this.pc);
    this.skillCell = skillCell(member, Rolled.Skill);
  }
}
