import { z } from 'zod';
import type { Column, SheetLayout } from '../../engine/system-reader.js';
import { fold, quote, spellingsOf } from '../../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import { documentSchema } from '../schema.js';
import { type Schema, shapeOf } from '../shape.js';
import { type Node, namesIn, nodeAt } from '../tree.js';
import { FEET, isError, METRES, tidy } from './grid.js';
import { isMisspelling } from './misspellings.js';

/** In a column's path, this stands for the name of the row's main weapon. */
export const MAIN_WEAPON = '';

export const NAME = 'name';
export const WEAPON = 'weapon';
/** The first of these that a table has is the column of names. */
const NAME_HEADERS = [NAME, 'monstername', 'creaturename', 'monster', 'creature'];
const SHARED = ['extends', 'tags', 'abilities', 'description', 'credit', 'behind'];

const isAll = (pattern: RegExp, text: string): boolean => new RegExp(`^(${pattern.source})$`, 'i').test(text);

const WITH_ASIDE = /^(.{1,100}?)\s*[([](.+)[)\]]$/s;

/** Its path is within a creature. A header that cannot be taken as it stands has a `fault` instead. */
export type Meaning = Column | { fault: string };

/** `Hit Points`, `hit_points:` and `HitPoints` are one. */
const keyOf = (header: string): string => fold(header.replace(/[:*]+$/, '')).replaceAll('_', '');

/** The path with its keys as the schema spells them, and what it leads to. */
export function withinCreature(typed: readonly string[]): { path: string[]; schema: Schema } | undefined {
  const path: string[] = [];
  let schema: Schema = documentSchema;
  for (const key of ['creatures', NAME, ...typed]) {
    const shape = shapeOf(schema);
    if (shape.kind === 'named') schema = shape.value;
    else if (shape.kind === 'section' && Object.hasOwn(shape.keys, fold(key))) schema = shape.keys[fold(key)];
    else return undefined;
    path.push(shape.kind === 'named' ? key : fold(key));
  }
  return { path: path.slice(2), schema };
}

function wordsIn(node: Node | undefined): string[] {
  if (node?.kind === 'list') return node.items.flatMap(wordsIn);
  return node?.kind === 'text' ? [node.text] : namesIn(node);
}

const isColumn = (meaning: Meaning | undefined): meaning is Column => meaning !== undefined && 'path' in meaning;

const isAmong = ({ path }: Column, columns: readonly Column[]): boolean =>
  columns.some((other) => String(other.path.map(fold)) === String(path.map(fold)));

const pathInWords = ({ path }: Column): string => path.join('.').replace(/^.*\.\./, `${WEAPON}.`);

const eitherOf = (columns: readonly Column[]): Meaning => ({
  fault: `this may be ${columns.map(pathInWords).join(' or ')}; use one of those as the header`,
});

export function holdsWholeNumbers({ path }: Column): boolean {
  const { schema } = withinCreature(path) ?? {};
  return schema !== undefined && [shapeOf(schema).traits.leaf?.type].flat().includes('integer');
}

/** Whether some cell below a header passes a test. */
export type HasCell = (column: number, isWanted: (text: string) => boolean) => boolean;

/** Whether a cell is meant as a value of this column, and not as prose. A faulty value counts too. */
function isValueOf({ path }: Column, text: string): boolean {
  if (/\d|: /.test(text) || isError(text)) return true;
  const { schema } = withinCreature(path) ?? {};
  return text !== '' && schema !== undefined && z.safeParse(schema, text).success;
}

/** What headers mean, given the documents in which a game may have named stats and skills of its own. */
export class Columns {
  readonly layouts = new Map<string, SheetLayout>();
  private readonly known = new Map<string, Meaning>();
  private readonly fallbacks = new Map<string, Column[]>();
  private readonly spellings: { spelling: string; column: Column }[] = [];

  constructor(documents: readonly Node[]) {
    const wordsAt = (...path: string[]) => documents.flatMap((document) => wordsIn(nodeAt(document, path)));
    for (const key of [NAME, ...SHARED]) this.offer(key, { path: [key] });
    for (const system of SYSTEM_NAMES) {
      const layout = READERS[system].spreadsheet?.(wordsAt) ?? { columns: [] };
      this.layouts.set(system, layout);
      for (const [header, column] of layout.columns) this.offer(header, { ...column, path: [system, ...column.path] });
      if (layout.weapons === undefined) continue;
      this.offer(WEAPON, { path: [WEAPON] });
      for (const [header, column] of layout.weapons.columns)
        this.offer(header, { ...column, path: [system, layout.weapons.key, MAIN_WEAPON, ...column.path] });
    }
  }

  /** Gives what each cell of a row would mean as a header, and nothing for the designer's own columns. */
  meanings(row: readonly string[], hasCell: HasCell = () => true): (Meaning | undefined)[] {
    const holdsValues = (at: number, column: Column): boolean => hasCell(at, (text) => isValueOf(column, text));
    const headers = row.map(tidy);
    const nameAt = this.nameColumn(headers);
    const meanings = headers.map((header, at) => (at === nameAt ? { path: [NAME] } : this.meaning(header)));
    const unknown = headers.flatMap((header, at) => (header !== '' && meanings[at] === undefined ? [at] : []));
    for (const at of unknown)
      meanings[at] = this.fallback(headers[at], meanings.filter(isColumn), (column) => holdsValues(at, column));
    for (const at of unknown)
      meanings[at] ??= this.misspelling(headers[at], meanings.filter(isColumn), (column) => holdsValues(at, column));
    return meanings;
  }

  /** Counts the name and the stats that a row heads. A row with no name has none, so a title is no header. */
  knownIn(row: readonly string[], hasCell?: HasCell): number {
    if (this.nameColumn(row) < 0) return 0;
    const isStat = (each?: Meaning) => each && ('fault' in each || [...SYSTEM_NAMES, 'extends'].includes(each.path[0]));
    return 1 + this.meanings(row, hasCell).filter(isStat).length;
  }

  isNameLabel(label: string): boolean {
    return NAME_HEADERS.includes(keyOf(tidy(label)));
  }

  /** Whether this text could head one of our columns. */
  isLabel(label: string): boolean {
    return this.meaning(label) !== undefined || this.fallbacksFor(label).all.length > 0;
  }

  isNumberLabel(label: string): boolean {
    const meaning = this.known.get(keyOf(tidy(label))) ?? this.fallbacks.get(keyOf(tidy(label)))?.[0];
    return isColumn(meaning) && (holdsWholeNumbers(meaning) || meaning.path.at(-1) === 'stats');
  }

  /** Names the stat that a header such as `Str` is short for. Any looser guess could put a number in the wrong stat. */
  statAbbreviatedBy(header: string): string | undefined {
    const key = keyOf(header);
    const stats = this.spellings.filter(
      ({ spelling, column }) => column.path[1] === 'stats' && spelling.startsWith(key),
    );
    return key.length >= 3 ? stats.find(({ column }) => column.path.length > 2)?.spelling : undefined;
  }

  /** Gives the place of the names in a header, or -1. */
  nameColumn(headers: readonly string[]): number {
    const keys = headers.map((header) => (/\p{L}/u.test(header) ? keyOf(tidy(header)) : ''));
    const key = NAME_HEADERS.find((each) => keys.includes(each));
    return key === undefined ? -1 : keys.indexOf(key);
  }

  private fallbacksFor(header: string): { all: Column[]; aside?: string } {
    const whole = this.fallbacks.get(keyOf(header));
    const [, head = header, aside] = WITH_ASIDE.exec(header) ?? [];
    return whole ? { all: whole } : { all: this.fallbacks.get(keyOf(head)) ?? [], aside };
  }

  /** A fallback header, such as `Health`, counts only in a table that lacks the usual column. */
  private fallback(
    header: string,
    present: readonly Column[],
    holdsValues: (column: Column) => boolean,
  ): Meaning | undefined {
    const { all, aside } = this.fallbacksFor(header);
    if (all.some((column) => isAmong(column, present)) || !all.some(holdsValues)) return undefined;
    const systems = present.map(({ path }) => path[0]).filter((key) => SYSTEM_NAMES.includes(key));
    const fitting = all.filter(
      ({ path, fallback }) => fallback === 'anywhere' || systems.length === 0 || systems.includes(path[0]),
    );
    if (fitting.length > 1) return eitherOf(fitting);
    return aside === undefined ? fitting.at(0) : this.qualified(fitting.at(0), aside);
  }

  private misspelling(
    header: string,
    present: readonly Column[],
    holdsValues: (column: Column) => boolean,
  ): Meaning | undefined {
    const [, head = header, aside] = WITH_ASIDE.exec(header) ?? [];
    if (aside !== undefined && !isAll(METRES, aside)) return undefined;
    const typed = head.toLowerCase().replace(/[\s_:*.-]/g, '');
    const meant = this.spellings.find(
      ({ spelling, column }) =>
        spelling !== typed &&
        isMisspelling(typed, spelling.replaceAll('_', '')) &&
        !isAmong(column, present) &&
        !this.fallbacks.has(keyOf(head)) &&
        (!holdsWholeNumbers(column) || holdsValues(column)),
    );
    if (meant === undefined) return undefined;
    const asNote = quote(`${head} (note)`);
    return { fault: `did you mean ${quote(meant.spelling)}? Correct it or, if this is a note, head it ${asNote}` };
  }

  private offer(header: string, column: Column): void {
    const key = keyOf(header);
    const other = this.known.get(key);
    this.spellings.push(...spellingsOf(fold(header)).map((spelling) => ({ spelling, column })));
    if (column.fallback) this.fallbacks.set(key, [...(this.fallbacks.get(key) ?? []), column]);
    // Within one system the first meaning stands.
    else if (other === undefined) this.known.set(key, column);
    else if ('path' in other && other.path[0] !== column.path[0]) this.known.set(key, eitherOf([other, column]));
  }

  private meaning(header: string): Meaning | undefined {
    const known = this.known.get(keyOf(header));
    if (known !== undefined) return known;
    const [, head, aside] = WITH_ASIDE.exec(header) ?? [];
    return head === undefined ? this.path(header) : this.qualified(this.meaning(head), aside);
  }

  /** `Speed (m)` and `Hit Points (HP)` are ours; `HP (old)` is not. */
  private qualified(column: Meaning | undefined, aside: string): Meaning | undefined {
    if (column === undefined || 'fault' in column) return column;
    if (column.inMetres && isAll(FEET, aside)) return { fault: 'this column is in feet; give it in metres' };
    const other = this.known.get(keyOf(aside));
    const isSame = isColumn(other) && isAmong(column, [other]);
    return isSame || (column.inMetres && isAll(METRES, aside)) ? column : undefined;
  }

  private path(header: string): Meaning | undefined {
    const [first, ...rest] = header.split('.').map((key) => key.trim());
    if (rest.length === 0 || rest.includes('')) return undefined;
    const armed = fold(first) === WEAPON ? [...this.layouts].find(([, { weapons }]) => weapons) : undefined;
    const start = armed?.[1].weapons ? [armed[0], armed[1].weapons.key, MAIN_WEAPON] : [first];
    if (withinCreature(start) === undefined) return undefined;
    const { path } = withinCreature([...start, ...rest]) ?? {};
    if (path === undefined) return { fault: 'a creature has no such path; mend it, or take the dots out of a note' };
    return this.spellings.find(({ column }) => isAmong(column, [{ path }]))?.column ?? { path };
  }
}
