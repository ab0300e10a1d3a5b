import type { Column } from '../../engine/system-reader.js';
import { fold, quote } from '../../schema/spelling.js';
import { columnLetters, type Origin, type Problems } from '../problems.js';
import { type Columns, NAME } from './columns.js';
import { cellOrigin, type Grid, isBlank, tidy } from './grid.js';

export interface Cell {
  column: Column;
  /** Empty where nothing is written. */
  text: string;
  at: Origin;
}

/** A creature's row, with the cells of our columns. */
export interface Row {
  name: Cell;
  cells: Cell[];
  grid: Grid;
}

const SUMMARY = /^((grand |sub)?totals?|sum|average|mean):?$/i;
const MOST_NAMED = 20;

const some = (items: readonly string[]): string =>
  `${items.slice(0, MOST_NAMED).join(', ')}${items.length > MOST_NAMED ? ', …' : ''}`;

/** Finds the creatures among a sheet's titles, headers, notes and empty rows. */
export class Rows {
  readonly creatures: Row[] = [];
  private header: (Column | undefined)[] | undefined;
  private readonly headings: Cell[] = [];

  constructor(
    private readonly source: string,
    private readonly grid: Grid,
    private readonly columns: Columns,
    private readonly problems: Problems,
  ) {
    grid.rows.forEach((typed, row) => {
      const texts = typed.map(tidy);
      // A sheet may repeat its header, or hold a second table below the first.
      if (this.mayBeHeader(texts) && columns.isHeader(texts)) this.readHeader(texts, row);
      else if (this.header !== undefined) this.readRow(texts, row, this.header);
    });
    if (this.headings.length > 0) {
      const names = some(this.headings.map(({ text }) => quote(text)));
      problems.warn(this.headings[0].at, `these rows are no creatures, and are passed over: ${names}`, '');
    }
    const nameless = this.header ? -1 : grid.rows.findIndex((row) => columns.statsIn(row) > 2);
    if (nameless >= 0) problems.warn(this.at(nameless, 0), 'this sheet is passed over: no column is headed "name"', '');
  }

  private at(row: number, column: number): Origin {
    return cellOrigin(this.source, this.grid, row, column);
  }

  /** A creature may have the tag "monster" and a weapon called "weapon", but then it has figures too. */
  private mayBeHeader(texts: readonly string[]): boolean {
    return !this.header?.some((column, at) => column && /^\d/.test(texts[at] ?? ''));
  }

  private readHeader(texts: readonly string[], row: number): void {
    const meanings = this.columns.meanings(texts);
    const taken = new Map<string, number>();
    this.header = meanings.map((meaning, column) => {
      if (meaning === undefined) return undefined;
      const refuse = (cause: string) => void this.problems.add(this.at(row, column), cause, quote(texts[column]));
      if ('fault' in meaning) return refuse(meaning.fault);
      const path = String(meaning.path.map(fold));
      const twin = taken.get(path);
      if (twin !== undefined) return refuse(`column ${columnLetters(twin + 1)} holds the same; keep one`);
      taken.set(path, column);
      return meaning;
    });
    const notes = texts.flatMap((text, column) => (text === '' || meanings[column] ? [] : [column]));
    if (notes.length === 0 || this.creatures.length > 0) return;
    const named = notes.map((column) => {
      const near = this.columns.nearMiss(texts[column]);
      return `${quote(texts[column])}${near === undefined ? '' : ` (did you mean ${quote(near)}?)`}`;
    });
    this.problems.warn(this.at(row, notes[0]), `these columns are passed over as notes: ${named.join(', ')}`, '');
  }

  private readRow(texts: readonly string[], row: number, header: readonly (Column | undefined)[]): void {
    const all = header.flatMap((column, at) => {
      const text = texts[at] ?? '';
      return column ? [{ column, text: isBlank(text) ? '' : text, at: this.at(row, at) }] : [];
    });
    const [name] = all.filter(({ column }) => column.path[0] === NAME);
    const cells = all.filter((cell) => cell !== name);
    const spilt = texts.findIndex((text, at) => at >= header.length && text !== '');
    if (SUMMARY.test(name.text) || cells.every(({ text }) => text === '')) {
      if (name.text !== '') this.headings.push(name);
    } else if (spilt >= 0) {
      const cause = 'this row has more cells than the header; put quotation marks around a cell that has a comma';
      this.problems.add(this.at(row, spilt), cause);
    } else if (name.text === '') this.problems.add(name.at, 'this row has no name; give it one, or clear the row');
    else this.creatures.push({ name: { ...name, text: name.text.replaceAll('\n', ' ') }, cells, grid: this.grid });
  }
}
