import { commandLine, fileWord } from '../../report/command-line.js';
import type { ResultName } from '../../report/heading.js';
import { runReport } from '../../report/run/run.js';
import { systemTitle } from '../../report/words.js';
import type { Case, Scenario } from '../../scenario/scenario.js';
import type { Workers } from '../../simulate/workers.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import { isSameResult, type Outline, outlineOf } from '../outline.js';
import type { Edition } from './drafts.js';
import { type Bout, type Estimates, estimatesOf, type Figures } from './playing.js';
import type { Threads } from './threads.js';

const WARM_UP_RUNS = 200;

const indexOf = (all: readonly ResultName[], name: ResultName): number =>
  all.findIndex((each) => isSameResult(each, name));

function caseOf({ scenario }: Edition, { version, system }: ResultName): Case {
  const name = SYSTEM_NAMES.find((each) => systemTitle(each) === system);
  return scenario.vary(version, [], name)[0];
}

function outlineFor({ file, warnings }: Scenario, { results }: Estimates): Outline {
  const report = runReport(results, () => '');
  const outline = outlineOf(
    { ...report, warnings: [...warnings, ...report.warnings] },
    commandLine(['run', fileWord(file)]),
  );
  outline.closing.at(-1)?.blocks.unshift({ text: 'Save the YAML from this page, and run that file:' });
  return outline;
}

/** Plays the picked results of an edition, and holds what is on show. */
export class Stage {
  /** Those that are picked, and the scenario that they are of. */
  cases: Case[] = [];
  scenario: Scenario | undefined;
  /** With no `estimates` it is what the command found. */
  outline: Outline;
  estimates: Estimates | undefined;
  /** Whether that is of what was last asked for. */
  isCurrent = true;
  /** Why the fights stopped. */
  mishap: string | undefined;
  /** Its work ends when something else is asked for. */
  pool: Workers;
  private playing = new AbortController();

  /** `figures` go with the results of `stored`. */
  constructor(
    private readonly stored: Outline,
    private readonly figures: readonly Figures[],
    private readonly threads: Threads,
    private readonly onChange: () => void,
  ) {
    this.outline = stored;
    this.pool = threads.pool(this.playing.signal);
  }

  /** A few fights, so that the first change finds the workers started and their code compiled. */
  warmUp(): void {
    for (let thread = 0; thread < this.threads.size; thread++)
      this.pool.simulate(this.cases[0], WARM_UP_RUNS).catch(() => {});
  }

  async show(edition: Edition, picked: readonly ResultName[]): Promise<void> {
    if (this.mishap) this.threads.retire();
    const signal = this.restart();
    [this.mishap, this.isCurrent] = [undefined, false];
    if (picked.length === 0) return;
    try {
      const bouts = picked.map((name) => this.boutOf(edition, name));
      [this.scenario, this.cases] = [edition.scenario, bouts.map(({ played }) => played)];
      if (edition.isAsRun && picked.every((name) => indexOf(this.stored.results, name) >= 0)) {
        [this.outline, this.estimates, this.isCurrent] = [this.stored, undefined, true];
        return;
      }
      for await (const estimates of estimatesOf(this.pool, bouts)) {
        signal.throwIfAborted();
        [this.outline, this.estimates, this.isCurrent] = [outlineFor(edition.scenario, estimates), estimates, true];
        this.onChange();
      }
    } catch (error) {
      if (signal.aborted) return;
      this.restart();
      this.mishap = (error as Error).message;
      this.onChange();
    }
  }

  private restart(): AbortSignal {
    this.playing.abort();
    this.playing = new AbortController();
    this.pool = this.threads.pool(this.playing.signal);
    return this.playing.signal;
  }

  private boutOf(edition: Edition, name: ResultName): Bout {
    const played = caseOf(edition, name);
    const { written } = edition;
    if (written === undefined || indexOf(written.results, name) < 0) return { played };
    const figures = written.isAsRun ? this.figures[indexOf(this.stored.results, name)] : undefined;
    return { played, written: { played: caseOf(written, name), figures } };
  }
}
