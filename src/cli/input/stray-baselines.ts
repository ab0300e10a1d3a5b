import { resolve } from 'node:path';
import { isBestiaryBaseline, readBaseline } from '../../analysis/check/baseline.js';
import type { CheckPlan, PlannedMatchup } from '../../analysis/check/plan.js';
import { InputError, ignoringInputError } from '../../scenario/input-error.js';
import { disk } from './disk.js';
import { baselinesIn } from './find-files.js';

/** A matchup that an existing baseline file lacks is listed in `unknown`, so with none there, the file is missing. */
const lacksBaselineFile = ({ before, unknown }: PlannedMatchup): boolean =>
  before === undefined && unknown.length === 0;

const guardsBestiary = (file: string): boolean =>
  isBestiaryBaseline(ignoringInputError(() => readBaseline(disk, file))?.snapshots ?? []);

/**
 * Returns a warning for each baseline in the input folders that the check does not use. Throws if there is also a
 * scenario with no baseline, because that scenario has probably been renamed, and would go unchecked.
 */
export function strayBaselineWarnings(inputs: readonly string[], { matchups, updating }: CheckPlan): string[] {
  const used = new Set(matchups.map(({ baselineFile }) => resolve(baselineFile)));
  const withoutBaseline = updating ? undefined : matchups.find(lacksBaselineFile);
  return baselinesIn(inputs)
    .filter((file) => !used.has(resolve(file)))
    .map((file) => {
      const name = disk.publicName(file);
      if (guardsBestiary(file))
        return `${name} guards a bestiary, which this command does not check. Name the bestiary, with --party.`;
      const message = `${name} is the baseline of no scenario here`;
      if (withoutBaseline === undefined) return `${message}. Delete it if its scenario is gone.`;
      throw new InputError(
        `${message}, and ${withoutBaseline.scenario.file} has none. Rename it to match its scenario, or delete it.`,
      );
    });
}
