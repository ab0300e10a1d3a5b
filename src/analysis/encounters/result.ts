import type { LineUp } from '../arena/arena.js';
import type { Grade } from '../metrics/grades.js';
import { labelOf, type MatchupLabel, type SummaryRow } from '../metrics/result.js';
import type { ConfirmedLineUp, EncounterProposals } from './encounters.js';
import type { LineUpKind } from './line-up-kinds.js';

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

const yamlKey = (name: string): string =>
  /^(?!null$)\p{L}( ?[\p{L}\p{N}_-])*$/iu.test(name) ? name : JSON.stringify(name);

/** @internal Formats a line-up as a value for `members`, to paste into a file or after `--set`. */
export const membersYaml = (lineUp: LineUp): string =>
  `{ ${lineUp.map(([creature, count]) => `${yamlKey(creature)}: ${count}`).join(', ')} }`;

const lineUpResult = ({ kind, lineUp, grade, runs, summary }: ConfirmedLineUp): LineUpResult => ({
  kind,
  members: Object.fromEntries(lineUp),
  lineUp: membersYaml(lineUp),
  grade,
  runs,
  summary,
});

/** @internal */
export const encountersResults = (grade: Grade, results: readonly EncounterProposals[]): EncountersResult[] =>
  results.map(({ sampleMatchup, found, nearest, leftOut, stalling }) => ({
    ...labelOf(sampleMatchup),
    seed: sampleMatchup.seed,
    grade,
    encounters: found.map(lineUpResult),
    nearest: nearest ? lineUpResult(nearest) : null,
    leftOut: [...leftOut],
    stalemates: [...stalling],
  }));
