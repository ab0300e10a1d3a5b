import type { SpreadsheetColumn } from '../../engine/system/system-reader.js';
import { quote } from '../../schema/spelling.js';
import { cellOrigin, isBlank, looksNumeric, struckText, type Worksheet, worksheetOrigin } from '../files/worksheet.js';
import { columnLetters, type Origin, type Problems } from '../problems.js';
import { cleanRows } from './clean-rows.js';
import { columnId, type HasCell, type HeaderMatcher, MIN_HEADER_SCORE, NAME_KEY } from './header-matcher.js';
import { isMisspelling } from './misspellings.js';
import { leftColumnsOf } from './orientation.js';

/** A recognised column, with its header cell. */
interface Header {
  column: SpreadsheetColumn;
  headerText: string;
  headerOrigin: Origin;
}

export interface CreatureCell extends Header {
  /** The text is empty for a blank cell. */
  text: string;
  origin: Origin;
}

/** A creature's row, with its cells in the recognised columns. */
export interface CreatureRow {
  name: CreatureCell;
  cells: CreatureCell[];
  worksheet: Worksheet;
}

const SUMMARY_LABEL = /^((grand |sub)?totals?|sum|average|mean):?$/i;
const MAX_LISTED = 20;

function formatNames(cells: readonly CreatureCell[]): string {
  const names = cells.slice(0, MAX_LISTED).map(({ text }) => quote(text));
  return `${names.join(', ')}${cells.length > MAX_LISTED ? ', …' : ''}`;
}

/** Finds the creatures among a worksheet's titles, headers, notes and empty rows. */
export class RowReader {
  private readonly creatures: CreatureRow[] = [];
  private readonly rows: string[][];
  /** The words for "row" and "column" in messages. They are swapped for a transposed worksheet. */
  private readonly terms: { row: string; column: string };
  private readonly skipped: CreatureCell[] = [];
  private readonly struck: CreatureCell[] = [];
  private readonly reportedNotes = new Set<string>();
  private readonly reportedUnlabelled = new Set<number>();
  /** These describe the latest header row, and are empty until there is one. A column of notes has no `Header`. */
  private headers: (Header | undefined)[] = [];
  private headerTexts: readonly string[] = [];

  constructor(
    private readonly source: string,
    private readonly worksheet: Worksheet,
    private readonly matcher: HeaderMatcher,
    private readonly problems: Problems,
  ) {
    this.rows = cleanRows(worksheet, matcher);
    this.terms = worksheet.isTransposed ? { row: 'column', column: 'row' } : { row: 'row', column: 'column' };
  }

  read(): CreatureRow[] {
    this.rows.forEach((texts, row) => {
      if (texts.length === 0) return;
      // A worksheet may repeat its header, or have a second table below the first.
      if (this.isHeader(texts, row)) this.readHeader(texts, row);
      else if (this.headers.length > 0) this.readRow(texts, row);
    });
    const { skipped, struck, problems } = this;
    const these = `these ${this.terms.row}s`;
    if (skipped.length > 0)
      problems.warn(skipped[0].origin, `${these} are not creatures, and are skipped: ${formatNames(skipped)}`);
    if (struck.length > 0)
      problems.noteOmission(struck[0].origin, `${these} are struck out, and are left out: ${formatNames(struck)}`);
    if (this.headers.length === 0) this.reportUnreadTable();
    return this.creatures;
  }

  private originAt(row: number, column: number): Origin {
    return cellOrigin(this.source, this.worksheet, row, column);
  }

  /** Returns a function that searches the table whose header is in `row`. */
  private cellsBelow(row: number): HasCell {
    return (column, predicate) => {
      for (let index = row + 1; index < this.rows.length; index++) {
        if (this.matcher.headerScore(this.rows[index]) >= MIN_HEADER_SCORE) break;
        if (predicate(this.rows[index][column] ?? '')) return true;
      }
      return false;
    };
  }

  /** A header needs a name and a stat or `extends`, so that a list of names and descriptions is no bestiary. */
  private isHeader(texts: readonly string[], row: number): boolean {
    // A creature with the tag "monster" and a weapon called "weapon" looks like a header, except for its numbers.
    const hasNumbers = this.headers.some((header, index) => header && /^\d/.test(texts[index] ?? ''));
    return !hasNumbers && this.matcher.headerScore(texts, this.cellsBelow(row)) >= MIN_HEADER_SCORE;
  }

  private readHeader(texts: readonly string[], row: number): void {
    const matches = this.matcher.matchRow(texts, this.cellsBelow(row));
    const columnsByPath = new Map<string, number>();
    this.headerTexts = texts;
    this.headers = matches.map((match, column) => {
      if (match === undefined) return undefined;
      const reject = (cause: string) => void this.problems.add(this.originAt(row, column), cause, quote(texts[column]));
      if ('error' in match) return reject(match.error);
      const path = columnId(match);
      const duplicate = columnsByPath.get(path);
      if (duplicate !== undefined) {
        const other = this.worksheet.isTransposed ? duplicate + 1 : columnLetters(duplicate + 1);
        return reject(`${this.terms.column} ${other} holds the same; keep one`);
      }
      columnsByPath.set(path, column);
      return { column: match, headerText: texts[column], headerOrigin: this.originAt(row, column) };
    });
    this.warnOfNotes(texts, row, matches);
  }

  private warnOfNotes(texts: readonly string[], row: number, matches: readonly unknown[]): void {
    const notes = texts.flatMap((text, index) =>
      text === '' || matches[index] || this.reportedNotes.has(text) ? [] : [index],
    );
    if (notes.length === 0) return;
    const noteNames = notes.map((column) => {
      this.reportedNotes.add(texts[column]);
      const stat = this.matcher.statAbbreviatedBy(texts[column]);
      return `${quote(texts[column])}${stat === undefined ? '' : ` (did you mean ${quote(stat)}?)`}`;
    });
    const message = `these ${this.terms.column}s are taken as notes, and change no fight: ${noteNames.join(', ')}`;
    this.problems.warn(this.originAt(row, notes[0]), message);
  }

  private readRow(texts: readonly string[], row: number): void {
    const { headers, worksheet } = this;
    const all = headers.flatMap((header, index) => {
      const written = texts[index] ?? '';
      const text = isBlank(struckText(written) ?? written) ? '' : written;
      return header ? { ...header, text, origin: this.originAt(row, index) } : [];
    });
    const [name] = all.filter(({ column }) => column.path[0] === NAME_KEY);
    const cells = all.filter((cell) => cell !== name);
    const struckName = struckText(name.text);
    // A workbook may have remarks beside its table, but in a CSV file an extra cell means that the others have shifted.
    const isCsv = worksheet.name === undefined;
    const extra = texts.findIndex((text, index) => index >= headers.length && text !== '');
    if (struckName !== undefined) {
      this.struck.push({ ...name, text: struckName });
    } else if (SUMMARY_LABEL.test(name.text) || cells.every(({ text }) => text === '')) {
      if (name.text !== '') this.skipped.push(name);
    } else if (isCsv && extra >= 0) {
      const cause = 'this row has more cells than the header; put quotation marks around a cell that has a comma';
      this.problems.add(this.originAt(row, extra), cause);
    } else if (name.text === '') {
      this.problems.add(name.origin, `this ${this.terms.row} has no name; give it one, or clear it`);
    } else {
      this.creatures.push({ name: { ...name, text: name.text.replaceAll('\n', ' ') }, cells, worksheet });
      this.warnOfUnlabelledNumbers(texts, row);
    }
  }

  /** Warns of a number under no header, unless it is left of the names, as row numbers are, or apart from the table. */
  private warnOfUnlabelledNumbers(texts: readonly string[], row: number): void {
    const nameIndex = this.matcher.nameColumn(this.headerTexts);
    for (let index = nameIndex + 1; index <= this.headerTexts.length; index++) {
      if (this.headerTexts[index] || !looksNumeric(texts[index] ?? '') || this.reportedUnlabelled.has(index)) continue;
      this.reportedUnlabelled.add(index);
      const message = `this ${this.terms.column} has figures but no header, so they change no fight; give it a header`;
      this.problems.warn(this.originAt(row, index), message);
    }
  }

  /** Reports a worksheet that has stat labels but no readable table, so that it is not skipped silently. */
  private reportUnreadTable(): void {
    const { rows, matcher, problems } = this;
    const countLabels = (texts: readonly string[]): number =>
      texts.filter((text) => matcher.isNumberLabel(text)).length;
    const row = rows.findIndex((texts) => texts.some(isMisspeltName) && countLabels(texts) > 0);
    if (row >= 0) {
      const column = rows[row].findIndex(isMisspeltName);
      problems.add(this.originAt(row, column), 'did you mean "name"? Correct it', quote(rows[row][column]));
      return;
    }
    const hasLabels = [...rows, ...leftColumnsOf(rows)].some((texts) => countLabels(texts) > 1);
    const cause = 'this sheet is left out: it has stats, but no table with a "name" header';
    if (hasLabels && rows.some((texts) => texts.some(looksNumeric)))
      problems.noteOmission(worksheetOrigin(this.source, this.worksheet), cause);
  }
}

const isMisspeltName = (text: string): boolean => isMisspelling(text.toLowerCase(), NAME_KEY);
