import { basename } from 'node:path';
import { styleText } from 'node:util';
import { limitKeysIn } from '../engine/rules/space-limits.js';
import { type OutputFiles, renderFiles, wantsImages } from '../report/exporters/render-files.js';
import { type StyleText, terminalContent, toTerminal } from '../report/exporters/terminal.js';
import { type Content, toParts } from '../report/model/build.js';
import type { Report } from '../report/model/report.js';
import { limitsSection } from '../report/sections/space-limits.js';
import { commandLine, fileArg, flagArgs } from '../report/text/command-line.js';
import { printable } from '../report/text/printable.js';
import { InputError } from '../scenario/input-error.js';
import { readFlag } from '../scenario/read-flag.js';
import type { Credit } from '../scenario/resolve/credits.js';
import { parseOverride, splitAssignment } from '../scenario/resolve/overrides.js';
import { BASE_VARIANT } from '../scenario/resolve/variants.js';
import type { Matchup, Scenario, ScenarioOptions } from '../scenario/scenario.js';
import { readChoice } from '../schema/fields.js';
import { FightCounter } from '../simulate/fight-counter.js';
import type { WorkerPool } from '../simulate/pool.js';
import type { Simulator } from '../simulate/simulator.js';
import { SYSTEM_NAMES } from '../systems/all-readers.js';
import { type CommandDefinition, DEFAULT_FORMATS, FORMATS, type SharedFlags } from './args/flags.js';
import { assets } from './assets.js';
import { interruptibly } from './exit.js';
import { type LoadedScenario, loadScenarios, playableScenarios, splitVariantNames } from './input/load-scenarios.js';
import { OutputFolder } from './output/output-folder.js';
import { ProgressBar } from './output/progress-bar.js';
import { reusingCharts } from './output/reuse-charts.js';
import { toJson, writeStdout } from './output/stdout.js';

export const MAX_WARNINGS = 20;
/** Stands for a private value in a report's command. That command then fails, instead of giving other results. */
const REDACTED = 'NOT_SHOWN';

/** Reports are shared with other people, so they must not reveal the author's folder names. */
const withoutFolder = (arg: string): string => basename(arg.replaceAll('\\', '/'));

const paint: StyleText = (style, text) => styleText(style, text, { validateStream: false });

/** Returns the distinct choices that a flag's values name. One value may name several, as in `csv,png`. */
function readChoices(flag: string, values: readonly string[], choices: readonly string[]): string[] {
  const names = values.flatMap((value) => value.match(/[^\s,]+/g) ?? value);
  return [...new Set(names.map((name) => readFlag(flag, name, (text) => readChoice(text, choices))))];
}

function selectionOf(flags: SharedFlags): ScenarioOptions {
  const overrides = (flags.set ?? []).map((assignment) =>
    parseOverride(...splitAssignment('--set', assignment), `--set ${assignment}`),
  );
  for (const key of ['runs', 'seed'] as const) {
    if (flags[key] !== undefined) overrides.push(parseOverride(key, flags[key], `--${key} ${flags[key]}`));
  }
  return {
    overrides,
    hasExplicitRuns: flags.runs !== undefined,
    systems: readChoices('system', flags.system ?? [], SYSTEM_NAMES),
    variants: flags.variant && splitVariantNames(flags.variant, flags.files),
  };
}

/** What a report is about, where that is not simply the scenarios that were simulated. */
interface ReportSubject {
  /** The scenario that the output folder is named after. */
  firstFile?: Scenario;
  /** The files to name in the command that reproduces the report. */
  files?: readonly string[];
  credits?: readonly Credit[];
  /** Flag values that must not appear on the page. */
  privateValues?: readonly string[];
  /** True if the report says for each result which limits of space held somebody back. Any other gets one note. */
  describesLimits?: boolean;
}

/** Writes a report's files, prints its text and warnings, and then prints `json` if that is given and was asked for. */
export type Publisher = (report: Report, json?: unknown) => Promise<void>;

/** The services that every command handler uses: loading scenarios, showing progress, printing and writing reports. */
export class Session {
  /** The systems and variants that the flags select, and the values that they override. */
  readonly selection: ScenarioOptions;
  readonly formats: readonly string[];
  private progressBar: ProgressBar | undefined;

  constructor(
    private readonly command: CommandDefinition,
    readonly flags: SharedFlags,
    private readonly pool: WorkerPool | null,
  ) {
    this.selection = selectionOf(flags);
    const defaultFormats = 'formats' in command.flags ? (command.formats ?? DEFAULT_FORMATS) : [];
    this.formats = flags.formats ? readChoices('formats', flags.formats, command.formats ?? FORMATS) : defaultFormats;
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

  /** Loads the scenario of a command that takes only one. */
  loadOne(): Scenario {
    const scenarios = this.load();
    if (scenarios.length > 1)
      throw new InputError(
        `${this.command.name} takes one scenario, and ${this.flags.files[0]} has ${scenarios.length}`,
      );
    return scenarios[0];
  }

  /**
   * Returns a scenario's output folder. Call it before simulating, so that an unwritable `--out` fails early. Every
   * command except `run` gets its own subfolder.
   */
  folderFor(scenario: Scenario): OutputFolder {
    return new OutputFolder(this.outDir, scenario, this.command.name === 'run' ? '' : this.command.name);
  }

  /**
   * Runs an analysis with a progress bar, and loads the chart code meanwhile. Ctrl-C can interrupt its planning. The
   * workers then stop, to free their memory for the charts, unless another analysis may follow.
   */
  async simulate<T>(analyse: (simulator: Simulator) => Promise<T>, { mayRepeat = false } = {}): Promise<T> {
    const { pool } = this;
    if (pool === null) throw new Error(`${this.command.name} has no --workers flag, and so no pool`);
    const bar = process.stderr.isTTY && !this.flags.quiet ? new ProgressBar() : undefined;
    this.progressBar = bar;
    if (bar) pool.progress = new FightCounter((progress) => bar.show(progress));
    // If every fight is cached, the charts may not need to be drawn either.
    if (wantsImages(this.formats)) pool.onNextJob = () => void import('../report/exporters/svg.js');
    try {
      return await interruptibly(() => analyse(pool));
    } finally {
      pool.progress = null;
      bar?.clear();
      if (!mayRepeat) await pool.close();
    }
  }

  /** Returns the function that publishes a report on the scenarios. Call it before simulating, as with `folderFor`. */
  publisherFor(scenarios: readonly Scenario[], subject: ReportSubject = {}): Publisher {
    const folder = this.folderFor(subject.firstFile ?? scenarios[0]);
    return async (draft, json) => {
      const limits = subject.describesLimits ? [] : limitKeysIn(this.pool?.limitsMet ?? 0);
      const report = { ...draft, parts: toParts([draft.parts, limitsSection(limits)]) };
      const credits =
        subject.credits ?? scenarios.flatMap(({ matchups }) => matchups.flatMap((matchup) => matchup.credits));
      const command = this.reproducingCommand(scenarios, subject);
      const toSvg = this.pool?.cache && reusingCharts(this.pool.cache, folder);
      const files = await interruptibly(() =>
        renderFiles({ credits, ...report }, this.formats, command, assets, toSvg),
      );
      const path = this.write(folder, files);
      const advice = files.has('report.html') ? '; open report.html' : '';
      this.print([terminalContent(report), `Files are in ${path}${advice}.`]);
      this.warn(report.warnings);
      if (json !== undefined) this.printJson(json);
    };
  }

  /** Returns the command line that a report shows. It names the seed, unless the matchups have different ones. */
  private reproducingCommand(scenarios: readonly Scenario[], { files, privateValues }: ReportSubject): string {
    const seed = this.flags.seed ?? String(scenarios[0].bestiary().parsed.document.seed);
    const flags = Object.keys(this.command.flags).filter((name) => !this.command.flags[name].isIncidental);
    const args = this.publicCommand(files ?? scenarios.map(({ file }) => file), flags, privateValues);
    const allShareSeed = scenarios.every(({ matchups }) => matchups.every((matchup) => String(matchup.seed) === seed));
    return commandLine(allShareSeed || this.flags.seed ? [...args, '--seed', seed] : args);
  }

  /** Returns this command's arguments in a form that is safe to share: without folders or private values. */
  publicCommand(files: readonly string[], flags: readonly string[], privateValues: readonly string[] = []): string[] {
    const args = this.argsFor(flags).map((arg) => (privateValues.includes(arg) ? REDACTED : arg));
    return [this.command.name, ...files.map((file) => fileArg(withoutFolder(file))), ...args];
  }

  /** Writes the files, warns about any of the user's that were set aside, and returns the folder's path. */
  write(folder: OutputFolder, files: OutputFiles): string {
    const { path, notices } = folder.write(files);
    this.warn(notices);
    return path;
  }

  /** Returns the command line that replays one of the fights that this command played. */
  replayCommand(scenario: Scenario, matchup: Matchup, fight: number, extraArgs: readonly string[] = []): string {
    const variant = matchup.variant === BASE_VARIANT ? [] : flagArgs('variant', matchup.variant);
    const flags = ['--system', matchup.system, ...variant, ...this.argsFor(['set', 'seed']), ...extraArgs];
    return commandLine(['replay', fileArg(scenario.file), ...flags, '--fight', String(fight)]);
  }

  /** Prints to standard output, unless `--quiet` or `--json` was given. */
  print(content: Content): void {
    const parts = toParts(content);
    if (this.flags.quiet || this.flags.json || parts.length === 0) return;
    const hasColours = process.stdout.isTTY && process.stdout.hasColors();
    writeStdout(`${toTerminal(parts, hasColours && paint)}\n`);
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
    this.progressBar?.clear();
    const distinct = [...new Set(warnings)];
    const overflow = distinct.length > MAX_WARNINGS ? [`… and ${distinct.length - MAX_WARNINGS} more.`] : [];
    for (const warning of [...distinct.slice(0, MAX_WARNINGS), ...overflow])
      process.stderr.write(`Warning: ${printable(warning)}\n`);
  }

  /** Turns the named flags back into command-line arguments. The folder is removed from a value that is a path. */
  private argsFor(names: readonly string[]): string[] {
    const values: Record<string, unknown> = this.flags;
    return names.flatMap((flag) =>
      [values[flag] ?? []].flat().flatMap((value) => {
        if (typeof value === 'boolean') return value ? [`--${flag}`] : [];
        return flagArgs(flag, this.command.flags[flag].isPath ? withoutFolder(String(value)) : String(value));
      }),
    );
  }
}
