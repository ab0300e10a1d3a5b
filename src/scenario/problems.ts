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

const MOST_SHOWN = 100;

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

  /** The same cause at the same spot is told once, by however many paths it is reached. */
  add(at: Origin, cause: string, path = ''): void {
    if (this.isNew(at, cause)) this.errors.set(located(at, path ? `${path}: ${cause}` : cause), at);
  }

  warn(at: Origin, cause: string, path: string): void {
    if (this.isNew(at, cause)) this.cautions.set(located(at, `${path}: ${cause}`), at);
  }

  get count(): number {
    return this.errors.size;
  }

  get warnings(): string[] {
    return inOrder(this.cautions);
  }

  throwIfAny(): void {
    if (this.errors.size === 0) return;
    const lines = inOrder(this.errors);
    const more = lines.length > MOST_SHOWN ? [`… and ${lines.length - MOST_SHOWN} more.`] : [];
    throw new InputError([...lines.slice(0, MOST_SHOWN), ...more].join('\n'));
  }

  private isNew(at: Origin, cause: string): boolean {
    const key = located(at, cause);
    return this.seen.size < this.seen.add(key).size;
  }
}
