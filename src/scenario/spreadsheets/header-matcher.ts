import { z } from 'zod';
import type { SpreadsheetColumn, SpreadsheetLayout } from '../../engine/system/system-reader.js';
import { foldSpelling, quote, spellingsOf } from '../../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import { cleanCell, FEET, isFormulaError, METRES } from '../files/worksheet.js';
import { documentSchema } from '../schema/document-schema.js';
import { childSchema, type Schema, sectionKey, shapeOf } from '../schema/shape.js';
import { keysIn, nodeAt, type TreeNode } from '../tree/tree.js';
import { isMisspelling } from './misspellings.js';

/** A placeholder in a column's path for the name of the row's main weapon. */
export const MAIN_WEAPON = '';

export const NAME_KEY = 'name';
export const WEAPON_KEY = 'weapon';
/** The column of creature names may have any of these headers. If a row has several, the earliest here wins. */
const NAME_HEADERS = [NAME_KEY, 'monstername', 'creaturename', 'monster', 'creature'];
/** These keys of a creature belong to no system. */
const SHARED_KEYS = ['extends', 'tags', 'abilities', 'description', 'credit', 'behind'];

/** A header row needs a name and one stat, so its `headerScore` is at least this. */
export const MIN_HEADER_SCORE = 2;

const matchesWhole = (pattern: RegExp, text: string): boolean => new RegExp(`^(${pattern.source})$`, 'i').test(text);

/** Splits a header such as `Speed (m)` into its main part and its bracketed suffix, if it has one. */
function splitSuffix(header: string): { head: string; suffix?: string } {
  const [, head = header, suffix] = /^(.{1,100}?)\s*[([](.+)[)\]]$/s.exec(header) ?? [];
  return { head, suffix };
}

/** A column, whose path is relative to a creature, or an error for a header that is ambiguous or invalid. */
type HeaderMatch = SpreadsheetColumn | { error: string };

/** Normalises a header, so that `Hit Points`, `hit_points:` and `HitPoints` are equal. */
const headerKey = (header: string): string => foldSpelling(header.replace(/[:*]+$/, '')).replaceAll('_', '');

/** Resolves a path within a creature to the schema's spelling of its keys and the schema of its value. */
function resolveCreaturePath(keys: readonly string[]): { path: string[]; schema: Schema } | undefined {
  const path: string[] = [];
  let schema: Schema = documentSchema;
  for (const key of ['creatures', NAME_KEY, ...keys]) {
    const name = shapeOf(schema).kind === 'named' ? key : sectionKey(schema, key);
    if (name === undefined) return undefined;
    path.push(name);
    schema = childSchema(schema, name) ?? schema;
  }
  return { path: path.slice(2), schema };
}

export const schemaOf = ({ path }: SpreadsheetColumn): Schema | undefined => resolveCreaturePath(path)?.schema;

function wordsIn(node: TreeNode | undefined): string[] {
  if (node?.kind === 'list') return node.items.flatMap(wordsIn);
  return node?.kind === 'text' ? [node.text] : keysIn(node);
}

const isColumn = (match: HeaderMatch | undefined): match is SpreadsheetColumn => match !== undefined && 'path' in match;

/** Returns a text that is equal for two columns if they give the same field of a creature, however they spell it. */
export const columnId = ({ path }: SpreadsheetColumn): string => String(path.map(foldSpelling));

const hasColumn = (columns: readonly SpreadsheetColumn[], column: SpreadsheetColumn): boolean =>
  columns.some((other) => columnId(other) === columnId(column));

/** Returns the dotted header that selects a column, such as `arse.hp` or `weapon.range`. */
const formatPath = ({ path }: SpreadsheetColumn): string =>
  (path.includes(MAIN_WEAPON) ? [WEAPON_KEY, ...path.slice(path.indexOf(MAIN_WEAPON) + 1)] : path).join('.');

const ambiguityError = (columns: readonly SpreadsheetColumn[]): HeaderMatch => ({
  error: `this may be ${columns.map(formatPath).join(' or ')}; use one of those as the header`,
});

export function isIntegerColumn(column: SpreadsheetColumn): boolean {
  const schema = schemaOf(column);
  return schema !== undefined && [shapeOf(schema).traits.leaf?.type].flat().includes('integer');
}

/** Returns true if any cell below the header in this column satisfies the predicate. */
export type HasCell = (column: number, predicate: (text: string) => boolean) => boolean;

/** Returns true if the cells below a header could be values of this column. */
type ValueTest = (column: SpreadsheetColumn) => boolean;

/** Returns true if a cell looks like a value for this column, even an invalid one, and not like prose. */
function isValueOf(column: SpreadsheetColumn, text: string): boolean {
  if (/\d|: /.test(text) || isFormulaError(text)) return true;
  const schema = schemaOf(column);
  return text !== '' && schema !== undefined && z.safeParse(schema, text).success;
}

/**
 * Matches spreadsheet headers to creature fields. It tries exact names and dotted paths, then fallback names such as
 * `Health`, then misspellings. The documents may define a game's own names for stats and skills.
 */
export class HeaderMatcher {
  readonly layouts = new Map<string, SpreadsheetLayout>();
  /** `known` and `fallbacks` are keyed by `headerKey`. */
  private readonly known = new Map<string, HeaderMatch>();
  private readonly fallbacks = new Map<string, SpreadsheetColumn[]>();
  private readonly spellings: { spelling: string; column: SpreadsheetColumn }[] = [];
  /** This is the path that a header such as `weapon.range` starts from. It is in the first system that has weapons. */
  private readonly weaponPath: string[] | undefined;

  constructor(documents: readonly TreeNode[]) {
    const wordsAt = (...path: string[]) => documents.flatMap((document) => wordsIn(nodeAt(document, path)));
    for (const key of [NAME_KEY, ...SHARED_KEYS]) this.register(key, { path: [key] });
    for (const system of SYSTEM_NAMES) {
      const layout = READERS[system].spreadsheet?.(wordsAt) ?? { columns: [] };
      this.layouts.set(system, layout);
      for (const [header, column] of layout.columns)
        this.register(header, { ...column, path: [system, ...column.path] });
      if (layout.weapons === undefined) continue;
      const weaponPath = [system, layout.weapons.key, MAIN_WEAPON];
      this.weaponPath ??= weaponPath;
      this.register(WEAPON_KEY, { path: [WEAPON_KEY] });
      for (const [header, column] of layout.weapons.columns)
        this.register(header, { ...column, path: [...weaponPath, ...column.path] });
    }
  }

  /** Matches each cell of a row as a header. The result is undefined for a column of the user's own notes. */
  matchRow(row: readonly string[], hasCell: HasCell = () => true): (HeaderMatch | undefined)[] {
    const headers = row.map(cleanCell);
    const nameIndex = this.nameColumn(headers);
    const matches = headers.map((header, index) => (index === nameIndex ? { path: [NAME_KEY] } : this.match(header)));
    const unknown = headers.flatMap((header, index) => (header !== '' && matches[index] === undefined ? [index] : []));
    // Fallback names are tried on every column first, since a header is no misspelling of a column that is present.
    for (const guess of [this.matchFallback, this.matchMisspelling]) {
      for (const index of unknown) {
        const hasValues = (column: SpreadsheetColumn) => hasCell(index, (text) => isValueOf(column, text));
        matches[index] ??= guess.call(this, headers[index], matches.filter(isColumn), hasValues);
      }
    }
    return matches;
  }

  /** Counts the name and stat headers in a row. A row with no name header scores 0, so a title is never a header. */
  headerScore(row: readonly string[], hasCell?: HasCell): number {
    if (this.nameColumn(row) < 0) return 0;
    const isStat = (match?: HeaderMatch) =>
      match && ('error' in match || [...SYSTEM_NAMES, 'extends'].includes(match.path[0]));
    return 1 + this.matchRow(row, hasCell).filter(isStat).length;
  }

  /** Returns true if this text could be the header of the column of creature names. */
  isNameLabel(label: string): boolean {
    return NAME_HEADERS.includes(headerKey(cleanCell(label)));
  }

  /** Returns true if this text could be the header of a recognised column. */
  isLabel(label: string): boolean {
    return this.match(label) !== undefined || this.fallbacksFor(label).columns.length > 0;
  }

  /** Returns true if this text could be the header of a column of whole numbers, or of a stat line. */
  isNumberLabel(label: string): boolean {
    const key = headerKey(cleanCell(label));
    const match = this.known.get(key) ?? this.fallbacks.get(key)?.[0];
    return isColumn(match) && (isIntegerColumn(match) || match.path.at(-1) === 'stats');
  }

  /** Returns the stat that a header such as `Str` abbreviates. A looser guess could suggest the wrong stat. */
  statAbbreviatedBy(header: string): string | undefined {
    const key = headerKey(header);
    const isOneStat = ({ path }: SpreadsheetColumn) => path[1] === 'stats' && path.length > 2;
    const match = this.spellings.find(({ spelling, column }) => isOneStat(column) && spelling.startsWith(key));
    return key.length >= 3 ? match?.spelling : undefined;
  }

  /** Returns the index of the column of creature names, or -1. */
  nameColumn(headers: readonly string[]): number {
    const keys = headers.map((header) => (/\p{L}/u.test(header) ? headerKey(cleanCell(header)) : ''));
    const key = NAME_HEADERS.find((header) => keys.includes(header));
    return key === undefined ? -1 : keys.indexOf(key);
  }

  /** Looks up the whole header, as for `HP (max)`, and then the header without its suffix. */
  private fallbacksFor(header: string): { columns: SpreadsheetColumn[]; suffix?: string } {
    const exact = this.fallbacks.get(headerKey(header));
    const { head, suffix } = splitSuffix(header);
    return exact ? { columns: exact } : { columns: this.fallbacks.get(headerKey(head)) ?? [], suffix };
  }

  /** A fallback header, such as `Health`, counts only in a table that lacks the standard column. */
  private matchFallback(header: string, present: SpreadsheetColumn[], hasValues: ValueTest): HeaderMatch | undefined {
    const { columns, suffix } = this.fallbacksFor(header);
    if (columns.some((column) => hasColumn(present, column)) || !columns.some(hasValues)) return undefined;
    const systems = present.map(({ path }) => path[0]).filter((key) => SYSTEM_NAMES.includes(key));
    const applicable = columns.filter(
      ({ path, fallback }) => fallback === 'anywhere' || systems.length === 0 || systems.includes(path[0]),
    );
    if (applicable.length > 1) return ambiguityError(applicable);
    return suffix === undefined ? applicable.at(0) : this.withSuffix(applicable.at(0), suffix);
  }

  /** Returns an error if the header looks like a typo for a column that the table lacks. */
  private matchMisspelling(header: string, present: SpreadsheetColumn[], hasValues: ValueTest) {
    const { head, suffix } = splitSuffix(header);
    if (this.fallbacks.has(headerKey(head))) return undefined;
    if (suffix !== undefined && !matchesWhole(METRES, suffix)) return undefined;
    const compact = head.toLowerCase().replace(/[\s_:*.-]/g, '');
    const intended = this.spellings.find(
      ({ spelling, column }) =>
        spelling !== compact &&
        isMisspelling(compact, spelling.replaceAll('_', '')) &&
        !hasColumn(present, column) &&
        (!isIntegerColumn(column) || hasValues(column)),
    );
    if (intended === undefined) return undefined;
    const asNote = quote(`${head} (note)`);
    return { error: `did you mean ${quote(intended.spelling)}? Correct it or, if this is a note, head it ${asNote}` };
  }

  private register(header: string, column: SpreadsheetColumn): void {
    const key = headerKey(header);
    const other = this.known.get(key);
    this.spellings.push(...spellingsOf(foldSpelling(header)).map((spelling) => ({ spelling, column })));
    if (column.fallback) this.fallbacks.set(key, [...(this.fallbacks.get(key) ?? []), column]);
    else if (other === undefined) this.known.set(key, column);
    // A header that two systems claim is ambiguous. Within one system, the first column wins.
    else if (isColumn(other) && other.path[0] !== column.path[0]) this.known.set(key, ambiguityError([other, column]));
  }

  private match(header: string): HeaderMatch | undefined {
    const known = this.known.get(headerKey(header));
    if (known !== undefined) return known;
    const { head, suffix } = splitSuffix(header);
    return suffix === undefined ? this.matchPath(header) : this.withSuffix(this.match(head), suffix);
  }

  /** Accepts a suffix that is a unit or a synonym, as in `Speed (m)` and `Hit Points (HP)`, but not `HP (old)`. */
  private withSuffix(column: HeaderMatch | undefined, suffix: string): HeaderMatch | undefined {
    if (!isColumn(column)) return column;
    if (column.inMetres && matchesWhole(FEET, suffix)) return { error: 'this column is in feet; give it in metres' };
    const other = this.known.get(headerKey(suffix));
    const isSame = isColumn(other) && columnId(other) === columnId(column);
    return isSame || (column.inMetres && matchesWhole(METRES, suffix)) ? column : undefined;
  }

  /** Matches a header that is a dotted path, such as `arse.load` or `weapon.range`. */
  private matchPath(header: string): HeaderMatch | undefined {
    const [first, ...rest] = header.split('.').map((key) => key.trim());
    if (rest.length === 0 || rest.includes('')) return undefined;
    const start = foldSpelling(first) === WEAPON_KEY && this.weaponPath ? this.weaponPath : [first];
    if (resolveCreaturePath(start) === undefined) return undefined;
    const { path } = resolveCreaturePath([...start, ...rest]) ?? {};
    if (path === undefined) return { error: 'a creature has no such path; mend it, or take the dots out of a note' };
    // A registered column is preferred, because it knows its unit.
    return this.spellings.find(({ column }) => columnId(column) === columnId({ path }))?.column ?? { path };
  }
}
