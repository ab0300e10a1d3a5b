import type { Member } from '../setup/fight-setup.js';

/**
 * The ledger is one array of counters that fights add to. It stays outside a fight's state.
 * A member's part holds a row for each of its combatants, a row for each ability, then a cell for each skill.
 */

export const enum Counter {
  Attacks,
  Hits,
  Criticals,
  Fumbles,
  Dealt,
  Taken,
  Overkill,
  /** Damage from nobody else: fumbles, hazards, one's own abilities. */
  OtherDamage,
  Healed,
  Falls,
  FallsToOneHit,
  WasDown,
  /** HP missing at the end of a fight in which it never fell. */
  Wounds,
  Died,
  Left,
  Size,
}

export const enum AbilityCounter {
  Uses,
  /** Times that it dealt damage at once, as an attack does. */
  Strikes,
  Damage,
  Healing,
  TurnsDenied,
  Modifiers,
  Summoned,
  Resisted,
  Size,
}

export const combatantRow = (member: Member, copy: number): number => member.counterOffset + copy * Counter.Size;

export const abilityRow = (member: Member, ability: number): number =>
  combatantRow(member, member.count) + ability * AbilityCounter.Size;

export const skillCell = (member: Member, skill: number): number =>
  abilityRow(member, member.sheet.abilities.length) + skill;

export const countersEnd = (member: Member): number => skillCell(member, member.sheet.skillNames.length);
