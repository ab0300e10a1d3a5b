/** The state of the editable page. Components read and write these signals, and effects.ts reacts to them. */

import { computed, signal } from '@preact/signals';
import type { PageSource } from '../../../report/model/report.js';
import type { PageOutline } from '../../outline.js';
import { selectedResults } from '../../selection.js';
import type { EmbeddedReport, Run } from '../simulation/run.js';
import type { WebWorkers } from '../simulation/web-workers.js';
import { type EditableField, editableFieldsOf } from './editable-fields.js';
import { type Editor, editorAt, type FieldEdit } from './editor.js';
import { currentDraft, type History } from './history.js';
import { type DraftErrors, isValid, parseDraft, parseLatestValid } from './parse-draft.js';

const NO_ERRORS: DraftErrors = { problems: [], missing: [] };

export type Store = ReturnType<typeof createStore>;

/** `source` and `outline` are the scenario and the report that the command line put in the page. */
export function createStore(source: PageSource, outline: PageOutline, restored: History, workers: WebWorkers) {
  const embedded: EmbeddedReport = { outline, figures: source.figures };
  const editor = signal(editorAt(restored));
  const run = signal<Run>({ matchups: [], outline, isCurrent: true });
  /** Aborts when the next run starts, which cancels all the work of `pool`. */
  const abortSignal = signal(AbortSignal.abort());
  /** Counts the presses of "Try again", each of which starts a new run. */
  const retries = signal(0);
  /** The path of the field that last had the focus, or '' if none has. */
  const focusedPath = signal('');

  // Everything else is derived from those five signals, and from the URL's hash.
  const history = computed(() => editor.value.history);
  const bundle = computed(() => currentDraft(history.value).bundle);
  const outcome = computed(() => parseDraft(history.value, outline.results));
  const errors = computed(() => (isValid(outcome.value) ? NO_ERRORS : outcome.value));
  const hasErrors = computed(() => errors.value.problems.length > 0);
  // While the current draft has errors, the page goes on showing the last valid one, even if it has left the history.
  let lastValid = parseLatestValid(restored, outline.results);
  const parsed = computed(() => {
    if (isValid(outcome.value)) lastValid = outcome.value;
    return lastValid;
  });
  const selected = computed(() => selectedResults(parsed.value.results));
  const pool = computed(() => workers.createPool(abortSignal.value));
  // These two are signals of their own, so that `fields` is not rebuilt for each new estimate in `run`.
  const scenario = computed(() => run.value.scenario);
  const matchups = computed(() => run.value.matchups);
  const fields = computed(() => scenario.value && editableFieldsOf(scenario.value, matchups.value[0]));
  /** True if the figures on display do not reflect what the user has typed. */
  const isStale = computed(() => {
    const { fieldEdits, textEdit } = editor.value;
    return !run.value.isCurrent || hasErrors.value || fieldEdits.length > 0 || textEdit !== undefined;
  });

  /** Changes the editor's state with one of the functions in editor.ts, as in `apply(undo)`. */
  function apply<Args extends unknown[]>(transition: (editor: Editor, ...args: Args) => Editor, ...args: Args): void {
    editor.value = transition(editor.peek(), ...args);
  }

  /** Describes an edit that is made now, to the selected variant. */
  function editOf(field: EditableField, value: string): FieldEdit {
    return { field, value, variant: matchups.value[0].variant, time: performance.now() };
  }

  const derived = { history, bundle, errors, hasErrors, parsed, selected, pool, matchups, fields, isStale };
  return { source, embedded, editor, run, abortSignal, retries, focusedPath, ...derived, apply, editOf };
}
