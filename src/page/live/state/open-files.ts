import { withValue } from '../../../scenario/editing/yaml-text.js';
import type { ScenarioBundle } from '../../../scenario/files/bundle.js';
import { isSpreadsheet, isWorkbook } from '../../../scenario/files/file-kinds.js';
import { FileError } from '../../../scenario/files/file-system.js';
import { decodeText } from '../../../scenario/files/read-text.js';
import { InputError } from '../../../scenario/input-error.js';
import { Problems } from '../../../scenario/problems.js';
import { readDocument } from '../../../scenario/resolve/include-loader.js';
import { child } from '../../../scenario/tree/tree.js';
import { readWorkbook } from '../../../scenario/workbooks/read-workbook.js';
import { LIMITS } from '../../../schema/fields.js';
import { currentDraft, type Draft, type History, isEdited } from './history.js';
import { mainText, withMainText } from './parse-bundle.js';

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
  const text = mainText(bundle);
  const items = [...includesOf(text), ...names].map((name) => (/^[\w./-]+$/.test(name) ? name : JSON.stringify(name)));
  return names.length === 0
    ? bundle
    : withMainText(bundle, withValue(text, ['include'], `[${items.join(', ')}]`) ?? text);
}

const hasFileName = (path: string, name: string): boolean => `/${path.replaceAll('\\', '/')}`.endsWith(`/${name}`);

/**
 * Returns the draft that results from opening `uploads`. A scenario replaces the current one. Any other file replaces
 * the file of the same name, or supplies a `missing` include, or else becomes a new include. Throws an `InputError`.
 */
export async function draftFromFiles(
  history: History,
  missing: readonly string[],
  uploads: readonly File[],
): Promise<Draft> {
  const bundle = currentDraft(history).shelf;
  const entries = await Promise.all(uploads.map(async (file) => [file.name, await readFile(file)] as const));
  const change = `Opened ${entries.map(([name]) => name).join(', ')}`;
  // An included file may also have sides, so it is recognised by the fact that another file includes it.
  const included = [
    ...missing,
    ...Object.keys(bundle.files).filter((path) => path !== bundle.main),
    ...entries.flatMap(([name, text]) => (isSpreadsheet(name) ? [] : includesOf(text))),
  ];
  const main = entries.find(
    ([name, text]) => !included.some((path) => hasFileName(path, name)) && !isBestiary(name, text),
  )?.[0];
  if (main !== undefined) return { shelf: { main, files: Object.fromEntries(entries) }, change, isOriginal: true };
  const pathOf = (name: string): string | undefined =>
    Object.keys(bundle.files).find((path) => hasFileName(path, name));
  const files = { ...bundle.files, ...Object.fromEntries(entries.map(([name, text]) => [pathOf(name) ?? name, text])) };
  // If the user typed the missing include, it is an edit, and the new draft is not an original.
  if (missing.length > 0) return { shelf: { ...bundle, files }, change, isOriginal: !isEdited(history) };
  const added = entries.map(([name]) => name).filter((name) => pathOf(name) === undefined);
  return { shelf: withIncludes({ ...bundle, files }, added), change };
}
