import { InputError } from '../../scenario/input-error.js';
import { override } from '../../scenario/overrides.js';
import { rewritten } from '../../scenario/rewrite.js';
import { Scenario } from '../../scenario/scenario.js';
import { fileSystemOf, type Shelf } from '../../scenario/shelf.js';
import { BASE } from '../../scenario/variants.js';

/** A shelf as a scenario, or what is wrong with it. */
export type Reading = { scenario: Scenario } | { problems: string[]; missing: string[] };

/** Of more variants than this, each is read only when it is picked. */
const MOST_READ_AT_ONCE = 12;

export function problemsOf(error: unknown): string[] {
  if (error instanceof InputError) return error.message.split('\n');
  throw error;
}

export function read(shelf: Shelf, systems: readonly string[]): Reading {
  const missing: string[] = [];
  const fileSystem = fileSystemOf(shelf, (name) => missing.push(name));
  try {
    const scenario = new Scenario(fileSystem, shelf.main, { systems, variants: [BASE] });
    scenario.playable();
    if (scenario.variantNames.length <= MOST_READ_AT_ONCE)
      for (const name of scenario.variantNames.slice(1)) scenario.vary(name, []);
    return { scenario };
  } catch (error) {
    return { problems: problemsOf(error), missing: [...new Set(missing)] };
  }
}

export const withText = (shelf: Shelf, text: string): Shelf => ({
  ...shelf,
  files: { ...shelf.files, [shelf.main]: text },
});

/** Throws an `InputError` that begins with `label`. */
export function withSetting(
  shelf: Shelf,
  systems: readonly string[],
  variant: string,
  [path, value]: readonly string[],
  label = path,
): Shelf {
  const scenario = new Scenario(fileSystemOf(shelf), shelf.main, { systems, variants: [BASE] });
  return withText(shelf, rewritten(scenario, variant, override(path, value, label)));
}

/** With what the command line changed written in, so that the file alone gives the page's figures. */
export function withOverrides(
  shelf: Shelf,
  systems: readonly string[],
  overrides: readonly (readonly string[])[],
): Shelf {
  const inBase = overrides.reduce((so, setting) => withSetting(so, systems, BASE, setting), shelf);
  const scenario = new Scenario(fileSystemOf(inBase), shelf.main, { systems, variants: [BASE] });
  // The command line wins over a variant's own values.
  return overrides.reduce((written, setting) => {
    const overlaps = ({ path }: { path: string }): boolean =>
      `${setting[0]}.`.startsWith(`${path}.`) || path.startsWith(`${setting[0]}.`);
    return scenario.variantNames
      .filter((name) => scenario.overridesOf(name).some(overlaps))
      .reduce((so, name) => withSetting(so, systems, name, setting), written);
  }, inBase);
}
