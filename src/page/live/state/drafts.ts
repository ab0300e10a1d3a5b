import equal from 'fast-deep-equal/es6/index.js';
import type { PageSource, ResultName } from '../../../report/model/report.js';
import type { ScenarioBundle } from '../../../scenario/files/bundle.js';
import type { Scenario } from '../../../scenario/scenario.js';
import { isSameResult } from '../../outline.js';
import { type Draft, DraftHistory } from './draft-history.js';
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

/** Holds the edit history, and parses each of its drafts at most once. */
export class Drafts {
  readonly history: DraftHistory;
  private readonly cache = new WeakMap<Draft, ParsedDraft | DraftErrors>();
  private lastValid: ParsedDraft;

  /** `precomputed` names the results that the command line stored in the page. */
  constructor(
    readonly source: PageSource,
    private readonly precomputed: readonly ResultName[],
    storageKey: string,
  ) {
    this.history = new DraftHistory({ main: source.file, files: { [source.file]: source.text } }, storageKey);
    const valid = this.history.past.findLast((draft) => 'scenario' in this.parseCached(draft));
    if (valid === undefined) throw new Error(this.errors.problems.join('\n'));
    this.lastValid = this.parseCached(valid) as ParsedDraft;
  }

  get bundle(): ScenarioBundle {
    return this.history.current.shelf;
  }

  get isEdited(): boolean {
    return !equal(this.bundle, this.history.originalOf(this.history.current).shelf);
  }

  /** True if the current draft descends from the page's own scenario, and not from one that the user opened. */
  get isEmbedded(): boolean {
    return this.history.originalOf(this.history.current) === this.history.past[0];
  }

  /** The current draft or, if that has errors, the last valid one. */
  get parsed(): ParsedDraft {
    const outcome = this.parseCached(this.history.current);
    if ('scenario' in outcome) this.lastValid = outcome;
    return this.lastValid;
  }

  /** The errors in the current draft. Both lists are empty if it is valid. */
  get errors(): DraftErrors {
    const outcome = this.parseCached(this.history.current);
    return 'scenario' in outcome ? NO_ERRORS : outcome;
  }

  private parseCached(draft: Draft): ParsedDraft | DraftErrors {
    const outcome = this.cache.get(draft) ?? this.parse(draft);
    this.cache.set(draft, outcome);
    return outcome;
  }

  private parse(draft: Draft): ParsedDraft | DraftErrors {
    const originalDraft = this.history.originalOf(draft);
    if (draft !== originalDraft && equal(draft.shelf, originalDraft.shelf)) return this.parseCached(originalDraft);
    const isEmbedded = originalDraft === this.history.past[0];
    const outcome = parseBundle(draft.shelf);
    if (!('scenario' in outcome)) return outcome;
    const isPrecomputed = isEmbedded && draft === originalDraft;
    const precomputed = isEmbedded ? this.precomputed : [];
    const first = isPrecomputed
      ? precomputed
      : precomputed.filter((name) => outcome.results.some((result) => isSameResult(result, name)));
    const others = outcome.results.filter((name) => !first.some((result) => isSameResult(result, name)));
    const original = draft === originalDraft ? undefined : this.parseCached(originalDraft);
    return {
      scenario: outcome.scenario,
      results: [...first, ...others],
      original: original && 'scenario' in original ? original : undefined,
      isPrecomputed,
    };
  }
}

const NO_ERRORS: DraftErrors = { problems: [], missing: [] };
