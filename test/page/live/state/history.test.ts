import { expect, test } from 'vitest';
import {
  addDraft,
  canMove,
  changesOf,
  currentDraft,
  isEdited,
  isEmbedded,
  move,
  originalDraft,
  startHistory,
} from '../../../../src/page/live/state/history.js';

const bundleOf = (text) => ({ main: 'a.yaml', files: { 'a.yaml': text } });
const START = startHistory(bundleOf(''));
const type = (history, text, target, time = 0) =>
  addDraft(history, { bundle: bundleOf(text), change: text }, { target, time });

test('keystrokes in one field are undone together', () => {
  const history = type(type(type(START, '3', 'hp'), '30', 'hp'), '5', 'def');
  expect(changesOf(history)).toEqual(['30', '5']);
  expect(currentDraft(move(history, -1)).change).toBe('30');
});

test('a pause or an undo starts a new step', () => {
  const first = type(START, '3', 'hp');
  expect(changesOf(type(first, '30', 'hp', 1499))).toEqual(['30']);
  expect(changesOf(type(first, '30', 'hp', 1500))).toEqual(['3', '30']);
  expect(changesOf(type(move(move(first, -1), 1), '30', 'hp'))).toEqual(['3', '30']);
});

test('an edit drops the steps that could be redone, and moving stops at each end', () => {
  const undone = move(type(START, '3', 'hp'), -1);
  expect([canMove(undone, -1), canMove(undone, 1)]).toEqual([false, true]);
  expect(move(undone, -1)).toBe(undone);
  const history = type(undone, '5', 'def');
  expect(history.drafts.map(({ change }) => change)).toEqual(['', '5']);
  expect(move(history, 1)).toBe(history);
});

test('a scenario that the user opens becomes the original, until that is undone', () => {
  const draft = { bundle: bundleOf('mine'), change: 'Opened', isOriginal: true };
  const opened = addDraft(START, draft);
  expect([isEmbedded(opened), isEdited(opened)]).toEqual([false, false]);
  const edited = type(opened, '3', 'hp');
  expect([originalDraft(edited), isEdited(edited)]).toEqual([draft, true]);
  expect(isEmbedded(move(opened, -1))).toBe(true);
});
