/** The state of the editable page. Components read and write these signals, and effects.ts reacts to them. */

import { computed, signal } from '@preact/signals';
import type { PageSource } from '../../../report/model/report.js';
import type { PageOutline } from '../../outline.js';
import { selectedResults } from '../../selection.js';
import type { Run } from '../simulation/run.js';
import type { WebWorkers } from '../simulation/web-workers.js';
import { editableFieldsOf } from './editable-fields.js';
import { type Editor, editorAt } from './editor.js';
import { currentDraft, type History } from './history.js';
import type { DraftErrors } from './parse-bundle.js';
import { parseDraft, parseLatestValid, validOrUndefined } from './parse-draft.js';

const NO_ERRORS: DraftErrors = { problems: [], missing: [] };

export type Store = ReturnType<typeof createStore>;

/** `source` and `storedOutline` are the scenario and the report that the command line put in the page. */
export function createStore(source: PageSource, storedOutline: PageOutline, restored: History, workers: WebWorkers) {
  const editor = signal(editorAt(restored));
  const run = signal<Run>({ matchups: [], outline: storedOutline, isCurrent: true });
  /** Aborts when the next run starts, which cancels all the work of `pool`. */
  const abortSignal = signal(AbortSignal.abort());
  /** Counts the presses of "Try again", each of which starts a new run. */
  const retries = signal(0);
  /** The path of the field that last had the focus, or '' if none has. */
  const focusedPath = signal('');

  // Everything else is derived from those five signals, and from the URL's hash.
  const history = computed(() => editor.value.history);
  const bundle = computed(() => currentDraft(history.value).shelf);
  const outcome = computed(() => parseDraft(history.value, storedOutline.results));
  const errors = computed(() => ('problems' in outcome.value ? outcome.value : NO_ERRORS));
  const hasErrors = computed(() => errors.value.problems.length > 0);
  // While the current draft has errors, the page goes on showing the last valid one, even if it has left the history.
  let lastValid = parseLatestValid(restored, storedOutline.results);
  const parsed = computed(() => {
    lastValid = validOrUndefined(outcome.value) ?? lastValid;
    return lastValid;
  });
  const selected = computed(() => selectedResults(parsed.value.results));
  const pool = computed(() => workers.createPool(abortSignal.value));
  const scenario = computed(() => run.value.scenario);
  const matchups = computed(() => run.value.matchups);
  const fields = computed(() => scenario.value && editableFieldsOf(scenario.value, matchups.value[0]));
  /** True if the figures on display do not reflect what the user has typed. */
  const isStale = computed(() => {
    const { fieldEdits, textEdit } = editor.value;
    return !run.value.isCurrent || hasErrors.value || fieldEdits.length > 0 || textEdit !== undefined;
  });

  /** Applies one of the functions of editor.ts. */
  function apply<Args extends unknown[]>(transition: (editor: Editor, ...args: Args) => Editor, ...args: Args): void {
    editor.value = transition(editor.peek(), ...args);
  }

  const derived = { history, bundle, errors, hasErrors, parsed, selected, pool, matchups, fields, isStale };
  return { source, storedOutline, editor, run, abortSignal, retries, focusedPath, ...derived, apply };
}
