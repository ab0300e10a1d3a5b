import type { Member } from './matchup.js';

/**
 * The ledger is one array of counters that fights add to. It stays outside a fight's state.
 * A member's part holds a row for each of its combatants, a row for each ability, then a cell for each skill.
 */

export const enum Count {
  Attacks,
  Hits,
  Criticals,
  Fumbles,
  Dealt,
  Taken,
  Overkill,
  /** Damage from nobody else: fumbles, hazards, one's own abilities. */
  Mishaps,
  Healed,
  Falls,
  FallsToOneBlow,
  WasDown,
  /** HP missing at the end of a fight in which it never fell. */
  Wounds,
  Died,
  Left,
  Cells,
}

export const enum AbilityCount {
  Uses,
  /** Times that it dealt damage at once, as an attack does. */
  Strikes,
  Damage,
  Healing,
  TurnsDenied,
  Modifiers,
  Summoned,
  Resisted,
  Cells,
}

export const combatantRow = (member: Member, copy: number): number => member.ledgerAt + copy * Count.Cells;

export const abilityRow = (member: Member, ability: number): number =>
  combatantRow(member, member.count) + ability * AbilityCount.Cells;

export const skillCell = (member: Member, skill: number): number =>
  abilityRow(member, member.sheet.abilities.length) + skill;

export const ledgerEnd = (member: Member): number => skillCell(member, member.sheet.skillNames.length);
