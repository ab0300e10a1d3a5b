/** Parses and edits a bundle, which is the set of files that the page holds in memory. */

import { textWithOverride } from '../../../scenario/editing/rewrite.js';
import { bundleFileSystem, type ScenarioBundle } from '../../../scenario/files/bundle.js';
import { InputError, type Problem } from '../../../scenario/input-error.js';
import { parseOverride } from '../../../scenario/resolve/overrides.js';
import { BASE_VARIANT } from '../../../scenario/resolve/variants.js';
import { Scenario } from '../../../scenario/scenario.js';

/** Returns the problems of an `InputError`, and rethrows any other error. */
export function problemsOf(error: unknown): readonly Problem[] {
  if (error instanceof InputError) return error.problems;
  throw error;
}

/** Parses the main file and its base variant, or throws an `InputError`. `onMissing` hears of each absent include. */
export const parseBundle = (bundle: ScenarioBundle, onMissing?: (name: string) => void): Scenario =>
  new Scenario(bundleFileSystem(bundle, onMissing), bundle.main, { variants: [BASE_VARIANT] });

export const mainText = ({ main, files }: ScenarioBundle): string => files[main];

export const withMainText = (bundle: ScenarioBundle, text: string): ScenarioBundle => ({
  ...bundle,
  files: { ...bundle.files, [bundle.main]: text },
});

/** Writes one value into the main file's text. Throws an `InputError` whose message begins with `label`. */
export function withFieldValue(
  bundle: ScenarioBundle,
  variant: string,
  { path, label }: { path: string; label: string },
  value: string,
): ScenarioBundle {
  return withMainText(bundle, textWithOverride(parseBundle(bundle), variant, parseOverride(path, value, label)));
}
