import type { LineUp } from '../arena/arena.js';
import type { Difficulty, GradeOrStalemate, MatchupLabel, SummaryRow } from '../metrics/result.js';

/**
 * A `boss` is one strong creature with minions, and a `band` is any other mix of three or more foes. A `pair` is any
 * two, and `lone` is one. A `pack` is three to six of one creature, and a `horde` is more.
 */
export const LINE_UP_KINDS = ['boss', 'band', 'pair', 'pack', 'horde', 'lone'] as const;
export type LineUpKind = (typeof LINE_UP_KINDS)[number];

/** The line-ups for one party under one system. `encounters --json` prints a list of them. */
export interface EncountersResult extends MatchupLabel {
  seed: number;
  /** The grade that was asked for. */
  grade: Difficulty;
  encounters: LineUpResult[];
  /** The line-up that came nearest to the grade, if none has it. Otherwise it is null. */
  nearest: LineUpResult | null;
  /** True if the limit on runs kept the search from confirming line-ups that may have the grade. */
  tooFewRuns: boolean;
  /** The creatures that have no stats under this system. */
  leftOut: string[];
  /** The creatures that were skipped because the party's fight against just one of them is a stalemate. */
  stalemates: string[];
}

export interface LineUpResult {
  kind: LineUpKind;
  members: Record<string, number>;
  /** The members as YAML. */
  lineUp: string;
  /** It is `even` only if that was asked for. */
  grade: Difficulty | GradeOrStalemate;
  runs: number;
  summary: SummaryRow[];
}

/** Quotes a name unless a scenario would read it back as it is. Scenarios read even `true` as text. */
const yamlKey = (name: string): string =>
  /^(?!null$)\p{L}( ?[\p{L}\p{N}_-])*$/iu.test(name) ? name : JSON.stringify(name);

/** @internal Formats a line-up as a value for `members`, to paste into a file or after `--set`. */
export const membersYaml = (lineUp: LineUp): string =>
  `{ ${lineUp.map(([creature, count]) => `${yamlKey(creature)}: ${count}`).join(', ')} }`;
