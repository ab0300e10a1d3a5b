import { When } from '../../abilities/spec.js';
import { Combatant } from '../../engine/combatant.js';
import { skillCell } from '../../engine/ledger.js';
import type { Matchup, Member } from '../../engine/matchup.js';
import { Rolled, type SmartRules, type SmartSheet } from './sheet.js';

const DEAD_AT = -1;

export class SmartCombatant extends Combatant<SmartSheet> {
  readonly carriesOver: boolean;
  readonly casts: boolean;
  readonly alwaysCasts: boolean;
  /** Whether it has anything to choose from but a blow. */
  readonly hasPlans: boolean;
  /** Whether all that it ever decides is which standing foe to strike. */
  readonly onlyStrikes: boolean;
  /** Where the ledger counts its SKILL rolls. */
  readonly skillCell: number;

  constructor(matchup: Matchup<SmartSheet, SmartRules>, side: number, member: Member<SmartSheet>, copy: number) {
    super(matchup, side, member, copy, DEAD_AT);
    const { carryOver } = matchup.rules;
    this.carriesOver = carryOver === 'all' || (carryOver === 'pcs' && this.pc);
    this.casts = member.tactics.own.cast !== 'never';
    this.alwaysCasts = member.tactics.own.cast === 'always';
    this.hasPlans = member.sheet.abilities.some(({ when }) => when === When.Action);
    this.onlyStrikes = !this.hasPlans && !this.mayGiveUp && !member.tactics.finishDowned;
    this.skillCell = skillCell(member, Rolled.Skill);
  }
}
