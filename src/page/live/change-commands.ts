import equal from 'fast-deep-equal/es6/index.js';
import { commandLine, fileWord, flagWords } from '../../report/command-line.js';
import type { Source } from '../../report/report.js';
import type { Scenario } from '../../scenario/scenario.js';
import { setFlagsBetween } from '../../scenario/standalone/set-flags.js';
import { inline } from '../../scenario/tree.js';
import { BASE } from '../../scenario/variants.js';

/** A command for one variant. It is absent if the changes to that variant cannot be given as flags. */
export interface ChangeCommand {
  variant: string;
  command?: string;
}

const settingsOf = (scenario: Scenario, variant: string): string[][] =>
  scenario.overridesOf(variant).map(({ path, value }) => [path, inline(value)]);

/**
 * Gives the commands that apply a reader's changes to the original file. `--set` reaches every variant, so there is
 * one for the base, for each variant that was edited, and for each that is `shown`. `author` describes the file that they are for.
 */
export function changeCommands(
  original: Scenario,
  edited: Scenario,
  shown: readonly string[],
  author: Pick<Source, 'command' | 'replaced'> = { command: ['run', fileWord(original.file)], replaced: [] },
): ChangeCommand[] {
  const isWanted = (variant: string): boolean =>
    variant === BASE || shown.includes(variant) || !equal(settingsOf(original, variant), settingsOf(edited, variant));
  return edited.variantNames.filter(isWanted).flatMap((variant) => {
    const flags = setFlagsBetween(original, edited, variant, author.replaced);
    if (flags === undefined) return { variant };
    const chosen = original.variantNames.length > 1 ? flagWords('variant', variant) : [];
    const command = commandLine([...author.command, ...chosen, ...flags.flatMap((flag) => flagWords('set', flag))]);
    return flags.length > 0 ? { variant, command } : [];
  });
}
