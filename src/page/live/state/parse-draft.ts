import type { ResultName } from '../../../report/model/report.js';
import { InputError } from '../../../scenario/input-error.js';
import type { Scenario } from '../../../scenario/scenario.js';
import { findResult } from '../../outline.js';
import { currentDraft, type Draft, type History, isEdited, isEmbedded, move, originalDraft } from './history.js';
import { type DraftErrors, parseBundle } from './parse-bundle.js';

/** A draft that parsed without errors. */
export interface ParsedDraft {
  scenario: Scenario;
  /** Every result that the user can select. Those that the command line simulated come first. */
  results: ResultName[];
  /** The unedited scenario. It is absent if this draft is unedited, or if the original has errors. */
  original?: ParsedDraft;
  /** True if this is exactly the file that the command line ran, so that the page's stored results apply. */
  isPrecomputed: boolean;
}

const outcomes = new WeakMap<Draft, ParsedDraft | DraftErrors>();

/** Parses the current draft, once however often it is asked for. `stored` names the results that the page holds. */
export function parseDraft(history: History, stored: readonly ResultName[]): ParsedDraft | DraftErrors {
  // A draft that has come back to the original shares the original's results.
  const draft = isEdited(history) ? currentDraft(history) : originalDraft(history);
  const outcome = outcomes.get(draft) ?? parseUncached(history, stored);
  outcomes.set(draft, outcome);
  return outcome;
}

function parseUncached(history: History, stored: readonly ResultName[]): ParsedDraft | DraftErrors {
  const outcome = parseBundle(currentDraft(history).shelf);
  if ('problems' in outcome) return outcome;
  const { scenario, results } = outcome;
  const isPrecomputed = isEmbedded(history) && !isEdited(history);
  const first = isEmbedded(history) ? stored.filter((name) => isPrecomputed || findResult(results, name)) : [];
  const others = results.filter((name) => !findResult(first, name));
  const position = history.drafts.indexOf(originalDraft(history));
  const original = isEdited(history) ? validOrUndefined(parseDraft({ ...history, position }, stored)) : undefined;
  return { scenario, results: [...first, ...others], original, isPrecomputed };
}

export const validOrUndefined = (outcome: ParsedDraft | DraftErrors): ParsedDraft | undefined =>
  'problems' in outcome ? undefined : outcome;

/** Parses the latest valid draft, up to the current one. Throws an `InputError` if there is none. */
export function parseLatestValid(history: History, stored: readonly ResultName[]): ParsedDraft {
  const outcome = parseDraft(history, stored);
  if (!('problems' in outcome)) return outcome;
  if (history.position === 0) throw new InputError(outcome.problems);
  return parseLatestValid(move(history, -1), stored);
}
