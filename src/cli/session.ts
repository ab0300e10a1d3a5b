import { basename } from 'node:path';
import { styleText } from 'node:util';
import { printable } from '../report/exporters/printable.js';
import { type OutputFiles, renderFiles, wantsImages } from '../report/exporters/render-files.js';
import { type StyleText, toTerminal } from '../report/exporters/terminal.js';
import type { Report, ReportBlock } from '../report/model/report.js';
import { commandLine, fileArg, flagArgs } from '../report/text/command-line.js';
import { InputError } from '../scenario/input-error.js';
import type { Matchup, Scenario, ScenarioOptions } from '../scenario/scenario.js';
import { BASE_VARIANT } from '../scenario/tree/variants.js';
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

/** These flags are left out of the command that reproduces a report. `publish` adds the seed separately. */
const INCIDENTAL_FLAGS = ['workers', 'out', 'formats', 'json', 'quiet', 'watch', 'write', 'seed'];
const MAX_WARNINGS = 20;
/** Replaces a private value. A command that contains it is rejected, so it cannot silently give different results. */
const REDACTED = 'NOT_SHOWN';

/** Reports are shared with other people, so they must not reveal the author's folder names. */
const withoutFolder = (arg: string): string => basename(arg.replaceAll('\\', '/'));

const paint: StyleText = (style, text) => styleText(style, text, { validateStream: false });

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

  /** Writes a report's files and prints its answer. `inputFiles` are named in the command that reproduces it. */
  async publish(
    report: Report,
    folder: OutputFolder,
    scenarios: readonly Scenario[],
    inputFiles: readonly string[] = scenarios.map(({ file }) => file),
  ): Promise<void> {
    const seed = this.flags.seed ?? String(scenarios[0].bestiary().parsed.document.seed);
    const flags = this.flagNames.filter((flag) => !INCIDENTAL_FLAGS.includes(flag));
    const args = this.publicCommand(inputFiles, flags, report.privateValues);
    const allShareSeed = scenarios.every(({ matchups }) => matchups.every((matchup) => String(matchup.seed) === seed));
    const files = await interruptibly(() =>
      renderFiles(
        { credits: scenarios.flatMap(({ matchups }) => matchups.flatMap(({ credits }) => credits)), ...report },
        this.formats,
        commandLine(allShareSeed || this.flags.seed ? [...args, '--seed', seed] : args),
        assets,
      ),
    );
    const path = this.write(folder, files);
    this.print([
      ...report.answer,
      { text: `Files are in ${path}${files.has('report.html') ? '; open report.html' : ''}.` },
    ]);
    this.warn(report.warnings);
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

  /** Publishes the report, and prints its JSON if `--json` was given. Most commands end with this. */
  async publishWithJson(
    report: Report,
    folder: OutputFolder,
    scenarios: readonly Scenario[],
    inputFiles?: readonly string[],
  ): Promise<void> {
    await this.publish(report, folder, scenarios, inputFiles);
    this.printJson(report.json);
  }

  replayCommand(scenario: Scenario, matchup: Matchup, fight: number, extraArgs: readonly string[] = []): string {
    const variant = matchup.variant === BASE_VARIANT ? [] : flagArgs('variant', matchup.variant);
    return commandLine([
      'replay',
      fileArg(scenario.file),
      '--system',
      matchup.system,
      ...variant,
      ...this.argsFor(['set', 'seed']),
      ...extraArgs,
      '--fight',
      String(fight),
    ]);
  }

  print(blocks: readonly ReportBlock[]): void {
    if (this.flags.quiet || this.flags.json || blocks.length === 0) return;
    writeStdout(`${toTerminal(blocks, process.stdout.isTTY && process.stdout.hasColors() && paint)}\n`);
  }

  /** Prints output that the user must see. With `--json` or `--quiet`, it goes to stderr. */
  printImportant(blocks: readonly ReportBlock[]): void {
    if (this.flags.quiet || this.flags.json) process.stderr.write(`${toTerminal(blocks, false)}\n`);
    else this.print(blocks);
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
