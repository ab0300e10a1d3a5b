/** The user's actions that need more than the editor's own state: the clock, the selection or files. */

import { standaloneText } from '../../../scenario/standalone/standalone.js';
import { download } from '../../charts/download.js';
import type { EditableField } from './editable-fields.js';
import { commit, type FieldEdit, openDraft } from './editor.js';
import { isEmbedded } from './history.js';
import { draftFromFiles } from './open-files.js';
import { mainText, problemsOf } from './parse-bundle.js';
import type { Store } from './store.js';

/** Describes an edit that is made now, to the selected variant. */
export const editOf = ({ matchups }: Store, field: EditableField, value: string): FieldEdit => ({
  field,
  value,
  variant: matchups.value[0].variant,
  time: performance.now(),
});

export async function openFiles({ history, errors, apply }: Store, files: readonly File[]): Promise<void> {
  try {
    if (files.length > 0) apply(openDraft, await draftFromFiles(history.value, errors.value.missing, files));
  } catch (error) {
    const messages = problemsOf(error).map(({ message }) => message);
    apply((editor) => ({ ...editor, openError: messages.join(' ') }));
  }
}

/**
 * Downloads the current YAML. If the user has added files to the embedded scenario, the parts in use are inlined, so
 * that the saved file still runs on its own.
 */
export function saveScenario({ history, bundle, parsed, hasErrors, apply }: Store): void {
  apply(commit);
  const hasAddedFiles = isEmbedded(history.value) && Object.keys(bundle.value.files).length > 1 && !hasErrors.value;
  const text = (hasAddedFiles ? standaloneText(parsed.value.scenario) : undefined) ?? mainText(bundle.value);
  download(bundle.value.main, new Blob([text], { type: 'application/yaml' }));
}
