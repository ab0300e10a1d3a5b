/**
 * The layout of a fight's counters: one array of running totals, which no rule reads, so it is not part of the state. A
 * member's part holds a row for each of its combatants, a row for each ability, and then a cell for each skill.
 */

import type { Member } from '../setup/fight-setup.js';

export const enum Counter {
  Attacks,
  Hits,
  Criticals,
  Fumbles,
  Dealt,
  Taken,
  /** The damage that it dealt beyond its victims' last HP. */
  Overkill,
  /** The damage that foes dealt to it beyond its own last HP. */
  OverkillTaken,
  /** Damage that nobody else dealt: from fumbles, hazards and its own abilities. */
  OtherDamage,
  Healed,
  /** Counts the times that it went down. */
  Falls,
  /** Counts the first falls that took it straight from full HP. */
  FallsToOneHit,
  /** Counts the runs in which it fell at least once. */
  WasDown,
  /** The HP that it was missing at the end of a fight in which it never fell. */
  SurvivorHpLost,
  Died,
  /** Counts the fights in which it fled or surrendered. */
  Left,
  /** This is the length of a row, and must stay last. */
  Size,
}

export const enum AbilityCounter {
  Uses,
  /** Counts the times that it dealt instant damage to a foe, as an attack does. */
  Strikes,
  Damage,
  Healing,
  TurnsDenied,
  /** Counts the modifiers, states and drains that it applied. */
  Modifiers,
  Summoned,
  Resisted,
  /** This is the length of a row, and must stay last. */
  Size,
}

export const combatantRow = (member: Member, copy: number): number => member.counterOffset + copy * Counter.Size;

export const abilityRow = (member: Member, ability: number): number =>
  combatantRow(member, member.count) + ability * AbilityCounter.Size;

export const skillCell = (member: Member, skill: number): number =>
  abilityRow(member, member.sheet.abilities.length) + skill;

export const countersEnd = (member: Member): number => skillCell(member, member.sheet.skillNames.length);
