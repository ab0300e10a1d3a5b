import type { Condition } from './condition.js';
import type { Check, Tags } from './matchup.js';

export interface Stat {
  label: string;
  /** With a `path`, exactly what a designer would type there. */
  value: string;
  /** Keys below `creatures.NAME.SYSTEM` at which a designer would set it, if it can be set, as `['hp']`. */
  path?: readonly string[];
}

export interface Entry {
  name: string;
  text: string;
}

export interface PortrayedAttack extends Entry {
  fields: Stat[];
  /** Those that `text` does not tell. */
  tags: Tags;
  condition: Condition | null;
  /** Everyone has it, so it is worth printing only if there is no other, or something names it. */
  goesWithoutSaying?: boolean;
}

/** A sheet in its system's own terms, but for the homebrew that all systems share. */
export interface Portrait {
  stats: Stat[];
  skills: Stat[];
  /** By the places of the sheet's weapons. */
  attacks: PortrayedAttack[];
  traits: Entry[];
  /** By the places of `modifiable`: what follows a change such as "+1", as in "DEF" or "to hit". */
  modified: readonly string[];
  /** A check that this creature forces on another, as in "a Hard endurance check". */
  check(check: Check): string;
}

/** `mend_wounds` as "mend wounds". */
export const spoken = (name: string): string => name.replace(/_+/g, ' ').trim() || name;

export const signed = (amount: number): string => (amount < 0 ? `−${-amount}` : `+${amount}`);

export const statOf = (label: string, value: number | string, path?: readonly string[] | false): Stat => ({
  label,
  value: String(value),
  ...(path && { path }),
});
