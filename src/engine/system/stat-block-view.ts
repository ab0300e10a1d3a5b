import type { Condition } from '../setup/condition.js';
import type { Check, Tags } from '../setup/fight-setup.js';

export interface StatField {
  label: string;
  /** If there is a `path`, this is exactly what a designer would type there. */
  value: string;
  /** The keys below `creatures.NAME.SYSTEM` that set this value, such as `['hp']`. A derived value has none. */
  path?: readonly string[];
}

export interface NamedText {
  name: string;
  text: string;
}

export interface AttackView extends NamedText {
  fields: StatField[];
  /** Holds the tags that `text` does not mention. */
  tags: Tags;
  condition: Condition | null;
  /** True for an attack that everyone has. It is printed only if there is no other, or if something names it. */
  isImplicit?: boolean;
}

/** Describes a sheet in its system's own terms. It leaves out the homebrew that all systems share. */
export interface StatBlockView {
  stats: StatField[];
  skills: StatField[];
  /** Indexed like the sheet's weapons. */
  attacks: AttackView[];
  traits: NamedText[];
  /** Indexed by modifiable stat. Each is the text that follows a change such as "+1", as in "DEF" or "to hit". */
  modifierLabels: readonly string[];
  /** Describes a check that this creature forces on another, as in "a Hard endurance check". */
  check(check: Check): string;
}

/** Turns `mend_wounds` into "mend wounds". */
export const displayName = (name: string): string => name.replace(/_+/g, ' ').trim() || name;

/** This uses a typographic minus sign, for print. Replays use `signed`, which is plain ASCII. */
export const withSign = (amount: number): string => (amount < 0 ? `−${-amount}` : `+${amount}`);

export const statField = (label: string, value: number | string, path?: readonly string[] | false): StatField => ({
  label,
  value: String(value),
  ...(path && { path }),
});
