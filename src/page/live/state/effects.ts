/**
 * The page's side effects: timers, storage and playing fights. Each effect runs again whenever a signal that it reads
 * with `.value` changes. `.peek()` reads a signal without subscribing to it.
 */

import { computed, effect } from '@preact/signals';
import { urlHash } from '../../selection.js';
import { playSelected } from '../simulation/run.js';
import { commit, discardRejected, needsCommit } from './editor.js';
import { saveHistory } from './storage.js';
import type { Store } from './store.js';

/** Edits are committed, and so the fights are played again, after this long a pause in typing. */
const DEBOUNCE_MILLISECONDS = 80;
const WARM_UP_RUNS = 200;

export function startEffects(store: Store, storageKey: string): void {
  const { editor, history, run, pool, apply } = store;

  effect(function commitAfterPause() {
    if (!needsCommit(editor.value)) return;
    const timer = setTimeout(() => apply(commit), DEBOUNCE_MILLISECONDS);
    return () => clearTimeout(timer);
  });

  // A rejected value belongs to the variant in which it was typed, so a new selection discards it.
  urlHash.subscribe(() => apply(discardRejected));

  // Merely opening the page must not overwrite what another tab has saved.
  const restored = history.peek();
  effect(function save() {
    if (history.value !== restored) saveHistory(storageKey, history.value);
  });

  effect(function play() {
    // Reading this signal makes "Try again" run the effect again.
    void store.retries.value;
    const controller = new AbortController();
    // `pool` is derived from this signal, so it must be set first.
    store.abortSignal.value = controller.signal;
    playSelected(pool.peek(), store.parsed.value, store.selected.value, store.embedded, (change) => {
      if (!controller.signal.aborted) run.value = { ...run.peek(), ...change };
    });
    return () => controller.abort();
  });

  // Playing a few fights on each thread gets the workers ready while the user makes their first edit. The results are
  // not needed, so errors are ignored.
  const hasFocused = computed(() => store.focusedPath.value !== '');
  effect(function warmUp() {
    const { matchups, estimates } = run.peek();
    const hasPlayedLive = estimates !== undefined;
    if (!hasFocused.value || hasPlayedLive) return;
    const simulator = pool.peek();
    for (let thread = 0; thread < simulator.workers; thread++)
      simulator.simulate(matchups[0], WARM_UP_RUNS).catch(() => {});
  });
}
