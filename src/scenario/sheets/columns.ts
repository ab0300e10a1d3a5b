import { distance } from 'fastest-levenshtein';
import type { Column, SheetLayout } from '../../engine/system-reader.js';
import { fold, nearest } from '../../schema/spelling.js';
import { READERS, SYSTEM_NAMES } from '../../systems/all-readers.js';
import { documentSchema } from '../schema.js';
import { type Schema, shapeOf } from '../shape.js';
import { type Node, namesIn, nodeAt } from '../tree.js';
import { tidy } from './grid.js';

/** In a column's path, this stands for the name of the row's main weapon. */
export const MAIN_WEAPON = '';

export const NAME = 'name';
export const WEAPON = 'weapon';
/** These head the names only where nothing is headed `name`. */
const OTHER_NAMES = ['monstername', 'creaturename', 'monster', 'creature'];
const SHARED = ['extends', 'tags', 'abilities', 'description', 'behind'];

export const METRES = /m\.?|metres?|meters?/;
export const FEET = /ft\.?|feet|foot|'|′|’/;
const isAll = (pattern: RegExp, text: string): boolean => new RegExp(`^(${pattern.source})$`, 'i').test(text);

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

/** What headers mean, given the documents in which a game may have named stats and skills of its own. */
export class Columns {
  readonly layouts = new Map<string, SheetLayout>();
  private readonly known = new Map<string, Meaning>();
  private readonly offered: string[] = [];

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

  /** What each cell of a row would mean as a header; nothing for the designer's own columns. */
  meanings(row: readonly string[]): (Meaning | undefined)[] {
    const headers = row.map(tidy);
    const nameAt = this.nameColumn(headers);
    return headers.map((header, at) => (at === nameAt ? { path: [NAME] } : this.meaning(header)));
  }

  /** A list of names with their descriptions is no bestiary, so it takes a stat or `extends` too. */
  isHeader(row: readonly string[]): boolean {
    return this.knownIn(row) > 1;
  }

  /** How many of the name and the stats a row heads; none, without the name. */
  knownIn(row: readonly string[]): number {
    return this.nameColumn(row.map(tidy)) < 0 ? 0 : 1 + this.statsIn(row);
  }

  statsIn(row: readonly string[]): number {
    const isStat = (each?: Meaning) => each && ('fault' in each || [...SYSTEM_NAMES, 'extends'].includes(each.path[0]));
    return this.meanings(row).filter(isStat).length;
  }

  nearMiss(header: string): string | undefined {
    const word = fold(header.replace(/\s*[([].*/, ''));
    const isPart = (ours: string) =>
      word.length > 2 && (ours.startsWith(word) || word.startsWith(ours) || word.split('_').includes(ours));
    const near = nearest(word, this.offered);
    // Two slips in four letters make any word of another: "page" is no "name".
    const isChance = near !== undefined && word.length <= 4 && distance(word, near) === 2;
    return (isChance ? undefined : near) ?? this.offered.find(isPart);
  }

  private nameColumn(headers: readonly string[]): number {
    const keys = headers.map(keyOf);
    return [NAME, ...OTHER_NAMES].map((key) => keys.indexOf(key)).find((at) => at >= 0) ?? -1;
  }

  private offer(header: string, column: Column): void {
    const other = this.known.get(keyOf(header));
    this.offered.push(header);
    // Within one system the first meaning stands.
    if (other === undefined) this.known.set(keyOf(header), column);
    else if ('path' in other && other.path[0] !== column.path[0]) {
      const paths = [other, column].map(({ path }) => path.join('.').replace(/^.*\.\./, `${WEAPON}.`));
      this.known.set(keyOf(header), { fault: `this may be ${paths.join(' or ')}; head the column with one of them` });
    }
  }

  private meaning(header: string): Meaning | undefined {
    const known = this.known.get(keyOf(header));
    if (known !== undefined) return known;
    const [, head, aside] = /^(.{1,100}?)\s*[([](.+)[)\]]$/s.exec(header) ?? [];
    return head === undefined ? this.path(header) : this.qualified(this.meaning(head), aside);
  }

  /** `Speed (m)` and `Hit Points (HP)` are ours; `HP (old)` is not. */
  private qualified(column: Meaning | undefined, aside: string): Meaning | undefined {
    if (column === undefined || 'fault' in column) return column;
    if (column.inMetres && isAll(FEET, aside)) return { fault: 'this column is in feet; give it in metres' };
    const other = this.known.get(keyOf(aside));
    const isSame = other !== undefined && 'path' in other && String(other.path) === String(column.path);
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
    return [...this.known.values()].find((each) => 'path' in each && String(each.path) === String(path)) ?? { path };
  }
}
