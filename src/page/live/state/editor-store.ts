import equal from 'fast-deep-equal/es6/index.js';
import type { PageSource, ResultName } from '../../../report/model/report.js';
import { variantToEdit } from '../../../scenario/editing/rewrite.js';
import { BASE_VARIANT } from '../../../scenario/resolve/variants.js';
import { isSameResult, type PageOutline } from '../../outline.js';
import { RunController } from '../simulation/run-controller.js';
import type { WebWorkers } from '../simulation/web-workers.js';
import type { Draft } from './draft-history.js';
import { Drafts, type ParsedDraft } from './drafts.js';
import type { EditableField } from './editable-fields.js';
import { draftFromFiles } from './open-files.js';
import { problemsOf, withFieldValue, withMainText } from './parse-bundle.js';

/** A value that the user has typed in a field, and that is not yet written to the scenario's text. */
interface PendingEdit {
  field: EditableField;
  value: string;
  /** The error message, if the value was rejected. */
  problem?: string;
}

/** Prefixes the message with the field's label, and removes the dotted path from it. */
function formatFieldProblem({ path, label }: EditableField, problem: string): string {
  const rest = problem.replace(`${label}: `, '');
  return `${label}: ${rest.startsWith(path) ? rest.slice(path.length).replace(/^[\w.]*: /, '') : rest}`;
}

/** Edits are committed, and the fights simulated again, after this long a pause in typing. */
const DEBOUNCE_MILLISECONDS = 80;

/**
 * The state of the editable page. It turns the user's input into drafts, starts a run whenever the parsed draft or the
 * selection changes, and calls `onChange` after every change.
 */
export class EditorStore {
  onChange = (): void => {};
  readonly drafts: Drafts;
  readonly runner: RunController;
  /** Keyed by the field's path. */
  readonly pendingEdits = new Map<string, PendingEdit>();
  /** The error message from the last attempt to open files, if it failed. */
  openError: string | undefined;
  /** The path of the field that last had the focus, or '' if none has. */
  focusedPath = '';
  /** Counts the changes that did not come from typing in a field. When it changes, fields drop their local text. */
  externalRevision = 0;
  private pendingText: string | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private selected: readonly ResultName[] = [];
  private lastRun: ParsedDraft | undefined;

  constructor(source: PageSource, storedOutline: PageOutline, workers: WebWorkers, storageKey: string) {
    this.drafts = new Drafts(source, storedOutline.results, storageKey);
    this.runner = new RunController(storedOutline, source.figures, workers, () => this.onChange());
  }

  /** True if the figures on display do not reflect what the user has typed. */
  get isStale(): boolean {
    return (
      !this.runner.isCurrent ||
      this.pendingEdits.size > 0 ||
      this.hasPendingText ||
      this.drafts.errors.problems.length > 0
    );
  }

  get hasPendingText(): boolean {
    return this.pendingText !== undefined;
  }

  select(selected: readonly ResultName[]): void {
    this.commitOrDiscard();
    this.selected = selected;
    this.rerun();
  }

  editField(field: EditableField, value: string): void {
    this.pendingEdits.set(field.path, { field, value });
    this.scheduleCommit();
  }

  /** Sets a field as if the user had typed the value, and commits it at once. */
  setField(field: EditableField, value: string): void {
    this.externalRevision++;
    this.editField(field, value);
    this.commitEdits();
  }

  editText(text: string): void {
    const { main, files } = this.drafts.bundle;
    if (text === (this.pendingText ?? files[main])) return;
    this.pendingText = text;
    this.pendingEdits.clear();
    this.scheduleCommit();
  }

  /** Undoes (`step` is -1) or redoes (1). If a field holds an invalid value, undo discards only that value. */
  undoOrRedo(step: number): void {
    const hadBadValue = this.commitOrDiscard();
    if (!hadBadValue || step > 0) this.drafts.history.move(step);
    this.afterDraftChange();
  }

  revert(): void {
    const { history } = this.drafts;
    this.addDraft({ shelf: history.originalOf(history.current).shelf, change: 'Went back to the original' });
  }

  async openFiles(files: readonly File[]): Promise<void> {
    const { bundle, errors, isEdited } = this.drafts;
    try {
      if (files.length > 0) this.addDraft(await draftFromFiles(bundle, errors.missing, isEdited, files));
    } catch (error) {
      this.openError = problemsOf(error).join(' ');
      this.onChange();
    }
  }

  focus(path: string): void {
    if (this.focusedPath === '' && this.runner.estimates === undefined) this.runner.warmUp();
    this.focusedPath = path;
    this.onChange();
  }

  /** Writes the pending edits into the scenario's text. An invalid edit stays pending, with its `problem` set. */
  commitEdits(): void {
    if (this.timer === undefined) return;
    clearTimeout(this.timer);
    this.timer = undefined;
    const { bundle, history } = this.drafts;
    if (this.pendingText !== undefined && this.pendingText !== bundle.files[bundle.main])
      history.add({ shelf: withMainText(bundle, this.pendingText), change: 'Edited the text' }, 'text');
    this.pendingText = undefined;
    for (const [path, edit] of this.pendingEdits) {
      try {
        this.commitField(edit);
        this.pendingEdits.delete(path);
      } catch (error) {
        edit.problem = formatFieldProblem(edit.field, problemsOf(error)[0]);
      }
    }
    this.afterDraftChange();
  }

  /** Starts a new run of the selected results. If one no longer exists, nothing runs until `select` is called again. */
  rerun(): void {
    const { parsed } = this.drafts;
    const allExist = this.selected.every((name) => parsed.results.some((result) => isSameResult(result, name)));
    this.lastRun = parsed;
    this.runner.run(parsed, allExist ? this.selected : []);
    this.onChange();
  }

  private commitField({ field: { path, label, value: oldValue }, value }: PendingEdit): void {
    const { history, bundle: before } = this.drafts;
    const { variant } = this.runner.matchups[0];
    const bundle = withFieldValue(before, variant, [path, value], label);
    if (equal(bundle, before)) return;
    const targetVariant = variantToEdit(bundle.files[bundle.main], variant);
    const mergeKey = `${targetVariant} ${path}`;
    const from = (history.mergesWithLast(mergeKey) ? history.current.was : undefined) ?? oldValue;
    const change = `${label}: ${from || 'none'} → ${value}${targetVariant === BASE_VARIANT ? '' : `, in ${targetVariant}`}`;
    history.add({ shelf: bundle, change, was: from }, mergeKey);
  }

  /** Commits the valid pending edits and discards the rest. Returns true if any were discarded. */
  private commitOrDiscard(): boolean {
    this.commitEdits();
    const hasInvalid = this.pendingEdits.size > 0;
    this.pendingEdits.clear();
    this.externalRevision++;
    return hasInvalid;
  }

  private scheduleCommit(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.commitEdits(), DEBOUNCE_MILLISECONDS);
    this.onChange();
  }

  private addDraft(draft: Draft): void {
    this.commitOrDiscard();
    this.drafts.history.add(draft);
    this.afterDraftChange();
  }

  private afterDraftChange(): void {
    this.openError = undefined;
    if (this.drafts.parsed === this.lastRun) this.onChange();
    else this.rerun();
  }
}
