import { InputError } from '../../scenario/input-error.js';
import { parseOverride, splitAssignment } from '../../scenario/resolve/overrides.js';
import type { ScenarioOptions } from '../../scenario/scenario.js';
import { FieldError, readChoice } from '../../schema/fields.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import { splitVariantNames } from '../input/load-scenarios.js';
import type { SharedFlags } from './flags.js';

/** Parses a flag's value with one of the scenario's value parsers, and names the flag in any error. */
export function readFlag<T>(flag: string, raw: string, parse: (text: string) => T): T {
  try {
    return parse(raw);
  } catch (error) {
    throw error instanceof FieldError ? new InputError(`--${flag}: ${error.message}`) : error;
  }
}

export const readChoices = (flag: string, values: readonly string[], choices: readonly string[]): string[] => [
  ...new Set(
    values
      .flatMap((value) => value.match(/[^\s,]+/g) ?? value)
      .map((value) => readFlag(flag, value, (text) => readChoice(text, choices))),
  ),
];

export function selectionOf(flags: SharedFlags): ScenarioOptions {
  const overrides = (flags.set ?? []).map((assignment) =>
    parseOverride(...splitAssignment('--set', assignment), `--set ${assignment}`),
  );
  for (const key of ['runs', 'seed'] as const) {
    if (flags[key] !== undefined) overrides.push(parseOverride(key, flags[key], `--${key} ${flags[key]}`));
  }
  return {
    overrides,
    systems: readChoices('system', flags.system ?? [], SYSTEM_NAMES),
    variants: flags.variant && splitVariantNames(flags.variant, flags.files),
  };
}
