import { isPlayable } from '../../scenario/encounters/read-encounter.js';
import { InputError, ignoringInputError, type Problem, throwIfAny } from '../../scenario/input-error.js';
import { BASE_VARIANT } from '../../scenario/resolve/variants.js';
import type { Scenario, ScenarioOptions } from '../../scenario/scenario.js';
import { lookUpName, quote, splitNames, suggestFix } from '../../schema/spelling.js';
import { openScenario } from './disk.js';
import { findFiles } from './find-files.js';

export interface LoadedScenario {
  scenario: Scenario;
  /** True if the file was found through a folder or a pattern, in which case it may have nothing to simulate. */
  isDiscovered: boolean;
}

/** Loads every scenario and bestiary that `inputs` refer to. The problems of all files are thrown as one error. */
export function loadScenarios(inputs: readonly string[], selection: ScenarioOptions): LoadedScenario[] {
  const problems: Problem[] = [];
  const found = findFiles(inputs);
  const companions = found.map(({ file }) => file);
  const loaded = found.flatMap(({ file, isDiscovered }) => {
    try {
      return { scenario: openScenario(file, { ...selection, companions, ignoreUnknown: isDiscovered }), isDiscovered };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(...error.problems);
      return [];
    }
  });
  throwIfAny(problems);
  return filterBySelection(loaded, selection, inputs.join(', '));
}

/** Splits a `--variant` value such as `easy,hard` into names, unless the files have a variant with that whole name. */
export function splitVariantNames(values: readonly string[], files: readonly string[]): readonly string[] {
  if (!values.some((value) => /[\s,]/.test(value))) return values;
  // Errors are ignored here. They are reported when the command itself loads the files.
  const loaded = ignoringInputError(() => loadScenarios(files, { variants: [BASE_VARIANT] })) ?? [];
  const names = loaded.flatMap(({ scenario }) => scenario.variantNames);
  return splitNames(values, names);
}

/** Returns true if the user named the file, or it has something to play. */
const isWanted = ({ scenario, isDiscovered }: LoadedScenario): boolean => !isDiscovered || scenario.matchups.length > 0;

/** Drops discovered scenarios that lack the selected systems or variants. A variant that no file has is an error. */
function filterBySelection(all: LoadedScenario[], selection: ScenarioOptions, inputNames: string): LoadedScenario[] {
  const { systems = [], variants = [] } = selection;
  if (systems.length === 0 && variants.length === 0) return all;
  const names = new Set(all.flatMap(({ scenario }) => scenario.variantNames));
  for (const variant of variants) {
    if (all.some(({ scenario }) => lookUpName(variant, scenario.variantNames) !== undefined)) continue;
    throw new InputError(
      `--variant: nothing in ${inputNames} has a variant ${quote(variant)}. ${suggestFix(variant, names)}`,
    );
  }
  // A file with no fight in it never had anything to play, so it stays for `validate`.
  const hasNoFight = ({ scenario }: LoadedScenario): boolean => !isPlayable(scenario.bestiary());
  const remaining = all.filter((loaded) => isWanted(loaded) || hasNoFight(loaded));
  // If nothing was dropped, the flags are not to blame, and `playableScenarios` says why there is nothing to play.
  if (remaining.length === all.length || remaining.some(isWanted)) return remaining;
  const flags = [...systems.map((name) => `--system ${name}`), ...variants.map((name) => `--variant ${name}`)];
  throw new InputError(`${inputNames}: there is nothing to play with ${flags.join(' ')}`);
}

/** Drops the bestiaries that were found through a folder or pattern. An explicitly named bestiary is an error. */
export function playableScenarios(all: readonly LoadedScenario[]): Scenario[] {
  const wanted = all.filter(isWanted);
  // If there are only bestiaries, the first one's error explains that there is nothing to play.
  for (const { scenario } of wanted.length > 0 ? wanted : all) scenario.requireMatchups();
  return wanted.map(({ scenario }) => scenario);
}
