/** Turns the current draft into a scenario and its list of results, or into the errors that prevent that. */

import type { ResultName } from '../../../report/model/report.js';
import { InputError, type Problem } from '../../../scenario/input-error.js';
import { BASE_VARIANT } from '../../../scenario/resolve/variants.js';
import type { Scenario } from '../../../scenario/scenario.js';
import { findResult } from '../../outline.js';
import { currentDraft, type Draft, type History, isEdited, isEmbedded, move, originalDraft } from './history.js';
import { parseBundle, problemsOf } from './parse-bundle.js';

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

export interface DraftErrors {
  problems: readonly Problem[];
  /** The names of included files that the draft does not have. */
  missing: string[];
}

type ParseOutcome = ParsedDraft | DraftErrors;

export const isValid = (outcome: ParseOutcome): outcome is ParsedDraft => !('problems' in outcome);

/** If a scenario has more variants than this, each is parsed only when it is selected. */
const MAX_EAGER_VARIANTS = 12;

const cache = new WeakMap<Draft, ParseOutcome>();

/** Parses the current draft, with caching. `embedded` names the results that the command line put in the page. */
export function parseDraft(history: History, embedded: readonly ResultName[]): ParseOutcome {
  // A draft that has come back to the original shares the original's results.
  const draft = isEdited(history) ? currentDraft(history) : originalDraft(history);
  const outcome = cache.get(draft) ?? parseUncached(history, embedded);
  cache.set(draft, outcome);
  return outcome;
}

/** Parses the latest valid draft, up to the current one. Throws an `InputError` if there is none. */
export function parseLatestValid(history: History, embedded: readonly ResultName[]): ParsedDraft {
  const outcome = parseDraft(history, embedded);
  if (isValid(outcome)) return outcome;
  if (history.position === 0) throw new InputError(outcome.problems);
  return parseLatestValid(move(history, -1), embedded);
}

function parseUncached(history: History, embedded: readonly ResultName[]): ParseOutcome {
  const missing = new Set<string>();
  try {
    const scenario = parseBundle(currentDraft(history).bundle, (name) => missing.add(name));
    const available = resultNamesOf(scenario);
    const isPrecomputed = isEmbedded(history) && !isEdited(history);
    const simulated = isEmbedded(history)
      ? embedded.filter((name) => isPrecomputed || findResult(available, name))
      : [];
    const others = available.filter((name) => !findResult(simulated, name));
    const original = isEdited(history) ? parseOriginal(history, embedded) : undefined;
    return { scenario, results: [...simulated, ...others], original, isPrecomputed };
  } catch (error) {
    return { problems: problemsOf(error), missing: [...missing] };
  }
}

function parseOriginal(history: History, embedded: readonly ResultName[]): ParsedDraft | undefined {
  const position = history.drafts.indexOf(originalDraft(history));
  const outcome = parseDraft({ ...history, position }, embedded);
  return isValid(outcome) ? outcome : undefined;
}

/** Lists each variant under each of its systems. A variant that is not parsed is assumed to have those of the base. */
function resultNamesOf(scenario: Scenario): ResultName[] {
  const baseMatchups = scenario.requireMatchups();
  const isEager = scenario.variantNames.length <= MAX_EAGER_VARIANTS;
  return scenario.variantNames.flatMap((variant) => {
    const matchups = isEager && variant !== BASE_VARIANT ? scenario.matchupsWith(variant, []) : baseMatchups;
    return matchups.map(({ system }) => ({ variant, system }));
  });
}
