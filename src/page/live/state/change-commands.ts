import equal from 'fast-deep-equal/es6/index.js';
import type { PageSource } from '../../../report/model/report.js';
import { commandLine, fileArg, flagArgs } from '../../../report/text/command-line.js';
import { BASE_VARIANT } from '../../../scenario/resolve/variants.js';
import type { Scenario } from '../../../scenario/scenario.js';
import { setFlagsBetween } from '../../../scenario/standalone/set-flags.js';
import { toFlowText } from '../../../scenario/tree/tree.js';

/** The command for one variant. `command` is absent if that variant's changes cannot be expressed as flags. */
export interface ChangeCommand {
  variant: string;
  command?: string;
}

const overridesOf = (scenario: Scenario, variant: string): string[][] =>
  scenario.overridesOf(variant).map(({ path, value }) => [path, toFlowText(value)]);

/**
 * Returns the commands that apply the user's edits to the original file. `--set` affects every variant, so there is a
 * separate command for the base, each edited variant and each of `shownVariants`. `source` describes the original file.
 */
export function changeCommands(
  original: Scenario,
  edited: Scenario,
  shownVariants: readonly string[],
  source: Pick<PageSource, 'command' | 'replaced'> = { command: ['run', fileArg(original.file)], replaced: [] },
): ChangeCommand[] {
  const needsCommand = (variant: string): boolean =>
    variant === BASE_VARIANT ||
    shownVariants.includes(variant) ||
    !equal(overridesOf(original, variant), overridesOf(edited, variant));
  return edited.variantNames.filter(needsCommand).flatMap((variant) => {
    const flags = setFlagsBetween(original, edited, variant, source.replaced);
    if (flags === undefined) return { variant };
    if (flags.length === 0) return [];
    const variantArgs = original.variantNames.length > 1 ? flagArgs('variant', variant) : [];
    const setArgs = flags.flatMap((flag) => flagArgs('set', flag));
    return { variant, command: commandLine([...source.command, ...variantArgs, ...setArgs]) };
  });
}
