import { quote } from '../schema/spelling.js';
import { InputError } from './input-error.js';

/** The position at which a value was written: in a file, or on the command line if `line` is 0. */
export interface Origin {
  source: string;
  line: number;
  column: number;
  /** `start` and `end` are offsets into the file's text. */
  start: number;
  end: number;
  /** Set for a spreadsheet, where `line` is the row. A creature's origin also has the `cells` of its row, by path. */
  worksheet?: { name?: string; cells?: ReadonlyMap<string, Origin> };
}

/** Returns an origin that stands for a whole file or flag, with no position in it. */
export const sourceOrigin = (source: string): Origin => ({ source, line: 0, column: 0, start: 0, end: 0 });

/** Loading stops at this many errors, because finding suggestions for thousands would take minutes. */
const MAX_ERRORS = 100;

function sortedByPosition(messages: Map<string, Origin>): string[] {
  return [...messages]
    .sort(([, a], [, b]) =>
      a.source === b.source ? a.line - b.line || a.column - b.column : a.source < b.source ? -1 : 1,
    )
    .map(([message]) => message);
}

/** Converts a column number to spreadsheet letters: 1 is A, and 27 is AA. */
export const columnLetters = (column: number): string =>
  column > 0 ? columnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : '';

const formatSource = ({ source, worksheet }: Origin): string =>
  worksheet?.name === undefined ? source : `${source}, sheet ${quote(worksheet.name)}`;

/** Formats an origin as a file and line, or as a worksheet and cell. */
export function formatOrigin(origin: Origin): string {
  if (origin.worksheet) return `${formatSource(origin)}, cell ${columnLetters(origin.column)}${origin.line}`;
  return origin.line > 0 ? `${origin.source}:${origin.line}` : origin.source;
}

function withPosition(origin: Origin, message: string): string {
  if (origin.line === 0) return `${formatSource(origin)}: ${message}`;
  if (origin.worksheet)
    return `${formatSource(origin)}, row ${origin.line}, column ${columnLetters(origin.column)}: ${message}`;
  return `${origin.source}:${origin.line}:${origin.column}: ${message}`;
}

/** Collects a scenario's errors and warnings, so that they can all be reported at once. */
export class Problems {
  private readonly errors = new Map<string, Origin>();
  private readonly warningMessages = new Map<string, Origin>();
  private readonly omissions = new Map<string, Origin>();
  private readonly seen = new Set<string>();
  private readonly hints: { span: Origin; hint: string }[] = [];

  /** The variant being loaded. It is named in the messages of problems that first appear in it. */
  variant: string | undefined;

  /** Records an error. The same cause at the same position is recorded once, however many paths lead to it. */
  add(origin: Origin, cause: string, path = ''): void {
    if (!this.isNew(origin, cause)) return;
    if (this.errors.size >= MAX_ERRORS)
      throw new InputError([...sortedByPosition(this.errors), '… and more.'].join('\n'));
    const hintIndex = this.hints.findIndex(
      ({ span }) => span.source === origin.source && span.start <= origin.start && origin.start < span.end,
    );
    const hinted =
      hintIndex < 0 ? cause : `${cause}${/[.?]$/.test(cause) ? '' : '.'} ${this.hints.splice(hintIndex, 1)[0].hint}`;
    this.errors.set(this.format(origin, hinted, path), origin);
  }

  /** Records a likely cause, which is appended to the first error that is later found within `span`. */
  addHint(span: Origin, hint: string): void {
    this.hints.push({ span, hint });
  }

  warn(origin: Origin, cause: string, path: string): void {
    if (this.isNew(origin, cause)) this.warningMessages.set(this.format(origin, cause, path), origin);
  }

  /** Warns that part of a file was skipped. The warning is also shown with errors, since it may explain them. */
  noteOmission(origin: Origin, cause: string): void {
    this.omissions.set(this.format(origin, cause, ''), origin);
  }

  get warnings(): string[] {
    return sortedByPosition(new Map([...this.warningMessages, ...this.omissions]));
  }

  throwIfAny(): void {
    if (this.errors.size === 0) return;
    const notes = sortedByPosition(this.omissions).map((omission) => `Note: ${omission}`);
    throw new InputError([...sortedByPosition(this.errors), ...notes].join('\n'));
  }

  private format(origin: Origin, cause: string, path: string): string {
    const variant = this.variant === undefined ? '' : ` (in the variant ${quote(this.variant)})`;
    // Keep each message on one line, even if a name contains a line break.
    return withPosition(origin, `${path ? `${path}: ` : ''}${cause}${variant}`).replaceAll('\n', '\\n');
  }

  private isNew(origin: Origin, cause: string): boolean {
    const key = withPosition(origin, cause);
    return this.seen.size < this.seen.add(key).size;
  }
}
