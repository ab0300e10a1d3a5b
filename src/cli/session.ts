import { basename } from 'node:path';
import { styleText } from 'node:util';
import { commandLine, fileWord, flagWords } from '../report/command-line.js';
import { type Files, renderFiles, wantsPictures } from '../report/formats/files.js';
import { printable } from '../report/formats/printable.js';
import { type Paint, toTerminal } from '../report/formats/terminal.js';
import type { Block, Report } from '../report/report.js';
import { InputError } from '../scenario/input-error.js';
import type { Case, Scenario, Selection } from '../scenario/scenario.js';
import { BASE } from '../scenario/variants.js';
import { LIMITS } from '../schema/fields.js';
import type { Pool } from '../simulate/pool.js';
import { assets } from './assets.js';
import { interruptibly } from './exit.js';
import { FORMATS, type SharedFlags, USUAL_FORMATS } from './flags.js';
import { type Loaded, loadScenarios, playableOf } from './load.js';
import { OutputFolder } from './output-folder.js';
import { ProgressBar } from './progress.js';
import { readChoices, selectionOf } from './read-flags.js';
import { toJson, writeOut } from './stdout.js';

/** These change nothing in a report, and so stay out of the command that reproduces it. */
const INCIDENTAL_FLAGS = ['workers', 'out', 'formats', 'json', 'quiet', 'watch', 'write', 'seed'];
const MOST_WARNINGS = 20;
/** A command with this in place of a value is refused, and so cannot give other figures unnoticed. */
const NOT_SHOWN = 'NOT_SHOWN';

/** A page is sent to other people, and should not tell them how its author's folders are named. */
const withoutFolder = (word: string): string => basename(word.replaceAll('\\', '/'));

const paint: Paint = (style, text) => styleText(style, text, { validateStream: false });

/** What every command does alike: load scenarios, print, and write reports. */
export class Session {
  readonly selection: Selection;
  readonly formats: readonly string[];
  private readonly progress: ProgressBar | null;

  constructor(
    private readonly name: string,
    readonly flags: SharedFlags,
    private readonly flagNames: readonly string[],
    private readonly workers: Pool | null,
    ownFormats?: readonly string[],
  ) {
    this.selection = selectionOf(flags);
    this.formats =
      flags.formats === undefined
        ? (ownFormats ?? USUAL_FORMATS).filter(() => flagNames.includes('formats'))
        : readChoices('formats', flags.formats, ownFormats ?? FORMATS);
    this.progress = process.stderr.isTTY && !flags.quiet ? new ProgressBar() : null;
    if (workers) workers.progress = this.progress;
  }

  get pool(): Pool {
    if (this.workers === null) throw new Error(`${this.name} has no --workers flag, and so no pool`);
    return this.workers;
  }

  get out(): string {
    return this.flags.out ?? 'reports';
  }

  /** Every scenario named, bestiaries too. */
  loadAll(selection: Selection = {}): Loaded[] {
    const loaded = interruptibly(() => loadScenarios(this.flags.files, { ...this.selection, ...selection }));
    this.warn(loaded.flatMap(({ scenario }) => scenario.warnings));
    return loaded;
  }

  /** The scenarios that have something to play. */
  load(selection?: Selection): Scenario[] {
    return playableOf(this.loadAll(selection));
  }

  loadOne(): Scenario {
    const scenarios = this.load();
    if (scenarios.length > 1)
      throw new InputError(`${this.name} takes one scenario, and ${this.flags.files[0]} has ${scenarios.length}`);
    return scenarios[0];
  }

  /** For commands that study the file as written, unless `--variant` names others. */
  isChosen({ variant }: Case): boolean {
    return this.flags.variant !== undefined || variant === BASE;
  }

  chosenCases({ cases }: Scenario): Case[] {
    return cases.filter((played) => this.isChosen(played));
  }

  /** For commands that play many matchups: the scenario's runs are capped at `usual`, but `--runs` is obeyed. */
  mostRuns(usual: number): number {
    return this.flags.runs === undefined ? usual : LIMITS.runs;
  }

  /**
   * Ask for it before simulating, so that an unwritable `--out` fails at once. Commands but `run` get a folder of
   * their own in the scenario's.
   */
  folderFor({ file, stem }: Scenario): OutputFolder {
    return new OutputFolder(this.out, file, stem, this.name === 'run' ? '' : this.name);
  }

  /** Awaits a simulation of about so many fights, and loads what draws charts in the meantime. */
  async during<T>(fights: number, simulate: () => Promise<T>, areAlike = false): Promise<T> {
    this.progress?.expect(fights);
    this.workers?.expect(fights, areAlike);
    try {
      const [result] = await Promise.all([
        simulate(),
        wantsPictures(this.formats) && import('../report/formats/pictures.js'),
      ]);
      return result;
    } finally {
      this.progress?.clear();
    }
  }

  /** Writes a report on `scenarios` and prints its answer. The command that reproduces it names the files `named`. */
  async publish(
    report: Report,
    folder: OutputFolder,
    scenarios: readonly Scenario[],
    named: readonly string[] = scenarios.map(({ file }) => file),
  ): Promise<void> {
    const seed = this.flags.seed ?? String(scenarios[0].bestiary().parsed.document.seed);
    const flags = this.flagNames.filter((flag) => !INCIDENTAL_FLAGS.includes(flag));
    const words = this.publicCommand(named, flags, report.privateValues);
    const isOneSeed = scenarios.every(({ cases }) => cases.every((each) => String(each.seed) === seed));
    const files = await interruptibly(() =>
      renderFiles(
        { credits: scenarios.flatMap(({ cases }) => cases.flatMap(({ credits }) => credits)), ...report },
        this.formats,
        commandLine(isOneSeed || this.flags.seed ? [...words, '--seed', seed] : words),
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

  /** The words of this command with these files and flags, as a page may show them. */
  publicCommand(files: readonly string[], flags: readonly string[], privateValues: readonly string[] = []): string[] {
    const words = this.typed(flags).map((word) => (privateValues.includes(word) ? NOT_SHOWN : word));
    return [this.name, ...files.map((file) => fileWord(withoutFolder(file))), ...words];
  }

  /** Writes files, tells of any of the user's that had to make way, and returns the path of the folder. */
  write(folder: OutputFolder, files: Files): string {
    const { path, notices } = folder.write(files);
    this.warn(notices);
    return path;
  }

  /** How a command with one report ends: `publish`, and the JSON if that is asked for. */
  async answer(
    report: Report,
    folder: OutputFolder,
    scenarios: readonly Scenario[],
    named?: readonly string[],
  ): Promise<void> {
    await this.publish(report, folder, scenarios, named);
    this.printJson(report.json);
  }

  replayCommand(scenario: Scenario, played: Case, fight: number, more: readonly string[] = []): string {
    const variant = played.variant === BASE ? [] : flagWords('variant', played.variant);
    return commandLine([
      'replay',
      fileWord(scenario.file),
      '--system',
      played.system,
      ...variant,
      ...this.typed(['set', 'seed']),
      ...more,
      '--fight',
      String(fight),
    ]);
  }

  print(blocks: readonly Block[]): void {
    if (this.flags.quiet || this.flags.json || blocks.length === 0) return;
    writeOut(`${toTerminal(blocks, process.stdout.isTTY && process.stdout.hasColors() && paint)}\n`);
  }

  /** Prints what must not go unseen: on stderr, if stdout is for JSON or is to stay quiet. */
  tell(blocks: readonly Block[]): void {
    if (this.flags.quiet || this.flags.json) process.stderr.write(`${toTerminal(blocks, false)}\n`);
    else this.print(blocks);
  }

  /** Prints the command's whole result, if `--json` asks for it. Call it once. */
  printJson(result: unknown): void {
    if (this.flags.json) writeOut(`${toJson(result)}\n`);
  }

  warn(warnings: readonly string[]): void {
    const distinct = [...new Set(warnings)];
    const more = distinct.length > MOST_WARNINGS ? [`… and ${distinct.length - MOST_WARNINGS} more.`] : [];
    for (const warning of [...distinct.slice(0, MOST_WARNINGS), ...more])
      process.stderr.write(`Warning: ${printable(warning)}\n`);
  }

  end(): void {
    this.progress?.clear();
  }

  /** These flags as they were given, but for the folder of a party's file. */
  private typed(names: readonly string[]): string[] {
    const given: Record<string, unknown> = this.flags;
    return names.flatMap((flag) =>
      [given[flag] ?? []].flat().flatMap((value) => {
        if (typeof value === 'boolean') return value ? [`--${flag}`] : [];
        return flagWords(flag, flag === 'party' ? withoutFolder(String(value)) : String(value));
      }),
    );
  }
}
