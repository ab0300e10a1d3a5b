import type { Condition } from '../setup/condition.js';
import type { Check, Tags } from '../setup/fight-setup.js';

export interface StatField {
  label: string;
  /** With a `path`, exactly what a designer would type there. */
  value: string;
  /** Keys below `creatures.NAME.SYSTEM` at which a designer would set it, if it can be set, as `['hp']`. */
  path?: readonly string[];
}

export interface NamedText {
  name: string;
  text: string;
}

export interface AttackView extends NamedText {
  fields: StatField[];
  /** Those that `text` does not tell. */
  tags: Tags;
  condition: Condition | null;
  /** Everyone has it, so it is worth printing only if there is no other, or something names it. */
  isImplicit?: boolean;
}

/** A sheet in its system's own terms, but for the homebrew that all systems share. */
export interface StatBlockView {
  stats: StatField[];
  skills: StatField[];
  /** By the places of the sheet's weapons. */
  attacks: AttackView[];
  traits: NamedText[];
  /** By the places of `modifiable`: what follows a change such as "+1", as in "DEF" or "to hit". */
  modifierLabels: readonly string[];
  /** A check that this creature forces on another, as in "a Hard endurance check". */
  check(check: Check): string;
}

/** `mend_wounds` as "mend wounds". */
export const displayName = (name: string): string => name.replace(/_+/g, ' ').trim() || name;

export const signed = (amount: number): string => (amount < 0 ? `−${-amount}` : `+${amount}`);

export const statField = (label: string, value: number | string, path?: readonly string[] | false): StatField => ({
  label,
  value: String(value),
  ...(path && { path }),
});
