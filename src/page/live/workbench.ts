import equal from 'fast-deep-equal/es6/index.js';
import type { ResultName } from '../../report/heading.js';
import type { Source } from '../../report/report.js';
import { runReport } from '../../report/run/run.js';
import { commandLine, systemTitle } from '../../report/words.js';
import type { Case, Scenario } from '../../scenario/scenario.js';
import type { Shelf } from '../../scenario/shelf.js';
import { BASE } from '../../scenario/variants.js';
import type { Workers } from '../../simulate/workers.js';
import { SYSTEM_NAMES } from '../../systems/all-readers.js';
import { isSameResult, type Outline, outlineOf } from '../outline.js';
import { type Draft, History } from './history.js';
import { opened } from './opening.js';
import { type Bout, type Estimates, estimatesOf } from './playing.js';
import { problemsOf, read, withOverrides, withSetting, withText } from './reading.js';
import type { Threads } from './threads.js';

/** What is in a field, and not yet in the file. */
interface Typed {
  value: string;
  label: string;
  /** What the field had before. */
  was: string;
  problem?: string;
}

/** A pause this long in the typing sets the fights going. */
const PAUSE_MILLISECONDS = 80;
const WARM_UP_RUNS = 200;

/** The state of a page that can be edited. Whatever changes it is told to `onChange`. */
export class Workbench {
  onChange = (): void => {};
  readonly history: History;
  readonly typed = new Map<string, Typed>();
  /** What is wrong with the draft in hand, and the files that it lacks. */
  problems: string[] = [];
  missing: string[] = [];
  /** Why the fights stopped, or a file could not be opened. */
  mishap: { message: string; mayRetry: boolean } | undefined;
  /** The last draft that could be read, and those of its cases that are picked. */
  scenario: Scenario;
  cases: Case[] = [];
  /** What is on show. With no `estimates` it is what the command found. */
  outline: Outline;
  estimates: Estimates | undefined;
  /** Whether that is of the draft in hand. */
  isCurrent = true;
  pool: Workers;
  /** The path of the field that was last entered. */
  focused = '';
  /** Counts the changes that did not come from typing in a field. */
  outsideChanges = 0;
  private playing = new AbortController();
  private picked: readonly ResultName[] = [];
  private timer: ReturnType<typeof setTimeout> | undefined;
  private unsavedText: string | undefined;
  private readonly scenarios = new WeakMap<Shelf, Scenario>();

  constructor(
    private readonly source: Source,
    private readonly stored: Outline,
    private readonly threads: Threads,
    storageKey: string,
  ) {
    const first = withOverrides(source.shelf, source.systems, source.overrides);
    this.history = new History(first, storageKey);
    this.outline = stored;
    this.pool = threads.pool(this.playing.signal);
    const reading = read(first, source.systems);
    if (!('scenario' in reading)) throw new Error(reading.problems.join('\n'));
    this.scenario = reading.scenario;
    this.scenarios.set(first, this.scenario);
    this.readDraft();
  }

  get shelf(): Shelf {
    return this.history.now.shelf;
  }

  get isEdited(): boolean {
    return !equal(this.shelf, this.history.original.shelf);
  }

  /** Whether the figures on show are not those of what the reader has typed. */
  get isStale(): boolean {
    return !this.isCurrent || this.typed.size > 0 || this.problems.length > 0 || this.isTypingText;
  }

  get isTypingText(): boolean {
    return this.unsavedText !== undefined;
  }

  /** All that can be picked. Those that the command played come first. */
  get results(): ResultName[] {
    const systems = this.scenario.cases.map(({ system }) => systemTitle(system));
    const { variantNames } = this.scenario;
    const played = this.isStored ? this.stored.results.filter(({ version }) => variantNames.includes(version)) : [];
    const others = variantNames.filter((name) => !played.some(({ version }) => version === name));
    const kept = played.filter(({ system }) => !this.isEdited || systems.includes(system));
    return [...kept, ...others.flatMap((version) => systems.map((system) => ({ version, system })))];
  }

  /** Whether the scenario in hand is the one that the command ran, edited or not. */
  private get isStored(): boolean {
    return this.history.original === this.history.drafts[0];
  }

  private get systems(): readonly string[] {
    return this.isStored ? this.source.systems : [];
  }

  pick(picked: readonly ResultName[]): void {
    this.picked = picked;
    this.play();
  }

  type(path: string, value: string, label: string, was: string): void {
    this.typed.set(path, { value, label, was: this.typed.get(path)?.was ?? was });
    this.soon();
  }

  /** As if it had been typed. */
  set(path: string, value: string, label: string, was: string): void {
    this.outsideChanges++;
    this.type(path, value, label, was);
    this.settle();
  }

  typeText(text: string): void {
    this.unsavedText = text === this.shelf.files[this.shelf.main] ? undefined : text;
    if (this.isTypingText) this.soon();
  }

  go(step: number): void {
    const isTyping = this.typed.size > 0;
    this.typed.clear();
    this.outsideChanges++;
    if (!isTyping || step > 0) this.history.go(step);
    this.changed();
  }

  revert(): void {
    this.add({ shelf: this.history.original.shelf, change: 'Went back to the original' });
  }

  async open(files: readonly File[]): Promise<void> {
    try {
      if (files.length > 0) this.add(await opened(this.shelf, this.missing, files));
    } catch (error) {
      this.mishap = { message: problemsOf(error).join(' '), mayRetry: false };
      this.onChange();
    }
  }

  retry(): void {
    this.threads.retire();
    this.play();
  }

  focus(path: string): void {
    const isFirst = this.focused === '';
    this.focused = path;
    this.onChange();
    if (!isFirst || this.isEdited) return;
    // A few fights, so that the first change finds the workers started and their code compiled.
    for (let thread = 0; thread < this.threads.size; thread++)
      this.pool.simulate(this.cases[0], WARM_UP_RUNS).catch(() => {});
  }

  /** Puts what has been typed into the file. */
  settle(): void {
    clearTimeout(this.timer);
    if (this.timer === undefined) return;
    this.timer = undefined;
    if (this.unsavedText !== undefined)
      this.history.add({ shelf: withText(this.shelf, this.unsavedText), change: 'Edited the text' }, 'text');
    this.unsavedText = undefined;
    const variant = this.cases.at(0)?.variant ?? BASE;
    for (const [path, typed] of this.typed) {
      const { value, label, was } = typed;
      try {
        const shelf = withSetting(this.shelf, this.systems, variant, [path, value], label);
        const from = this.history.continues(path) ? (this.history.now.was ?? was) : was;
        const change = `${label}: ${from || 'none'} → ${value}${variant === BASE ? '' : `, in ${variant}`}`;
        if (!equal(shelf, this.shelf)) this.history.add({ shelf, change, was: from }, path);
        this.typed.delete(path);
      } catch (error) {
        typed.problem = problemsOf(error)[0].replace(`${path}: `, '');
      }
    }
    this.changed();
  }

  private soon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), PAUSE_MILLISECONDS);
    this.onChange();
  }

  private add(draft: Draft): void {
    this.typed.clear();
    this.outsideChanges++;
    this.history.add(draft);
    this.changed();
  }

  private changed(): void {
    const before = this.scenario;
    this.readDraft();
    if (this.scenario !== before) this.play();
    this.onChange();
  }

  private readDraft(): void {
    const known = this.scenarios.get(this.shelf);
    const reading = known ? { scenario: known } : read(this.shelf, this.systems);
    [this.problems, this.missing] = 'scenario' in reading ? [[], []] : [reading.problems, reading.missing];
    if (!('scenario' in reading)) return;
    this.scenario = reading.scenario;
    this.scenarios.set(this.shelf, this.scenario);
  }

  private boutOf(name: ResultName): Bout {
    const system = SYSTEM_NAMES.find((each) => systemTitle(each) === name.system);
    const [played] = this.scenario.vary(name.version, [], system);
    const { shelf } = this.history.original;
    const known = this.scenarios.get(shelf);
    const reading = known ? { scenario: known } : read(shelf, this.systems);
    const original =
      'scenario' in reading && reading.scenario.variantNames.includes(name.version) ? reading.scenario : undefined;
    if (original === undefined || !original.cases.some((each) => each.system === system)) return { played };
    const figures = this.isStored
      ? this.source.figures[this.stored.results.findIndex((each) => isSameResult(each, name))]
      : undefined;
    return { played, written: { played: original.vary(name.version, [], system)[0], figures } };
  }

  private async play(): Promise<void> {
    this.playing.abort();
    this.playing = new AbortController();
    const { signal } = this.playing;
    this.pool = this.threads.pool(signal);
    this.mishap = undefined;
    const { results } = this;
    const picked = this.picked.filter((name) => results.some((each) => isSameResult(each, name)));
    this.isCurrent =
      this.isStored &&
      !this.isEdited &&
      picked.every((name) => this.stored.results.some((each) => isSameResult(each, name)));
    try {
      const bouts = picked.map((name) => this.boutOf(name));
      if (bouts.length === 0) return;
      this.cases = bouts.map(({ played }) => played);
      if (this.isCurrent) [this.outline, this.estimates] = [this.stored, undefined];
      this.onChange();
      if (this.isCurrent) return;
      const command = commandLine(['run', this.shelf.main]);
      for await (const estimates of estimatesOf(this.pool, bouts)) {
        signal.throwIfAborted();
        const report = runReport(estimates.results, () => '');
        this.outline = outlineOf({ ...report, warnings: [...this.scenario.warnings, ...report.warnings] }, command);
        [this.estimates, this.isCurrent] = [estimates, true];
        this.onChange();
      }
    } catch (error) {
      if (signal.aborted) return;
      this.playing.abort();
      this.mishap = { message: (error as Error).message, mayRetry: true };
      this.onChange();
    }
  }
}
