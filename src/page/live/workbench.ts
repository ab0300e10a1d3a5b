import equal from 'fast-deep-equal/es6/index.js';
import type { ResultName } from '../../report/heading.js';
import type { Source } from '../../report/report.js';
import { homeOf } from '../../scenario/rewrite.js';
import { BASE } from '../../scenario/variants.js';
import { isSameResult, type Outline } from '../outline.js';
import { Drafts, type Edition } from './drafts.js';
import type { Draft } from './history.js';
import { opened } from './opening.js';
import { problemsOf, withSetting, withText } from './reading.js';
import type { Setting } from './settings.js';
import { Stage } from './stage.js';
import type { Threads } from './threads.js';

/** What is in a field, and not yet in the file. */
interface Typed {
  setting: Setting;
  value: string;
  problem?: string;
}

/** With the field's label first, and not its path as well. */
function inWordsOf({ path, label }: Setting, problem: string): string {
  const rest = problem.replace(`${label}: `, '');
  return `${label}: ${rest.startsWith(path) ? rest.slice(path.length).replace(/^[\w.]*: /, '') : rest}`;
}

/** A pause this long in the typing sets the fights going. */
const PAUSE_MILLISECONDS = 80;

/** Turns what the reader does into drafts, and keeps the stage in step with them. It tells `onChange` of every change. */
export class Workbench {
  onChange = (): void => {};
  readonly drafts: Drafts;
  readonly stage: Stage;
  /** By path. */
  readonly typed = new Map<string, Typed>();
  /** Why a file could not be opened. */
  refusal: string | undefined;
  /** The path of the field that was last entered. */
  focused = '';
  /** Counts the changes that did not come from typing in a field. */
  outsideChanges = 0;
  private typedText: string | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private picked: readonly ResultName[] = [];
  private staged: Edition | undefined;

  constructor(source: Source, stored: Outline, threads: Threads, storageKey: string) {
    this.drafts = new Drafts(source, stored.results, storageKey);
    this.stage = new Stage(stored, source.figures, threads, () => this.onChange());
  }

  /** Whether the figures on show are not those of what the reader has typed. */
  get isStale(): boolean {
    return !this.stage.isCurrent || this.typed.size > 0 || this.isTypingText || this.drafts.faults.problems.length > 0;
  }

  get isTypingText(): boolean {
    return this.typedText !== undefined;
  }

  pick(picked: readonly ResultName[]): void {
    this.leaveFields();
    this.picked = picked;
    this.play();
  }

  type(setting: Setting, value: string): void {
    this.typed.set(setting.path, { setting, value });
    this.soon();
  }

  /** As if it had been typed. */
  set(setting: Setting, value: string): void {
    this.outsideChanges++;
    this.type(setting, value);
    this.settle();
  }

  typeText(text: string): void {
    const { main, files } = this.drafts.shelf;
    if (text === (this.typedText ?? files[main])) return;
    this.typedText = text;
    this.typed.clear();
    this.soon();
  }

  /** Undoes or redoes. A bad value is the first thing to be undone. */
  go(step: number): void {
    const hadBadValue = this.leaveFields();
    if (!hadBadValue || step > 0) this.drafts.history.go(step);
    this.changed();
  }

  revert(): void {
    const { history } = this.drafts;
    this.add({ shelf: history.originalOf(history.now).shelf, change: 'Went back to the original' });
  }

  async open(files: readonly File[]): Promise<void> {
    const { shelf, faults, isEdited } = this.drafts;
    try {
      if (files.length > 0) this.add(await opened(shelf, faults.missing, isEdited, files));
    } catch (error) {
      this.refusal = problemsOf(error).join(' ');
      this.onChange();
    }
  }

  focus(path: string): void {
    if (this.focused === '' && this.stage.estimates === undefined) this.stage.warmUp();
    this.focused = path;
    this.onChange();
  }

  /** Puts what has been typed into the file. */
  settle(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const { shelf, history } = this.drafts;
    if (this.typedText !== undefined && this.typedText !== shelf.files[shelf.main])
      history.add({ shelf: withText(shelf, this.typedText), change: 'Edited the text' }, 'text');
    this.typedText = undefined;
    for (const [path, typed] of this.typed) {
      try {
        this.write(typed);
        this.typed.delete(path);
      } catch (error) {
        typed.problem = inWordsOf(typed.setting, problemsOf(error)[0]);
      }
    }
    this.changed();
  }

  /** Plays what is picked, afresh. Until the page has heard that a picked result is gone, it plays nothing. */
  play(): void {
    const { edition } = this.drafts;
    const isThere = this.picked.every((name) => edition.results.some((each) => isSameResult(each, name)));
    this.staged = edition;
    this.stage.show(edition, isThere ? this.picked : []);
    this.onChange();
  }

  private write({ setting: { path, label, value: was }, value }: Typed): void {
    const { history, shelf: before } = this.drafts;
    const { variant } = this.stage.cases[0];
    const shelf = withSetting(before, variant, [path, value], label);
    if (equal(shelf, before)) return;
    const home = homeOf(shelf.files[shelf.main], variant);
    const field = `${home} ${path}`;
    const from = (history.continues(field) ? history.now.was : undefined) ?? was;
    const change = `${label}: ${from || 'none'} → ${value}${home === BASE ? '' : `, in ${home}`}`;
    history.add({ shelf, change, was: from }, field);
  }

  /** Keeps what has been typed if it is good, and tells whether anything was dropped. */
  private leaveFields(): boolean {
    this.settle();
    const isDropping = this.typed.size > 0;
    this.typed.clear();
    this.outsideChanges++;
    return isDropping;
  }

  private soon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), PAUSE_MILLISECONDS);
    this.onChange();
  }

  private add(draft: Draft): void {
    this.leaveFields();
    this.drafts.history.add(draft);
    this.changed();
  }

  private changed(): void {
    this.refusal = undefined;
    if (this.drafts.edition === this.staged) this.onChange();
    else this.play();
  }
}
