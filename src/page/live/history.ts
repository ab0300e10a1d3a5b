import type { Shelf } from '../../scenario/shelf.js';

/** The files after one change. */
export interface Draft {
  shelf: Shelf;
  change: string;
  /** What a field had before it. */
  was?: string;
  /** Whether it is a scenario as it was opened, against which later drafts are measured. */
  isOriginal?: boolean;
}

/** Keystrokes in one field with no longer pause than this are undone together. */
const PAUSE_MILLISECONDS = 1500;
const MOST_STORED = 50;

/** Every draft so far. They are kept in the browser's storage under `key`, where that is allowed. */
export class History {
  drafts: Draft[];
  private at = 0;
  private typing = { field: '', when: 0 };

  constructor(
    first: Shelf,
    private readonly key: string,
  ) {
    this.drafts = [{ shelf: first, change: '', isOriginal: true }];
    try {
      const { drafts, at } = JSON.parse(localStorage.getItem(key) ?? '');
      [this.drafts, this.at] = [[...this.drafts, ...drafts], at];
    } catch {
      // Nothing was stored, or storage is forbidden.
    }
  }

  get now(): Draft {
    return this.drafts[this.at];
  }

  get original(): Draft {
    return this.drafts.findLast(({ isOriginal }, at) => isOriginal && at <= this.at) ?? this.drafts[0];
  }

  get changes(): string[] {
    return this.drafts.slice(1, this.at + 1).map(({ change }) => change);
  }

  can(step: number): boolean {
    return this.drafts[this.at + step] !== undefined;
  }

  go(step: number): void {
    if (this.can(step)) this.at += step;
    this.typing.field = '';
    this.store();
  }

  /** Whether a change to `field` would go on with the last one. */
  continues(field: string): boolean {
    return field !== '' && field === this.typing.field && performance.now() - this.typing.when < PAUSE_MILLISECONDS;
  }

  add(draft: Draft, field = ''): void {
    if (!this.continues(field)) this.at++;
    this.drafts = [...this.drafts.slice(0, this.at), draft];
    this.typing = { field, when: performance.now() };
    this.store();
  }

  /** Of many drafts only the latest, with those that they are measured against. */
  private store(): void {
    const kept = this.drafts.filter(({ isOriginal }, at) => isOriginal || Math.abs(at - this.at) < MOST_STORED);
    for (const drafts of [kept, [...new Set([this.drafts[0], this.original, this.now])]]) {
      try {
        localStorage.setItem(this.key, JSON.stringify({ drafts: drafts.slice(1), at: drafts.indexOf(this.now) }));
        return;
      } catch {
        // Storage is full or forbidden.
      }
    }
  }
}
