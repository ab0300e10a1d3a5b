import { quote } from '../schema/spelling.js';
import { InputError } from './input-error.js';

/** Where something was typed: in a file, or (with line 0) on the command line. */
export interface Origin {
  source: string;
  line: number;
  column: number;
  /** Offsets into the file's text. */
  start: number;
  end: number;
  /** In a spreadsheet, where `line` is the row. A creature's origin has the `cells` of its row, by their paths. */
  sheet?: { name?: string; cells?: ReadonlyMap<string, Origin> };
}

export const originOf = (source: string): Origin => ({ source, line: 0, column: 0, start: 0, end: 0 });

/** Reading stops here: finding the remedies for thousands would take minutes. */
const MOST_TOLD = 100;

function inOrder(messages: Map<string, Origin>): string[] {
  return [...messages]
    .sort(([, a], [, b]) =>
      a.source === b.source ? a.line - b.line || a.column - b.column : a.source < b.source ? -1 : 1,
    )
    .map(([message]) => message);
}

export const columnLetters = (column: number): string =>
  column > 0 ? columnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : '';

const sheetOf = ({ source, sheet }: Origin): string =>
  sheet?.name === undefined ? source : `${source}, sheet ${quote(sheet.name)}`;

/** A file and line, or a sheet and cell. */
export function whereIs(at: Origin): string {
  if (at.sheet) return `${sheetOf(at)}, cell ${columnLetters(at.column)}${at.line}`;
  return at.line > 0 ? `${at.source}:${at.line}` : at.source;
}

function located(at: Origin, message: string): string {
  if (at.line === 0) return `${sheetOf(at)}: ${message}`;
  if (at.sheet) return `${sheetOf(at)}, row ${at.line}, column ${columnLetters(at.column)}: ${message}`;
  return `${at.source}:${at.line}:${at.column}: ${message}`;
}

/** Gathers what is wrong with a scenario, so that it can all be told at once. */
export class Problems {
  private readonly errors = new Map<string, Origin>();
  private readonly cautions = new Map<string, Origin>();
  private readonly omissions = new Map<string, Origin>();
  private readonly seen = new Set<string>();
  private readonly hints: { within: Origin; hint: string }[] = [];

  /** The variant that is being read, to be named beside what is wrong in it alone. */
  variant: string | undefined;

  /** The same cause at the same spot is told once, by however many paths it is reached. */
  add(at: Origin, cause: string, path = ''): void {
    if (!this.isNew(at, cause)) return;
    if (this.errors.size >= MOST_TOLD) throw new InputError([...inOrder(this.errors), '… and more.'].join('\n'));
    const found = this.hints.findIndex(
      ({ within }) => within.source === at.source && within.start <= at.start && at.start < within.end,
    );
    const hinted =
      found < 0 ? cause : `${cause}${/[.?]$/.test(cause) ? '' : '.'} ${this.hints.splice(found, 1)[0].hint}`;
    this.errors.set(this.message(at, hinted, path), at);
  }

  /** A likely cause, to be told with the first problem that turns up within this stretch of a file. */
  suspect(within: Origin, hint: string): void {
    this.hints.push({ within, hint });
  }

  warn(at: Origin, cause: string, path: string): void {
    if (this.isNew(at, cause)) this.cautions.set(this.message(at, cause, path), at);
  }

  /** Warns of a part of a file that was not read. It is shown with errors too, since it may be their cause. */
  noteOmission(at: Origin, cause: string): void {
    this.omissions.set(this.message(at, cause, ''), at);
  }

  get warnings(): string[] {
    return inOrder(new Map([...this.cautions, ...this.omissions]));
  }

  throwIfAny(): void {
    if (this.errors.size === 0) return;
    const notes = inOrder(this.omissions).map((omission) => `Note: ${omission}`);
    throw new InputError([...inOrder(this.errors), ...notes].join('\n'));
  }

  private message(at: Origin, cause: string, path: string): string {
    const variant = this.variant === undefined ? '' : ` (in the variant ${quote(this.variant)})`;
    // A message is one line, whatever a name holds.
    return located(at, `${path ? `${path}: ` : ''}${cause}${variant}`).replaceAll('\n', '\\n');
  }

  private isNew(at: Origin, cause: string): boolean {
    const key = located(at, cause);
    return this.seen.size < this.seen.add(key).size;
  }
}
