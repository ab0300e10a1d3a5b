import { InputError } from '../scenario/input-error.js';
import { override, splitAssignment } from '../scenario/overrides.js';
import type { Selection } from '../scenario/scenario.js';
import { readChoice, Unreadable } from '../schema/fields.js';
import { SYSTEM_NAMES } from '../systems/all-readers.js';
import type { SharedFlags } from './flags.js';
import { variantsMeant } from './load.js';

/** Reads a flag's value as a scenario's would be read. */
export function readFlag<T>(flag: string, typed: string, read: (text: string) => T): T {
  try {
    return read(typed);
  } catch (error) {
    throw error instanceof Unreadable ? new InputError(`--${flag}: ${error.message}`) : error;
  }
}

export const readChoices = (flag: string, typed: readonly string[], choices: readonly string[]): string[] => [
  ...new Set(
    typed
      .flatMap((each) => each.match(/[^\s,]+/g) ?? each)
      .map((each) => readFlag(flag, each, (text) => readChoice(text, choices))),
  ),
];

export function selectionOf(flags: SharedFlags): Selection {
  const overrides = (flags.set ?? []).map((typed) => override(...splitAssignment('--set', typed), `--set ${typed}`));
  for (const key of ['runs', 'seed'] as const) {
    if (flags[key] !== undefined) overrides.push(override(key, flags[key], `--${key} ${flags[key]}`));
  }
  return {
    overrides,
    systems: readChoices('system', flags.system ?? [], SYSTEM_NAMES),
    variants: flags.variant && variantsMeant(flags.variant, flags.files),
  };
}
