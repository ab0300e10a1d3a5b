import type { ResultName } from '../../../report/model/report.js';
import { runReport } from '../../../report/run/run.js';
import { commandLine, fileArg } from '../../../report/text/command-line.js';
import { systemTitle } from '../../../report/text/format.js';
import type { Matchup, Scenario } from '../../../scenario/scenario.js';
import type { ParallelSimulator } from '../../../simulate/parallel-simulator.js';
import { SYSTEM_NAMES } from '../../../systems/all-readers.js';
import { isSameResult, outlineOf, type PageOutline } from '../../outline.js';
import type { ParsedDraft } from '../state/drafts.js';
import { type FiguresByMetric, type LiveEstimates, type MatchupPair, refineEstimates } from './estimates.js';
import type { WebWorkers } from './web-workers.js';

const WARM_UP_RUNS = 200;

const indexOfResult = (results: readonly ResultName[], name: ResultName): number =>
  results.findIndex((result) => isSameResult(result, name));

function matchupFor({ scenario }: ParsedDraft, { version, system }: ResultName): Matchup {
  const name = SYSTEM_NAMES.find((candidate) => systemTitle(candidate) === system);
  return scenario.matchupsWith(version, [], name)[0];
}

function outlineFor({ file, warnings }: Scenario, { results }: LiveEstimates): PageOutline {
  const report = runReport(results, () => '');
  const note = 'Save the YAML from this page, and run that file:';
  return outlineOf(
    { ...report, warnings: [...warnings, ...report.warnings] },
    commandLine(['run', fileArg(file)]),
    note,
  );
}

/** Simulates the selected results of a draft, and holds what the page displays. A new run aborts the previous one. */
export class RunController {
  /** The selected matchups, which belong to `scenario`. */
  matchups: Matchup[] = [];
  scenario: Scenario | undefined;
  /** The report on display. While `estimates` is undefined, it is the one that the command line stored. */
  outline: PageOutline;
  estimates: LiveEstimates | undefined;
  /** True if `outline` belongs to the most recent call of `run`. */
  isCurrent = true;
  /** The message of the error that stopped the last run. */
  error: string | undefined;
  /** The current run's pool. Its jobs are aborted when the next run starts. */
  pool: ParallelSimulator;
  private abortController = new AbortController();

  /** `storedFigures` has one entry for each result of `storedOutline`. */
  constructor(
    private readonly storedOutline: PageOutline,
    private readonly storedFigures: readonly FiguresByMetric[],
    private readonly workers: WebWorkers,
    private readonly onChange: () => void,
  ) {
    this.outline = storedOutline;
    this.pool = workers.createPool(this.abortController.signal);
  }

  /** Plays a few fights on each thread, so that the workers are started and compiled before the first edit. */
  warmUp(): void {
    for (let thread = 0; thread < this.workers.size; thread++)
      this.pool.simulate(this.matchups[0], WARM_UP_RUNS).catch(() => {});
  }

  async run(parsed: ParsedDraft, selected: readonly ResultName[]): Promise<void> {
    if (this.error) this.workers.terminateIdle();
    const signal = this.restart();
    [this.error, this.isCurrent] = [undefined, false];
    if (selected.length === 0) return;
    try {
      const pairs = selected.map((name) => this.pairFor(parsed, name));
      [this.scenario, this.matchups] = [parsed.scenario, pairs.map(({ matchup }) => matchup)];
      if (parsed.isPrecomputed && selected.every((name) => indexOfResult(this.storedOutline.results, name) >= 0)) {
        [this.outline, this.estimates, this.isCurrent] = [this.storedOutline, undefined, true];
        return;
      }
      for await (const estimates of refineEstimates(this.pool, pairs)) {
        signal.throwIfAborted();
        [this.outline, this.estimates, this.isCurrent] = [outlineFor(parsed.scenario, estimates), estimates, true];
        this.onChange();
      }
    } catch (error) {
      if (signal.aborted) return;
      this.restart();
      this.error = (error as Error).message;
      this.onChange();
    }
  }

  private restart(): AbortSignal {
    this.abortController.abort();
    this.abortController = new AbortController();
    this.pool = this.workers.createPool(this.abortController.signal);
    return this.abortController.signal;
  }

  private pairFor(parsed: ParsedDraft, name: ResultName): MatchupPair {
    const matchup = matchupFor(parsed, name);
    const { original } = parsed;
    if (original === undefined || indexOfResult(original.results, name) < 0) return { matchup };
    const figures = original.isPrecomputed
      ? this.storedFigures[indexOfResult(this.storedOutline.results, name)]
      : undefined;
    return { matchup, original: { matchup: matchupFor(original, name), figures } };
  }
}
