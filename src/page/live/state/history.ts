/** The undo and redo history of the editable page, as immutable data. */

import equal from 'fast-deep-equal/es6/index.js';
import type { ScenarioBundle } from '../../../scenario/files/bundle.js';

/** The scenario's files after one edit. */
export interface Draft {
  bundle: ScenarioBundle;
  /** A description of the edit, shown in the list of changes. */
  change: string;
  /** The field's value before the edit, if the edit was to a field. */
  oldValue?: string;
  /** True for a scenario as it was opened. Later drafts are compared with it. */
  isOriginal?: boolean;
}

/** `drafts[0]` is the page's own scenario, and `position` is the current draft's index. */
export interface History {
  readonly drafts: readonly Draft[];
  readonly position: number;
  /** The keystroke that made the current draft, if one did. */
  readonly lastKeystroke?: Keystroke;
}

export interface Keystroke {
  /** Identifies the place where the user typed. */
  target: string;
  /** The time in milliseconds. */
  time: number;
}

/** Keystrokes in one place that are closer together than this are merged into one undo step. */
const MERGE_MILLISECONDS = 1500;

export const startHistory = (bundle: ScenarioBundle): History => ({
  drafts: [{ bundle, change: '', isOriginal: true }],
  position: 0,
});

export const currentDraft = ({ drafts, position }: History): Draft => drafts[position];

/** Returns the draft from which the current one descends, which is the last scenario that was opened. */
export const originalDraft = ({ drafts, position }: History): Draft =>
  drafts.findLast(({ isOriginal }, index) => isOriginal && index <= position) ?? drafts[0];

/** Returns true if the current draft descends from the page's own scenario, and not from one that the user opened. */
export const isEmbedded = (history: History): boolean => originalDraft(history) === history.drafts[0];

export const isEdited = (history: History): boolean =>
  !equal(currentDraft(history).bundle, originalDraft(history).bundle);

/** Describes each edit up to the current one. */
export const changesOf = ({ drafts, position }: History): string[] =>
  drafts.slice(1, position + 1).map(({ change }) => change);

export const canMove = ({ drafts, position }: History, step: -1 | 1): boolean => drafts[position + step] !== undefined;

/** Undoes (`step` is -1) or redoes (1) one step, if there is one. */
export const move = (history: History, step: -1 | 1): History =>
  canMove(history, step) ? { drafts: history.drafts, position: history.position + step } : history;

export const continuesLastStep = ({ lastKeystroke }: History, { target, time }: Keystroke): boolean =>
  lastKeystroke?.target === target && time - lastKeystroke.time < MERGE_MILLISECONDS;

/** Makes `draft` current, and drops the steps that could be redone. Continued typing replaces the last draft. */
export function addDraft(history: History, draft: Draft, keystroke?: Keystroke): History {
  const position = keystroke && continuesLastStep(history, keystroke) ? history.position : history.position + 1;
  return { drafts: [...history.drafts.slice(0, position), draft], position, lastKeystroke: keystroke };
}
