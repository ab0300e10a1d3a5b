import type { ResultName } from '../../../report/model/report.js';
import { systemTitle } from '../../../report/text/format.js';
import { textWithOverride } from '../../../scenario/editing/rewrite.js';
import { bundleFileSystem, type ScenarioBundle } from '../../../scenario/files/bundle.js';
import { InputError, type Problem } from '../../../scenario/input-error.js';
import { parseOverride } from '../../../scenario/resolve/overrides.js';
import { BASE_VARIANT } from '../../../scenario/resolve/variants.js';
import { Scenario } from '../../../scenario/scenario.js';

export interface DraftErrors {
  problems: readonly Problem[];
  /** The names of included files that the bundle does not have. */
  missing: string[];
}

/** A parsed scenario with the names of its results, or the errors that prevent parsing. */
export type ParseOutcome = { scenario: Scenario; results: ResultName[] } | DraftErrors;

/** If a scenario has more variants than this, each is parsed only when it is selected. */
const MAX_EAGER_VARIANTS = 12;

/** Returns the problems of an `InputError`, and rethrows any other error. */
export function problemsOf(error: unknown): readonly Problem[] {
  if (error instanceof InputError) return error.problems;
  throw error;
}

export function parseBundle(bundle: ScenarioBundle): ParseOutcome {
  const missing: string[] = [];
  const fileSystem = bundleFileSystem(bundle, (name) => missing.push(name));
  try {
    const scenario = new Scenario(fileSystem, bundle.main, { variants: [BASE_VARIANT] });
    const baseMatchups = scenario.requireMatchups();
    const isEager = scenario.variantNames.length <= MAX_EAGER_VARIANTS;
    const results = scenario.variantNames.flatMap((version) =>
      (isEager && version !== BASE_VARIANT ? scenario.matchupsWith(version, []) : baseMatchups).map(({ system }) => ({
        version,
        system: systemTitle(system),
      })),
    );
    return { scenario, results };
  } catch (error) {
    return { problems: problemsOf(error), missing: [...new Set(missing)] };
  }
}

export const mainText = ({ main, files }: ScenarioBundle): string => files[main];

export const withMainText = (bundle: ScenarioBundle, text: string): ScenarioBundle => ({
  ...bundle,
  files: { ...bundle.files, [bundle.main]: text },
});

/** Writes one value into the main file's text. Throws an `InputError` whose message begins with `label`. */
export function withFieldValue(
  bundle: ScenarioBundle,
  variant: string,
  [path, value]: readonly string[],
  label = path,
): ScenarioBundle {
  const scenario = new Scenario(bundleFileSystem(bundle), bundle.main, { variants: [BASE_VARIANT] });
  return withMainText(bundle, textWithOverride(scenario, variant, parseOverride(path, value, label)));
}
