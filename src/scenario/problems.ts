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

const located = (at: Origin, message: string): string =>
  `${at.source}${at.line > 0 ? `:${at.line}:${at.column}` : ''}: ${message}`;

/** Gathers what is wrong with a scenario, so that it can all be told at once. */
export class Problems {
  private readonly errors = new Map<string, Origin>();
  private readonly cautions = new Map<string, Origin>();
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

  get warnings(): string[] {
    return inOrder(this.cautions);
  }

  throwIfAny(): void {
    if (this.errors.size > 0) throw new InputError(inOrder(this.errors).join('\n'));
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
