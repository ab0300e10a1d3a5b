/** Opens the files that the user chooses or drops on the page, and saves the edited scenario. */

import { withValue } from '../../../scenario/editing/yaml-text.js';
import type { ScenarioBundle } from '../../../scenario/files/bundle.js';
import { isSpreadsheet, isWorkbook } from '../../../scenario/files/file-kinds.js';
import { FileError } from '../../../scenario/files/file-system.js';
import { decodeText } from '../../../scenario/files/read-text.js';
import { InputError } from '../../../scenario/input-error.js';
import { Problems } from '../../../scenario/problems.js';
import { readDocument } from '../../../scenario/resolve/include-loader.js';
import { standaloneText } from '../../../scenario/standalone/standalone.js';
import { child } from '../../../scenario/tree/tree.js';
import { readWorkbook } from '../../../scenario/workbooks/read-workbook.js';
import { LIMITS } from '../../../schema/limits.js';
import { download } from '../../charts/download.js';
import { commit, openDraft } from './editor.js';
import { currentDraft, type Draft, type History, isEdited, isEmbedded } from './history.js';
import { mainText, problemsOf, withMainText } from './parse-bundle.js';
import type { Store } from './store.js';

/** Returns a file's text or, for a workbook, its worksheets as JSON. */
async function readFile(file: File): Promise<string> {
  const maxBytes = isWorkbook(file.name) ? LIMITS.workbookBytes : LIMITS.fileBytes;
  try {
    if (file.size > maxBytes) throw new FileError(`it is over the limit of ${maxBytes / 1e6} MB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    return isWorkbook(file.name) ? JSON.stringify(await readWorkbook(bytes)) : decodeText(bytes, file.name);
  } catch (error) {
    throw error instanceof FileError || error instanceof DOMException
      ? new InputError(`cannot read ${file.name}: ${error.message}`)
      : error;
  }
}

/** A file that cannot be parsed counts as a scenario, so that the user can fix it in the YAML editor. */
function isBestiary(name: string, text: string): boolean {
  if (isSpreadsheet(name)) return true;
  const document = readDocument(text, name, new Problems());
  return document !== undefined && child(document, 'sides') === undefined;
}

function includesOf(text: string): string[] {
  const list = child(readDocument(text, '', new Problems()), 'include');
  return list?.kind === 'list' ? list.items.flatMap((item) => (item.kind === 'text' ? item.text : [])) : [];
}

function withIncludes(bundle: ScenarioBundle, names: readonly string[]): ScenarioBundle {
  if (names.length === 0) return bundle;
  const text = mainText(bundle);
  const quoteIfNeeded = (name: string) => (/^[\w./-]+$/.test(name) ? name : JSON.stringify(name));
  const items = [...includesOf(text), ...names].map(quoteIfNeeded);
  return withMainText(bundle, withValue(text, ['include'], `[${items.join(', ')}]`) ?? text);
}

/** A browser gives only a file's name, so that is matched with the end of a path. */
const hasFileName = (path: string, name: string): boolean => `/${path.replaceAll('\\', '/')}`.endsWith(`/${name}`);

/**
 * Returns the draft that results from opening `uploads`. A scenario replaces the current one. Any other file replaces
 * the file of the same name, or supplies a `missing` include, or else becomes a new include. Throws an `InputError`.
 */
async function draftFromFiles(history: History, missing: readonly string[], uploads: readonly File[]): Promise<Draft> {
  const { bundle } = currentDraft(history);
  const opened = await Promise.all(uploads.map(async (file) => [file.name, await readFile(file)] as const));
  const names = uploads.map(({ name }) => name);
  const change = `Opened ${names.join(', ')}`;

  // An included file may also have sides, so it is recognised by the fact that another file includes it.
  const includedPaths = [
    ...missing,
    ...Object.keys(bundle.files).filter((path) => path !== bundle.main),
    ...opened.flatMap(([name, text]) => (isSpreadsheet(name) ? [] : includesOf(text))),
  ];
  const isIncluded = (name: string) => includedPaths.some((path) => hasFileName(path, name));
  const main = opened.find(([name, text]) => !isIncluded(name) && !isBestiary(name, text))?.[0];
  if (main !== undefined) return { bundle: { main, files: Object.fromEntries(opened) }, change, isOriginal: true };

  const existingPath = (name: string) => Object.keys(bundle.files).find((path) => hasFileName(path, name));
  const byPath = Object.fromEntries(opened.map(([name, text]) => [existingPath(name) ?? name, text]));
  const merged = { ...bundle, files: { ...bundle.files, ...byPath } };
  // Supplying a missing include completes the original, unless the user typed that include as an edit.
  if (missing.length > 0) return { bundle: merged, change, isOriginal: !isEdited(history) };
  const added = names.filter((name) => existingPath(name) === undefined);
  return { bundle: withIncludes(merged, added), change };
}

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
