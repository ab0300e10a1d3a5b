import { quote } from '../schema/spelling.js';
import { InputError, type Problem } from './input-error.js';

/** The place in the input at which a value was written. If `line` is 0, it stands for the whole source. */
export interface Origin {
  /** The file's name, or the flag as the user typed it. */
  source: string;
  /** True if the source is a flag or an option, and not a file. */
  isFlag?: boolean;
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

/** Returns true if the first origin starts inside the text that `span` covers. */
export const startsWithin = ({ source, start }: Origin, span: Origin): boolean =>
  source === span.source && span.start <= start && start < span.end;

/** Loading stops at this many errors, because finding suggestions for thousands would take minutes. */
const MAX_ERRORS = 100;

/** Converts a column number to spreadsheet letters: 1 is A, and 27 is AA. */
export const columnLetters = (column: number): string =>
  column > 0 ? columnLetters(Math.floor((column - 1) / 26)) + String.fromCharCode(65 + ((column - 1) % 26)) : '';

const formatSource = ({ source, worksheet }: Origin): string =>
  worksheet?.name === undefined ? source : `${source}, sheet ${quote(worksheet.name)}`;

const cellName = ({ line, column }: Origin): string => `${columnLetters(column)}${line}`;

/** Formats an origin as a file and line, or as a worksheet and cell. */
export function formatOrigin(origin: Origin): string {
  if (origin.worksheet) return `${formatSource(origin)}, cell ${cellName(origin)}`;
  return origin.line > 0 ? `${origin.source}:${origin.line}` : origin.source;
}

function withPosition(origin: Origin, message: string): string {
  if (origin.line === 0) return `${formatSource(origin)}: ${message}`;
  if (origin.worksheet)
    return `${formatSource(origin)}, row ${origin.line}, column ${columnLetters(origin.column)}: ${message}`;
  return `${origin.source}:${origin.line}:${origin.column}: ${message}`;
}

/** Builds a problem that concerns a whole file. */
export const fileProblem = (file: string, cause: string): Problem => problemAt(sourceOrigin(file), cause);

/** Builds a problem. Its `subject` is the dotted path of a value, or else the quoted text that it is about. */
export function problemAt(origin: Origin, cause: string, subject = '', variant?: string): Problem {
  const { source, isFlag, line, column, worksheet } = origin;
  const prefix = subject === '' ? '' : `${subject}: `;
  const suffix = variant === undefined ? '' : ` (in the variant ${quote(variant)})`;
  return {
    // Keep each message on one line, even if a name contains a line break.
    message: withPosition(origin, prefix + cause + suffix).replaceAll('\n', '\\n'),
    ...(!isFlag && { file: source }),
    ...(line > 0 && { line, column }),
    ...(subject !== '' && !subject.startsWith('"') && { path: subject }),
    ...(variant !== undefined && { variant }),
    ...(worksheet?.name !== undefined && { sheet: worksheet.name }),
    ...(worksheet && line > 0 && { cell: cellName(origin) }),
  };
}

type Recorded = { origin: Origin; problem: Problem };

function comparePositions(a: Origin, b: Origin): number {
  if (a.source !== b.source) return a.source < b.source ? -1 : 1;
  return a.line - b.line || a.column - b.column;
}

const sortedByPosition = (recorded: readonly Recorded[]): Problem[] =>
  recorded.toSorted((a, b) => comparePositions(a.origin, b.origin)).map(({ problem }) => problem);

/** Collects a scenario's errors and warnings, so that they can all be reported at once. */
export class Problems {
  private readonly errors: Recorded[] = [];
  private readonly plainWarnings: Recorded[] = [];
  private readonly omissions: Recorded[] = [];
  private readonly seen = new Set<string>();
  private readonly hints: { span: Origin; hint: string }[] = [];
  private isMuted = false;

  /** The variant being loaded. It is named in the messages of problems that first appear in it. */
  variant: string | undefined;

  /** Records an error. The same cause at the same position is recorded once, however many paths lead to it. */
  add(origin: Origin, cause: string, subject = ''): void {
    if (!this.isNew(origin, cause)) return;
    if (this.errors.length >= MAX_ERRORS)
      throw new InputError([...sortedByPosition(this.errors), { message: '… and more.' }]);
    this.errors.push({ origin, problem: problemAt(origin, this.withHint(origin, cause), subject, this.variant) });
  }

  /** Records a likely cause, which is appended to the first error that is later found within `span`. */
  addHint(span: Origin, hint: string): void {
    this.hints.push({ span, hint });
  }

  warn(origin: Origin, cause: string, subject = ''): void {
    if (!this.isMuted && this.isNew(origin, cause))
      this.plainWarnings.push({ origin, problem: problemAt(origin, cause, subject, this.variant) });
  }

  /** Calls `read`, and records its errors but not its warnings. */
  withoutWarnings(read: () => void): void {
    this.isMuted = true;
    try {
      read();
    } finally {
      this.isMuted = false;
    }
  }

  /** Warns that part of a file was skipped. The warning is also shown with errors, since it may explain them. */
  noteOmission(origin: Origin, cause: string): void {
    if (this.isNew(origin, cause)) this.omissions.push({ origin, problem: problemAt(origin, cause) });
  }

  get warnings(): Problem[] {
    return sortedByPosition([...this.plainWarnings, ...this.omissions]);
  }

  throwIfAny(): void {
    if (this.errors.length === 0) return;
    const notes = sortedByPosition(this.omissions).map((note) => ({ ...note, message: `Note: ${note.message}` }));
    throw new InputError([...sortedByPosition(this.errors), ...notes]);
  }

  /** Appends the hint that covers `origin`, if there is one, and removes it so that it is given only once. */
  private withHint(origin: Origin, cause: string): string {
    const index = this.hints.findIndex(({ span }) => startsWithin(origin, span));
    if (index < 0) return cause;
    const [{ hint }] = this.hints.splice(index, 1);
    return /[.?]$/.test(cause) ? `${cause} ${hint}` : `${cause}. ${hint}`;
  }

  /** Returns true the first time that it is called with this cause at this position. */
  private isNew(origin: Origin, cause: string): boolean {
    const key = withPosition(origin, cause);
    if (this.seen.has(key)) return false;
    this.seen.add(key);
    return true;
  }
}

/** Returns the result of `read`, or throws an `InputError` if it recorded any errors. */
export function throwingProblems<T>(read: (problems: Problems) => T): T {
  const problems = new Problems();
  const result = read(problems);
  problems.throwIfAny();
  return result;
}
