import equal from 'fast-deep-equal/es6/index.js';
import type { ResultName } from '../../report/heading.js';
import type { Source } from '../../report/report.js';
import type { Scenario } from '../../scenario/scenario.js';
import type { Shelf } from '../../scenario/shelf.js';
import { isSameResult } from '../outline.js';
import { type Draft, History } from './history.js';
import { type Faults, read } from './reading.js';

/** A draft that could be read. */
export interface Edition {
  scenario: Scenario;
  /** All that can be picked. Those that the command played come first. */
  results: ResultName[];
  /** The file as written, if it has been changed since and could be read. */
  written?: Edition;
  /** Whether it is the very file that the command ran. */
  isAsRun: boolean;
}

/** Reads the drafts of a history, each once. */
export class Drafts {
  readonly history: History;
  private readonly readings = new WeakMap<Draft, Edition | Faults>();
  private lastGood: Edition;

  /** `played` are the results that the command found. */
  constructor(
    readonly source: Source,
    private readonly played: readonly ResultName[],
    storageKey: string,
  ) {
    this.history = new History({ main: source.file, files: { [source.file]: source.text } }, storageKey);
    const good = this.history.past.findLast((draft) => 'scenario' in this.readingOf(draft));
    if (good === undefined) throw new Error(this.faults.problems.join('\n'));
    this.lastGood = this.readingOf(good) as Edition;
  }

  get shelf(): Shelf {
    return this.history.now.shelf;
  }

  get isEdited(): boolean {
    return !equal(this.shelf, this.history.originalOf(this.history.now).shelf);
  }

  /** Whether the draft in hand comes from the page's own scenario, and not from one that the reader has opened. */
  get isEmbedded(): boolean {
    return this.history.originalOf(this.history.now) === this.history.past[0];
  }

  /** The draft in hand, or else the last that could be read. */
  get edition(): Edition {
    const reading = this.readingOf(this.history.now);
    if ('scenario' in reading) this.lastGood = reading;
    return this.lastGood;
  }

  /** Of the draft in hand. */
  get faults(): Faults {
    const reading = this.readingOf(this.history.now);
    return 'scenario' in reading ? NO_FAULTS : reading;
  }

  private readingOf(draft: Draft): Edition | Faults {
    const reading = this.readings.get(draft) ?? this.read(draft);
    this.readings.set(draft, reading);
    return reading;
  }

  private read(draft: Draft): Edition | Faults {
    const original = this.history.originalOf(draft);
    if (draft !== original && equal(draft.shelf, original.shelf)) return this.readingOf(original);
    const isStored = original === this.history.past[0];
    const reading = read(draft.shelf);
    if (!('scenario' in reading)) return reading;
    const isAsRun = isStored && draft === original;
    const played = isStored ? this.played : [];
    const first = isAsRun ? played : played.filter((name) => reading.results.some((each) => isSameResult(each, name)));
    const others = reading.results.filter((name) => !first.some((each) => isSameResult(each, name)));
    const written = draft === original ? undefined : this.readingOf(original);
    return {
      scenario: reading.scenario,
      results: [...first, ...others],
      written: written && 'scenario' in written ? written : undefined,
      isAsRun,
    };
  }
}

const NO_FAULTS: Faults = { problems: [], missing: [] };
