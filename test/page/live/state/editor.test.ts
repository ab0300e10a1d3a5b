import { expect, test } from 'vitest';
import {
  commit,
  discardRejected,
  editorAt,
  needsCommit,
  redo,
  reset,
  setField,
  typeInField,
  typeText,
  undo,
} from '../../../../src/page/live/state/editor.js';
import { changesOf, currentDraft, startHistory } from '../../../../src/page/live/state/history.js';
import { parseDraft, parseLatestValid } from '../../../../src/page/live/state/parse-draft.js';

const TEXT =
  'sides:\n  party: { members: { ogre: 2 } }\n  foes: { members: { orc: 3 } }\nvariants:\n  far: { set: { distance: 9 } }\n';
const START = editorAt(startHistory({ main: 'a.yaml', files: { 'a.yaml': TEXT } }));
const orcs = (value, shown = '3', variant = 'base') => ({
  field: { path: 'sides.foes.members.orc', label: 'Orcs', value: shown },
  value,
  variant,
  time: 0,
});
const textOf = ({ history }) => currentDraft(history).bundle.files['a.yaml'];

test('a typed value reaches the text only when it is committed', () => {
  const typed = typeInField(typeInField(START, orcs('5')), orcs('4'));
  expect([textOf(typed), needsCommit(typed)]).toEqual([TEXT, true]);
  const committed = commit(typed);
  expect(textOf(committed)).toBe(TEXT.replace('orc: 3', 'orc: 4'));
  expect(committed.typing.value).toBe('4');
  expect(commit(committed)).toBe(committed);
});

test('a change is described from the value before its first keystroke, with its variant', () => {
  expect(changesOf(setField(setField(START, orcs('1')), orcs('12', '1')).history)).toEqual(['Orcs: 3 → 12']);
  expect(changesOf(setField(START, orcs('1', '3', 'far')).history)).toEqual(['Orcs: 3 → 1, in far']);
  expect(setField(START, orcs('3')).history).toBe(START.history);
});

test('an invalid value stays with its problem, and undo discards only that value', () => {
  const valid = setField(START, orcs('4'));
  const invalid = setField(valid, orcs('9999'));
  expect(invalid.fieldEdits[0].problem).toMatch(/^Orcs: 9999 is out of range/);
  expect(needsCommit(invalid)).toBe(false);
  expect(undo(invalid)).toEqual(valid);
  expect(discardRejected(invalid)).toEqual(valid);
});

test('undo commits what has been typed, so that it can be redone', () => {
  const undone = undo(typeInField(START, orcs('4')));
  expect([textOf(undone), undone.typing]).toEqual([TEXT, undefined]);
  expect(textOf(redo(undone))).toContain('orc: 4');
});

test('typing in the text replaces pending values, unless the text is unchanged', () => {
  const pending = typeInField(START, orcs('4'));
  expect(typeText(pending, TEXT, 0)).toBe(pending);
  expect(textOf(commit(typeText(pending, `${TEXT}runs: 5\n`, 0)))).toBe(`${TEXT}runs: 5\n`);
});

test('a reset can be undone, and brings back the stored results', () => {
  const edited = setField(START, orcs('4'));
  const original = parseDraft(START.history, []);
  expect(original.isPrecomputed).toBe(true);
  expect(parseDraft(edited.history, []).isPrecomputed).toBe(false);
  expect(parseDraft(edited.history, []).original).toBe(original);
  expect(parseDraft(reset(edited).history, [])).toBe(original);
  expect(textOf(undo(reset(edited)))).toBe(textOf(edited));
});

test('text with a mistake gives its position, and the draft before it is the latest valid one', () => {
  const edited = setField(START, orcs('4'));
  const { history } = commit(typeText(edited, TEXT.replace('orc', 'ork'), 0));
  expect(parseDraft(history, []).problems).toMatchObject([{ file: 'a.yaml', line: 3 }]);
  expect(parseLatestValid(history, [])).toBe(parseDraft(edited.history, []));
});
