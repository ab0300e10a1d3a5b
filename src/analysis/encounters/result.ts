import type { LineUp } from '../arena/arena.js';
import type { Grade } from '../metrics/grades.js';
import type { MatchupLabel, SummaryRow } from '../metrics/result.js';

export const LINE_UP_KINDS = ['boss', 'band', 'pair', 'pack', 'horde', 'lone'] as const;
export type LineUpKind = (typeof LINE_UP_KINDS)[number];

/** The line-ups for one party under one system. `encounters --json` prints a list of them. */
export interface EncountersResult extends MatchupLabel {
  seed: number;
  /** The grade that was asked for. */
  grade: Grade;
  encounters: LineUpResult[];
  /** This is null unless no line-up has the grade. */
  nearest: LineUpResult | null;
  leftOut: string[];
  stalemates: string[];
}

export interface LineUpResult {
  kind: LineUpKind;
  members: Record<string, number>;
  /** The members as YAML. */
  lineUp: string;
  grade: Grade;
  runs: number;
  summary: SummaryRow[];
}

/** Quotes a name unless YAML would read it back as it is. */
const yamlKey = (name: string): string =>
  /^(?!null$)\p{L}( ?[\p{L}\p{N}_-])*$/iu.test(name) ? name : JSON.stringify(name);

/** @internal Formats a line-up as a value for `members`, to paste into a file or after `--set`. */
export const membersYaml = (lineUp: LineUp): string =>
  `{ ${lineUp.map(([creature, count]) => `${yamlKey(creature)}: ${count}`).join(', ')} }`;
