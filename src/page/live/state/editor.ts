/**
 * The editor's state, as immutable data, and the pure functions that change it. What the user types is pending at
 * first. `commit` then writes it into the scenario's text, which adds a draft to the history.
 */

import equal from 'fast-deep-equal/es6/index.js';
import { variantToEdit } from '../../../scenario/editing/rewrite.js';
import type { Problem } from '../../../scenario/input-error.js';
import { BASE_VARIANT } from '../../../scenario/resolve/variants.js';
import type { EditableField } from './editable-fields.js';
import { addDraft, continuesLastStep, currentDraft, type Draft, type History, move, originalDraft } from './history.js';
import { mainText, problemsOf, withFieldValue, withMainText } from './parse-bundle.js';

export interface FieldEdit {
  field: EditableField;
  value: string;
  /** The variant that was selected when the value was typed. */
  variant: string;
  /** When the value was typed, in milliseconds. */
  time: number;
  /** The error message, if the value has been rejected. */
  problem?: string;
}

export interface Editor {
  readonly history: History;
  /** Values typed in fields that are not in a draft, because they have been rejected or are not yet committed. */
  readonly fieldEdits: readonly FieldEdit[];
  /** Text typed in the YAML editor that is not yet committed. */
  readonly textEdit?: { text: string; time: number };
  /** The field in which the user is typing. It shows their exact text, such as "+2" for 2, even after a commit. */
  readonly typing?: FieldEdit;
  /** The error message from the last attempt to open files, if it failed. */
  readonly openError?: string;
}

/** Returns an editor with nothing pending. */
export const editorAt = (history: History): Editor => ({ history, fieldEdits: [] });

export function typeInField(editor: Editor, edit: FieldEdit): Editor {
  const others = editor.fieldEdits.filter(({ field }) => field.path !== edit.field.path);
  return { ...editor, fieldEdits: [...others, edit], typing: edit };
}

export const stopTyping = (editor: Editor): Editor => ({ ...editor, typing: undefined });

/** Sets a field and commits it at once. */
export const setField = (editor: Editor, edit: FieldEdit): Editor => stopTyping(commit(typeInField(editor, edit)));

/** Records the text of the YAML editor, which replaces any pending values in fields. */
export function typeText(editor: Editor, text: string, time: number): Editor {
  const shown = editor.textEdit?.text ?? mainText(currentDraft(editor.history).bundle);
  return text === shown ? editor : { ...editorAt(editor.history), textEdit: { text, time } };
}

export const needsCommit = ({ fieldEdits, textEdit }: Editor): boolean =>
  textEdit !== undefined || fieldEdits.some(({ problem }) => problem === undefined);

/** Turns what has been typed into drafts. An invalid value stays in `fieldEdits`, with its `problem` set. */
export function commit(editor: Editor): Editor {
  if (!needsCommit(editor)) return editor;
  let history = commitText(editor);
  const rejected: FieldEdit[] = [];
  for (const edit of editor.fieldEdits) {
    try {
      history = commitField(history, edit);
    } catch (error) {
      rejected.push({ ...edit, problem: describeProblem(edit.field, problemsOf(error)[0]) });
    }
  }
  return { history, fieldEdits: rejected, typing: editor.typing };
}

function commitText({ history, textEdit }: Editor): History {
  const { bundle } = currentDraft(history);
  if (textEdit === undefined || textEdit.text === mainText(bundle)) return history;
  const draft = { bundle: withMainText(bundle, textEdit.text), change: 'Edited the text' };
  return addDraft(history, draft, { target: 'text', time: textEdit.time });
}

function commitField(history: History, { field, value, variant, time }: FieldEdit): History {
  const before = currentDraft(history);
  const bundle = withFieldValue(before.bundle, variant, field, value);
  if (equal(bundle, before.bundle)) return history;
  const editedVariant = variantToEdit(mainText(bundle), variant);
  const keystroke = { target: `${editedVariant} ${field.path}`, time };
  // Typing "1" and then "2" over a 3 is one change, from 3 to 12.
  const oldValue = (continuesLastStep(history, keystroke) ? before.oldValue : undefined) ?? field.value;
  const where = editedVariant === BASE_VARIANT ? '' : `, in ${editedVariant}`;
  const change = `${field.label}: ${oldValue || 'none'} → ${value}${where}`;
  return addDraft(history, { bundle, change, oldValue }, keystroke);
}

/** Starts the message with the field's label, which takes the place of the field's dotted path. */
function describeProblem({ label, path: fieldPath }: EditableField, { message, path }: Problem): string {
  const text = message.replace(`${label}: `, '');
  const reason = path?.startsWith(fieldPath) ? text.replace(`${path}: `, '') : text;
  return `${label}: ${reason}`;
}

/** Commits the valid edits, and discards the rest. */
export const discardRejected = (editor: Editor): Editor => editorAt(commit(editor).history);

/** If a field holds an invalid value, undo discards only that value. */
export function undo(editor: Editor): Editor {
  const { history, fieldEdits } = commit(editor);
  return editorAt(fieldEdits.length > 0 ? history : move(history, -1));
}

export const redo = (editor: Editor): Editor => editorAt(move(commit(editor).history, 1));

export const openDraft = (editor: Editor, draft: Draft): Editor => editorAt(addDraft(commit(editor).history, draft));

/** Goes back to the original in a new step, so that this too can be undone. */
export const reset = (editor: Editor): Editor =>
  openDraft(editor, { bundle: originalDraft(editor.history).bundle, change: 'Went back to the original' });
