import type { ScenarioBundle } from '../../../scenario/files/bundle.js';

/** The scenario's files after one edit. Drafts are saved in browser storage, so these keys are a stored format. */
export interface Draft {
  shelf: ScenarioBundle;
  /** A description of the edit, shown in the list of changes. */
  change: string;
  /** The field's value before the edit, if the edit was to a field. */
  was?: string;
  /** True for a scenario as it was opened. Later drafts are compared with it. */
  isOriginal?: boolean;
}

/** Keystrokes in one field that are closer together than this are merged into one undo step. */
const MERGE_MILLISECONDS = 1500;
const MAX_STORED_STEPS = 50;

/** `sessionStorage` is read first because it belongs to one tab, so another tab cannot overwrite its drafts. */
const STORAGES = ['sessionStorage', 'localStorage'] as const;

/** The undo and redo history. It is saved in browser storage, where the browser allows that. */
export class DraftHistory {
  private drafts: Draft[];
  private position = 0;
  private lastEdit = { mergeKey: '', time: 0 };

  constructor(
    initial: ScenarioBundle,
    private readonly storageKey: string,
  ) {
    this.drafts = [{ shelf: initial, change: '', isOriginal: true }];
    for (const storage of STORAGES) {
      try {
        const { drafts, at: position } = JSON.parse(globalThis[storage].getItem(storageKey) ?? '');
        [this.drafts, this.position] = [[...this.drafts, ...drafts], position];
        break;
      } catch {
        // Nothing was stored, or storage is forbidden.
      }
    }
  }

  get current(): Draft {
    return this.drafts[this.position];
  }

  /** The drafts from the first up to and including the current one. */
  get past(): Draft[] {
    return this.drafts.slice(0, this.position + 1);
  }

  originalOf(draft: Draft): Draft {
    return (
      this.drafts.slice(0, this.drafts.indexOf(draft) + 1).findLast(({ isOriginal }) => isOriginal) ?? this.drafts[0]
    );
  }

  get changes(): string[] {
    return this.past.slice(1).map(({ change }) => change);
  }

  canMove(step: number): boolean {
    return this.drafts[this.position + step] !== undefined;
  }

  /** Undoes (`step` is -1) or redoes (`step` is 1). */
  move(step: number): void {
    if (this.canMove(step)) this.position += step;
    this.lastEdit.mergeKey = '';
    this.persist();
  }

  /** Returns true if an edit with this key, made now, would join the last edit's undo step. An empty key never does. */
  mergesWithLast(mergeKey: string): boolean {
    return (
      mergeKey !== '' &&
      mergeKey === this.lastEdit.mergeKey &&
      performance.now() - this.lastEdit.time < MERGE_MILLISECONDS
    );
  }

  add(draft: Draft, mergeKey = ''): void {
    if (!this.mergesWithLast(mergeKey)) this.position++;
    this.drafts = [...this.drafts.slice(0, this.position), draft];
    this.lastEdit = { mergeKey, time: performance.now() };
    this.persist();
  }

  /**
   * Saves the originals and the drafts near the current one or, if those do not fit, only the current draft and its
   * original. The first draft is never saved, because the page contains it.
   */
  private persist(): void {
    const nearby = this.drafts.filter(
      ({ isOriginal }, index) => isOriginal || Math.abs(index - this.position) < MAX_STORED_STEPS,
    );
    const essential = [...new Set([this.drafts[0], this.originalOf(this.current), this.current])];
    for (const storage of STORAGES) {
      for (const drafts of [nearby, essential]) {
        try {
          const text = JSON.stringify({ drafts: drafts.slice(1), at: drafts.indexOf(this.current) });
          globalThis[storage].setItem(this.storageKey, text);
          break;
        } catch {
          // Storage is full or forbidden.
        }
      }
    }
  }
}
