import { afterEach, expect, test, vi } from 'vitest';
import { addDraft, changesOf, startHistory } from '../../../../src/page/live/state/history.js';
import { restoreHistory, saveHistory } from '../../../../src/page/live/state/storage.js';

const bundleOf = (text) => ({ main: 'a.yaml', files: { 'a.yaml': text } });
const FRESH = startHistory(bundleOf(''));
/** A history as released pages save it, with one step undone. */
const RELEASED =
  '{"drafts":[{"shelf":{"main":"a.yaml","files":{"a.yaml":"x"}},"change":"HP: 18 → 30","was":"18"},{"shelf":{"main":"b.yaml","files":{"b.yaml":"y"}},"change":"Opened b.yaml","isOriginal":true}],"at":1}';

function stubStorage(name, text = null, capacity = Infinity) {
  const storage = {
    text,
    getItem: () => storage.text,
    setItem(_, value) {
      if (value.length > capacity) throw new Error('full');
      storage.text = value;
    },
  };
  vi.stubGlobal(name, storage);
  return storage;
}

afterEach(() => vi.unstubAllGlobals());

test("a released page's history opens, and is saved in the same form", () => {
  const [session] = [stubStorage('sessionStorage'), stubStorage('localStorage', RELEASED)];
  const history = restoreHistory('key', FRESH);
  expect([changesOf(history), history.drafts.length]).toEqual([['HP: 18 → 30'], 3]);
  saveHistory('key', history);
  expect(session.text).toBe(RELEASED);
});

test.each([
  ['is not JSON', '{'],
  ['has a position past its end', RELEASED.replace('"at":1', '"at":3')],
  ['has a draft with no files', '{"drafts":[{"change":""}],"at":1}'],
  ['lacks a main file', RELEASED.replace('"main":"a.yaml"', '"main":"c.yaml"')],
])('a saved history that %s is ignored', (_, text) => {
  stubStorage('sessionStorage', text);
  stubStorage('localStorage');
  expect(restoreHistory('key', FRESH)).toBe(FRESH);
});

test('only the current draft is kept when storage is nearly full, and none when there is no storage', () => {
  const history = ['1', '2', '3'].reduce(
    (past, text) => addDraft(past, { bundle: bundleOf(text), change: text }),
    FRESH,
  );
  vi.stubGlobal('localStorage', undefined);
  vi.stubGlobal('sessionStorage', undefined);
  saveHistory('key', history);
  expect(restoreHistory('key', FRESH)).toBe(FRESH);
  stubStorage('sessionStorage', null, 100);
  saveHistory('key', history);
  expect(changesOf(restoreHistory('key', FRESH))).toEqual(['3']);
});
