import { isSpreadsheet, isWorkbook } from '../../scenario/file-kinds.js';
import { FileFault } from '../../scenario/file-system.js';
import { readDocument } from '../../scenario/includes.js';
import { InputError } from '../../scenario/input-error.js';
import { Problems } from '../../scenario/problems.js';
import { decode } from '../../scenario/read-text.js';
import type { Shelf } from '../../scenario/shelf.js';
import { withValue } from '../../scenario/splice.js';
import { child } from '../../scenario/tree.js';
import { readWorkbook } from '../../scenario/workbooks/read-workbook.js';
import { LIMITS } from '../../schema/fields.js';
import type { Draft } from './history.js';
import { withText } from './reading.js';

async function textOf(file: File): Promise<string> {
  const most = isWorkbook(file.name) ? LIMITS.workbookBytes : LIMITS.fileBytes;
  try {
    if (file.size > most) throw new FileFault(`it is over the limit of ${most / 1e6} MB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    return isWorkbook(file.name) ? JSON.stringify(await readWorkbook(bytes)) : decode(bytes, file.name);
  } catch (error) {
    throw error instanceof FileFault || error instanceof DOMException
      ? new InputError(`cannot read ${file.name}: ${error.message}`)
      : error;
  }
}

/** A file that cannot be made out is taken for a scenario, so that it can be mended in the text view. */
function isBestiary(name: string, text: string): boolean {
  if (isSpreadsheet(name)) return true;
  const document = readDocument(text, name, new Problems());
  return document !== undefined && child(document, 'sides') === undefined;
}

function includesOf(text: string): string[] {
  const list = child(readDocument(text, '', new Problems()), 'include');
  return list?.kind === 'list' ? list.items.flatMap((item) => (item.kind === 'text' ? item.text : [])) : [];
}

function including(shelf: Shelf, names: readonly string[]): Shelf {
  const text = shelf.files[shelf.main];
  const typed = [...includesOf(text), ...names].map((name) => (/^[\w./-]+$/.test(name) ? name : JSON.stringify(name)));
  return names.length === 0 ? shelf : withText(shelf, withValue(text, ['include'], `[${typed.join(', ')}]`) ?? text);
}

const leadsTo = (path: string, name: string): boolean => `/${path.replaceAll('\\', '/')}`.endsWith(`/${name}`);

/**
 * A scenario takes the place of the one in hand. Any other file takes that of its namesake, or of one that is
 * `missing`, or else is included. Throws an `InputError`.
 */
export async function opened(
  shelf: Shelf,
  missing: readonly string[],
  isEdited: boolean,
  picked: readonly File[],
): Promise<Draft> {
  const entries = await Promise.all(picked.map(async (file) => [file.name, await textOf(file)] as const));
  const change = `Opened ${entries.map(([name]) => name).join(', ')}`;
  // An include may have sides too, so it is known by being asked for.
  const included = [
    ...missing,
    ...Object.keys(shelf.files).filter((path) => path !== shelf.main),
    ...entries.flatMap(([name, text]) => (isSpreadsheet(name) ? [] : includesOf(text))),
  ];
  const main = entries.find(
    ([name, text]) => !included.some((path) => leadsTo(path, name)) && !isBestiary(name, text),
  )?.[0];
  if (main !== undefined) return { shelf: { main, files: Object.fromEntries(entries) }, change, isOriginal: true };
  const pathOf = (name: string): string | undefined => Object.keys(shelf.files).find((path) => leadsTo(path, name));
  const files = { ...shelf.files, ...Object.fromEntries(entries.map(([name, text]) => [pathOf(name) ?? name, text])) };
  // An include that the reader has typed in is a change, and no part of the file as written.
  if (missing.length > 0) return { shelf: { ...shelf, files }, change, isOriginal: !isEdited };
  const added = entries.map(([name]) => name).filter((name) => pathOf(name) === undefined);
  return { shelf: including({ ...shelf, files }, added), change };
}
