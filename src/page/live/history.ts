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

/** A tab's own storage comes first, so that a second tab cannot take the place of its drafts. */
const STORAGES = ['sessionStorage', 'localStorage'] as const;

/** Every draft so far. They are kept in the browser's storage under `key`, where that is allowed. */
export class History {
  private drafts: Draft[];
  private at = 0;
  private typing = { field: '', when: 0 };

  constructor(
    first: Shelf,
    private readonly key: string,
  ) {
    this.drafts = [{ shelf: first, change: '', isOriginal: true }];
    for (const storage of STORAGES) {
      try {
        const { drafts, at } = JSON.parse(globalThis[storage].getItem(key) ?? '');
        [this.drafts, this.at] = [[...this.drafts, ...drafts], at];
        break;
      } catch {
        // Nothing was stored, or storage is forbidden.
      }
    }
  }

  get now(): Draft {
    return this.drafts[this.at];
  }

  /** From the first draft to the one in hand. */
  get past(): Draft[] {
    return this.drafts.slice(0, this.at + 1);
  }

  originalOf(draft: Draft): Draft {
    return (
      this.drafts.slice(0, this.drafts.indexOf(draft) + 1).findLast(({ isOriginal }) => isOriginal) ?? this.drafts[0]
    );
  }

  get changes(): string[] {
    return this.past.slice(1).map(({ change }) => change);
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
    const fewest = [...new Set([this.drafts[0], this.originalOf(this.now), this.now])];
    for (const storage of STORAGES) {
      for (const drafts of [kept, fewest]) {
        try {
          const text = JSON.stringify({ drafts: drafts.slice(1), at: drafts.indexOf(this.now) });
          globalThis[storage].setItem(this.key, text);
          break;
        } catch {
          // Storage is full or forbidden.
        }
      }
    }
  }
}
