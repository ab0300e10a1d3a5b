import { resolve } from 'node:path';
import { isOfBestiary, readBaseline } from '../analysis/check/baseline.js';
import type { Plan } from '../analysis/check/plan.js';
import { InputError, unlessRefused } from '../scenario/input-error.js';
import { disk } from './disk.js';
import { baselinesIn } from './find-files.js';

/**
 * Gives a warning for each baseline in the folders named that the check does not use. If some scenario also lacks a
 * baseline, it has probably been renamed and would go unguarded, so that is an error.
 */
export function strayBaselineWarnings(typed: readonly string[], { cases, updating }: Plan): string[] {
  const used = new Set(cases.map(({ baselineFile }) => resolve(baselineFile)));
  const withoutBaseline = updating
    ? undefined
    : cases.find(({ before, unknown }) => before === undefined && unknown.length === 0);
  return baselinesIn(typed)
    .filter((file) => !used.has(resolve(file)))
    .map((file) => {
      const name = disk.publicName(file);
      if (isOfBestiary(unlessRefused(() => readBaseline(cases[0].scenario, file))?.snapshots ?? []))
        return `${name} guards a bestiary, which this command does not check. Name the bestiary, with --party.`;
      const stray = `${name} is the baseline of no scenario here`;
      if (withoutBaseline === undefined) return `${stray}. Delete it if its scenario is gone.`;
      throw new InputError(
        `${stray}, and ${withoutBaseline.scenario.file} has none. Rename it to match its scenario, or delete it.`,
      );
    });
}
