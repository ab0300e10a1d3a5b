import type { Column } from '../../engine/system-reader.js';
import { fold, quote } from '../../schema/spelling.js';
import { columnLetters, type Origin, type Problems } from '../problems.js';
import { type Columns, type HasCell, NAME } from './columns.js';
import { cellOrigin, type Grid, isBlank, isFigure, sheetOrigin, struckText } from './grid.js';
import { withMergesFilled } from './merges.js';
import { isMisspelling } from './misspellings.js';
import { leftColumnsOf } from './orientation.js';
import { joinSplitHeaders } from './split-headers.js';

/** One of our columns, with the cell that heads it. */
interface Header {
  column: Column;
  headerText: string;
  headerAt: Origin;
}

export interface Cell extends Header {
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
const MAX_NAMED = 20;

const namesOf = (cells: readonly Cell[]): string =>
  [...cells.slice(0, MAX_NAMED).map(({ text }) => quote(text)), ...(cells.length > MAX_NAMED ? ['…'] : [])].join(', ');

/** Finds the creatures among a sheet's titles, headers, notes and empty rows. */
export class Rows {
  readonly creatures: Row[] = [];
  private readonly rows: string[][];
  /** What the sheet's author calls the lines that hold one creature, and those that hold one stat. */
  private readonly words: { row: string; column: string };
  private header: (Header | undefined)[] | undefined;
  private readonly namedNotes = new Set<string>();
  private readonly headings: Cell[] = [];
  private readonly struck: Cell[] = [];
  /** The header's own cells, and the columns that have been named for having none. */
  private labels: readonly string[] = [];
  private readonly unlabelled = new Set<number>();

  constructor(
    private readonly source: string,
    private readonly grid: Grid,
    private readonly columns: Columns,
    private readonly problems: Problems,
  ) {
    this.rows = withMergesFilled(grid, columns);
    joinSplitHeaders(this.rows, columns);
    this.words = grid.isTransposed ? { row: 'column', column: 'row' } : { row: 'row', column: 'column' };
    this.rows.forEach((texts, row) => {
      if (texts.length === 0) return;
      // A sheet may repeat its header, or hold a second table below the first.
      if (this.isHeader(texts, row)) this.readHeader(texts, row);
      else if (this.header !== undefined) this.readRow(texts, row, this.header);
    });
    const { headings, struck, words } = this;
    if (headings.length > 0)
      problems.warn(headings[0].at, `these ${words.row}s are not creatures, and are skipped: ${namesOf(headings)}`, '');
    if (struck.length > 0)
      problems.noteOmission(struck[0].at, `these ${words.row}s are struck out, and are left out: ${namesOf(struck)}`);
    if (this.header === undefined) this.reportUnreadTable();
  }

  private at(row: number, column: number): Origin {
    return cellOrigin(this.source, this.grid, row, column);
  }

  /** Searches the table whose header is in `row`. */
  private cellsBelow(row: number): HasCell {
    return (column, isWanted) => {
      for (let at = row + 1; at < this.rows.length && this.columns.knownIn(this.rows[at]) < 2; at++)
        if (isWanted(this.rows[at][column] ?? '')) return true;
      return false;
    };
  }

  /** A list of names with their descriptions is no bestiary, so a header needs a stat or `extends` too. */
  private isHeader(texts: readonly string[], row: number): boolean {
    // A creature may have the tag "monster" and a weapon called "weapon", but then it has figures too.
    const hasFigures = this.header?.some((header, at) => header && /^\d/.test(texts[at] ?? ''));
    return !hasFigures && this.columns.knownIn(texts, this.cellsBelow(row)) > 1;
  }

  private readHeader(texts: readonly string[], row: number): void {
    const meanings = this.columns.meanings(texts, this.cellsBelow(row));
    const taken = new Map<string, number>();
    this.labels = texts;
    this.header = meanings.map((meaning, column) => {
      if (meaning === undefined) return undefined;
      const refuse = (cause: string) => void this.problems.add(this.at(row, column), cause, quote(texts[column]));
      if ('fault' in meaning) return refuse(meaning.fault);
      const path = String(meaning.path.map(fold));
      const twin = taken.get(path);
      if (twin !== undefined) {
        const other = this.grid.isTransposed ? twin + 1 : columnLetters(twin + 1);
        return refuse(`${this.words.column} ${other} holds the same; keep one`);
      }
      taken.set(path, column);
      return { column: meaning, headerText: texts[column], headerAt: this.at(row, column) };
    });
    const notes = texts.flatMap((text, at) => (text === '' || meanings[at] || this.namedNotes.has(text) ? [] : [at]));
    if (notes.length === 0) return;
    const named = notes.map((column) => {
      this.namedNotes.add(texts[column]);
      const stat = this.columns.statAbbreviatedBy(texts[column]);
      return `${quote(texts[column])}${stat === undefined ? '' : ` (did you mean ${quote(stat)}?)`}`;
    });
    const message = `these ${this.words.column}s are taken as notes, and change no fight: ${named.join(', ')}`;
    this.problems.warn(this.at(row, notes[0]), message, '');
  }

  private readRow(texts: readonly string[], row: number, headers: readonly (Header | undefined)[]): void {
    const all = headers.flatMap((header, at) => {
      const text = texts[at] ?? '';
      return header ? [{ ...header, text: isBlank(struckText(text) ?? text) ? '' : text, at: this.at(row, at) }] : [];
    });
    const [name] = all.filter(({ column }) => column.path[0] === NAME);
    const cells = all.filter((cell) => cell !== name);
    const struckName = struckText(name.text);
    // A workbook may have remarks beside its table, but in a CSV file an extra cell has shifted the others.
    const extra =
      this.grid.name === undefined ? texts.findIndex((text, at) => at >= headers.length && text !== '') : -1;
    if (struckName !== undefined) this.struck.push({ ...name, text: struckName });
    else if (SUMMARY.test(name.text) || cells.every(({ text }) => text === '')) {
      if (name.text !== '') this.headings.push(name);
    } else if (extra >= 0) {
      const cause = 'this row has more cells than the header; put quotation marks around a cell that has a comma';
      this.problems.add(this.at(row, extra), cause);
    } else if (name.text === '')
      this.problems.add(name.at, `this ${this.words.row} has no name; give it one, or clear it`);
    else {
      this.creatures.push({ name: { ...name, text: name.text.replaceAll('\n', ' ') }, cells, grid: this.grid });
      this.warnOfUnlabelledFigures(
        texts,
        row,
        headers.findIndex((header) => header?.column === name.column),
      );
    }
  }

  /** Figures before the names only number the rows, and those beyond an empty column are no part of the table. */
  private warnOfUnlabelledFigures(texts: readonly string[], row: number, nameAt: number): void {
    for (let at = nameAt + 1; at <= this.labels.length; at++) {
      if (this.labels[at] || !isFigure(texts[at] ?? '') || this.unlabelled.has(at)) continue;
      this.unlabelled.add(at);
      const message = `this ${this.words.column} has figures but no header, so they change no fight; give it a header`;
      this.problems.warn(this.at(row, at), message, '');
    }
  }

  /** A sheet that has the labels of stats but no table that can be read must not be dropped in silence. */
  private reportUnreadTable(): void {
    const { rows, columns, problems } = this;
    const labelsIn = (texts: readonly string[]): number => texts.filter((text) => columns.isNumberLabel(text)).length;
    const row = rows.findIndex((texts) => texts.some(isMisspeltName) && labelsIn(texts) > 0);
    if (row >= 0) {
      const column = rows[row].findIndex(isMisspeltName);
      problems.add(this.at(row, column), 'did you mean "name"? Correct it', quote(rows[row][column]));
      return;
    }
    const hasLabels = [...rows, ...leftColumnsOf(rows)].some((texts) => labelsIn(texts) > 1);
    if (hasLabels && rows.some((texts) => texts.some(isFigure)))
      problems.noteOmission(
        sheetOrigin(this.source, this.grid),
        'this sheet is left out: it has stats, but no table with a "name" header',
      );
  }
}

const isMisspeltName = (text: string): boolean => isMisspelling(text.toLowerCase(), NAME);
