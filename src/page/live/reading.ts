import type { ResultName } from '../../report/heading.js';
import { systemTitle } from '../../report/words.js';
import { InputError } from '../../scenario/input-error.js';
import { override } from '../../scenario/overrides.js';
import { rewritten } from '../../scenario/rewrite.js';
import { Scenario } from '../../scenario/scenario.js';
import { fileSystemOf, type Shelf } from '../../scenario/shelf.js';
import { BASE } from '../../scenario/variants.js';

export interface Faults {
  problems: string[];
  /** The names of the files that it lacks. */
  missing: string[];
}

/** A shelf as a scenario with the names of its results, or what is wrong with it. */
export type Reading = { scenario: Scenario; results: ResultName[] } | Faults;

/** Of more variants than this, each is read only when it is picked. */
const MOST_READ_AT_ONCE = 12;

export function problemsOf(error: unknown): string[] {
  if (error instanceof InputError) return error.message.split('\n');
  throw error;
}

export function read(shelf: Shelf): Reading {
  const missing: string[] = [];
  const fileSystem = fileSystemOf(shelf, (name) => missing.push(name));
  try {
    const scenario = new Scenario(fileSystem, shelf.main, { variants: [BASE] });
    const ofBase = scenario.playable();
    const isFew = scenario.variantNames.length <= MOST_READ_AT_ONCE;
    const results = scenario.variantNames.flatMap((version) =>
      (isFew && version !== BASE ? scenario.vary(version, []) : ofBase).map(({ system }) => ({
        version,
        system: systemTitle(system),
      })),
    );
    return { scenario, results };
  } catch (error) {
    return { problems: problemsOf(error), missing: [...new Set(missing)] };
  }
}

export const withText = (shelf: Shelf, text: string): Shelf => ({
  ...shelf,
  files: { ...shelf.files, [shelf.main]: text },
});

/** Throws an `InputError` that begins with `label`. */
export function withSetting(shelf: Shelf, variant: string, [path, value]: readonly string[], label = path): Shelf {
  const scenario = new Scenario(fileSystemOf(shelf), shelf.main, { variants: [BASE] });
  return withText(shelf, rewritten(scenario, variant, override(path, value, label)));
}
