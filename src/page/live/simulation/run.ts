/** Plays the selected results of the current draft, and turns their estimates into the report on display. */

import type { ResultName } from '../../../report/model/report.js';
import { runReport } from '../../../report/run/run.js';
import { commandLine, fileArg } from '../../../report/text/command-line.js';
import type { Matchup, Scenario } from '../../../scenario/scenario.js';
import type { Simulator } from '../../../simulate/simulator.js';
import { findResult, indexOfResult, outlineOf, type PageOutline } from '../../outline.js';
import type { ParsedDraft } from '../state/parse-draft.js';
import { type FiguresByMetric, type LiveEstimates, type MatchupPair, refineEstimates } from './estimates.js';

/** The latest run of fights, and the report on display. */
export interface Run {
  /** The selected matchups, which belong to `scenario`. */
  readonly matchups: readonly Matchup[];
  readonly scenario?: Scenario;
  /** While `estimates` is undefined, this is the report that the command line stored. */
  readonly outline: PageOutline;
  readonly estimates?: LiveEstimates;
  /** False while `outline` still belongs to an earlier run, and after an error. */
  readonly isCurrent: boolean;
  /** The message of the error that stopped the run. */
  readonly error?: string;
}

/** The report that the command line put in the page. `figures` has one entry for each of the outline's results. */
export interface EmbeddedReport {
  outline: PageOutline;
  figures: readonly FiguresByMetric[];
}

const matchupFor = ({ scenario }: ParsedDraft, { variant, system }: ResultName): Matchup =>
  scenario.matchupsWith(variant, [], system)[0];

function pairFor(parsed: ParsedDraft, name: ResultName, embedded: EmbeddedReport): MatchupPair {
  const matchup = matchupFor(parsed, name);
  const { original } = parsed;
  if (original === undefined || !findResult(original.results, name)) return { matchup };
  const figures = original.isPrecomputed ? embedded.figures[indexOfResult(embedded.outline.results, name)] : undefined;
  return { matchup, original: { matchup: matchupFor(original, name), figures } };
}

function outlineFor({ file, warnings }: Scenario, { results }: LiveEstimates): PageOutline {
  const report = runReport(results, () => '');
  const note = 'Save the YAML from this page, and run that file:';
  const command = commandLine(['run', fileArg(file)]);
  return outlineOf({ ...report, warnings: [...warnings, ...report.warnings] }, command, note);
}

/** Calls `update` at once with the new matchups, and again with each estimate or an error. It never rejects. */
export async function playSelected(
  pool: Simulator,
  parsed: ParsedDraft,
  selected: readonly ResultName[],
  embedded: EmbeddedReport,
  update: (change: Partial<Run>) => void,
): Promise<void> {
  const { scenario, isPrecomputed } = parsed;
  try {
    // A result that is selected in both columns is played once.
    const pairs = [...new Set(selected)].map((name) => pairFor(parsed, name, embedded));
    update({ scenario, matchups: pairs.map(({ matchup }) => matchup), isCurrent: false, error: undefined });
    if (isPrecomputed && selected.every((name) => findResult(embedded.outline.results, name)))
      update({ outline: embedded.outline, estimates: undefined, isCurrent: true });
    else
      await refineEstimates(pool, pairs, (estimates) =>
        update({ outline: outlineFor(scenario, estimates), estimates, isCurrent: true }),
      );
  } catch (error) {
    update({ isCurrent: false, error: (error as Error).message });
  }
}
