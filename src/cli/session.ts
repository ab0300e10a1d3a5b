import { basename } from 'node:path';
import { styleText } from 'node:util';
import { type OutputFiles, renderFiles, wantsImages } from '../report/exporters/render-files.js';
import { type StyleText, terminalContent, toTerminal } from '../report/exporters/terminal.js';
import { type Content, toParts, verdict } from '../report/model/build.js';
import type { Report } from '../report/model/report.js';
import { commandLine, fileArg, flagArgs } from '../report/text/command-line.js';
import { printable } from '../report/text/printable.js';
import { InputError } from '../scenario/input-error.js';
import type { Credit } from '../scenario/resolve/credits.js';
import { BASE_VARIANT } from '../scenario/resolve/variants.js';
import type { Matchup, Scenario, ScenarioOptions } from '../scenario/scenario.js';
import { LIMITS } from '../schema/fields.js';
import type { WorkerPool } from '../simulate/pool.js';
import { DEFAULT_FORMATS, FORMATS, type SharedFlags } from './args/flags.js';
import { readChoices, selectionOf } from './args/read-flags.js';
import { assets } from './assets.js';
import { interruptibly } from './exit.js';
import { type LoadedScenario, loadScenarios, playableScenarios } from './input/load-scenarios.js';
import { OutputFolder } from './output/output-folder.js';
import { ProgressBar } from './output/progress-bar.js';
import { toJson, writeStdout } from './output/stdout.js';

/** These flags are left out of the command that reproduces a report. The seed is added separately. */
const INCIDENTAL_FLAGS = ['workers', 'out', 'formats', 'json', 'quiet', 'watch', 'write', 'seed'];
export const MAX_WARNINGS = 20;
/** Replaces a private value. A command that contains it is rejected, so it cannot silently give different results. */
const REDACTED = 'NOT_SHOWN';

/** Reports are shared with other people, so they must not reveal the author's folder names. */
const withoutFolder = (arg: string): string => basename(arg.replaceAll('\\', '/'));

const paint: StyleText = (style, text) => styleText(style, text, { validateStream: false });

/** What a report is about, where that is not simply the scenarios that were simulated. */
interface ReportSubject {
  /** The scenario that the output folder is named after. */
  first?: Scenario;
  /** The files to name in the command that reproduces the report. */
  files?: readonly string[];
  credits?: readonly Credit[];
  /** Flag values that must not appear on the page. */
  privateValues?: readonly string[];
}

/** Writes a report's files, prints its text and warnings, and then prints `json` if that is given and was asked for. */
export type Publisher = (report: Report, json?: unknown) => Promise<void>;

/** The lines that the book's handler prints. */
type BookLine = { headline: string } | { text: string };

function fromBookLine(line: Content | BookLine): Content {
  if (!line || typeof line === 'string' || 'kind' in line) return line;
  return 'headline' in line ? verdict(line.headline) : 'text' in line ? line.text : line;
}

/** The services that every command handler uses: loading scenarios, showing progress, printing and writing reports. */
export class Session {
  readonly selection: ScenarioOptions;
  readonly formats: readonly string[];
  private readonly progress: ProgressBar | null;

  constructor(
    private readonly commandName: string,
    readonly flags: SharedFlags,
    private readonly flagNames: readonly string[],
    private readonly workerPool: WorkerPool | null,
    commandFormats?: readonly string[],
  ) {
    this.selection = selectionOf(flags);
    this.formats =
      flags.formats === undefined
        ? (commandFormats ?? DEFAULT_FORMATS).filter(() => flagNames.includes('formats'))
        : readChoices('formats', flags.formats, commandFormats ?? FORMATS);
    this.progress = process.stderr.isTTY && !flags.quiet ? new ProgressBar() : null;
    if (workerPool) workerPool.progress = this.progress;
  }

  get pool(): WorkerPool {
    if (this.workerPool === null) throw new Error(`${this.commandName} has no --workers flag, and so no pool`);
    return this.workerPool;
  }

  get outDir(): string {
    return this.flags.out ?? 'reports';
  }

  /** Loads every file on the command line, including bestiaries, and prints their warnings. */
  loadAll(selection: ScenarioOptions = {}): LoadedScenario[] {
    const loaded = interruptibly(() => loadScenarios(this.flags.files, { ...this.selection, ...selection }));
    this.warn(loaded.flatMap(({ scenario }) => scenario.warnings));
    return loaded;
  }

  /** Loads the scenarios that have something to simulate. */
  load(selection?: ScenarioOptions): Scenario[] {
    return playableScenarios(this.loadAll(selection));
  }

  loadOne(): Scenario {
    const scenarios = this.load();
    if (scenarios.length > 1)
      throw new InputError(
        `${this.commandName} takes one scenario, and ${this.flags.files[0]} has ${scenarios.length}`,
      );
    return scenarios[0];
  }

  /** Some commands study only the base variant by default. With `--variant`, every loaded matchup is selected. */
  isSelected({ variant }: Matchup): boolean {
    return this.flags.variant !== undefined || variant === BASE_VARIANT;
  }

  selectedMatchups({ matchups }: Scenario): Matchup[] {
    return matchups.filter((matchup) => this.isSelected(matchup));
  }

  /** Returns the cap on runs for commands that simulate many matchups: `defaultCap`, unless `--runs` was given. */
  maxRuns(defaultCap: number): number {
    return this.flags.runs === undefined ? defaultCap : LIMITS.runs;
  }

  /**
   * Returns a scenario's output folder. Call it before simulating, so that an unwritable `--out` fails early. Every
   * command except `run` gets its own subfolder.
   */
  folderFor({ file, stem }: Scenario): OutputFolder {
    return new OutputFolder(this.outDir, file, stem, this.commandName === 'run' ? '' : this.commandName);
  }

  /**
   * Awaits `simulate` with a progress bar, and loads the chart code meanwhile. `fights` is the expected number of
   * fights, or 0 if that is unknown. The worker pool also uses it, with `isOneEncounter`, to tune V8.
   */
  async withProgress<T>(fights: number, simulate: () => Promise<T>, isOneEncounter = false): Promise<T> {
    this.progress?.expect(fights);
    this.workerPool?.optimiseFor(fights, isOneEncounter);
    try {
      const [result] = await Promise.all([
        simulate(),
        wantsImages(this.formats) && import('../report/exporters/svg.js'),
      ]);
      return result;
    } finally {
      this.progress?.clear();
    }
  }

  /** Simulates each item in turn, under one progress bar. */
  mapWithProgress<Item, Result>(
    fights: number,
    items: readonly Item[],
    simulate: (item: Item) => Promise<Result>,
  ): Promise<Result[]> {
    return this.withProgress(fights, async () => {
      const results: Result[] = [];
      for (const item of items) results.push(await simulate(item));
      return results;
    });
  }

  /** Returns the function that publishes a report on the scenarios. Call it before simulating, as with `folderFor`. */
  publisherFor(scenarios: readonly Scenario[], subject: ReportSubject = {}): Publisher {
    const folder = this.folderFor(subject.first ?? scenarios[0]);
    return async (report, json) => {
      const credits =
        subject.credits ?? scenarios.flatMap(({ matchups }) => matchups.flatMap((matchup) => matchup.credits));
      const command = this.reproducingCommand(scenarios, subject);
      const files = await interruptibly(() => renderFiles({ credits, ...report }, this.formats, command, assets));
      const path = this.write(folder, files);
      this.print([
        terminalContent(report),
        `Files are in ${path}${files.has('report.html') ? '; open report.html' : ''}.`,
      ]);
      this.warn(report.warnings);
      if (json !== undefined) this.printJson(json);
    };
  }

  private reproducingCommand(scenarios: readonly Scenario[], { files, privateValues }: ReportSubject): string {
    const seed = this.flags.seed ?? String(scenarios[0].bestiary().parsed.document.seed);
    const flags = this.flagNames.filter((flag) => !INCIDENTAL_FLAGS.includes(flag));
    const args = this.publicCommand(files ?? scenarios.map(({ file }) => file), flags, privateValues);
    const allShareSeed = scenarios.every(({ matchups }) => matchups.every((matchup) => String(matchup.seed) === seed));
    return commandLine(allShareSeed || this.flags.seed ? [...args, '--seed', seed] : args);
  }

  /** Returns this command's arguments in a form that is safe to share: without folders or private values. */
  publicCommand(files: readonly string[], flags: readonly string[], privateValues: readonly string[] = []): string[] {
    const args = this.argsFor(flags).map((arg) => (privateValues.includes(arg) ? REDACTED : arg));
    return [this.commandName, ...files.map((file) => fileArg(withoutFolder(file))), ...args];
  }

  /** Writes the files, warns about any of the user's that were set aside, and returns the folder's path. */
  write(folder: OutputFolder, files: OutputFiles): string {
    const { path, notices } = folder.write(files);
    this.warn(notices);
    return path;
  }

  replayCommand(scenario: Scenario, matchup: Matchup, fight: number, extraArgs: readonly string[] = []): string {
    const variant = matchup.variant === BASE_VARIANT ? [] : flagArgs('variant', matchup.variant);
    const flags = ['--system', matchup.system, ...variant, ...this.argsFor(['set', 'seed']), ...extraArgs];
    return commandLine(['replay', fileArg(scenario.file), ...flags, '--fight', String(fight)]);
  }

  print(content: Content | readonly BookLine[]): void {
    const parts = toParts(Array.isArray(content) ? content.map(fromBookLine) : (content as Content));
    if (this.flags.quiet || this.flags.json || parts.length === 0) return;
    writeStdout(`${toTerminal(parts, process.stdout.isTTY && process.stdout.hasColors() && paint)}\n`);
  }

  /** Prints output that the user must see. With `--json` or `--quiet`, it goes to stderr. */
  printImportant(content: Content): void {
    if (this.flags.quiet || this.flags.json) process.stderr.write(`${toTerminal(content)}\n`);
    else this.print(content);
  }

  /** Prints the command's whole result if `--json` was given. Call it only once. */
  printJson(result: unknown): void {
    if (this.flags.json) writeStdout(`${toJson(result)}\n`);
  }

  warn(warnings: readonly string[]): void {
    const distinct = [...new Set(warnings)];
    const overflow = distinct.length > MAX_WARNINGS ? [`… and ${distinct.length - MAX_WARNINGS} more.`] : [];
    for (const warning of [...distinct.slice(0, MAX_WARNINGS), ...overflow])
      process.stderr.write(`Warning: ${printable(warning)}\n`);
  }

  close(): void {
    this.progress?.clear();
  }

  /** Turns the named flags back into command-line arguments. The folder is removed from the value of `--party`. */
  private argsFor(names: readonly string[]): string[] {
    const values: Record<string, unknown> = this.flags;
    return names.flatMap((flag) =>
      [values[flag] ?? []].flat().flatMap((value) => {
        if (typeof value === 'boolean') return value ? [`--${flag}`] : [];
        return flagArgs(flag, flag === 'party' ? withoutFolder(String(value)) : String(value));
      }),
    );
  }
}
