import { readFlag } from '../../scenario/read-flag.js';
import { parseOverride, splitAssignment } from '../../scenario/resolve/overrides.js';
import type { ScenarioOptions } from '../../scenario/scenario.js';
import { readChoice } from '../../schema/fields.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import { splitVariantNames } from '../input/load-scenarios.js';
import type { SharedFlags } from './flags.js';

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
    hasExplicitRuns: flags.runs !== undefined,
    systems: readChoices('system', flags.system ?? [], SYSTEM_NAMES),
    variants: flags.variant && splitVariantNames(flags.variant, flags.files),
  };
}
