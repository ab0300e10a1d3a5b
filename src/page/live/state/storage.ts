/**
 * Keeps the history in browser storage, where that is allowed. Users' browsers hold histories from earlier releases,
 * so the storage key and the stored field names must not change.
 */

import { z } from 'zod';
import type { PageSource } from '../../../report/model/report.js';
import { fnvHash } from '../../../stats/hash.js';
import { currentDraft, type Draft, type History, originalDraft } from './history.js';

const MAX_STORED_STEPS = 50;

/** `sessionStorage` is read first because it belongs to one tab, so another tab cannot overwrite its drafts. */
const STORAGES = ['sessionStorage', 'localStorage'] as const;

const STORED_DRAFT = z.object({
  shelf: z
    .object({ main: z.string(), files: z.record(z.string(), z.string()) })
    .refine(({ main, files }) => Object.hasOwn(files, main)),
  change: z.string(),
  was: z.string().optional(),
  isOriginal: z.boolean().optional(),
});

type StoredDraft = z.infer<typeof STORED_DRAFT>;

const toStored = ({ bundle, change, oldValue, isOriginal }: Draft): StoredDraft => ({
  shelf: bundle,
  change,
  was: oldValue,
  isOriginal,
});

const fromStored = ({ shelf, was, ...rest }: StoredDraft): Draft => ({ bundle: shelf, oldValue: was, ...rest });

/** The first draft is never saved, because the page contains it. `at` is the position, and does count that draft. */
const STORED_HISTORY = z
  .object({ drafts: z.array(STORED_DRAFT), at: z.int().min(0) })
  .refine(({ drafts, at }) => at <= drafts.length);

/** Pages opened from disk share one storage area, so the key has the page's path and a hash of its source. */
export function storageKeyOf(pagePath: string, source: PageSource): string {
  const codes = [...JSON.stringify(source)].map((char) => char.charCodeAt(0));
  return `fairfight ${pagePath} ${fnvHash(codes, 0)}`;
}

/** Adds any saved drafts to `fresh`, which must hold only the page's own draft. */
export function restoreHistory(key: string, fresh: History): History {
  for (const storage of STORAGES) {
    try {
      const { drafts, at } = STORED_HISTORY.parse(JSON.parse(globalThis[storage].getItem(key) ?? ''));
      return { drafts: [...fresh.drafts, ...drafts.map(fromStored)], position: at };
    } catch {
      // Storage is forbidden, or holds no valid history.
    }
  }
  return fresh;
}

/** Saves the originals and the drafts near the current one or, if those do not fit, only that one and its original. */
export function saveHistory(key: string, history: History): void {
  const current = currentDraft(history);
  const nearby = history.drafts.filter(
    ({ isOriginal }, index) => isOriginal || Math.abs(index - history.position) < MAX_STORED_STEPS,
  );
  const essential = [...new Set([history.drafts[0], originalDraft(history), current])];
  for (const storage of STORAGES) {
    for (const drafts of [nearby, essential]) {
      try {
        const stored = { drafts: drafts.slice(1).map(toStored), at: drafts.indexOf(current) };
        globalThis[storage].setItem(key, JSON.stringify(stored));
        break;
      } catch {
        // Storage is full or forbidden.
      }
    }
  }
}
